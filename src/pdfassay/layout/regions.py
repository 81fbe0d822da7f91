"""Cutting a page into regions, in reading order. Gutters between columns of prose cut; those of a table do not."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from pdfassay.layout.gutters import Slab, find_sections
from pdfassay.layout.pieces import WIDE, Piece, Row, make_rows

NARROWEST_GUTTER = 0.5  # heights
MOST_GUTTERS = 6  # candidates tried in one region
DEEPEST = 40  # cuts within cuts; a real page needs under ten
FEWEST_VOTES = 2
FAR_IN_STREAM = 30  # words; neighbours that the engine gave further apart than this may be in different columns


@dataclass(slots=True)
class Cut:
    start: int  # the rows from start to stop - 1 are two columns
    stop: int
    left: list[Piece]
    right: list[Piece]


def find_regions(rows: list[Row], depth: int = 0) -> list[list[Row]]:
    cuts = _best_cuts(rows) if depth < DEEPEST else []
    if not cuts:
        return [rows] if rows else []
    regions: list[list[Row]] = []
    done = 0
    for cut in cuts:
        for part in (rows[done : cut.start], make_rows(cut.left), make_rows(cut.right)):
            regions += find_regions(part, depth + 1)
        done = cut.stop
    regions += find_regions(rows[done:], depth + 1)
    return regions


def _best_cuts(rows: list[Row]) -> list[Cut]:
    """The cuts along the gutter that runs furthest."""
    best: list[Cut] = []
    longest = 0.0
    for x, edge in _candidates(rows):
        for place in _places(rows, x, edge):
            cuts = [_cut(section) for section in find_sections(rows, place)]
            length = max((rows[cut.stop - 1][0].middle - rows[cut.start][0].middle for cut in cuts), default=0)
            if length > longest:
                best, longest = cuts, length
            if not cuts:
                break
        if longest > 0.7 * (rows[-1][0].middle - rows[0][0].middle):
            break
    return best


def _places(rows: list[Row], x: float, edge: float) -> Iterator[float]:
    """x, and then a place beyond the lines that reach past it but stop short of the next column's `edge`."""
    yield x
    ends = [p.right for row in rows for p in row if p.left < x < p.right < edge - NARROWEST_GUTTER * p.height]
    if ends:
        yield max(ends)


def _cut(section: list[Slab]) -> Cut:
    left = [piece for slab in section for row in slab.left for piece in row]
    right = [piece for slab in section for row in slab.right for piece in row]
    return Cut(section[0].start, section[-1].stop, left, right)


def _candidates(rows: list[Row]) -> Iterator[tuple[float, float]]:
    """Where white space most often parts two wide pieces, or two that the engine did not give together.

    With each place comes the usual right edge of that white space.
    """
    gaps = []
    above: Row = []
    for row in rows:
        if len(row) > 1:
            for a, b in pairwise(row):
                if b.first != a.stop:
                    if abs(b.first - a.stop) > FAR_IN_STREAM or a.wide or b.wide:
                        gaps.append((a, b))
                elif b.right - b.left > WIDE * b.height and a.right - a.left > WIDE * a.height:
                    gaps.append((a, b))
        # Columns need not share baselines.
        if above:
            if above[-1].right < row[0].left:
                if above[-1].wide or row[0].wide:
                    gaps.append((above[-1], row[0]))
            elif row[-1].right < above[0].left and (row[-1].wide or above[0].wide):
                gaps.append((row[-1], above[0]))
        above = row
    spaces = [(a.right, b.left) for a, b in gaps if b.left - a.right > NARROWEST_GUTTER * min(a.height, b.height)]
    for _ in range(MOST_GUTTERS):
        if len(spaces) < FEWEST_VOTES:
            return
        edges = sorted([(start, 1) for start, _ in spaces] + [(end, -1) for _, end in spaces])
        votes, most, x = 0, 0, 0.0
        for (here, change), (there, _) in pairwise(edges):
            votes += change
            if votes > most:
                most, x = votes, (here + there) / 2
        if most < FEWEST_VOTES:
            return
        yield x, median_low(end for start, end in spaces if start <= x <= end)
        spaces = [(start, end) for start, end in spaces if not start <= x <= end]
