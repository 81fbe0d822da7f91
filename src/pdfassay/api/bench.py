"""Every available extractor on one PDF, judged by the same scores."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from pdfassay.api.files import require_read
from pdfassay.api.frames import File, to_frame
from pdfassay.api.scratch import document_links, scratch_run
from pdfassay.errors import InputError
from pdfassay.extract.tasks import PART_PAGES, extract_part
from pdfassay.layout.structure import describe
from pdfassay.ocr.benching import read_with
from pdfassay.page.model import Page, Reading
from pdfassay.page.scores import PageScore, Quality
from pdfassay.quality.scoring import score_document
from pdfassay.runtime.codec import from_table, to_table
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job


@dataclass(slots=True)
class BenchRow:
    page: int
    extractor: str
    quality: Quality
    confidence: float | None
    est_word_error: float | None
    words: int
    problems: str


def bench(file: File, **settings: object) -> pd.DataFrame:
    """A row for each page and extractor. quality=fast leaves out Tesseract, and quality=high adds RapidOCR."""
    with scratch_run(document_links([file]), {**settings, "text_mode": "auto"}, "score_noise") as job:
        require_read(job)
        (document,) = job.documents().values()
        if document.kind != "pdf":
            raise InputError(f"{file} is not a PDF.")
        pages = list(job.read("extract", "pages", Page))
        surfaces = [page.surface for page in pages]
        rows = []
        for extractor, readings in _readings(job, document, pages):
            scores = score_document(readings, surfaces, job.settings, frozenset())
            for page, score, structure in zip(pages, scores, describe(readings, surfaces, job.settings), strict=True):
                problems = "; ".join(dict.fromkeys([*score.reasons, *(found.kind for found in structure.damage)]))
                rows.append(
                    BenchRow(
                        page.page,
                        extractor,
                        score.quality,
                        score.confidence,
                        score.est_word_error,
                        score.words,
                        problems,
                    )
                )
    return to_frame(to_table(BenchRow, sorted(rows, key=lambda row: row.page)))


def _readings(job: Job, document: Document, pages: list[Page]) -> Iterator[tuple[str, list[Reading]]]:
    settings = job.settings
    yield "text layer", [page.reading for page in pages]
    for mode in ("layout", "raw"):
        parts = ((job.path(document), "pdf", first, mode, settings) for first in range(1, len(pages) + 1, PART_PAGES))
        tables = job.workers.map(extract_part, parts, timeout=settings.timeout)
        yield f"pdftotext -{mode}", [page.reading for table in tables for page in from_table(Page, table.result())]
    if settings.quality != "fast":
        languages = [first.score.language for first in job.read("score_noise", "scores", PageScore)]
        for reader in ("tesseract", "rapidocr") if settings.quality == "high" else ("tesseract",):
            tasks = ((job, document, number, language, reader) for number, language in enumerate(languages, 1))
            yield reader, [done.result() for done in job.workers.map(read_with, tasks, timeout=settings.ocr_timeout)]
