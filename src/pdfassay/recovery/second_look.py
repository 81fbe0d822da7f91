"""Mending a first reading: doubtful words are read again, missed print is read, and words made of dirt are dropped."""

import numpy as np

from pdfassay.records.arrays import Boxes
from pdfassay.records.pages import Words
from pdfassay.recovery.blots import enclose
from pdfassay.recovery.boxes import areas, covered_share, grow, into_lines
from pdfassay.recovery.strips import Lens, Sheet
from pdfassay.recovery.words import join, lengths, line_confidences, mean_confidence, on_line, pick, sureness

CLOSE = Lens(22)
# A word under this confidence is read again.
DOUBTFUL = 80
# A line under this confidence is no print, unless its ink is shaped like print.
NOISE = 60
# A line that the page's layout left out is served from this confidence up.
CONVINCING = 70
# In heights of a letter. A wider gap parts two cells or columns.
WIDEST_SPACE = 1.6


def drop_noise(words: Words, runs: Boxes) -> Words:
    """Leave out the lines that Tesseract made of pictures and dirt. A bad reading of real print stays, to be scored."""
    if not words.text:
        return words
    weights = areas(words.boxes) + 1e-3
    on_print = np.bincount(words.lines, weights * covered_share(words.boxes, runs))
    on_print = on_print[words.lines] / np.bincount(words.lines, weights)[words.lines]
    return pick(words, (line_confidences(words) >= NOISE) | (on_print >= 0.5))


def reread_doubtful(words: Words, sheet: Sheet) -> Words:
    """Read each doubtful word again, larger and between its neighbours, and keep the surer reading."""
    # Digits have no dictionary to help them, and a narrowed reading loses decimal points with full confidence.
    doubtful = (sureness(words) < DOUBTFUL) | np.array([any(map(str.isdigit, word)) for word in words.text], bool)
    beside = (np.diff(words.lines) == 0) & (
        np.abs(words.boxes[1:, 0] - words.boxes[:-1, 2]) < WIDEST_SPACE * sheet.type_size
    )
    chosen = doubtful.copy()
    chosen[1:] |= doubtful[:-1] & beside
    chosen[:-1] |= doubtful[1:] & beside
    if not chosen.any():
        return words
    opens = chosen & ~np.concatenate([[False], chosen[:-1] & beside])
    phrases = np.cumsum(opens)[chosen] - 1
    again = sheet.read_strips(enclose(words.boxes[chosen], phrases), CLOSE)
    parts, done = [], 0
    for start, count, second in zip(np.flatnonzero(opens), np.bincount(phrases), again, strict=True):
        first = pick(words, slice(start, start + count))
        # A reading that leaves the hard word out is surer, and no better.
        if mean_confidence(second) > mean_confidence(first) and lengths(second).sum() >= 0.8 * lengths(first).sum():
            parts += [pick(words, slice(done, start)), on_line(second, words.lines[start])]
            done = int(start + count)
    return join([*parts, pick(words, slice(done, None))])


def add_missed(words: Words, runs: Boxes, marks: Boxes, sheet: Sheet) -> Words:
    """Read the print that Tesseract's layout took for a picture or a rule, as it does with table cells."""
    reach = sheet.type_size / 2
    ink = np.vstack([runs, marks])
    lines = into_lines(ink[covered_share(ink, grow(words.boxes, reach, 0)) < 0.3], WIDEST_SPACE * sheet.type_size)
    lines = lines[lines[:, 3] - lines[:, 1] < 6 * sheet.type_size]
    for found in sheet.read_strips(lines, CLOSE):
        found = pick(found, covered_share(found.boxes, words.boxes) < 0.3)
        if mean_confidence(found) >= CONVINCING:
            words = _inserted(words, found)
    return words


def _inserted(words: Words, line: Words) -> Words:
    """Put a line after the word that it most nearly follows, so that the order of the words still says something."""
    left, top, _, bottom = line.boxes[0]
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    level = (middles > top) & (middles < bottom)
    before = np.flatnonzero((middles <= top) | (level & (words.boxes[:, 0] < left)))
    at = 0
    if len(before):
        across = np.maximum(np.maximum(words.boxes[before, 0] - left, left - words.boxes[before, 2]), 0)
        nearest = before[np.argmin(across + 10 * np.abs(middles[before] - (top + bottom) / 2))]
        at = int(np.flatnonzero(words.lines == words.lines[nearest])[-1]) + 1
    line = on_line(line, int(words.lines.max(initial=-1)) + 1)
    return join([pick(words, slice(at)), line, pick(words, slice(at, None))])
