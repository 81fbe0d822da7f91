"""All that is wrong with the tables of a page."""

from collections.abc import Iterator
from itertools import chain

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.tables.fused import fused_headings, fused_values
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.misplaced import misplaced_cells, slid_headings
from pdfassay.audit.tables.pieces import CellFault
from pdfassay.audit.tables.plain_lines import plain_line_faults


def table_faults(page: Comparison) -> Iterator[tuple[AuditReason, Difference]]:
    """At most one fault for a cell."""
    for grid in page.grids:
        seen = set()
        misplaced = chain(misplaced_cells(grid), slid_headings(grid), grid.ticks.faults, _surplus_cells(grid))
        for cell, reason, difference in chain(fused_values(grid), fused_headings(grid), misplaced):
            if cell not in seen:
                seen.add(cell)
                yield reason, difference
    yield from plain_line_faults(page)


def _surplus_cells(grid: Grid) -> Iterator[CellFault]:
    surplus = (piece for piece in grid.placer.pieces if piece.cell.is_surplus)
    return (CellFault(piece.cell, AuditReason.CELL_PAST_HEADINGS, piece.difference) for piece in surplus)
