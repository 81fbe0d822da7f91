"""Marks that Tesseract confuses and their ink tells apart: a stop and a comma, and a sans-serif I and a bar."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import grow, has_middle_in
from pdfassay.ocr.sheet import Sheet
from pdfassay.page.model import Words

# In heights of a letter: the largest speck, the lowest letter, and how far a stop's foot may be from the baseline.
SPECK, LOWEST_LETTER, ON_BASELINE = 0.12, 0.6, 0.12
# A typewriter's stop hangs lower, but under this share as low as its commas. So many of those are measured.
HANGING, MEASURED = 0.6, 7
# Neither side of a stop is longer than so many times the other.
ROUND = 1.3
# In heights of a letter: a capital's height, and the widest space after it.
CAPITAL, WIDEST_SPACE = (0.9, 1.7), 1.2
_BAR = re.compile(r"""([("“‘]?)\|(?:(['’](?:d|ll|m|ve))|([a-z]+['’]?t?))?""")


class _Mark(NamedTuple):
    is_round: bool
    drop: float  # of its foot below the baseline, in heights of a letter


def with_printed_stops(words: Words, sheet: Sheet) -> Words:
    """Make a stop of each comma that is a round dot on the baseline, where no small letter follows."""
    sure, doubtful = list[int](), list[int]()
    for index, (word, following) in enumerate(pairwise([*words.text, ""])):
        if word.endswith(",") and word[:-1].rstrip(")]")[-1:].isalpha():
            (sure if following[:1].islower() else doubtful).append(index)
    dots = {at: mark for at in doubtful if (mark := _last_mark(sheet, words.boxes[at])) and mark.is_round}
    if not dots:
        return words
    commas = [mark.drop for at in sure[:MEASURED] if (mark := _last_mark(sheet, words.boxes[at]))]
    lowest = max(ON_BASELINE, HANGING * median(commas or [0]))
    stops = {at for at, mark in dots.items() if -ON_BASELINE <= mark.drop <= lowest}
    return replace(words, text=[f"{word[:-1]}." if at in stops else word for at, word in enumerate(words.text)])


def with_printed_pronouns(words: Words, sheet: Sheet) -> Words:
    """Make an I of each bar that has a capital's height and stands before a word, on its baseline."""
    text, size = list(words.text), sheet.type_size
    for index, (word, following) in enumerate(pairwise(words.text)):
        if (bar := _BAR.fullmatch(word)) is None or not following.lstrip("'’")[:1].isalpha():
            continue
        box, after = words.boxes[index : index + 2]
        blots = _blots(sheet, box)
        blots = blots[blots[:, 3] - blots[:, 1] > LOWEST_LETTER * size]
        baseline = _baseline(_blots(sheet, after), size)
        if len(blots) and baseline is not None and 0 <= after[0] - box[2] < WIDEST_SPACE * size:
            _, top, _, bottom = blots[0].tolist()
            if abs(bottom - baseline) <= ON_BASELINE * size and CAPITAL[0] < (bottom - top) / size < CAPITAL[1]:
                text[index] = f"{bar[1]}I{bar[2] or ''} {bar[3] or ''}".strip()
    return replace(words, text=text)


def _last_mark(sheet: Sheet, box: Boxes) -> _Mark | None:
    blots = _blots(sheet, box)
    if (baseline := _baseline(blots[:-1], sheet.type_size)) is None:
        return None
    sides = blots[-1, 2:] - blots[-1, :2]
    return _Mark(bool(sides.max() <= ROUND * sides.min()), (float(blots[-1, 3]) - baseline) / sheet.type_size)


def _blots(sheet: Sheet, box: Boxes) -> Boxes:
    """The ink of a word, from left to right and without specks."""
    size, speck = sheet.type_size, SPECK * sheet.type_size
    blots = sheet.picture.cropped(grow(box[None], size / 3, size / 3)).blots()
    blots = blots[has_middle_in(blots, grow(box, speck, speck)) & ((blots[:, 2:] - blots[:, :2]).max(axis=1) > speck)]
    return np.asarray(blots[np.argsort(blots[:, 2])])


def _baseline(blots: Boxes, size: float) -> float | None:
    feet = blots[blots[:, 3] - blots[:, 1] > LOWEST_LETTER * size, 3]
    return float(np.percentile(feet, 25)) if len(feet) else None  # some letters have tails
