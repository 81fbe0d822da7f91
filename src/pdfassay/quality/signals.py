"""The five signals, and the confidence that they add up to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally
from pdfassay.records.pages import Reading, Surface
from pdfassay.records.scores import Ink
from pdfassay.text.tokens import unprintable_characters

Origin = Literal["typeset", "scan_layer", "ocr", "supplied"]
Signal = Literal["char_yield", "printable_ratio", "words", "spatial_coverage", "ocr_confidence"]

# How far each signal can be believed on each kind of page. Those that were not measured are left out of the mean.
WEIGHTS: dict[Origin, dict[Signal, float]] = {
    "typeset": {"char_yield": 2, "printable_ratio": 3, "words": 4, "spatial_coverage": 1, "ocr_confidence": 0},
    "scan_layer": {"char_yield": 1, "printable_ratio": 1, "words": 7, "spatial_coverage": 1, "ocr_confidence": 0},
    "ocr": {"char_yield": 1, "printable_ratio": 0.5, "words": 4, "spatial_coverage": 1, "ocr_confidence": 3.5},
    "supplied": {"char_yield": 0, "printable_ratio": 2, "words": 8, "spatial_coverage": 0, "ocr_confidence": 0},
}
# The grade of a signal that stands exactly at its limit.
PASS_MARK = 80.0
# Ink is counted roughly, and a logo or a smudge can pass for this many characters.
INK_SLACK = 20
# Headers, footers and stamps stand outside this part of the page's width and height.
_BODY = 0.1, 0.9


@dataclass(frozen=True, slots=True)
class Check:
    signal: Signal
    grade: float  # 0 to 100
    reason: str  # given if the grade is under the pass mark


class Combined(NamedTuple):
    confidence: float
    reasons: list[str]


def origin_of(reading: Reading, surface: Surface | None) -> Origin:
    if reading.source != "text_layer":
        return reading.source
    return "scan_layer" if surface is not None and surface.scanned else "typeset"


def grade(value: float, worst: float, limit: float, best: float) -> float:
    """0 at `worst`, the pass mark at `limit` and 100 at `best`, with straight lines between."""
    if (value - limit) * (best - worst) >= 0:
        return PASS_MARK + (100 - PASS_MARK) * (min(1.0, (value - limit) / (best - limit)) if best != limit else 1)
    return PASS_MARK * max(0.0, (value - worst) / (limit - worst))


def combine(checks: list[Check], origin: Origin) -> Combined:
    """The weighted mean, but never above a signal that fails: printable garbage must not average out."""
    grades: dict[Signal, float] = {}
    for check in checks:
        grades[check.signal] = min(check.grade, grades.get(check.signal, 100.0))
    weights = WEIGHTS[origin]
    mean = sum(weights[signal] * value for signal, value in grades.items()) / sum(map(weights.__getitem__, grades))
    failed = [check for check in checks if check.grade < PASS_MARK]
    return Combined(min([mean, *(check.grade for check in failed)]), [check.reason for check in failed])


def count_characters(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\n")


def printable_ratio(text: str, tally: Tally) -> float:
    if not tally.counts[Kind.UNPRINTABLE] and not tally.counts[Kind.LONE_GLYPH]:
        return 1.0
    return max(0.0, 1 - unprintable_characters(text) / count_characters(text))


def char_yield(reading: Reading, surface: Surface | None, origin: Origin, ink: Ink | None) -> float | None:
    """Characters read, against the print on a scan or the glyphs of a text layer."""
    if origin != "typeset":
        return min(1.0, count_characters(reading.text) / ink.characters) if ink and ink.characters else None
    if surface is None or not surface.glyphs:
        return None
    return min(surface.glyphs - surface.unmapped_glyphs, count_characters(reading.text)) / surface.glyphs


def spatial_coverage(reading: Reading, surface: Surface | None, origin: Origin, ink: Ink | None) -> float | None:
    """The share of the print that lies under words. Unrendered, a typeset page's print is its glyphs.

    Then it is the share of words that have a place on the page, which a broken transformation takes away.
    """
    if ink is not None and ink.covered is not None:
        return ink.covered
    if origin != "typeset" or surface is None or not len(reading.boxes):
        return None
    left, top, right, bottom = reading.boxes.T
    placed = (right > 0) & (bottom > 0) & (left < surface.width) & (top < surface.height) & (bottom > top)
    return np.count_nonzero(placed) / len(placed)


def ocr_confidence(reading: Reading) -> float | None:
    """The engine's confidence, weighted by the length of each word, so that specks count for little."""
    if reading.confidences is None or not len(reading.confidences):
        return None
    return float(np.average(reading.confidences, weights=np.maximum(np.diff(reading.spans).ravel(), 1)))


def words_in_body(reading: Reading, surface: Surface, words: int) -> int:
    if not len(reading.boxes):
        return words
    centres = (reading.boxes[:, :2] + reading.boxes[:, 2:]) / (2 * surface.width, 2 * surface.height)
    share = ((centres > _BODY[0]) & (centres < _BODY[1])).all(axis=1).mean()
    return round(float(share) * words)
