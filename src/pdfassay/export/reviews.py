"""Applying users' verdicts to pages. A quarantine holds until it is lifted, an acceptance until the words change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pdfassay.export.fingerprints import Fingerprints, fingerprint
from pdfassay.export.records import ReviewRow
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage
from pdfassay.runtime.decisions import Review
from pdfassay.runtime.documents import Document
from pdfassay.runtime.results import Results

REASONS = {"accept": Reason.ACCEPTED_BY_USER, "quarantine": Reason.QUARANTINED_BY_USER}
# A page with fewer words, such as "This page is blank", has the fingerprint of pages in other documents.
TELLING_WORDS = 10


def apply_reviews(
    reviews: Sequence[Review],
    document: Document,
    pages: Sequence[ServedPage],
    results: Results,
    earlier_texts: Mapping[int, list[str]],
) -> list[ReviewRow]:
    """Change the verdicts on a document's pages by those of the reviews that mean it, and say what became of each.

    `earlier_texts` are those that pages had before the user's corrections.
    """
    by_page: dict[int, list[tuple[Review, bool]]] = {}
    fingerprints = {name: Fingerprints(results, name) for name in {review.document for review in reviews}}
    for review in reviews:
        if review.page <= len(pages):
            page = pages[review.page - 1]
            given, texts = review.fingerprint, [page.reading.text, *earlier_texts.get(page.page, [])]
            current = given is not None and any(
                fingerprints[review.document].matches(given, page.page, text) for text in texts
            )
            if _means(review, document, page, current):
                by_page.setdefault(review.page, []).append((review, current))
    return [row for number, own in by_page.items() for row in _apply(own, pages[number - 1])]


def unmet_review(review: Review) -> ReviewRow:
    """The row of a review that met no page."""
    return replace(_row(review, review.document), status="unknown_page", message="No such document and page was read.")


def _means(review: Review, document: Document, page: ServedPage, current: bool) -> bool:
    """A review follows its file to a new name. Where the file is not known, a quarantine follows the page's words."""
    if not review.unmatched:
        return review.document == document.document
    same_words = current and review.decision == "quarantine" and page.score.words >= TELLING_WORDS
    return same_words or (review.sha256 is not None and review.sha256 == document.sha256)


def _apply(reviews: list[tuple[Review, bool]], page: ServedPage) -> list[ReviewRow]:
    """Each review of one page comes with whether its fingerprint is that of the page's words."""
    accepted = max((one.position for one, current in reviews if one.decision == "accept" and current), default=-1)
    # Accepting the page after its words have changed lifts a quarantine of the earlier words.
    holding = [
        review
        for review, current in reviews
        if review.decision == "quarantine" and (current or review.fingerprint is None or review.position > accepted)
    ]
    if holding or accepted >= 0:
        reason = REASONS["quarantine" if holding else "accept"]
        page.score = replace(page.score, quarantined=bool(holding), reasons=[*page.score.reasons, reason])
    advice = f"Look at the page, then enter its fingerprint {fingerprint(page.reading.text)}."
    rows = []
    for review, current in reviews:
        row = _row(review, page.document)
        if review.decision == "quarantine":
            if review not in holding:
                row.status, row.message = "lapsed", "A later row accepts the page as it is now."
        elif review.fingerprint is None:
            row.status, row.message = "no_fingerprint", f"Accepting needs a fingerprint. {advice}"
        elif not current:
            row.status, row.message = "lapsed", f"The words have changed since the review. {advice}"
        elif holding:
            row.status, row.message = "lapsed", "Another row quarantines the page. Remove that row to lift it."
        rows.append(row)
    return rows


def _row(review: Review, document: str) -> ReviewRow:
    message = f"The reviews file names it {review.document}." if document != review.document else None
    return ReviewRow(document, review.page, review.decision, "applied", message, review.note, review.position)
