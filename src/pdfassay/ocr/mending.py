"""Putting parts read by OCR into a text layer. Every other line stays exactly as it is."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import around, covered_share
from pdfassay.ocr.compare import letter_agreement
from pdfassay.ocr.components import group
from pdfassay.ocr.picture import move, rotation
from pdfassay.ocr.records import Candidate, Checks, Scan
from pdfassay.ocr.scans import READER, as_reading, words_of
from pdfassay.ocr.words import lengths, line_confidences, mean_confidence, pick
from pdfassay.page.edits import Patch, patched, with_words
from pdfassay.page.model import Reading, Words, WordSource
from pdfassay.page.reasons import Reason
from pdfassay.quality.word_probability import doubtful_words

# A part is only put into a sound layer from this confidence up.
SURE = 80
MOSTLY_RIGHT = 0.5
# A word of a scan's layer gives way to another reading of its print from this confidence up.
CORRECTING, MOST_CORRECTED, ALIKE = 90, 0.03, 50
# A line this long and this like one of the layer's is that line, with its boxes out of place.
REPEAT_LENGTH, REPEAT_LIKENESS = 12, 85
# Lines further apart than this many heights are separate passages.
PASSAGE_GAP = 4


def replacements(layer: Reading, places: dict[int, Boxes], scan: Scan, *, exact: bool) -> list[Patch]:
    """For each damaged line, what OCR read in its place, if that is sure and about as long.

    An `exact` layer's line stays unless it is mostly wrong: OCR would spoil a formula or a number to mend one glyph.
    """
    old_lines, boxes, patches = layer.lines, move(scan.words.boxes, rotation(scan.angle)), []
    free = np.ones(len(boxes), bool)
    for line, place in places.items():
        own = free & (covered_share(boxes, place) > 0.6)
        words, old = pick(scan.words, own), old_lines[line - 1]
        stays = exact and letter_agreement(old, "".join(words.text)) >= MOSTLY_RIGHT
        if mean_confidence(words) >= SURE and lengths(words).sum() >= 0.6 * len("".join(old.split())) and not stays:
            new, indent = as_reading(replace(scan, words=words)), len(old) - len(old.lstrip(" "))
            patches.append(
                Patch(
                    line,
                    replace(new, text=" " * indent + new.text, spans=new.spans + indent, cells=new.cells + indent),
                    True,
                )
            )
            free &= ~own
    return patches


def additions(layer: Reading, scan: Scan) -> list[Patch]:
    """What a scan has and the layer lacks, as passages, each after the layer's line above it."""
    words = pick(scan.words, _is_new(scan.words, layer))
    if not words.text:
        return []
    height = float(np.median(words.boxes[:, 3] - words.boxes[:, 1]))
    order = np.argsort(words.boxes[:, 1], kind="stable")
    near = np.diff(words.boxes[order, 1]) < PASSAGE_GAP * height
    passages = group(len(order), order[:-1][near], order[1:][near])
    parts = [as_reading(replace(scan, words=pick(words, passages == n))) for n in np.unique(passages)]
    parts.sort(key=lambda part: float(part.boxes[:, 1].min()))
    return [Patch(_line_after(layer, around(part.boxes)), part) for part in parts]


def checked(layer: Candidate, checks: Checks) -> Candidate:
    """A scan's layer with each word's probability, and with the words corrected that the print surely has otherwise."""
    reading, wrong = layer.reading, checks.rival_confidences >= CORRECTING
    # A reading that is nothing like the word is of its neighbour, as a layer's boxes can be out of place.
    wrong &= np.array(
        [fuzz.ratio(*pair) >= ALIKE for pair in zip(words_of(reading).text, checks.rivals, strict=True)], bool
    )
    # A layer that needs many corrections has other faults too, and should lose to OCR's own reading.
    wrong &= wrong.sum() <= 1 + MOST_CORRECTED * len(wrong)
    old = words_of(reading).text
    if wrong.any():
        reading = with_words(reading, {index: checks.rivals[index] for index in np.flatnonzero(wrong).tolist()})
        sources = np.where(wrong, WordSource.REREAD, WordSource.LAYER).astype(np.int32)
        reading = replace(reading, word_sources=sources, reader=READER)
    reading = replace(reading, confidences=np.where(wrong, checks.rival_confidences, checks.confidences))
    alternatives = [
        ours if swapped else theirs for ours, theirs, swapped in zip(old, checks.rivals, wrong, strict=True)
    ]
    reasons = (*layer.reasons, Reason.PARTLY_REREAD) if wrong.any() else layer.reasons
    return replace(layer, reading=reading, reasons=reasons, damage=tuple(doubtful_words(reading, alternatives)))


def mended(layer: Candidate, patches: list[Patch]) -> Candidate:
    """The layer with the patches put in. It counts as OCR once most of its words are."""
    reading = replace(patched(layer.reading, patches), reader=READER)
    assert reading.word_sources is not None
    known = {layer.reading.box_of(one.start or 0, one.end or 0): one.alternative or "" for one in layer.damage}
    damage = tuple(doubtful_words(reading, [known.get(reading.box_of(*span), "") for span in reading.spans.tolist()]))
    if 2 * np.count_nonzero(reading.word_sources != WordSource.LAYER) > len(reading.spans):
        reading = replace(reading, source="ocr")
    elif layer.reading.confidences is None:
        reading = replace(reading, confidences=None)
    return Candidate(reading, reasons=(Reason.PARTLY_REREAD,), damage=damage)


def _is_new(words: Words, layer: Reading) -> NDArray[np.bool_]:
    """Unsure lines come too where the whole is sure: a table must not lose a row without a trace."""
    keep, known = (line_confidences(words) >= SURE) | (mean_confidence(words) >= SURE), "".join(layer.text.split())
    for line in np.unique(words.lines[keep]):
        text = "".join(pick(words, words.lines == line).text)
        repeats = len(text) >= REPEAT_LENGTH and len(known) >= len(text)
        if not any(map(str.isalnum, text)) or (repeats and fuzz.partial_ratio(text, known) >= REPEAT_LIKENESS):
            keep &= words.lines != line
    return keep


def _line_after(layer: Reading, place: Boxes) -> int:
    """The line that follows the nearest one above a place, in the same column if it has any."""
    left, top, right, _ = place[0]
    above = (layer.boxes[:, 1] + layer.boxes[:, 3]) / 2 < top
    same_column = above & (layer.boxes[:, 2] > left) & (layer.boxes[:, 0] < right)
    chosen = np.flatnonzero(same_column if same_column.any() else above)
    if not len(chosen):
        return 1
    line, lines = int(layer.word_lines[chosen[np.argmax(layer.boxes[chosen, 3])]]) + 1, layer.lines
    # Text that runs past the picture is not parted in the middle of a sentence.
    while line <= len(lines) and lines[line - 1].lstrip()[:1].islower():
        line += 1
    return line
