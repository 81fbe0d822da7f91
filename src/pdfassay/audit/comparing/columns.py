"""Values that slid along their row into an empty cell. Their order is unchanged, so only the page's boxes show it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.tiling import FIRM, Range, Tile
from pdfassay.audit.conversions.markup import CELL, ROW_END, ROW_START
from pdfassay.audit.converted import Converted
from pdfassay.audit.reference import Reference

_EMPTY_CELL = re.compile(rf"{CELL}\s*[{CELL}{ROW_END}]")
# Values that must agree on where a column stands.
_LEAST_VALUES = 2


class _Value(NamedTuple):
    difference: Difference
    left: float
    right: float


Row = dict[int, _Value | None]  # by column, its cells that are not empty; None for one that is no placed number


def wrong_columns(reference: Reference, converted: Converted, tiles: list[Tile]) -> Iterator[Difference]:
    if not len(reference.reading.boxes) or not _EMPTY_CELL.search(converted.stream.text):
        return
    for rows in _tables(reference, converted, sorted(tiles, key=lambda tile: tile.markdown)):
        # Full rows show where the columns stand.
        width = max(map(len, rows))
        by_column: dict[int, list[_Value]] = defaultdict(list)
        for row in rows:
            for column, value in row.items() if len(row) == width else ():
                by_column[column] += [value] if value else []
        extents = {
            column: (median(value.left for value in values), median(value.right for value in values))
            for column, values in by_column.items()
            if len(values) >= _LEAST_VALUES
        }
        for row in rows:
            for column, value in row.items() if len(row) < width else ():
                if value and column in extents:
                    under = [other for other, (a, b) in extents.items() if a < value.right and value.left < b]
                    if len(under) == 1 and under[0] not in row:
                        yield value.difference


def _tables(reference: Reference, converted: Converted, tiles: list[Tile]) -> list[list[Row]]:
    """Rows of one table with the same count of cells. Any other count comes from cells that span."""
    stream, table, last = converted.stream, 0, 0
    tables: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for cells in converted.rows:
        table, last = table + (cells[0][0] != last), cells[-1][1]
        start = stream.text.rfind(ROW_START, 0, stream.starts[cells[0][0]])
        end = stream.text.find(ROW_END, stream.starts[last - 1])
        if end >= 0:
            row = {
                stream.text.count(CELL, start, stream.starts[cell[0]]): _placed(reference, cell, tiles)
                if stream.key[slice(*cell)].isdigit()
                else None
                for cell in cells
            }
            tables[table, stream.text.count(CELL, start, end)].append(row)
    return list(tables.values())


def _placed(reference: Reference, cell: Range, tiles: list[Tile]) -> _Value | None:
    """Only a long match shows which of the page's equal numbers this is."""
    index = bisect_right(tiles, cell[0], key=lambda tile: tile.markdown) - 1
    if index < 0 or (tile := tiles[index]).markdown_end < max(cell[1], tile.markdown + FIRM):
        return None
    span = (cell[0] + tile.source - tile.markdown, cell[1] + tile.source - tile.markdown)
    box = reference.box(*span) if reference.stream.is_segment(*span) else None
    return _Value(Difference(span, cell), box[0], box[2]) if box else None
