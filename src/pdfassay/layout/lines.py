"""The place and type of each line of a reading, from which the roles of its blocks are told."""

import re
from dataclasses import dataclass

import numpy as np

from pdfassay.layout.upright import turned
from pdfassay.page.model import Reading

PROSE_CHARACTERS = 45  # a line of prose has as many, even in a column of a journal
PROSE_WIDTH = 18  # or is this many heights wide, in a script of broad characters
BOLD = 0.8  # share of a bold line's characters
SLOPE = 0.15  # a steeper line is turned, and not just skewed
CHARACTER_WIDTH = 0.5  # in heights, for text that came without boxes
WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}")


@dataclass(slots=True)
class Line:
    number: int
    text: str  # without the white space at its ends
    left: float
    right: float
    middle: float  # of its height
    size: float  # the mean height of its words
    bold: bool  # all of it, give or take a number or a sign
    is_long: bool  # it has enough text for a full line of prose
    is_turned: bool  # it runs at an angle to the page's text, so its size is that of no type


def place_lines(reading: Reading, exact: bool) -> dict[int, Line]:
    """The lines that are not blank, by number. A page that is printed sideways is measured upright.

    Bold type counts only where the boxes are `exact`: an OCR layer's fonts are guesses.
    """
    if not len(reading.spans):
        return {number: _typed_line(number, text) for number, text in enumerate(reading.lines, 1) if text.strip()}
    (filled, firsts, lasts), boxes = reading.line_words, reading.boxes
    across, down, _, _ = (boxes.take(lasts, 0) - boxes.take(firsts, 0)).sum(0).tolist()
    if abs(down) > abs(across):
        boxes = turned(boxes, 1 if down > 0 else 3)
    _, top, _, bottom = boxes.T
    left, right = np.minimum.reduceat(boxes[:, 0], firsts), np.maximum.reduceat(boxes[:, 2], firsts)
    weights = reading.spans[:, 1] - reading.spans[:, 0]
    letters = np.maximum(np.add.reduceat(weights, firsts), 1)
    size = np.maximum(np.add.reduceat((bottom - top) * weights, firsts) / letters, 0.01)
    heavy = np.add.reduceat(reading.bold * weights, firsts) if exact and reading.bold is not None else 0
    width = right - left
    texts = reading.lines
    lines = map(
        Line,
        filled,
        [texts[number - 1].strip() for number in filled],
        left.tolist(),
        right.tolist(),
        ((top[firsts] + bottom[lasts]) / 2).tolist(),
        size.tolist(),
        (heavy > BOLD * letters).tolist(),
        ((letters + lasts - firsts >= PROSE_CHARACTERS) | (width > PROSE_WIDTH * size)).tolist(),
        ((abs(bottom[lasts] - bottom[firsts]) > SLOPE * width) | ((width < size) & (letters > 3))).tolist(),
    )
    return dict(zip(filled, lines, strict=True))


def _typed_line(number: int, text: str) -> Line:
    left, right = len(text) - len(text.lstrip()), len(text.rstrip())
    return Line(
        number,
        text.strip(),
        CHARACTER_WIDTH * left,
        CHARACTER_WIDTH * right,
        number,
        1.0,
        False,
        right - left >= PROSE_CHARACTERS,
        False,
    )
