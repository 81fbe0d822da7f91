"""Handing pictures to an OCR engine at the size it reads best: whole, or as strips cut from all over a page."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from PIL import Image

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import grow
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.records import Script, Shape
from pdfassay.ocr.words import pick
from pdfassay.page.model import Words

# The height of a middling letter in book type, in points. It turns a letter's pixels into the dpi Tesseract expects.
USUAL_TYPE_SIZE = 5.0
# Tesseract holds coordinates in 16 bits.
TALLEST_STACK = 20_000
MAX_PIXELS = 60_000_000


class Engine(Protocol):
    """What is asked of Tesseract."""

    installed: frozenset[str]

    def read(self, image: Image.Image, languages: str, shape: Shape, dpi: int) -> Words: ...

    def detect_script(self, image: Image.Image, dpi: int) -> Script | None: ...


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
    engine: Engine
    languages: str

    def turned_over(self) -> "Sheet":
        return replace(self, picture=self.picture.levelled(180))

    def read(self, lens: Lens, shape: Shape) -> Words:
        seen = self._through(lens, self.picture).framed(round(lens.letter_pixels))
        words = self.engine.read(seen.image, self.languages, shape, lens.dpi)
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
                boxes = np.clip(own.boxes - np.array([0, top, 0, top]), 0, strip.image.size * 2)
                found.append(replace(own, boxes=strip.to_places(boxes)))
        return found

    def detect_script(self, places: Boxes, lens: Lens) -> Script | None:
        return self.engine.detect_script(_stack(_batches(self._strips(places, lens))[0])[0], lens.dpi)

    def _strips(self, places: Boxes, lens: Lens) -> list[Picture]:
        places = grow(places, 0.35 * self.type_size, 0.25 * self.type_size)
        margin = round(lens.letter_pixels)
        return [self._through(lens, self.picture.cropped(place[None])).framed(margin) for place in places]

    def _through(self, lens: Lens, picture: Picture) -> Picture:
        width, height = picture.image.size
        factor = lens.letter_pixels / (self.type_size * picture.scale)
        factor = min(factor, (MAX_PIXELS / (width * height)) ** 0.5, TALLEST_STACK / max(width, height))
        return picture.scaled(factor * lens.narrowing, factor)


def _batches(strips: list[Picture]) -> list[list[Picture]]:
    batches: list[list[Picture]] = []
    width = height = 0
    for strip in strips:
        width, height = max(width, strip.image.width), height + strip.image.height
        if not batches or height > TALLEST_STACK or width * height > MAX_PIXELS:
            batches.append([])
            width, height = strip.image.size
        batches[-1].append(strip)
    return batches


def _stack(strips: list[Picture]) -> tuple[Image.Image, list[int]]:
    *tops, height = np.cumsum([0, *(strip.image.height for strip in strips)]).tolist()
    image = Image.new("L", (max(strip.image.width for strip in strips), height), WHITE)
    for strip, top in zip(strips, tops, strict=True):
        image.paste(strip.image, (0, top))
    return image, tops
