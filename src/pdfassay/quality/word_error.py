"""The expected share of wrong words, from how many tokens of each kind a page has.

Much damage cannot be seen: OCR turns `he` into `be` and 41 into 47, and drops words. So suspect tokens are not
counted against all tokens, but against those that noise could hardly have made. That ratio, raised to a power, gives
the odds that a word is wrong. evaluation/ fits the weights, which stand in word_error.json.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path

from pdfassay.quality.kinds import COUNTED, Kind

Groups = dict[str, tuple[Kind, ...]]

WEIGHTS_FILE = Path(__file__).with_suffix(".json")

# Kinds in a group share one weight. More groups fit the labelled pages better, and unseen books worse.
NOISE: Groups = {
    "unknown": (Kind.CAPITALS, Kind.NAME, Kind.SCRAP, Kind.UNKNOWN, Kind.DOUBTFUL_NUMERAL),
    "misread": (
        Kind.NEAR_WORD,
        Kind.RUN_TOGETHER,
        Kind.MISREAD_NAME,
        Kind.MISREAD,
        Kind.UNPRINTABLE,
        Kind.CORRUPTED_NUMERAL,
    ),
    "malformed": (Kind.MALFORMED,),
    "specks": (Kind.SPECK,),
}
# Against a long word, which counts 1.
SUPPORT: Groups = {
    "medium_words": (Kind.MEDIUM_WORD, Kind.TERM, Kind.FOREIGN),
    "words": (Kind.WORD, Kind.LONG_NUMBER),
    "short": (Kind.SHORT_WORD, Kind.NUMBER, Kind.NOTATION),
}
# Support that every page is granted, so that one odd word among five does not condemn it.
_BENEFIT_OF_DOUBT = 2.0
# More specks than this for each suspect word are dot leaders, or dirt that left the words alone.
_SPECKS_PER_SUSPECT = 6


@dataclass(frozen=True, slots=True)
class Weights:
    noise: dict[str, float]
    support: dict[str, float]
    power: float


class Estimator:
    def __init__(self, weights: Weights) -> None:
        self._noise = _by_kind(NOISE, weights.noise)
        self._support = _by_kind(SUPPORT, weights.support)
        self._support[Kind.LONG_WORD] = 1
        self._power = weights.power

    def __call__(self, counts: Sequence[int]) -> float:
        """`counts` holds the number of tokens of each kind."""
        weighed = list(counts)
        weighed[Kind.SPECK] = min(counts[Kind.SPECK], _SPECKS_PER_SUSPECT * sum(counts[Kind.CAPITALS : Kind.NUMBER]))
        # Any page may hold one name or acronym, however few its words.
        weighed[Kind.NAME] -= counts[Kind.NAME] + counts[Kind.CAPITALS] > 0
        noise = max(0.0, sum(map(mul, weighed, self._noise)))
        odds: float = (noise / (sum(map(mul, counts, self._support)) + _BENEFIT_OF_DOUBT)) ** self._power
        return max(odds / (1 + odds), certain_error(counts))


def certain_error(counts: Sequence[int]) -> float:
    """The share of words that are wrong whoever wrote them."""
    return (counts[Kind.UNPRINTABLE] + counts[Kind.CORRUPTED_NUMERAL]) / max(sum(counts[COUNTED]), 1)


@cache
def fitted_estimator() -> Estimator:
    return Estimator(Weights(**json.loads(WEIGHTS_FILE.read_bytes())))


def _by_kind(groups: Groups, weights: dict[str, float]) -> list[float]:
    return [sum(weights[name] for name, kinds in groups.items() if kind in kinds) for kind in Kind]
