"""Aligning the readers' words, so that each place on the page has one slot with every reading of it (as ROVER does)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from pdfassay.arrays import Box, Boxes
from pdfassay.ocr.boxes import has_middle_in
from pdfassay.ocr.line_reading import LineReading, comparable
from pdfassay.text.language_scripts import UNSPACED_LETTER
from pdfassay.text.lexicon import is_known
from pdfassay.text.quantities import parse_quantity

# The share of a line's height that is margin, above and below.
MARGIN = 0.17
# In heights of a line: characters of one word stand no further apart, from middle to middle.
WIDEST_STEP = 0.85
# Digits with a space between them stand at least this far apart.
DIGIT_STEP = 0.53
# A space that the recogniser gives this probability may part two words.
FAINT_SPACE = 0.02
# The share of its characters that a reading has in common with another of the same print, at least.
ALIKE = 0.5
# In heights of a word: the most that lies between the two parts of a number that a typewriter's comma has parted.
COMMA_GAP = 1.2
_THOUSANDS_BEFORE, _THOUSANDS_AFTER = re.compile(r"\W*\d{1,3}(?:,\d{3})*,"), re.compile(r",?\d{3}[.,](?:\d|$)")


Reader = Literal["layer", "tesseract"]


class Vote(NamedTuple):
    """What a reader other than the recogniser has at a place."""

    reader: Reader
    text: str
    confidence: float  # the reader's own, from 0 to 1


class Choice(NamedTuple):
    text: str
    probability: float


@dataclass(frozen=True, slots=True)
class Slot:
    box: Box
    votes: tuple[Vote, ...]
    line: LineReading | None = None  # None where the recogniser did not look
    crowded: bool = False  # its digits stand so close to the next word's that the two may be one number


def split_line(line: LineReading, voices: Sequence[Sequence[Vote]], language: str | None) -> Iterator[Slot]:
    """A slot for each word of a line. `voices` has each other reader's words on it, from left to right."""
    shown = [index for index, mark in enumerate(line.marks) if not mark.text.isspace()]
    text = "".join(line.marks[index].text for index in shown)
    aligned = [_aligned(text, words) for words in voices if words]
    spaces = {at for at in range(1, len(shown)) if shown[at] - shown[at - 1] > 1}
    # A reader that made something else of the line knows nothing of its spaces.
    alike = [one for one in aligned if _likeness(text, one) >= ALIKE]
    cuts = spaces.union(*({at for at in range(1, len(text)) if one[at].text.startswith(" ")} for one in alike[:1]))
    cuts |= {at for at in range(1, len(text)) if UNSPACED_LETTER.search(text[at - 1 : at + 1])}
    faint = line.lattice.probabilities[:, line.lattice.alphabet.codes[" "]] >= FAINT_SPACE
    cuts |= {
        at for at in range(1, len(text)) if faint[line.marks[shown[at - 1]].stop : line.marks[shown[at]].start].any()
    }
    edges = [0, *sorted(cuts), len(text)]
    steps = np.diff([line.place_of(line.marks[index]) for index in shown]) / (line.box[3] - line.box[1])
    kept, is_cell = [0], is_one_number(text)
    for at, following in pairwise(edges[1:]):
        theirs = [one[at].text.startswith(" ") for one in alike if one[at].text.strip() and one[at - 1].text.strip()]
        left, right = text[kept[-1] : at], text[at:following]
        # Old tables set wide spaces around the comma of 121,177. In prose, 10, 200 may be a list.
        is_inside = is_cell and not (left[-1] + right[0]).isdigit()
        if steps[at - 1] > WIDEST_STEP or (
            not is_inside and _is_boundary(left, right, [at in spaces, *theirs], language)
        ):
            kept.append(at)
    close = {at for at in kept[1:] if text[at - 1 : at + 1].isdigit() and steps[at - 1] < DIGIT_STEP}
    for start, stop in pairwise([*kept, len(text)]) if text else ():
        part = line.part(shown[start], shown[stop - 1] + 1)
        votes = (_joined(one[start:stop]) for one in aligned)
        yield Slot(box_of_print(part), tuple(vote for vote in votes if vote.text), part, bool(close & {start, stop}))


def with_parted_numbers(slots: Sequence[Slot]) -> list[Slot]:
    """Mark as crowded the slots such as `2,` and `500,000`, which may be one number or two."""
    texts, boxes = [slot.line.text if slot.line else "" for slot in slots], boxes_of(slots)
    ends = np.array([at for at, text in enumerate(texts) if _THOUSANDS_AFTER.match(text)], np.intp)
    parted = set()
    for at in (at for at, text in enumerate(texts) if _THOUSANDS_BEFORE.fullmatch(text)):
        left, top, right, bottom = boxes[at].tolist()
        beside = np.array([(left + right) / 2, top, right + COMMA_GAP * (bottom - top), bottom])
        for end in ends[has_middle_in(boxes[ends][:, [0, 1, 0, 3]], beside)].tolist():
            parted |= {at, end}
    return [replace(slot, crowded=True) if at in parted else slot for at, slot in enumerate(slots)]


def box_of_print(line: LineReading) -> Box:
    left, top, right, bottom = line.box
    return left, top + MARGIN * (bottom - top), right, bottom - MARGIN * (bottom - top)


def boxes_of(slots: Sequence[Slot]) -> Boxes:
    return np.array([slot.box for slot in slots], np.float32).reshape(-1, 4)


def _aligned(text: str, words: Sequence[Vote]) -> list[Vote]:
    """For each character of a text, what stands for it in these words. A space goes before each word's first."""
    owners = [word for word in words for _ in word.text]
    pieces = [" " * (not at) + character for word in words for at, character in enumerate(word.text)]
    theirs = "".join(word.text for word in words)
    found = [words[0]._replace(text="", confidence=1.0)] * len(text)
    ours, folded = ([comparable(character) for character in one] for one in (text, theirs))
    for change in Levenshtein.opcodes(ours, folded) if text else ():
        # Inserted characters join the word before them, unless they open the word after them.
        opens = change.dest_end < len(pieces) and not pieces[change.dest_end].startswith(" ")
        for offset, source in enumerate(range(change.dest_start, change.dest_end)):
            if change.tag == "insert":
                before = not (opens and any(piece.startswith(" ") for piece in pieces[change.dest_start : source + 1]))
                at = min(max(change.src_start - before, 0), len(text) - 1)
            else:
                at = change.src_start + offset
            confidence = min(found[at].confidence, owners[source].confidence)
            found[at] = found[at]._replace(text=found[at].text + pieces[source], confidence=confidence)
    return found


def _likeness(text: str, aligned: Sequence[Vote]) -> float:
    """From the first to the last character of a text that the other reader has something for."""
    seen = [at for at, vote in enumerate(aligned) if vote.text] or [0]
    return sum(comparable(text[at]) in comparable(aligned[at].text) for at in seen if text) / (seen[-1] - seen[0] + 1)


def _joined(votes: Sequence[Vote]) -> Vote:
    text = "".join(vote.text for vote in votes).strip()
    return Vote(votes[0].reader, text, min(vote.confidence for vote in votes))


def is_one_number(text: str) -> bool:
    """Whether a text is one well-formed number, with its sign and unit."""
    quantity = parse_quantity(text)
    return quantity is not None and "," not in quantity.value and quantity.digits.count(".") < 2


def _is_boundary(left: str, right: str, spaces: list[bool], language: str | None) -> bool:
    """Whether two pieces are separate words. `spaces` says which readers part them, the recogniser first."""
    if UNSPACED_LETTER.search(left[-1] + right[0]):
        return True
    if left[-1].isalpha() and right[0].isalpha():
        are_words = all(is_known(comparable(part), language) for part in (left, right))
        if is_known(comparable(left + right), language):
            return are_words and (all(spaces) or (spaces[0] and min(len(left), len(right)) > 1))
        if are_words and (any(spaces) or (min(len(left), len(right)) > 1 and right.islower())):
            return True
    if any(spaces) and any(map(str.isdigit, left[-2:])) and any(map(str.isdigit, right[:2])):
        return all(spaces) or not is_one_number(left + right)
    return spaces[min(1, len(spaces) - 1)]
