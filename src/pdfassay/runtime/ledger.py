"""The files a job wrote, also those whose names Snakemake must not see, such as each document's text.

The ledger lets us remove those that a later run no longer writes, and only those, and notice one lost or damaged.
"""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pdfassay.runtime.corpus import describe_file
from pdfassay.runtime.files import remove, write_atomically
from pdfassay.runtime.inventory import withdraw
from pdfassay.runtime.results import Results

# The files that a user may take for their own to mend.
EDITABLE = ("text/", "markdown/", "anchors/", "chunks.jsonl")
READ_BYTES = 1 << 20

# The size, ctime and CRC-32 of a file as its job left it. It is empty while the job is unfinished.
Signature = tuple[int, ...]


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

    @contextmanager
    def recording(self, outputs: Collection[str]) -> Iterator[None]:
        """Around the job. If it ends well, record what it wrote this time, and remove what it wrote only before."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        earlier = self._saved()
        self._keep_edits(earlier)
        names = {*earlier, *self._journalled(), *outputs}
        self._save(dict.fromkeys(names, ()))
        self._journal.write_bytes(b"")
        begun = self._path.stat().st_ctime_ns
        yield
        written = {*self._journalled(), *outputs}
        for name in names - written:
            if describe_file(self.results.root, name).ctime_ns > begun:
                written.add(name)
            else:
                self._remove(name)
        self._save({name: self._current(name, earlier.get(name, ())) for name in sorted(written)})
        self._journal.unlink()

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

    def refresh(self) -> None:
        """Note the new ctime of files that were only touched or copied, so that they are not read at every start."""
        saved = self._saved()
        now = {name: self._current(name, old) for name, old in saved.items() if old}
        if touched := {name: new for name, new in now.items() if new != saved[name] and _same(new, saved[name])}:
            self._save(saved | touched)

    def is_unfinished(self) -> bool:
        return self._journal.exists()

    def is_intact(self, stamp: str, *, read_all: bool) -> bool:
        """Whether the job finished under this stamp, and every file is as it left it."""
        saved = self._saved()
        return stamp in saved and all(
            _same(self._current(name, () if read_all else old), old) for name, old in saved.items()
        )

    def names(self) -> set[str]:
        return self._saved().keys() | self._journalled()

    def retire(self) -> None:
        """Remove the ledger of a job that no longer exists, with its files."""
        self._keep_edits(self._saved())
        for name in self.names():
            self._remove(name)
        remove(self._journal)
        remove(self._path)

    def _keep_edits(self, saved: dict[str, Signature]) -> None:
        """Copy into edited/ each served file that someone changed, before the job writes over it or removes it."""
        for name, old in saved.items():
            if old and name.startswith(EDITABLE) and not _same(now := self._current(name, old), old):
                path = self.results.root / name
                if _is_inside(name) and path.is_file():
                    copy = self.results.edited / f"{now[2]:08x}" / name
                    write_atomically(copy, path.read_bytes(), self.results.scratch)

    def _current(self, name: str, saved: Signature) -> Signature:
        """The file's signature. It is read only if its size or ctime is not the saved one."""
        file, crc32 = describe_file(self.results.root, name), 0
        if len(saved) == 3 and (file.size, file.ctime_ns) == saved[:2]:
            return saved
        with suppress(OSError), (self.results.root / name).open("rb") as content:
            while block := content.read(READ_BYTES):
                crc32 = zlib.crc32(block, crc32)
        return file.size, file.ctime_ns, crc32

    def _saved(self) -> dict[str, Signature]:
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

    def _save(self, signatures: dict[str, Signature]) -> None:
        write_atomically(self._path, json.dumps(signatures).encode(), self.results.scratch)

    def _remove(self, name: str) -> None:
        if not _is_inside(name):
            return
        if name.startswith("text/"):
            withdraw(self.results, name)
        else:
            remove(self.results.root / name)


def all_ledgers(results: Results) -> list[Ledger]:
    return [Ledger(results, path.parent.name, path.stem) for path in results.ledgers.glob("*/*.json")]


def _is_inside(name: str) -> bool:
    """A damaged ledger must not reach outside the results folder."""
    return not name.startswith("/") and ".." not in name.split("/")


def _same(now: Signature, saved: Signature) -> bool:
    """Whether size and checksum agree."""
    return now[::2] == saved[::2]
