"""Cells that a conversion puts in another row than the page does."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.text.keyed import SEGMENT, KeyedText, code_points
from pdfassay.text.tiling import FIRM, Range, Tile


def is_printed(row: str, source: KeyedText) -> bool:
    """Whether the page has these cells side by side."""
    at = source.key.find(row)
    while at >= 0 and not source.is_segment(at, at + len(row)):
        at = source.key.find(row, at + 1)
    return at >= 0


class Rows:
    """The rows of the Markdown's tables, each with its home: the printed line that most of its cells are from."""

    def __init__(self, source: KeyedText, converted: ConvertedPage, tiles: list[Tile]) -> None:
        self._source, self._markdown, self._rows = source, converted.keyed, converted.rows
        source_lines = np.cumsum(code_points(source.text) == ord("\n"))[source.starts]
        self._line_starts: list[int] = np.searchsorted(source_lines, np.arange(source_lines[-1] + 2)).tolist()
        places = np.full(len(self._markdown.key), -1)
        for tile in tiles:
            places[tile.markdown : tile.markdown_end] = np.arange(tile.source, tile.source_end)
        self._places: list[int] = places.tolist()
        self._lines: list[int] = np.where(places >= 0, source_lines[places], -1).tolist()
        self._cells_on: dict[int, Counter[int]] = defaultdict(Counter)  # for each line, the cells of each row
        for number, row in enumerate(self._rows):
            for cell in row:
                for line in self._lines_of(cell):
                    self._cells_on[line][number] += 1
        self._homes = [self._home(number) for number in range(len(self._rows))]

    def misplaced(self) -> Iterator[Difference]:
        for number, row in enumerate(self._rows):
            home = self._homes[number]
            for column, cell in enumerate(row[1:] if home >= 0 else (), 1):
                if not (others := self._lines_of(cell) - {home}) or self._is_at_home(number, cell):
                    continue
                if any(self._belongs_on(line, number, cell) for line in others):
                    yield Difference(self._displaced(home, row[column - 1], cell), cell)

    def _lines_of(self, cell: Range) -> set[int]:
        return set(self._lines[slice(*cell)]) - {-1}

    def _home(self, number: int) -> int:
        row = self._rows[number]
        first = self._lines[row[0][0]]
        lines = sorted({self._lines[start] for start, _ in row})
        return max(lines, key=lambda line: (self._cells_on[line][number], line == first))

    def _key(self, cell: Range) -> str:
        return self._markdown.key[slice(*cell)]

    def _times_on(self, line: int, cell: Range) -> int:
        """A word of a cell counts too, since close cells may be printed one space apart."""
        key, (start, end) = self._key(cell), self._line_starts[line : line + 2]
        places = (at for at in range(start, end) if self._source.key.startswith(key, at, end))
        return sum(bool(self._source.boundaries[at] and self._source.boundaries[at + len(key)]) for at in places)

    def _is_at_home(self, number: int, cell: Range) -> bool:
        """Equal values are told apart by chance alone, so what counts is whether the line has enough of them."""
        equal = sum(self._key(other) == self._key(cell) for other in self._rows[number])
        return self._times_on(self._homes[number], cell) >= equal

    def _belongs_on(self, line: int, number: int, cell: Range) -> bool:
        cells = self._cells_on[line]
        owner = next((row for row, _ in cells.most_common() if row != number and self._homes[row] == line), None)
        if owner is None or not self._times_on(line, cell):
            return False
        if digits(self._key(cell)) and cell[1] - cell[0] < FIRM and len(self._markdown.pieces(*cell, SEGMENT)) == 1:
            return cells[owner] >= cells[number] and 2 * cells[owner] >= cells.total()
        # Text may span rows or wrap past them, so it must have changed places with a cell of the other row.
        home = self._homes[number]
        return any(
            self._times_on(home, other) and not self._is_at_home(owner, other) for other in self._rows[owner][1:]
        )

    def _displaced(self, home: int, before: Range, cell: Range) -> Range:
        """What the page has where the Markdown puts the cell; failing that, the cell where it really stands."""
        after = self._places[before[1] - 1] + 1
        if self._line_starts[home] < after < self._line_starts[home + 1]:
            return after, self._source.widened(after, after + 1, SEGMENT)[1]
        place = max(self._places[slice(*cell)])
        return self._source.widened(place, place + 1, SEGMENT)
