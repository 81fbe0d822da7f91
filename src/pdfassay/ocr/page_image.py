"""Drawing a page, or a region of it, and reading it. Every result is cached. Use it in a worker."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.pages import open_pdf
from pdfassay.engines.mupdf.render import Pdf, capped_dpi, forget_images, keep_decoded, page_box, render
from pdfassay.engines.readiness import ocr_versions
from pdfassay.engines.tesseract_install import find_tesseract
from pdfassay.ocr.boxes import areas, around
from pdfassay.ocr.cleanup import dark_on_light, smoothed
from pdfassay.ocr.engine_cache import CachedEngines
from pdfassay.ocr.languages import first_guess
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.reading import Evidence, gather, gather_on_layer, vote
from pdfassay.ocr.records import Scan, Survey
from pdfassay.ocr.script_detection import Guess
from pdfassay.ocr.survey import survey
from pdfassay.page.model import Words
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.codec import from_table, to_table
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

R = TypeVar("R")

# Pixels to the point: 288 dpi. The survey sees half of that.
USUAL_SCALE = 4.0
# A page's size in points says little, as some scanners write a point for each pixel. So the first picture of a
# large page has at most this many pixels, and is made again finer if its letters turn out to need that.
FIRST_PIXELS = 20_000_000
SMALL_LETTER_PIXELS = 14


@dataclass
class PageImage:
    """A page, or the parts of it that are `only` and not under `masks`. It is drawn once at most.

    The cache has two levels. Finished results are kept until this package's code changes. The engines' raw output
    is kept under them for good, so that making them again takes no OCR.
    """

    job: Job
    document: Document
    number: int
    masks: Boxes | None = None
    only: Boxes | None = None
    worked: bool = field(default=False, init=False)  # an engine had to run

    def survey(self) -> Survey:
        return self._remembered("ink", None, Survey, lambda: self.look[1])

    def scan(self, models: str, layer: Words | None = None) -> Scan:
        """Every reader's reading. `models` only say where to start, so they are no part of the cache's key."""
        return self._remembered("scan", self._key(layer), Scan, lambda: vote(self.evidence(models, layer)))

    def check(self, layer: Words, language: str | None) -> Scan:
        """A sound layer's numbers and unknown words, held against the print."""
        key = [self._key(layer), language]
        return self._remembered("check", key, Scan, lambda: vote(self.layer_evidence(layer, language)))

    def layer_evidence(self, layer: Words, language: str | None) -> Evidence:
        with self.engines() as engines:
            evidence = gather_on_layer(*self.look, engines, self.models(language), layer, language)
        self.worked |= engines.worked
        return evidence

    def evidence(self, models: str, layer: Words | None = None) -> Evidence:
        # What a page's own text leaves of it is seldom in another script, and is reported if it stays unread.
        guess: Guess = "common" if self.masks is None else "named"
        guess = guess if self.job.settings.ocr_language == "auto" else "none"
        with self.engines() as engines:
            evidence = gather(*self.look, engines, models, layer, guess)
        self.worked |= engines.worked
        return evidence

    def earlier_scan(self) -> Scan | None:
        """What an earlier stage read, which tells the print's direction and language."""
        scans = (self._recalled(kind, None, Scan) for kind in ("scan", "check"))
        return next((scan for scan in scans if scan and scan.words.text), None)

    def engines(self) -> CachedEngines:
        return CachedEngines(self.job, self.document, self._entry("engines"))

    def models(self, language: str | None) -> str:
        """Tesseract's models to start with."""
        asked = self.job.settings.ocr_language
        return first_guess(language, find_tesseract().languages) if asked == "auto" else asked

    def draw(self, scale: float, area: Boxes) -> Picture:
        area = np.clip(area, 0, np.tile(self._page[0, 2:], 2))
        left, top, right, bottom = area[0].tolist()
        scale = capped_dpi(right - left, bottom - top, 72 * scale) / 72
        if areas(area)[0] < areas(self._page)[0] / 2:
            keep_decoded(self._pdf, self.number)
        pixels = render(self._pdf, self.number, 72 * scale, (left, top, right, bottom))
        # A render starts at a whole pixel.
        return smoothed(Picture.of(pixels, scale, int(left * scale + 1e-3) / scale, int(top * scale + 1e-3) / scale))

    @cached_property
    def look(self) -> tuple[Picture, Survey]:
        """A picture fine enough for its type, and the survey of its ink."""
        area = self._page if self.only is None else around(self.only)
        scale = min(USUAL_SCALE, math.sqrt(FIRST_PIXELS / max(float(areas(area)[0]), 1)))
        picture, found = self._surveyed(self.draw(scale, area))
        if found.type_size is None:
            too_coarse = scale < USUAL_SCALE and found.other_share > 0
        else:
            too_coarse = found.type_size * scale < SMALL_LETTER_PIXELS
        return self._surveyed(self.draw(scale * 1.7, area)) if too_coarse else (picture, found)

    def _surveyed(self, picture: Picture) -> tuple[Picture, Survey]:
        picture = dark_on_light(picture)
        picture = picture if self.masks is None else picture.without(self.masks)
        picture = picture if self.only is None else picture.only(self.only)
        left, top = picture.matrix[:2, 2]
        return picture, survey(picture.scaled(0.5, 0.5).pixels, picture.scale / 2, (left, top))

    @cached_property
    def _pdf(self) -> Pdf:
        return _opened(self.job.path(self.document), self.document.sha256)

    @cached_property
    def _page(self) -> Boxes:
        return np.array([page_box(self._pdf, self.number)], np.float32)

    def _key(self, layer: Words | None) -> list[object]:
        settings = self.job.settings
        return [settings.ocr_language, ocr_versions(settings), layer and [layer.text, _rounded(layer.boxes)]]

    def _remembered(self, kind: str, key: object, record: type[R], work: Callable[[], R]) -> R:
        """An entry holds its own key, so that a new result takes the place of an outdated one."""
        if (found := self._recalled(kind, key_of(key), record)) is None:
            found = work()
            self.job.path(self.document)  # Raises if the file changed meanwhile.
            table = to_table(record, [found]).replace_schema_metadata({"code": code_hash(__name__), "key": key_of(key)})
            self.job.cache.put_table(self.document.sha256 or "", self._entry(kind), table)
        return found

    def _recalled(self, kind: str, key: str | None, record: type[R]) -> R | None:
        table = self.job.cache.get_table(self.document.sha256 or "", self._entry(kind))
        stored = (
            {name.decode(): value.decode() for name, value in (table.schema.metadata or {}).items()} if table else {}
        )
        is_current = stored.get("code") == code_hash(__name__) and key in (None, stored.get("key"))
        return from_table(record, table)[0] if is_current else None

    def _entry(self, kind: str) -> str:
        return f"{kind}-{self.number}-{key_of(_rounded(self.masks), _rounded(self.only))}"


@lru_cache(1)
def _opened(path: Path, _sha256: str | None) -> Pdf:
    """A worker mostly gets page after page of one document, and opening a long one costs more than a crop."""
    forget_images()
    return open_pdf(path)


def _rounded(boxes: Boxes | None) -> list[int] | None:
    return None if boxes is None or not len(boxes) else [round(10 * value) for value in boxes.ravel().tolist()]
