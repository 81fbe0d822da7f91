"""All that is wrong with the tables of a page."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.tables.fused import fused_headings, fused_values
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.misplaced import misplaced_cells
from pdfassay.audit.tables.pieces import CellFault
from pdfassay.page.model import Role
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.quantities import parse_quantity

# A table with more columns is a converter's loop.
_MOST_COLUMNS = 100
_FEWEST_RUN_TOGETHER = 3


def table_faults(page: Comparison) -> Iterator[tuple[AuditReason, Difference]]:
    """At most one fault for a cell."""
    for cells in page.converted.tables:
        if 1 < max(cell.columns.stop for cell in cells) <= _MOST_COLUMNS:
            grid, seen = Grid(page.reference, page.tiles, cells), set()
            for cell, reason, difference in chain(
                fused_values(grid), fused_headings(grid), misplaced_cells(grid), grid.tick_faults, _surplus_cells(grid)
            ):
                if cell not in seen:
                    seen.add(cell)
                    yield reason, difference
    yield from ((AuditReason.TABLE_AS_PROSE, difference) for difference in _rows_run_together(page))


def _surplus_cells(grid: Grid) -> Iterator[CellFault]:
    surplus = (piece for piece in grid.placer.pieces if piece.cell.is_surplus)
    return (CellFault(piece.cell, AuditReason.CELL_PAST_HEADINGS, piece.difference) for piece in surplus)


def _rows_run_together(page: Comparison) -> Iterator[Difference]:
    """Rows of a printed table of numbers that the conversion has as one line of prose."""
    reading = page.reference.reading
    lines = [
        line
        for line in reading.lines_of(Role.TABLE)
        if sum(map(bool, map(parse_quantity, reading.cell_texts(line)))) > 1
    ]
    starts = page.source.starts.searchsorted([reading.line_starts[line - 1] for line in lines]).tolist()
    for tile in page.tiles if lines else ():
        shift = tile.markdown - tile.source
        inside = starts[bisect_left(starts, tile.source + 1) : bisect_left(starts, tile.source_end)]
        joined = [at for at in inside if page.markdown.boundaries[at + shift] != SEGMENT]
        if len(joined) >= _FEWEST_RUN_TOGETHER:
            difference = Difference((joined[0], joined[-1]), (joined[0] + shift, joined[-1] + shift))
            if not page.converted.is_in_table(*difference.markdown):
                yield difference
