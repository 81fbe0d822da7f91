"""Joining the strokes of a page into whole rules, and rules that meet into frames."""

from typing import NamedTuple

import numpy as np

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
    if not len(strokes):
        return Ruling([], [])
    is_level = strokes[:, 2] - strokes[:, 0] > strokes[:, 3] - strokes[:, 1]
    ruling = Ruling(_join(strokes[is_level]), _join(strokes[~is_level][:, [1, 0, 3, 2]]))
    return ruling if max(map(len, ruling)) <= MOST_RULES else Ruling([], [])


def _join(strokes: Boxes) -> list[Rule]:
    """Level strokes that lie on one line and touch become one rule."""
    if not len(strokes):
        return []
    starts, tops, ends, bottoms = strokes.T.astype(float)
    places = (tops + bottoms) / 2
    ordered = np.sort(places)
    lines = ordered[1:][ordered[1:] - ordered[:-1] > SNAP].searchsorted(places, "right")
    # With the lines laid end to end, one running maximum finds the gaps in them all.
    shifts = lines * (ends.max() - starts.min() + 2 * SNAP)
    order = (starts + shifts).argsort()
    opens = np.ones(len(order), bool)
    opens[1:] = (starts + shifts)[order[1:]] > np.maximum.accumulate((ends + shifts)[order[:-1]]) + SNAP
    firsts = opens.nonzero()[0]
    joined = places[order[firsts]], starts[order[firsts]], np.maximum.reduceat(ends[order], firsts)
    return sorted(map(Rule, *(values.tolist() for values in joined)))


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
    if not ruling.level or not ruling.upright:
        return []
    (y, left, right), (x, top, bottom) = np.array(ruling.level).T[..., None], np.array(ruling.upright).T
    meets = (left - SNAP <= x) & (x <= right + SNAP) & (top - SNAP <= y) & (y <= bottom + SNAP)
    frames = []
    unseen = meets.any(axis=0)
    while unseen.any():
        upright, count = np.arange(len(x)) == unseen.argmax(), 0
        while count < (count := int(upright.sum())):
            level = meets[:, upright].any(axis=1)
            upright = meets[level].any(axis=0)
        unseen &= ~upright
        box = (
            float(left[level].min()),
            float(top[upright].min()),
            float(right[level].max()),
            float(bottom[upright].max()),
        )
        if any(box[0] + 2 * SNAP < place < box[2] - 2 * SNAP for place in x[upright].tolist()):
            frames.append((box[0], min(box[1], float(y[level].min())), box[2], max(box[3], float(y[level].max()))))
    return sorted(frames, key=lambda box: (box[2] - box[0]) * (box[3] - box[1]))
