"""CSV for people who will open it in a spreadsheet."""

import json

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pdfassay.text.markers import CONTROLS

FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
UNSAFE = f"{FORMULA_START}|{CONTROLS.pattern}"
SIGNED_NUMBER = r"^[+\-][0-9.,]+%?$"
CSV_OPTIONS = pyarrow.csv.WriteOptions(batch_size=8192)  # rows; a third quicker than the default


def csv_bytes(table: pa.Table) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. A list is written as JSON."""
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(
        pa.table([_as_text(column) for column in table.columns], table.column_names), sink, CSV_OPTIONS
    )
    return bytes(sink.getvalue().to_pybytes())


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_list(column.type):
        encode = json.JSONEncoder(ensure_ascii=False).encode
        lists = [encode(value) for value in column.to_pylist()]
        column = pa.chunked_array([lists], pa.string())
    # Most columns need no change, and one search is far quicker than the replacements.
    if not pa.types.is_string(column.type) or not pc.any(pc.match_substring_regex(pc.unique(column), UNSAFE)).as_py():
        return column
    column = pc.replace_substring_regex(column, CONTROLS.pattern, "\ufffd")
    guarded = pc.replace_substring_regex(column, FORMULA_START, r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(column, SIGNED_NUMBER), column, guarded)
