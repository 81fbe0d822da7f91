"""What one document's conversions are held against. It runs in a worker."""

from dataclasses import replace
from functools import cache, partial

from pdfassay.arrays import Box
from pdfassay.audit.reference import Reference, Witness, reference_of
from pdfassay.engines.mupdf.held_text import held_text
from pdfassay.errors import DocumentError
from pdfassay.layout.structure import describe
from pdfassay.ocr.print_check import PrintVerdict, weigh
from pdfassay.ocr.rereading import read_page
from pdfassay.page.model import Reading
from pdfassay.page.served import ServedPage
from pdfassay.quality.scoring import build_context, score_reading
from pdfassay.quality.stage import user_words
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

# Left and right pages differ, and the first often has none.
_PAGES_FOR_HEADS = 4


def make_references(
    job: Job, document: Document, pages: list[ServedPage], others: dict[int, Reading | None]
) -> list[Reference]:
    """`others` replace the served readings: forced OCR, None where it failed, or ADA's."""
    if others:
        pages = _with_readings(job, pages, others)
    can_look = job.settings.quality != "fast" and document.kind == "pdf"
    references = [reference_of(page, _witness(job, document, page) if can_look else None) for page in pages]
    for page, reference in zip(pages, references, strict=True):
        if document.kind == "pdf":
            reference.held_text = cache(partial(_held_text, job, document, page.page))
        reference.alone = len(pages) < _PAGES_FOR_HEADS
        if page.page in others and others[page.page] is None:
            reference.state = "missing"
    return references


def _with_readings(job: Job, pages: list[ServedPage], others: dict[int, Reading | None]) -> list[ServedPage]:
    readings = [others.get(page.page) or page.reading for page in pages]
    context = build_context(readings, job.settings, user_words(job))
    structures = describe(readings, [page.surface for page in pages], job.settings)
    return [
        page
        if reading is page.reading
        else replace(page, reading=structure.reading, score=score_reading(reading, None, context), damage=[])
        for page, reading, structure in zip(pages, readings, structures, strict=True)
    ]


def _held_text(job: Job, document: Document, number: int) -> str:
    try:
        return held_text(job.path(document), number)
    except DocumentError:
        return ""


def _witness(job: Job, document: Document, page: ServedPage) -> Witness:
    """Its answers serve every conversion of the page."""
    number, language = page.page, page.score.language

    @cache
    def weigh_print(box: Box, candidates: tuple[str, ...]) -> PrintVerdict | None:
        try:
            return weigh(job, document, number, box, candidates, language)
        except DocumentError:
            return None

    @cache
    def whole_page() -> str | None:
        try:
            return read_page(job, document, number, language).text
        except DocumentError:
            return None

    return Witness(weigh_print, whole_page)
