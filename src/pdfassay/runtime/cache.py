"""Work that is dear to repeat, kept by the content of the document it was done on."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from pdfassay.runtime.codec import from_table, to_table
from pdfassay.runtime.files import write_atomically

R = TypeVar("R")

CHECKSUM_BYTES = 4


def key_of(*parts: object) -> str:
    """A short digest of whatever decides a result: settings, versions, code hashes, page numbers."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class Cache:
    """An entry is named by a document's sha256 and a name such as f"extract-{key_of(...)}".

    A damaged entry reads as a missing one, so it is rebuilt.
    """

    root: Path
    scratch: Path | None = None

    def get(self, sha256: str, name: str) -> bytes | None:
        try:
            with open(f"{self.root}/{sha256}/{name}", "rb") as file:  # noqa: PTH123 (pathlib would double the time)
                stored = file.read()
        except FileNotFoundError:
            return None
        content = stored[CHECKSUM_BYTES:]
        return content if stored[:CHECKSUM_BYTES] == _checksum(content) else None

    def put(self, sha256: str, name: str, content: bytes) -> None:
        write_atomically(self.root / sha256 / name, _checksum(content) + content, self.scratch)

    def get_table(self, sha256: str, name: str) -> pa.Table | None:
        content = self.get(sha256, name)
        return None if content is None else pa.ipc.open_stream(content).read_all()

    def put_table(self, sha256: str, name: str, table: pa.Table) -> None:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table)
        self.put(sha256, name, sink.getvalue().to_pybytes())

    def get_records(self, sha256: str, name: str, record: type[R]) -> list[R] | None:
        table = self.get_table(sha256, name)
        return None if table is None else from_table(record, table)

    def put_records(self, sha256: str, name: str, record: type[R], rows: Sequence[R]) -> None:
        self.put_table(sha256, name, to_table(record, rows))

    def discard(self, sha256: str, name: str) -> None:
        (self.root / sha256 / name).unlink(missing_ok=True)

    def drop_outdated(self, sha256: str, prefix: str, current: str) -> None:
        """Remove the entries that start with `prefix` but not with `current`."""
        # A glob takes several times as long, and this is done for every document.
        with suppress(FileNotFoundError):
            for entry in (self.root / sha256).iterdir():
                if entry.name.startswith(prefix) and not entry.name.startswith(current):
                    entry.unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(CHECKSUM_BYTES)
