"""Finding out why print read badly: it may be upside down, or in another script. Samples are read to see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import regex

from pdfassay.arrays import Boxes
from pdfassay.ocr.languages import COMMON_MODELS, ENGLISH, SCRIPT_MODELS, main_model, with_english
from pdfassay.ocr.picture import move, rotation
from pdfassay.ocr.sheet import Lens, Sheet
from pdfassay.ocr.words import join, mean_confidence
from pdfassay.text.language_scripts import UNSPACED_LETTER

# Which other scripts are tried: none, one that Tesseract's detector names, or the common ones too, which takes seconds.
Guess = Literal["none", "named", "common"]

PROBE, DETECTOR = Lens(18), Lens(24)
# Lengths of the samples, in heights of a letter, which is about as many characters.
PROBE_LENGTH, DETECTOR_LENGTH = 120, 400
# A sample is read well from this confidence up. Tesseract gives the wrong script or the wrong way up less than this.
LEGIBLE = 65
# Another way of reading is taken if it is surer by this much.
CLEAR_GAIN = 10
# Below this, the detector names a script for handwriting and dirt too.
SURE_SCRIPT = 1.5
# Where a sample reads this badly, even an unsure detector is believed: nothing of value can be lost.
NONSENSE = 50
# The Thai and Japanese models give scribbles up to 70, so a script must do better, the more if no detector named it.
NAMED_SCRIPT, UNNAMED_SCRIPT = 72, 82
# Any model can read digits, so this share of a sample must be in the model's own script.
OWN_SCRIPT = 0.2
# Tesseract gives some scripts letter by letter.
_OTHER_SCRIPT = regex.compile(
    rf"{UNSPACED_LETTER.pattern}|\p{{Hangul}}|[[\p{{L}}\p{{M}}]--\p{{Latin}}]{{3,}}", regex.V1
)


@dataclass(frozen=True, slots=True)
class Trial:
    sheet: Sheet
    confidence: float
    has_other_script: bool


def right_way_up(sheet: Sheet, lines: Boxes) -> Sheet:
    """For print that ran up or down the page, where either way is as likely."""
    return max(_both_ways(sheet, _sample(lines, PROBE_LENGTH * sheet.type_size)), key=_confidence).sheet


def reconsider(sheet: Sheet, lines: Boxes, guess: Guess) -> Sheet | str:
    """The best way to read these lines, which is `sheet` itself unless another is clearly better.

    A string names the model that their script needs, where that is not installed.
    """
    sample = _sample(lines, PROBE_LENGTH * sheet.type_size)
    present, turned = _both_ways(sheet, sample)

    def winner(trials: Iterable[Trial], least: float = LEGIBLE) -> Sheet | None:
        best = max(trials, key=_confidence, default=present)
        if best.confidence < max(least, present.confidence + CLEAR_GAIN):
            return None
        if best is turned:
            return turned.sheet
        return replace(best.sheet, languages=with_english(best.sheet.languages, sheet.engine.installed))

    def trials(models: Iterable[str]) -> Iterable[Trial]:
        for model in models:
            if model in sheet.engine.installed and model != main_model(sheet.languages):
                for way, places in ((sheet, sample), (turned.sheet, move(sample, rotation(180)))):
                    trial = _try(replace(way, languages=model), places)
                    if model == ENGLISH or trial.has_other_script:
                        yield trial

    if guess == "none" or turned.confidence >= LEGIBLE + CLEAR_GAIN:
        return _upright(present, turned, winner([turned]))
    script = sheet.detect_script(_sample(lines, DETECTOR_LENGTH * sheet.type_size), DETECTOR)
    named = SCRIPT_MODELS.get(script.name, ()) if script else ()
    if found := winner([turned, *trials(named or [ENGLISH])], NAMED_SCRIPT):
        return found
    sure = script is not None and script.confidence >= SURE_SCRIPT
    best = max(present.confidence, turned.confidence)
    foreign = best < (LEGIBLE if sure else NONSENSE) and script is not None and script.confidence > 0
    if foreign and named and not sheet.engine.installed.intersection(named):
        return named[0]
    untried = [model for model in COMMON_MODELS if model not in named]
    unexplained = guess == "common" and best < LEGIBLE - CLEAR_GAIN and (named or not sure)
    found = winner(trials(untried), UNNAMED_SCRIPT) if unexplained else None
    return _upright(present, turned, found or winner([turned]))


def _upright(present: Trial, turned: Trial, found: Sheet | None) -> Sheet:
    """Poor print reads badly both ways, but still much worse upside down."""
    return found or (turned if turned.confidence >= present.confidence + 2 * CLEAR_GAIN else present).sheet


def _both_ways(sheet: Sheet, sample: Boxes) -> tuple[Trial, Trial]:
    return _try(sheet, sample), _try(sheet.turned_over(), move(sample, rotation(180)))


def _try(sheet: Sheet, sample: Boxes) -> Trial:
    words = join(sheet.read_strips(sample, PROBE))
    # A model that is sure of two words and skips the rest has not read the sample.
    length = (sample[:, 2] - sample[:, 0]).sum()
    read = min(float((words.boxes[:, 2] - words.boxes[:, 0]).sum() / (0.6 * length)), 1.0)
    return Trial(sheet, mean_confidence(words) * read, _has_other_script(words.text))


def _has_other_script(words: list[str]) -> bool:
    """In words, and not only in the ο that the Greek model makes of a table's zeros."""
    return sum(map(len, _OTHER_SCRIPT.findall(" ".join(words)))) > OWN_SCRIPT * sum(map(len, words))


def _confidence(trial: Trial) -> float:
    return trial.confidence


def _sample(lines: Boxes, length: float) -> Boxes:
    """The longest lines, cut to a third of `length` each, until they make up that length."""
    lines = lines[np.argsort(lines[:, 0] - lines[:, 2], kind="stable")]
    lines[:, 2] = np.minimum(lines[:, 2], lines[:, 0] + length / 3)
    return lines[: np.searchsorted(np.cumsum(lines[:, 2] - lines[:, 0]), 0.99 * length) + 1]
