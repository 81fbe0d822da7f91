"""Finding the tables and cells of a region, and the white space that sets out its pieces as text."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from pdfassay.layout.grid import Cell, align
from pdfassay.layout.pieces import BLANK, CELL_GAP, MARKER, NEAR, NEXT_LINE, WIDE, Piece, Row, by_left, usual_drop
from pdfassay.layout.spaces import LONE_SPACE, is_one_line
from pdfassay.layout.wrapped import unwrap

# In heights of the type.
SHORT_CELLS = 0.8  # short pieces that are further apart are two
CHANNEL = 0.3  # of a gap, open in the next row too, makes it one between columns
WRAPPED_LINES = 6  # rows of a single cell that a table can hold in succession


@dataclass(slots=True)
class Typeset:
    """Pieces in reading order, with the white space that sets them out as text."""

    pieces: list[Piece] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # the white space before each
    # The index of the first piece of each, and that after its last, laid end to end.
    cells: list[int] = field(default_factory=list)
    tables: list[int] = field(default_factory=list)

    def add(self, rows: list[Row]) -> None:
        """Set a region, from a new line."""
        blank = usual_drop(rows) * BLANK
        ends = ["\n"]
        for above, below in pairwise(rows):
            drop = below[0].middle - above[0].middle
            ends.append("\n\n" if drop > blank and drop > NEXT_LINE * below[0].height else "\n")
        celled = {
            number: cells
            for number, row in enumerate(rows)
            if len(row) > 1 and len(cells := _cells(rows, number)) > 1 and not is_one_line(rows, number)
        }
        done = 0
        for start, stop in [*_tables(rows, list(celled)), (len(rows), len(rows))]:
            for number in range(done, start):
                self.pieces += rows[number]
                self.before += [ends[number], *" " * (len(rows[number]) - 1)]
            if start < stop:
                table = unwrap({number: celled.get(number) or [rows[number]] for number in range(start, stop)})
                self._add_table(list(table.values()), [ends[number] for number in table])
            done = stop

    def _add_table(self, table: list[list[Cell]], openings: list[str]) -> None:
        if 2 * openings.count("\n") < len(openings) > 2:
            openings[1:] = "\n" * (len(openings) - 1)  # the table is just set loosely
        self.before += align(table, openings)
        pieces, first = self.pieces, len(self.pieces)
        for row in table:
            for cell in row:
                if len(row) > 1:
                    self.cells += len(pieces), len(pieces) + len(cell)
                pieces += cell
        # One row of cells is a running head or a label with its value more often than a table.
        if sum(len(row) > 1 for row in table) > 1:
            self.tables += first, len(pieces)


def _cells(rows: list[Row], number: int) -> list[Cell]:
    """Join the pieces of a row that only a space parts. A narrow gap is a space unless it goes on above or below."""
    row = rows[number]
    cells = [[row[0]]]
    for a, b in pairwise(row):
        height = a.height if a.height > b.height else b.height
        gap = (b.left - a.right) / height
        if (
            gap > LONE_SPACE
            or (gap > SHORT_CELLS and a.right - a.left < WIDE * height > b.right - b.left)
            or (gap > CELL_GAP and not _is_space(a, b, rows, number))
        ):
            cells.append([b])
        else:
            cells[-1].append(b)
    return cells


def _is_space(a: Piece, b: Piece, rows: list[Row], number: int) -> bool:
    row = rows[number]
    if a.text[-1].isdigit() and b.text[0].isdigit():
        return False
    if len(row) == 2 and a.right - a.left < MARKER * a.height and b.wide and not a.text[-1].isalnum():
        return True  # after a bullet or a list's number
    crossed = False
    for other in rows[max(number - 1, 0) : number + 2]:
        if other is row or abs(other[0].middle - a.middle) > NEAR * a.height:
            continue
        following = bisect_right(other, a.right, key=by_left)
        if 0 < following < len(other):
            shared = min(other[following].left, b.left) - max(other[following - 1].right, a.right)
            if shared > CHANNEL * a.height:
                return False
        crossed = crossed or (other[0].left < a.right and other[-1].right > b.left)
    return crossed or b.left - a.right < a.height


def _tables(rows: list[Row], celled: list[int]) -> list[tuple[int, int]]:
    """Ranges of rows that share one grid: rows of several cells, and the wrapped lines among and next to them."""
    tables: list[tuple[int, int]] = []
    for number in celled:
        if tables and number - tables[-1][1] <= WRAPPED_LINES:
            start = tables.pop()[0]
        else:
            start = number - (number > 0 and _is_wrapped(rows[number - 1], rows[number], rows[number]))
        stop = number + 1
        while stop < len(rows) and _is_wrapped(rows[stop], rows[stop - 1], rows[number]):
            stop += 1
        tables.append((start, stop))
    return tables


def _is_wrapped(row: Row, neighbour: Row, celled: Row) -> bool:
    """Whether a row may be one more line of a cell."""
    piece = row[0]
    return (
        len(row) == 1
        and abs(piece.middle - neighbour[0].middle) < NEXT_LINE * piece.height
        and (piece.left > celled[0].right or piece.right < celled[1].left)
    )
