"""The published rows of a page and of a whole report."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from statistics import fmean

from pdfassay.export.fingerprints import fingerprint
from pdfassay.export.records import DamageRow, DocumentRow, PageRow
from pdfassay.page.reasons import REASON_SEPARATOR, Reason
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage, document_language
from pdfassay.page.unchecked import unchecked_on
from pdfassay.runtime.documents import Document

SCORE_COLUMNS = sorted(
    {field.name for field in fields(Score)} & {field.name for field in fields(PageRow)} - {"reasons"}
)


def page_row(page: ServedPage) -> PageRow:
    return PageRow(
        document=page.document,
        page=page.page,
        printed_page=page.printed_page,
        source=page.source,
        mode=page.reading.mode,
        reader=page.reading.reader,
        figure_page=page.figure_page,
        reasons=REASON_SEPARATOR.join(page.score.reasons),
        image_ratio=page.surface.image_ratio if page.surface else None,
        proof=page.surface.proof if page.surface else None,
        unchecked=REASON_SEPARATOR.join(unchecked_on(page)) or None,
        fingerprint=fingerprint(page.reading.text),
        **{name: getattr(page.score, name) for name in SCORE_COLUMNS},
    )


def damage_rows(page: ServedPage) -> list[DamageRow]:
    rows = []
    for found in page.damage:
        span = found.span(page.reading)
        box = page.reading.box_of(*span) if span else None
        left, top, right, bottom = box or (None, None, None, None)
        place = (page.document, page.page, found.first_line, found.last_line)
        rows.append(
            DamageRow(
                *place, found.kind, found.text, found.start, found.end, left, top, right, bottom, found.alternative
            )
        )
    return rows


def document_row(document: Document, pages: Sequence[ServedPage], min_words: int) -> DocumentRow:
    row = DocumentRow(document.document, document.sha256, document.status, document.error, document.file, document.kind)
    if not pages:
        return replace(row, pages=document.pages)
    scores = [page.score for page in pages]
    words = sum(score.words for score in scores)
    numerals = [score.corrupted_numerals for score in scores if score.corrupted_numerals is not None]
    confidences = [score.confidence for score in scores if score.quality != "EMPTY" and score.confidence is not None]
    return replace(
        row,
        title=document.title,
        producer=document.producer,
        language=document_language(pages),
        pages=len(pages),
        words=words,
        words_per_page=words / len(pages),
        junk_rate=_by_words(scores, lambda score: score.junk_rate),
        corrupted_numerals=sum(numerals) if numerals else None,
        oov_rate=_by_words(scores, lambda score: score.oov_rate),
        est_word_error=_by_words(scores, lambda score: score.est_word_error),
        confidence=fmean(confidences) if confidences else None,
        legibility=_legibility(scores),
        good_pages=sum(score.quality == "GOOD" for score in scores),
        bad_pages=sum(score.quality == "BAD" for score in scores),
        empty_pages=sum(score.quality == "EMPTY" for score in scores),
        ocr_pages=sum(page.reading.source == "ocr" for page in pages),
        quarantined_pages=sum(score.quarantined for score in scores),
        figure_pages=sum(page.figure_page for page in pages),
        merged_pages=sum(any(found.kind == Reason.MERGED_COLUMNS for found in page.damage) for page in pages),
        sparse_pages=sum(score.words < min_words for score in scores),
    )


def _by_words(scores: Sequence[Score], rate_of: Callable[[Score], float | None]) -> float | None:
    measured = [(rate, score.words) for score in scores if score.words and (rate := rate_of(score)) is not None]
    return fmean(*zip(*measured, strict=True)) if measured else None


def _legibility(scores: Sequence[Score]) -> float | None:
    """Mean confidence with a quarantined page as 0, so that one good page cannot carry a report of unread ones."""
    values = [0 if s.quarantined else s.confidence for s in scores if s.quarantined or s.quality != "EMPTY"]
    measured = [value for value in values if value is not None]
    return fmean(measured) if measured else None
