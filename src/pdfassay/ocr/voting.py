"""Choosing each slot's likeliest reading, and putting the words in reading order."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes
from pdfassay.ocr.boxes import most_overlapped
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.records import Checks
from pdfassay.ocr.slots import Slot, boxes_of
from pdfassay.ocr.table_evidence import with_table_evidence
from pdfassay.ocr.word_model import Option, digits_of, is_number, is_readable, options, probabilities, spelling
from pdfassay.ocr.words import no_words
from pdfassay.page.model import Words
from pdfassay.quality.word_probability import TRUSTED_NUMBER, TRUSTED_WORD

# A reading under this probability is dirt or part of a picture, unless it has this many letters or is mostly digits.
NOISE, REAL_LETTERS = 0.3, 4
LEAST_READ = 0.25
# Most words of a page that reads well have this probability. A word's surroundings reach so many heights.
WELL_READ, NEARBY = 0.95, 6
# What readers make of a ruling line, and of dirt.
RULE_MARKS, SPECKS, DASHES = "|_¦ ", ".,·•'`’‘:;。、", "-–—~"


class Choice(NamedTuple):
    text: str
    probability: float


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
    """A number that only one reader has stays short of being trusted. So does a letter among numbers."""
    if is_number(option.text):
        return 1.0 if option.is_confirmed else TRUSTED_NUMBER - 0.01
    return TRUSTED_WORD - 0.01 if option.is_stranger else 1.0


def elect(slots: Sequence[Slot], choices: Sequence[list[Choice]], first: Words) -> tuple[Words, Words]:
    """The likeliest words, in the order of the first reader's, and the runners-up."""
    kept = [index for index, own in enumerate(choices) if own and not _is_speck(slots[index], own[0])]
    for is_junk in (_scraps, _repeats, _in_picture):
        junk = is_junk([slots[index] for index in kept], [choices[index][0] for index in kept])
        kept = list(compress(kept, ~junk))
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
