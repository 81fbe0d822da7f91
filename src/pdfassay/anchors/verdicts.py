"""The verdict that a document's served text gives on one anchor, and what it leaves to the page image."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pdfassay.anchors.body import Pages, damage_under
from pdfassay.anchors.claims import Claim, Need, claims_of
from pdfassay.anchors.explanations import (
    check_given_handle,
    doubt_missed_page,
    is_printed,
    report_absence,
    report_cut,
    report_match,
    report_overlay,
)
from pdfassay.anchors.figures import Figure, figures_of
from pdfassay.anchors.handles import handle_candidates
from pdfassay.anchors.nearest import Suggestion, suggest
from pdfassay.anchors.records import AnchorCheck, AnchorStatus, Place
from pdfassay.anchors.search import Budget, DocumentSearch, Match
from pdfassay.anchors.settings import AnchorSettings
from pdfassay.anchors.slips import match_with_slips
from pdfassay.anchors.table_values import check_cell
from pdfassay.anchors.truncation import misleading_cut
from pdfassay.inputs.anchors import Anchor
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.inputs.locators import Citation
from pdfassay.runtime.documents import Document


@dataclass(slots=True)
class Verdict:
    """A row of the anchors table as it will be if the image bears out the claims. `print_checks.settle` decides."""

    check: AnchorCheck
    claims: list[Claim] = field(default_factory=list)
    otherwise: "Verdict | None" = None  # where the quote differs from our text, the verdict if the image does too
    handles: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)

    @property
    def deciding_claims(self) -> list[Claim]:
        """The claims that can change the status."""
        is_open = self.check.status in ("verified", "wrong_page")
        return [claim for claim in self.claims if is_open and claim.need is not Need.NOTHING]

    @property
    def outcomes(self) -> "list[Verdict]":
        return [self, self.otherwise] if self.otherwise else [self]

    def claim_at(self, place: Place) -> Claim | None:
        own = (claim for claim in self.claims if claim.place.page == place.page)
        return next((claim for claim in own if claim.place.start < place.end and place.start < claim.place.end), None)


def readable_document(anchor: Anchor, names: DocumentNames, documents: Mapping[str, Document]) -> str | Verdict:
    """The document that an anchor names, or else the verdict that refuses the anchor."""
    name, why_not = names.resolve(anchor.document or "")
    if anchor.problem:
        return refuse(anchor, "unreadable", anchor.problem, name)
    if name is None:
        return refuse(anchor, "unknown_document", why_not)
    # A chunk file that does not parse is still served.
    if (document := documents[name]).pages and (document.status == "ok" or document.kind == "chunks"):
        return name
    reason = f"The document could not be read ({document.status}): {document.error or 'it has no pages.'}"
    return refuse(anchor, "unreadable", reason, name)


def refuse(anchor: Anchor, status: AnchorStatus, reason: str | None, document: str | None = None) -> Verdict:
    check = AnchorCheck(
        anchor.id, document or anchor.document, anchor.citation.first, anchor.quote, status, anchor.file
    )
    check.reason, check.given_handle, check.row, check.column = reason, anchor.handle, anchor.row, anchor.column
    return Verdict(check)


def judge(anchor: Anchor, search: DocumentSearch, settings: AnchorSettings, budget: Budget | None = None) -> Verdict:
    """The verdict on an anchor in one document."""
    quote, pages, budget = anchor.quote or "", search.pages, budget or Budget()
    cited = _in_pdf_pages(anchor.citation, pages)
    found, suggestion = _find(quote, cited, search, settings, budget)
    objections = [(match, _objection(match, anchor, pages)) for match in found]
    matches = [match for match, objection in objections if objection is None]
    # What the cited page says of these words outweighs the same words on another page.
    is_on_page = any(match.is_on(cited) for match in found)
    if any(match.is_on(cited) for match in matches) or (matches and not is_on_page):
        verdict = _accept(anchor, matches, cited, search, settings)
    else:
        verdict = _blank(anchor, cited, search)
        if refused := [(match, objection) for match, objection in objections if objection]:
            report_cut(verdict.check, *min(refused, key=lambda pair: _rank(pair[0], cited, pages)), pages)
        elif budget.is_spent:
            verdict.check.reason = "The quote's parts are too common to search for in full. Quote more."
        elif overlaid := search.find_in_overlays(quote, budget):
            report_overlay(verdict.check, overlaid, pages)
        else:
            report_absence(verdict.check, suggestion, cited, pages)
        if anchor.handle:
            check_given_handle(verdict.check, anchor.handle, pages)
    verdict.check.occurrences = None if budget.is_spent else len({match.covered[0][0] for match in matches})
    slip = None if is_on_page or budget.is_spent else match_with_slips(search, quote, cited)
    if slip and (slip.is_on(cited) or not found) and not _objection(slip, anchor, pages):
        mended = _accept(anchor, [slip], cited, search, settings)
        if mended.deciding_claims:
            mended.otherwise, mended.check.occurrences = verdict, (verdict.check.occurrences or 0) + 1
            return mended
    return verdict


def _find(
    quote: str, cited: Citation, search: DocumentSearch, settings: AnchorSettings, budget: Budget
) -> tuple[list[Match], Suggestion | None]:
    """Every match or, without any, the nearest passage. Interruptions are tried only near the likely page."""
    matches, suggestion = search.find(quote, cited, budget), None
    if cited.first is not None and not any(match.is_on(cited) for match in matches):
        matches += search.find_interrupted(quote, (cited.first - 1, cited.first), budget)
    if not matches and (suggestion := suggest(search, quote, cited.first, settings.suggestion_similarity)):
        matches = search.find_interrupted(quote, (suggestion.places[0].page - 1, suggestion.places[0].page), budget)
    return matches, suggestion


def _blank(anchor: Anchor, cited: Citation, search: DocumentSearch) -> Verdict:
    verdict = refuse(anchor, "not_found", None, search.name)
    page = search.pages.get(cited.first or 0)
    verdict.check.page, verdict.check.cited_page_quarantined = cited.first, page.score.quarantined if page else None
    return verdict


def _accept(
    anchor: Anchor, matches: list[Match], cited: Citation, search: DocumentSearch, settings: AnchorSettings
) -> Verdict:
    pages, verdict = search.pages, _blank(anchor, cited, search)
    match = min(matches, key=lambda match: _rank(match, cited, pages))
    report_match(verdict.check, match, cited, pages)
    doubt_missed_page(verdict.check, anchor, matches, pages)
    verdict.claims = claims_of(match, pages)
    verdict.figures = figures_of(match, pages)
    verdict.handles = handle_candidates(match.places, pages, settings.handle_length)
    if anchor.handle:
        check_given_handle(verdict.check, anchor.handle, pages)
        if verdict.check.given_handle_ok:
            verdict.handles.insert(0, anchor.handle)
    return verdict


def _objection(match: Match, anchor: Anchor, pages: Pages) -> str | None:
    """Why words that stand on the page do not support the anchor."""
    cut = misleading_cut(match, pages)
    if cut is None and (anchor.row or anchor.column):
        match.labels, cut = check_cell(match, anchor.row, anchor.column, pages)
    return cut


def _in_pdf_pages(cited: Citation, pages: Pages) -> Citation:
    """A citation of printed numbers as one of PDF pages, where exactly one page bears each number."""
    if not cited.printed or cited.label is None:
        return cited
    for labels in ([cited.label], cited.label.split("-")):
        found = [
            [n for n, page in pages.items() if (page.printed_page or "").casefold() == label.casefold()]
            for label in labels
        ]
        if all(len(numbers) == 1 for numbers in found):
            return Citation(found[0][0], found[-1][0], f"{found[0][0]}, where {cited.label} is printed")
    return cited


def _rank(match: Match, cited: Citation, pages: Pages) -> tuple[bool, bool, bool, int, int]:
    """Of several occurrences, the one that the author most likely meant."""
    is_cited = match.is_on(cited)
    quarantined = any(pages[place.page].score.quarantined for place in match.places)
    return (
        not is_cited,
        not (is_cited or is_printed(match, cited, pages)),
        quarantined or bool(damage_under(match.places + match.labels, pages)),
        len(match.liberties),
        abs(match.first_page - (cited.first or 0)),
    )
