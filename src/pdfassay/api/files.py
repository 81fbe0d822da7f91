"""The workflow's jobs for single files, with no project. Keyword arguments are settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pdfassay.api.frames import File, to_frame
from pdfassay.api.scratch import Files, document_links, existing, scratch_run
from pdfassay.errors import DocumentError, InputError
from pdfassay.export.markdown.document import page_markdown
from pdfassay.export.markdown.passages import passages_by_page
from pdfassay.page.model import Damage, Source
from pdfassay.page.scores import Quality
from pdfassay.page.served import ServedPage
from pdfassay.page.unchecked import unchecked_on
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.job import Job

CONVERTER = "conversion"


@dataclass(frozen=True, slots=True)
class ExtractedPage:
    page: int
    text: str
    quality: Quality
    confidence: float | None
    est_word_error: float | None
    quarantined: bool
    source: Source
    printed_page: str | None
    reasons: list[str]
    damage: list[Damage]
    markdown: str
    unchecked: list[str]


@dataclass(frozen=True, slots=True)
class Analysis:
    documents: pd.DataFrame
    pages: pd.DataFrame  # the published columns, and `text`
    damage: pd.DataFrame


@dataclass(frozen=True, slots=True)
class Verification:
    anchors: pd.DataFrame
    figures: pd.DataFrame


@dataclass(frozen=True, slots=True)
class Audit:
    pages: pd.DataFrame
    findings: pd.DataFrame


def extract(file: File, **settings: object) -> list[ExtractedPage]:
    """The served text of every page, with its verdict. Raises DocumentError if the file cannot be read."""
    with scratch_run(document_links([file]), settings, "mark_pages") as job:
        require_read(job)
        pages = list(job.read("mark_pages", "pages", ServedPage))
    return list(map(extracted_page, pages, map(page_markdown, pages, passages_by_page(pages))))


def analyze(files: Files, **settings: object) -> Analysis:
    """The quality tables of some files. One that cannot be read is a row of `documents` with its status."""
    links = document_links(files)
    with scratch_run(links, settings) as job:
        documents, pages, damage = (_frame(job, name, links) for name in ("documents", "pages", "damage"))
        texts = [page.reading.text for page in job.read("mark_pages", "pages", ServedPage, words=False)]
    return Analysis(documents, pages.assign(text=texts), damage)


def verify_anchors(anchors: File, files: Files, **settings: object) -> Verification:
    """A verdict on every anchor of a table or rubric, against these documents."""
    path = existing(anchors)
    if path.suffix.lower() == ".pdf":
        raise InputError(f"{path} is a PDF. Name the anchors first and the documents after them.")
    links = document_links(files) | {f"anchors/{path.name.lstrip('.~$')}": path}
    with scratch_run(links, settings) as job:
        return Verification(_frame(job, "anchors", links), _frame(job, "figures", links))


def audit_conversion(pdf: File, markdown: File, **settings: object) -> Audit:
    """A verdict on every page of one conversion. Raises DocumentError if the PDF cannot be read."""
    links, path = document_links([pdf]), existing(markdown)
    if path.suffix.lower() == ".pdf":
        raise InputError(f"{path} is a PDF. Name the PDF first and its conversion second.")
    document = Path(next(iter(links))).stem
    links[f"markdown/{CONVERTER}/{document}{path.suffix or '.md'}"] = path
    with scratch_run(links, settings) as job:
        require_read(job)
        pages, findings = (_frame(job, name, links) for name in ("audit_pages", "audit_findings"))
    return Audit(pages.drop(columns="converter"), findings.drop(columns="converter"))


def require_read(job: Job) -> None:
    for document in job.documents().values():
        if document.status != "ok":
            given = (job.settings.data / os.fsdecode(document.path)).readlink()
            raise DocumentError(document.status, f"{storable(given.name)}: {document.error}")


def _frame(job: Job, table: str, links: Mapping[str, Path]) -> pd.DataFrame:
    """With files under the names that the caller gave."""
    frame = to_frame(job.published(table))
    given = {storable(name): storable(str(path)) for name, path in links.items()}
    return frame.assign(file=frame["file"].replace(given)) if "file" in frame else frame


def extracted_page(page: ServedPage, markdown: str) -> ExtractedPage:
    score = page.score
    return ExtractedPage(
        page.page,
        page.reading.text,
        score.quality,
        score.confidence,
        score.est_word_error,
        score.quarantined,
        page.source,
        page.printed_page,
        list(map(str, score.reasons)),
        page.damage,
        markdown,
        list(map(str, unchecked_on(page))),
    )
