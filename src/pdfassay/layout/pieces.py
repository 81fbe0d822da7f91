"""Words become pieces: a line of one column, or one cell's share of a table row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, Floats

Flags = NDArray[np.bool_]

# Gaps, in heights of the type.
CELL_GAP = 0.42  # a narrower gap is a space
SURE_GAP = 1.3  # a wider one is never just a space
SPACES = 1.6  # between the two, a gap must also be this many of the page's usual spaces
EVEN = 0.12  # a justified line stretches all its spaces alike, within this share
TIGHT_GAP = 0.2  # even this parts two numbers that each end on a column's edge
EDGE, EDGE_ROWS = 0.4, 4  # an edge is where this many pieces start or end, within so many points
NUMBER_ENDS = frozenset("0123456789%.)")
SAME_LINE = 0.5  # heights that the middles of two words on one line may differ by
WIDE = 7.0  # heights; a narrower piece is no line of prose
MARKER = 2.5  # heights; a bullet or a list's number is narrower
SAME_SIZE = 0.06  # share by which one size of type seems to vary, where it is typeset
# Between the middles of two lines.
NEXT_LINE = 1.4  # heights; from here on there may be a blank between them
BLANK = 1.35  # times the usual distance, from which there is one
NEAR = 3.2  # heights within which they are neighbours, in a loose table or in double-spaced text


@dataclass(slots=True, eq=False)
class Piece:
    left: float
    right: float
    middle: float  # of its height
    height: float
    first: int  # its words are first to stop - 1, which also says where it stands in the engine's order
    stop: int
    text: str

    @property
    def wide(self) -> bool:
        return self.right - self.left > WIDE * self.height


Row = list[Piece]
P = TypeVar("P", bound=Piece)

by_middle, by_left = attrgetter("middle"), attrgetter("left")


def find_breaks(text: list[str], boxes: Boxes, lines: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Whether each word ends a piece."""
    left, top, right, bottom = boxes.T.copy()
    height = bottom - top
    size = np.maximum(height[1:], height[:-1])
    # OCR boxes hug the ink, so a small word is measured by the tallest in its line.
    new_line = lines[1:] != lines[:-1]
    starts = np.concatenate(([True], new_line)).nonzero()[0]
    tallest = np.maximum.reduceat(height, starts)[new_line.cumsum()]
    size = np.maximum(np.maximum(size, np.minimum(tallest, 2 * size)), np.float32(0.01))
    gap = (left[1:] - right[:-1]) / size
    middle = top + bottom
    apart = (abs(middle[1:] - middle[:-1]) > 2 * SAME_LINE * size) | (left[1:] < left[:-1]) | (gap < -1)
    breaks = apart | (gap > SURE_GAP)
    unsure = (~breaks & (gap > CELL_GAP)).nonzero()[0]
    if len(unsure):
        spaces = np.sort(gap[~breaks])
        usual = min(float(spaces[len(spaces) // 3]), 0.6) if len(spaces) > 2 * len(unsure) or _even(spaces) else 0.25
        unsure = unsure[gap[unsure] > SPACES * usual]
        beside = np.concatenate(([9], np.where(breaks, 9, gap), [9]))
        own = gap[unsure]
        even = np.minimum(abs(beside[unsure] - own), abs(beside[unsure + 2] - own)) < EVEN * own
        for i, stretched in zip(unsure.tolist(), even.tolist(), strict=True):
            breaks[i] = not (stretched and (text[i][-1].isalpha() or text[i + 1][0].isalpha()))
    _break_at_edges(text, left, right, gap, breaks, breaks & ~apart)
    return np.concatenate((breaks, [True]))


def _break_at_edges(text: list[str], left: Floats, right: Floats, gap: Floats, breaks: Flags, inside: Flags) -> None:
    """Break at narrow gaps too, where the page has shown a column's edge: in a tight gutter or a crowded table row."""
    known = inside.nonzero()[0]
    if len(known) < EDGE_ROWS:
        return
    within = gap * ~breaks
    broad = (within > SURE_GAP / 2).nonzero()[0]
    if len(broad):
        breaks[broad[_on_edge(np.sort(left[known + 1]), left[broad + 1])]] = True
    ends = np.sort(right[np.concatenate((known, known + 1))])
    narrow = (within > TIGHT_GAP).nonzero()[0]
    narrow = narrow[_on_edge(ends, right[narrow])]
    for i in narrow[_on_edge(ends, right[narrow + 1])].tolist():
        breaks[i] |= text[i][-1] in NUMBER_ENDS and text[i + 1][-1] in NUMBER_ENDS


def _on_edge(edges: Floats, places: Floats) -> Flags:
    shared: Flags = edges.searchsorted(places + EDGE) - edges.searchsorted(places - EDGE) >= EDGE_ROWS
    return shared


def _even(spaces: NDArray[np.float32]) -> bool:
    """Whether the page is typewritten: its spaces are as wide as a letter, and all alike."""
    low, high = spaces[len(spaces) // 5], spaces[len(spaces) // 2]
    return bool(high < 0.9 and high - low < 0.2)


def make_pieces(boxes: Boxes, breaks: NDArray[np.bool_], texts: str, spans: NDArray[np.intp]) -> list[Piece]:
    """`spans` says where each word stands in `texts`."""
    stops = breaks.nonzero()[0] + 1
    firsts = np.concatenate(([0], stops[:-1]))
    counts = stops - firsts
    height = boxes[:, 3] - boxes[:, 1]
    middle = np.add.reduceat(boxes[:, 1] + height / 2, firsts) / counts
    # Halfway between the mean and the tallest is near the size of the type, whether or not boxes hug the ink.
    size = (np.maximum.reduceat(height, firsts) + np.add.reduceat(height, firsts) / counts) / 2
    cuts = zip(spans[firsts, 0].tolist(), spans[stops - 1, 1].tolist(), strict=True)
    return list(
        map(
            Piece,
            np.minimum.reduceat(boxes[:, 0], firsts).tolist(),
            np.maximum.reduceat(boxes[:, 2], firsts).tolist(),
            middle.tolist(),
            np.maximum(size, 0.01).tolist(),
            firsts.tolist(),
            stops.tolist(),
            [texts[start:end] for start, end in cuts],
        )
    )


def make_rows(pieces: list[P]) -> list[list[P]]:
    """Pieces that stand side by side, from the top down and from the left."""
    rows: list[list[P]] = []
    row: list[P] = []
    level = height = 0.0
    for piece in sorted(pieces, key=by_middle):
        drop = piece.middle - level
        if row and (drop < 0.01 or _fits(piece, row, drop, height)):
            row.append(piece)
            if piece.height > height:
                level, height = piece.middle, piece.height
        else:
            row = [piece]
            rows.append(row)
            level, height = piece.middle, piece.height
    for row in rows:
        if len(row) > 1:
            row.sort(key=by_left)
    return rows


def usual_drop(rows: list[Row]) -> float:
    """The distance from one line of a paragraph to the next."""
    drops = sorted([below[0].middle - above[0].middle for above, below in pairwise(rows)])
    return drops[len(drops) // 3] if drops else 0.0


def _fits(piece: Piece, row: Sequence[Piece], drop: float, height: float) -> bool:
    small, large = (height, piece.height) if height < piece.height else (piece.height, height)
    if drop > SAME_LINE * min(large, 1.5 * small):
        return False
    # Pieces one above the other are two lines, however close.
    return drop < 0.25 * small or not any(
        min(piece.right, other.right) - max(piece.left, other.left) > 0.5 * small for other in row[-20:]
    )
