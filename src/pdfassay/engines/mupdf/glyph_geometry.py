"""Glyphs measured along their own baseline, so that one set of rules serves text at any angle."""

import sys
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.engines.mupdf.glyphs import Marks

Lengths = NDArray[np.float32]
Indexes = NDArray[np.intp]

SPACE, UNMAPPED = 0x20, 0xFFFD
FIRST_MARK = 0x300  # no combining mark or right-to-left letter comes before this code point
# Letters average about half an em. Far outside this range, a Type 3 font has misstated its size.
LETTER_WIDTHS = (0.12, 2.0)
INITIAL = 2.0  # a drop capital is at least this many times the size of its text
MOST_SIZES = 20
FEW_SPACES = 0.06  # share of glyphs; text that draws its spaces has more than twice that
LEADER_DOTS, DOT_WIDTHS = 5, (0.15, 0.3)  # ems
FEW_UNMAPPED = 0.05  # for each mapped glyph
# In vertical writing the pen runs down the middle of the glyphs. A baseline would lie this far to the side, in ems.
VERTICAL_BASELINE = 0.3


@dataclass(slots=True)
class Pen:
    """Entry i of every array describes glyph i."""

    codes: NDArray[np.uint32]
    start: Lengths  # along the baseline
    end: Lengths
    base: Lengths  # across it, growing towards the next line
    size: Lengths
    line: Indexes  # into Marks.lines
    glyph: Indexes  # into Marks.glyphs

    def take(self, chosen: Indexes) -> "Pen":
        return Pen(*(getattr(self, name)[chosen] for name in self.__slots__))


def follow_pen(marks: Marks, upright: bool) -> Pen:
    """`upright` says that every line runs from left to right, which spares the turning."""
    glyphs = marks.glyphs
    count = len(glyphs)
    starts = marks.line_starts
    line = np.arange(len(starts)).repeat(np.concatenate((starts[1:], [count])) - starts)
    quad, origin = glyphs["quad"], glyphs["origin"]
    if upright:
        start, end, base = origin[:, 0].copy(), quad[:, 3, 0] - quad[:, 2, 0], origin[:, 1].copy()
        end += start
        height = quad[:, 2, 1] - quad[:, 0, 1]
    else:
        dx, dy = marks.lines["direction"][line].T
        x, y = quad[:, :, 0].T, quad[:, :, 1].T
        start, base = origin[:, 0] * dx + origin[:, 1] * dy, origin[:, 1] * dx - origin[:, 0] * dy
        end = start + (x[3] - x[2]) * dx + (y[3] - y[2]) * dy
        height = (y[2] - y[0]) * dx - (x[2] - x[0]) * dy
        if marks.lines["vertical"].any():
            vertical = marks.lines["vertical"][line] != 0
            foot, advance = y[2] * dx - x[2] * dy, end - start
            base = np.where(vertical, foot - height / 2 + VERTICAL_BASELINE * abs(height), base)
            start = np.where(vertical, x[2] * dx + y[2] * dy, start)
            end = start + advance
    codes = glyphs["code"].copy()
    codes[codes > sys.maxunicode] = UNMAPPED
    size = _true_size(glyphs["size"].copy(), abs(height), end - start, codes)
    return Pen(codes, start, end, base, size, line, np.arange(count))


def _true_size(stated: Lengths, height: Lengths, width: Lengths, codes: NDArray[np.uint32]) -> Lengths:
    """OCR layers stretch words to fit, which inflates the stated size. Type 3 fonts may state any size at all.

    TeX's Type 3 fonts draw no spaces, but number some letters as tabs or line feeds, which MuPDF takes for spaces.
    Those are marked in `codes` as unmapped.
    """
    size: Lengths = np.maximum(np.minimum(stated, np.maximum(height * 1.1, stated * 0.4)), np.float32(0.01))
    narrowest, widest = LETTER_WIDTHS
    ems = width / size
    if ems.max() > widest or ems.sum() < narrowest * len(ems):
        sizes, counts = np.unique(stated[(ems > widest) | (ems < narrowest)], return_counts=True)
        for suspect in sizes[counts.argsort(kind="stable")[-MOST_SIZES:]]:
            alike = (stated == suspect) & (width > 0)
            if np.count_nonzero(alike) > 2 and not narrowest < np.median(ems[alike]) < widest:
                size[stated == suspect] = 2 * np.median(width[alike])
                spaces = alike & (codes == SPACE)
                if np.count_nonzero(spaces) < FEW_SPACES * np.count_nonzero(alike):
                    codes[spaces] = UNMAPPED
    return size


def rare_characters(pen: Pen) -> list[str]:
    """The distinct characters that may be marks or run from right to left."""
    return [chr(code) for code in set(pen.codes[pen.codes >= FIRST_MARK].tolist())]


def among(pen: Pen, characters: list[str]) -> NDArray[np.bool_]:
    return np.isin(pen.codes, list(map(ord, characters)))


def name_leaders(pen: Pen) -> None:
    """Typesetting programs leave the dots of a leader unmapped. No word is a row of such narrow, equal glyphs."""
    unmapped = pen.codes == UNMAPPED
    width = (pen.end - pen.start) / pen.size
    narrow = unmapped & (width > DOT_WIDTHS[0]) & (width < DOT_WIDTHS[1])
    if np.count_nonzero(unmapped & ~narrow) > FEW_UNMAPPED * np.count_nonzero(~unmapped):
        return  # a whole font is unmapped, and may misstate its size too
    alike = narrow[1:] & narrow[:-1] & (abs(np.diff(width)) < 0.005) & (pen.base[1:] == pen.base[:-1])
    for start, last in np.diff(alike, prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist():
        if last - start + 1 >= LEADER_DOTS:
            pen.codes[start : last + 1] = ord(".")
            if start and pen.codes[start - 1] < SPACE:  # the tab that the leader fills
                pen.codes[start - 1] = SPACE


def seat_initials(pen: Pen) -> None:
    """Put a drop capital on the line that it begins, in that line's size."""
    for i in (pen.size[:-3] > INITIAL * pen.size[2:-1]).nonzero()[0].tolist():
        rest = i + 1 + (pen.codes[i + 1] == SPACE)
        letter, size = chr(pen.codes[i]), pen.size[rest]
        alone = i == 0 or pen.size[i - 1] != pen.size[i] or abs(pen.end[i - 1] - pen.start[i]) > pen.size[i]
        beside = abs(pen.start[rest] - pen.end[i]) < 1.5 * size and size <= pen.base[i] - pen.base[rest] < pen.size[i]
        if letter.isupper() and alone and beside and chr(pen.codes[rest]).isalpha() and pen.size[i] > INITIAL * size:
            pen.base[i:rest], pen.size[i:rest], pen.line[i:rest] = pen.base[rest], size, pen.line[rest]
            pen.end[i] = pen.start[rest]


def seat_marks(pen: Pen, characters: list[str]) -> Pen:
    """Put each combining mark at the end of its letter. Thai fonts shift them about, which is no word break."""
    marks = [character for character in characters if unicodedata.category(character) in ("Mn", "Me")]
    if not marks:
        return pen
    is_mark = among(pen, marks)
    # Neither a space that only carries a mark, nor a mark that a PDF states both as a glyph and as its ActualText.
    narrow = pen.end - pen.start < 0.1 * pen.size
    spare = is_mark[1:] & ((pen.codes[:-1] == pen.codes[1:]) | ((pen.codes == SPACE) & narrow)[:-1])
    kept = np.append(~spare, True).nonzero()[0]
    is_mark = (is_mark | (narrow & (pen.codes == UNMAPPED)))[kept]
    pen = pen.take(kept)
    letter = np.maximum.accumulate(np.where(is_mark, 0, np.arange(len(is_mark))))
    near = is_mark & (abs(pen.start - pen.end[letter]) < 2 * pen.size) & (abs(pen.base - pen.base[letter]) < pen.size)
    letter = letter[near]
    pen.start[near] = pen.end[near] = pen.end[letter]
    pen.base[near], pen.size[near], pen.line[near] = pen.base[letter], pen.size[letter], pen.line[letter]
    return pen
