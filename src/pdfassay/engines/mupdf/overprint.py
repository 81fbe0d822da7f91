"""Glyphs that are printed on top of others: fake bold, shadows, and accents drawn apart from their letters."""

import unicodedata

from pdfassay.engines.mupdf.glyphs import Glyphs

SAME_PLACE = 0.2  # ems
SAME_LINE = 0.4  # ems; an accent on a capital is raised by less
LONGEST_REPEAT = 200  # glyphs
# Spacing accents, which TeX draws over a letter, and the marks that they stand for.
ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)


def undo_overprinting(glyphs: Glyphs) -> Glyphs:
    """Drop glyphs that repeat those just drawn, and fold accents into their letters."""
    back = (2 * glyphs.start[1:] < glyphs.start[:-1] + glyphs.end[:-1] - 0.02).nonzero()[0]
    steps = back[abs(glyphs.base[back + 1] - glyphs.base[back]) < SAME_LINE * glyphs.size[back]] + 1
    if not len(steps):
        return glyphs
    # Views give single values much faster than arrays do.
    codes, start, end, base, size = (
        values.data for values in (glyphs.codes, glyphs.start, glyphs.end, glyphs.base, glyphs.size)
    )
    dropped: list[int] = []
    for i in steps.tolist():
        code, place = codes[i], start[i]
        reach = min(SAME_PLACE * size[i], (end[i] - place) / 2)
        for twin in range(i - 1, max(i - LONGEST_REPEAT, 0) - 1, -1):
            if start[twin] < place - reach:
                break
            is_twin = codes[twin] == code and end[twin] > start[twin]  # not the further letter of a ligature
            if is_twin and start[twin] < place + reach and abs(base[twin] - base[i]) < reach:
                if codes[twin:i] == codes[i : 2 * i - twin]:
                    dropped += range(i, 2 * i - twin)
                break
        for accent, letter in ((i - 1, i), (i, i - 1)):
            if start[letter] < (start[accent] + end[accent]) / 2 < end[letter] and (
                whole := _accented(codes[letter], codes[accent])
            ):
                codes[letter] = whole
                dropped.append(accent)
    return glyphs.without(dropped)


def _accented(letter: int, accent: int) -> int | None:
    if max(letter, accent) > 0xFFFF or chr(accent) not in ACCENTS:
        return None
    whole = unicodedata.normalize("NFC", chr(letter).replace("ı", "i") + ACCENTS[chr(accent)])
    return ord(whole) if len(whole) == 1 else None
