"""How near an estimate of each page's word error comes, and whether the right pages are set aside."""

from collections.abc import Iterable
from statistics import fmean

from evaluation.markdown import Row, rate

DAMAGED, SOUND = 0.15, 0.05


def estimate_quality(errors: Iterable[float], estimates: Iterable[float], flags: Iterable[bool]) -> Row:
    pages = list(zip(errors, estimates, flags, strict=True))
    return {
        "Mean absolute error": f"{fmean(abs(estimate - error) for error, estimate, _ in pages):.4f}",
        "Damaged pages flagged": rate(flagged for error, _, flagged in pages if error >= DAMAGED),
        "Sound pages flagged": rate(flagged for error, _, flagged in pages if error <= SOUND),
    }
