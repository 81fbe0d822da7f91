"""The readers that follow Tesseract in quality=high. Like it, each turns a View of a page into a Scan."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pdfassay.engines.readiness import rapidocr_versions
from pdfassay.engines.vision_errors import BudgetError, UnansweredError
from pdfassay.ocr.languages import ENGLISH, LATIN_MODELS, main_model, model_for
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.read_picture import content_of
from pdfassay.ocr.records import Scan
from pdfassay.ocr.rereading import View
from pdfassay.ocr.strips import USUAL_TYPE_SIZE, Lens
from pdfassay.ocr.words import no_words, without_stray_ideographs
from pdfassay.runtime.code import code_hash
from pdfassay.settings import Settings
from pdfassay.text.language import find_language

RAPID_MODELS = LATIN_MODELS | {"chi_sim", "chi_tra", "jpn"}
# RapidOCR reads running text in Latin letters better narrowed, and faster. Tables lose decimal points that way.
RAPID_PROSE, RAPID_FULL = Lens(12, 0.8), Lens(12)
# Providers shrink a larger picture to about this anyway.
VISION_SIDE = 2048


@dataclass(frozen=True, slots=True)
class Reader:
    # Takes the page and Tesseract's scan of it. None where the page is not for this reader.
    read: Callable[[View, Scan], Scan | None]
    # It writes text without boxes or confidences, which may be invented, so OCR must vouch for it.
    is_model: bool


def _rapidocr(view: View, first: Scan) -> Scan | None:
    from pdfassay.engines.rapid import read_words

    model = main_model(first.languages or ENGLISH)
    if model not in RAPID_MODELS:
        return None

    def read() -> Scan:
        picture, found = _upright(view, first), view.survey()
        lens = RAPID_PROSE if model in LATIN_MODELS and content_of(picture, found) == "prose" else RAPID_FULL
        factor = min(lens.letter_pixels / ((found.type_size or USUAL_TYPE_SIZE) * picture.scale), 1)
        picture = picture.scaled(factor * lens.narrowing, factor)
        words = read_words(picture.image)
        words = without_stray_ideographs(replace(words, boxes=picture.to_places(words.boxes)))
        return Scan(words, picture.angle)

    key = (rapidocr_versions(), code_hash(read_words.__module__), RAPID_PROSE, RAPID_FULL, first.angle, model)
    scan = view.remembered("rapidocr", key, Scan, read)
    # Tesseract's detector takes some handwriting for Arabic. Only a reading in a known language overrules it.
    foreign = (first.missing_language or ENGLISH) not in RAPID_MODELS
    return None if foreign and model_for(find_language(" ".join(scan.words.text))) not in LATIN_MODELS else scan


def _vision(view: View, first: Scan) -> Scan:
    from pdfassay.engines.vision import PROMPT, transcribe

    settings = view.job.settings

    def read() -> Scan:
        picture = _upright(view, first)
        factor = min(VISION_SIDE / max(picture.image.size), 1)
        with _one_of(view.job.results.private / "vision_pages", settings.vision_pages):
            return Scan(no_words(), text=transcribe(picture.scaled(factor, factor).image, settings))

    # A reply is dear, so it outlasts any change to how pictures are made.
    key = (settings.vision_endpoint, settings.vision_model, PROMPT)
    return view.remembered("vision", key, Scan, read, lasting=True)


READERS = {"rapidocr": Reader(_rapidocr, is_model=False), "vision": Reader(_vision, is_model=True)}


def conversion_reader(text: str) -> Reader:
    return Reader(lambda _view, _first: Scan(no_words(), text=text), is_model=True)


def time_limit(name: str, settings: Settings) -> float:
    if name != "vision":
        return settings.ocr_timeout
    from pdfassay.engines.vision import longest_call

    return settings.ocr_timeout + 2 * longest_call(settings)


def _upright(view: View, first: Scan) -> Picture:
    return view.look[0].levelled(first.angle)


@contextmanager
def _one_of(folder: Path, budget: int) -> Iterator[None]:
    """Spend one of a budget that all processes and machines share: a file that only one of them can create."""
    folder.mkdir(parents=True, exist_ok=True)
    spent = {entry.name for entry in folder.iterdir()}
    for token in (folder / str(number) for number in range(budget) if str(number) not in spent):
        with suppress(FileExistsError):
            os.close(os.open(token, os.O_CREAT | os.O_EXCL))
            break
    else:
        raise BudgetError(f"All {budget} pages of vision_pages have been sent.")
    try:
        yield
    except UnansweredError:
        token.unlink()
        raise
