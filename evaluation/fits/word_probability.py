"""The weights of OCR's word model, fitted on scans that people have keyed, and how well it is calibrated.

A transcript gives no places. So a reading of a word counts as right if the transcript has it beside one of its
neighbours, or anywhere if it is long. Rows that the transcript leaves out are not used.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from scipy.optimize import minimize

from evaluation.bench import Bench, Fitted, Record, page_of
from evaluation.markdown import Row, share
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.reading import Evidence
from pdfassay.ocr.scans import words_of
from pdfassay.ocr.slots import boxes_of
from pdfassay.ocr.voting import weigh_slots
from pdfassay.ocr.word_model import WEIGHTS_FILE, Option, digits_of, is_number, probabilities
from pdfassay.page.model import Page
from pdfassay.quality.word_probability import TRUSTED_NUMBER
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import WHOLE_CORPUS
from pdfassay.settings import load_settings

RIDGE = 0.5
# About this share of the print is missing from the transcripts: heads, stamps and the labels of charts.
LEFT_OUT = 0.02
# A word with so many characters is not in a transcript by chance.
TELLING = 5
BANDS = (0, 0.5, 0.7, 0.9, TRUSTED_NUMBER, 0.995, 1)


class Example(NamedTuple):
    source: str
    options: list[Option]
    right: list[bool]


class Outcome(NamedTuple):
    is_number: bool
    probability: float
    right: bool


def fit(bench: Bench) -> Fitted:
    examples = [one for corpus in ("scans", "heal") for pair in _read(bench, corpus) for one in label_slots(*pair)]
    return fit_examples(examples)


def fit_examples(examples: Sequence[Example]) -> Fitted:
    """The table has the likeliest reading of each word, by a model that did not see the word's source."""
    outcomes = []
    for source in sorted({one.source for one in examples}):
        weights = fit_weights([one for one in examples if one.source != source])
        outcomes += [_outcome(one, weights) for one in examples if one.source == source]
    table = [_band(outcomes, low, high) for low, high in pairwise(BANDS)]
    return Fitted(WEIGHTS_FILE, json.dumps(fit_weights(examples), indent=2) + "\n", table)


def fit_weights(examples: Sequence[Example]) -> dict[str, float]:
    """Maximum likelihood with a ridge penalty. Where several readings count as right, their probabilities add up."""
    names = sorted({name for one in examples for option in one.options for name in option.evidence})
    evidence = np.array(
        [[option.evidence.get(name, 0) for name in names] for one in examples for option in one.options]
    )
    slots = np.repeat(np.arange(len(examples)), [len(one.options) for one in examples])
    right = np.concatenate([one.right for one in examples])
    unmatched = np.bincount(slots, right) == 0

    def loss(weights: NDArray[np.float64], left_out: float) -> tuple[float, NDArray[np.float64]]:
        # Where the transcript has none of the readings, one may still be right.
        odds, credit = np.exp((evidence @ weights).clip(-60, 60)), np.where(unmatched[slots], left_out, right)
        total, good = 1 + np.bincount(slots, odds), unmatched + np.bincount(slots, odds * credit)
        slope = (odds / total[slots] - odds * credit / good[slots]) @ evidence
        return np.log(total / good).sum() + RIDGE * weights @ weights, slope + 2 * RIDGE * weights

    # The loss is not convex with `left_out`, so the search starts from the best weights without it.
    fitted = np.zeros(len(names))
    for left_out in (0, LEFT_OUT):
        fitted = minimize(loss, fitted, (left_out,), "BFGS", jac=True).x
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def label_slots(label: Record, evidence: Evidence) -> Iterator[Example]:
    """An example for each slot of a page whose right reading the transcript can tell."""
    choices, boxes = weigh_slots(evidence.slots, evidence.language), boxes_of(evidence.slots)
    best = [max(zip(probabilities(own), (one.text for one in own), strict=True), default=(0, ""))[1] for own in choices]
    truth = _tokens(label["truth"])
    bag, pairs = {*truth, *label.get("unkeyed", ())}, set(pairwise(truth))
    # A transcript joins the words that the print hyphenates.
    for start in {word for text in best if text.endswith("-") for word in _tokens(text)[-1:]}:
        bag |= {part for word in bag if word.startswith(start) for part in (start, word.removeprefix(start))}
    # A misread number leaves a like one of the transcript's unread.
    unread = list(Counter(truth) - Counter(word for text in best for word in _tokens(text)))
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    for index, own in enumerate(choices):
        if not _tokens(best[index]) or not (label.get("score_words", True) or is_number(best[index])):
            continue
        row = np.flatnonzero(np.abs(middles[:, 1] - middles[index, 1]) < (boxes[index, 3] - boxes[index, 1]) / 2)
        row = row[np.argsort(middles[row, 0])]
        texts, at = ["", *(best[other] for other in row), ""], int(np.argmax(row == index)) + 1
        before, after = _tokens(texts[at - 1])[-1:], _tokens(texts[at + 1])[:1]
        readings = [_tokens(one.text) for one in own]
        known = [bool(words) and bag.issuperset(words) for words in readings]
        placed = [
            ok and not pairs.isdisjoint(pairwise(before + words + after))
            for ok, words in zip(known, readings, strict=True)
        ]
        telling = [ok and len("".join(words)) >= TELLING for ok, words in zip(known, readings, strict=True)]
        # A short reading that is only somewhere in the transcript may be right or wrong, unless no reader had it.
        is_clear = any(placed) or any(telling) or not known[[one.text for one in own].index(best[index])]
        on_row = [word for text in texts for word in _tokens(text)]
        is_keyed = any(known) or not pairs.isdisjoint(pairwise(on_row))
        if not any(known) and len(digits_of(best[index])) > 1:
            is_keyed = (
                process.extractOne("".join(_tokens(best[index])), unread, scorer=fuzz.ratio, score_cutoff=60)
                is not None
            )
        if is_clear and is_keyed:
            yield Example(label.get("source", "books"), own, placed if any(placed) else telling)


def _read(bench: Bench, corpus: str) -> Iterator[tuple[Record, Evidence]]:
    """Each labelled page's evidence. The run has cached the engines' output."""
    job = Job("recover", WHOLE_CORPUS, load_settings({"data": bench.path(corpus), "results": bench.results(corpus)}))
    documents, labels = job.documents(), {page_of(label): label for label in bench.labels(corpus)}
    for page in job.read("extract", "pages", Page):
        if label := labels.get((page.document, page.page)):
            image, layer = PageImage(job, documents[page.document], page.page), words_of(page.reading)
            if label.get("kind") == "good_layer":
                yield label, image.layer_evidence(layer, "en")
            else:
                yield label, image.evidence("eng", layer if layer.text else None)


def _tokens(text: str) -> list[str]:
    """Words and numbers, as transcripts and print spell them alike."""
    words = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+", " ".join(map(comparable, text.split())))
    return [re.sub(r",(?=\d{3}\b)", "", word) for word in words]


def _outcome(example: Example, weights: Mapping[str, float]) -> Outcome:
    chances = probabilities(example.options, weights)
    best = int(np.argmax(chances))
    return Outcome(is_number(example.options[best].text), chances[best], example.right[best])


def _band(outcomes: Sequence[Outcome], low: float, high: float) -> Row:
    row = {"Probability": f"{low:.1%} to {high:.1%}"}
    for kind, numbers in (("Words", False), ("Numbers", True)):
        own = [one for one in outcomes if one.is_number == numbers and low < one.probability <= high]
        row[f"{kind}: expected"] = f"{np.mean([one.probability for one in own]):.1%}" if own else "n/a"
        row[f"{kind}: right"] = share(sum(one.right for one in own), len(own))
    return row
