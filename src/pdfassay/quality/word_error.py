"""The expected share of wrong words, from how many tokens of each kind a page has.

Much damage cannot be seen: OCR turns `he` into `be` and 41 into 47. So the suspect tokens, against the words that
noise could hardly have made, give the page's level of noise, and that level gives every token its chance of being
wrong. scripts/calibrate.py fits the weights, which stand in word_error.json.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pdfassay.quality.kinds import JUNK, Kind

Array = NDArray[np.float64]
Groups = dict[str, tuple[Kind, ...]]

WEIGHTS_FILE = Path(__file__).with_suffix(".json")
_CERTAIN = (Kind.MISREAD, Kind.UNPRINTABLE, Kind.CORRUPTED_NUMERAL)
# Kinds in a group share one weight, which keeps the parameters few.
NOISE: Groups = {
    "names": (Kind.CAPITALS, Kind.NAME),
    "scraps": (Kind.SCRAP,),
    "unknown": (Kind.UNKNOWN,),
    "near_words": (Kind.NEAR_WORD, Kind.RUN_TOGETHER, Kind.MISREAD_NAME),
    "misread": _CERTAIN,
    "malformed": (Kind.MALFORMED, Kind.DOUBTFUL_NUMERAL),
    "specks": (Kind.SPECK,),
}
# Against a long word, which counts 1.
SUPPORT: Groups = {
    "medium_words": (Kind.MEDIUM_WORD, Kind.TERM, Kind.FOREIGN),
    "words": (Kind.WORD,),
    "short": (Kind.SHORT_WORD,),
    "notation": (Kind.NUMBER, Kind.NOTATION),
}
AT_RISK: Groups = {
    "short": (Kind.SHORT_WORD, Kind.LETTER),
    "known": (Kind.LONG_WORD, Kind.MEDIUM_WORD, Kind.WORD, Kind.TERM, Kind.ATTESTED, Kind.FOREIGN),
    "notation": (Kind.NUMBER, Kind.NOTATION),
    "suspect": tuple(Kind(kind) for kind in range(Kind.CAPITALS, Kind.NUMBER)),
}
# Support that every page is granted, so that one odd word among five does not condemn it.
_BENEFIT_OF_DOUBT = 2.0
_LEAST_NOISE = 1e-6


@dataclass(frozen=True, slots=True)
class Weights:
    """Each by group. Noise and support are logarithms of weights; at_risk holds log odds at a noise level of 1."""

    noise: dict[str, float]
    support: dict[str, float]
    at_risk: dict[str, float]
    slope: float


class Estimator:
    def __init__(self, weights: Weights) -> None:
        noise = _members(NOISE) @ np.exp([weights.noise[name] for name in NOISE])
        support = _members(SUPPORT) @ np.exp([weights.support[name] for name in SUPPORT])
        support[Kind.LONG_WORD] = 1
        certain = _members({"certain": _CERTAIN})
        self._sums = np.column_stack([noise, support, certain, _members(AT_RISK)])
        self._odds = np.exp([weights.at_risk[name] for name in AT_RISK])
        self._slope = weights.slope

    def __call__(self, counts: Array) -> Array:
        """`counts` has a row for each page and a column for each kind."""
        sums = counts @ self._sums
        level = (sums[:, 0] + _LEAST_NOISE) / (sums[:, 1] + _BENEFIT_OF_DOUBT)
        odds = level[:, None] ** self._slope * self._odds
        at_risk = sums[:, 3:]
        wrong = np.maximum((at_risk * odds / (1 + odds)).sum(axis=1), sums[:, 2])
        estimates: Array = wrong / np.maximum(at_risk.sum(axis=1), 1)
        return estimates


@cache
def fitted_estimator() -> Estimator:
    return Estimator(Weights(**json.loads(WEIGHTS_FILE.read_bytes())))


def _members(groups: Groups) -> Array:
    return np.array([[kind in kinds for kinds in groups.values()] for kind in range(JUNK)], np.float64)
