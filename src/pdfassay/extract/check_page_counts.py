"""Rule check_page_counts: our page count against pdfinfo's, and the served text's markers against both."""

import os
from dataclasses import dataclass

from pdfassay.engines import poppler
from pdfassay.errors import DocumentError
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import text_file
from pdfassay.text.markers import marked_numbers


@dataclass(slots=True)
class PageCounts:
    document: str
    pdfinfo_pages: int | None = None
    markers: int | None = None
    page_count_ok: bool | None = None
    page_count_error: str | None = None


def run(job: Job) -> None:
    reader = key_of(job.stamp().tools["pdfinfo"], code_hash("pdfassay.engines.poppler"))
    job.write("counts", PageCounts, (_check(job, document, reader) for document in job.documents().values()))


def _check(job: Job, document: Document, reader: str) -> PageCounts:
    if not document.pages:
        return PageCounts(document.document)
    markers = marked_numbers((job.results.root / text_file(document.document)).read_text("utf-8"))
    problems = []
    if markers != list(range(1, document.pages + 1)):
        problems.append(f"The markers of the served text do not count from 1 to {document.pages}.")
    if document.unmarked_pages:
        problems.append(f"The markers of the supplied text skip {document.unmarked_pages} of {document.pages} pages.")
    try:
        counted = _pdfinfo_pages(job, document, reader)
    except DocumentError as error:
        counted = None
        problems.append(f"The page count could not be checked. {error}")
    if counted not in (None, document.pages):
        where = "" if document.kind == "pdf" else " in the PDF of the same name"
        problems.append(f"{document.pages} pages were read, but pdfinfo counts {counted}{where}.")
    # Supplied text without its PDF has nothing to be checked against.
    agrees = False if problems else None if counted is None else True
    return PageCounts(document.document, counted, len(markers), agrees, " ".join(problems) or None)


def _pdfinfo_pages(job: Job, document: Document, reader: str) -> int | None:
    if document.twin:
        return poppler.page_count(job.settings.data / os.fsdecode(document.twin), job.settings.timeout)
    if document.kind != "pdf" or not document.sha256:
        return None
    if cached := job.cache.get(document.sha256, f"pdfinfo-{reader}"):
        return int(cached)
    count = poppler.page_count(job.path(document), job.settings.timeout)
    job.cache.put(document.sha256, f"pdfinfo-{reader}", b"%d" % count)
    return count
