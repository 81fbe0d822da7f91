"""The verdict that a document's served text gives on one anchor."""

from dataclasses import dataclass, field
from itertools import pairwise

from pdfassay.anchors.body import SENTENCE_END, body_text, edge_lines, is_open, runs_on
from pdfassay.anchors.boxes import box_of
from pdfassay.anchors.damage import damage_under
from pdfassay.anchors.equivalence import name_differences
from pdfassay.anchors.figures import Figure, figures_at
from pdfassay.anchors.handles import handle_candidates
from pdfassay.anchors.nearest import Suggestion, describe, suggest
from pdfassay.anchors.records import Anchor, AnchorCheck, AnchorStatus, Citation, Place
from pdfassay.anchors.search import DocumentSearch, Match
from pdfassay.anchors.settings import AnchorSettings
from pdfassay.anchors.stream import bare
from pdfassay.anchors.truncation import Pages, misleading_cut
from pdfassay.text.normalise import fold_text


@dataclass(slots=True)
class Verdict:
    """A row of the anchors table, and what the rest of the corpus and the page image have yet to say on it."""

    check: AnchorCheck
    handles: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    language: str | None = None


def refuse(anchor: Anchor, status: AnchorStatus, reason: str | None, document: str | None = None) -> Verdict:
    page, name = anchor.citation.first, document or anchor.document
    return Verdict(
        AnchorCheck(anchor.id, name, page, anchor.quote, status, anchor.file, reason, given_handle=anchor.handle)
    )


def judge(anchor: Anchor, document: str, search: DocumentSearch, settings: AnchorSettings) -> Verdict:
    quote, cited, pages = anchor.quote or "", anchor.citation, search.pages
    verdict = refuse(anchor, "not_found", None, document)
    matches, suggestion = search.find(quote), None
    if cited.first is not None and not any(_is_cited(match, cited) for match in matches):
        matches = matches + search.find_interrupted(quote, (cited.first - 1, cited.first))
    if not matches and (suggestion := suggest(search, quote, cited.first, settings.suggestion_similarity)):
        matches = search.find_interrupted(quote, (suggestion.places[0].page - 1, suggestion.places[0].page))
    cuts = [(match, misleading_cut(match, pages)) for match in matches]
    matches = [match for match, cut in cuts if cut is None]
    verdict.check.occurrences = len({match.covered[0][0] for match in matches})
    if matches:
        match = min(matches, key=lambda match: _rank(match, cited, pages))
        _report_match(verdict.check, match, cited, pages)
        verdict.handles = handle_candidates(match.places, pages, settings.handle_length)
        verdict.language = pages[match.first_page].score.language
        verdict.figures = [figure for place in match.places for figure in figures_at(pages[place.page], place)]
    elif cuts:
        _report_cut(verdict.check, *min(cuts, key=lambda pair: _rank(pair[0], cited, pages)), pages)
    else:
        _report_absence(verdict.check, suggestion, cited, pages)
    if anchor.handle:
        _check_given_handle(verdict.check, anchor.handle, pages)
        if matches and verdict.check.given_handle_ok:
            verdict.handles.insert(0, anchor.handle)
    return verdict


def add_reason(check: AnchorCheck, reason: str) -> None:
    check.reason = f"{check.reason} {reason}" if check.reason else reason


def _is_cited(match: Match, cited: Citation) -> bool:
    if cited.first is None:
        return cited.label is None
    return any(cited.first <= place.page <= (cited.last or cited.first) for place in match.places)


def _is_printed(match: Match, cited: Citation, pages: Pages) -> bool:
    printed = pages[match.first_page].printed_page
    return printed is not None and printed.casefold() in ((cited.label or "").casefold(), str(cited.first))


def _rank(match: Match, cited: Citation, pages: Pages) -> tuple[bool, bool, bool, int]:
    """Of several occurrences, the one that the author most likely meant."""
    is_cited = _is_cited(match, cited)
    quarantined = any(pages[place.page].score.quarantined for place in match.places)
    return (
        not is_cited,
        not (is_cited or _is_printed(match, cited, pages)),
        quarantined or damage_under(match.places, pages) is not None,
        abs(match.first_page - (cited.first or 0)),
    )


def _report_match(check: AnchorCheck, match: Match, cited: Citation, pages: Pages) -> None:
    names = _normalisations(match, check.quote or "", pages)
    check.status = "verified"
    check.match, check.normalisations = ("normalised", ", ".join(names)) if names else ("verbatim", None)
    check.found_page, check.last_page = match.first_page, match.last_page
    check.spans_pages = match.first_page != match.last_page
    check.sentence_spans_pages = check.spans_pages or _sentence_crosses(match.places[0], match.places[-1], pages)
    check.cited_printed_page = not _is_cited(match, cited) and _is_printed(match, cited, pages)
    _locate(check, match.places, pages)
    quarantined = [place.page for place in match.places if pages[place.page].score.quarantined]
    if quarantined:
        check.status, check.reason = "quarantined", f"The quote stands on page {quarantined[0]}, which is quarantined."
    elif damage := damage_under(match.places, pages):
        check.status, check.reason = "damaged", f"The quote rests on {damage}."
    if not _is_cited(match, cited):
        check.status = "wrong_page" if check.status == "verified" else check.status
        named = cited.label or cited.first
        add_reason(check, f"The quote starts on page {match.first_page}, not {named}.")
        if check.cited_printed_page:
            add_reason(check, f"{named} is the number printed on that page: cite the page marker.")


def _report_cut(check: AnchorCheck, match: Match, cut: str | None, pages: Pages) -> None:
    check.reason = f"The quote's words stand on page {match.first_page}, but {cut}."
    first, last = match.places[0], match.places[-1]
    passage = [
        Place(n, first.start if n == first.page else 0, last.end if n == last.page else len(pages[n].reading.text))
        for n in range(first.page, last.page + 1)
    ]
    check.suggestion = describe(pages, passage, check.quote or "").text
    _locate(check, match.places, pages)


def _report_absence(check: AnchorCheck, suggestion: Suggestion | None, cited: Citation, pages: Pages) -> None:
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
        add_reason(check, f"The nearest passage is on page {check.box_page}: {suggestion.differences}.")
        if damage := damage_under(suggestion.places, pages):
            add_reason(check, f"That passage holds {damage}.")


def _check_given_handle(check: AnchorCheck, handle: str, pages: Pages) -> None:
    first = check.found_page or check.page
    numbers = range(first, (check.last_page or first) + 1) if first else pages
    check.given_handle_ok = "\n" not in handle and any(handle in pages[n].reading.text for n in numbers if n in pages)
    if not check.given_handle_ok:
        add_reason(check, "The given handle is not an exact part of one line of the quote's page.")


def _normalisations(match: Match, quote: str, pages: Pages) -> list[str]:
    first = match.covered[0][0]
    # A match leaves out dashes at either end, so its surroundings are compared too.
    if quote in pages[first.page].reading.text[max(first.start - len(quote), 0) : first.start + len(quote) + 1]:
        return []
    names = []
    if len(match.parts) > 1 or (match.parts[0] != quote and match.parts[0] in quote):
        skips = len(match.parts) > 1 or any(dots in quote.replace(match.parts[0], "") for dots in ".…")
        names.append("ellipsis" if skips else "quotation marks")
    for part, places in zip(match.parts, match.covered, strict=True):
        names += name_differences(part, "\n".join(pages[page].reading.text[start:end] for page, start, end in places))
        for before, after in pairwise(places):
            names += _passed_over(before, after, pages)
    return list(dict.fromkeys(names)) or ["whitespace"]


def _passed_over(before: Place, after: Place, pages: Pages) -> list[str]:
    names = ["page break"] if before.page != after.page else []
    for number in range(before.page, after.page + 1):
        start, end = before.end if number == before.page else 0, after.start if number == after.page else None
        if bare(fold_text(body_text(pages[number], start, end))):
            names.append("interruption")
        elif bare(fold_text(pages[number].reading.text[start:end])):
            names.append("running heads")
    return names


def _sentence_crosses(first: Place, last: Place, pages: Pages) -> bool:
    page = pages[first.page]
    text = page.reading.text
    opens_page = not SENTENCE_END.search(body_text(page, 0, first.start + 1).lstrip())
    closes_page = is_open(text[last.start : last.end]) and not SENTENCE_END.search(body_text(page, last.end).rstrip())
    for crosses, earlier in ((opens_page, first.page - 1), (closes_page, first.page)):
        if crosses and earlier in pages and earlier + 1 in pages:
            ending, opening = edge_lines(pages[earlier]), edge_lines(pages[earlier + 1])
            if ending and opening and runs_on(ending[1], opening[0]):
                return True
    return False


def _locate(check: AnchorCheck, places: list[Place], pages: Pages) -> None:
    check.box_page = page = places[0].page
    end = max(place.end for place in places if place.page == page)
    if box := box_of(pages[page].reading, places[0].start, end):
        check.box_left, check.box_top, check.box_right, check.box_bottom = box
