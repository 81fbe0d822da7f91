"""The weights behind est_word_error, fitted on the labelled OCR text of `damage`.

The typeset pages of `digital` and `order`, where those exist, count as free of error. They teach the fit that jargon,
tables and references are not damage.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from evaluation.bench import Bench, Fitted, group_by, page_of
from evaluation.metrics.word_error_estimate import estimate_quality
from evaluation.published import read_table, read_texts
from pdfassay.quality.context import read_document
from pdfassay.quality.vocabulary import accept_vocabulary
from pdfassay.quality.word_error import NOISE, SUPPORT, WEIGHTS_FILE, Estimator, Weights
from pdfassay.settings import load_settings

Array = NDArray[np.float64]
Counts = NDArray[np.int64]  # a row for each page, and a column for each kind of token

DEFAULTS = load_settings({})
SOUND_CORPORA = ("digital", "order")
# A page that lies mostly under pictures may be a scan with someone else's OCR.
MOST_PICTURE = 0.5
# The loss is the absolute error, but for errors smaller than this.
SMOOTHING = 0.01
# Pulls the weights towards their starting values, so that one which the data leaves open stays sensible.
PULL = 0.02
# All the born-digital pages together weigh this share of the labelled ones.
SOUND_WEIGHT = 0.1
FEWEST_WORDS = 30
# Readings of one source text share more of their runs of three words than this.
SHARED_RUNS = 0.05


@dataclass(slots=True)
class Sample:
    counts: Counts
    errors: Array
    sources: NDArray[np.int64]  # which source text each page is a reading of


def count_kinds(texts: Sequence[str]) -> list[list[int]]:
    context, tallies = read_document(texts, DEFAULTS, frozenset())
    counts = []
    for tally in tallies:
        accept_vocabulary(tally, context.vocabulary.terms)
        counts.append(tally.counts)
    return counts


def read_labelled(bench: Bench) -> Sample:
    labels = bench.labels("damage")
    texts: dict[str, list[str]] = {name: [] for name in group_by(labels, "document")}
    for (name, _), text in sorted(read_texts(bench.results("damage")).items()):
        if name in texts:
            texts[name].append(text.rstrip())
    counts = {name: count_kinds(pages) for name, pages in texts.items()}
    cleanest_first = sorted(texts, key=lambda name: np.mean([x["word_error"] for x in labels if x["document"] == name]))
    sources = group_by_source({name: texts[name] for name in cleanest_first})
    return Sample(
        np.array([counts[label["document"]][label["page"] - 1] for label in labels], np.int64),
        np.array([label["word_error"] for label in labels]),
        np.array([sources[label["document"]] for label in labels]),
    )


def group_by_source(texts: dict[str, list[str]]) -> dict[str, int]:
    """One book read by several engines must not stand on both sides of a cross-validation."""
    founders: list[set[tuple[str, str, str]]] = []
    sources = {}
    for name, pages in texts.items():
        words = " ".join(pages).lower().split()
        runs = set(zip(words, words[1:], words[2:], strict=False))
        shared = [len(runs & founder) for founder in founders]
        if shared and max(shared) > SHARED_RUNS * len(runs):
            sources[name] = shared.index(max(shared))
        else:
            sources[name] = len(founders)
            founders.append(runs)
    return sources


def read_sound(bench: Bench, corpus: str) -> Iterator[list[int]]:
    results = bench.results(corpus)
    served = read_texts(results)
    for pages in group_by(read_table(results, "pages"), "document").values():
        typeset = (
            page for page in pages if page["source"] == "text_layer" and (page["image_ratio"] or 0) < MOST_PICTURE
        )
        texts = [served[page_of(page)].rstrip() for page in typeset]
        yield from (counts for counts in count_kinds(texts) if sum(counts) >= FEWEST_WORDS)


def to_weights(parameters: Array) -> Weights:
    values = iter(parameters.tolist())
    noise, support = [{name: next(values) for name in groups} for groups in (NOISE, SUPPORT)]
    return Weights(noise, support, next(values))


def estimate(weights: Weights, counts: Counts) -> Array:
    return np.fromiter(map(Estimator(weights), counts.tolist()), np.float64)


def fit_weights(counts: Counts, errors: Array, sound: Counts) -> Weights:
    start = np.array([-0.5] * len(NOISE) + [-1.0] * len(SUPPORT) + [0.0])  # logarithms
    sound_weight = SOUND_WEIGHT * len(counts) / max(len(sound), 1)

    def rooted(differences: Array) -> Array:
        """Squared, these are nearly the absolute differences."""
        return differences / (differences**2 + SMOOTHING**2) ** 0.25

    def residuals(parameters: Array) -> Array:
        weights = to_weights(np.exp(parameters))
        on_sound = rooted(estimate(weights, sound)) * sound_weight**0.5
        return np.concatenate([rooted(estimate(weights, counts) - errors), on_sound, PULL**0.5 * (parameters - start)])

    return to_weights(np.exp(least_squares(residuals, start, ftol=1e-5).x).round(3))


def cross_validate(sample: Sample, sound: Counts) -> Array:
    estimates = np.zeros(len(sample.errors))
    for source in np.unique(sample.sources):
        held = sample.sources == source
        estimates[held] = estimate(fit_weights(sample.counts[~held], sample.errors[~held], sound), sample.counts[held])
    return estimates


def fit(bench: Bench) -> Fitted:
    sample = read_labelled(bench)
    typeset = [page for name in SOUND_CORPORA if (bench.corpora / name).exists() for page in read_sound(bench, name)]
    sound = np.array(typeset, np.int64).reshape(-1, sample.counts.shape[1])
    weights = fit_weights(sample.counts, sample.errors, sound)
    trials = {
        f"All {len(sample.errors):,} labelled pages, and {len(sound):,} typeset": estimate(weights, sample.counts)
    }
    if (sources := len(np.unique(sample.sources))) > 1:
        trials[f"Each of {sources} source texts left out in turn"] = cross_validate(sample, sound)
    table = [
        {"Fitted on": name} | estimate_quality(sample.errors, estimates, estimates > DEFAULTS.max_word_error)
        for name, estimates in trials.items()
    ]
    return Fitted(WEIGHTS_FILE, json.dumps(asdict(weights), indent=2) + "\n", table)
