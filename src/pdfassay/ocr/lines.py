"""Finding the lines and cells that the recogniser reads, and cutting them out of the page."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import around, grow, has_middle_in
from pdfassay.ocr.cleanup import upright_rules
from pdfassay.ocr.components import ink_mask, whiten
from pdfassay.ocr.line_reading import LineReading, read_line
from pdfassay.ocr.picture import Picture, stretch
from pdfassay.ocr.sheet import Engines, Sheet

# Rows of (x, y, width, height, degrees clockwise): the middle and size of a tilted rectangle, margins included.
Lines = NDArray[np.float32]


class Detection(NamedTuple):
    """The lines of a picture that our clean-up has not touched, and the upright rules that part their cells."""

    picture: Picture
    lines: Lines
    rules: Boxes


# The detector sees letters this many pixels high, but a picture of at least and at most so many pixels.
DETECTOR_LETTER, FEWEST_PIXELS, MOST_PIXELS = 9, 700_000, 2_000_000
# A detected line is about this many letters high.
LINE_HEIGHT = 2.4
# A line so many times as high as most may be two rows.
TALL = 1.5
# In heights of a detected line: a gap that parts two cells, and the shortest stretch between sure words that is read.
CELL_GAP, SHORTEST_STRETCH = 0.9, 1.0
# In heights of the print: the margin that the recogniser gets, and how close and how far attached ink can be.
MARGIN, ATTACHED, FURTHEST = 0.22, 0.7, 2.5
# In heights of a line, from middle to middle: a decimal point stands closer to its digit.
LOOSE_POINT = 0.55


def detect_lines(picture: Picture, engines: Engines, type_size: float) -> Detection:
    """The level lines and cells on a picture, from top to bottom."""
    factor = DETECTOR_LETTER / (type_size * picture.scale)
    least, most = (math.sqrt(pixels / picture.pixels.size) for pixels in (FEWEST_PIXELS, MOST_PIXELS))
    factor = min(max(factor, min(least, 1.6 * factor)), most)
    small = picture.scaled(factor, factor)
    lines = engines.find_lines(small.pixels)
    tilt = math.degrees(math.atan2(small.matrix[1, 0], small.matrix[0, 0]))
    lines[:, :2] = lines[:, :2] @ small.matrix[:2, :2].T + small.matrix[:2, 2]
    lines[:, 2:4] /= small.scale
    # The tilt of a short line is only noise.
    lines[:, 4] = np.where(lines[:, 2] > 5 * lines[:, 3], lines[:, 4] + tilt, 0)
    if len(lines):
        lines = lines[(lines[:, 3] < 1.5 * lines[:, 2]) | (lines[:, 3] < 2 * np.median(lines[:, 3]))]
        tall = lines[:, 3] > TALL * np.median(lines[:, 3])
        lines = np.vstack([lines[~tall], *(_rows_of(picture, line) for line in lines[tall])])
    return Detection(picture, lines[np.argsort(lines[:, 1], kind="stable")], upright_rules(picture, type_size))


def lies_on(boxes: Boxes, line: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Which boxes have their middle on a line."""
    x, y, width, height, degrees = line.tolist()
    across, down = (boxes[:, 0] + boxes[:, 2]) / 2 - x, (boxes[:, 1] + boxes[:, 3]) / 2 - y
    return np.asarray(
        (np.abs(across) < width / 2) & (np.abs(down - across * math.tan(math.radians(degrees))) < 0.35 * height)
    )


def read_stretches(
    found: Detection, engines: Engines, line: NDArray[np.float32], sure: Boxes, doubtful: Boxes
) -> list[LineReading]:
    """Read a detected line cell by cell, but for the words on it that are sure already."""
    x, y, width, height, degrees = line.tolist()
    strip = found.picture.strip(x, y, width, height, degrees)
    count = len(strip.pixels)
    strip = replace(strip, pixels=whiten(strip.pixels, max(count // 2, 1)))
    places = x + (np.arange(strip.pixels.shape[1]) + 0.5) / strip.scale - width / 2
    inked = ink_mask(strip.pixels)[round(0.25 * count) : round(0.75 * count) + 1].any(axis=0)
    middles = (doubtful[:, 0] + doubtful[:, 2]) / 2

    def read_between(obstacles: Boxes) -> Iterator[LineReading]:
        blocked = ((places > obstacles[:, :1]) & (places < obstacles[:, 2:3])).any(axis=0)
        columns = np.flatnonzero(inked & ~blocked)
        cuts = (np.diff(columns) > CELL_GAP * count) | (np.diff(blocked.cumsum()[columns]) > 0)
        for part in np.split(columns, np.flatnonzero(cuts) + 1) if len(columns) else ():
            left, right = places[part[[0, -1]]].tolist()
            is_sliver = right - left < (SHORTEST_STRETCH if len(sure) else 0.12) * height
            if not is_sliver or ((middles > left - 0.1 * height) & (middles < right + 0.1 * height)).any():
                yield read_line(_columns(strip, int(part[0]), int(part[-1]) + 1), engines)

    taken, rules = grow(sure, 0.05 * height, 0), found.rules[(found.rules[:, 1] < y) & (found.rules[:, 3] > y)]
    cells = list(read_between(np.vstack([taken, rules])))
    # The first letters of a list's items can look like a rule. Words need no rule to part them.
    text = "".join(cell.text for cell in cells)
    return list(read_between(taken)) if len(rules) and sum(map(str.isalpha, text)) > 0.7 * len(text) else cells


def read_at(sheet: Sheet, place: Boxes, bounds: Boxes) -> LineReading | None:
    """Read the print in a word's box, and the signs, digits and symbols that touch it. None where it has no ink.

    Nothing is read past `bounds`, such as upright rules.
    """
    left, top, right, bottom = place[0].tolist()
    area = grow(place, (FURTHEST + 1) * (bottom - top), bottom - top)
    beside = bounds[(bounds[:, 1] < bottom) & (bounds[:, 3] > top)]
    area[0, 0] = beside[beside[:, 0] < left, 2].clip(max=left).max(initial=area[0, 0])
    area[0, 2] = beside[beside[:, 2] > right, 0].clip(min=right).min(initial=area[0, 2])
    nearby = sheet.picture.cropped(area)
    if (ink := _ink_of_line(nearby, place)) is None:
        return None
    own, attached = ink
    size = max(float(attached[0, 3] - attached[0, 1]), 0.6 * sheet.type_size)
    rim = 0.06 * size
    crop = nearby.cropped(grow(attached, rim, rim + (size - float(attached[0, 3] - attached[0, 1])) / 2))
    margin = MARGIN * size * crop.scale
    line = read_line(crop.framed(margin, margin), sheet.engine)
    return _with_attached_signs(line, float(own[0, 0]), float(own[0, 2]))


def ink_within(picture: Picture, places: Boxes) -> Boxes:
    """Each box drawn tight around the ink that has its middle in it."""
    found = places.copy()
    for index, place in enumerate(places):
        reach = float(place[3] - place[1]) / 2
        blots = picture.cropped(grow(place[None], reach, reach / 2)).blots()
        if (own := has_middle_in(blots, place)).any():
            found[index] = around(blots[own])[0]
    return found


def _rows_of(picture: Picture, line: NDArray[np.float32]) -> Lines:
    """A detected line, or the rows that it joins, which bare paper parts."""
    x, y, width, height, degrees = line.tolist()
    strip = picture.strip(x, y, width, height, degrees)
    ink = ink_mask(strip.pixels).sum(axis=1)
    edges = np.flatnonzero(np.diff(ink > 0.2 * np.percentile(ink, 90), prepend=False, append=False)).reshape(-1, 2)
    sizes = edges[:, 1] - edges[:, 0]
    whole = (sizes > 0.7 * sizes.max(initial=0)) & (edges[:, 0] > 0) & (edges[:, 1] < len(ink))
    if whole.sum() < 2 or sizes.max() < 0.15 * len(ink):
        return line[None]
    rows = [
        (x, y - height / 2 + (top + bottom) / 2 / strip.scale, width, 1.6 * (bottom - top) / strip.scale, degrees)
        for top, bottom in edges[whole]
    ]
    return np.array(rows, np.float32)


def _columns(strip: Picture, start: int, stop: int) -> Picture:
    """Some columns of a strip, with white paper on either side."""
    start = max(start - 1, 0)
    part = Picture(strip.pixels[:, start : stop + 1], strip.matrix @ stretch(1, 1, start, 0), strip.angle)
    return part.framed(0.12 * len(strip.pixels), 0)


def _ink_of_line(picture: Picture, place: Boxes) -> tuple[Boxes, Boxes] | None:
    """The box around the ink in a place, and the same with the ink that follows closely on either side."""
    blots = picture.blots()
    left, top, right, bottom = place[0].tolist()
    inside = np.minimum(blots[:, 2], right) - np.maximum(blots[:, 0], left)
    own = inside > 0.4 * np.minimum(blots[:, 2] - blots[:, 0], right - left)
    # A font's box reaches into the lines above and below, so the letters in its middle say where the line is.
    middles, reach = (blots[:, 1] + blots[:, 3]) / 2, 0.3 * (bottom - top)
    held = own & (top < middles) & (middles < bottom)
    if held.any() and (np.abs(middles[held] - (top + bottom) / 2) >= reach).all():
        # The boxes of a scan's layer may sit a third of their height too low.
        shift = float(np.median(middles[held])) - (top + bottom) / 2
        top, bottom = top + shift, bottom + shift
    blots = np.clip(blots, (-np.inf, top - reach) * 2, (np.inf, bottom + reach) * 2).astype(np.float32)
    letters = own & (np.abs(middles - (top + bottom) / 2) < reach)
    if not letters.any():
        return None
    _, top, _, bottom = around(blots[letters])[0].tolist()
    level = np.abs(middles - (top + bottom) / 2) < 0.7 * max(bottom - top, 1.5 * reach)
    blots, own = blots[level], own[level]
    attached = ink = around(blots[own])
    size = float(ink[0, 3] - ink[0, 1])
    near = blots[(blots[:, 0] > ink[0, 0] - FURTHEST * size) & (blots[:, 2] < ink[0, 2] + FURTHEST * size)]
    while ((gaps := np.maximum(near[:, 0] - attached[0, 2], attached[0, 0] - near[:, 2])) < ATTACHED * size).any():
        attached, near = around(np.vstack([attached, near[gaps < ATTACHED * size]])), near[gaps >= ATTACHED * size]
    return ink, attached


def _with_attached_signs(line: LineReading, left: float, right: float) -> LineReading:
    """The stretch between two places, and what touches it up to the next space, or to a letter beside a digit."""
    height = line.box[3] - line.box[1]
    places = [line.place_of(mark) for mark in line.marks]
    first, stop = np.searchsorted(places, (left - height / 12, right + height / 12)).tolist()
    marks = [mark.text for mark in line.marks]

    def belongs(outer: int, inner: int) -> bool:
        # A point that stands apart is the last of a leader, or dirt.
        is_loose = marks[outer] == "." and abs(places[outer] - places[inner]) > LOOSE_POINT * height
        is_word = marks[outer].isalpha() and marks[inner].isdigit()
        return not (marks[outer].isspace() or marks[inner].isspace() or is_word or is_loose)

    while 0 < first < stop and belongs(first - 1, first):
        first -= 1
    while first < stop < len(marks) and belongs(stop, stop - 1):
        stop += 1
    return line.part(first, stop)
