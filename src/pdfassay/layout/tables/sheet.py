"""A page as the table finder sees it: words and rules, turned so that rows run level from left to right."""

import re
from dataclasses import dataclass

import numpy as np

from pdfassay.arrays import Boxes, Floats, Spans, no_boxes
from pdfassay.layout.lines import SLOPE
from pdfassay.layout.tables.rules import Ruling, join_strokes
from pdfassay.layout.upright import LEAST_SKEW, Indexes
from pdfassay.page.model import Reading, Surface

# Text without boxes is given those of a typewriter, in points.
LETTER, HEIGHT, LEADING = 6, 10, 12
TAB_STOP = 1000  # letters from one bar or tab to the next, which is more than a cell holds

_WORD = re.compile(r"[^\s|]+")
_STOP = re.compile(r"[|\t]")
_TYPED_RULE = re.compile(r"[\s|+:]*(?:[-=_─━═]{3,}[\s|+:┼]*)+")


@dataclass(slots=True)
class Sheet:
    """Word i is reading.text[spans[i, 0]:spans[i, 1]] and stands at boxes[i]."""

    reading: Reading
    spans: Spans
    boxes: Boxes
    ruling: Ruling


def make_sheet(reading: Reading, surface: Surface | None) -> Sheet:
    if len(reading.spans) < 2:
        return _typed(reading)
    boxes, strokes = reading.boxes, surface.rules if surface else no_boxes()
    lines = reading.word_lines
    # The steps from cell to cell show which way rows run, whatever the rest of the page does.
    openers = reading.spans[1:-1, 0].searchsorted(reading.cells[:, 0]) + 1
    openers = openers[lines[openers] == lines[openers - 1]]
    if not len(openers):
        return Sheet(reading, reading.spans, boxes, join_strokes(strokes))
    along = _steps(boxes, openers - 1, openers)
    across = int(2 * np.count_nonzero(abs(along[1]) > abs(along[0])) > len(openers))
    forward = 1 if 2 * np.count_nonzero(along[across] > 0) >= len(openers) else -1
    _, firsts, lasts = reading.line_words
    if across or forward < 0:
        downward = 1 if np.sign(_steps(boxes, lasts[:-1], firsts[1:])[1 - across]).sum() >= 0 else -1
        boxes, strokes = (_turned(one, across, forward, downward) for one in (boxes, strokes))
    if reading.source == "ocr" or (surface and surface.scanned):
        slope = _slope(*_steps(boxes, firsts, lasts))
        boxes, strokes = _levelled(boxes, slope), _levelled(strokes, slope)
    return Sheet(reading, reading.spans, boxes, join_strokes(strokes))


def _turned(boxes: Boxes, across: int, forward: int, downward: int) -> Boxes:
    """With axis `across` as x, and each axis mirrored if its sign is negative."""
    corners = boxes.reshape(-1, 2, 2)[..., [across, 1 - across]] * np.array((forward, downward), np.float32)
    return np.sort(corners, axis=1).reshape(-1, 4)


def _steps(boxes: Boxes, starts: Indexes, ends: Indexes) -> Floats:
    """Two rows: twice the distance in x and in y from the middles of some boxes to those of others."""
    moves = (boxes.take(ends, 0) - boxes.take(starts, 0)).T
    return moves[:2] + moves[2:]


def _slope(run: Floats, rise: Floats) -> float:
    """The median slope of the longer lines."""
    long = (run > np.median(run) / 2) & (abs(rise) < SLOPE * run)
    return float(np.median(rise[long] / run[long])) if long.any() else 0.0


def _levelled(boxes: Boxes, slope: float) -> Boxes:
    if abs(slope) < LEAST_SKEW:
        return boxes
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    levelled: Boxes = boxes + np.stack([slope * y, -slope * x] * 2, axis=1)
    return levelled


def _typed(reading: Reading) -> Sheet:
    """Bars and tabs move to the next stop, unless spaces align the line. A line of dashes is a rule."""
    spans, boxes, strokes = [], [], []
    top = 0
    for line, offset in zip(reading.lines, reading.line_starts, strict=False):
        is_rule = _TYPED_RULE.fullmatch(line)
        stops = [stop.end() for stop in _STOP.finditer(line)]
        passed = shift = 0
        for word in _WORD.finditer(line):
            start, end = word.span()
            while passed < len(stops) and stops[passed] <= start:
                passed += 1
                shift = passed * TAB_STOP - start
            left, right = LETTER * (start + shift), LETTER * (end + shift)
            if is_rule:
                strokes.append(
                    (0, top - 1, LETTER * TAB_STOP * (len(stops) + 1), top - 1)
                    if stops
                    else (left, top - 1, right, top - 1)
                )
            else:
                spans.append((offset + start, offset + end))
                boxes.append((left, top, right, top + HEIGHT))
        top += 0 if is_rule else LEADING
    return Sheet(
        reading,
        np.array(spans, np.int32).reshape(-1, 2),
        np.array(boxes, np.float32).reshape(-1, 4),
        join_strokes(np.array(strokes, np.float32).reshape(-1, 4)),
    )
