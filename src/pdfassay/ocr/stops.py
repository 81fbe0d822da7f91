"""Telling a full stop from a comma by its ink. Tesseract makes a comma of about one stop in ten."""

from dataclasses import replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import grow, has_middle_in
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.sheet import Sheet
from pdfassay.page.model import Words

# In heights of a letter: the largest speck, the lowest letter, and how far a stop's foot may be from the baseline.
SPECK, LOWEST_LETTER, ON_BASELINE = 0.12, 0.6, 0.12
# A typewriter's stop hangs lower, but under this share as low as its commas. So many of those are measured.
HANGING, MEASURED = 0.6, 7
# Neither side of a stop is longer than so many times the other.
ROUND = 1.3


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
    commas = [mark.drop for at in sure[: MEASURED * bool(dots)] if (mark := _last_mark(sheet, words.boxes[at]))]
    lowest = max(ON_BASELINE, HANGING * median(commas or [0]))
    stops = {at for at, mark in dots.items() if -ON_BASELINE <= mark.drop <= lowest}
    return replace(words, text=[f"{word[:-1]}." if at in stops else word for at, word in enumerate(words.text)])


def _last_mark(sheet: Sheet, box: Boxes) -> _Mark | None:
    size = sheet.type_size
    nearby = sheet.picture.cropped(grow(box[None], size / 3, size / 3))
    blots = nearby.to_places(find_blots(ink_mask(nearby.pixels))[0])
    sides, speck = blots[:, 2:] - blots[:, :2], SPECK * size
    own = has_middle_in(blots, np.concatenate([box[:2], box[2:] + speck])) & (sides.max(axis=1) > speck)
    order = np.flatnonzero(own)[np.argsort(blots[own, 2])]
    letters = order[:-1][sides[order[:-1], 1] > LOWEST_LETTER * size]
    if not len(letters):
        return None
    mark, baseline = order[-1], np.percentile(blots[letters, 3], 25)  # other letters may have tails
    return _Mark(bool(sides[mark].max() <= ROUND * sides[mark].min()), float(blots[mark, 3] - baseline) / size)
