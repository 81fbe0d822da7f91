"""The columns of a table: parted by upright rules, and by white space that few lines cross."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pdfassay.layout.tables.fragments import Fragment, Line, is_value, part_of
from pdfassay.layout.tables.rules import SNAP, Rule
from pdfassay.layout.tables.sheet import Sheet

LONE_LINE = 0.3  # what a line of one fragment, such as a title, counts against white space; a row counts 1
WORD_GAP = 0.9  # what a gap between words counts for it, since justified text has such gaps too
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
        for one in [one for one in line if " " in one.text]:
            if len(parts := _cut(sheet, one, borders)) > 1:
                index = line.index(one)
                line[index : index + 1] = parts
    borders = _without_empty_columns(lines, borders, drawn)
    lefts, rights = [np.inf] * (len(borders) + 1), [-np.inf] * (len(borders) + 1)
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
    place = -np.inf
    for rule in upright:
        if left - 1 < rule.place < right + 1 and bisect_left(middles, rule.start) < bisect_right(middles, rule.end):
            place = place if rule.place - place <= SNAP else rule.place
            drawn.setdefault(place, []).append(rule)
    return drawn


def _white_borders(lines: list[Line], drawn: list[float]) -> list[float]:
    """Greedy interval stabbing: the next border goes where the open gaps most outnumber the lines that cross."""
    fragments = [one for line in lines for one in line]
    lefts, rights = np.array([one.left for one in fragments]), np.array([one.right for one in fragments])
    sizes = np.array(list(map(len, lines)))
    is_gap = rights[:-1] < lefts[1:]
    is_gap[sizes.cumsum()[:-1] - 1] = False
    starts, ends = rights[:-1][is_gap], lefts[1:][is_gap]
    is_open = np.searchsorted(drawn, starts - 1) == np.searchsorted(drawn, ends + 1)
    if not is_open.any():
        return []
    # A table that draws its columns has gaps inside them too: in justified text, or after the number of an item.
    is_drawn = is_open.mean() < 1 - RULED_SHARE
    values = np.array([one.is_value for one in fragments])
    starts, ends = starts[is_open], ends[is_open]
    worth = np.where(values[:-1] | values[1:], 1, WORD_GAP)[is_gap][is_open]
    weights = np.where(sizes > 1, 1, LONE_LINE).repeat(sizes)
    edges = np.unique(np.concatenate((lefts, rights)))
    crossed = _cover(len(edges), edges.searchsorted(lefts), edges.searchsorted(rights), weights)
    # From here on a gap is a range of the stretches between edges. Of equal stretches the widest is taken.
    firsts, stops, widths = edges.searchsorted(starts), edges.searchsorted(ends), 1e-6 * np.diff(edges)
    borders: list[float] = []
    while len(firsts) and len(borders) < MOST_COLUMNS:
        votes = _cover(len(edges), firsts, stops, worth)
        best = int(np.where(votes, votes - crossed + widths, -1).argmax())
        if not 0 < votes[best] >= crossed[best]:
            break
        border = float(edges[best] + edges[best + 1]) / 2
        if not (is_drawn and _is_minor(border, drawn, lefts, rights, votes[best])):
            borders.append(border)
        elsewhere = (firsts > best) | (stops <= best)
        firsts, stops, worth = firsts[elsewhere], stops[elsewhere], worth[elsewhere]
    return borders


def _cover(edges: int, starts: np.ndarray, ends: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight of the intervals over each stretch between two edges."""
    changes = np.bincount(starts, weights, edges) - np.bincount(ends, weights, edges)
    return changes.cumsum()[:-1].round(3)


def _is_minor(border: float, drawn: list[float], lefts: np.ndarray, rights: np.ndarray, votes: float) -> bool:
    """Whether a border would part fewer than half of the lines of its ruled column."""
    index = bisect_left(drawn, border)
    left, right = [-np.inf, *drawn][index], [*drawn, np.inf][index]
    fragments = np.count_nonzero((lefts > left - 1) & (rights < right + 1))
    return bool(votes <= 2 or 3 * votes < fragments)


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
    fragments = [one for line in lines for one in line]
    columns = np.searchsorted(borders, [(one.left + one.right) / 2 for one in fragments], "right")
    counts = np.bincount(columns)
    for column in () if drawn else np.flatnonzero(counts == 1).tolist():
        text = fragments[int((columns == column).argmax())].text
        counts[column] = not (text.isalpha() and text.islower())
    filled = np.flatnonzero(counts).tolist()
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
