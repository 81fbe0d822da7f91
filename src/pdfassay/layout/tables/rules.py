"""Joining the strokes of a page into whole rules, and rules that meet into frames."""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import NamedTuple

from pdfassay.arrays import Box, Boxes

SNAP = 3.0  # points; strokes that are closer are one rule, as are the two lines of a double rule
MOST_RULES = 600  # in either direction; more make a drawing


class Rule(NamedTuple):
    place: float  # the y of a level rule, or the x of an upright one
    start: float
    end: float


class Ruling(NamedTuple):
    """Rules, sorted by place."""

    level: list[Rule]
    upright: list[Rule]

    def within(self, box: Box, margin: float) -> "Ruling":
        """The rules that run through a box, or no further than `margin` beside it."""
        left, top, right, bottom = box
        return Ruling(
            [r for r in self.level if top - margin <= r.place <= bottom + margin and r.start < right and r.end > left],
            [
                r
                for r in self.upright
                if left - margin <= r.place <= right + margin and r.start < bottom and r.end > top
            ],
        )


def join_strokes(strokes: Boxes) -> Ruling:
    level, upright = [], []
    for left, top, right, bottom in strokes.tolist():
        if right - left > bottom - top:
            level.append(((top + bottom) / 2, left, right))
        else:
            upright.append(((left + right) / 2, top, bottom))
    ruling = Ruling(_join(level), _join(upright))
    return ruling if max(map(len, ruling)) <= MOST_RULES else Ruling([], [])


def _join(strokes: list[tuple[float, float, float]]) -> list[Rule]:
    """Strokes of one direction that lie on one line and touch become one rule."""
    lines: list[list[tuple[float, float, float]]] = []
    for stroke in sorted(strokes):
        if not lines or stroke[0] - lines[-1][-1][0] > SNAP:
            lines.append([])
        lines[-1].append(stroke)
    rules = []
    for line in lines:
        (place, start, end), *others = sorted(line, key=itemgetter(1))
        for other_place, other_start, other_end in others:
            if other_start > end + SNAP:
                rules.append(Rule(place, start, end))
                place, start = other_place, other_start
            if other_end > end:
                end = other_end
        rules.append(Rule(place, start, end))
    return sorted(rules)


def find_stacks(ruling: Ruling) -> list[list[Rule]]:
    """Sets of three or more level rules that start and end together, and make no frame."""
    stacks: dict[tuple[int, int], list[Rule]] = {}
    for rule in ruling.level:
        start, end = round(rule.start / SNAP), round(rule.end / SNAP)
        near = ((start + a, end + b) for a in (0, -1, 1) for b in (0, -1, 1))
        stacks.setdefault(next((key for key in near if key in stacks), (start, end)), []).append(rule)
    return [stack for stack in stacks.values() if len(stack) > 2 and not _is_framed(stack, ruling.upright)]


def _is_framed(stack: list[Rule], upright: list[Rule]) -> bool:
    """Whether an upright rule closes a stack at the side, or runs all through it."""
    (first, left, right), last = stack[0], stack[-1].place
    return any(
        (abs(x - left) < 2 * SNAP and top < last and first < bottom and bottom - top > 3 * SNAP)
        or (left < x < right and top - SNAP < first and last < bottom + SNAP)
        for x, top, bottom in upright
    )


def find_frames(ruling: Ruling) -> list[Box]:
    """The box around each connected set of rules that has an upright one inside it, smallest first."""
    places = [rule.place for rule in ruling.upright]
    groups: list[tuple[list[Rule], set[int]]] = []  # level rules, and the indexes of the upright ones that they meet
    for rule in ruling.level:
        near = range(bisect_left(places, rule.start - SNAP), bisect_right(places, rule.end + SNAP))
        level = [rule]
        met = {n for n in near if ruling.upright[n].start - SNAP <= rule.place <= ruling.upright[n].end + SNAP}
        for group in [group for group in groups if not met.isdisjoint(group[1])]:
            groups.remove(group)
            level += group[0]
            met |= group[1]
        if met:
            groups.append((level, met))
    frames = []
    for level, met in groups:
        (ys, lefts, rights), (xs, tops, bottoms) = (
            zip(*level, strict=True),
            zip(*[ruling.upright[n] for n in met], strict=True),
        )
        left, right = min(lefts), max(rights)
        if any(left + 2 * SNAP < x < right - 2 * SNAP for x in xs):
            frames.append((left, min(tops + ys), right, max(bottoms + ys)))
    return sorted(frames, key=lambda box: (box[2] - box[0]) * (box[3] - box[1]))
