"""Picking, joining and weighing words that a reader gave."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Floats, no_boxes
from pdfassay.page.model import Words

SURE = 75  # Tesseract's confidence in a word


def no_words() -> Words:
    return Words([], no_boxes(), np.empty(0, np.int32), np.empty(0, np.float32))


def sureness(words: Words) -> Floats:
    return np.zeros(len(words.text), np.float32) if words.confidences is None else words.confidences


def lengths(words: Words) -> Floats:
    return np.array([len(word) for word in words.text], np.float32)


def mean_confidence(words: Words) -> float:
    """By character, so that a sure comma does not outweigh a doubtful word."""
    return float(np.average(sureness(words), weights=lengths(words))) if words.text else 0.0


def line_confidences(words: Words) -> Floats:
    """For each word, the mean confidence of its line."""
    weights = lengths(words)
    totals = np.bincount(words.lines, weights * sureness(words)) / np.maximum(np.bincount(words.lines, weights), 1)
    return totals[words.lines].astype(np.float32)


def pick(words: Words, which: NDArray[np.bool_] | NDArray[np.intp] | slice) -> Words:
    return words.take(np.arange(len(words.text))[which])


def join(parts: Sequence[Words]) -> Words:
    """One after another. Each word keeps its line number."""
    parts = [no_words(), *parts]
    return Words(
        [word for part in parts for word in part.text],
        np.concatenate([part.boxes for part in parts]),
        np.concatenate([part.lines for part in parts]),
        np.concatenate([sureness(part) for part in parts]),
    )


def renumbered(words: Words) -> Words:
    """Lines counted from 0 in the order that the words stand in."""
    lines = np.cumsum(np.diff(words.lines, prepend=words.lines[:1]) != 0, dtype=np.int32)
    return Words(words.text, words.boxes, lines, words.confidences)


def without_overruns(words: Words) -> Words:
    """Tesseract's box for a word can run on over the next words of its line. It is ended where the next one starts."""
    left, _, right, _ = words.boxes.T
    overruns = (np.diff(words.lines) == 0) & (left[1:] > left[:-1]) & (2 * right[:-1] > left[1:] + right[1:])
    boxes = words.boxes.copy()
    boxes[:-1, 2] = np.where(overruns, left[1:], right[:-1])
    return replace(words, boxes=boxes)


def without_stacks(words: Words) -> Words:
    """Tesseract can take a column of short numbers for a line that runs up the page. A true one has longer words."""
    across, down = np.abs(np.diff(words.boxes[:, :2] + words.boxes[:, 2:], axis=0)).T * (np.diff(words.lines) == 0)
    is_upright = np.bincount(words.lines[1:], down - across, len(words.text)) > 0
    telling = np.array([len(word) > 2 or not word.isascii() for word in words.text]) * (sureness(words) >= SURE)
    is_text = np.bincount(words.lines, lengths(words) * (2 * telling - 1), len(words.text)) > 0
    return pick(words, (is_text | ~is_upright)[words.lines])
