"""Glyphs become words."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.engines.mupdf_glyphs import PAINTED, Marks
from pdfassay.engines.mupdf_pen import SPACE, Indexes, Lengths, Pen, among, follow_pen, rare_characters, seat_marks
from pdfassay.engines.mupdf_rtl import logical_word, right_to_left, visual_order
from pdfassay.records.pages import Words
from pdfassay.records.scripts import UNSPACED

Flags = NDArray[np.bool_]

# All in ems.
WORD_GAP = 0.15  # a wider gap ends a word
LOOSE_LETTERS = 0.22  # but between letters in a line that draws its spaces, it takes this
LOOSEST = 0.6  # or even this, in letterspaced lines and in scripts that stretch between letters to justify
OVERLAP = 0.3  # glyphs that overlap by more are not simply kerned
BACK_STEP = 1.0  # and a step back of this much starts something else
SHIFT = 0.12  # a change of baseline that makes a superscript or subscript
NEW_LINE = 0.7
SAME_PLACE = 0.2
ASCENT, DESCENT = 0.85, 0.25  # a word's box. Fonts state their own too unreliably.

SMALLER = 0.9  # the largest size of a script against its text
LONGEST_REPEAT = 200  # glyphs
SCRIPT_SIGNS = "0123456789+-−–"
RAISED = dict(zip(map(ord, SCRIPT_SIGNS), map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"), strict=True))
LOWERED = dict(zip(map(ord, SCRIPT_SIGNS), map(ord, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋"), strict=True))
ENDS_IN_NUMBER = re.compile(r"\d[.,]?\Z")
STARTS_NUMBER = re.compile(r"[-+−–.,]?\d")
FRACTION = re.compile(r"\d+[/⁄∕]\d")
# Controls, non-characters and anything else that would break a line of text.
NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
# Spacing accents, which TeX draws over a letter, and the marks that they stand for.
ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)


@dataclass(slots=True)
class Found:
    words: Words
    glyphs: Indexes  # each word's first glyph in Marks.glyphs


def find_words(marks: Marks) -> Found:
    directions = marks.lines["direction"]
    upright = not np.count_nonzero(directions[:, 0] < 0.999999) and not np.count_nonzero(marks.lines["vertical"])
    pen = follow_pen(marks, upright)
    rare = rare_characters(pen)
    backward = right_to_left(rare)
    pen = visual_order(pen, backward) if backward else seat_marks(pen, rare)
    pen = _undo_overprinting(pen)
    angles = np.zeros(len(directions), np.float32) if upright else np.degrees(np.arctan2(*directions.T[::-1]))

    inked = pen.codes != SPACE
    joined = _joined(pen, inked, marks, [character for character in rare if UNSPACED.match(character)])
    if not upright:
        joined &= abs(np.diff(angles[pen.line])) < 30
    opens, closes = inked.copy(), inked.copy()
    opens[1:] &= ~joined
    closes[:-1] &= ~joined
    first, last = opens.nonzero()[0], closes.nonzero()[0]

    page = _decode(pen.codes)
    text = [page[start:end] for start, end in zip(first.tolist(), (last + 1).tolist(), strict=True)]
    if backward:
        for word in set((opens.cumsum()[among(pen, backward)] - 1).tolist()):
            text[word] = logical_word(text[word], pen, np.arange(first[word], last[word] + 1))
    if rare and max(map(ord, rare)) >= 0xD800:
        # MuPDF may give a character beyond the basic plane as two halves. A half alone is no character.
        text = [word.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for word in text]
    lines = pen.line[first]
    boxes = _boxes(pen, first, last, None if upright else directions[lines])
    return Found(Words(text, boxes, lines.astype(np.int32), None, angles[lines]), pen.glyph[first])


def _decode(codes: NDArray[np.uint32]) -> str:
    """One character for each glyph."""
    text = np.where(codes > 0x10FFFF, np.uint32(0xFFFD), codes).tobytes().decode("utf-32-le", "surrogatepass")
    return text if text.isprintable() else NOT_TEXT.sub("\ufffd", text)


def _undo_overprinting(pen: Pen) -> Pen:
    """Drop glyphs that repeat those just drawn, as in fake bold and shadows, and fold accents into their letters."""
    steps = (pen.start[1:] < (pen.start[:-1] + pen.end[:-1]) / 2 - 0.01) & (
        abs(pen.base[1:] - pen.base[:-1]) < 0.4 * pen.size[1:]
    )
    if not np.count_nonzero(steps):
        return pen
    codes, start, end = pen.codes.tolist(), pen.start.tolist(), pen.end.tolist()
    keep = np.ones(len(codes), bool)
    for i in (steps.nonzero()[0] + 1).tolist():
        reach = min(SAME_PLACE * float(pen.size[i]), (end[i] - start[i]) / 2)
        for twin in range(i - 1, max(i - LONGEST_REPEAT, 0) - 1, -1):
            if start[twin] < start[i] - reach:
                break
            if start[twin] < start[i] + reach and codes[twin] == codes[i] and abs(pen.base[twin] - pen.base[i]) < reach:
                if codes[twin:i] == codes[i : 2 * i - twin]:
                    keep[i : 2 * i - twin] = False
                break
        for accent, letter in ((i - 1, i), (i, i - 1)):
            if start[letter] < (start[accent] + end[accent]) / 2 < end[letter] and (
                whole := _accented(codes[letter], codes[accent])
            ):
                pen.codes[letter], keep[accent] = whole, False
    return pen.take(keep.nonzero()[0])


def _accented(letter: int, accent: int) -> int | None:
    if max(letter, accent) > 0xFFFF or chr(accent) not in ACCENTS:
        return None
    whole = unicodedata.normalize("NFC", chr(letter).replace("ı", "i") + ACCENTS[chr(accent)])
    return ord(whole) if len(whole) == 1 else None


def _joined(pen: Pen, inked: Flags, marks: Marks, unspaced: list[str]) -> Flags:
    """Whether each glyph belongs to the same word as the next. Digits that are raised or lowered are rewritten."""
    size = np.maximum(pen.size[1:], pen.size[:-1])
    gap = (pen.start[1:] - pen.end[:-1]) / size
    shift = abs(pen.base[1:] - pen.base[:-1]) / size
    both = inked[1:] & inked[:-1]
    possible = both & (gap > -BACK_STEP) & (shift < NEW_LINE)
    joined: Flags = possible & (gap <= WORD_GAP)
    loose = (possible & ~joined & (gap < LOOSEST)).nonzero()[0]
    if len(loose):
        joined[loose] = _only_loose(pen, inked, gap, loose, _painted(marks, pen, loose)) & (shift[loose] < SHIFT)
        if unspaced:
            is_unspaced = among(pen, unspaced)
            joined[loose] |= is_unspaced[loose] & is_unspaced[loose + 1]

    resized = np.minimum(pen.size[1:], pen.size[:-1]) < SMALLER * size
    odd = (joined & ((shift > SHIFT) | (gap < -OVERLAP) | resized)).nonzero()[0]
    if len(odd):
        # The glyphs of an OCR layer vary in size and place for no reason, so there only a clear rise counts.
        page = _decode(pen.codes)
        for i in odd[_painted(marks, pen, odd) | (shift[odd] > 2 * SHIFT)].tolist():
            if ENDS_IN_NUMBER.search(page, max(i - 1, 0), i + 1) and STARTS_NUMBER.match(page, i + 1):
                joined[i] = _keep_apart(pen, page, i, gap[i] < -OVERLAP)
    return joined


def _painted(marks: Marks, pen: Pen, chosen: Indexes) -> Flags:
    painted: Flags = marks.glyphs["flags"][pen.glyph[chosen]] & PAINTED != 0
    return painted


def _only_loose(pen: Pen, inked: Flags, gap: Lengths, loose: Indexes, painted: Flags) -> Flags:
    """Which of these gaps between letters are narrower than any space that their line draws, and so are no spaces."""
    spaces = (inked[:-2] & ~inked[1:-1] & inked[2:]).nonzero()[0]
    if not len(spaces):
        return np.zeros(len(loose), bool)
    lines, line = pen.line.max() + 1, pen.line[loose]
    widths = (pen.start[spaces + 2] - pen.end[spaces]) / pen.size[spaces]
    narrowest = np.full(lines, np.inf, np.float32)
    np.minimum.at(narrowest, pen.line[spaces], np.where(widths > 0, widths, np.inf))
    letters = ((pen.codes[[loose, loose + 1]] | 0x20) - ord("a") < 26).all(axis=0)
    letterspaced = 4 * np.bincount(line)[line] > np.bincount(pen.line)[line]
    space = narrowest[line]
    # An OCR layer spreads the glyphs of a word to fit the print, and draws every space that it read.
    spread = ~painted | (letters & (letterspaced | (gap[loose] < LOOSE_LETTERS)))
    only: Flags = spread & (gap[loose] < 0.8 * space) & (space < 1)
    return only


def _keep_apart(pen: Pen, page: str, i: int, overlapping: bool) -> bool:
    """Two numbers meet after glyph i, on different baselines or in different sizes. Say if they stay in one word.

    10 with a raised 2 becomes 10², and 3 with a small 1/4 becomes two words. Neither may be read as one number.
    """
    before, after = float(pen.size[i]), float(pen.size[i + 1])
    rise = float(pen.base[i] - pen.base[i + 1]) / max(before, after)
    if not overlapping and abs(rise) <= SHIFT and not (page[i].isdigit() and page[i + 1].isdigit()):
        return True  # only the decimal point is in another font
    if (
        overlapping
        or FRACTION.match(page, i + 1)
        or abs(rise) <= SHIFT
        or min(before, after) > SMALLER * max(before, after)
    ):
        return False
    step, glyph = (1, i + 1) if after < before else (-1, i)
    forms = RAISED if rise * step > 0 else LOWERED
    if ord(page[glyph]) not in forms:
        return False
    level = pen.base[glyph]
    while 0 <= glyph < len(page) and abs(pen.base[glyph] - level) < 0.1 and page[glyph] in SCRIPT_SIGNS + ",":
        pen.codes[glyph] = forms.get(ord(page[glyph]), ord(","))
        glyph += step
    return True


def _boxes(pen: Pen, first: Indexes, last: Indexes, directions: NDArray[np.float32] | None) -> NDArray[np.float32]:
    # A word is measured by its larger end, so that a footnote mark does not lift it.
    main = np.where(pen.size[last] > pen.size[first], last, first)
    base, size = pen.base[main], pen.size[main]
    start, end = pen.start[first], pen.end[last]
    boxes = np.empty((len(first), 4), np.float32)
    boxes[:, 0], boxes[:, 2] = np.minimum(start, end), np.maximum(start, end)
    boxes[:, 1], boxes[:, 3] = base - ASCENT * size, base + DESCENT * size
    if directions is not None:
        dx, dy = directions.T
        along, across = boxes.T[[0, 0, 2, 2]], boxes.T[[1, 3, 1, 3]]
        x, y = along * dx - across * dy, along * dy + across * dx
        boxes[:, 0], boxes[:, 1], boxes[:, 2], boxes[:, 3] = x.min(0), y.min(0), x.max(0), y.max(0)
    return boxes
