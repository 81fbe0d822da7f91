"""pdfassay and its peers, each as a function from PDFs to their text."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pdfassay.runtime.results import text_file
from pdfassay.text.markers import OUR_MARKER

Texts = dict[str, str]  # by document


@dataclass(frozen=True)
class Trial:
    data: Path
    pdfs: dict[str, Path]
    scratch: Path
    cores: int


@dataclass(frozen=True)
class Tool:
    name: str
    program: str
    read: Callable[[Trial], Texts]


def installed_tools() -> list[Tool]:
    tools = [
        Tool("pdfassay fast", sys.executable, partial(_pdfassay, "fast")),
        Tool("pdfassay standard", sys.executable, partial(_pdfassay, "standard")),
        Tool("poppler recipe", "pdftotext", partial(_each, _poppler_recipe)),
        Tool("pdftotext -layout", "pdftotext", partial(_each, partial(_pdftotext, "-layout"))),
        Tool("pdftotext -raw", "pdftotext", partial(_each, partial(_pdftotext, "-raw"))),
        Tool("pdfmux", "pdfmux", partial(_each, _pdfmux)),
        Tool("OCRmyPDF", "ocrmypdf", partial(_each, _ocrmypdf)),
    ]
    return [tool for tool in tools if shutil.which(tool.program)]


def _output(*command: object) -> str:
    """A tool that fails on a file gives no text for it."""
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(list(map(str, command)), capture_output=True, env=environment).stdout.decode(errors="replace")


def _pdfassay(quality: str, trial: Trial) -> Texts:
    options = ["--results", str(trial.scratch), "--quality", quality, "--cores", str(trial.cores)]
    subprocess.run(
        [sys.executable, "-m", "pdfassay", "run", str(trial.data), *options], check=True, capture_output=True
    )
    paths = {name: trial.scratch / text_file(name) for name in trial.pdfs}
    return {name: OUR_MARKER.sub("", path.read_text("utf-8")) for name, path in paths.items() if path.exists()}


def _each(read: Callable[[Path, Path], str], trial: Trial) -> Texts:
    """One file on each core. `read` also gets a path that it may write."""
    outputs = [trial.scratch / str(index) for index in range(len(trial.pdfs))]
    with ThreadPoolExecutor(trial.cores) as pool:
        return dict(zip(trial.pdfs, pool.map(read, trial.pdfs.values(), outputs), strict=True))


def _pdftotext(mode: str, pdf: Path, _: Path) -> str:
    return _output("pdftotext", mode, pdf, "-")


def _poppler_recipe(pdf: Path, output: Path) -> str:
    """What users run by hand: pdfinfo and both modes. It leaves the choice of text to them."""
    _output("pdfinfo", pdf)
    _pdftotext("-layout", pdf, output)
    _pdftotext("-raw", pdf, output)
    return ""


def _pdfmux(pdf: Path, output: Path) -> str:
    _output("pdfmux", "convert", pdf, "--format", "json", "--output", output, "--no-cache")
    return str(json.loads(output.read_bytes())["content"]) if output.exists() else ""


def _ocrmypdf(pdf: Path, output: Path) -> str:
    """It cannot tell a sound layer from a damaged one, so it reads every page. It writes text alone, its fastest."""
    _output("ocrmypdf", "--force-ocr", "--output-type", "none", "--sidecar", output, pdf, "-")
    return output.read_text("utf-8") if output.exists() else ""
