"""Right-to-left text. PDFs store it in any order, so the order is taken from where the glyphs stand."""

import re
import unicodedata
from itertools import groupby

import numpy as np

from pdfassay.engines.mupdf.glyphs import Glyphs, among, rare_characters
from pdfassay.engines.mupdf.marks import Indexes

RIGHT_TO_LEFT = ("R", "AL")
LEFT_TO_RIGHT = ("L", "EN", "AN")
# Signs that belong to a number or a Latin word when they stand between two of its characters.
INNER_SIGNS = ("CS", "ES", "ET")
# A glyph narrower than this, in ems, is a mark or a further letter of a ligature, and moves with the one before it.
NO_WIDTH = 0.01
OPENING, CLOSING = "([{«", ")]}»"
MIRRORED = str.maketrans(OPENING + CLOSING, CLOSING + OPENING)
LEADING_GROUP, NEXT_GROUP = re.compile(r"\W?[1-9]\d{0,2}"), re.compile(r"\d{3}(?:[.,]\d+)?\W?")
WIDEST_SPACE = 0.6  # ems


def right_to_left(characters: list[str]) -> list[str]:
    return [character for character in characters if unicodedata.bidirectional(character) in RIGHT_TO_LEFT]


def visual_order(glyphs: Glyphs, letters: list[str]) -> Glyphs:
    """Sort the glyphs of each line that has such letters from left to right. A mark follows the letter it stands on."""
    index = np.arange(len(glyphs.codes))
    wide = glyphs.end - glyphs.start > NO_WIDTH * glyphs.size
    before = np.maximum.accumulate(np.where(wide, index, 0))
    after = np.minimum.accumulate(np.where(wide, index, index[-1])[::-1])[::-1]
    middle = (glyphs.start + glyphs.end) / 2
    is_mark = among(glyphs, [letter for letter in rare_characters(glyphs) if unicodedata.combining(letter)])
    head = np.where(is_mark & (abs(middle[after] - middle) < abs(middle[before] - middle)), after, before)
    # A ligature's further letters stand at its end. They come before it where MuPDF has turned the line round.
    turned = ~wide & ~is_mark & (abs(glyphs.end[after] - middle) + 0.01 < abs(glyphs.end[before] - middle))
    head = np.where(turned, after, head)
    head = np.where(abs(middle[head] - middle) < 2 * glyphs.size, head, index)

    turns = np.append(True, abs(np.diff(glyphs.base[head])) > 0.5 * glyphs.size[1:])
    row = turns.cumsum()
    mixed = np.isin(row, row[among(glyphs, letters)])
    riders = mixed & (head != index)
    glyphs.start[riders] = glyphs.end[riders] = glyphs.end[head[riders]]
    glyphs.base[riders] = glyphs.base[head[riders]]
    glyphs.line[mixed] = glyphs.line[turns.nonzero()[0][row - 1]][mixed]
    return glyphs.take(np.lexsort((np.where(turned, -index, index), riders, np.where(mixed, middle[head], index), row)))


def further_thousands(text: list[str], glyphs: Glyphs, first: Indexes, last: Indexes) -> list[int]:
    """The words that continue the number to their left, as in 3 001. Read from the right, they would come first."""
    size = glyphs.size[first[1:]]
    gap, shift = glyphs.start[first[1:]] - glyphs.end[last[:-1]], abs(np.diff(glyphs.base[first]))
    further: list[int] = []
    for i in ((gap > 0) & (gap < WIDEST_SPACE * size) & (shift < 0.1 * size)).nonzero()[0].tolist():
        is_open = LEADING_GROUP.fullmatch(text[i]) or (further[-1:] == [i] and text[i].isdecimal())
        if is_open and NEXT_GROUP.fullmatch(text[i + 1]):
            further.append(i + 1)
    return further


def logical_words(text: list[str], glyphs: Glyphs, first: Indexes, last: Indexes, letters: list[str]) -> list[str]:
    """The words of a page with right-to-left `letters`, each turned from visual order to the order it is read in."""
    backward, words = set(letters), []
    for _, members in groupby(range(len(text)), glyphs.line[first].__getitem__):
        line = list(members)
        if any(backward.intersection(text[i]) for i in line):
            shapes = _bracket_shapes([text[i] for i in line])
            for i, word, turns in zip(line, shapes, _turning(shapes, backward), strict=True):
                words.append(_logical_word(word, glyphs, np.arange(first[i], last[i] + 1)) if turns else word)
        else:
            words += [text[i] for i in line]
    return words


def _bracket_shapes(line: list[str]) -> list[str]:
    """A line's words with each bracket as it is seen. PDFs store either that or its mirror image."""
    shaped = []
    for word in line:
        core = word.strip(".,:;!?،؛؟")
        if len(core) > 1 and (core[0] in CLOSING or core[-1] in OPENING):
            word = word.translate(MIRRORED)
        shaped.append(word)
    return shaped


def _turning(line: list[str], backward: set[str]) -> list[bool]:
    """Which words are read from the right: those with such letters, and those whose bracket encloses such a word."""
    turning = [bool(backward.intersection(word)) for word in line]
    enclosing, opened = turning.copy(), []
    for i, word in enumerate(line):
        for character in word:
            if character in OPENING:
                opened.append(i)
            elif character in CLOSING and opened and any(turning[(start := opened.pop()) : i + 1]):
                enclosing[start] = enclosing[i] = True
    return enclosing


def _logical_word(word: str, glyphs: Glyphs, chosen: Indexes) -> str:
    """Turn a word from the order it is seen in to the order it is read in. Numbers within it keep theirs."""
    clusters: list[str] = []
    wide = (glyphs.end[chosen] - glyphs.start[chosen] > NO_WIDTH * glyphs.size[chosen]).tolist()
    for character, own in zip(word, wide, strict=True):
        if own or not clusters:
            clusters.append(character)
        else:
            clusters[-1] += character
    kinds = [unicodedata.bidirectional(cluster[0]) for cluster in clusters]
    forward = [kind in LEFT_TO_RIGHT for kind in kinds]
    for i in range(1, len(kinds) - 1):
        forward[i] |= kinds[i] in INNER_SIGNS and forward[i - 1] and forward[i + 1]
    runs = []
    for keeps, members in groupby(range(len(clusters)), forward.__getitem__):
        run = [clusters[i] for i in members]
        runs.append("".join(run if keeps else reversed(run)).translate({} if keeps else MIRRORED))
    return "".join(reversed(runs))
