"""The engines' raw output, cached by pixels, engine and options. No change to this package invalidates it."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Self

import msgpack
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pdfassay.engines import detector
from pdfassay.engines.readiness import tesseract_versions
from pdfassay.engines.recogniser import Alphabet, Lattice, recognise, recogniser_versions
from pdfassay.engines.tesseract import READ_VARIABLES, SCRIPT_VARIABLES, Script, Shape, Tesseract
from pdfassay.ocr.records import Pixels
from pdfassay.page.model import Words
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

# A character that the recogniser never gives this probability on a line is not stored.
LEAST_PROBABILITY = 1e-5


class CachedEngines:
    """Tesseract and PP-OCR. Their answers are kept together in one cache entry, written when the `with` block ends."""

    def __init__(self, job: Job, document: Document, entry: str) -> None:
        self._job, self._document, self._entry = job, document, entry
        self._tesseract = Tesseract(job.settings.ocr_driver, job.settings.ocr_timeout)
        self._tesseract_key = key_of(tesseract_versions(job.settings), READ_VARIABLES, SCRIPT_VARIABLES)
        self._ppocr_key = key_of(recogniser_versions(), LEAST_PROBABILITY)
        stored = job.cache.get(document.sha256 or "", entry)
        self._answers: dict[str, Any] = msgpack.unpackb(stored) if stored else {}
        self.installed = self._tesseract.installed
        self.worked = False  # an engine had to run

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.worked:
            self._job.cache.put(self._document.sha256 or "", self._entry, msgpack.packb(self._answers))

    def read(self, image: Pixels, languages: str, shape: Shape, dpi: int) -> Words:
        """Tesseract's words, with boxes in the picture's pixels."""

        def run() -> list[Any]:
            words = self._tesseract.read(Image.fromarray(image), languages, shape, dpi)
            assert words.confidences is not None
            return [words.text, words.boxes.tolist(), words.lines.tolist(), words.confidences.tolist()]

        options = self._tesseract_key, languages, shape, dpi
        text, boxes, lines, confidences = self._answer(image, options, run)
        boxes = np.array(boxes, np.float32).reshape(-1, 4)
        return Words(list(text), boxes, np.array(lines, np.int32), np.array(confidences, np.float32))

    def detect_script(self, image: Pixels, dpi: int) -> Script | None:
        def run() -> dict[str, Any] | None:
            script = self._tesseract.detect_script(Image.fromarray(image), dpi)
            return asdict(script) if script else None

        fields = self._answer(image, (self._tesseract_key, "script", dpi), run)
        return Script(**fields) if fields else None

    def find_lines(self, image: Pixels) -> NDArray[np.float32]:
        """PP-OCR's lines, as `detector.detect` gives them."""
        options = self._ppocr_key, detector.MODEL, detector.OPTIONS
        return np.array(self._answer(image, options, lambda: detector.detect(image).tolist()), np.float32).reshape(
            -1, 5
        )

    def recognise(self, line: Pixels) -> Lattice:
        """PP-OCR's lattice for a picture of one line."""

        def run() -> list[Any]:
            lattice = recognise(line).pruned(LEAST_PROBABILITY)
            probabilities = lattice.probabilities.ravel()
            filled = np.flatnonzero(probabilities >= LEAST_PROBABILITY)
            arrays = filled.astype("<u4").tobytes(), probabilities[filled].astype("<f4").tobytes()
            return [lattice.alphabet.names, len(lattice.probabilities), lattice.steps, *arrays]

        names, rows, steps, filled, values = self._answer(line, (self._ppocr_key, "recognise"), run)
        probabilities = np.zeros((rows, len(names)), np.float32)
        probabilities.flat[np.frombuffer(filled, "<u4")] = np.frombuffer(values, "<f4")
        return Lattice(probabilities, steps, Alphabet.of(names))

    def _answer(self, pixels: Pixels, options: tuple[object, ...], run: Callable[[], Any]) -> Any:
        key = key_of(hashlib.sha256(np.ascontiguousarray(pixels).data).hexdigest(), pixels.shape, options)
        if key not in self._answers:
            self._answers[key], self.worked = run(), True
        return self._answers[key]
