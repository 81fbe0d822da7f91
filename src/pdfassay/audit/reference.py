"""The words that a conversion is held against, and how far they can be trusted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes, Span
from pdfassay.page.model import Damage, Reading, Surface, WordSource
from pdfassay.page.served import ServedPage
from pdfassay.text.keyed import KeyedText, keyed_text

# A blank page is known to hold nothing. Of a missing one, nothing is known.
State = Literal["sound", "weak", "blank", "missing"]


@dataclass(frozen=True, slots=True)
class Witness:
    """A second look at the page's image. Each function returns None where the page cannot be read."""

    crop: Callable[[Box, int], str | None]  # a word or a line, and the attempt from 0
    page: Callable[[], str | None]  # all of it, pictures too


@dataclass
class Reference:
    reading: Reading
    state: State = "sound"
    language: str | None = None
    surface: Surface | None = None
    image_ratio: float | None = None
    figure_page: bool = False
    damage: list[Damage] = field(default_factory=list)
    witness: Witness | None = None
    alone: bool = False  # the document has too few pages for running heads to show by repeating

    @cached_property
    def keyed(self) -> KeyedText:
        return keyed_text(self.reading.text, self.reading.cells)

    @property
    def scanned(self) -> bool:
        return self.surface is not None and self.surface.scanned

    @property
    def is_ocr(self) -> bool:
        """Whether the page as a whole may have been read from an image, and so has mistakes of its own."""
        return (self.reading.source != "text_layer" and self.reading.word_sources is None) or self.scanned

    @property
    def may_have_pictures(self) -> bool:
        return self.surface is None or self.surface.drawn or len(self.surface.images) > 0

    @property
    def picture_share(self) -> float:
        """As image_ratio, but the scan of a page of text is no picture."""
        return 1.0 if self.figure_page else 0.0 if self.scanned else self.image_ratio or 0.0

    def words(self, start: int, end: int) -> slice:
        """The reading's words that a range of the key touches."""
        return self.reading.words_in(*self._span(start, end))

    def box(self, start: int, end: int) -> Box | None:
        """None for supplied text, which has no boxes."""
        return self.reading.box_of(*self._span(start, end))

    def line(self, at: int) -> int:
        """The line, from 1, that holds a character of the key."""
        return self.reading.line_at(self._span(at, at + 1)[0])

    def _span(self, start: int, end: int) -> Span:
        """An empty range stands for the character before it."""
        if not self.keyed.key:
            return 0, 0
        last = min(max(end, 1), len(self.keyed.key))
        return self.keyed.span(min(start, last - 1), last)

    def is_pictured(self, start: int, end: int) -> bool:
        """Whether OCR read all of a range from a picture on a page that is no scan."""
        words = self._pictured[self.words(start, end)]
        return len(words) > 0 and bool(words.all())

    @cached_property
    def _pictured(self) -> NDArray[np.bool_]:
        reading, surface = self.reading, self.surface
        if surface and not surface.scanned and reading.word_sources is not None:
            return np.equal(reading.word_sources, WordSource.ADDED)
        # A page that is nothing but pictures has its body text in them.
        if surface and not surface.scanned and reading.reader and surface.glyphs:
            return centred_in(reading.boxes, surface.images)
        return np.zeros(0, bool)


def reference_of(page: ServedPage, witness: Witness | None = None) -> Reference:
    surface = page.surface
    reference = Reference(
        page.reading,
        language=page.score.language,
        surface=surface,
        image_ratio=surface.image_ratio if surface else None,
        figure_page=page.figure_page,
        damage=page.damage,
        witness=witness,
    )
    if page.score.quarantined or page.score.quality == "BAD":
        reference.state = "weak"
    if not any(map(str.isalnum, page.reading.text)):
        reference.state = "blank" if surface and reference.state == "sound" else "missing"
    return reference


def centred_in(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.array([((others[:, :2] <= centre) & (centre <= others[:, 2:])).all(axis=1).any() for centre in centres])
