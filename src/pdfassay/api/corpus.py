"""Running the workflow on a corpus, and reading what it published."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa

from pdfassay.api.frames import to_frame
from pdfassay.api.scratch import File
from pdfassay.errors import InputError, RunError
from pdfassay.export.records import Summary
from pdfassay.runtime import parquet
from pdfassay.runtime.format import FORMAT_VERSION
from pdfassay.runtime.results import Results
from pdfassay.runtime.workers import usable_cores
from pdfassay.settings import load_settings
from pdfassay.workflow.launch import check_ready
from pdfassay.workflow.outcome import read_summary
from pdfassay.workflow.stages import PUBLISHED


def run(data: File, results: File = "results", cores: int | None = None, **settings: object) -> Summary:
    """Bring `results` up to date. Raises RunError if the workflow stops, or if strict is on and anything failed."""
    chosen = load_settings({**settings, "data": Path(data), "results": Path(results)})
    check_ready(chosen)
    # In a process of its own, since Snakemake takes over signals, logging and the working folder.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".json") as config:
        config.write(chosen.model_dump_json())
        config.flush()
        options = ["--configfile", config.name, "--cores", str(cores or usable_cores())]
        code = subprocess.run(
            [sys.executable, "-m", "pdfassay", "run", str(chosen.data.absolute()), *options]
        ).returncode
    if code:
        cause = "Strict is on and something failed" if code == 1 else "The workflow did not finish"
        raise RunError(f"{cause}. See its messages on standard error.")
    return read_summary(Results(chosen.results))


def read_table(results: File, name: str) -> pd.DataFrame:
    """One of the published tables, such as "documents" or "pages"."""
    if name not in PUBLISHED:
        raise InputError(f"There is no table {name!r}. The tables are {', '.join(PUBLISHED)}.")
    path = Results(Path(results)).table(name)
    try:
        table = parquet.read_table(path)
    except (OSError, pa.ArrowException):
        raise InputError(f"{path} is missing or damaged. Is {results} the results folder of a finished run?") from None
    if int((table.schema.metadata or {}).get(b"pdfassay_format", FORMAT_VERSION)) > FORMAT_VERSION:
        raise InputError(f"{path} was written by a later version of pdfassay. Upgrade to read it.")
    return to_frame(table)
