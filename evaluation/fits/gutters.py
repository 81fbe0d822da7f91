"""The weights of the gutter score, fitted on pages whose gutters are known.

gutters.jsonl gives each gutter as x, top and bottom, in points. It is model-labelled. A page of these corpora that it
does not name has none, and one that has `null` is left out. Each page is also laid out as OCR would spoil it: read
straight across, with ragged boxes, torn along a river of spaces, or with its tables read column by column.
A few of its lines are laid out alone, too.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from evaluation.bench import Bench, Fitted
from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.pages import open_pdf, read_pages
from pdfassay.layout.arrange import lay_out
from pdfassay.layout.gutter_score import WEIGHTS_FILE, Features, Slab, features_of, sides
from pdfassay.layout.pieces import find_breaks
from pdfassay.layout.scripts import has_right_to_left
from pdfassay.page.model import Words

Array = NDArray[np.float64]
Gutter = tuple[float, float, float]
Random = np.random.Generator

LABELS = Path(__file__).with_suffix(".jsonl")
CORPORA = ("order", "tables", "archive", "digital")
AGREEING = 0.8  # share of a stretch's lines that must lie along a known gutter, on their own side
RIDGE = 0.3
MOST_PAGES = 90  # of one document, so that a long report does not outweigh the rest
LONG = 10  # lines on the shorter side, from which a wrong decision counts in full


class Example(NamedTuple):
    source: str
    page: tuple[str, int]
    spoiling: str
    features: Features
    is_gutter: bool


def as_given(words: Words, random: Random) -> Words:
    return words


def read_across(words: Words, random: Random) -> Words:
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    order = np.argsort(middles, kind="stable")
    rows = np.empty(len(order), np.int32)
    rows[order] = np.cumsum(np.diff(middles[order], prepend=0) > 0.2 * _height(words))
    return replace(words, lines=rows).take(np.lexsort((words.boxes[:, 0], rows)))


def ragged(words: Words, random: Random) -> Words:
    """Some OCR layers set each word in narrower type than the print's, in a line of its own."""
    boxes = words.boxes + random.normal(0, 0.04 * _height(words), words.boxes.shape).astype(np.float32)
    boxes[:, 2] -= random.uniform(0.05, 0.35, len(boxes)) * (boxes[:, 2] - boxes[:, 0])
    return replace(words, boxes=boxes, lines=np.arange(len(boxes), dtype=np.int32))


def ragged_across(words: Words, random: Random) -> Words:
    return ragged(read_across(words, random), random)


def torn(words: Words, random: Random) -> Words:
    """Where spaces stand under each other in a few lines, OCR may read the left parts first."""
    order, boxes = np.arange(len(words.text)), words.boxes.copy()
    starts = np.flatnonzero(np.diff(words.lines, prepend=-1))
    for line in range(int(random.integers(4)), len(starts) - 4, 8):
        band = order[starts[line] : starts[line + random.integers(2, 5)]].copy()
        left, right = boxes[band, 0].min(), boxes[band, 2].max()
        x, half = left + random.uniform(0.3, 0.7) * (right - left), random.uniform(0.3, 0.5) * _height(words)
        beyond = boxes[band, 0] + boxes[band, 2] > 2 * x
        boxes[band[beyond], 0] = np.maximum(boxes[band[beyond], 0], x + half)
        boxes[band[~beyond], 2] = np.minimum(boxes[band[~beyond], 2], x - half)
        order[band] = band[np.argsort(beyond, kind="stable")]
    boxes[:, 2] = np.maximum(boxes[:, 2], boxes[:, 0])
    return replace(words, boxes=boxes).take(order)


def few_lines(words: Words, random: Random) -> Words:
    """A strip of the page, since columns may be as short as a caption."""
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    return words.take(np.flatnonzero(abs(middles - random.choice(middles)) <= random.uniform(1, 3) * _height(words)))


def tables_by_column(words: Words, random: Random) -> Words:
    ends = find_breaks(words.text, words.boxes, words.lines)
    piece = np.cumsum(ends) - ends
    boxes = words.boxes[np.flatnonzero(np.diff(piece, prepend=-1))]
    beside = np.append(False, abs(np.diff(boxes[:, 3])) < 0.3 * _height(words))
    in_row = beside | np.append(beside[1:], False)
    table = np.cumsum(~in_row | ~np.append(False, in_row[:-1]))
    places = np.arange(len(boxes))
    column = places - np.maximum.accumulate(np.where(beside, 0, places))
    return words.take(np.lexsort((column[piece], table[piece])))


SPOILINGS: tuple[Callable[[Words, Random], Words], ...] = (
    as_given,
    read_across,
    ragged,
    ragged_across,
    torn,
    tables_by_column,
    few_lines,
)


def _height(words: Words) -> float:
    return float(np.median(words.boxes[:, 3] - words.boxes[:, 1]))


def decisions(words: Words, rules: Boxes | None, gutters: list[Gutter]) -> list[tuple[Features, bool]]:
    """Every question that layout asks about a page when each one is answered rightly."""
    asked = {}
    centres = (words.boxes[:, :2] + words.boxes[:, 2:]) / 2

    def judge(slabs: list[Slab]) -> float:
        lefts, rights = sides(slabs)
        inner = centres[[row[-1].stop - 1 for row in lefts]], centres[[row[0].first for row in rights]]
        is_gutter = any(
            all(
                np.mean((top <= ys) & (ys <= bottom) & (sign * (xs - x) > 0)) >= AGREEING
                for sign, (xs, ys) in ((-1, inner[0].T), (1, inner[1].T))
            )
            for x, top, bottom in gutters
        )
        # A line by itself at the end of a gutter is as often a footer as part of the columns.
        if not is_gutter or min(len(lefts), len(rights)) > 1:
            asked[features_of(slabs)] = is_gutter
        return 9.0 if is_gutter else -9.0

    lay_out(words, "ocr", rules, judge)
    return list(asked.items())


def labelled_pages(bench: Bench) -> Iterator[tuple[str, tuple[str, int], Words, Boxes, list[Gutter]]]:
    """The upright words of each page, with its source: the document that it was taken from."""
    records = map(json.loads, LABELS.read_bytes().splitlines())
    known = {(record["document"], record["page"]): record["gutters"] for record in records}
    for corpus in CORPORA:
        for path in sorted(bench.path(corpus, "pdfs").glob("*.pdf")):
            with open_pdf(path) as pdf:
                numbers = range(1, pdf.page_count + 1, 1 + pdf.page_count // (MOST_PAGES + 1))
                for number, layer in zip(numbers, read_pages(pdf, numbers), strict=True):
                    words, page = layer.words, (f"{corpus}/{path.stem}", number)
                    if words.angles is None or known.get(page, []) is None or has_right_to_left("".join(words.text)):
                        continue
                    upright = replace(words, roles=None).take(np.flatnonzero(words.angles == 0))
                    if len(upright.text) > 1:
                        yield path.stem.partition("_page_")[0], page, upright, layer.surface.rules, known.get(page, [])


def gather(bench: Bench) -> list[Example]:
    random = np.random.default_rng(0)
    return [
        Example(source, page, spoil.__name__, features, is_gutter)
        for source, page, words, rules, gutters in labelled_pages(bench)
        for spoil in SPOILINGS
        for features, is_gutter in decisions(spoil(words, random), rules if spoil is as_given else None, gutters)
    ]


def fit_weights(features: Array, truth: Array, importance: Array, start: Array) -> Array:
    """Logistic regression with a ridge penalty."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds = features @ weights
        total = importance @ (np.logaddexp(0, odds) - truth * odds) + RIDGE * weights @ weights / 2
        return total, features.T @ (importance * (expit(odds) - truth)) + RIDGE * weights

    fitted: Array = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return fitted


def cross_validate(examples: list[Example]) -> tuple[Array, Array]:
    """The weights, and each example's log odds under weights that were fitted without its source."""
    features = np.array([example.features for example in examples])
    truth = np.array([example.is_gutter for example in examples], np.float64)
    sources = np.array([example.source for example in examples])
    # Most pages come as they are given, and a long stretch spoils more text than a short one.
    importance = np.array([1 + 2 * (example.spoiling == as_given.__name__) for example in examples], np.float64)
    importance *= np.sqrt(np.minimum(np.exp([example.features.least_lines for example in examples]) / LONG, 1))
    weights = fit_weights(features, truth, importance, np.zeros(features.shape[1]))
    left_out = np.empty(len(examples))
    for source in np.unique(sources):
        own = sources == source
        left_out[own] = features[own] @ fit_weights(features[~own], truth[~own], importance[~own], weights)
    return weights, left_out


def fit(bench: Bench) -> Fitted:
    examples = gather(bench)
    weights, left_out = cross_validate(examples)
    table = []
    for name in (spoil.__name__ for spoil in SPOILINGS):
        own = [
            (example.is_gutter, odds > 0)
            for example, odds in zip(examples, left_out, strict=True)
            if example.spoiling == name
        ]
        table.append(
            {
                "Words": name.replace("_", " "),
                "Gutters": str(sum(is_gutter for is_gutter, _ in own)),
                "Missed": str(own.count((True, False))),
                "Other strips": str(sum(not is_gutter for is_gutter, _ in own)),
                "Cut wrongly": str(own.count((False, True))),
            }
        )
    content = json.dumps(dict(zip(Features._fields, weights.round(2).tolist(), strict=True)), indent=2) + "\n"
    return Fitted(WEIGHTS_FILE, content, table)
