"""Printed tables of numbers that the conversion does not have as tables."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.page.model import Role
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.quantities import parse_quantity
from pdfassay.text.tiling import Range

_FEWEST_RUN_TOGETHER = 3


def plain_line_faults(page: Comparison) -> Iterator[tuple[AuditReason, Difference]]:
    rows = _rows_of_numbers(page)
    yield from ((AuditReason.TABLE_AS_PROSE, difference) for difference in _rows_run_together(page, rows))
    yield from ((AuditReason.ROW_TORN_APART, difference) for difference in _rows_torn_apart(page, rows))


def _rows_run_together(page: Comparison, rows: list[Range]) -> Iterator[Difference]:
    """Rows that are one line of prose."""
    starts = [start for start, _ in rows]
    for tile in page.tiles if starts else ():
        shift = tile.markdown - tile.source
        inside = starts[bisect_left(starts, tile.source + 1) : bisect_left(starts, tile.source_end)]
        joined = [at for at in inside if page.markdown.boundaries[at + shift] != SEGMENT]
        if len(joined) >= _FEWEST_RUN_TOGETHER:
            difference = Difference((joined[0], joined[-1]), (joined[0] + shift, joined[-1] + shift))
            if not page.converted.is_in_table(*difference.markdown):
                yield difference


def _rows_torn_apart(page: Comparison, rows: list[Range]) -> Iterator[Difference]:
    """Neighbouring values of a row that the conversion has both, but nowhere one after the other."""
    source, tiles = page.source, sorted(page.tiles, key=attrgetter("source"))

    def written_at(cell: Range) -> Range | None:
        tile = tiles[bisect_right(tiles, cell[0], key=attrgetter("source")) - 1]
        span = cell[0] + tile.markdown - tile.source, cell[1] + tile.markdown - tile.source
        is_matched = tile.source <= cell[0] and cell[1] <= tile.source_end
        return span if is_matched and source.key[slice(*cell)].isdigit() else None

    for row in rows if tiles else ():
        for one, other in pairwise(source.pieces(*row, SEGMENT)):
            first, second = written_at(one), written_at(other)
            if not (first and second) or any(page.converted.is_in_table(*span) for span in (first, second)):
                continue
            if source.key[one[0] : other[1]] not in page.markdown.key:
                yield Difference((one[0], other[1]), second)
                break


def _rows_of_numbers(page: Comparison) -> list[Range]:
    reading = page.reference.reading
    return [
        page.reference.range_of_lines(line)
        for line in reading.lines_of(Role.TABLE)
        if sum(map(bool, map(parse_quantity, reading.cell_texts(line)))) > 1
    ]
