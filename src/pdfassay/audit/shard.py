"""Auditing the conversions of one shard, a document to a worker."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress

from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import AuditFinding, AuditPage
from pdfassay.audit.task import audit_conversions, unaudited
from pdfassay.errors import DocumentError
from pdfassay.inputs.conversions.discovery import Conversion, converters_of, find_conversions
from pdfassay.page.model import Reading
from pdfassay.page.served import ServedPage
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

Audit = tuple[list[AuditPage], list[AuditFinding]]

# Pages of one conversion that get one `timeout`. Second readings make a scan far slower than extraction is.
_PAGES_PER_TIMEOUT = 10


def audits(job: Job) -> Iterator[Audit]:
    files = job.stamp().files["markdown"]
    documents = job.documents()
    work: dict[str, list[Conversion]] = defaultdict(list)
    converted = set()
    for file in find_conversions(files, documents):
        document = None if file.orphan else documents[file.document]
        if file.role == "images":
            continue  # the PDF tells us more exactly
        if document is None:
            yield unaudited(file, None, "Skipped", AuditReason.NO_PDF), []
        elif file.role == "ocr":
            work[file.document].append(file)
        elif (file.converter, file.document) in converted:
            yield unaudited(file, None, "Skipped", AuditReason.ANOTHER_FILE_AUDITED), []
        else:
            converted.add((file.converter, file.document))
            if document.pages:
                work[file.document].append(file)
            else:
                yield unaudited(file, None, "Skipped", AuditReason.UNREADABLE_PDF, document.error), []
    # A PDF that no converter was given says nothing about any of them.
    for name in sorted({name for _, name in converted}):
        missing = (converter for converter in converters_of(files) if (converter, name) not in converted)
        yield [AuditPage(converter, name, None, "Skipped", AuditReason.NO_CONVERSION) for converter in missing], []
    work = {name: files for name, files in work.items() if any(file.role == "conversion" for file in files)}
    if work:
        yield from _audited(job, documents, work)


def _audited(job: Job, documents: dict[str, Document], work: dict[str, list[Conversion]]) -> Iterator[Audit]:
    def start(name: str, pages: list[ServedPage]) -> Future[Audit]:
        task = (job, documents[name], pages, work[name], _forced_ocr(job, documents[name], pages))
        timeout = job.settings.timeout * len(work[name]) * (1 + len(pages) // _PAGES_PER_TIMEOUT)
        return job.workers.submit(audit_conversions, *task, timeout=timeout, memory_mb=job.settings.max_memory_mb)

    served = job.by_document("mark_pages", "pages", ServedPage)
    for name, future in job.workers.ahead((name, start(name, pages)) for name, pages in served if name in work):
        try:
            yield future.result()
        except DocumentError as error:
            reason = AuditReason.UNREADABLE_PDF if error.status == "corrupt" else AuditReason(error.status)
            for file in work[name]:
                if file.role == "conversion":
                    yield unaudited(file, documents[name].pages, "Skipped", reason, error.reason), []


def _forced_ocr(job: Job, document: Document, pages: list[ServedPage]) -> dict[int, Reading | None]:
    """None for a page that could not be read."""
    settings = job.settings
    if not settings.audit_force_ocr or document.kind != "pdf":
        return {}
    wanted = [page for page in pages if page.reading.source != "ocr"]
    readings: dict[int, Reading | None] = dict.fromkeys(page.page for page in wanted)
    if settings.quality == "fast":
        return readings
    from pdfassay.ocr.rereading import read_page

    tasks = (
        (
            job,
            document,
            page.page,
            page.score.language,
            page.surface.images if page.surface and not page.surface.scanned else None,
        )
        for page in wanted
    )
    futures = job.workers.map(read_page, tasks, timeout=settings.timeout, memory_mb=settings.max_memory_mb)
    for page, future in zip(wanted, futures, strict=True):
        with suppress(DocumentError):
            readings[page.page] = future.result()
    return readings
