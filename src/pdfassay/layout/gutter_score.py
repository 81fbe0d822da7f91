"""The odds that a strip of white space parts two columns of text, and not the cells of a table or the words of a line.

A logistic regression on the shape of the two sides and on the order in which the engine gave them: it goes down one
column and then the next, but across a table. The weights stand in gutter_score.json.
"""

import json
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from pdfassay.layout.flow import runs_on
from pdfassay.layout.pieces import WIDE, Row

WEIGHTS_FILE = Path(__file__).with_suffix(".json")

FULL_LINE = 0.8  # of the side's width
INKED = 0.65  # share of a line of prose that its pieces cover, at least
STRAIGHT = 0.3  # heights that two lines on one margin start apart, at most
FLUSH = 0.15  # heights that the middles of two pieces on one baseline differ by
LINES_PER_SWITCH = 6  # captions and notes drawn out of turn make the engine change sides, but no more often
UNLIKE = 0.5  # the logarithm of two sizes of type that have nothing to do with each other
LEADERS = ("...", ". .", "--", "__", "- -", "_ _")  # the dots that lead the eye from a label to its value


@dataclass(slots=True)
class Slab:
    """Rows that a strip of white space runs through, between two blanks."""

    start: int
    stop: int
    gap: float  # to the row above, in heights
    enclosed: int = 0  # how many of its two ends touch a line that runs across the strip
    rules: int = 0  # rows that a ruling line across the strip parts from the row above
    left: list[Row] = field(default_factory=list)  # the part of each row that is on this side
    right: list[Row] = field(default_factory=list)
    pairs: list[tuple[Row, Row]] = field(default_factory=list)  # the rows with something on both sides


class Features(NamedTuple):
    """Shares run from 0 to 1. Of two values for the two sides, `least` is the smaller and `most` the greater."""

    bias: float
    least_lines: float  # logarithm
    most_lines: float
    least_prose: float  # share of the text in lines that are wide and filled with words
    most_prose: float
    most_running: float  # share that start with a small letter
    flowing: float  # least_lines, times least_prose and the lesser running share
    least_full: float  # share that are about as wide as their side
    most_numbers: float  # share that have a number next to the strip
    twins: float  # the narrower side's width over the other's
    sizes: float  # how far the type of the two sides differs, as the logarithm of a ratio
    least_width: float  # logarithm of heights
    narrowness: float  # by how much the strip is under two heights, over the lines: a river of spaces is short
    straight: float  # share of the right side's lines that start on its margin
    flush: float  # share of the shorter side's lines that share a baseline with the other side
    switches: float  # how often the engine left the left side for the right, for each line of the shorter side
    climbs: float  # logarithm of how often it climbed in doing so, as it does once for columns, and for each tall cell
    one_pass: float  # 1 if it gave all of one side and then all of the other
    read_down: float  # least_lines, times least_prose, where it seldom changed sides
    spills: float  # 1 if it gave them so, and a sentence runs on from the left side into an equal one on the right
    specks: float  # share of one side that is single characters off the baselines, as a binding leaves them
    rules: float  # logarithm of how many ruling lines cross the strip
    enclosed: float  # ends that touch a line across the strip, over the lines of the shorter side


class _Side(NamedTuple):
    prose: float
    running: float
    full: float
    numbers: float
    specks: float
    width: float
    height: float


def log_odds(slabs: list[Slab]) -> float:
    """Positive where the slabs are more likely two columns than not. Both sides must hold something."""
    odds: float = sum(map(mul, _weights(), features_of(slabs)))
    return odds


@cache
def _weights() -> Features:
    return Features(**json.loads(WEIGHTS_FILE.read_bytes()))


def sides(slabs: list[Slab]) -> tuple[list[Row], list[Row]]:
    return [row for slab in slabs for row in slab.left], [row for slab in slabs for row in slab.right]


def features_of(slabs: list[Slab]) -> Features:
    lefts, rights = sides(slabs)
    fewer, more = sorted((len(lefts), len(rights)))
    left, right = _side(lefts, -1), _side(rights, 0)
    height = min(left.height, right.height)
    narrow, broad = sorted((left.width, right.width))
    starts = sorted([row[0].left for row in rights])
    margin = starts[len(starts) // 4]
    strip = (margin - sorted([row[-1].right for row in lefts])[len(lefts) * 3 // 4]) / height
    flush = [(a, b) for slab in slabs for a, b in slab.pairs if abs(a[-1].middle - b[0].middle) < FLUSH * b[0].height]
    visits = [(row[-1].first, False, row[-1].middle) for row in lefts]
    visits += [(row[0].first, True, row[0].middle) for row in rights]
    steps = [(before[2], now[2]) for before, now in pairwise(sorted(visits)) if now[1] > before[1]]
    switching = max(len(steps) - (fewer > 1), 0) / max(fewer - 1, 1)
    running = min(left.running, right.running)
    return Features(
        bias=1.0,
        least_lines=log(fewer),
        most_lines=log(more),
        least_prose=min(left.prose, right.prose),
        most_prose=max(left.prose, right.prose),
        most_running=max(left.running, right.running),
        flowing=log(fewer) * min(left.prose, right.prose) * running,
        least_full=min(left.full, right.full),
        most_numbers=max(left.numbers, right.numbers),
        twins=narrow / broad,
        sizes=min(abs(log(left.height / right.height)), UNLIKE),
        least_width=log(min(max(narrow / height, 1), 2 * WIDE)),
        narrowness=min(max(2 - strip, 0), 1.5) / fewer,
        straight=(sum([abs(start - margin) < STRAIGHT * height for start in starts]) - 1) / len(starts),
        flush=len(flush) / fewer,
        switches=switching,
        climbs=log(max(sum([end - start > height for end, start in steps]), 1)),
        one_pass=float(not switching),
        read_down=log(fewer + 1) * min(left.prose, right.prose) * max(1 - LINES_PER_SWITCH * switching, 0),
        spills=float(not switching and narrow > FULL_LINE * broad and runs_on(lefts[-1][-1], rights[0][0])),
        specks=max(left.specks, right.specks) * (1 - len(flush) / fewer),
        rules=log(max(sum([slab.rules for slab in slabs]), 1)),
        enclosed=sum([slab.enclosed for slab in slabs]) / fewer,
    )


def _side(rows: list[Row], inner: int) -> _Side:
    """`inner` is the index of the piece that is next to the strip."""
    widths = [row[-1].right - row[0].left for row in rows]
    width = max(sorted(widths)[len(rows) * 3 // 4], 0.01)
    height = sorted([row[0].height for row in rows])[len(rows) // 2]
    prose = ink = 0.0
    running = numbers = specks = 0
    for row, own in zip(rows, widths, strict=True):
        first = row[0]
        is_wide = own > WIDE * first.height and not row[-1].text.endswith(LEADERS)
        # By length, so that the labels of a figure count for little.
        length = len(first.text) if len(row) == 1 else sum([len(piece.text) for piece in row])
        ink += length
        prose += length if is_wide and (len(row) == 1 or _is_filled(row, own)) else 0
        running += first.text[0].isalpha() and not first.text[0].isupper()
        numbers += row[inner].text[-1].isdigit() and not row[inner].wide
        specks += length == 1
    full = sum([own >= FULL_LINE * width for own in widths]) - 1  # one line always is
    count = len(rows) + 1  # so that a line or two prove little
    return _Side(
        prose / ink * len(rows) / count, running / count, full / count, numbers / count, specks / count, width, height
    )


def _is_filled(row: Row, width: float) -> bool:
    """A ragged OCR layer breaks a line of prose into many pieces, but they are words, and lie close."""
    inked = sum([piece.right - piece.left for piece in row if not piece.text[-1].isdigit() or piece.wide])
    return inked > INKED * width
