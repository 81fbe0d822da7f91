"""The files a job wrote, also those whose names Snakemake must not see, such as each document's text.

The ledger lets us remove those that a later run no longer writes, and only those, and notice one lost or damaged.
"""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pdfassay.runtime.corpus import describe_file
from pdfassay.runtime.files import remove, write_atomically
from pdfassay.runtime.inventory import withdraw
from pdfassay.runtime.results import Results

# The files that a user may take for their own to mend.
EDITABLE = ("text/", "markdown/", "anchors/", "chunks.jsonl")
READ_BYTES = 1 << 20


class Signature(NamedTuple):
    """A file as its job left it. While its size and ctime are the same, it need not be read to be checked."""

    size: int
    ctime_ns: int
    crc32: int


@dataclass(frozen=True, slots=True)
class Ledger:
    results: Results
    stage: str
    shard: str

    @property
    def _path(self) -> Path:
        return self.results.ledgers / self.stage / f"{self.shard}.json"

    @property
    def _journal(self) -> Path:
        """It exists while the job is unfinished. Names go here before their files exist, so a kill loses none."""
        return self._path.with_suffix(".journal")

    def begin(self, outputs: Iterable[str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._keep_edits()
        self._save(dict.fromkeys([*self.names(), *outputs], ()))
        self._journal.write_bytes(b"")

    def claim(self, names: Iterable[str]) -> None:
        """Count these files among those that the job writes this time."""
        with self._journal.open("a", encoding="ascii") as journal:
            journal.writelines(json.dumps(name) + "\n" for name in names)

    def write(self, name: str, content: bytes) -> None:
        """Write a file for the job, unless it already has this content."""
        self.claim([name])
        path = self.results.root / name
        if describe_file(self.results.root, name).size != len(content) or path.read_bytes() != content:
            write_atomically(path, content, self.results.scratch)

    def finish(self, outputs: Iterable[str]) -> None:
        """Record what the job wrote this time, and remove what it wrote only before."""
        written, begun = self._journalled() | set(outputs), self._path.stat().st_ctime_ns
        for name in self._saved().keys() - written:
            if describe_file(self.results.root, name).ctime_ns > begun:
                written.add(name)
            else:
                self._remove(name)
        self._save({name: self._signature(name) for name in sorted(written)})
        self._journal.unlink()

    def refresh(self) -> None:
        """Note the new ctime of files that were only touched or copied, so that they are not read at every start."""
        saved = self._saved()
        touched = {name: self._signature(name) for name, old in saved.items() if old and not self._untouched(name, old)}
        if same := {name: new for name, new in touched.items() if _same_content(new, saved[name])}:
            self._save(saved | same)

    def is_unfinished(self) -> bool:
        return self._journal.exists()

    def is_intact(self, stamp: str, *, read_all: bool) -> bool:
        """Whether the job finished under this stamp, and every file is as it left it."""
        saved = self._saved()
        return stamp in saved and all(
            (not read_all and self._untouched(name, old)) or _same_content(self._signature(name), old)
            for name, old in saved.items()
        )

    def names(self) -> set[str]:
        return self._saved().keys() | self._journalled()

    def retire(self) -> None:
        """Remove the ledger of a job that no longer exists, with its files."""
        self._keep_edits()
        for name in self.names():
            self._remove(name)
        remove(self._journal)
        remove(self._path)

    def _keep_edits(self) -> None:
        """Copy into edited/ each served file that someone changed, before the job writes over it or removes it."""
        for name, old in self._saved().items():
            served = name.startswith(EDITABLE) and ".." not in name.split("/") and (self.results.root / name).is_file()
            if served and len(old) == len(Signature._fields) and not self._untouched(name, old):
                now = self._signature(name)
                if not _same_content(now, old):
                    copy = self.results.edited / f"{now.crc32:08x}" / name
                    write_atomically(copy, (self.results.root / name).read_bytes(), self.results.scratch)

    def _untouched(self, name: str, saved: tuple[int, ...]) -> bool:
        file = describe_file(self.results.root, name)
        return (file.size, file.ctime_ns) == saved[:2]

    def _signature(self, name: str) -> Signature:
        file, crc32 = describe_file(self.results.root, name), 0
        with suppress(OSError), (self.results.root / name).open("rb") as content:
            while block := content.read(READ_BYTES):
                crc32 = zlib.crc32(block, crc32)
        return Signature(file.size, file.ctime_ns, crc32)

    def _saved(self) -> dict[str, tuple[int, ...]]:
        try:
            return {name: tuple(signature) for name, signature in json.loads(self._path.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _journalled(self) -> set[str]:
        names = set()
        for line in self._journal.read_bytes().splitlines() if self.is_unfinished() else []:
            with suppress(ValueError):  # A full disk can cut a line short.
                names.add(str(json.loads(line)))
        return names

    def _save(self, signatures: dict[str, tuple[int, ...]]) -> None:
        write_atomically(self._path, json.dumps(signatures).encode(), self.results.scratch)

    def _remove(self, name: str) -> None:
        if name.startswith("/") or ".." in name.split("/"):
            return  # A damaged ledger must not reach outside the results folder.
        if name.startswith("text/"):
            withdraw(self.results, name)
        else:
            remove(self.results.root / name)


def all_ledgers(results: Results) -> list[Ledger]:
    return [Ledger(results, path.parent.name, path.stem) for path in results.ledgers.glob("*/*.json")]


def _same_content(now: Signature, saved: tuple[int, ...]) -> bool:
    return len(saved) == len(now) and (now.size, now.crc32) == (saved[0], saved[2])
