"""What every figure starts from: the labelled corpora, and runs of pdfassay's command line on them."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evaluation.markdown import Table

Record = dict[Any, Any]  # a label, or a row of a published table
Texts = dict[tuple[str, int], str]  # by document and page


class NotMeasured(Exception):
    """A corpus, a published table or a run that the figure needs is missing."""


@dataclass(frozen=True)
class Fitted:
    path: Path  # of the model in the package
    content: str
    table: Table  # its errors, in-sample and with each source left out


@dataclass
class Bench:
    corpora: Path
    work: Path
    existing_results: Path | None = None
    peer_pythons: Sequence[Path] = ()
    cores: int = 1
    seed: int = 0
    settings: Sequence[str] = ()
    _up_to_date: set[str] = field(default_factory=set, init=False)

    def path(self, corpus: str, name: str = "") -> Path:
        path = self.corpora / corpus / name
        if not path.exists():
            raise NotMeasured(f"there is no {path}")
        return path

    def labels(self, corpus: str, name: str = "labels.jsonl") -> list[Record]:
        return [json.loads(line) for line in self.path(corpus, name).read_bytes().splitlines() if line.strip()]

    def pdfs(self, corpus: str) -> dict[str, Path]:
        """By document name."""
        return files_by_document(self.path(corpus, "pdfs"), ".pdf")

    def results(self, corpus: str) -> Path:
        """The results folder of a labelled corpus, brought up to date unless existing results are being scored."""
        if self.existing_results:
            return self.existing_results / corpus
        results = self.work / "results" / corpus
        if corpus not in self._up_to_date:
            self.run(self.path(corpus), results)
            self._up_to_date.add(corpus)
        return results

    def scratch(self, name: str) -> Path:
        """An empty folder for a corpus that a figure makes. It stays for inspection until the next time."""
        folder = self.work / "made" / name
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        return folder

    def run(self, data: Path, results: Path, *settings: str) -> Path:
        options = [f"--results={results}", f"--cores={self.cores}"]
        options += [f"--set={setting}" for setting in (*self.settings, *settings)]
        command = [sys.executable, "-m", "pdfassay", "run", str(data.absolute()), *options]
        finished = subprocess.run(command, capture_output=True, text=True)
        log = results.with_suffix(".log")
        write_file(log, finished.stderr + finished.stdout)
        if finished.returncode:
            raise NotMeasured(f"pdfassay failed on {data}. See {log}")
        return results


def files_by_document(folder: Path, suffix: str) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == suffix)
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}


def write_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def page_of(record: Record) -> tuple[str, int]:
    return record["document"], record["page"]


def whole_documents(texts: Texts) -> dict[str, str]:
    documents: dict[str, str] = {}
    for (document, _), text in sorted(texts.items()):
        documents[document] = documents.get(document, "") + text
    return documents


def group_by(records: Sequence[Record], key: str) -> dict[Any, list[Record]]:
    """In sorted order of the key's values."""
    return {value: [one for one in records if one[key] == value] for value in sorted({one[key] for one in records})}
