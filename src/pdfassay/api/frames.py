"""Published tables as DataFrames."""

import os
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import pyarrow as pa

from pdfassay.errors import InputError
from pdfassay.export.tables import PUBLISHED
from pdfassay.runtime import parquet
from pdfassay.runtime.format import FORMAT_VERSION
from pdfassay.runtime.results import Results

File: TypeAlias = str | os.PathLike[str]

# Whole numbers and booleans keep their type where a value is missing.
NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def read_table(results: File, name: str) -> pd.DataFrame:
    """One of the published tables, such as "documents" or "pages"."""
    return to_frame(published_table(results, name))


def published_table(results: File, name: str) -> pa.Table:
    if name not in PUBLISHED:
        raise InputError(f"There is no table {name!r}. The tables are {', '.join(PUBLISHED)}.")
    path = Results(Path(results)).table(name)
    try:
        table = parquet.read_table(path)
    except (OSError, pa.ArrowException):
        raise InputError(f"{path} is missing or damaged. Is {results} the results folder of a finished run?") from None
    if int((table.schema.metadata or {}).get(b"pdfassay_format", FORMAT_VERSION)) > FORMAT_VERSION:
        raise InputError(f"{path} was written by a later version of pdfassay. Upgrade to read it.")
    return table


def to_frame(table: pa.Table) -> pd.DataFrame:
    frame: pd.DataFrame = table.to_pandas(types_mapper=NULLABLE.get)
    return frame
