"""Picking, joining and weighing words that a reader gave."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from pdfassay.records.arrays import Floats, no_boxes
from pdfassay.records.pages import Words
from pdfassay.recovery.blots import enclose

UNSPACED = regex.compile(
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff5e]"
)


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
    chosen = np.arange(len(words.text))[which]
    return Words([words.text[i] for i in chosen], words.boxes[chosen], words.lines[chosen], sureness(words)[chosen])


def join(parts: Sequence[Words]) -> Words:
    """One after another. Each word keeps its line number."""
    parts = [no_words(), *parts]
    return Words(
        [word for part in parts for word in part.text],
        np.concatenate([part.boxes for part in parts]),
        np.concatenate([part.lines for part in parts]),
        np.concatenate([sureness(part) for part in parts]),
    )


def on_line(words: Words, line: int) -> Words:
    return Words(words.text, words.boxes, np.full(len(words.text), line, np.int32), words.confidences)


def renumbered(words: Words) -> Words:
    """Lines counted from 0 in the order that the words stand in."""
    lines = np.cumsum(np.diff(words.lines, prepend=words.lines[:1]) != 0, dtype=np.int32)
    return Words(words.text, words.boxes, lines, words.confidences)


def glue_unspaced(words: Words) -> Words:
    """Tesseract makes a word of each syllable or character in scripts that are written without spaces."""
    ends = np.array([bool(UNSPACED.match(word[-1])) for word in words.text[:-1]], bool)
    starts = np.array([bool(UNSPACED.match(word[0])) for word in words.text[1:]], bool)
    if not (ends & starts).any():
        return words
    heights = words.boxes[:, 3] - words.boxes[:, 1]
    close = words.boxes[1:, 0] - words.boxes[:-1, 2] < 0.4 * np.maximum(heights[1:], heights[:-1])
    opens = np.concatenate([[True], ~(ends & starts & close & (np.diff(words.lines) == 0))])
    groups, firsts = np.cumsum(opens) - 1, np.flatnonzero(opens)
    text = ["".join(words.text[start:end]) for start, end in pairwise([*firsts, len(opens)])]
    confidences = (np.bincount(groups, sureness(words)) / np.bincount(groups)).astype(np.float32)
    return Words(text, enclose(words.boxes, groups), words.lines[firsts], confidences)
