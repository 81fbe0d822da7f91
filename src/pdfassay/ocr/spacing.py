"""Words in scripts that are written without spaces."""

import re
from itertools import pairwise

import numpy as np

from pdfassay.ocr.boxes import around
from pdfassay.ocr.components import enclose
from pdfassay.ocr.picture import WHITE
from pdfassay.ocr.sheet import Sheet
from pdfassay.ocr.words import sureness
from pdfassay.page.model import Words
from pdfassay.text.language_scripts import UNSPACED_LETTER

# In heights of a letter: the narrowest stretch of bare paper that is a space.
SPACE, KOREAN_SPACE = 0.5, 0.36
# Korean has spaces, but Tesseract parts its syllables too.
_IN_PIECES = re.compile(f"{UNSPACED_LETTER.pattern}|[\uac00-\ud7a3]")


def join_unspaced(words: Words, sheet: Sheet) -> Words:
    """Tesseract makes a word of each character or syllable, with a box too rough to show the spaces. The ink does."""
    unspaced = [bool(_IN_PIECES.match(a[-1]) and _IN_PIECES.match(b)) for a, b in pairwise(words.text)]
    joins = np.array(unspaced, bool) & (np.diff(words.lines) == 0)
    if not joins.any():
        return words
    middles = (words.boxes[:, 0] + words.boxes[:, 2]) / 2
    for line in np.unique(words.lines[1:][joins]):
        own = np.flatnonzero(words.lines == line)
        for space in _spaces(words.take(own), sheet):
            # The space follows the last word that starts a clear run of words to its left.
            before = own[np.maximum.accumulate(middles[own]) < space]
            if len(before) and before[-1] < len(joins):
                joins[before[-1]] = False
    opens = np.concatenate([[True], ~joins])
    groups, firsts = np.cumsum(opens) - 1, np.flatnonzero(opens)
    text = ["".join(words.text[start:end]) for start, end in pairwise([*firsts.tolist(), len(opens)])]
    confidences = (np.bincount(groups, sureness(words)) / np.bincount(groups)).astype(np.float32)
    return Words(text, enclose(words.boxes, groups), words.lines[firsts], confidences)


def _spaces(line: Words, sheet: Sheet) -> list[float]:
    """The middle of each space in a line."""
    strip = sheet.picture.cropped(around(line.boxes))
    inked = np.flatnonzero(strip.pixels.min(axis=0) < 0.7 * WHITE)
    space = SPACE if UNSPACED_LETTER.search("".join(line.text)) else KOREAN_SPACE
    wide = np.diff(inked) > space * sheet.type_size * strip.scale
    middles = (inked[:-1][wide] + inked[1:][wide]) / 2
    places = strip.to_places(np.outer(middles, (1, 0, 1, 0)).astype(np.float32))
    return [float(place) for place in places[:, 0]]
