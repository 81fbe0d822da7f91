"""The columns of a table: parted by upright rules, and by white space that few lines cross."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import inf

import numpy as np

from pdfassay.layout.tables.fragments import Fragment, Line, is_value, part_of
from pdfassay.layout.tables.rules import SNAP, Rule
from pdfassay.layout.tables.sheet import Sheet

# Weights are whole numbers, so that their sums are exact.
ROW = 10  # what a row counts against white space that it crosses, and a gap beside a value counts for it
LONE_LINE = 3  # what a line of one fragment, such as a title, counts against it
WORD_GAP = 9  # what a gap between words counts for it, since justified text has such gaps too
RULED_SHARE = 0.7  # of the gaps between fragments; where rules stand in so many, the table draws its columns
WIDE_SPACE = 0.5  # heights; a wider space inside a fragment may be where two cells meet
MOST_COLUMNS = 200


@dataclass(slots=True)
class Columns:
    borders: list[float]  # the x between each column and the next
    rules: list[list[Rule]]  # those along each border
    lefts: list[float]  # where the text of each column starts and ends
    rights: list[float]

    def __len__(self) -> int:
        return len(self.lefts)

    def is_ruled(self, border: int, y: float) -> bool:
        return any(rule.start <= y <= rule.end for rule in self.rules[border])


def find_columns(sheet: Sheet, lines: list[Line], upright: list[Rule]) -> Columns:
    """Also gives each fragment its columns, after cutting those in which two cells have run together."""
    drawn = _drawn_borders(lines, upright)
    borders = sorted([*drawn, *_white_borders(lines, sorted(drawn))])
    for line in lines:
        for one in [one for one in line if one.stop - one.first > 1]:
            if len(parts := _cut(sheet, one, borders)) > 1:
                index = line.index(one)
                line[index : index + 1] = parts
    borders = _without_empty_columns(lines, borders, drawn)
    lefts, rights = [inf] * (len(borders) + 1), [-inf] * (len(borders) + 1)
    crossing = []
    for line in lines:
        for one in line:
            first = one.first_column = one.last_column = bisect_right(borders, one.left + 1)
            if first < len(borders) and one.right - 1 > borders[first]:
                crossing.append(one)
            else:
                if one.left < lefts[first]:
                    lefts[first] = one.left
                if one.right > rights[first]:
                    rights[first] = one.right
    edges = [min(line[0].left for line in lines), *borders, max(line[-1].right for line in lines)]
    for column, (left, right) in enumerate(pairwise(edges)):
        if lefts[column] > rights[column]:
            lefts[column], rights[column] = left, right
    for one in crossing:
        own = bisect_right(borders, (one.left + one.right) / 2)
        one.first_column = min(bisect_right(rights, one.left + 1), own)
        one.last_column = max(bisect_left(lefts, one.right - 1) - 1, own)
    for line in lines if crossing else ():
        _keep_apart(line)
    return Columns(borders, [drawn.get(border, []) for border in borders], lefts, rights)


def _drawn_borders(lines: list[Line], upright: list[Rule]) -> dict[float, list[Rule]]:
    """The rules that have text on both sides, by their place."""
    left, right = min(line[0].right for line in lines), max(line[-1].left for line in lines)
    middles = [line[0].middle for line in lines]
    drawn: dict[float, list[Rule]] = {}
    place = -inf
    for rule in upright:
        if left - 1 < rule.place < right + 1 and bisect_left(middles, rule.start) < bisect_right(middles, rule.end):
            place = place if rule.place - place <= SNAP else rule.place
            drawn.setdefault(place, []).append(rule)
    return drawn


def _white_borders(lines: list[Line], drawn: list[float]) -> list[float]:
    """Greedy interval stabbing: the next border goes where the open gaps most outnumber the lines that cross."""
    gaps = [(a, b) for line in lines for a, b in pairwise(line) if a.right < b.left]
    unruled = (
        [(a, b) for a, b in gaps if bisect_left(drawn, a.right - 1) == bisect_left(drawn, b.left + 1)]
        if drawn
        else gaps
    )
    if not unruled:
        return []
    fragments = [one for line in lines for one in line]
    lefts, rights = [one.left for one in fragments], [one.right for one in fragments]
    # From here on, a fragment or a gap is a range of the stretches between edges.
    edges = np.array(sorted({*lefts, *rights}))
    weights = np.repeat([ROW if len(line) > 1 else LONE_LINE for line in lines], list(map(len, lines)))
    crossed = _cover(len(edges), edges.searchsorted(lefts), edges.searchsorted(rights), weights)
    firsts, stops = edges.searchsorted([a.right for a, _ in unruled]), edges.searchsorted([b.left for _, b in unruled])
    worth = np.array([ROW if a.is_value or b.is_value else WORD_GAP for a, b in unruled], float)
    cost = crossed - 1e-6 * (edges[1:] - edges[:-1])  # of equal stretches, the widest is taken
    # A table that draws its columns has gaps inside them too: in justified text, or after the number of an item.
    is_drawn = len(unruled) < (1 - RULED_SHARE) * len(gaps)
    borders: list[float] = []
    while len(borders) < MOST_COLUMNS:
        votes = _cover(len(edges), firsts, stops, worth)
        best = int(np.where(votes, votes - cost, -1).argmax())
        if not 0 < votes[best] >= crossed[best]:
            break
        border = float(edges[best] + edges[best + 1]) / 2
        if not (is_drawn and _is_minor(border, drawn, fragments, votes[best] / ROW)):
            borders.append(border)
        worth[(firsts <= best) & (best < stops)] = 0
    return borders


def _cover(edges: int, starts: np.ndarray, ends: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight of the intervals over each stretch between two edges."""
    return (np.bincount(starts, weights, edges) - np.bincount(ends, weights, edges))[:-1].cumsum()


def _is_minor(border: float, drawn: list[float], fragments: list[Fragment], rows: float) -> bool:
    """Whether a border through so many rows would part fewer than half of the lines of its ruled column."""
    index = bisect_left(drawn, border)
    left, right = [-inf, *drawn][index], [*drawn, inf][index]
    return rows <= 2 or 3 * rows < sum(one.left > left - 1 and one.right < right + 1 for one in fragments)


def _cut(sheet: Sheet, fragment: Fragment, borders: list[float]) -> list[Fragment]:
    """Part a fragment at a space on a border, if that space is wide or a number follows it."""
    crossed = borders[bisect_right(borders, fragment.left) : bisect_left(borders, fragment.right)]
    if not crossed or fragment.stop - fragment.first < 2:
        return [fragment]
    words = slice(fragment.first, fragment.stop)
    boxes, spans = sheet.boxes[words].tolist(), sheet.spans[words].tolist()
    gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
    for index, gap in enumerate(gaps):
        end, start = spans[index][1], spans[index + 1][0]
        reach = fragment.height / 2
        if start < fragment.end and any(boxes[index][2] - reach < x < boxes[index + 1][0] + reach for x in crossed):
            rest = sheet.reading.text[start : fragment.end]
            is_wide = gap > WIDE_SPACE * fragment.height and (gap > 1.3 * min(gaps) or len(gaps) == len(crossed))
            is_number = is_value(rest) and rest[-1].isdigit() and (fragment.is_value or "." in rest or "," in rest)
            if is_wide or is_number:
                head, tail = (
                    part_of(sheet, fragment, fragment.start, end),
                    part_of(sheet, fragment, start, fragment.end),
                )
                return [head, *_cut(sheet, tail, [x for x in crossed if x > tail.left + reach])]
    return [fragment]


def _without_empty_columns(lines: list[Line], borders: list[float], drawn: dict[float, list[Rule]]) -> list[float]:
    """A column that holds nothing, or one stray word, loses a border: a white one, or else the shorter."""
    columns: list[list[Fragment]] = [[] for _ in range(len(borders) + 1)]
    for line in lines:
        for one in line:
            columns[bisect_right(borders, (one.left + one.right) / 2)].append(one)
    filled = [
        number
        for number, own in enumerate(columns)
        if len(own) > 1 or (own and (drawn or not (own[0].text.isalpha() and own[0].text.islower())))
    ]
    lengths = {x: sum(rule.end - rule.start for rule in drawn.get(x, ())) for x in borders}
    return [max(borders[a:b], key=lengths.__getitem__) for a, b in pairwise(filled)]


def _keep_apart(line: Line) -> None:
    """A long fragment gives way where it reaches into the column of its neighbour."""
    for a, b in pairwise(line):
        if a.last_column >= b.first_column:
            if b.last_column > a.last_column:
                b.first_column = a.last_column + 1
            elif a.first_column < b.first_column:
                a.last_column = b.first_column - 1
