"""One table of a document as a DataFrame."""

from typing import Any, Literal

import pandas as pd
import pyarrow.compute as pc

from pdfassay.api.frames import File, published_table, to_frame
from pdfassay.errors import InputError

DOUBT_MARK = " [?]"
Doubtful = Literal["mark", "blank", "keep"]


def table_frame(
    results: File | pd.DataFrame, document: str, table: int, *, doubtful: Doubtful = "mark", numbers: bool = True
) -> pd.DataFrame:
    """Table number `table` of a document, whole even if it runs over several pages, with its headings as columns.

    `results` is a results folder, or its `cells` table. A cell that is plainly a number is given as one, unless
    `numbers` is off. A cell that is not trusted is given as its text and " [?]", is left blank, or is kept as it is.
    The frame's `attrs` hold the `caption`, the `pages`, and the (row, column) positions of the `doubtful` cells and
    of those that have something `unchecked`, such as a row or column that was guessed.
    """
    if doubtful not in ("mark", "blank", "keep"):
        raise InputError(f"doubtful is {doubtful!r}. It must be 'mark', 'blank' or 'keep'.")
    if not isinstance(results, pd.DataFrame):
        results = to_frame(published_table(results, "cells").filter(pc.field("document") == document))
    cells = _cells_of(results, document, table)
    width = max(cell["column"] + cell["column_span"] for cell in cells)
    # Later pages only repeat the headings.
    head = [cell for cell in cells if cell["is_heading"] and cell["page"] == cells[0]["page"]]
    body = [cell for cell in cells if not cell["is_heading"]]
    positions = {row: index for index, row in enumerate(sorted({row for cell in body for row in _rows(cell)}))}
    grid: list[list[object]] = [[None] * width for _ in positions]
    for cell in body:
        for row in _rows(cell):
            grid[positions[row]][cell["column"]] = _content(cell, doubtful, numbers)
    frame = pd.DataFrame(grid, columns=range(width)).convert_dtypes()
    if head:
        frame.columns = _headings(head, width, doubtful)
    frame.attrs = {
        "caption": next((cell["caption"] for cell in cells if isinstance(cell["caption"], str)), None),
        "pages": sorted({cell["page"] for cell in cells}),
        "doubtful": [(positions[row], cell["column"]) for cell in body if not cell["trusted"] for row in _rows(cell)],
        "unchecked": [
            (positions[row], cell["column"]) for cell in body if pd.notna(cell["unchecked"]) for row in _rows(cell)
        ],
    }
    return frame


def _cells_of(cells: pd.DataFrame, document: str, table: int) -> list[dict[Any, Any]]:
    own = cells[cells["document"] == document]
    if own.empty:
        raise InputError(f"No table was found in a document named {document!r}.")
    chosen = own[own["table"] == table]
    if chosen.empty:
        raise InputError(f"{document} has no table {table!r}. Its tables count from 1 to {own['table'].max()}.")
    return chosen.sort_values(["row", "column"]).to_dict("records")


def _rows(cell: dict[str, Any]) -> range:
    return range(cell["row"], cell["row"] + cell["row_span"])


def _content(cell: dict[str, Any], doubtful: Doubtful, numbers: bool) -> object:
    if not cell["trusted"] and doubtful != "keep":
        return cell["text"] + DOUBT_MARK if doubtful == "mark" else None
    return cell["value"] if numbers and pd.notna(cell["value"]) else cell["text"]


def _headings(head: list[dict[str, Any]], width: int, doubtful: Doubtful) -> pd.Index:
    """A level for each row of headings. A column with fewer is padded with "", so that its name alone selects it."""
    names: list[list[str]] = [[] for _ in range(width)]
    for cell in head:
        mark = "" if cell["trusted"] or doubtful == "keep" else DOUBT_MARK
        for column in range(cell["column"], cell["column"] + cell["column_span"]):
            names[column].append(cell["text"] + mark)
    depth = max(map(len, names))
    padded = [(*own, *[""] * (depth - len(own))) for own in names]
    return pd.MultiIndex.from_tuples(padded) if depth > 1 else pd.Index([name for (name,) in padded])
