"""Looking at a page and reading it with Tesseract. Every result is cached. Call these in a worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import pymupdf

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.pages import open_pdf
from pdfassay.engines.mupdf.render import capped_dpi, render
from pdfassay.engines.readiness import tesseract_versions
from pdfassay.engines.tesseract import Tesseract
from pdfassay.ocr.boxes import around, grow
from pdfassay.ocr.crops import read_line
from pdfassay.ocr.languages import first_guess
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.read_picture import read_picture
from pdfassay.ocr.records import CropReading, Scan, Survey
from pdfassay.ocr.render import look_at
from pdfassay.ocr.scans import as_reading, legible_part
from pdfassay.page.model import Reading
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

R = TypeVar("R")

# The code that decides what a reading is, and so is part of its key in the cache.
METHOD = (look_at, read_picture, read_line, Tesseract, render)
# Pixels across the shorter side of a crop.
CROP_PIXELS = 72


def read_page(job: Job, document: Document, number: int, language: str | None, masks: Boxes | None = None) -> Reading:
    """The whole page but for what lies under `masks`. Empty where the page needs a language that is not installed."""
    view = View(job, document, number, masks)
    scan = view.scan(view.models(language))
    return as_reading(legible_part(scan), "tesseract")


def read_crop(
    job: Job,
    document: Document,
    number: int,
    box: Boxes | tuple[float, float, float, float],
    language: str | None,
    attempt: int = 0,
) -> CropReading:
    """The word or line in a box of the page. Attempts 0, 1 and 2 differ in scale and preparation."""
    view, place = View(job, document, number), np.array(box, np.float32).reshape(1, 4)
    whole = view.cached_scan()
    languages = whole.languages if whole and whole.languages and whole.words.text else view.models(language)
    angle = whole.angle if whole and whole.words.text else None

    def read() -> CropReading:
        side = max(float((place[0, 2:] - place[0, :2]).min()), 1.0)
        picture = view.draw(CROP_PIXELS / side, grow(place, 0.15 * side, 0.15 * side))
        return read_line(picture, view.tesseract, languages, attempt, angle)

    return view.remembered("crop", (view.engine_key, _rounded(place), languages, attempt, angle), CropReading, read)


@dataclass
class View:
    """A page, or the parts of it that are `only` and not under `masks`. It is drawn once at most."""

    job: Job
    document: Document
    number: int
    masks: Boxes | None = None
    only: Boxes | None = None
    worked: bool = field(default=False, init=False)  # something was asked for that the cache did not hold

    def survey(self) -> Survey:
        return self.remembered("ink", (), Survey, lambda: self.look[1])

    def scan(self, models: str) -> Scan:
        """`models` only say where to start, so they are no part of the cache's key."""
        return self.remembered("ocr", self.engine_key, Scan, lambda: self._read(models))

    def cached_scan(self) -> Scan | None:
        return self._recalled(self._entry("ocr", self.engine_key), Scan)

    def remembered(self, kind: str, key: object, record: type[R], work: Callable[[], R], lasting: bool = False) -> R:
        """A `lasting` result is kept through changes to how pages are drawn and surveyed."""
        entry = self._entry(kind, key, lasting)
        if (found := self._recalled(entry, record)) is None:
            found, self.worked = work(), True
            self.job.path(self.document)  # Raises if the file changed meanwhile.
            self.job.cache.put_records(self.document.sha256 or "", entry, record, [found])
        return found

    def _recalled(self, entry: str, record: type[R]) -> R | None:
        rows = self.job.cache.get_records(self.document.sha256 or "", entry, record)
        return rows[0] if rows else None

    def models(self, language: str | None) -> str:
        asked = self.job.settings.ocr_language
        return first_guess(language, self.tesseract.installed) if asked == "auto" else asked

    def draw(self, scale: float, area: Boxes) -> Picture:
        area = np.clip(area, 0, np.tile(self._page[0, 2:], 2))
        left, top, right, bottom = area[0].tolist()
        scale = capped_dpi(right - left, bottom - top, 72 * scale) / 72
        pixels = render(self._pdf, self.number, 72 * scale, (left, top, right, bottom))
        # A render starts at a whole pixel.
        return Picture.of(pixels, scale, int(left * scale + 1e-3) / scale, int(top * scale + 1e-3) / scale)

    @cached_property
    def look(self) -> tuple[Picture, Survey]:
        area = self._page if self.only is None else around(self.only)
        return look_at(lambda scale: self.draw(scale, area), area, self.masks, self.only)

    @cached_property
    def tesseract(self) -> Tesseract:
        return Tesseract(self.job.settings.ocr_driver, self.job.settings.ocr_timeout)

    @property
    def engine_key(self) -> str:
        return key_of(self.job.settings.ocr_language, tesseract_versions(self.job.settings))

    @cached_property
    def _pdf(self) -> pymupdf.Document:
        return _opened(self.job.path(self.document), self.document.sha256)

    @cached_property
    def _page(self) -> Boxes:
        return np.array([self._pdf[self.number - 1].rect], np.float32)

    def _read(self, models: str) -> Scan:
        picture, found = self.look
        self.survey()
        return read_picture(picture, found, self.tesseract, models, guess=self.job.settings.ocr_language == "auto")

    def _entry(self, kind: str, key: object, lasting: bool = False) -> str:
        method = None if lasting else [code_hash(step.__module__) for step in METHOD]
        return f"{kind}-{self.number}-{key_of(method, _rounded(self.masks), _rounded(self.only), key)}"


@lru_cache(1)
def _opened(path: Path, _sha256: str | None) -> pymupdf.Document:
    """A worker mostly gets page after page of one document, and opening a long one costs more than a crop."""
    pymupdf.TOOLS.store_shrink(100)
    return open_pdf(path)


def _rounded(boxes: Boxes | None) -> list[int] | None:
    return None if boxes is None or not len(boxes) else [round(10 * value) for value in boxes.ravel().tolist()]
