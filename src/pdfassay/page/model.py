"""A page, the words on it, and the text they were laid out as."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, Floats, Ints, Spans, no_boxes, no_spans

Source = Literal["text_layer", "ocr", "supplied"]


@dataclass(slots=True)
class Words:
    """Words as an engine gave them, in its own order. Entry i of every field describes word i."""

    text: list[str]
    boxes: Boxes
    lines: Ints  # the engine's own line number, counted through the page
    confidences: Floats | None = None  # 0 to 100, from OCR
    angles: Floats | None = None  # the direction of writing, in degrees clockwise; None where the engine does not say

    def take(self, chosen: NDArray[np.intp]) -> "Words":
        """The words at these indexes."""
        confidences, angles = (None if values is None else values[chosen] for values in (self.confidences, self.angles))
        return Words(
            [self.text[i] for i in chosen.tolist()], self.boxes[chosen], self.lines[chosen], confidences, angles
        )


@dataclass(slots=True)
class Reading:
    """One reading of one page. Word i is text[spans[i, 0]:spans[i, 1]] and stands at boxes[i].

    Spans ascend. Lines are separated by "\\n" alone, with none at the end. Supplied text has no spans.
    """

    text: str
    source: Source
    mode: str | None = None  # how the text was laid out: auto, layout or raw
    reader: str | None = None  # the OCR engine, model or converter, where the source is ocr
    spans: Spans = field(default_factory=no_spans)
    boxes: Boxes = field(default_factory=no_boxes)
    confidences: Floats | None = None


@dataclass(slots=True)
class Damage:
    """Located trouble. Lines count from 1 within the page's text, and are None for text that is not served."""

    kind: str
    text: str
    first_line: int | None = None
    last_line: int | None = None
    start: int | None = None  # character offsets, where the trouble is less than whole lines
    end: int | None = None


@dataclass(slots=True)
class Surface:
    """What a PDF page holds, whatever was read from it."""

    width: float
    height: float
    images: Boxes = field(default_factory=no_boxes)
    image_ratio: float = 0.0  # share of the page that images cover
    scanned: bool = False  # the page is a picture of a page, with or without a text layer
    drawn: bool = False  # it has enough vector graphics to be a figure or text in outlines
    glyphs: int = 0  # glyphs in the text layer, spaces aside, whether or not they map to characters
    unmapped_glyphs: int = 0


@dataclass(slots=True)
class Page:
    """A page as extracted."""

    document: str
    page: int
    reading: Reading
    surface: Surface | None = None  # None for supplied text
    damage: list[Damage] = field(default_factory=list)
