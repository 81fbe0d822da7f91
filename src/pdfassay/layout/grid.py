"""Aligning a table's cells on a grid of characters."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate, pairwise

from pdfassay.layout.pieces import Piece

Cell = list[Piece]
# A cell's left and right edges in whole points, and its length in characters.
Extent = tuple[int, int, int]

LETTER = 0.42  # heights of the type that one character stands for; most text is a little wider, and so fits
CELL_SPACES = 2  # between two cells, at least
CHANNEL = 3  # spaces between two columns, at most
LONGEST_NUMBER = 16  # characters; longer cells are text, which is set from the left
WIDEST_TABLE = 1000  # characters of padding, which bounds the text of a page in tiny type


def edges(cell: Cell) -> tuple[float, float]:
    if len(cell) == 1:
        return cell[0].left, cell[0].right
    return min(piece.left for piece in cell), max(piece.right for piece in cell)


def align(table: list[list[Cell]], ends: list[str]) -> list[str]:
    """What stands before each piece. `ends` is what opens each row."""
    extents = [
        [
            (round(cell[0].left), round(cell[0].right), len(cell[0].text)) if len(cell) == 1 else _extent(cell)
            for cell in row
        ]
        for row in table
    ]
    origin = min([row[0][0] for row in extents])
    width = max([row[-1][1] for row in extents]) - origin
    letter = max(LETTER * table[len(table) // 2][0][0].height, width / WIDEST_TABLE)
    lefts = Counter([cell[0] for row in extents for cell in row])
    rights = Counter([cell[1] for row in extents for cell in row])
    # A short cell is set by the edge that it shares with more cells.
    starts = [
        [
            int((right - origin) / letter) - length
            if rights[right] > lefts[left] and length <= LONGEST_NUMBER
            else int((left - origin) / letter)
            for left, right, length in row
        ]
        for row in extents
    ]
    _make_room(extents, starts)
    closed = _close_up(extents, starts)

    before = []
    for cells, row, columns, end in zip(table, extents, starts, ends, strict=True):
        reached = 0
        for cell, extent, column in zip(cells, row, columns, strict=True):
            padding = (closed[column] if column > 0 else 0) - reached
            if reached:
                padding = padding if padding > CELL_SPACES else CELL_SPACES
                before.append(" " * padding)
            else:
                padding = padding if padding > 0 else 0
                before.append(end + " " * padding)
            if len(cell) > 1:
                before += " " * (len(cell) - 1)
            reached += padding + extent[2]
    return before


def _extent(cell: Cell) -> Extent:
    left, right = edges(cell)
    return round(left), round(right), sum(len(piece.text) + 1 for piece in cell) - 1


def _close_up(extents: list[list[Extent]], starts: list[list[int]]) -> list[int]:
    """Where each place on the grid goes once the white space that runs down the whole table is narrowed."""
    used = 0  # a bit for each place
    for row, columns in zip(extents, starts, strict=True):
        if len(row) > 1:
            for extent, column in zip(row, columns, strict=True):
                used |= ((1 << (extent[2] + CHANNEL)) - 1) << (column if column > 0 else 0)
    places = f"{used:b}"[::-1].ljust(max(map(max, starts)), "0")
    return list(accumulate(map("1".__eq__, places), initial=0))


def _make_room(extents: list[list[Extent]], starts: list[list[int]]) -> None:
    """Where a cell's text is too long for its place, move all that stands to its right, in every row."""
    crowded = sorted(
        (min(a[1], b[0] - 1), a[0], b[0], start + a[2] + CELL_SPACES - following)
        for row, columns in zip(extents, starts, strict=True)
        for (a, start), (b, following) in pairwise(zip(row, columns, strict=True))
        if start + a[2] + CELL_SPACES > following
    )
    if not crowded:
        return
    places: list[int] = []
    moves = [0]  # moves[i] is for a cell that starts beyond i of the places
    for right, left, next_left, lack in crowded:
        lack -= moves[bisect_left(places, next_left)] - moves[bisect_left(places, left)]
        if lack > 0 and left <= right and moves[-1] < WIDEST_TABLE:
            places.append(right)
            moves.append(moves[-1] + lack)
    for row, columns in zip(extents, starts, strict=True):
        columns[:] = [column + moves[bisect_left(places, cell[0])] for cell, column in zip(row, columns, strict=True)]
