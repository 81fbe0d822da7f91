"""Choosing each slot's likeliest reading, and putting the words in reading order."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import most_overlapped
from pdfassay.ocr.junk import without_junk
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.records import Checks
from pdfassay.ocr.slots import Choice, Slot, boxes_of
from pdfassay.ocr.table_evidence import with_table_evidence
from pdfassay.ocr.word_model import Option, is_number, is_readable, options, probabilities, spelling
from pdfassay.ocr.words import no_words
from pdfassay.page.model import Words
from pdfassay.quality.word_probability import TRUSTED_NUMBER, TRUSTED_WORD

LEAST_READ = 0.25


def weigh_slots(slots: Sequence[Slot], language: str | None) -> list[list[Option]]:
    return with_table_evidence(boxes_of(slots), [options(slot, language) for slot in slots])


def ranked(slot: Slot, own: Sequence[Option], language: str | None) -> list[Choice]:
    """A slot's readings, the likeliest first."""
    if (
        slot.line is None
        and slot.votes
        and (not is_readable(text := slot.votes[0].text) or spelling(text, language) == 0.5)
    ):
        # Neither the recogniser nor a word list has anything to add to the reader's own confidence.
        chances = [slot.votes[0].confidence] * len(own)
    else:
        chances = probabilities(own)
    ranking = sorted(zip(chances, own, strict=True), key=lambda pair: -pair[0])
    return [Choice(one.text, min(chance, _ceiling(one))) for chance, one in ranking]


def _ceiling(option: Option) -> float:
    """A number or an unknown word that only one reader has is never trusted. Nor is a letter among numbers."""
    if is_number(option.text):
        return 1.0 if option.is_confirmed else TRUSTED_NUMBER - 0.01
    return TRUSTED_WORD - 0.01 if option.is_stranger or option.is_unsupported else 1.0


def elect(slots: Sequence[Slot], choices: Sequence[list[Choice]], first: Words) -> tuple[Words, Words]:
    """The likeliest words, in the order of the first reader's, and the runners-up."""
    kept = without_junk(slots, choices)
    boxes = boxes_of([slots[index] for index in kept])
    # The order of a reader that made out little of the page says nothing.
    read = Counter(map(comparable, first.text)) & Counter(comparable(choices[index][0].text) for index in kept)
    order, lines = _reading_order(boxes, first if read.total() >= LEAST_READ * len(kept) else no_words())
    best: list[tuple[Choice, Boxes, int]] = []
    second: list[tuple[Choice, Boxes, int]] = []
    for at, line in zip(order, lines, strict=True):
        winner, *rest = choices[kept[at]]
        parts = _split(winner._replace(text=winner.text.strip("| ")), boxes[at])
        best += [(part, box, line) for part, box in parts]
        second += [(rival, parts[0][1], line) for rival in rest[:1]]
    return _words(best), _words(second)


def check_layer(layer: Words, slots: Sequence[Slot], choices: Sequence[list[Choice]]) -> Checks:
    """The probability of each word of a layer, from the slot at its place."""
    found = []
    owners = most_overlapped(layer.boxes, boxes_of(slots)).tolist()
    for word, owner in zip(layer.text, owners, strict=True):
        own, key = choices[owner] if owner >= 0 else [], comparable(word)
        voted = [comparable(vote.text) for vote in slots[owner].votes if vote.reader == "layer"] if own else []
        is_whole = voted in ([], [key])
        # A number that the layer has in pieces is not that number. Other words may be parted either way.
        same = [key] if is_whole or (is_number(word) and key in voted[0]) else voted
        probability = sum(choice.probability for choice in own if comparable(choice.text) in same)
        rival = next((choice for choice in own if comparable(choice.text) not in same), Choice("", 0.0))
        # Tesseract alone does not overrule a layer.
        is_open = is_whole and bool(own) and slots[owner].line is not None
        found.append((100 * probability, rival.text, 100 * rival.probability * is_open))
    confidences, rivals, chances = zip(*found, strict=True) if found else ((), (), ())
    return Checks(np.array(confidences, np.float32), list(rivals), np.array(chances, np.float32))


def _split(choice: Choice, box: Boxes) -> list[tuple[Choice, Boxes]]:
    """A reading of several words, with a share of the box for each."""
    found, start, width = [], 0, (box[2] - box[0]) / len(choice.text)
    for word in choice.text.split(" "):
        left, right = box[0] + width * start, box[0] + width * (start + len(word))
        found += [(choice._replace(text=word), np.array([left, box[1], right, box[3]], np.float32))] if word else []
        start += len(word) + 1
    return found


def _reading_order(boxes: Boxes, first: Words) -> tuple[list[int], list[int]]:
    """An order for the boxes, and the line of each in that order.

    A box takes the line of the first reader's word at its place, or else that of its neighbour to the left.
    A line that the first reader missed goes after the nearest one above it.
    """
    owners = most_overlapped(boxes, first.boxes)
    lines = np.append(first.lines, np.nan)[owners]
    left, right, middle, height = boxes[:, 0], boxes[:, 2], (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1]
    missed = np.flatnonzero(owners < 0)
    for index in missed[np.lexsort((middle[missed], left[missed]))].tolist():
        gaps = np.maximum(left - right[index], left[index] - right).clip(0)
        placed = ~np.isnan(lines)
        level = placed & (np.abs(middle - middle[index]) < 0.5 * height[index]) & (gaps < height[index])
        above = placed & (middle < middle[index])
        if level.any():
            lines[index] = lines[level][gaps[level].argmin()]
        else:
            distances = (gaps + 3 * (middle[index] - middle))[above]
            after = np.floor(lines[above][distances.argmin()]) if above.any() else -1
            lines[index] = after + 0.5 + np.arctan(middle[index] / 1000) / 4 + 1e-9 * index
    # Right-to-left text keeps the first reader's order.
    backward = {
        line for line in np.unique(first.lines).tolist() if np.diff(first.boxes[first.lines == line, 0]).sum() < 0
    }
    order = np.lexsort((np.where(np.isin(lines, list(backward)), -left, left), lines))
    return order.tolist(), np.unique(lines[order], return_inverse=True)[1].tolist()


def _words(found: Sequence[tuple[Choice, Boxes, int]]) -> Words:
    return Words(
        [choice.text for choice, _, _ in found],
        np.array([box for _, box, _ in found], np.float32).reshape(-1, 4),
        np.array([line for _, _, line in found], np.int32),
        np.array([100 * choice.probability for choice, _, _ in found], np.float32),
    )
