"""Turning words so that their lines run level from left to right."""

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.layout.scripts import has_right_to_left
from pdfassay.page.model import Words

Indexes = NDArray[np.intp]

OBLIQUE = 4  # beside the quarter turns 0 to 3: text at another angle, such as a watermark or a label on a map
TILT = 12.0  # degrees from a quarter turn that still count as that turn
SKEW_LINES = 4  # lines that it takes to measure a skew
LONG_LINE = 8.0  # in heights; a shorter line says little about its slope
LEAST_SKEW = 0.001  # a smaller slope moves nothing by a point across a page
MARGIN_STEP = 5  # lines apart at which a margin is compared


def quarter_turns(words: Words) -> Indexes | None:
    """How far each word is turned clockwise, or None if all are upright."""
    if words.angles is None:
        turns = _inferred_turns(words)
    elif np.count_nonzero(words.angles):
        nearest = (words.angles / 90).round()
        turns = np.where(abs(words.angles - 90 * nearest) <= TILT, nearest % 4, OBLIQUE).astype(np.intp)
    else:
        return None
    return turns if np.count_nonzero(turns) else None


def _inferred_turns(words: Words) -> Indexes:
    """From the way each of the engine's lines advances. A word alone goes with most of the page."""
    first, last = _line_ends(words.lines)
    dx, dy = ((words.boxes[last, :2] + words.boxes[last, 2:]) - (words.boxes[first, :2] + words.boxes[first, 2:])).T
    counts = last - first + 1
    turns = np.where(abs(dx) >= abs(dy), 0, np.where(dy > 0, 1, 3))
    # Leftward lines are upside down, unless their script runs that way.
    if not has_right_to_left("".join(words.text)):
        turns[(turns == 0) & (dx < 0)] = 2
    turns[counts == 1] = np.bincount(turns, counts - 1).argmax()
    by_word: Indexes = turns.repeat(counts)
    return by_word


def _line_ends(lines: NDArray[np.int32]) -> tuple[Indexes, Indexes]:
    last = np.append((lines[1:] != lines[:-1]).nonzero()[0], len(lines) - 1)
    return np.append(0, last[:-1] + 1), last


def turned(boxes: Boxes, turns: int) -> Boxes:
    """The boxes as they stand once the page is turned back by this many quarter turns."""
    for _ in range(turns % OBLIQUE):
        boxes = boxes[:, [1, 2, 3, 0]] * np.array((1, -1, 1, -1), np.float32)
    return boxes


def straightened(boxes: Boxes, lines: NDArray[np.int32]) -> Boxes:
    """Undo the skew of a scan. Slope and margin are measured apart, as some OCR layers level only the lines."""
    if len(boxes) < 2 * SKEW_LINES or _is_typeset(boxes):
        return boxes
    first, last = _line_ends(lines)
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    height = _middle(boxes[:, 3] - boxes[:, 1])
    run = x[last] - x[first]
    long = abs(run) > LONG_LINE * height
    slope = _middle((y[last] - y[first])[long] / run[long]) if np.count_nonzero(long) >= SKEW_LINES else 0.0

    left, level = boxes[first[long], 0], y[first[long]]
    drift, drop = left[MARGIN_STEP:] - left[:-MARGIN_STEP], level[MARGIN_STEP:] - level[:-MARGIN_STEP]
    margin = (drop > height) & (abs(drift) < 0.04 * drop)
    lean = _middle(drift[margin] / drop[margin]) if np.count_nonzero(margin) >= 3 * SKEW_LINES else -slope
    if max(abs(slope), abs(lean)) < LEAST_SKEW:
        return boxes
    level_boxes: Boxes = boxes - np.stack([lean * y, slope * x] * 2, axis=1)
    # The box of a tilted word is taller than the word.
    excess = np.minimum(abs(slope) * (boxes[:, 2] - boxes[:, 0]), 0.6 * (boxes[:, 3] - boxes[:, 1])) / 2
    level_boxes[:, 1] += excess
    level_boxes[:, 3] -= excess
    return level_boxes


def _is_typeset(boxes: Boxes) -> bool:
    """Whether most words share their baseline and size exactly with the next, as no OCR's do."""
    same = (boxes[1:, 3] == boxes[:-1, 3]) & (boxes[1:, 1] == boxes[:-1, 1])
    return bool(np.count_nonzero(same) * 10 > 7 * len(boxes))


def _middle(values: NDArray[np.float32]) -> float:
    return float(np.sort(values)[len(values) // 2])
