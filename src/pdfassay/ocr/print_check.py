"""Does the print at this box say this text? Two readers look at the pixels, whoever produced the text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from pdfassay.arrays import Box, Boxes
from pdfassay.engines.recogniser import knows
from pdfassay.ocr.boxes import around, covered_share, grow
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.engine_cache import CachedEngines
from pdfassay.ocr.line_reading import LineReading, comparable, read_line
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.rereading import View
from pdfassay.ocr.strips import Lens, Sheet
from pdfassay.ocr.words import pick, sureness
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

# Pixels across the shorter side of the box.
BOX_PIXELS = 48
# In heights of the box: how much of the page around it is drawn, so that rules can be told from letters.
SURROUNDINGS = 3
# In heights of the print: ink this close beside it may belong to it, up to this far from the box.
ATTACHED, FURTHEST = 0.7, 2.5
MARGIN = 0.22
# A box this many times as high as wide may hold print that runs up or down the page.
SIDEWAYS = 1.5
LENS = Lens(24)


@dataclass(frozen=True, slots=True)
class PrintVerdict:
    probabilities: list[float]  # that the print says each candidate. What is left of 1 is "none of these"
    reading: str  # the likeliest reading, whether a candidate or not. Empty where the box shows no print
    reading_probability: float


@dataclass(frozen=True, slots=True)
class _Sight:
    line: LineReading
    tesseract: str
    confidence: float


def weigh(
    job: Job, document: Document, page_number: int, box: Box | Boxes, candidates: Sequence[str], language: str | None
) -> PrintVerdict:
    """Weigh texts against the print of a word, or of some words of one line. Call it in a worker.

    A candidate is all that the box holds, such as `-45`, `12.5%` or `35 ± 4`. Digits, signs, exponents and symbols
    that touch the box count even if it leaves them out, so `45` is refused where `-45` or `≤45` is printed.
    Case, spaces, the shape of a dash or a point, and brackets, quotes and punctuation at the ends play no part.
    Candidates that differ only so get the same probability. Raises DocumentError if the page cannot be read.
    """
    view, place = View(job, document, page_number), np.array(box, np.float32).reshape(1, 4)
    width, height = (place[0, 2:] - place[0, :2]).tolist()
    side, whole = max(min(width, height), 1.0), view.cached_scan()
    if whole and whole.languages and whole.words.text:
        languages, angles = whole.languages, [whole.angle]
    else:
        is_long = max(map(len, candidates), default=2) > 1
        languages, angles = view.models(language), [0, 90, 270] if is_long and height > SIDEWAYS * width else [0]
    reach = SURROUNDINGS * (side if len(angles) > 1 or round(angles[0] / 90) % 2 else max(height, 1.0))
    picture = view.draw(SURROUNDINGS * BOX_PIXELS / reach, grow(place, reach, reach)).smoothed()
    entry = f"crop-{page_number}-{key_of(place.round(1).tolist())}"
    with CachedEngines(job, document, entry) as engines:
        sights = [_look(picture.levelled(angle), place, engines, languages) for angle in angles]
    return max((_verdict(sight, candidates) for sight in sights), key=lambda verdict: verdict.reading_probability)


def _look(picture: Picture, place: Boxes, engines: CachedEngines, languages: str) -> _Sight | None:
    """What both readers make of a box of the page. None where it has no ink."""
    place = _unskewed(picture, place)
    inside = np.asarray(picture.cropped(place).image)
    darkest, usual, lightest = np.percentile(inside, (2, 50, 98))
    if lightest - usual > 2 * (usual - darkest) + 20:
        picture = replace(picture, image=Image.fromarray(WHITE - np.asarray(picture.image)))
    picture = picture.cleaned(0.6 * float(place[0, 3] - place[0, 1]))
    if (ink := _ink_of_line(picture, place)) is None:
        return None
    own, attached = ink
    size = float(own[0, 3] - own[0, 1])
    margin = round(MARGIN * size * picture.scale)
    line = read_line(picture.cropped(grow(attached, 0.06 * size, 0.06 * size)).framed(margin), engines)
    line = _with_attached_signs(line, float(own[0, 0]), float(own[0, 2]))
    shown = around(np.vstack([own, np.array([(line.box[0], own[0, 1], line.box[2], own[0, 3])], np.float32)]))
    crop = picture.cropped(grow(attached, 0.1 * size, 0.1 * size))
    words = Sheet(crop, 0.85 * size, engines, languages).read(LENS, "line")
    words = pick(words, covered_share(words.boxes, grow(shown, 0, size)) > 0.4)
    return _Sight(line, " ".join(words.text), float(sureness(words).min()) / 100 if words.text else 0.0)


def _unskewed(picture: Picture, box: Boxes) -> Boxes:
    """The place of the print that a box of the page encloses. On a skewed page the box is higher than its print."""
    place = picture.from_page(box)
    lean = abs(np.sin(np.radians((picture.angle + 45) % 90 - 45)))
    width, height = (place[0, 2:] - place[0, :2]).tolist()
    return grow(place, 0, -min(lean * width, 0.35 * height))


def _ink_of_line(picture: Picture, place: Boxes) -> tuple[Boxes, Boxes] | None:
    """The box around the ink in a place, and the same with the ink that follows closely on either side."""
    blots = picture.to_places(find_blots(ink_mask(np.asarray(picture.image)))[0])
    left, top, right, bottom = place[0].tolist()
    inside = np.minimum(blots[:, 2], right) - np.maximum(blots[:, 0], left)
    own = inside > 0.4 * np.minimum(blots[:, 2] - blots[:, 0], right - left)
    # A font's box reaches into the lines above and below, so the letters in its middle say where the line is.
    middles, reach = (blots[:, 1] + blots[:, 3]) / 2, 0.3 * (bottom - top)
    blots = np.clip(blots, (-np.inf, top - reach) * 2, (np.inf, bottom + reach) * 2).astype(np.float32)
    letters = own & (np.abs(middles - (top + bottom) / 2) < reach)
    if not letters.any():
        return None
    _, top, _, bottom = around(blots[letters])[0].tolist()
    level = np.abs(middles - (top + bottom) / 2) < 0.7 * max(bottom - top, 1.5 * reach)
    blots, own = blots[level], own[level]
    attached = ink = around(blots[own])
    size = float(ink[0, 3] - ink[0, 1])
    near = blots[(blots[:, 0] > ink[0, 0] - FURTHEST * size) & (blots[:, 2] < ink[0, 2] + FURTHEST * size)]
    for _ in range(len(near)):
        gaps = np.maximum(near[:, 0] - attached[0, 2], attached[0, 0] - near[:, 2])
        attached = around(np.vstack([attached, near[gaps < ATTACHED * size]]))
    return ink, attached


def _with_attached_signs(line: LineReading, left: float, right: float) -> LineReading:
    """The stretch between two places, and what touches it up to the next space or letter."""
    slack = (line.box[3] - line.box[1]) / 12
    places = [line.place_of(mark) for mark in line.marks]
    first, stop = np.searchsorted(places, (left - slack, right + slack)).tolist()
    ends = [mark.text.isspace() or mark.text.isalpha() for mark in line.marks]
    while first and not ends[first - 1] and first < stop and not line.marks[first].text.isspace():
        first -= 1
    while first < stop < len(ends) and not ends[stop] and not line.marks[stop - 1].text.isspace():
        stop += 1
    return line.part(first, stop)


def _verdict(sight: _Sight | None, candidates: Sequence[str]) -> PrintVerdict:
    if sight is None:
        return PrintVerdict([0.0] * len(candidates), "", 0.0)
    claimed = set(map(comparable, candidates))
    texts = {comparable(text): text for text in (*candidates, sight.tesseract, sight.line.text) if comparable(text)}

    def score(key: str) -> float:
        seen = max(sight.line.log_probability(key), -9) if all(map(knows, key)) else -1
        return 2 + seen + 1.5 * (key in claimed) + 3 * sight.confidence * (key == comparable(sight.tesseract))

    odds = {key: float(np.exp(score(key))) for key in texts}
    total, best = 1 + sum(odds.values()), max(odds, key=odds.__getitem__, default="")
    return PrintVerdict(
        [odds.get(comparable(text), 0) / total for text in candidates], texts.get(best, ""), odds.get(best, 0) / total
    )
