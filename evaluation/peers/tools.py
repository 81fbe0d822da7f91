"""Finding the peers that are installed, running them, and keeping what they read."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluation.bench import Bench, NotMeasured, Texts
from evaluation.peers import adapters
from evaluation.published import read_texts

Job = list[Any]  # the path of a PDF, then any further arguments of the adapter


@dataclass(frozen=True)
class Peer:
    title: str  # with {} for the version
    adapter: str
    provider: str  # a program in PROGRAMS, or a Python distribution


PROGRAMS = ("pdftotext", "tesseract")

LAYOUT = Peer("`pdftotext -layout` {}", "pdftotext_layout", "pdftotext")
RAW = Peer("`pdftotext -raw` {}", "pdftotext_raw", "pdftotext")
POPPLER_RECIPE = Peer("`pdfinfo` and both `pdftotext` modes, {}", "poppler_recipe", "pdftotext")
PYMUPDF4LLM = Peer("pymupdf4llm {}, no OCR", "pymupdf4llm", "pymupdf4llm")
TESSERACT = Peer("Tesseract {} on every page", "tesseract", "tesseract")
RAPIDOCR = Peer("RapidOCR {}", "rapidocr", "rapidocr")
OCRMYPDF = Peer("OCRmyPDF {}, `--force-ocr`", "ocrmypdf", "ocrmypdf")
PDFMUX = Peer("pdfmux {}", "pdfmux", "pdfmux")
PDFMUX_VERIFY = Peer("`pdfmux verify` {}", "pdfmux_verify", "pdfmux")


@dataclass(frozen=True)
class Installed:
    title: str
    adapter: str
    python: Path

    def run(self, jobs: dict[Path, Job], cores: int) -> None:
        """Writes each job's pages to its file as JSON, with one job on each core."""
        largest_first = sorted(jobs.items(), key=lambda item: -item[1][0].stat().st_size)
        finished = subprocess.run(
            [self.python, adapters.__file__, self.adapter, str(cores)],
            input=json.dumps(largest_first, default=lambda path: str(path.absolute())),
            env=os.environ | {"OMP_THREAD_LIMIT": "1", "ORT_DISABLE_TELEMETRY": "1"},
            capture_output=True,
            text=True,
        )
        if finished.returncode:
            raise NotMeasured(f"{self.title} failed\n{finished.stderr[-2000:]}")

    def read(self, bench: Bench, jobs: dict[str, Job]) -> Texts:
        """What it gives for each document's pages. That is kept by version and input, so it is read only once."""
        folder = bench.work / "peers"
        folder.mkdir(parents=True, exist_ok=True)
        files = {}
        for document, (pdf, *others) in jobs.items():
            digest = hashlib.sha256(json.dumps([self.title, others]).encode() + pdf.read_bytes())
            files[document] = folder / f"{self.adapter}-{digest.hexdigest()}.json"
        self.run({file: jobs[document] for document, file in files.items() if not file.exists()}, bench.cores)
        return {
            (document, page): text
            for document, file in files.items()
            for page, text in enumerate(json.loads(file.read_bytes()), 1)
        }


def installed(bench: Bench, *peers: Peer) -> Iterator[Installed]:
    """Each peer in the first Python that has it. One that none has is left out, with a note."""
    own = [Path(sys.executable)]
    for peer in peers:
        for python in own if peer.provider in PROGRAMS else [*bench.peer_pythons, *own]:
            if version := version_of(peer.provider, python):
                yield Installed(peer.title.format(version), peer.adapter, python)
                break
        else:
            print(f"{peer.provider} is not installed, so its row is left out. See --peers.", file=sys.stderr)


def version_of(provider: str, python: Path) -> str | None:
    ask = f"from importlib.metadata import version; print(version({provider!r}))"
    command = [provider, "-v"] if provider in PROGRAMS else [str(python), "-c", ask]
    if not shutil.which(command[0]):
        return None
    finished = subprocess.run(command, capture_output=True, text=True)
    version = re.search(r"\d+(\.\d+)+", finished.stdout + finished.stderr)
    return version[0] if version and not finished.returncode else None


def peer_texts(bench: Bench, corpus: str, peers: Sequence[Peer]) -> dict[str, Texts]:
    jobs = {document: [pdf] for document, pdf in bench.pdfs(corpus).items()}
    return {peer.title: peer.read(bench, jobs) for peer in installed(bench, *peers)}


def texts_by_tool(bench: Bench, corpus: str, *peers: Peer) -> dict[str, Texts]:
    """pdfassay's text of a corpus, and that of the peers."""
    return {"pdfassay": read_texts(bench.results(corpus))} | peer_texts(bench, corpus, peers)
