"""What the OCR engine's confidence in single words adds to the word lists."""

import re

import numpy as np

from pdfassay.page.model import Reading
from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally
from pdfassay.text.tokens import token_spans

# Tesseract leans on a dictionary of its own, so it is this sure of an unknown word only where the print is clear.
_SURE = 88
# It gives its misreadings 99 and more.
_ALWAYS_SURE = ("rapidocr",)
# Under this, a word that no list has is as often wrong as right.
_UNSURE = 50
# The chance that a number is wrong rises evenly as its confidence falls from the first of these to the second.
_NEVER_WRONG, _ALWAYS_WRONG = 96, 36
# Under this, one number in three is wrong.
_UNSURE_NUMBER = 80
_DIGIT = re.compile(r"\d")


def heed_engine(reading: Reading, tally: Tally) -> tuple[set[int], float]:
    """Make terms of unknown words that the engine is sure of.

    Returns the positions of tokens that it doubts, and how many numbers are expected to be wrong.
    """
    if reading.confidences is None or not len(reading.confidences):
        return set(), 0
    starts = [start for start, _ in token_spans(reading.text)]
    owners = (np.searchsorted(starts, reading.spans[:, 0], "right") - 1).clip(0)
    least = np.full(len(starts), np.nan)
    np.fmin.at(least, owners, reading.confidences)
    kinds = np.array(tally.kinds)
    unknown = (kinds >= Kind.CAPITALS) & (kinds <= Kind.UNKNOWN)
    sure = np.flatnonzero(unknown & (least >= _SURE))
    # Where it doubts most unknown words the print is worn, and most of the others are wrong too.
    if reading.reader not in _ALWAYS_SURE and 2 * len(sure) >= np.count_nonzero(unknown):
        for position in sure.tolist():
            tally.change(position, Kind.TERM)
    numeric = (kinds >= Kind.NUMBER) & (kinds <= Kind.NOTATION) & [bool(_DIGIT.search(token)) for token in tally.tokens]
    doubted = (least < np.where(numeric, _UNSURE_NUMBER, _UNSURE)) & (kinds >= Kind.FOREIGN) & (kinds <= Kind.NOTATION)
    wrong = np.nansum(np.interp(least[numeric], (_ALWAYS_WRONG, _NEVER_WRONG), (1, 0)))
    return set(np.flatnonzero(doubted).tolist()), float(wrong)
