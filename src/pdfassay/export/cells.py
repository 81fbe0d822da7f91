"""The published `cells` table. It is built a column at a time, since a report may have a hundred thousand cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from pdfassay.export.cell_values import cell_values
from pdfassay.page.model import Reading, enclosing
from pdfassay.page.reasons import REASON_SEPARATOR
from pdfassay.page.served import ServedPage, document_language
from pdfassay.page.tables import Table
from pdfassay.page.trust import Trust
from pdfassay.page.unchecked import is_from_picture, unchecked_in
from pdfassay.runtime.codec import schema_of


@dataclass(slots=True)
class CellRow:
    document: str
    page: int
    table: int  # counted through the document from 1; the parts of a table on several pages share it
    row: int  # counted through those parts from 0
    column: int
    row_span: int
    column_span: int
    is_heading: bool
    text: str
    value: float | None
    left: float | None
    top: float | None
    right: float | None
    bottom: float | None
    trusted: bool
    caption: str | None  # on the first cell of a table's part
    unchecked: str | None


def cell_rows(pages: Sequence[ServedPage]) -> pa.Table:
    """The cells of a document's tables, as a table of CellRow."""
    schema = schema_of(CellRow)
    parts = [(page, table) for page in pages for table in page.tables]
    if not parts:
        return schema.empty_table()
    numbers, first_rows = [], []
    number = rows = 0
    for _, table in parts:
        number, rows = (number, rows) if table.continues else (number + 1, 0)
        numbers.append(number)
        first_rows.append(rows)
        rows += table.shape[0]
    sizes = np.array([len(table.texts) for _, table in parts])
    row, column, row_span, column_span = np.concatenate([table.places for _, table in parts], dtype=np.int64).T
    texts = [text for _, table in parts for text in table.texts]
    tables = np.repeat(numbers, sizes)
    is_english = document_language(pages) == "en"
    is_first = np.zeros(len(texts), bool)
    is_first[sizes.cumsum() - sizes] = True
    captions = pa.array([table.caption for _, table in parts], pa.string())
    measures = (
        cell_values(texts, tables, column, is_english),
        *np.concatenate([_boxes(p.reading, t) for p, t in parts], axis=1),
    )
    columns = [
        pa.repeat(pages[0].document, len(texts)),
        np.repeat([page.page for page, _ in parts], sizes),
        tables,
        row + np.repeat(first_rows, sizes),
        column,
        row_span,
        column_span,
        row < np.repeat([table.heading_rows for _, table in parts], sizes),
        pa.array(texts, pa.string()),
        *(pa.array(values, mask=np.isnan(values)) for values in measures),
        np.concatenate([_trusted(page, table) for page, table in parts]),
        captions.take(pa.array(is_first.cumsum() - 1, mask=~is_first)),
        pa.array([names for page, table in parts for names in _unchecked(page, table)], pa.string()),
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def _boxes(reading: Reading, table: Table) -> np.ndarray:
    """A row for each edge of the boxes around the cells' words, or of NaN for text without boxes."""
    if not len(reading.spans):
        return np.full((4, len(table.texts)), np.nan)
    cells, starts, ends = table.parts.T
    firsts = reading.spans[:, 1].searchsorted(starts, "right")
    counts = reading.spans[:, 0].searchsorted(ends) - firsts
    offsets = counts.cumsum() - counts
    boxes = reading.boxes.take(np.arange(counts.sum()) + (firsts - offsets).repeat(counts), 0)
    return enclosing(boxes, offsets[cells.searchsorted(np.arange(len(table.texts)))]).astype(float).round(2)


def _trusted(page: ServedPage, table: Table) -> np.ndarray:
    trust = Trust(page)
    if not trust.reasons([page.reading.span_of_lines(table.first_line, table.last_line)]):
        return np.ones(len(table.texts), bool)
    return np.array([not trust.reasons(cell.spans) for cell in table.cells])


def _unchecked(page: ServedPage, table: Table) -> list[str | None]:
    """Of typeset cells, only those that were guessed can differ from their page."""
    names = [REASON_SEPARATOR.join(unchecked_in(page, [])) or None] * len(table.texts)
    is_scanned = is_from_picture(page, *page.reading.span_of_lines(table.first_line, table.last_line))
    for index in range(len(names)) if is_scanned else table.guessed.tolist():
        names[index] = REASON_SEPARATOR.join(unchecked_in(page, table.cells[index].spans)) or None
    return names
