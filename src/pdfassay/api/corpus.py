"""Running the workflow on a corpus, and reading what it published."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from pdfassay.api.frames import to_frame
from pdfassay.api.scratch import File
from pdfassay.errors import InputError, RunError
from pdfassay.export.tables import PUBLISHED
from pdfassay.runtime import parquet
from pdfassay.runtime.format import FORMAT_VERSION
from pdfassay.runtime.results import Results
from pdfassay.runtime.summary import Summary
from pdfassay.workflow.launch import launch


def run(data: File, results: File = "results", cores: int | None = None, **settings: object) -> Summary:
    """Bring `results` up to date. Raises RunError if the workflow stops, or if strict is on and anything failed."""
    outcome = launch({**settings, "data": Path(data), "results": Path(results)}, str(cores or "all"))
    if outcome.summary is None:
        raise RunError("The workflow did not finish. See its messages on standard error.")
    if not outcome.passed:
        raise RunError("Strict is on and something failed. See the summary on standard error.")
    return outcome.summary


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
