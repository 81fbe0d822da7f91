"""Parquet files of records, written atomically and streamed in both directions."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise, repeat
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from pdfassay.runtime.codec import from_table, schema_of, to_table
from pdfassay.runtime.files import replacing
from pdfassay.runtime.format import FORMAT_VERSION

R = TypeVar("R")

# A few megabytes of pages with their words.
BATCH_ROWS = 1024
# Of a table without lists. Small row groups would double the time that such tables take.
FLAT_BATCH_ROWS = 8192
MERGED_ROWS = 1 << 16
WORD_COLUMNS = ("reading.spans", "reading.boxes", "reading.confidences", "reading.word_sources", "reading.bold")
FORMAT_METADATA = {"pdfassay_format": str(FORMAT_VERSION)}


class RecordWriter(Generic[R]):
    """Takes records, or Arrow tables of them, and writes them a batch at a time."""

    def __init__(self, record: type[R], writer: pq.ParquetWriter) -> None:
        self._record, self._writer = record, writer
        self._rows: list[R] = []
        self._tables: list[pa.Table] = []
        self._table_rows = 0
        self._batch = BATCH_ROWS if any(map(pa.types.is_nested, writer.schema.types)) else FLAT_BATCH_ROWS

    def add(self, *rows: R) -> None:
        self._rows.extend(rows)
        if len(self._rows) >= self._batch:
            self.flush()

    def add_table(self, table: pa.Table) -> None:
        if self._rows:
            self.flush()
        self._tables.append(table)
        self._table_rows += len(table)
        if self._table_rows >= self._batch:
            self.flush()

    def flush(self) -> None:
        if self._rows:
            self._tables.append(to_table(self._record, self._rows))
        if self._tables:
            self._writer.write_table(pa.concat_tables(self._tables).combine_chunks(), row_group_size=2 * self._batch)
        self._rows, self._tables, self._table_rows = [], [], 0


@contextmanager
def record_writer(path: Path, record: type[R], scratch: Path | None = None) -> Iterator[RecordWriter[R]]:
    with _parquet_writer(path, schema_of(record), scratch) as parquet:
        writer = RecordWriter(record, parquet)
        yield writer
        writer.flush()


@contextmanager
def _parquet_writer(path: Path, schema: pa.Schema, scratch: Path | None) -> Iterator[pq.ParquetWriter]:
    schema = schema.with_metadata(FORMAT_METADATA)
    # Dictionaries and statistics cost more time than they save on text and coordinates.
    options = {"compression": "lz4", "use_dictionary": False, "write_statistics": False}
    with replacing(path, scratch) as partial, pq.ParquetWriter(partial, schema, **options) as parquet:
        yield parquet


def read_records(
    path: Path, record: type[R], *, words: bool = True, skipped: frozenset[str] = frozenset()
) -> Iterator[R]:
    """All but those of `skipped` documents. Without `words`, readings come with their text alone, which is faster."""
    with pq.ParquetFile(path) as parquet:
        for group in range(parquet.num_row_groups):
            if not skipped:
                yield from from_table(record, _row_group(parquet, group, words))
                continue
            names = parquet.read_row_group(group, ["document"], use_threads=False)["document"].to_pylist()
            if rows := [row for row, name in enumerate(names) if name not in skipped]:
                yield from from_table(record, _row_group(parquet, group, words).take(rows))


class Rows(NamedTuple):
    """A run of rows of one document. A long run comes in several parts."""

    document: str
    batch: pa.RecordBatch
    start: int
    end: int

    def taken(self) -> pa.RecordBatch:
        return self.batch.slice(self.start, self.end - self.start)


def read_by_document(path: Path) -> Iterator[Rows]:
    with pq.ParquetFile(path) as parquet:
        for group in range(parquet.num_row_groups):
            for batch in _row_group(parquet, group, True).to_batches():
                runs = pc.run_end_encode(batch["document"])
                bounds = pairwise([0, *runs.run_ends.to_pylist()])
                for name, (start, end) in zip(runs.values.to_pylist(), bounds, strict=True):
                    yield Rows(name, batch, start, end)


def write_rows(path: Path, parts: Iterable[Rows], scratch: Path | None = None) -> None:
    """Replace a file of records by these rows, which have its schema."""
    with _parquet_writer(path, pq.read_schema(path), scratch) as parquet:
        writer = RecordWriter(object, parquet)
        for rows in _joined(parts):
            writer.add_table(pa.Table.from_batches([rows.taken()]))
        writer.flush()


def _joined(parts: Iterable[Rows]) -> Iterator[Rows]:
    """Runs that follow each other in one batch, as one. Arrow's cost is by the slice, not by the row."""
    last = None
    for rows in parts:
        if last and last.batch is rows.batch and last.end == rows.start:
            last = last._replace(end=rows.end)
        else:
            yield from [last] if last else []
            last = rows
    yield from [last] if last else []


def read_records_at(path: Path, record: type[R], rows: NDArray[np.intp], words: NDArray[np.bool_]) -> Iterator[R]:
    """The records at these rows, in no set order. Only those that `words` marks are sure to come with theirs."""
    with pq.ParquetFile(path) as parquet:
        sizes = (parquet.metadata.row_group(group).num_rows for group in range(parquet.num_row_groups))
        starts = np.cumsum([0, *sizes])
        owners = np.searchsorted(starts, rows, "right") - 1
        for group in np.unique(owners).tolist():
            here = owners == group
            table = _row_group(parquet, group, bool(words[here].any()))
            yield from from_table(record, table.take(rows[here] - starts[group]))


def _row_group(parquet: pq.ParquetFile, group: int, words: bool) -> pa.Table:
    leaves = (parquet.schema.column(index).path for index in range(parquet.metadata.num_columns))
    columns = None if words else [leaf for leaf in leaves if not leaf.startswith(WORD_COLUMNS)]
    return parquet.read_row_group(group, columns, use_threads=False)


def read_batches(path: Path, columns: list[str] | None = None) -> Iterator[pa.RecordBatch]:
    """A flat table that may hold millions of rows, a piece at a time."""
    with pq.ParquetFile(path) as parquet:
        yield from parquet.iter_batches(BATCH_ROWS, columns=columns, use_threads=False)


def read_merged(paths: Sequence[Path]) -> Iterator[pa.Table]:
    """The rows of files that are each in order of their documents, in that order, a piece at a time."""
    readers = [_pieces(path, MERGED_ROWS // len(paths)) for path in paths]
    heads = [pq.read_schema(path).empty_table() for path in paths]
    while True:
        for number, reader in enumerate(readers):
            if len(heads[number]) * len(paths) < MERGED_ROWS:
                heads[number] = pa.concat_tables([heads[number], *islice(reader, 1)])
        # No file has an earlier document still to come.
        last = min((head["document"][-1].as_py() for head in heads if len(head)), default=None)
        if last is None:
            return
        ends = [bisect_right(head["document"], last, key=lambda name: name.as_py()) for head in heads]
        yield pa.concat_tables(map(pa.Table.slice, heads, repeat(0), ends)).combine_chunks().sort_by("document")
        heads = list(map(pa.Table.slice, heads, ends))


def _pieces(path: Path, rows: int) -> Iterator[pa.Table]:
    """Whole row groups, of about so many rows. The file is closed in between, since there may be thousands."""
    metadata = pq.read_metadata(path)
    groups = range(metadata.num_row_groups)
    step = max(1, rows * len(groups) // max(1, metadata.num_rows))
    for first in groups[::step]:
        with pq.ParquetFile(path, metadata=metadata) as parquet:
            piece = parquet.read_row_groups(groups[first : first + step], use_threads=False)
        if len(piece):
            yield piece


def read_table(path: Path, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as parquet:
        return parquet.read(columns, use_threads=False)
