"""Filling in an anchor's row: its status, where the quote stands, and the reason in plain words."""

from itertools import pairwise

from pdfassay.anchors.body import Pages, body_text, damage_under, places_between, runs_on, text_at
from pdfassay.anchors.claims import unsettled_damage
from pdfassay.anchors.equivalence import name_differences
from pdfassay.anchors.nearest import Suggestion, compare
from pdfassay.anchors.records import AnchorCheck, Place
from pdfassay.anchors.search import Match
from pdfassay.anchors.truncation import unchecked_outside
from pdfassay.inputs.anchors import Anchor
from pdfassay.inputs.locators import Citation
from pdfassay.page.model import Damage, Role
from pdfassay.page.reasons import REASON_SEPARATOR, Unchecked
from pdfassay.page.unchecked import unchecked_in
from pdfassay.text.sentences import SENTENCE_END, is_open

_SHOWN = 60  # characters of damaged text
_OVERLAY_NAMES: dict[Role | None, str] = {
    Role.STRUCK_OUT: "struck-out text",
    Role.WATERMARK: "a watermark",
    Role.STAMP: "a stamp",
    Role.LINE_NUMBER: "the line numbers",
}


def add_reason(check: AnchorCheck, reason: str) -> None:
    check.reason = f"{check.reason} {reason}" if check.reason else reason


def is_printed(match: Match, cited: Citation, pages: Pages) -> bool:
    """Whether the cited number is the one printed on the match's page."""
    printed = pages[match.first_page].printed_page
    return printed is not None and printed.casefold() in ((cited.label or "").casefold(), str(cited.first))


def doubt_missed_page(check: AnchorCheck, anchor: Anchor, matches: list[Match], pages: Pages) -> None:
    """Refuse an anchor that would be on the wrong page if a column that was not recognised holds its page."""
    for heading, cited, bare in anchor.possible_pages:
        is_a_page = cited.first in pages or any(page.printed_page == str(cited.first) for page in pages.values())
        if check.status == "verified" and (is_a_page or not bare) and not any(m.is_on(cited) for m in matches):
            check.status = "unreadable"
            check.reason = (
                f"The column “{heading}” may cite page {cited.label or cited.first}, but the quote starts on page "
                f"{check.found_page}. Head that column “page” or, if it holds no pages, add an empty column “page”."
            )


def report_overlay(check: AnchorCheck, match: Match, pages: Pages) -> None:
    reading = pages[match.first_page].reading
    kind = _OVERLAY_NAMES[reading.role_of(reading.line_at(match.places[0].start))]
    check.reason = f"The quote stands only in {kind} on page {match.first_page}."
    _locate(check, match.places, pages)


def report_match(check: AnchorCheck, match: Match, cited: Citation, pages: Pages) -> None:
    names = _normalisations(match, check.quote or "", pages)
    check.status = "verified"
    check.match, check.normalisations = ("normalised", ", ".join(names)) if names else ("verbatim", None)
    check.found_page, check.last_page = match.first_page, match.last_page
    check.spans_pages = match.first_page != match.last_page
    check.sentence_spans_pages = check.spans_pages or _sentence_crosses(match.places[0], match.places[-1], pages)
    check.cited_printed_page = not match.is_on(cited) and is_printed(match, cited, pages)
    check.unchecked = REASON_SEPARATOR.join(_unchecked(match, pages)) or None
    _locate(check, match.places, pages)
    quarantined = [place.page for place in match.places if pages[place.page].score.quarantined]
    if quarantined:
        check.status, check.reason = "quarantined", f"The quote stands on page {quarantined[0]}, which is quarantined."
    elif damage := unsettled_damage(match, pages):
        check.status, check.reason = "damaged", f"The quote touches {_described(damage[0])}"
    if cited.printed and not check.cited_printed_page and pages[match.first_page].printed_page is None:
        check.status = "unreadable" if check.status == "verified" else check.status
        add_reason(
            check,
            f"The quote starts on page {match.first_page}, whose printed number is unknown. Cite it.",
        )
    elif not match.is_on(cited) and not (cited.printed and check.cited_printed_page):
        check.status = "wrong_page" if check.status == "verified" else check.status
        named = cited.label or cited.first
        add_reason(check, f"The quote starts on page {match.first_page}, not {named}.")
        if check.cited_printed_page:
            add_reason(check, f"{named} is the number printed on that page: cite the page marker.")


def report_cut(check: AnchorCheck, match: Match, cut: str, pages: Pages) -> None:
    """For words that stand on the page, and do not say what the anchor makes them say."""
    check.reason = f"The quote's words stand on page {match.first_page}, but {cut}."
    first, last = match.places[0], match.places[-1]
    passage = places_between(first._replace(end=first.start), last._replace(start=last.end), pages)
    check.suggestion = compare(pages, passage or match.places, check.quote or "").text
    _locate(check, match.places, pages)


def report_absence(check: AnchorCheck, suggestion: Suggestion | None, cited: Citation, pages: Pages) -> None:
    page = pages.get(cited.first or 0)
    check.reason = "The quote is not in the document."
    if page and page.score.quarantined:
        check.status, check.reason = "quarantined", f"Page {page.page} is quarantined, and its text lacks the quote."
    elif page and not page.reading.text.strip():
        add_reason(check, f"Page {page.page} has no text.")
    elif cited.first is not None and not page:
        add_reason(check, f"The document has no page {cited.first}: its last is {max(pages, default=0)}.")
    if suggestion:
        check.suggestion, check.differences = suggestion.text, suggestion.differences
        _locate(check, suggestion.places, pages)
        add_reason(
            check, f"The nearest passage, on page {check.box_page}, {suggestion.cause}: {suggestion.differences}."
        )
        if damage := damage_under(suggestion.places, pages):
            add_reason(check, f"That passage touches {_described(damage[0])}")


def check_given_handle(check: AnchorCheck, handle: str, pages: Pages) -> None:
    first = check.found_page or check.page
    numbers = range(first, (check.last_page or first) + 1) if first else pages
    check.given_handle_ok = "\n" not in handle and any(handle in pages[n].reading.text for n in numbers if n in pages)
    if not check.given_handle_ok:
        add_reason(check, "The given handle is not an exact part of one line of the quote's page.")


def _described(damage: Damage) -> str:
    """Completes "The quote touches"."""
    text = damage.text if len(damage.text) <= _SHOWN else damage.text[:_SHOWN] + "…"
    other = f" Another reading is “{damage.alternative}”." if damage.alternative else ""
    return f"damage ({damage.kind}: “{text}”). {damage.kind.explanation}{other}"


def _normalisations(match: Match, quote: str, pages: Pages) -> list[str]:
    first = match.covered[0][0]
    # A match leaves out dashes at either end, so its surroundings are compared too.
    around = pages[first.page].reading.text[max(first.start - len(quote), 0) : first.start + len(quote) + 1]
    if quote in around and not match.liberties:
        return []
    names = list(match.liberties)
    if match.aligned:
        return list(dict.fromkeys(names))
    for part, places in zip(match.parts, match.covered, strict=True):
        names += name_differences(part, text_at(places, pages))
        for before, after in pairwise(places):
            names += _passed_over(before, after, pages)
    return list(dict.fromkeys(names)) or ["whitespace"]


def _passed_over(before: Place, after: Place, pages: Pages) -> list[str]:
    between = {
        "page break": before.page != after.page,
        "running heads": text_at(places_between(before, after, pages, {Role.FURNITURE}), pages).strip(),
        "interruption": text_at(places_between(before, after, pages), pages).strip(),
    }
    return list(filter(between.get, between))


def _sentence_crosses(first: Place, last: Place, pages: Pages) -> bool:
    page = pages[first.page]
    text = page.reading.text
    opens_page = not SENTENCE_END.search(body_text(page, 0, first.start + 1).lstrip())
    closes_page = is_open(text[last.start : last.end]) and not SENTENCE_END.search(body_text(page, last.end).rstrip())
    return any(
        crosses
        and earlier in pages
        and earlier + 1 in pages
        and runs_on(pages[earlier].reading, pages[earlier + 1].reading)
        for crosses, earlier in ((opens_page, first.page - 1), (closes_page, first.page))
    )


def _locate(check: AnchorCheck, places: list[Place], pages: Pages) -> None:
    check.box_page = page = places[0].page
    end = max(place.end for place in places if place.page == page)
    if box := pages[page].reading.box_of(places[0].start, end):
        check.box_left, check.box_top, check.box_right, check.box_bottom = box


def _unchecked(match: Match, pages: Pages) -> list[Unchecked]:
    places = match.places + match.labels
    kinds = {kind for page, start, end in places for kind in unchecked_in(pages[page], [(start, end)])}
    if len(places) == 1:
        kinds.discard(Unchecked.GUESSED_CELL)  # An unbroken run is printed so, whatever its row and column.
    return sorted(kinds.union(unchecked_outside(match, pages)))
