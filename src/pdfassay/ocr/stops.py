"""Telling a full stop from a comma by its ink. Tesseract makes a comma of about one stop in ten."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import grow, has_middle_in
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.sheet import Sheet
from pdfassay.page.model import Words

# In heights of a letter: the largest speck, the lowest letter, and how far a stop's foot may be from the baseline.
SPECK, LOWEST_LETTER, ON_BASELINE = 0.12, 0.6, 0.12
# Neither side of a stop is longer than so many times the other.
ROUND = 1.3


def with_printed_stops(words: Words, sheet: Sheet) -> Words:
    """Make a stop of each comma that is a round dot on the baseline, where no small letter follows."""
    text = list(words.text)
    for index, (word, following) in enumerate(pairwise([*words.text, ""])):
        may_end = word.endswith(",") and word[-2:-1].isalpha() and not following[:1].islower()
        if may_end and _ends_in_dot(sheet, words.boxes[index]):
            text[index] = word[:-1] + "."
    return replace(words, text=text)


def _ends_in_dot(sheet: Sheet, box: Boxes) -> bool:
    size = sheet.type_size
    nearby = sheet.picture.cropped(grow(box[None], size / 3, size / 3))
    blots = nearby.to_places(find_blots(ink_mask(nearby.pixels))[0])
    sides, speck = blots[:, 2:] - blots[:, :2], SPECK * size
    own = has_middle_in(blots, np.concatenate([box[:2], box[2:] + speck])) & (sides.max(axis=1) > speck)
    order = np.flatnonzero(own)[np.argsort(blots[own, 2])]
    letters = order[:-1][sides[order[:-1], 1] > LOWEST_LETTER * size]
    if not len(letters):
        return False
    mark, baseline = order[-1], np.percentile(blots[letters, 3], 25)  # other letters may have tails
    return bool(abs(blots[mark, 3] - baseline) <= ON_BASELINE * size and sides[mark].max() <= ROUND * sides[mark].min())
