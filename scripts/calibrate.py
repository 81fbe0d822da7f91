"""Fit the weights behind est_word_error, and report how well they do on source texts left out of the fit.

    python scripts/calibrate.py CORPUS [--sound FOLDER ...] [--write]

CORPUS holds texts/<document>.txt with page markers, and labels.jsonl with `document`, `page` and `word_error`, the
true share of wrong words. Each --sound folder holds born-digital PDFs. Their pages count as free of error, and
teach the fit that jargon, tables and references are not damage.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from pdfassay.engines.mupdf.pages import open_pdf, read_page
from pdfassay.inputs.sheets import read_text
from pdfassay.layout.arrange import lay_out
from pdfassay.quality.context import read_document
from pdfassay.quality.vocabulary import accept_vocabulary
from pdfassay.quality.word_error import NOISE, SUPPORT, WEIGHTS_FILE, Estimator, Weights
from pdfassay.settings import load_settings
from pdfassay.text.markers import split_pages

Array = NDArray[np.float64]
Counts = NDArray[np.int64]  # a row for each page, and a column for each kind of token

DEFAULTS = load_settings({})
DAMAGED, SOUND = 0.15, 0.05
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


def read_labelled(corpus: Path) -> Sample:
    labels = [json.loads(line) for line in read_text(corpus / "labels.jsonl").splitlines() if line.strip()]
    texts = {
        name: split_pages(read_text(corpus / "texts" / f"{name}.txt"), DEFAULTS.max_pages)[0]
        for name in sorted({label["document"] for label in labels})
    }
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


def read_sound(folders: Sequence[Path]) -> Iterator[list[int]]:
    for path in sorted(path for folder in folders for path in folder.rglob("*.pdf")):
        with open_pdf(path) as pdf:
            layers = [read_page(pdf, number) for number in range(1, pdf.page_count + 1)]
        texts = [lay_out(layer.words, "text_layer").text for layer in layers if not layer.surface.scanned]
        yield from (counts for counts in count_kinds(texts) if sum(counts) >= FEWEST_WORDS)


def to_weights(parameters: Array) -> Weights:
    values = iter(parameters.tolist())
    noise, support = [{name: next(values) for name in groups} for groups in (NOISE, SUPPORT)]
    return Weights(noise, support, next(values))


def estimate(weights: Weights, counts: Counts) -> Array:
    return np.fromiter(map(Estimator(weights), counts.tolist()), np.float64)


def fit(counts: Counts, errors: Array, sound: Counts) -> Weights:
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
        estimates[held] = estimate(fit(sample.counts[~held], sample.errors[~held], sound), sample.counts[held])
    return estimates


def describe(estimates: Array, errors: Array) -> str:
    over = estimates > DEFAULTS.max_word_error
    return (
        f"mean error {np.abs(estimates - errors).mean():.4f}; over the limit: {over[errors >= DAMAGED].mean():.1%} of "
        f"damaged pages, {over[errors <= SOUND].mean():.1%} of sound ones"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sound", type=Path, nargs="+", default=[], metavar="FOLDER")
    parser.add_argument("--write", action="store_true", help="replace the package's weights, in place of printing")
    options = parser.parse_args(arguments)
    sample = read_labelled(options.corpus)
    sound = np.array(list(read_sound(options.sound)), np.int64).reshape(-1, sample.counts.shape[1])
    weights = fit(sample.counts, sample.errors, sound)
    sources = len(np.unique(sample.sources))
    print(f"{len(sample.errors)} labelled pages of {sources} source texts, and {len(sound)} born-digital pages")
    print("Fitted:", describe(estimate(weights, sample.counts), sample.errors))
    if sources > 1:
        print("Each source left out:", describe(cross_validate(sample, sound), sample.errors))
    text = json.dumps(asdict(weights), indent=2) + "\n"
    if options.write:
        WEIGHTS_FILE.write_text(text)
    else:
        print(text, end="")


if __name__ == "__main__":
    main()
