"""Handing pictures to an OCR engine at the size it reads best: whole, or as strips cut from all over a page."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.engines.recogniser import Lattice
from pdfassay.engines.tesseract import Script, Shape
from pdfassay.ocr.boxes import grow
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.records import Pixels
from pdfassay.ocr.words import pick
from pdfassay.page.model import Words

# The height of a middling letter in book type, in points. It turns a letter's pixels into the dpi Tesseract expects.
USUAL_TYPE_SIZE = 5.0
# Tesseract holds coordinates in 16 bits.
TALLEST_STACK = 20_000
MAX_PIXELS = 60_000_000


class Engines(Protocol):
    """What is asked of Tesseract and of PP-OCR."""

    installed: frozenset[str]

    def read(self, image: Pixels, languages: str, shape: Shape, dpi: int) -> Words: ...

    def detect_script(self, image: Pixels, dpi: int) -> Script | None: ...

    def find_lines(self, image: Pixels) -> NDArray[np.float32]: ...

    def recognise(self, line: Pixels) -> Lattice: ...


@dataclass(frozen=True, slots=True)
class Lens:
    """How large print is made for reading."""

    letter_pixels: float
    # Tesseract's time grows with the length of a line, whatever the resolution, so narrower print is read faster.
    narrowing: float = 1.0

    @property
    def dpi(self) -> int:
        return round(72 * self.letter_pixels / USUAL_TYPE_SIZE)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A levelled picture of print, and the means to read it."""

    picture: Picture
    type_size: float
    engine: Engines
    languages: str

    def turned_over(self) -> "Sheet":
        return replace(self, picture=self.picture.levelled(180))

    def read(self, lens: Lens, shape: Shape) -> Words:
        seen = self._through(lens, self.picture).framed(lens.letter_pixels, lens.letter_pixels)
        words = self.engine.read(seen.pixels, self.languages, shape, lens.dpi)
        return replace(words, boxes=seen.to_places(words.boxes))

    def read_strips(self, places: Boxes, lens: Lens) -> list[Words]:
        """The words in each place. Strips are stacked and read at once, as a call costs more than a short line."""
        found = []
        for strips in _batches(self._strips(places, lens)):
            image, tops = _stack(strips)
            words = self.engine.read(image, self.languages, "block", lens.dpi)
            owners = np.searchsorted(tops, (words.boxes[:, 1] + words.boxes[:, 3]) / 2, side="right") - 1
            for index, (strip, top) in enumerate(zip(strips, tops, strict=True)):
                own = pick(words, owners == index)
                boxes = np.clip(own.boxes - np.array([0, top, 0, top]), 0, strip.pixels.shape[::-1] * 2)
                found.append(replace(own, boxes=strip.to_places(boxes)))
        return found

    def detect_script(self, places: Boxes, lens: Lens) -> Script | None:
        return self.engine.detect_script(_stack(_batches(self._strips(places, lens))[0])[0], lens.dpi)

    def _strips(self, places: Boxes, lens: Lens) -> list[Picture]:
        places = grow(places, 0.35 * self.type_size, 0.25 * self.type_size)
        margin = lens.letter_pixels
        return [self._through(lens, self.picture.cropped(place[None])).framed(margin, margin) for place in places]

    def _through(self, lens: Lens, picture: Picture) -> Picture:
        height, width = picture.pixels.shape
        factor = lens.letter_pixels / (self.type_size * picture.scale)
        factor = min(factor, (MAX_PIXELS / (width * height)) ** 0.5, TALLEST_STACK / max(width, height))
        return picture.scaled(factor * lens.narrowing, factor)


def _batches(strips: list[Picture]) -> list[list[Picture]]:
    batches: list[list[Picture]] = []
    width = height = 0
    for strip in strips:
        width, height = max(width, strip.pixels.shape[1]), height + len(strip.pixels)
        if not batches or height > TALLEST_STACK or width * height > MAX_PIXELS:
            batches.append([])
            height, width = strip.pixels.shape
        batches[-1].append(strip)
    return batches


def _stack(strips: list[Picture]) -> tuple[Pixels, list[int]]:
    *tops, height = np.cumsum([0, *(len(strip.pixels) for strip in strips)]).tolist()
    image = np.full((height, max(strip.pixels.shape[1] for strip in strips)), WHITE, np.uint8)
    for strip, top in zip(strips, tops, strict=True):
        image[top : top + len(strip.pixels), : strip.pixels.shape[1]] = strip.pixels
    return image, tops
