"""How the five signals add up to a confidence."""

from typing import Literal, NamedTuple

from pdfassay.page.model import Reading, Surface
from pdfassay.page.reasons import Reason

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


class Check(NamedTuple):
    signal: Signal
    grade: float  # 0 to 100
    reason: Reason  # given if the grade is under the pass mark


def origin_of(reading: Reading, surface: Surface | None) -> Origin:
    if reading.source != "text_layer":
        return "ocr" if reading.source == "ocr" else "supplied"
    return "scan_layer" if surface is not None and surface.scanned else "typeset"


def grade(value: float, worst: float, limit: float, best: float) -> float:
    """0 at `worst`, the pass mark at `limit` and 100 at `best`, with straight lines between."""
    better = 1 if best > worst else -1
    if (value - limit) * better < 0:
        return PASS_MARK * (value - worst) / (limit - worst) if (value - worst) * better > 0 else 0.0
    if (value - best) * better >= 0:
        return 100.0
    return PASS_MARK + (100 - PASS_MARK) * (value - limit) / (best - limit)


def combine(checks: list[Check], origin: Origin) -> tuple[float, list[Reason]]:
    """The weighted mean, and the reasons of failed checks. It is never above one, or printable garbage would pass."""
    grades: dict[Signal, float] = {}
    for signal, value, _ in checks:
        grades[signal] = min(value, grades.get(signal, value))
    weights = WEIGHTS[origin]
    mean = sum(weights[signal] * value for signal, value in grades.items()) / sum(map(weights.__getitem__, grades))
    failed = [check for check in checks if check.grade < PASS_MARK]
    return min([mean, *(check.grade for check in failed)]), [check.reason for check in failed]
