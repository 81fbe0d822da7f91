"""Rule extract: every page's text, words with their boxes, and image boxes. No content is read twice."""

import json
import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from functools import cache
from typing import TypeAlias

import pyarrow as pa

from pdfassay.engines.programs import program_version
from pdfassay.errors import DocumentError
from pdfassay.extract.settings import TextMode
from pdfassay.extract.tasks import PART_PAGES, check_password, extract_part, header_of
from pdfassay.page.model import Page
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.corpus import Source, storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.files import sha256_of, write_atomically
from pdfassay.runtime.inventory import read_hashes
from pdfassay.runtime.job import Job

MEGABYTE = 1 << 20

# A part is at hand, or on its way from a worker.
Part: TypeAlias = pa.Table | Future[pa.Table]

# Two shards at a time keep the shared workers busy. More would only hold more pages in this process.
_turns = threading.Semaphore(2)


def run(job: Job) -> None:
    documents = []
    with _turns, job.writer("pages", Page) as pages:
        for document, first in job.workers.ahead(_started(job)):
            documents.append(document)
            if first is None:
                continue
            for part in _finish(job, document, first):
                pages.add_table(part.set_column(0, "document", pa.repeat(document.document, len(part))))
    job.write("documents", Document, documents)
    pa.default_memory_pool().release_unused()


def _started(job: Job) -> Iterator[tuple[Document, Part | None]]:
    """Each document with its first part, which is None if the document has already failed."""
    memo = job.results.hashes(job.shard)
    known, hashes = read_hashes(memo), {}
    for source in job.stamp().sources:
        document, identity = _unread(source), json.dumps(source.file)
        try:
            _check_file(job, document)
            document.sha256 = hashes[identity] = known.get(identity) or _sha256(job, document)
            _recall_failure(job, document)
            first = _part(job, document, 1)
        except DocumentError as error:
            yield _failed(document, error), None
        else:
            yield document, first
    write_atomically(memo, json.dumps(hashes).encode(), job.results.scratch)


def _finish(job: Job, document: Document, first: Part) -> list[pa.Table]:
    """All parts of a document or, with its status set, none."""
    waiting: list[Part] = []
    try:
        parts = [_result(job, document, 1, first)]
        header = header_of(parts[0])
        if header.encrypted and not isinstance(first, Future):
            job.workers.submit(check_password, job.path(document), timeout=job.settings.timeout).result()
        starts = range(1 + PART_PAGES, header.pages + 1, PART_PAGES) if document.kind == "pdf" else range(0)
        waiting = [_part(job, document, start) for start in starts]
        parts += [_result(job, document, start, part) for start, part in zip(starts, waiting, strict=True)]
    except DocumentError as error:
        for part in waiting:
            if isinstance(part, Future):
                part.cancel()
        _remember_failure(job, document, error)
        _failed(document, error)
        return []
    document.pages, document.title, document.producer = header.pages, header.title, header.producer
    document.unmarked_pages = header.unmarked_pages
    if header.error:
        _failed(document, DocumentError("corrupt", header.error))
    return parts


def _part(job: Job, document: Document, first: int) -> Part:
    cached = job.cache.get_table(document.sha256 or "", _entry(job, document, first))
    if cached is not None:
        return cached
    settings = job.settings
    task = (job.path(document), document.kind, first, _mode(job, document), settings, _proves(job, document))
    return job.workers.submit(
        extract_part, *task, timeout=settings.timeout, memory_mb=settings.max_memory_mb, urgent=True
    )


def _result(job: Job, document: Document, first: int, part: Part) -> pa.Table:
    if not isinstance(part, Future):
        return part
    try:
        table = part.result()
    finally:
        # What was read from a file that changed meanwhile, an error too, belongs to neither version.
        job.path(document)
    job.cache.put_table(document.sha256 or "", _entry(job, document, first), table)
    if first == 1:
        job.cache.drop_outdated(document.sha256 or "", "extract-", f"extract-{_version(job)}")
    return table


def _mode(job: Job, document: Document) -> TextMode:
    return job.settings.text_modes.get(document.document, job.settings.text_mode) if document.kind == "pdf" else "auto"


def _proves(job: Job, document: Document) -> bool:
    return document.kind == "pdf" and job.settings.quality != "fast"


def _version(job: Job) -> str:
    limits = job.settings
    return _version_key(limits.max_pages, limits.max_page_inches, limits.max_page_words)


@cache
def _version_key(*limits: float) -> str:
    return key_of(code_hash("pdfassay.extract.parts"), limits)


def _entry(job: Job, document: Document, first: int | str) -> str:
    mode = _mode(job, document)
    own = "proved" if _proves(job, document) else "auto"
    reader = own if mode == "auto" else f"{mode}{key_of(program_version('pdftotext'))}"
    return f"extract-{_version(job)}-{document.file.rpartition('.')[2].lower()}-{reader}-{first}"


def _failure_entry(job: Job, document: Document) -> str:
    return _entry(job, document, f"failed{key_of(job.settings.timeout, job.settings.max_memory_mb)}")


def _remember_failure(job: Job, document: Document, error: DocumentError) -> None:
    """Cache a time-out or crash, so that a new neighbour in the shard does not cost it again."""
    if error.status in ("timed_out", "crashed", "too_large"):
        job.cache.put(document.sha256 or "", _failure_entry(job, document), json.dumps(error.args).encode())


def _recall_failure(job: Job, document: Document) -> None:
    sha256, entry = document.sha256 or "", _failure_entry(job, document)
    if job.settings.retry:
        job.cache.discard(sha256, entry)
    elif failure := job.cache.get(sha256, entry):
        raise DocumentError(*json.loads(failure))


def _unread(source: Source) -> Document:
    file = source.file
    return Document(
        source.document,
        storable(file.path),
        source.kind,
        path=os.fsencode(file.path),
        size=file.size,
        ctime_ns=file.ctime_ns,
        twin=os.fsencode(source.twin.path) if source.twin else None,
    )


def _failed(document: Document, error: DocumentError) -> Document:
    document.status, document.error = error.status, storable(error.reason)
    return document


def _check_file(job: Job, document: Document) -> None:
    setting = "max_file_mb" if document.kind == "pdf" else "max_text_mb"
    limit = getattr(job.settings, setting)
    if document.size < 0:
        raise DocumentError("corrupt", "The file is a link that leads nowhere.")
    if document.size > limit * MEGABYTE:
        raise DocumentError("too_large", f"The file is larger than {limit:g} MB ({setting}).")


def _sha256(job: Job, document: Document) -> str:
    path = job.path(document)
    if not path.is_file():
        raise DocumentError("corrupt", "It is not a regular file.")
    try:
        return sha256_of(path)
    except OSError as error:
        raise DocumentError("corrupt", f"The file cannot be read: {error.strerror}.") from None
