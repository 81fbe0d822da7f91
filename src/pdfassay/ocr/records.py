"""The values that OCR passes from step to step."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, Floats
from pdfassay.page.model import Damage, Reading, Words
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink, Score

Pixels = NDArray[np.uint8]


@dataclass(slots=True)
class Recovery:
    """A row exists only for a page that was looked at again. Its score replaces the first one."""

    document: str
    page: int
    score: Score
    reading: Reading | None = None  # None where the text layer stays


@dataclass(frozen=True, slots=True)
class Survey:
    """The ink on a picture of a page. Lengths are in points."""

    runs: Boxes  # stretches of print: about a word each
    characters: Floats  # about how many each run holds
    marks: Boxes  # print too short to be a run, such as a number in a table, and dirt that looks like it
    blots: Boxes  # one box around all ink that could be letters, or none
    leaders: Boxes  # dots in a row
    bullets: Boxes
    type_size: float | None  # the height of a middling letter
    sideways: bool  # most of the print runs up or down the page
    skew: float  # degrees clockwise
    print_share: float  # of the picture's area that is ink in runs
    other_share: float  # and that is any other ink, the margins aside


@dataclass(frozen=True, slots=True)
class Checks:
    """What the print says of each word of a text layer."""

    confidences: Floats  # the probability that the word is right, from 0 to 100
    rivals: list[str]  # the likeliest other reading of its print, or ""
    rival_confidences: Floats


@dataclass(frozen=True, slots=True)
class Scan:
    """What a reader made of a picture of a page, before layout."""

    words: Words  # their boxes are turned back by `angle` about the page's top left corner, so that lines are level
    angle: float = 0.0  # degrees clockwise that the print is turned by
    languages: str | None = None  # the models that read it, as Tesseract names them
    language: str | None = None  # of its text, as an ISO 639-1 code, where there is enough to tell
    missing_language: str | None = None  # the model that would be needed and is not installed
    rivals: Words | None = None  # the second likeliest reading of some words, at the same boxes
    layer: Checks | None = None  # where a text layer was one of the voices


@dataclass(frozen=True, slots=True)
class Candidate:
    """A reading that may be served, with what is known about it beside its score."""

    reading: Reading
    ink: Ink | None = None
    reasons: tuple[Reason, ...] = ()
    damage: tuple[Damage, ...] = ()
    unchecked: bool = False  # it is quarantined whatever its score


@dataclass(frozen=True, slots=True)
class Readings:
    """All the readings of one page. `reasons` and `damage` hold whichever of them is served."""

    page: int
    layer: Candidate  # the text layer as it was extracted
    mended: Candidate | None = None  # the same, with parts of it read again
    others: tuple[Candidate, ...] = ()  # readings of the whole page
    reasons: tuple[Reason, ...] = ()
    damage: tuple[Damage, ...] = ()
    languages: str | None = None  # the models that Tesseract read it with
    pictured: bool = False  # it has ink that is no print
    worked: bool = False  # the cache did not hold it all

    def with_damage(self, reason: Reason, text: str) -> "Readings":
        return replace(self, reasons=(*self.reasons, reason), damage=(*self.damage, Damage(reason, text)))
