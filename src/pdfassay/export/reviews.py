"""Applying users' verdicts to pages, for as long as the text is the text they looked at."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from pdfassay.export.records import ReviewRow
from pdfassay.inputs.review_records import Review
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage

# Consonants only, so that no spreadsheet takes a fingerprint for a number or a date.
LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")
FINGERPRINT_LENGTH = 12
REASONS = {"accept": Reason.ACCEPTED_BY_USER, "quarantine": Reason.QUARANTINED_BY_USER}


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:FINGERPRINT_LENGTH].translate(LETTERS)


def apply_reviews(reviews: Sequence[Review], pages: Sequence[ServedPage]) -> list[ReviewRow]:
    """Change the verdicts of one document's pages, and say what became of each review."""
    # A quarantine comes last, so it wins.
    return [_apply(review, pages) for review in sorted(reviews, key=lambda review: review.decision)]


def _apply(review: Review, pages: Sequence[ServedPage]) -> ReviewRow:
    row = ReviewRow(review.document, review.page, review.decision, "applied", None, review.note)
    if review.page > len(pages):
        return replace(row, status="unknown_page", message="No such document and page was read.")
    page = pages[review.page - 1]
    current = fingerprint(page.reading.text)
    advice = f"Look at the page, then enter its fingerprint {current}."
    if review.fingerprint is None and review.decision == "accept":
        return replace(row, status="no_fingerprint", message=f"Accepting needs a fingerprint. {advice}")
    if review.fingerprint not in (None, current):
        return replace(row, status="lapsed", message=f"The text has changed since the review. {advice}")
    reasons = [*page.score.reasons, REASONS[review.decision]]
    page.score = replace(page.score, quarantined=review.decision == "quarantine", reasons=reasons)
    return row
