"""Holding the first readers' words against PP-OCR, which also reads what they missed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.ocr.boxes import areas, around, covered_share, grow, shared_sides
from pdfassay.ocr.bullets import BULLET
from pdfassay.ocr.line_reading import LineReading, comparable
from pdfassay.ocr.lines import Detection, ink_within, lies_on, read_at, read_stretches
from pdfassay.ocr.sheet import Lens, Sheet
from pdfassay.ocr.slots import Reader, Slot, Vote, box_of_print, boxes_of, split_line, with_parted_numbers
from pdfassay.ocr.word_model import bears_out, digits_of, is_number, is_readable, spelling
from pdfassay.ocr.words import sureness
from pdfassay.page.model import Words
from pdfassay.text.language_scripts import UNSPACED_LETTER
from pdfassay.text.quantities import parse_quantity

Voices = Mapping[Reader, Words]

# Tesseract's confidence from which a known word needs no second reader, and that from which any other needs none.
SURE_WORD, SURE_UNLISTED = 85, 93
# The recogniser makes a letter or a digit of a mark that it sees alone.
PUNCTUATION, SURE_MARK = ".,;:!?\"'“”‘’«»()", 70
# So many well-spelt words of a layer are held against the print too, as a layer can be fluent and wrong.
SPOT_CHECKS = 6
# A number that Tesseract has with this confidence is mostly in the right box.
PLAUSIBLE = 30
LONGEST_STRAY = 2
CLOSE = Lens(22)
# Misreadings that word lists let pass: (l) and lA for (1) and 1A, Ib for lb, and a mark for the power of cm² or kg/m³.
_HIDDEN_QUANTITY = re.compile(r"\W*(?:l(?:[A-Z]|[^\w'’]|$)|Ibs?\b|(?:\w+/)?(?:[cdkm]?m|ft|in|yd|mi)[?*°®'’”\"](?!\w))")


def settled(words: Words, language: str | None) -> NDArray[np.bool_]:
    """The words that the costly reader is not spent on: sure, well spelt, and neither numbers nor beside one."""
    spelt = np.array([spelling(word, language) for word in words.text])
    confidences = np.full(len(spelt), 100) if words.confidences is None else words.confidences
    numbers = np.array([is_number(word) or bool(_HIDDEN_QUANTITY.match(word)) for word in words.text], bool)
    # A sign, a bound or a unit is a short word beside a number.
    short = np.array(
        [
            len(comparable(word)) < 3 and (spell < 1 or len(word) < 2)
            for word, spell in zip(words.text, spelt, strict=True)
        ],
        bool,
    )
    beside = np.convolve(numbers, (1, 0, 1))[1:-1] > 0 if len(numbers) else numbers
    sure = (spelt > 0) & (confidences >= np.where(spelt == 1, SURE_WORD, SURE_UNLISTED))
    sure |= np.array([not word.strip(PUNCTUATION) for word in words.text], bool) & (confidences >= SURE_MARK)
    foreign = np.array([not is_readable(word) for word in words.text], bool)
    bullets = np.array([word == BULLET for word in words.text], bool)
    return np.asarray(((sure | foreign) & ~numbers & ~(short & beside)) | bullets)


def spot_checks(layer: Words, language: str | None) -> list[int]:
    """Some long known words, spread over the page."""
    known = [
        at
        for at, word in enumerate(layer.text)
        if len(word) > 4 and is_readable(word) and spelling(word, language) == 1
    ]
    return known[:: len(known) // SPOT_CHECKS + 1]


def find_slots(sheet: Sheet, voices: Voices, language: str | None, detected: Detection | None) -> list[Slot]:
    """A slot for each word of the first voice, and for each that the recogniser finds on the detected lines."""
    reader, first = next(iter(voices.items()))
    sure = settled(first, language)
    sure[spot_checks(first, language) if reader == "layer" else []] = False
    free = {name: covered_share(words.boxes, first.boxes[sure]) < 0.5 for name, words in voices.items()}
    free[reader] = ~sure
    rules = detected.rules if detected else no_boxes()
    slots = [_unseen(reader, first, index) for index in np.flatnonzero(sure).tolist()]

    def read_phrase(phrase: list[int], found: LineReading | None) -> Iterable[Slot]:
        free[reader][phrase] = False
        if found is None or not _is_print(found, language) or not all(is_readable(first.text[at]) for at in phrase):
            return [_unseen(reader, first, index) for index in phrase]
        others = _take_votes(found, {name: words for name, words in voices.items() if name != reader}, free)
        return split_line(found, [[_vote(reader, first, index) for index in phrase], *others], language)

    if detected:
        # In a close-set table the detector's boxes cut digits off and join rows. Tesseract's are mostly better.
        for phrase in _phrases(first, ~sure, sheet.type_size):
            text = "".join(first.text[index] for index in phrase)
            if parse_quantity(text) and sureness(first)[phrase].min() >= PLAUSIBLE:
                found = read_at(sheet, around(first.boxes[phrase]), rules)
                if found and len(digits_of(found.text)) == len(digits_of(text)):
                    slots += read_phrase(phrase, found)
        done = ~free[reader]
        for line in detected.lines:
            on = lies_on(first.boxes, line)
            for reading in read_stretches(
                detected, sheet.engine, line, first.boxes[on & done], first.boxes[on & ~done]
            ):
                if _is_print(reading, language) and not _repeats(reading, first.boxes[done]):
                    slots += split_line(reading, _take_votes(reading, voices, free), language)
        free[reader] &= covered_share(first.boxes, boxes_of(slots)) < 0.5
    # Sure words end a word's crop, by their middles. Not a number's: a sign that was missed may lie in their boxes.
    neighbours = first.boxes[sure]
    neighbours[:, 1] = neighbours[:, 3] = (neighbours[:, 1] + neighbours[:, 3]) / 2
    for phrase in _phrases(first, free[reader].copy(), sheet.type_size):
        bounds = rules if any(is_number(first.text[index]) for index in phrase) else np.vstack([rules, neighbours])
        slots += read_phrase(phrase, read_at(sheet, around(first.boxes[phrase]), bounds))
    # A crop can take in the first letter of the next word.
    repeated = covered_share(boxes_of(slots), first.boxes[sure]) > 0.7
    slots = [slot for slot, repeats in zip(slots, repeated, strict=True) if slot.votes or not repeats]
    lonely = [index for index, slot in enumerate(slots) if _is_lonely_number(slot)]
    looked = dict(zip(lonely, second_looks(sheet, [slots[index] for index in lonely]), strict=True))
    return with_parted_numbers([looked.get(index, slot) for index, slot in enumerate(slots)])


def second_looks(sheet: Sheet, slots: Sequence[Slot]) -> list[Slot]:
    """The slots with Tesseract's vote on each, cut out and enlarged."""
    # Strips are cut with a margin, which would take in a piece of the next word.
    places, found = grow(ink_within(sheet.picture, boxes_of(slots)), -0.28 * sheet.type_size, 0), []
    for slot, words in zip(slots, sheet.read_strips(places, CLOSE), strict=True):
        votes = [Vote("tesseract", "".join(words.text), float(sureness(words).min()) / 100)] if words.text else []
        found.append(replace(slot, votes=(*slot.votes, *votes)))
    return found


def _is_print(reading: LineReading, language: str | None) -> bool:
    """A reader that knows Chinese makes a character of every blot."""
    ideographs = len(UNSPACED_LETTER.findall(reading.text))
    return len(reading.text) > ideographs or ideographs > (0 if language in ("zh", "ja") else LONGEST_STRAY)


def _repeats(reading: LineReading, done: Boxes) -> bool:
    """Whether a stretch lies mostly on words that have their slots."""
    box = np.array([box_of_print(reading)], np.float32)
    wide, high = shared_sides(box, done)
    return bool((wide * high).sum() > 0.4 * areas(box)[0])


def _is_lonely_number(slot: Slot) -> bool:
    """Whether the recogniser has a number that Tesseract has not seen, or that no other reader bears out."""
    text = slot.line.text if slot.line else ""
    is_seen = any(vote.reader == "tesseract" for vote in slot.votes)
    return is_number(text) and not (is_seen and any(bears_out(vote.text, text) for vote in slot.votes))


def _vote(reader: Reader, words: Words, index: int) -> Vote:
    return Vote(reader, words.text[index], 1.0 if words.confidences is None else float(words.confidences[index]) / 100)


def _unseen(reader: Reader, words: Words, index: int) -> Slot:
    return Slot(tuple(words.boxes[index].tolist()), (_vote(reader, words, index),))


def _take_votes(reading: LineReading, voices: Voices, free: Mapping[Reader, NDArray[np.bool_]]) -> list[list[Vote]]:
    """Each voice's free words on a stretch, from left to right. They are no longer free afterwards."""
    left, top, right, bottom = reading.box
    line = np.array(
        [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top, np.degrees(reading.slope)], np.float32
    )
    votes = []
    for reader, words in voices.items():
        own = np.flatnonzero(free[reader] & lies_on(words.boxes, line))
        free[reader][own] = False
        votes.append([_vote(reader, words, index) for index in own[np.argsort(words.boxes[own, 0])].tolist()])
    return votes


def _phrases(words: Words, chosen: NDArray[np.bool_], size: float) -> Iterator[list[int]]:
    """The chosen words, with those that follow one another closely on a line together."""
    gaps = words.boxes[1:, 0] - words.boxes[:-1, 2]
    follows = np.concatenate(
        [[False], chosen[:-1] & (np.diff(words.lines) == 0) & (gaps > -size) & (gaps < 1.3 * size)]
    )
    indexes = np.flatnonzero(chosen)
    for phrase in np.split(indexes, np.flatnonzero(~follows[indexes])):
        # A long phrase on a tilted line would take in the lines above and below.
        yield from (phrase[at : at + 5].tolist() for at in range(0, len(phrase), 5))
