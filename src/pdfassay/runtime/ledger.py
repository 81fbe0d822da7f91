"""The files a job wrote, also those whose names Snakemake must not see, such as each document's text.

The ledger lets us delete those that a later run no longer writes, and only those, and notice one lost or damaged.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pdfassay.runtime.corpus import describe_file
from pdfassay.runtime.files import remove, write_atomically
from pdfassay.runtime.inventory import withdraw
from pdfassay.runtime.results import Results

# A signature that no file has, present or not.
UNFINISHED = [-2]


@dataclass(frozen=True, slots=True)
class Ledger:
    results: Results
    stage: str
    shard: str

    @property
    def _path(self) -> Path:
        return self.results.ledger(self.stage, self.shard)

    @property
    def _journal(self) -> Path:
        """Names are noted here before their files exist, so that a kill leaves no file unaccounted for."""
        return self._path.with_suffix(".journal")

    def begin(self, outputs: Iterable[str]) -> None:
        """Until `finish`, the ledger is not intact."""
        self._save(dict.fromkeys([*self.names(), *outputs], UNFINISHED))

    def write(self, name: str, content: bytes) -> None:
        """A file that already has this content is left as it is."""
        with self._journal.open("a", encoding="ascii") as journal:
            journal.write(json.dumps(name) + "\n")
        path = self.results.root / name
        if describe_file(self.results.root, name).size != len(content) or path.read_bytes() != content:
            write_atomically(path, content, self.results.scratch)

    def finish(self, outputs: Iterable[str]) -> None:
        """Snakemake touches the `outputs` that it knows of, so only their size is watched."""
        declared = set(outputs)
        written = self._journalled() | declared
        self._remove(self._saved().keys() - written)
        self._save({name: self._signature(name)[: 1 if name in declared else 2] for name in sorted(written)})

    def is_intact(self) -> bool:
        return all(self._signature(name)[: len(saved)] == saved for name, saved in self._saved().items())

    def names(self) -> set[str]:
        return self._saved().keys() | self._journalled()

    def retire(self, keep: set[str]) -> None:
        """Remove the ledger with its files, but for those that other jobs have taken over."""
        self._remove(self.names() - keep)
        self._journal.unlink(missing_ok=True)
        self._path.unlink(missing_ok=True)

    def _signature(self, name: str) -> list[int]:
        file = describe_file(self.results.root, name)
        return [file.size, file.mtime_ns]

    def _saved(self) -> dict[str, list[int]]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def _journalled(self) -> set[str]:
        lines = self._journal.read_text("ascii").split("\n") if self._journal.exists() else []
        # The last line is empty, or was cut short by a full disk.
        return set(map(json.loads, lines[:-1]))

    def _save(self, signatures: dict[str, list[int]]) -> None:
        write_atomically(self._path, json.dumps(signatures).encode(), self.results.scratch)
        self._journal.unlink(missing_ok=True)

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            if name.startswith("text/"):
                withdraw(self.results, name)
            else:
                remove(self.results.root / name)


def written_files(results: Results) -> set[str]:
    """Every file that any job has written or begun, relative to the results folder."""
    paths = results.ledgers.glob("*/*.json")
    return {name for path in paths for name in Ledger(results, path.parent.name, path.stem).names()}
