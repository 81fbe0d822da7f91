"""Glyphs become words."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.engines.mupdf.glyphs import (
    SPACE,
    UNMAPPED,
    Glyphs,
    along_baselines,
    among,
    drop_unseen_spaces,
    is_upright,
    name_hyphens,
    name_leaders,
    rare_characters,
    seat_initials,
    seat_marks,
    widen_points,
)
from pdfassay.engines.mupdf.marks import Flags, Indexes, Lengths, Marks
from pdfassay.engines.mupdf.numbers import SHIFT, SMALLER, keep_apart, numbers_meet
from pdfassay.engines.mupdf.overprint import undo_overprinting
from pdfassay.engines.mupdf.rtl import further_thousands, logical_words, right_to_left, visual_order
from pdfassay.page.model import Words
from pdfassay.text.unspaced import UNSPACED

# All in ems.
WORD_GAP = 0.15  # a wider gap ends a word
LOOSE_LETTERS = 0.22  # but between letters in a line that draws its spaces, it takes this
LOOSEST = 0.6  # or even this, in letterspaced lines and in scripts that stretch between letters to justify
KERN = 0.03
OVERLAP = 0.3  # glyphs that overlap by more are not simply kerned
BACK_STEP = 1.0  # and a step back of this much starts something else
NEW_LINE = 0.7
BEND = 30  # degrees between two glyphs of a word that follows a curve
ASCENT, DESCENT = 0.85, 0.25  # a word's box. Fonts state their own too unreliably.

# Controls, non-characters and anything else that would break a line of text.
NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


@dataclass(slots=True)
class Found:
    words: Words
    heads: Indexes  # each word's first glyph in Marks
    spaceless: Indexes  # the words that the next one follows without a drawn space
    kept: Indexes  # the glyphs of Marks that are in the text, in its order
    opens: Flags  # for each of those, whether it begins a word
    count: int  # of the glyphs in Marks

    def owners(self) -> Indexes:
        """The word of each glyph in Marks. A space, or a glyph that was dropped, goes with the word before it."""
        owners = np.full(self.count, -1)
        owners[self.kept] = np.maximum(self.opens.cumsum() - 1, 0)
        owned: Indexes = owners[np.maximum.accumulate(np.where(owners < 0, 0, np.arange(self.count)))].clip(0)
        return owned

    def glyphs_of(self, words: Flags) -> Flags:
        """For each glyph in Marks, whether it is in one of these words."""
        return words[self.owners()] if len(words) else np.zeros(self.count, bool)


def find_words(marks: Marks) -> Found:
    if not len(marks.codes):
        nothing = np.empty(0, np.intp)
        return Found(Words([], no_boxes(), np.empty(0, np.int32)), nothing, nothing, nothing, np.empty(0, bool), 0)
    upright = is_upright(marks)
    glyphs = along_baselines(marks, upright)
    rare = rare_characters(glyphs)
    if chr(UNMAPPED) in rare:
        name_leaders(glyphs)
    backward = right_to_left(rare)
    glyphs = visual_order(glyphs, backward) if backward else seat_marks(glyphs, rare)
    glyphs = undo_overprinting(widen_points(glyphs))
    if marks.spans["painted"].all():  # The words of an OCR layer may touch.
        glyphs = drop_unseen_spaces(glyphs)
    name_hyphens(glyphs)
    seat_initials(glyphs)

    inked = glyphs.codes != SPACE
    joined = _joined(glyphs, inked, marks, [character for character in rare if UNSPACED.match(character)])
    if not upright:
        joined &= _keeps_direction(_angles(marks, glyphs.mark))
    if marks.roles.any():
        joined &= np.diff(marks.roles[glyphs.mark]) == 0
    opens, closes = inked.copy(), inked.copy()
    opens[1:] &= ~joined
    closes[:-1] &= ~joined
    first, last = opens.nonzero()[0], closes.nonzero()[0]

    # With a space after each word's last glyph, one split gives the words.
    spaced = glyphs.codes[inked].repeat(closes[inked].view(np.uint8) + 1)
    spaced[(last - first + 2).cumsum() - 1] = SPACE
    text = _decode(spaced).split(" ")[:-1]
    if backward:
        text = logical_words(text, glyphs, first, last, backward)
        further = np.array(further_thousands(text, glyphs, first, last), np.intp)
        for word in further[::-1].tolist():
            text[word - 1] += " " + text.pop(word)
        opens[first[further]] = False
        first, last = np.delete(first, further), np.delete(last, further - 1)
    if rare and max(map(ord, rare)) >= 0xD800:
        # MuPDF may give a character beyond the basic plane as two halves. A half alone is no character.
        text = [word.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for word in text]
    heads = glyphs.mark[first]
    boxes = _boxes(glyphs, first, last)
    angles = np.zeros(len(first), np.float32) if upright else _angles(marks, heads)
    if not upright:
        boxes = _turn_back(boxes, marks.style("dx", heads), marks.style("dy", heads))
    words = Words(text, boxes, glyphs.line[first], None, angles, bold=marks.style("bold", heads).astype(np.int32))
    return Found(words, heads, (first[1:] - last[:-1] == 1).nonzero()[0], glyphs.mark, opens, len(marks.codes))


def _angles(marks: Marks, chosen: Indexes) -> Lengths:
    angles: Lengths = np.degrees(np.arctan2(marks.style("dy", chosen), marks.style("dx", chosen)))
    return angles


def _keeps_direction(angles: Lengths) -> Flags:
    straight: Flags = abs(abs(angles[1:] - angles[:-1]) - 180) > 180 - BEND
    return straight


def _decode(codes: NDArray[np.uint32]) -> str:
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    return text if text.isprintable() else NOT_TEXT.sub("\ufffd", text)


def _joined(glyphs: Glyphs, inked: Flags, marks: Marks, unspaced: list[str]) -> Flags:
    """Whether each glyph belongs to the same word as the next. Digits that are raised or lowered are rewritten."""
    size = np.maximum(glyphs.size[1:], glyphs.size[:-1])
    gap = (glyphs.start[1:] - glyphs.end[:-1]) / size
    shift = abs(glyphs.base[1:] - glyphs.base[:-1]) / size
    both = inked[1:] & inked[:-1]
    possible = both & (gap > -BACK_STEP) & (shift < NEW_LINE)
    joined: Flags = possible & (gap <= WORD_GAP)
    loose = (possible & ~joined & (gap < LOOSEST)).nonzero()[0]
    if len(loose):
        joined[loose] = _only_loose(glyphs, inked, gap, loose, marks.style("painted", glyphs.mark[loose])) & (
            shift[loose] < SHIFT
        )
        if unspaced:
            is_unspaced = among(glyphs, unspaced)
            joined[loose] |= is_unspaced[loose] & is_unspaced[loose + 1]

    resized = np.minimum(glyphs.size[1:], glyphs.size[:-1]) < SMALLER * size
    odd = (joined & ((shift > SHIFT) | (gap < -OVERLAP) | resized)).nonzero()[0]
    if len(odd):
        # The glyphs of an OCR layer vary in size and place for no reason, so there only a clear rise counts.
        page = glyphs.codes.tobytes().decode("utf-32-le", "surrogatepass")
        for i in odd[marks.style("painted", glyphs.mark[odd]) | (shift[odd] > 2 * SHIFT)].tolist():
            if numbers_meet(page, i):
                joined[i] = keep_apart(glyphs, page, i, gap[i] < -OVERLAP)
    return joined


def _only_loose(glyphs: Glyphs, inked: Flags, gap: Lengths, loose: Indexes, painted: Flags) -> Flags:
    """Which of these gaps between letters are narrower than any space that their line draws, and so are no spaces."""
    spaces = (inked[:-2] & ~inked[1:-1] & inked[2:]).nonzero()[0]
    if not len(spaces):
        return np.zeros(len(loose), bool)
    lines, line = glyphs.line.max() + 1, glyphs.line[loose]
    widths = (glyphs.start[spaces + 2] - glyphs.end[spaces]) / glyphs.size[spaces]
    narrowest = np.full(lines, np.inf, np.float32)
    np.minimum.at(narrowest, glyphs.line[spaces], np.where(widths > 0, widths, np.inf))
    letters = ((glyphs.codes[[loose, loose + 1]] | 0x20) - ord("a") < 26).all(axis=0)
    letterspaced = 4 * np.bincount(line)[line] > np.bincount(glyphs.line)[line]
    # Digits and signs are letterspaced too, where they stand no further apart than the letters of their line.
    widest = np.zeros(lines, np.float32)
    np.maximum.at(widest, line[letters], gap[loose[letters]])
    letters |= letterspaced & (gap[loose] < widest[line] + KERN)
    space = narrowest[line]
    # An OCR layer spreads the glyphs of a word to fit the print, and draws every space that it read.
    spread = ~painted | (letters & (letterspaced | (gap[loose] < LOOSE_LETTERS)))
    only: Flags = spread & (gap[loose] < 0.8 * space) & (space < 1)
    return only


def _boxes(glyphs: Glyphs, first: Indexes, last: Indexes) -> Boxes:
    # A word is measured by its larger end, so that a footnote mark does not lift it.
    main = np.where(glyphs.size[last] > glyphs.size[first], last, first)
    base, size = glyphs.base[main], glyphs.size[main]
    start, end = glyphs.start[first], glyphs.end[last]
    boxes = np.empty((len(first), 4), np.float32)
    boxes[:, 0], boxes[:, 2] = np.minimum(start, end), np.maximum(start, end)
    boxes[:, 1], boxes[:, 3] = base - ASCENT * size, base + DESCENT * size
    return boxes


def _turn_back(boxes: Boxes, dx: Lengths, dy: Lengths) -> Boxes:
    """Boxes that are measured along their lines, as boxes on the page."""
    along, across = boxes.T[[0, 0, 2, 2]], boxes.T[[1, 3, 1, 3]]
    x, y = along * dx - across * dy, along * dy + across * dx
    return np.stack((x.min(0), y.min(0), x.max(0), y.max(0)), axis=1)
