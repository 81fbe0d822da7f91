"""The place and type of each line of a reading, from which the roles of its blocks are told."""

from dataclasses import dataclass

import numpy as np

from pdfassay.layout.upright import turned
from pdfassay.page.model import Reading

PROSE_CHARACTERS = 45  # a line of prose has as many, even in a column of a journal
CHARACTER_WIDTH = 0.5  # in heights, for text that came without boxes


@dataclass(slots=True)
class Line:
    number: int
    text: str  # without the white space at its ends
    left: float
    right: float
    middle: float  # of its height
    size: float  # the mean height of its words
    bold: bool  # all of it, give or take a number or a sign

    @property
    def is_long(self) -> bool:
        """Whether it has enough text for a full line of prose. A character of an unspaced script counts as more."""
        return len(self.text) >= PROSE_CHARACTERS or self.right - self.left > PROSE_CHARACTERS * 0.4 * self.size

    @property
    def is_sideways(self) -> bool:
        """Whether it runs up or down the page, in which case its size is that of no type."""
        return self.right - self.left < self.size and len(self.text) > 3


def place_lines(reading: Reading, exact: bool) -> dict[int, Line]:
    """The lines that are not blank, by number. A page that is printed sideways is measured upright.

    Bold type counts only where the boxes are `exact`: an OCR layer's fonts are guesses.
    """
    if not len(reading.spans):
        return {number: _typed_line(number, text) for number, text in enumerate(reading.lines, 1) if text.strip()}
    numbers = reading.word_lines
    firsts = np.concatenate(([0], (numbers[1:] != numbers[:-1]).nonzero()[0] + 1))
    boxes = reading.boxes
    across, down = (boxes[np.append(firsts[1:], 0) - 1, :2] - boxes[firsts, :2]).sum(0).tolist()
    if abs(down) > abs(across):
        boxes = turned(boxes, 1 if down > 0 else 3)
    weights = reading.spans[:, 1] - reading.spans[:, 0]
    totals = np.maximum(np.add.reduceat(weights, firsts), 1)
    heavy = reading.bold if exact and reading.bold is not None else 0
    values = (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1], heavy
    middle, size, bold = (np.add.reduceat(value * weights, firsts) / totals for value in values)
    filled, texts = numbers[firsts].tolist(), reading.lines
    lines = map(
        Line,
        filled,
        [texts[number - 1].strip() for number in filled],
        np.minimum.reduceat(boxes[:, 0], firsts).tolist(),
        np.maximum.reduceat(boxes[:, 2], firsts).tolist(),
        middle.tolist(),
        np.maximum(size, 0.01).tolist(),
        (bold > 0.8).tolist(),
    )
    return dict(zip(filled, lines, strict=True))


def _typed_line(number: int, text: str) -> Line:
    left, right = len(text) - len(text.lstrip()), len(text.rstrip())
    return Line(number, text.strip(), CHARACTER_WIDTH * left, CHARACTER_WIDTH * right, number, 1.0, False)
