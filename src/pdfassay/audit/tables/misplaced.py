"""Cells that are printed in another row or column than the conversion has them in."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.tables.bands import ACROSS, DOWN, places_of
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.pieces import CellFault, Extent, Piece, is_beside, is_level
from pdfassay.inputs.conversions.converted import ConvertedCell
from pdfassay.text.keyed import SEGMENT, text_key
from pdfassay.text.tiling import Range

_cell_key = lru_cache(1 << 12)(text_key)


def misplaced_cells(grid: Grid) -> Iterator[CellFault]:
    """Each with what the page has in its place or, if the page has nothing there, with itself."""
    pieces = grid.placer.pieces
    extents = np.array([piece.extent for piece in pieces]).reshape(-1, 4)
    for piece in pieces + grid.ticks.placed:
        if reason := _misplacement(grid, piece):
            cell = piece.cell
            there = np.flatnonzero(
                grid.rows.holds(extents, cell.rows) & (grid.columns.overlap(extents, cell.columns) > 0)
            )
            found = [pieces[at].difference.source for at in there.tolist()]
            printed = grid.source.widened(*min(found), SEGMENT) if found else piece.difference.source
            yield CellFault(cell, reason, Difference(printed, cell.span))


def slid_headings(grid: Grid) -> Iterator[CellFault]:
    """Spanning headings that start too early, so that they take a column of the heading before them."""

    def off_centre(piece: Piece, start: int, stop: int) -> float:
        return float(abs(piece.extent[::2].sum() - sum(grid.columns.hull(range(start, stop)))))

    for one, other in pairwise(grid.headings):
        first, border = one.cell.columns.start, other.cell.columns.start
        if not 0 < first < border or not is_beside(one.extent, other.extent):
            continue
        stop = _reach(grid, other, ACROSS).stop
        if (
            border + 1 < stop
            and grid.columns.overlap(other.extent, range(border, border + 1)) < 0
            and 2 * off_centre(one, first, border + 1) < off_centre(one, first, border)
            and 2 * off_centre(other, border + 1, stop) < off_centre(other, border, stop)
        ):
            yield CellFault(other.cell, AuditReason.WRONG_HEADING, other.difference)


def _misplacement(grid: Grid, piece: Piece) -> AuditReason | None:
    reason = _reason_at(grid, piece, piece.extent)
    if reason and reason != AuditReason.WRONG_ROW and grid.is_full_and_in_order(piece.cell.rows.start):
        return None
    if reason is None or not piece.difference.lost:
        return reason
    # The same words may also be printed where the conversion has them. Wrapped text is matched word by word.
    source = piece.difference.source
    is_wrapped = len(grid.pieces_of[piece.cell]) > 1 and not piece.is_number
    choices = [[source], grid.source.pieces(*source)] if is_wrapped else [[source]]
    return None if any(all(_is_also_in_place(grid, piece, span) for span in spans) for spans in choices) else reason


def _reason_at(grid: Grid, piece: Piece, extent: Extent) -> AuditReason | None:
    """What is wrong with a piece, if this is where it is printed."""
    if (piece.is_number or not grid.is_heading(piece)) and _is_in_other_row(grid, piece, extent):
        return AuditReason.WRONG_ROW
    if grid.is_alone(piece.cell):
        return None
    if grid.is_heading(piece):
        return AuditReason.WRONG_HEADING if _heads_other_column(grid, piece, extent) else None
    return AuditReason.WRONG_COLUMN if _is_in_other_column(grid, piece, extent) else None


def _is_also_in_place(grid: Grid, piece: Piece, span: Range) -> bool:
    if grid.is_heading(piece):
        others = grid.copies_of_heading(piece, span)
        others = others[grid.columns.is_nearest(others, _reach(grid, piece, ACROSS))]
    else:
        others = grid.placer.occurrences(span)
        others = others[~(grid.rows.overlap(others, _reach(grid, piece, DOWN)) <= 0)]
    return not all(_reason_at(grid, piece, other) for other in others)


def _heads_other_column(grid: Grid, piece: Piece, extent: Extent) -> bool:
    if grid.columns.holds(extent, piece.cell.columns):
        return False
    # A heading over all the others, such as "Year ended", may stand in the corner.
    level = (other for other in grid.headings if other.cell is not piece.cell and is_level(other.extent, extent))
    if piece.cell.columns.start == 0 and not any(level):
        return False
    reach = _reach(grid, piece, ACROSS)
    return not grid.columns.holds(extent, reach) and grid.columns.is_in_another(extent, reach, by_middle=False)


def _is_in_other_column(grid: Grid, piece: Piece, extent: Extent) -> bool:
    own = piece.cell.columns
    if grid.columns.overlap(extent, own) > 0 or not grid.columns.is_in_another(extent, own, by_middle=True):
        return False
    # A cell that spans columns is printed in their middle.
    reach = _reach(grid, piece, ACROSS)
    is_centred = extent[0] < sum(grid.columns.hull(reach)) / 2 < extent[2]
    is_repeated = sum(cell.text == piece.cell.text for cell in grid.row_cells[piece.cell.rows.start]) > 1
    return not (is_centred and len(reach) > 2 and (is_repeated or not piece.is_number))


def _is_in_other_row(grid: Grid, piece: Piece, extent: Extent) -> bool:
    own = piece.cell.rows
    if grid.rows.holds(extent, own) or not grid.rows.is_in_another(extent, own, by_middle=True):
        return False
    # A label, or a number in the first column, may stand for the rows above and below it.
    is_label = not piece.is_number or piece.cell.columns.start == 0
    return not grid.rows.holds(extent, _reach(grid, piece, DOWN, over_empty=is_label))


def _reach(grid: Grid, piece: Piece, axis: int, over_empty: bool = True) -> range:
    """The columns or rows that a cell may stand for: its own, and empty ones or those that repeat it beside them.

    A heading stands for the empty columns to its left only where no other heading does.
    """
    cell = piece.cell
    line = grid.column_cells[cell.columns.start] if axis == DOWN else grid.row_cells[cell.rows.start]
    words = grid.source.key[slice(*piece.difference.source)] or cell.text

    def repeats(other: ConvertedCell) -> bool:
        key = _cell_key(other.text) or other.text
        return words == key if key.isdigit() else words in key

    first = last = bisect_left(line, places_of(cell, axis).start, key=lambda other: places_of(other, axis).start)
    while first and (repeats(line[first - 1]) or _runs_on(grid, line[first - 1], line[first])):
        first -= 1
    while last + 1 < len(line) and (repeats(line[last + 1]) or _runs_on(grid, line[last], line[last + 1])):
        last += 1
    start, stop = places_of(line[first], axis).start, places_of(line[last], axis).stop
    if not over_empty:
        return range(start, stop)
    before = places_of(line[first - 1], axis).stop if first else 0
    after = places_of(line[last + 1], axis).start if last + 1 < len(line) else (grid.width, grid.height)[axis]
    reaches_back = axis == DOWN or (before <= 1 and grid.columns.overlap(piece.extent, cell.columns) > 0)
    return range(min(start, before) if reaches_back else start, max(stop, after))


def _runs_on(grid: Grid, one: ConvertedCell, other: ConvertedCell) -> bool:
    """Whether two cells of a row of headings are one printed phrase, which the converter cut at a column's edge."""
    if one.rows != other.rows or not (grid.pieces_of[one] and grid.pieces_of[other]):
        return False
    before, after = grid.pieces_of[one][-1], grid.pieces_of[other][0]
    is_next = before.difference.source[1] == after.difference.source[0] and grid.is_heading(before)
    is_close = is_level(before.extent, after.extent) and not is_beside(before.extent, after.extent)
    return is_next and is_close and grid.source.boundaries[after.difference.source[0]] != SEGMENT
