"""Does the print at this box say this text? Two readers look at the pixels, whoever produced the text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pdfassay.arrays import Box, Boxes
from pdfassay.ocr.boxes import grow, has_middle_in, shared_sides
from pdfassay.ocr.cleanup import cleaned, upright_rules
from pdfassay.ocr.engine_cache import CachedEngines
from pdfassay.ocr.languages import PPOCR_MODELS, main_model
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.lines import read_at
from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.second_reading import second_looks
from pdfassay.ocr.sheet import Engines, Sheet
from pdfassay.ocr.slots import Slot, Vote, box_of_print, boxes_of
from pdfassay.ocr.table_evidence import with_table_evidence
from pdfassay.ocr.word_model import Option, options, probabilities
from pdfassay.ocr.words import no_words, pick, sureness
from pdfassay.page.model import Words
from pdfassay.quality.word_probability import TRUSTED_NUMBER
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

# Pixels across the shorter side of the box.
BOX_PIXELS = 48
# In heights of the box: how much of the page around it is drawn, so that rules can be told from letters.
SURROUNDINGS = 3
# A box this many times as high as wide may hold print that runs up or down the page.
SIDEWAYS = 1.5
# A middling letter is about this share of a word's box high.
LETTER = 0.6


@dataclass(frozen=True, slots=True)
class PrintVerdict:
    probabilities: list[float]  # that the print says each candidate. What is left of 1 is "none of these"
    reading: str  # the likeliest reading, whether a candidate or not. Empty where the box shows no print
    reading_probability: float


def weigh(
    job: Job, document: Document, page_number: int, box: Box | Boxes, candidates: Sequence[str], language: str | None
) -> PrintVerdict:
    """Weigh texts against the print of a word, or of some words of one line. Call it in a worker.

    A candidate is all that the box holds, such as `-45`, `12.5%` or `35 ± 4`. Digits, signs, exponents and symbols
    that touch the box count even if it leaves them out, so `45` is refused where `-45` or `≤45` is printed.
    Case, spaces, the shape of a dash or a point, and brackets, quotes and punctuation at the ends play no part.
    Candidates that differ only so get the same probability. Raises DocumentError if the page cannot be read.
    """
    image, place = PageImage(job, document, page_number), np.array(box, np.float32).reshape(1, 4)
    width, height = np.maximum(place[0, 2:] - place[0, :2], 1).tolist()
    if (earlier := image.earlier_scan()) and earlier.languages:
        languages, angles, page_words = earlier.languages, [earlier.angle], earlier.words
    else:
        page_words = no_words()
        is_long = max(map(len, candidates), default=2) > 1
        languages, angles = image.models(language), [0, 90, 270] if is_long and height > SIDEWAYS * width else [0]
    reach = SURROUNDINGS * (width if len(angles) > 1 or round(angles[0] / 90) % 2 else height)
    picture = image.draw(SURROUNDINGS * BOX_PIXELS / reach, grow(place, reach, reach))
    with CachedEngines(job, document, f"crop-{page_number}-{key_of(place.round(1).tolist())}") as engines:
        slots = [_look(picture.levelled(angle), place, engines, languages) for angle in angles]
    verdicts = (_verdict(slot, candidates, language, page_words) for slot in slots)
    return max(verdicts, key=lambda verdict: verdict.reading_probability)


def _look(picture: Picture, box: Boxes, engines: Engines, languages: str) -> Slot | None:
    """What both readers make of a box of the page. None where it has no ink."""
    place = picture.from_page(box)
    width, height = (place[0, 2:] - place[0, :2]).tolist()
    # On a skewed page the box is higher than its print.
    place = grow(place, 0, -min(abs(np.sin(np.radians((picture.angle + 45) % 90 - 45))) * width, 0.35 * height))
    darkest, usual, lightest = np.percentile(picture.cropped(place).pixels, (2, 50, 98))
    if lightest - usual > 2 * (usual - darkest) + 20:
        picture = replace(picture, pixels=WHITE - picture.pixels)
    size = LETTER * max(float(place[0, 3] - place[0, 1]), 1)
    sheet = Sheet(cleaned(picture, size), size, engines, languages)
    if (line := read_at(sheet, place, upright_rules(picture, size))) is None:
        return None
    left, top, right, bottom = shown = box_of_print(line)
    if main_model(languages) not in PPOCR_MODELS:
        shown = min(left, float(place[0, 0])), top, max(right, float(place[0, 2])), bottom
    return second_looks(replace(sheet, type_size=0.75 * (bottom - top)), [Slot(shown, (), line)])[0]


def _verdict(slot: Slot | None, candidates: Sequence[str], language: str | None, page_words: Words) -> PrintVerdict:
    if slot is None:
        return PrintVerdict([0.0] * len(candidates), "", 0.0)
    # A candidate counts as a text layer's word does: someone has read the print so.
    slot = replace(slot, votes=(*slot.votes, *(Vote("layer", text, 1.0) for text in candidates)))
    own = _in_its_table(slot, options(slot, language), page_words)
    found = {comparable(one.text): (chance, one.text) for one, chance in zip(own, probabilities(own), strict=True)}
    chance, reading = max(found.values(), default=(0.0, ""))
    return PrintVerdict([found.get(comparable(text), (0.0, ""))[0] for text in candidates], reading, chance)


def _in_its_table(slot: Slot, own: list[Option], page_words: Words) -> list[Option]:
    """The options with the evidence of the trusted numbers in their row and column, as the page's reading had it."""
    box, boxes = boxes_of([slot]), page_words.boxes
    across, down = (side[0] > 0 for side in shared_sides(box, boxes))
    is_own = has_middle_in(boxes, box)
    others = pick(page_words, (across | down) & ~is_own & (sureness(page_words) >= 100 * TRUSTED_NUMBER))
    return with_table_evidence(np.vstack([box, others.boxes]), [own, *([Option(text, {})] for text in others.text)])[0]
