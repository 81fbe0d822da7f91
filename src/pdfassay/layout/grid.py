"""Aligning a table's cells on a grid of characters."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate, chain, compress, pairwise
from math import floor

from pdfassay.layout.pieces import Piece

Cell = list[Piece]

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
    # The lists below have an entry for each cell, row after row.
    cells = list(chain.from_iterable(table))
    lefts = [round(cell[0].left) for cell in cells]
    rights = [round(cell[0].right) for cell in cells]
    lengths = [len(cell[0].text) for cell in cells]
    compound = [(i, cell) for i, cell in enumerate(cells) if len(cell) > 1]
    for i, cell in compound:
        lefts[i], rights[i] = map(round, edges(cell))
        lengths[i] = sum([len(piece.text) + 1 for piece in cell]) - 1
    openings: list[str | None] = [None] * len(cells)
    for first, end in zip(accumulate(map(len, table), initial=0), ends, strict=False):
        openings[first] = end

    origin = min(lefts)
    letter = max(LETTER * table[len(table) // 2][0][0].height, (max(rights) - origin) / WIDEST_TABLE)
    at_left, at_right = Counter(lefts), Counter(rights)
    # A short cell is set by the edge that it shares with more cells.
    starts = [
        floor((right - origin) / letter) - length
        if length <= LONGEST_NUMBER and at_right[right] > at_left[left]
        else floor((left - origin) / letter)
        for left, right, length in zip(lefts, rights, lengths, strict=True)
    ]
    starts = _close_up(_make_room(starts, lefts, rights, lengths, openings), lengths, openings)

    before = []
    reached = 0
    for start, length, opening in zip(starts, lengths, openings, strict=True):
        if opening is None:
            padding = start - reached if start - reached > CELL_SPACES else CELL_SPACES
            before.append(" " * padding)
            reached += padding + length
        else:
            before.append(opening + " " * start)
            reached = start + length
    for i, cell in reversed(compound):
        before[i + 1 : i + 1] = " " * (len(cell) - 1)
    return before


def _close_up(starts: list[int], lengths: list[int], openings: list[str | None]) -> list[int]:
    """Where the cells start once the white space that runs down the whole table is narrowed."""
    shared = [opening is None or following is None for opening, following in pairwise([*openings, ""])]
    used = 0  # a bit for each place
    for start, length in set(compress(zip(starts, lengths, strict=True), shared)):
        used |= ((1 << (length + CHANNEL)) - 1) << (start if start > 0 else 0)
    places = f"{used:b}"[::-1]
    closed = {start: places.count("1", 0, start) if start > 0 else 0 for start in set(starts)}
    return [closed[start] for start in starts]


def _make_room(
    starts: list[int], lefts: list[int], rights: list[int], lengths: list[int], openings: list[str | None]
) -> list[int]:
    """Where a cell's text is too long for its place, move all that stands to its right, in every row."""
    crowded = {
        (min(rights[i], lefts[i + 1] - 1), lefts[i], lefts[i + 1], lack)
        for i in range(len(starts) - 1)
        if openings[i + 1] is None and (lack := starts[i] + lengths[i] + CELL_SPACES - starts[i + 1]) > 0
    }
    if not crowded:
        return starts
    places: list[int] = []
    moves = [0]  # moves[i] is for a cell that starts beyond i of the places
    for right, left, next_left, lack in sorted(crowded):
        lack -= moves[bisect_left(places, next_left)] - moves[bisect_left(places, left)]
        if lack > 0 and moves[-1] < WIDEST_TABLE:
            places.append(right)
            moves.append(moves[-1] + lack)
    return [start + moves[bisect_left(places, left)] for start, left in zip(starts, lefts, strict=True)]
