"""Mending a first reading: doubtful words are read again, missed print is read, and words made of dirt are dropped."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import areas, covered_share, grow, into_lines
from pdfassay.ocr.components import enclose
from pdfassay.ocr.strips import Lens, Sheet
from pdfassay.ocr.words import join, line_confidences, mean_confidence, on_line, pick, sureness
from pdfassay.page.model import Words
from pdfassay.text.lexicon import is_known
from pdfassay.text.tokens import core_of

CLOSE = Lens(22)
# A word under this confidence is read again, unless it is a word of the language.
DOUBTFUL = 80
# Two readings that are both this sure, and differ in a number, leave it with the confidence DISPUTED.
CREDIBLE, DISPUTED = 80, 45
# Points of confidence that a reading is granted for having one more point or sign in its numbers, or one more digit.
POINT_BONUS, DIGIT_BONUS = 20, 4
# A phrase under this confidence is dirt, unless it stands on print and is a number or has this many letters.
NOISE, REAL_LETTERS = 60, 8
FIRM = 85
# Print that the page's layout left out is served from this confidence up.
CONVINCING = 75
# In heights of a letter. A wider gap parts two cells or columns.
WIDEST_SPACE = 2.0

_NUMBER = re.compile(r"[-–—]?\d+(?:[.,]\d+)*")
UNREAD = "\ufffd"
_DASHES = frozenset("-–—")


def drop_noise(words: Words, ink: Boxes, type_size: float) -> Words:
    """Leave out what Tesseract made of pictures and dirt. A bad reading of real print stays, to be scored."""
    if not words.text:
        return words
    phrases = np.concatenate([[0], np.cumsum(~_beside(words, 2 * type_size))]).astype(np.int32)
    weights = areas(words.boxes) + 1e-3
    on_print = np.bincount(phrases, weights * covered_share(words.boxes, ink)) / np.bincount(phrases, weights)
    letters, digits = (
        np.bincount(phrases, [sum(map(kind, word)) for word in words.text]) for kind in (str.isalpha, str.isdigit)
    )
    real = (on_print >= 0.5) & ((letters >= REAL_LETTERS) | (digits > letters))
    says_something = (letters + digits > 1) | ((on_print >= 0.2) & (letters + digits > 0))
    dash = np.array([word in _DASHES for word in words.text])
    sure = line_confidences(replace(words, lines=phrases)) >= NOISE
    firm = (sureness(words) >= FIRM) & np.array(
        [len(word) > 1 and word[-2:].strip(".,").isalnum() for word in words.text]
    )
    # What stands on print in a row with firm words is a cell or a word of that row, however badly it was read.
    middles = np.sort((words.boxes[firm, 1] + words.boxes[firm, 3]) / 2)
    in_row = np.searchsorted(middles, words.boxes[:, 3]) - np.searchsorted(middles, words.boxes[:, 1]) >= 3
    real = real[phrases] | (in_row & (covered_share(words.boxes, ink) >= 0.5))
    # Tesseract also tries to read a binding's edge, from top to bottom.
    real &= words.boxes[:, 3] - words.boxes[:, 1] < np.maximum(8 * type_size, words.boxes[:, 2] - words.boxes[:, 0])
    return pick(words, firm | real | (sure & (says_something[phrases] | dash)))


def reread_doubtful(words: Words, sheet: Sheet, language: str | None) -> Words:
    """Read each doubtful word again, larger and between its neighbours, and keep the better reading."""
    # Digits have no dictionary to help them, and Tesseract loses a decimal point with full confidence.
    unsure = sureness(words) < DOUBTFUL
    unsure[unsure] = [not is_known(core_of(words.text[index]), language) for index in np.flatnonzero(unsure)]
    doubtful = unsure | np.array([bool(_NUMBER.search(word)) for word in words.text], bool)
    if not doubtful.any():
        return words
    beside, chosen = _beside(words, sheet.type_size), doubtful.copy()
    chosen[1:] |= doubtful[:-1] & beside
    chosen[:-1] |= doubtful[1:] & beside
    opens = chosen & ~np.concatenate([[False], chosen[:-1] & beside])
    phrases = np.cumsum(opens)[chosen] - 1
    again = sheet.read_strips(enclose(words.boxes[chosen], phrases), CLOSE)
    parts, done = [], 0
    for start, count, second in zip(np.flatnonzero(opens).tolist(), np.bincount(phrases).tolist(), again, strict=True):
        own = slice(start, start + count)
        better = _better(pick(words, own), second, doubtful[own])
        parts += [pick(words, slice(done, start)), on_line(better, words.lines[start])]
        done = own.stop
    return join([*parts, pick(words, slice(done, None))])


def add_missed(words: Words, ink: Boxes, sheet: Sheet) -> Words:
    """Read the print that Tesseract's layout took for a picture or a rule, as it does with table cells."""
    size = sheet.type_size
    lines = into_lines(ink[covered_share(ink, grow(words.boxes, size / 2, 0)) < 0.3], WIDEST_SPACE * size)
    lines = lines[(lines[:, 3] - lines[:, 1] < 6 * size) & (covered_share(lines, words.boxes) < 0.3)]
    if not len(lines):
        return words
    # A sign or a point is too small to be found as print, so there is room for one on each side.
    rest = replace(sheet, picture=sheet.picture.without(words.boxes))
    cells = [_is_cell(line, words, size) for line in lines]
    for line, is_cell, found in zip(lines, cells, rest.read_strips(grow(lines, 0.8 * size, 0), CLOSE), strict=True):
        text = _plain(found)
        if mean_confidence(found) >= CONVINCING and (len(text) > 2 or text.isdigit() or is_cell):
            words = words if _repeats(found, words) else _inserted(words, found)
        elif is_cell:
            # A row that lost a cell without a trace would give its neighbours' values to the wrong columns.
            words = _inserted(words, Words([UNREAD], line[None], np.zeros(1, np.int32), np.zeros(1, np.float32)))
    return words


def _is_cell(box: Boxes, words: Words, size: float) -> bool:
    """Whether ink of a word's shape stands clear between firm words, in a row with numbers."""
    left, top, right, bottom = box
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    row = pick(words, (middles > top) & (middles < bottom))
    before, after = row.boxes[:, 2] < left - size / 2, row.boxes[:, 0] > right + size / 2
    firm = sureness(row) >= FIRM
    shaped = right - left >= 0.6 * size and 0.75 * size <= bottom - top <= 2.5 * size
    numbers = sum(bool(_NUMBER.search(word)) for word in row.text)
    return bool(shaped and numbers >= 2 and (before | after).all() and (firm & before).any() and (firm & after).any())


def _beside(words: Words, size: float) -> NDArray[np.bool_]:
    """Whether each word but the last has the next one close beside it, in either direction of writing."""
    left, right = words.boxes[:, 0], words.boxes[:, 2]
    gaps = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
    return np.asarray((np.diff(words.lines) == 0) & (gaps < WIDEST_SPACE * size))


def _better(first: Words, second: Words, doubtful: NDArray[np.bool_]) -> Words:
    old, new = _plain(first), _plain(second)
    # A reading that leaves the hard word out is surer and no better. One whose sure ends changed was cut badly.
    fits = 0.8 * len(old) <= len(new) <= 1.3 * len(old) + 1 and bool(second.text)
    if not fits or any(not doubtful[end] and first.text[end] != second.text[end] for end in (0, -1)):
        return first
    old_numbers, new_numbers = (_NUMBER.findall(" ".join(words.text)) for words in (first, second))
    # A point, a sign or one of two like digits is lost far more often than it is invented.
    longer = sum(map(len, new_numbers)) - sum(map(len, old_numbers))
    lead = (
        mean_confidence(second)
        - mean_confidence(first)
        + np.sign(longer) * (POINT_BONUS if old == new else DIGIT_BONUS)
    )
    better, worse = (second, first) if lead > 0 else (first, second)
    if old_numbers == new_numbers or old == new or sureness(worse).min() < CREDIBLE:
        return better
    agreed = set(old_numbers) & set(new_numbers)
    disputed = [not agreed.issuperset(_NUMBER.findall(word)) for word in better.text]
    return replace(better, confidences=np.where(disputed, np.float32(DISPUTED), sureness(better)))


def _plain(words: Words) -> str:
    return "".join(filter(str.isalnum, "".join(words.text)))


def _repeats(line: Words, words: Words) -> bool:
    """Tesseract can read a word and still put its box beside it. Numbers do repeat along a table's row."""
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    level = pick(words, (middles > line.boxes[:, 1].min()) & (middles < line.boxes[:, 3].max()))
    return _plain(line).isalpha() and _plain(line) in _plain(level)


def _inserted(words: Words, line: Words) -> Words:
    """Put a line after the word that it most nearly follows, so that the order of the words still says something."""
    left, top, _, bottom = line.boxes[0]
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    level = (middles > top) & (middles < bottom)
    before = np.flatnonzero((middles <= top) | (level & (words.boxes[:, 0] < left)))
    at, number = 0, int(words.lines.max(initial=-1)) + 1
    if len(before):
        across = np.maximum(np.maximum(words.boxes[before, 0] - left, left - words.boxes[before, 2]), 0)
        nearest = before[np.argmin(across + 10 * np.abs(middles[before] - (top + bottom) / 2))]
        last = int(np.flatnonzero(words.lines == words.lines[nearest])[-1])
        at, number = (int(nearest) + 1, int(words.lines[nearest])) if level[nearest] else (last + 1, number)
    return join([pick(words, slice(at)), on_line(line, number), pick(words, slice(at, None))])
