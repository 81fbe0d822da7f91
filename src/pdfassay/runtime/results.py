"""Where things are in a results folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

WHOLE_CORPUS = "all"


@dataclass(frozen=True)
class Results:
    root: Path

    @cached_property
    def private(self) -> Path:
        """Stamps, ledgers, the cache and the lock. Nothing here is for users to read."""
        return self.root / ".pdfassay"

    @cached_property
    def scratch(self) -> Path:
        return self.private / "scratch"

    @cached_property
    def cache(self) -> Path:
        return self.private / "cache"

    @cached_property
    def ledgers(self) -> Path:
        return self.private / "ledgers"

    @property
    def earlier(self) -> Path:
        """Links to the tables that jobs last wrote, from which they take the rows of unchanged documents."""
        return self.private / "earlier"

    @property
    def inventory(self) -> Path:
        return self.private / "inventory.json"

    @property
    def edited(self) -> Path:
        """Copies of served files that someone changed by hand, in a folder for each version."""
        return self.root / "edited"

    @property
    def withdrawn(self) -> Path:
        """The earlier text of documents that have left the corpus or can no longer be read."""
        return self.root / "withdrawn"

    @property
    def summary(self) -> Path:
        return self.root / "summary.json"

    @property
    def run(self) -> Path:
        return self.root / "run.json"

    @property
    def stamps(self) -> Path:
        return self.private / "stamps"

    @property
    def finished(self) -> Path:
        """An empty file that exists from the end of a whole run to the start of the next."""
        return self.private / "finished"

    @property
    def runs(self) -> Path:
        """Holds an empty file that is named after the stamps of the last whole run."""
        return self.private / "runs"

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def hashes(self, shard: str) -> Path:
        """The sha256 of the shard's files by path, size and times, so that no file is read twice for it."""
        return self.private / "hashes" / f"{shard}.json"

    def all_hashes(self) -> list[Path]:
        return list(self.private.glob("hashes/*.json"))

    def stage_table(self, stage: str, table: str, shard: str) -> Path:
        return self.root / "stages" / stage / table / f"{shard}.parquet"

    def table(self, name: str) -> Path:
        return self.root / "tables" / f"{name}.parquet"


def text_file(document: str) -> str:
    """Relative to the results folder."""
    return f"text/{document}.txt"


def markdown_file(document: str) -> str:
    """Relative to the results folder."""
    return f"markdown/{document}.md"
