"""One stage at work on one shard, or on the whole corpus: all that the stage may read and write."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from pdfassay.errors import DocumentError
from pdfassay.runtime.cache import Cache
from pdfassay.runtime.corpus import describe_file
from pdfassay.runtime.documents import Document
from pdfassay.runtime.ledger import Ledger
from pdfassay.runtime.logs import log_to
from pdfassay.runtime.parquet import RecordWriter, read_records, read_table, record_writer
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.shards import shard_names
from pdfassay.runtime.stamps import Stamp, read_stamp
from pdfassay.runtime.workers import Workers, shared_workers
from pdfassay.settings import Settings

R = TypeVar("R")

FILE_CHANGED = "The file changed during the run. Run again."


@dataclass(frozen=True)
class Job:
    """Small and picklable, so that it can go to a worker with each task."""

    stage: str
    shard: str
    settings: Settings
    cores: int = 1
    log: Path | None = None
    skipped: frozenset[str] = frozenset()  # documents whose records are not read

    @cached_property
    def results(self) -> Results:
        return Results(self.settings.results)

    @property
    def cache(self) -> Cache:
        return Cache(self.results.cache, self.results.scratch)

    @property
    def workers(self) -> Workers:
        """Only for a stage that fans out, and never inside a task."""
        log_to(self.log)  # A thread that the stage has started joins the job's log here.
        return shared_workers(self.cores)

    @property
    def shards(self) -> list[str]:
        """The shards that this job covers."""
        return shard_names(self.settings.shards) if self.shard == WHOLE_CORPUS else [self.shard]

    def call(self, function: Callable[..., R], *arguments: object) -> R:
        """Wait for a function that opens a document. It runs in a worker, within the limits on time and memory."""
        timeout, memory_mb = self.settings.timeout, self.settings.max_memory_mb
        return self.workers.submit(function, *arguments, timeout=timeout, memory_mb=memory_mb).result()

    def stamp(self) -> Stamp:
        return read_stamp(self.results, self.stage, self.shard)

    def input_files(self, name: str) -> list[Path]:
        """The files of one of the stage's `inputs`, sorted. They lie under settings.data."""
        return [self.settings.data / file.path for file in self.stamp().files[name]]

    def documents(self, shard: str | None = None) -> dict[str, Document]:
        """Every document by name, those that could not be read too."""
        return {row.document: row for row in self.read("extract", "documents", Document, shard=shard)}

    def path(self, document: Document) -> Path:
        """The document's file. Raises DocumentError if it is no longer the file that was extracted."""
        now = describe_file(self.settings.data, os.fsdecode(document.path))
        if (now.size, now.ctime_ns) != (document.size, document.ctime_ns):
            raise DocumentError("corrupt", FILE_CHANGED)
        return self.settings.data / now.path

    def read(
        self, stage: str, table: str, record: type[R], *, words: bool = True, shard: str | None = None
    ) -> Iterator[R]:
        """An earlier stage's rows, shard by shard. Within a shard they are in document and page order.

        Word arrays are read-only. Without `words` they are empty, and reading is several times faster.
        """
        for path in self.table_files(stage, table, shard):
            yield from read_records(path, record, words=words, skipped=self.skipped)

    def by_document(
        self, stage: str, table: str, record: type[R], *, words: bool = True, shard: str | None = None
    ) -> Iterator[tuple[str, list[R]]]:
        """As `read`, grouped by the `document` field. A document without rows does not come up."""
        rows = self.read(stage, table, record, words=words, shard=shard)
        return ((document, list(group)) for document, group in groupby(rows, attrgetter("document")))

    def read_table(self, stage: str, table: str, columns: list[str] | None = None) -> pa.Table:
        return pa.concat_tables(read_table(path, columns) for path in self.table_files(stage, table))

    def published(self, name: str, columns: list[str] | None = None) -> pa.Table:
        """For the stages after publish."""
        return read_table(self.results.table(name), columns)

    def writer(self, table: str, record: type[R]) -> AbstractContextManager[RecordWriter[R]]:
        return record_writer(self.results.stage_table(self.stage, table, self.shard), record, self.results.scratch)

    def write(self, table: str, record: type[R], rows: Iterable[R]) -> None:
        with self.writer(table, record) as writer:
            for row in rows:
                writer.add(row)

    def write_file(self, name: str, content: str | bytes) -> None:
        """Write any other file, named relative to the results folder, also from a task.

        It is removed when the job runs again without writing it, and the job runs again if it is lost or changed.
        """
        Ledger(self.results, self.stage, self.shard).write(
            name, content.encode() if isinstance(content, str) else content
        )

    def table_files(self, stage: str, table: str, shard: str | None = None) -> list[Path]:
        if (whole := self.results.stage_table(stage, table, WHOLE_CORPUS)).exists():
            return [whole]
        return [self.results.stage_table(stage, table, name) for name in ([shard] if shard else self.shards)]
