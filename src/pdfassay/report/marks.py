"""Where on a page a piece of served text stands."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import numpy as np

from pdfassay.page.model import Damage, Reading

Box = tuple[float, float, float, float]
Role = Literal["word", "trouble", "match"]


@dataclass(frozen=True, slots=True)
class Mark:
    box: Box  # in points, from the top left of the page as a viewer shows it
    role: Role


def word_boxes(reading: Reading) -> list[Box]:
    return [(left, top, right, bottom) for left, top, right, bottom in reading.boxes.tolist()]


def range_boxes(reading: Reading, start: int, end: int) -> list[Box]:
    """One box for each line of the words that the characters touch. Supplied text has none."""
    touched = np.flatnonzero((reading.spans[:, 0] < end) & (reading.spans[:, 1] > start))
    starts = reading.spans[touched, 0].tolist()
    breaks = [i for i in range(1, len(starts)) if "\n" in reading.text[starts[i - 1] : starts[i]]]
    lines = np.split(reading.boxes[touched], breaks) if starts else []
    return [(*line[:, :2].min(0).tolist(), *line[:, 2:].max(0).tolist()) for line in lines]


def damage_range(reading: Reading, damage: Damage) -> tuple[int, int] | None:
    """The characters of the served text that are damaged, or None for text that is not served."""
    if damage.start is not None and damage.end is not None:
        return damage.start, damage.end
    if damage.first_line is None:
        return None
    ends = [0, *accumulate(len(line) + 1 for line in reading.text.split("\n"))]
    last = min(damage.last_line or damage.first_line, len(ends) - 1)
    return (ends[damage.first_line - 1], ends[last] - 1) if 1 <= damage.first_line <= last else None


def damage_boxes(reading: Reading, damage: Damage) -> list[Box]:
    found = damage_range(reading, damage)
    return range_boxes(reading, *found) if found else []
