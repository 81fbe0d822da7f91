"""Ranking converters by the harm of their faults, on the pages that they share."""

from math import sqrt
from typing import NamedTuple

import numpy as np

# By converter, document and page. None for a page that could not be audited.
Harms = dict[str, dict[str, dict[int, float | None]]]

_Z = 1.96  # for an interval of 95%


class Standing(NamedTuple):
    rank: int | None = None
    best_rank: int | None = None
    worst_rank: int | None = None
    score: float | None = None
    score_low: float | None = None
    score_high: float | None = None
    shared_pages: int = 0


def rank(harms: Harms) -> dict[str, Standing]:
    """Equal scores share a rank. A converter is left out if it has no page in common with those that have more."""
    names: list[str] = []
    shared: dict[str, set[int]] = {}
    for name in sorted(harms, key=lambda name: (-sum(map(len, harms[name].values())), name)):
        if common := _shared_pages([harms[one] for one in (*names, name)]):
            names, shared = [*names, name], common
    scores = {
        name: _score(
            [
                [harms[name][document].get(page) or 0 for page in sorted(pages)]
                for document, pages in sorted(shared.items())
            ]
        )
        for name in names
    }
    return {
        name: Standing(
            1 + sum(other > score for other, _, _ in scores.values()),
            1 + sum(other_low > high for _, other_low, _ in scores.values()),
            sum(other_high >= low for _, _, other_high in scores.values()),
            score,
            low,
            high,
            sum(map(len, shared.values())),
        )
        for name, (score, low, high) in scores.items()
    }


def _shared_pages(converters: list[dict[str, dict[int, float | None]]]) -> dict[str, set[int]]:
    """By document. A page past the PDF's last counts too, against only the converter that wrote it."""
    shared = {}
    for document in set(converters[0]).intersection(*converters):
        rows = [row for converter in converters for row in converter[document].items()]
        if pages := {page for page, _ in rows} - {page for page, harm in rows if harm is None}:
            shared[document] = pages
    return shared


def _score(documents: list[list[float]]) -> tuple[float, float, float]:
    """1 less the mean harm, with its Wilson interval.

    The pages of a document fail together, so they count for as many as their cluster-robust variance allows.
    """
    sizes, sums = np.array([len(pages) for pages in documents]), np.array([sum(pages) for pages in documents])
    count, harm = float(sizes.sum()), float(sums.sum() / sizes.sum())
    if len(documents) > 1:
        variance = float(((sums - harm * sizes) ** 2).sum()) / count**2 * len(documents) / (len(documents) - 1)
        count = min(count, harm * (1 - harm) / variance) if variance > 1e-12 else count
    score, widening = 1 - harm, _Z**2 / count
    middle = (score + widening / 2) / (1 + widening)
    reach = sqrt(max(0, widening * score * harm + widening**2 / 4)) / (1 + widening)
    return round(score, 6), round(max(0, middle - reach), 6), round(min(1, middle + reach), 6)
