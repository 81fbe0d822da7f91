"""The words that a conversion is held against, and how far they can be trusted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes
from pdfassay.page.model import Damage, Reading, Surface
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
    # For each word of a page that is no scan, whether OCR read it from a picture. None where there are no such words.
    pictured: NDArray[np.bool_] | None = None
    patched: bool = False  # a sound text layer that OCR only added to
    alone: bool = False  # the document has too few pages for running heads to show by repeating

    @cached_property
    def keyed(self) -> KeyedText:
        return keyed_text(self.reading.text, self.reading.cells)

    @property
    def scanned(self) -> bool:
        return self.surface is not None and self.surface.scanned

    @property
    def errs(self) -> bool:
        """Whether it may have been read from an image, and so has mistakes of its own."""
        return (self.reading.source != "text_layer" and not self.patched) or self.scanned

    @property
    def may_have_pictures(self) -> bool:
        return self.surface is None or self.surface.drawn or len(self.surface.images) > 0

    @property
    def picture_share(self) -> float:
        """As image_ratio, but the scan of a page of text is no picture."""
        return 1.0 if self.figure_page else 0.0 if self.scanned else self.image_ratio or 0.0

    def words(self, start: int, end: int) -> range:
        """The reading's words that a range of the key touches. None has a place in supplied text."""
        left, right = self.keyed.span(start, end)
        spans = self.reading.spans
        first = int(np.searchsorted(spans[:, 1], left, "right" if end > start else "left"))
        return range(first, min(len(spans), max(first + 1, int(np.searchsorted(spans[:, 0], right)))))

    def is_pictured(self, start: int, end: int) -> bool:
        words = self.words(start, end)
        return self.pictured is not None and bool(words) and bool(self.pictured[words.start : words.stop].all())

    def box(self, start: int, end: int) -> Box | None:
        """For an empty range, the box of the word before it."""
        words = self.words(start, end)
        if not words:
            return None
        boxes = self.reading.boxes[words.start : words.stop]
        (left, top), (right, bottom) = boxes[:, :2].min(axis=0).tolist(), boxes[:, 2:].max(axis=0).tolist()
        return left, top, right, bottom


def reference_of(page: ServedPage, witness: Witness | None = None, layer: Reading | None = None) -> Reference:
    """`layer` is the text layer of a page that OCR only added to."""
    surface = page.surface
    reference = Reference(
        page.reading,
        language=page.score.language,
        surface=surface,
        image_ratio=surface.image_ratio if surface else None,
        figure_page=page.figure_page,
        damage=page.damage,
        witness=witness,
        patched=layer is not None,
        pictured=_pictured(page, layer),
    )
    if page.score.quarantined or page.score.quality == "BAD":
        reference.state = "weak"
    if not any(map(str.isalnum, page.reading.text)):
        reference.state = "blank" if surface and reference.state == "sound" else "missing"
    return reference


def _pictured(page: ServedPage, layer: Reading | None) -> NDArray[np.bool_] | None:
    reading, surface = page.reading, page.surface
    if surface is None or surface.scanned or reading.reader is None or not len(reading.boxes):
        return None
    if layer is not None:
        # A word in the place of one of the layer's is body text that was read again.
        return ~centred_in(reading.boxes, layer.boxes)
    # A page that is nothing but pictures has its body text in them.
    return centred_in(reading.boxes, surface.images) if surface.glyphs else None


def centred_in(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.array([((others[:, :2] <= centre) & (centre <= others[:, 2:])).all(axis=1).any() for centre in centres])
