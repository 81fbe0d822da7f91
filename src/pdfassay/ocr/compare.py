"""Holding OCR against a digital text layer, which is exact wherever its fonts are sound."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein

from pdfassay.arrays import Boxes
from pdfassay.page.edits import with_words
from pdfassay.page.model import Reading
from pdfassay.text.tokens import unprintable_characters

# OCR of a word is taken to be of that word, and of no neighbour, from this confidence and likeness up.
SURE, ALIKE = 75, 0.6
MOSTLY = 0.6
# One glyph stands for up to this many characters, as the ligature ffi does.
LONGEST_GLYPH = 3


def is_mostly_right(layer: Reading, read: Reading) -> bool:
    """Whether OCR finds most of the layer's letters. It may find much else, such as the labels of a figure."""
    ours, theirs = _pairs(layer.text), _pairs(read.text)
    return (ours & theirs).total() >= MOSTLY * max(ours.total(), 1)


def fill_unmapped(layer: Reading, read: Reading) -> Reading | None:
    """The layer with OCR's characters for those of its glyphs that have none. No other character changes."""
    words = [layer.text[start:end] for start, end in layer.spans.tolist()]
    filled = list(words)
    for index, word in enumerate(words):
        if 0 < 2 * unprintable_characters(word) < len(word):
            near = _in_place(read, layer.boxes[index])
            if len(near) and read.confidences is not None and read.confidences[near].min() >= SURE:
                filled[index] = _filled(word, "".join(read.text[start:end] for start, end in read.spans[near]))
    if filled == words:
        return None
    return replace(with_words(layer, dict(enumerate(filled))), reader=read.reader)


def word_agreement(one: str, other: str) -> float:
    """The share of characters that two texts have in the same words, in whatever order those stand."""
    first, second = Counter(one.split()), Counter(other.split())
    shared = sum(len(word) * count for word, count in (first & second).items())
    return 2 * shared / max(len("".join(one.split())) + len("".join(other.split())), 1)


def letter_agreement(one: str, other: str) -> float:
    """As `word_agreement`, by pairs of neighbouring characters, so that it needs no spaces and forgives a slip."""
    first, second = _pairs(one), _pairs(other)
    return 2 * (first & second).total() / max(first.total() + second.total(), 1)


def _pairs(text: str) -> Counter[tuple[str, str]]:
    return Counter(pairwise("".join(text.split())))


def _in_place(reading: Reading, box: Boxes) -> NDArray[np.intp]:
    shared = np.minimum(reading.boxes[:, 2:], box[2:]) - np.maximum(reading.boxes[:, :2], box[:2])
    smaller = np.minimum(reading.boxes[:, 2:] - reading.boxes[:, :2], box[2:] - box[:2])
    return np.flatnonzero((shared > 0.5 * smaller).all(axis=1))


def _filled(word: str, seen: str) -> str:
    if Indel.normalized_similarity(word, seen) < ALIKE:
        return word
    parts, old, new = [], "", ""
    for change in [*Levenshtein.opcodes(word, seen), None]:
        if change and change.tag != "equal":
            old, new = old + word[change.src_start : change.src_end], new + seen[change.dest_start : change.dest_end]
            continue
        # A digit is never taken from one reading alone.
        fits = len(old) == unprintable_characters(old) and len(old) <= len(new) <= LONGEST_GLYPH * len(old)
        parts += [new if fits and not any(map(str.isdigit, new)) else old]
        parts += [word[change.src_start : change.src_end]] if change else []
        old = new = ""
    return "".join(parts)
