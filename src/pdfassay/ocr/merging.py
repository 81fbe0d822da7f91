"""Putting parts read by OCR into a text layer. Every other line stays exactly as it is."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import around, covered_share, grow
from pdfassay.ocr.compare import letter_agreement
from pdfassay.ocr.components import group
from pdfassay.ocr.picture import move, rotation
from pdfassay.ocr.records import Candidate, Scan
from pdfassay.ocr.scans import as_reading
from pdfassay.ocr.words import lengths, line_confidences, mean_confidence, pick
from pdfassay.page.edits import Patch, patched
from pdfassay.page.model import Damage, Reading, Words, WordSource
from pdfassay.page.reasons import Reason

# A part is only put into a sound layer from this confidence up.
SURE = 80
MOSTLY_RIGHT = 0.5
# Within such a part, a word or a number under these is listed as damage.
DOUBTFUL_WORD, DOUBTFUL_NUMBER = 60, 90
# A line this long and this like one of the layer's is that line, with its boxes out of place.
REPEAT_LENGTH, REPEAT_LIKENESS = 12, 85
# Lines further apart than this many heights are separate passages.
PASSAGE_GAP = 4


def line_boxes(reading: Reading, lines: list[int]) -> dict[int, Boxes]:
    """The place of each of these lines, counted from 1, with room for letters that a layer's boxes cut off."""
    found = {}
    for line in lines:
        if len(boxes := reading.boxes[reading.word_lines == line]):
            height = float(np.median((boxes[:, 2:] - boxes[:, :2]).min(axis=1)))
            found[line] = grow(around(boxes), height / 2, height / 8)
    return found


def replacements(layer: Reading, places: dict[int, Boxes], scan: Scan, *, exact: bool) -> list[Patch]:
    """For each damaged line, what OCR read in its place, if that is sure and about as long.

    An `exact` layer's line stays unless it is mostly wrong: OCR would spoil a formula or a number to mend one glyph.
    """
    old_lines, boxes, patches = layer.text.split("\n"), move(scan.words.boxes, rotation(scan.angle)), []
    free = np.ones(len(boxes), bool)
    for line, place in places.items():
        own = free & (covered_share(boxes, place) > 0.6)
        words, old = pick(scan.words, own), old_lines[line - 1]
        stays = exact and letter_agreement(old, "".join(words.text)) >= MOSTLY_RIGHT
        if mean_confidence(words) >= SURE and lengths(words).sum() >= 0.6 * len("".join(old.split())) and not stays:
            new, indent = as_reading(replace(scan, words=words), "tesseract"), len(old) - len(old.lstrip(" "))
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
    parts = [as_reading(replace(scan, words=pick(words, passages == n)), "tesseract") for n in np.unique(passages)]
    parts.sort(key=lambda part: float(part.boxes[:, 1].min()))
    return [Patch(_line_after(layer, around(part.boxes)), part) for part in parts]


def mended(layer: Reading, patches: list[Patch]) -> Candidate:
    """The layer with the patches put in. It counts as OCR once most of its words are."""
    reading = replace(patched(layer, patches), reader="tesseract")
    assert reading.word_sources is not None and reading.confidences is not None
    read, damage = reading.word_sources != WordSource.LAYER, []
    for (start, end), confidence in zip(reading.spans[read].tolist(), reading.confidences[read].tolist(), strict=True):
        is_number = any(map(str.isdigit, reading.text[start:end]))
        if confidence < (DOUBTFUL_NUMBER if is_number else DOUBTFUL_WORD):
            damage.append(
                Damage.at(Reason.UNCONFIRMED_NUMBER if is_number else Reason.DAMAGED_WORD, reading, start, end)
            )
    reading = replace(reading, source="ocr") if 2 * read.sum() > len(read) else replace(reading, confidences=None)
    return Candidate(reading, reasons=[Reason.PARTLY_REREAD], damage=damage)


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
