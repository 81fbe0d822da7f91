"""The white space before each piece of a region: line ends, blank lines, and the padding that aligns a table."""

from collections import Counter
from itertools import pairwise

from pdfassay.layout.pieces import MARKER, Piece, Row

# In heights of the type.
WORD_SPACE = 0.4  # pieces that are closer are one cell
STRETCHED_SPACE = 2.0  # a gap in a line of prose is narrower
NEAR_ROW = 3.2  # between the middles of two rows of one table, at most
LETTER = (0.28, 0.45)  # the width that one character of a table's text stands for, at least and at most
PARAGRAPH = 1.35  # times the usual distance between lines
WRAPPED_LINES = 6  # rows of a single cell that a table can hold in succession
WIDEST_TABLE = 1000  # characters of padding, which bounds the text of a page in tiny type

Cell = list[Piece]


def typeset(rows: list[Row]) -> tuple[list[Piece], list[str]]:
    """The pieces in order, and what stands before each. The first follows a line end."""
    drops = [below[0].middle - above[0].middle for above, below in pairwise(rows)]
    usual = sorted(drops)[len(drops) // 3] * PARAGRAPH if drops else 0.0
    ends = ["\n"]
    ends += [
        "\n\n" if drop > usual and drop > 1.4 * row[0].height else "\n"
        for drop, row in zip(drops, rows[1:], strict=True)
    ]
    celled = {
        number: cells for number, row in enumerate(rows) if len(row) > 1 and len(cells := _cells(rows, number)) > 1
    }

    pieces: list[Piece] = []
    before: list[str] = []
    done = 0
    for start, stop in [*_tables(rows, list(celled)), (len(rows), len(rows))]:
        for number in range(done, start):
            pieces += rows[number]
            before.append(ends[number])
            before += " " * (len(rows[number]) - 1)
        if start < stop:
            table = [celled.get(number) or [rows[number]] for number in range(start, stop)]
            before += _align(table, ends[start:stop])
            for row in rows[start:stop]:
                pieces += row
        done = stop
    return pieces, before


def _cells(rows: list[Row], number: int) -> list[Cell]:
    """Join the pieces of a row that only a space parts. A narrow gap is a space unless it goes on above or below."""
    row = rows[number]
    cells = [[row[0]]]
    for a, b in pairwise(row):
        gap = (b.left - a.right) / (a.height if a.height > b.height else b.height)
        if gap > STRETCHED_SPACE or (gap > WORD_SPACE and not _is_space(a, b, rows, number)):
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
        if other is row or abs(other[0].middle - a.middle) > NEAR_ROW * a.height:
            continue
        for before, after in pairwise(other):
            if after.left > a.right:
                if min(after.left, b.left) - max(before.right, a.right) > 0.3 * a.height:
                    return False
                break
        crossed = crossed or (other[0].left < a.right and other[-1].right > b.left)
    return (crossed or b.left - a.right < a.height) and (a.wide or b.wide or b.left - a.right < 0.8 * a.height)


def _tables(rows: list[Row], celled: list[int]) -> list[tuple[int, int]]:
    """Ranges of rows that share one grid: rows of several cells, and the wrapped lines among and just below them."""
    tables: list[tuple[int, int]] = []
    for number in celled:
        start = number
        if tables and number - tables[-1][1] <= WRAPPED_LINES:
            start = tables.pop()[0]
        stop = number + 1
        while (
            stop < len(rows)
            and len(rows[stop]) == 1
            and rows[stop][0].left > rows[number][0].right
            and rows[stop][0].middle - rows[stop - 1][0].middle < 1.5 * rows[stop][0].height
        ):
            stop += 1
        tables.append((start, stop))
    return tables


def _align(table: list[list[Cell]], ends: list[str]) -> list[str]:
    """Place cells on a grid of characters that is fine enough for each to end before the next begins."""
    measured = [
        [
            (
                cell[0].left,
                cell[-1].right,
                len(cell[0].text) if len(cell) == 1 else sum(len(piece.text) + 1 for piece in cell) - 1,
            )
            for cell in row
        ]
        for row in table
    ]
    height = table[len(table) // 2][0][0].height
    origin = min(row[0][0] for row in measured)
    needed = min((b[0] - a[0]) / (a[2] + 2) for row in measured for a, b in pairwise(row))
    letter = max(
        min(needed, LETTER[1] * height),
        LETTER[0] * height,
        (max(row[-1][1] for row in measured) - origin) / WIDEST_TABLE,
    )
    lefts = Counter([round(left) for row in measured for left, _, _ in row])
    rights = Counter([round(right) for row in measured for _, right, _ in row])

    before = []
    for row, cells, end in zip(measured, table, ends, strict=True):
        column = 0
        for (left, right, length), cell in zip(row, cells, strict=True):
            edge, far = round(left), round(right)
            start = (
                int((far - origin) / letter) - length if rights[far] > lefts[edge] else int((edge - origin) / letter)
            )
            if column:
                padding = max(start - column, 2)
                before.append(" " * padding)
            else:
                padding = max(start, 0)
                before.append(end + " " * padding)
            if len(cell) > 1:
                before += " " * (len(cell) - 1)
            column += padding + length
    return before
