"""Readings that are no print: specks, pieces of rules, the strokes of a drawing, and print that was read twice."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.slots import Choice, Slot, boxes_of
from pdfassay.ocr.word_model import digits_of
from pdfassay.quality.word_probability import TRUSTED_WORD

# A reading under this probability is dirt or part of a picture, unless it has this many letters or is mostly digits.
NOISE, REAL_LETTERS = 0.3, 4
# Most words of a page that reads well have this probability. A word's surroundings reach so many heights.
WELL_READ, NEARBY = 0.95, 6
# What readers make of a ruling line, and of dirt.
RULE_MARKS, SPECKS, DASHES = "|_¦ ", ".,·•'`’‘:;。、", "-–—~"


def without_junk(slots: Sequence[Slot], choices: Sequence[list[Choice]]) -> list[int]:
    """The indexes of the slots whose likeliest reading is served."""
    kept = [index for index, own in enumerate(choices) if own and not _is_speck(slots[index], own[0])]
    for is_junk in (_scraps, _repeats, _in_picture):
        junk = is_junk([slots[index] for index in kept], [choices[index][0] for index in kept])
        kept = list(compress(kept, ~junk))
    return kept


def _is_speck(slot: Slot, choice: Choice) -> bool:
    """Whether a reading is a piece of a rule, or a mark that only the recogniser has."""
    return not choice.text.strip(RULE_MARKS) or not (_is_voted(slot, choice) or choice.text.strip(SPECKS))


def _is_voted(slot: Slot, choice: Choice) -> bool:
    return any(comparable(vote.text) == comparable(choice.text) for vote in slot.votes)


def _scraps(slots: Sequence[Slot], best: Sequence[Choice]) -> NDArray[np.bool_]:
    """Short, unlikely readings that the readers differ on. Not those that go on from a sure word.

    These are a fraction, a Greek letter or a ruined word, which must be listed and not just be gone from the line.
    """
    boxes, found = boxes_of(slots), np.zeros(len(slots), bool)
    sure = boxes[[choice.probability >= WELL_READ for choice in best]]
    for index, (slot, choice) in enumerate(zip(slots, best, strict=True)):
        if choice.probability >= NOISE:
            continue
        letters, digits = (sum(map(kind, choice.text)) for kind in (str.isalpha, str.isdigit))
        is_agreed = slot.line and _is_voted(slot, choice) and comparable(slot.line.text) == comparable(choice.text)
        is_in_line = slot.line and slot.votes and choice.text.strip(SPECKS + DASHES) and _is_beside(slot.box, sure)
        found[index] = not (letters >= REAL_LETTERS or digits > letters or is_agreed or is_in_line)
    return found


def _is_beside(box: Box, others: Boxes) -> bool:
    """Whether another box is level with this one, and no further off than a space."""
    left, top, right, bottom = box
    level = others[(others[:, 1] < (top + bottom) / 2) & (others[:, 3] > (top + bottom) / 2)]
    return bool((np.maximum(left - level[:, 2], level[:, 0] - right) < 1.5 * (level[:, 3] - level[:, 1])).any())


def _repeats(slots: Sequence[Slot], best: Sequence[Choice]) -> NDArray[np.bool_]:
    """The less likely of two like readings of the same print, which a crop reached from a neighbour's box."""
    boxes, found = boxes_of(slots), np.zeros(len(slots), bool)
    places: dict[str, list[int]] = defaultdict(list)
    for index in sorted(range(len(slots)), key=lambda index: -best[index].probability):
        earlier = places[comparable(best[index].text)]
        if earlier and slots[index].line:
            left, top, right, bottom = slots[index].box
            middle = (left + right) / 2, (top + bottom) / 2
            found[index] = ((boxes[earlier, :2] < middle) & (boxes[earlier, 2:] > middle)).all(axis=1).any()
        earlier.append(index)
    return found


def _in_picture(slots: Sequence[Slot], best: Sequence[Choice]) -> NDArray[np.bool_]:
    """Doubtful scraps among other doubtful scraps on a page that reads well, as readers make of a drawing."""
    boxes = boxes_of(slots)
    chances, found = np.array([choice.probability for choice in best]), np.zeros(len(best), bool)
    if not len(best) or np.median(chances) < WELL_READ:
        return found
    middles, height = (boxes[:, :2] + boxes[:, 2:]) / 2, np.median(boxes[:, 3] - boxes[:, 1])
    for index in np.flatnonzero(chances < WELL_READ).tolist():
        across, down = np.abs(middles - middles[index]).T
        near = (across < NEARBY * height) & (down < NEARBY * height)
        sure_beside = (across < 2 * NEARBY * height) & (down < height / 2) & (chances >= WELL_READ)
        found[index] = (
            chances[near].mean() < TRUSTED_WORD and sure_beside.sum() < 2 and len(digits_of(best[index].text)) < 2
        )
    return found
