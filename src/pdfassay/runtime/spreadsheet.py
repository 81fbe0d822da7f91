"""CSV for people who will open it in a spreadsheet."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pdfassay.runtime.json_column import as_json
from pdfassay.text.markers import CONTROLS

FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
UNSAFE = f"{FORMULA_START}|{CONTROLS.pattern}"
SIGNED_NUMBER = r"^[+\-][0-9.,]+%?$"
BATCH_ROWS = 8192  # a third quicker than the default


def csv_bytes(table: pa.Table, *, header: bool = True) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. A list is written as JSON."""
    sink = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=header, batch_size=BATCH_ROWS)
    pyarrow.csv.write_csv(pa.table(list(map(_as_text, table.columns)), table.column_names), sink, options)
    return bytes(sink.getvalue().to_pybytes())


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_list(column.type):
        column = pa.chunked_array([as_json(chunk) for chunk in column.chunks if len(chunk)], pa.string())
    # Most columns need no change, and one search is far quicker than the replacements.
    if not pa.types.is_string(column.type) or not pc.any(pc.match_substring_regex(pc.unique(column), UNSAFE)).as_py():
        return column
    column = pc.replace_substring_regex(column, CONTROLS.pattern, "\ufffd")
    guarded = pc.replace_substring_regex(column, FORMULA_START, r"'\1", max_replacements=1)
    return pc.if_else(pc.match_substring_regex(column, SIGNED_NUMBER), column, guarded)
