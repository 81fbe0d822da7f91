"""Several printed cells that the conversion has as one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.pieces import CellFault, Extent, Piece, is_beside, is_level


def fused_values(grid: Grid) -> Iterator[CellFault]:
    """Cells that hold the numbers of several printed cells. One such cell alone may be a list."""
    found = defaultdict(list)
    for cell, own in groupby(grid.body, attrgetter("cell")):
        pieces = list(own)
        numbers = [piece for piece in pieces if piece.is_number and not _is_qualifier(grid, piece)]
        for one, other in pairwise(numbers if 2 * len(numbers) > len(pieces) and " " in cell.text else ()):
            difference = Difference(one.difference.source, cell.span)
            if not is_level(one.extent, other.extent) and len(cell.rows) == 1:
                # Under labels of one line, two lines are often one entry, such as a count over its share.
                first, *others = (grid.pieces_of[beside] for beside in grid.row_cells[cell.rows.start])
                labels = [first, *(own for own in others if own and not any(piece.is_number for piece in own))]
                is_one_cell = len(pieces) == 2 and all(len(label) == 1 for label in labels)
                is_one_cell |= len(pieces) == 2 and _is_boxed_in(grid, one.extent, other.extent)
                reason = AuditReason.STACKED_VALUES if is_one_cell else AuditReason.FUSED_ROWS
                found[reason, cell.rows].append(CellFault(cell, reason, difference))
            elif is_beside(one.extent, other.extent) and len(cell.columns) == 1:
                reason = AuditReason.FUSED_COLUMNS
                found[reason, cell.columns].append(CellFault(cell, reason, difference))
    return (fault for faults in found.values() if len(faults) > 1 for fault in faults)


def _is_boxed_in(grid: Grid, upper: Extent, lower: Extent) -> bool:
    """Whether the page rules two lines as one cell: close above, below and to their left, and not between them."""
    left, top, right, bottom = grid.rules.T
    across = (top + bottom)[(left < upper[0]) & (upper[2] < right)] / 2
    first, second, line = upper[1::2].mean(), lower[1::2].mean(), lower[3] - lower[1]

    def is_ruled(start: float, end: float) -> bool:
        return bool(((start < across) & (across < end)).any())

    has_side = bool(((right < upper[0]) & (top < first) & (first < bottom)).any())
    is_closed = is_ruled(upper[1] - line, first) and is_ruled(second, lower[3] + line)
    return has_side and is_closed and not is_ruled(first, second)


def _is_qualifier(grid: Grid, piece: Piece) -> bool:
    """Whether a number is in brackets, or is joined to its neighbour by a sign, as in a range or a list."""
    before, after = (grid.source.before(at).strip() for at in piece.difference.source)
    return before.endswith(tuple("([±")) or after.startswith(tuple(",;/±"))


def fused_headings(grid: Grid) -> Iterator[CellFault]:
    """Headings that are printed apart, over different columns, and share a cell."""
    for one, other in pairwise(grid.headings):
        if one.cell is not other.cell or not is_beside(one.extent, other.extent) or grid.is_alone(one.cell):
            continue
        if "=" in grid.source.before(other.difference.source[0]):
            continue
        # The lines of a wrapped heading may be justified, which sets its words apart too.
        if all(is_level(piece.extent, one.extent) for piece in grid.pieces_of[one.cell]):
            first, second = _columns_under(grid, one), _columns_under(grid, other)
            if first.any() and second.any() and not (first & second).any():
                yield CellFault(one.cell, AuditReason.FUSED_COLUMNS, Difference(one.difference.source, one.cell.span))


def _columns_under(grid: Grid, heading: Piece) -> NDArray[np.bool_]:
    """For each column, whether a copy of one of the heading's words stands over it."""
    words = grid.source.pieces(*heading.difference.source)
    copies = (extent for word in words for extent in grid.copies_of_heading(heading, word))
    return np.asarray(np.any([grid.columns.touched(extent) for extent in copies], axis=0))
