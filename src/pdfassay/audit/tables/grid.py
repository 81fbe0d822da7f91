"""A converted table laid over the page."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

import numpy as np

from pdfassay.arrays import Box, no_boxes
from pdfassay.audit.reference import Reference
from pdfassay.audit.tables.bands import ACROSS, DOWN, Bands
from pdfassay.audit.tables.pieces import Extent, Piece, Placer, is_level
from pdfassay.audit.tables.ticks import place_ticks
from pdfassay.inputs.conversions.converted import ConvertedCell, heading_rows
from pdfassay.text.tiling import Range, Tile

# In heights of a line: how far from the table's headings another copy of one is looked for.
_HEADING_REACH = 2


class Grid:
    """The pieces of a table's cells, and the bands in which its rows and columns are printed."""

    def __init__(self, reference: Reference, tiles: list[Tile], cells: list[ConvertedCell]) -> None:
        self.source, self.placer = reference.keyed, Placer(reference, tiles, cells)
        self._cells = cells
        self.rules = self.placer.levelled(reference.surface.rules if reference.surface else no_boxes())
        self.width, self.height = max(cell.columns.stop for cell in cells), max(cell.rows.stop for cell in cells)
        # The cells that start in each row, and in each column.
        self.row_cells: dict[int, list[ConvertedCell]] = defaultdict(list)
        self.column_cells: dict[int, list[ConvertedCell]] = defaultdict(list)
        for cell in cells:
            self.row_cells[cell.rows.start].append(cell)
            self.column_cells[cell.columns.start].append(cell)
        self.pieces_of: dict[ConvertedCell, list[Piece]] = defaultdict(list)
        for piece in self.placer.pieces:
            self.pieces_of[piece.cell].append(piece)
        self.heading_rows = heading_rows(cells)
        self.headings = list(filter(self.is_heading, self.placer.pieces))
        self.body = self.placer.pieces[len(self.headings) :]
        sure = [piece for piece in self.body if piece.is_sure]
        self.rows = Bands(sure, DOWN, self.height)
        self.ticks = place_ticks(reference, self.placer, self.body, self.rows, self.row_cells)
        self.columns = Bands(self._column_voters(cells, sure + self.ticks.placed), ACROSS, self.width)

    def _column_voters(self, cells: list[ConvertedCell], values: list[Piece]) -> list[Piece]:
        """What shows where the columns are: the values, and headings where values are few or were not read."""
        values = [piece for piece in values if not self.is_alone(piece.cell)]
        last, filled = self.heading_rows - 1, {piece.cell.columns.start for piece in values}
        has_empty_corner = len(filled - {0}) == self.width - 1 and self.is_full_and_in_order(last, first_column=1)
        if has_empty_corner or self.is_full_and_in_order(last):
            return [*(piece for piece in self.headings if piece.cell.rows.start == last), *values]
        unread = {cell.columns.start for cell in cells if cell.rows.start > last and not self.is_alone(cell)} - filled
        lower = (one for one in self.headings if one.cell.rows.start and one.is_sure and not self.is_alone(one.cell))
        return [*(piece for piece in lower if piece.cell.columns.start in unread), *values]

    def value_at(self, span: Range) -> ConvertedCell | None:
        """The cell that has a range of the conversion, unless it is a heading or alone in its row."""
        cell = self._cells[bisect_right(self._cells, span[0], key=lambda cell: cell.span[0]) - 1]
        is_inside = cell.span[0] <= span[0] < span[1] <= cell.span[1]
        return cell if is_inside and cell.rows.start >= self.heading_rows and not self.is_alone(cell) else None

    def part_in(self, cell: ConvertedCell, box: Box) -> Box | None:
        """The part of a box of the page that lies in no other row or column than a cell's."""
        left, top, right, bottom = self.placer.levelled(np.array(box)).tolist()
        (start, end), (above, below) = self.columns.room(cell.columns), self.rows.room(cell.rows)
        left, right = max(left, start), min(right, end)
        is_inside = left < right and above < (top + bottom) / 2 < below
        return self.placer.on_page((left, top, right, bottom)) if is_inside else None

    def box_of(self, row: int, columns: range) -> Box | None:
        """Where on the page a cell would be printed. None unless its row and its columns have been placed."""
        (left, right), (top, bottom) = self.columns.hull(columns), self.rows.hull(range(row, row + 1))
        if np.isnan(left + top):
            return None
        room, margin = self.columns.room(columns), bottom - top
        return self.placer.on_page((max(left - margin, room[0]), top, min(right + margin, room[1]), bottom))

    def is_heading(self, piece: Piece) -> bool:
        return piece.cell.rows.start < self.heading_rows

    def is_alone(self, cell: ConvertedCell) -> bool:
        """Whether its row has no other text. A title, a note or the label of a section may stand anywhere in it."""
        return all(other.text == cell.text for other in self.row_cells[cell.rows.start])

    def is_full_and_in_order(self, row: int, first_column: int = 0) -> bool:
        """Whether a row has a cell for each column, in the printed order. Listings with tabs have ragged columns."""
        pieces = [piece for cell in self.row_cells[row] for piece in self.pieces_of[cell]]
        return [piece.cell.columns.start for piece in pieces] == list(range(first_column, self.width)) and all(
            is_level(one.extent, other.extent) and one.extent[0] < other.extent[0] for one, other in pairwise(pieces)
        )

    def copies_of_heading(self, piece: Piece, span: Range) -> Extent:
        """Where the table's head has these words of a heading."""
        others = self.placer.occurrences(span)
        lines = np.unique([one.extent[1] for one in self.headings if one.is_sure])
        distances = abs(others[:, 1, None] - lines).min(axis=1, initial=np.inf)
        return np.asarray(others[distances < _HEADING_REACH * np.ptp(piece.extent[1::2])]) if piece.is_sure else others
