"""Values that slid along their row into an empty cell. Their order is unchanged, so only the page's boxes show it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pdfassay.arrays import Box
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import is_year
from pdfassay.audit.reference import Reference
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.markup import CELL, ROW_END, ROW_START
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.tiling import FIRM, Range, Tile

_EMPTY_CELL = re.compile(rf"{CELL}\s*[{CELL}{ROW_END}]")
# Cells that must stand above or below a value to show that it is in their column.
_LEAST_PEERS = 2
# In heights of the type: how closely the cells of a column share their left edge, their middle or their right edge.
_FLUSH = 0.25
_HEADING_ROWS = 2
# A table with more columns is a converter's loop.
_MOST_COLUMNS = 100


class _Value(NamedTuple):
    difference: Difference
    column: int
    box: Box
    is_number: bool
    may_span: bool


class _Column:
    """Where the cells of one column of the Markdown stand on the page."""

    def __init__(self, values: list[_Value]) -> None:
        self._edges = [sorted(edges) for edges in zip(*(_edges(value.box) for value in values), strict=True)]

    def overlapping(self, box: Box) -> int:
        lefts, _, rights = self._edges
        return bisect_left(lefts, box[2]) - bisect_right(rights, box[0])

    def flush_with(self, box: Box) -> int:
        reach = _FLUSH * (box[3] - box[1])
        return max(
            bisect_right(edges, edge + reach) - bisect_left(edges, edge - reach)
            for edges, edge in zip(self._edges, _edges(box), strict=True)
        )


def wrong_columns(reference: Reference, converted: ConvertedPage, tiles: list[Tile]) -> Iterator[Difference]:
    if not len(reference.reading.boxes) or not _EMPTY_CELL.search(converted.keyed.text):
        return
    for values in _tables(reference, converted, sorted(tiles, key=lambda tile: tile.markdown)):
        by_column = groupby(sorted(values, key=attrgetter("column")), attrgetter("column"))
        columns = {number: _Column(list(own)) for number, own in by_column}
        if len(columns) <= _MOST_COLUMNS:
            yield from (value.difference for value in values if _is_astray(value, columns))


def _is_astray(value: _Value, columns: dict[int, _Column]) -> bool:
    """Whether it stands clear of its own column, and in line with one other."""
    # The first column is indented at will.
    if not value.column or value.may_span or columns[value.column].overlapping(value.box) > 1:
        return False
    under = [column for column in columns.values() if column.overlapping(value.box) >= _LEAST_PEERS]
    # Numbers are also set by their decimal points.
    return len(under) == 1 and (value.is_number or under[0].flush_with(value.box) >= _LEAST_PEERS)


def _edges(box: Box) -> tuple[float, float, float]:
    return box[0], (box[0] + box[2]) / 2, box[2]


def _tables(reference: Reference, converted: ConvertedPage, tiles: list[Tile]) -> list[list[_Value]]:
    """The placed cells of rows of one table with the same count of cells. Another count comes from cells that span."""
    keyed, table, top, last = converted.keyed, 0, 0, 0
    tables: dict[tuple[int, int], list[_Value]] = defaultdict(list)
    for number, cells in enumerate(converted.rows):
        if cells[0][0] != last:
            table, top = table + 1, number
        last = cells[-1][1]
        start = keyed.text.rfind(ROW_START, 0, keyed.starts[cells[0][0]])
        end = keyed.text.find(ROW_END, keyed.starts[last - 1])
        values, column = tables[table, keyed.text.count(CELL, start, end)], 0
        for cell in cells if end >= 0 else ():
            column, start = column + keyed.text.count(CELL, start, keyed.starts[cell[0]]), keyed.starts[cell[0]]
            if (span := _printed(reference, cell, tiles)) and (box := reference.box(*span)):
                key = keyed.key[slice(*cell)]
                may_span = number - top < _HEADING_ROWS and (is_year(key) or not key.isdigit())
                values.append(_Value(Difference(span, cell), column, box, key.isdigit(), may_span))
    return list(tables.values())


def _printed(reference: Reference, cell: Range, tiles: list[Tile]) -> Range | None:
    """Where it is one cell on the page too. Only a long match shows which of the page's equal cells this is."""
    index = bisect_right(tiles, cell[0], key=lambda tile: tile.markdown) - 1
    if index < 0 or (tile := tiles[index]).markdown_end < max(cell[1], tile.markdown + FIRM):
        return None
    span = (cell[0] + tile.source - tile.markdown, cell[1] + tile.source - tile.markdown)
    return span if reference.keyed.is_segment(*span) and len(reference.keyed.pieces(*span, SEGMENT)) == 1 else None
