"""What re-reading made of a page."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.records.arrays import Boxes, Floats
from pdfassay.records.pages import Reading
from pdfassay.records.scores import Score

Pixels = NDArray[np.uint8]


@dataclass(slots=True)
class Recovery:
    """A row exists only for a page that was looked at again. Its score replaces the first one."""

    document: str
    page: int
    score: Score
    reading: Reading | None = None  # None where the text layer stays


@dataclass(slots=True)
class Survey:
    """The ink on a picture of a page. Lengths are in points."""

    runs: Boxes  # stretches of print: a line, or a part of one
    characters: Floats  # about how many each run holds
    marks: Boxes  # blots of a letter's size that stand in no run: a lone digit, or dirt
    type_size: float | None  # the height of a middling letter
    sideways: bool  # most of the print runs up or down the page
    skew: float  # degrees clockwise
    print_share: float  # of the picture's area that is ink in runs
    other_share: float  # and that is any other ink


@dataclass(slots=True)
class CropReading:
    """A word or a line, read afresh."""

    text: str
    confidence: float  # 0 to 100, of the least sure word
