"""Right-to-left text. PDFs store it in any order, so the order is taken from where the glyphs stand."""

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
    head = np.where(abs(middle[head] - middle) < 2 * glyphs.size, head, index)

    turns = np.append(True, abs(np.diff(glyphs.base[head])) > 0.5 * glyphs.size[1:])
    row = turns.cumsum()
    mixed = np.isin(row, row[among(glyphs, letters)])
    riders = mixed & (head != index)
    glyphs.start[riders] = glyphs.end[riders] = glyphs.end[head[riders]]
    glyphs.base[riders] = glyphs.base[head[riders]]
    glyphs.line[mixed] = glyphs.line[turns.nonzero()[0][row - 1]][mixed]
    return glyphs.take(np.lexsort((riders, np.where(mixed, middle[head], index), row)))


def logical_word(word: str, glyphs: Glyphs, chosen: Indexes) -> str:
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
        runs.append("".join(run if keeps else reversed(run)))
    return "".join(reversed(runs))
