"""Reading a picture with every reader, and voting on each word."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.layout.scripts import mostly_right_to_left
from pdfassay.ocr.boxes import around, covered_share, grow
from pdfassay.ocr.bullets import with_bullets
from pdfassay.ocr.cleanup import cleaned
from pdfassay.ocr.first_reading import FULL, first_reading
from pdfassay.ocr.languages import LATIN_MODELS, PPOCR_MODELS, language_of, main_model
from pdfassay.ocr.lines import LINE_HEIGHT, Detection, detect_lines, read_stretches
from pdfassay.ocr.look_alikes import with_printed_pronouns, with_printed_stops
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.records import Scan, Survey
from pdfassay.ocr.rows import in_rows
from pdfassay.ocr.script_detection import Guess
from pdfassay.ocr.second_reading import Voices, find_slots, settled
from pdfassay.ocr.sheet import USUAL_TYPE_SIZE, Engines, Sheet
from pdfassay.ocr.slots import Choice, Slot, split_line
from pdfassay.ocr.spacing import join_unspaced
from pdfassay.ocr.voting import check_layer, elect, ranked, weigh_slots
from pdfassay.ocr.words import lengths, mean_confidence, no_words, renumbered, without_overruns, without_stacks
from pdfassay.page.model import Words
from pdfassay.text.language import find_language
from pdfassay.text.lexicon import ENGLISH

log = logging.getLogger(__name__)

# The detector looks for lines unless the first reader is sure of this share of the print, and missed few characters.
MOSTLY_SURE, FEW_MISSED = 0.8, 12
# Under this mean confidence, Tesseract also tries the picture as it was, at the size that the detector found.
POOR = 60


@dataclass(frozen=True, slots=True)
class Evidence:
    """Every reader's words on one picture, aligned."""

    first: Scan  # the first reader's own words
    slots: list[Slot]
    type_size: float
    language: str | None  # whose word list applies
    layer: Words | None = None  # a text layer's words, levelled as the picture is


def gather(
    picture: Picture, found: Survey, engines: Engines, models: str, layer: Words | None, guess: Guess
) -> Evidence:
    """Read with Tesseract and then with PP-OCR. A scan's own `layer` is a third voice."""
    size = found.type_size or USUAL_TYPE_SIZE
    if not len(found.runs) and not len(found.marks):
        return Evidence(Scan(no_words()), [], size, None)
    content = grow(around(np.vstack([found.runs, found.marks, found.blots])), 4 * size, 4 * size)
    dots = grow(np.vstack([found.leaders, found.bullets]), 0.5, 0.5)
    level = picture.cropped(content).without(dots).levelled(found.skew + 90 * found.sideways)
    sheet, first = first_reading(Sheet(cleaned(level, size), size, engines, models), found, guess)
    first = replace(first, words=without_stacks(renumbered(first.words)))
    language, detected = first.language or language_of(sheet.languages), None
    if first.missing_language in LATIN_MODELS:
        return Evidence(first, [], size, None)
    if main_model(sheet.languages) in PPOCR_MODELS and not _is_easy(first.words, sheet, found, language):
        detected = detect_lines(level.levelled(sheet.picture.angle - level.angle), engines, size)
        if len(detected.lines) and mean_confidence(first.words) < POOR:
            sheet, first = _retried(sheet, first, detected)
            language = first.language or language
    if first.missing_language and not first.words.text:
        return Evidence(first, [], size, None)
    words = without_overruns(join_unspaced(renumbered(first.words), sheet))
    words = with_printed_pronouns(words, sheet) if language == ENGLISH else words
    first = replace(first, words=with_bullets(with_printed_stops(words, sheet), sheet.picture.from_page(found.bullets)))
    voices: Voices = {"tesseract": first.words}
    if layer:
        layer = replace(layer, boxes=sheet.picture.from_page(layer.boxes))
        voices = {**voices, "layer": layer}
    return Evidence(first, find_slots(sheet, voices, language, detected), sheet.type_size, language, layer)


def gather_on_layer(
    picture: Picture, found: Survey, engines: Engines, models: str, layer: Words, language: str | None
) -> Evidence:
    """Hold the numbers and unknown words of a sound layer against the print, without reading the rest."""
    size = found.type_size or USUAL_TYPE_SIZE
    sheet = Sheet(cleaned(picture.levelled(found.skew + _quarter_turn(layer)), size), size, engines, models)
    layer = replace(layer, boxes=sheet.picture.from_page(layer.boxes))
    slots = find_slots(sheet, {"layer": layer}, language, None)
    return Evidence(Scan(layer, sheet.picture.angle, models, language), slots, size, language, layer)


def vote(evidence: Evidence) -> Scan:
    """The likeliest reading of each word, with its probability as its confidence."""
    slots, language = evidence.slots, evidence.language
    choices = [ranked(slot, own, language) for slot, own in zip(slots, weigh_slots(slots, language), strict=True)]
    words, rivals = elect(slots, choices, evidence.first.words)
    checks = check_layer(evidence.layer, slots, choices) if evidence.layer else None
    return replace(evidence.first, words=in_rows(words, evidence.type_size), rivals=rivals, layer=checks)


def ppocr_alone(picture: Picture, evidence: Evidence, engines: Engines) -> Words:
    """PP-OCR's own words for a whole picture, turned as the first reader found it."""
    found = detect_lines(picture.levelled(evidence.first.angle), engines, evidence.type_size)
    lines = (read_stretches(found, engines, line, no_boxes(), no_boxes()) for line in found.lines)
    slots = [slot for line in lines for part in line for slot in split_line(part, [], None)]
    return elect(slots, [[Choice(slot.line.text, 1.0)] if slot.line else [] for slot in slots], evidence.first.words)[0]


def _is_easy(words: Words, sheet: Sheet, found: Survey, language: str | None) -> bool:
    ink: Boxes = sheet.picture.from_page(np.vstack([found.runs, found.marks]))
    read = np.vstack([words.boxes, sheet.picture.from_page(found.bullets)])
    missed = covered_share(ink, grow(read, sheet.type_size, sheet.type_size / 3)) < 0.5
    characters = np.concatenate([found.characters, np.ones(len(found.marks))])
    sure = lengths(words)[settled(words, language)].sum()
    return bool(sure >= MOSTLY_SURE * max(float(lengths(words).sum()), 1) and characters[missed].sum() <= FEW_MISSED)


def _retried(sheet: Sheet, first: Scan, detected: Detection) -> tuple[Sheet, Scan]:
    """The better of Tesseract's readings with and without our clean-up, which rests on a guess at the type's size."""
    untouched, size = detected.picture, float(np.median(detected.lines[:, 3])) / LINE_HEIGHT
    plain = replace(sheet, picture=untouched, type_size=size)
    words = plain.read(FULL, "page")
    language = find_language(" ".join(words.text))
    ours, theirs = (lengths(one)[settled(one, language)].sum() for one in (first.words, words))
    if theirs <= ours or mean_confidence(words) < POOR:
        return sheet, first
    log.info("Tesseract reads the picture better without clean-up.")
    return replace(plain, picture=cleaned(untouched, size)), Scan(words, untouched.angle, sheet.languages, language)


def _quarter_turn(layer: Words) -> int:
    """Degrees clockwise that a layer's lines are turned by, from the way in which its words follow one another."""
    steps = np.diff(layer.boxes[:, :2] + layer.boxes[:, 2:], axis=0)[np.diff(layer.lines) == 0]
    if not len(steps):
        return 0
    across, down = np.sign(np.where(np.abs(steps) > np.abs(steps[:, ::-1]), steps, 0)).sum(axis=0)
    backward = mostly_right_to_left(" ".join(layer.text))
    return (90 * round(np.degrees(np.arctan2(down, across)) / 90) + 180 * backward) % 360
