"""What the OCR engine's confidence in single words adds to the word lists."""

import numpy as np

from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally
from pdfassay.records.pages import Reading
from pdfassay.text.tokens import token_spans

# Tesseract leans on a dictionary of its own, so it is this sure of an unknown word only where the print is clear.
_SURE = 88
# Under this, a number or a word that no list has is as often wrong as right.
_UNSURE = 50


def heed_engine(reading: Reading, tally: Tally) -> set[int]:
    """Make terms of unknown words that the engine is sure of, and return the positions of tokens that it doubts."""
    if reading.confidences is None or not len(reading.confidences):
        return set()
    starts = [start for start, _ in token_spans(reading.text)]
    owners = (np.searchsorted(starts, reading.spans[:, 0], "right") - 1).clip(0)
    least = np.full(len(starts), np.nan)
    np.fmin.at(least, owners, reading.confidences)
    kinds = np.array(tally.kinds)
    for position in np.flatnonzero((least >= _SURE) & (kinds >= Kind.CAPITALS) & (kinds <= Kind.UNKNOWN)).tolist():
        tally.change(position, Kind.TERM)
    return set(np.flatnonzero((least < _UNSURE) & (kinds >= Kind.FOREIGN) & (kinds <= Kind.NOTATION)).tolist())
