"""The report's images: from the cache or, failing that, drawn in the worker pool."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future

from pdfassay.errors import DocumentError
from pdfassay.report.records import Drawing, View
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

PREFIX = "report-image-"
# Enough to keep every worker busy, while few images are held in memory.
AT_ONCE = 64


def drawings(job: Job, views: Sequence[View]) -> Iterator[tuple[View, Drawing]]:
    """A view that cannot be drawn costs its image and no more. It is tried again only with `retry` or higher limits."""
    if not views:
        return
    documents = job.documents()
    method = PREFIX + key_of(code_hash("pdfassay.report.drawing"), job.settings.report_image_pixels)
    for name in {view.document for view in views}:
        job.cache.drop_outdated(documents[name].sha256 or "", PREFIX, method)
    for start in range(0, len(views), AT_ONCE):
        batch = [(view, documents[view.document], f"{method}-{key_of(view[1:])}") for view in views[start:][:AT_ONCE]]
        begun = [_begin(job, *task) for task in batch]
        for (view, document, entry), outcome in zip(batch, begun, strict=True):
            yield view, outcome if isinstance(outcome, Drawing) else _finish(job, document, entry, outcome)


def _begin(job: Job, view: View, document: Document, entry: str) -> Drawing | Future[Drawing]:
    settings = job.settings
    for name in [entry] if settings.retry else [entry, _failure_entry(job, entry)]:
        if cached := job.cache.get_records(document.sha256 or "", name, Drawing):
            return cached[0]
    try:
        path = job.path(document)
    except DocumentError as error:
        return Drawing(b"", [], error.reason)
    # Imported only now: MuPDF and Pillow take longer to load than a cached report takes to build.
    from pdfassay.report.drawing import draw

    limits = settings.report_image_timeout, settings.max_memory_mb
    return job.workers.submit(draw, path, view, settings.report_image_pixels, timeout=limits[0], memory_mb=limits[1])


def _finish(job: Job, document: Document, entry: str, future: Future[Drawing]) -> Drawing:
    try:
        drawing = future.result()
    except DocumentError as error:
        drawing, entry = Drawing(b"", [], error.reason), _failure_entry(job, entry)
    job.cache.put_records(document.sha256 or "", entry, Drawing, [drawing])
    return drawing


def _failure_entry(job: Job, entry: str) -> str:
    return f"{entry}-failed-{key_of(job.settings.report_image_timeout, job.settings.max_memory_mb)}"
