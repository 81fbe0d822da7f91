"""A page's tables: cells on a grid of rows and columns, both counted from 0."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Span, Spans, no_spans

# Rows of (row, column, row span, column span), one for each cell.
Places = Annotated[NDArray[np.int32], np.int32, 4]
# Rows of (cell, start, end): a span of the reading's text, and the index of the cell that it is part of.
Parts = Annotated[NDArray[np.int32], np.int32, 3]
CellIndexes = Annotated[NDArray[np.int32], np.int32, 1]


class Cell(NamedTuple):
    row: int
    column: int
    row_span: int
    column_span: int
    is_heading: bool
    text: str  # on one line, with single spaces
    spans: list[Span]  # in the reading's text: one for each line of a wrapped cell

    @property
    def rows(self) -> range:
        return range(self.row, self.row + self.row_span)

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.column_span)


@dataclass
class Table:
    """The part of a table that stands on one page. Tables that stand side by side share their lines.

    The lines that hold its cells are TABLE blocks. Words on those lines that are in no table, such as the labels of a
    chart next to it, are `beside` it. Empty cells are left out. The cells are kept as arrays, since most readers of a
    page never ask for them.
    """

    first_line: int
    last_line: int
    heading_rows: int  # the rows at the top that head the columns
    places: Places
    texts: list[str]
    parts: Parts
    caption: str | None = None  # it stands outside the table's lines
    continues: bool = False  # it goes on from the last table of the page before
    beside: Spans = field(default_factory=no_spans)
    # The cells whose row or column the print does not show plainly.
    guessed: CellIndexes = field(default_factory=lambda: np.empty(0, np.int32))

    @classmethod
    def of(cls, cells: Iterable[Cell], first_line: int, last_line: int) -> "Table":
        cells = sorted(cells)
        return cls(
            first_line,
            last_line,
            max((cell.rows.stop for cell in cells if cell.is_heading), default=0),
            np.array([cell[:4] for cell in cells], np.int32).reshape(-1, 4),
            [cell.text for cell in cells],
            np.array([(i, *span) for i, cell in enumerate(cells) for span in cell.spans], np.int32).reshape(-1, 3),
        )

    @cached_property
    def cells(self) -> list[Cell]:
        """Row by row, and from the first column to the last."""
        spans: list[list[Span]] = [[] for _ in self.texts]
        for index, start, end in self.parts.tolist():
            spans[index].append((start, end))
        return [
            Cell(row, column, row_span, column_span, row < self.heading_rows, text, own)
            for (row, column, row_span, column_span), text, own in zip(
                self.places.tolist(), self.texts, spans, strict=True
            )
        ]

    @cached_property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        rows, columns = (self.places[:, :2] + self.places[:, 2:]).max(axis=0, initial=0).tolist()
        return rows, columns

    @cached_property
    def grid(self) -> list[list[Cell | None]]:
        """The cell at each row and column. One that spans stands at all its places."""
        grid: list[list[Cell | None]] = [[None] * self.shape[1] for _ in range(self.shape[0])]
        for cell in self.cells:
            for row in cell.rows:
                grid[row][cell.column : cell.columns.stop] = [cell] * cell.column_span
        return grid

    @cached_property
    def _guessed_spans(self) -> list[list[int]]:
        return sorted(self.parts[np.isin(self.parts[:, 0], self.guessed), 1:].tolist()) if len(self.guessed) else []

    @property
    def has_spans(self) -> bool:
        return bool((self.places[:, 2:] > 1).any())

    def cells_in(self, start: int, end: int) -> list[Cell]:
        """The cells that a span of the reading's text touches."""
        touched = self.parts[(self.parts[:, 1] < end) & (self.parts[:, 2] > start), 0]
        return [self.cells[index] for index in np.unique(touched).tolist()]

    def is_guessed_in(self, start: int, end: int) -> bool:
        """Whether a span of the reading's text touches a cell whose row or column was guessed."""
        before = bisect_left(self._guessed_spans, [end])
        return before > 0 and self._guessed_spans[before - 1][1] > start

    def headings_of(self, cell: Cell) -> list[Cell]:
        """The headings above a cell, from the top level down."""
        headings = self.cells[: int(self.places[:, 0].searchsorted(min(cell.row, self.heading_rows)))]
        return [heading for heading in headings if cell.column in heading.columns]

    def label_of(self, cell: Cell) -> Cell | None:
        """The first cell of a cell's row, which says what the row is about. None for that cell and for a heading."""
        label = next(filter(None, self.grid[cell.row]))
        return None if cell.is_heading or label.column >= cell.column else label
