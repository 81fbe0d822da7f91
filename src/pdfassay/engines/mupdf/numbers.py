"""Numbers that touch but are two: exponents, footnote marks, fractions and overflowing cells."""

import re

from pdfassay.engines.mupdf.glyphs import Glyphs

SHIFT = 0.12  # ems; a larger change of baseline makes a superscript or subscript
SMALLER = 0.9  # the largest size of a script against its text
SCRIPT_SIGNS = "0123456789+-−–"
RAISED = dict(zip(map(ord, SCRIPT_SIGNS), map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"), strict=True))
LOWERED = dict(zip(map(ord, SCRIPT_SIGNS), map(ord, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋"), strict=True))
ENDS_IN_NUMBER = re.compile(r"\d[.,]?\Z")
STARTS_NUMBER = re.compile(r"[-+−–.,]?\d")
DECIMAL = re.compile(r"[-+−–]?\d+\.\d")
FRACTION = re.compile(r"\d+[/⁄∕]\d")


def numbers_meet(page: str, i: int) -> bool:
    """Whether a number ends with character i and another may start after it."""
    return bool(ENDS_IN_NUMBER.search(page, max(i - 1, 0), i + 1) and STARTS_NUMBER.match(page, i + 1))


def keep_apart(glyphs: Glyphs, page: str, i: int, overlapping: bool) -> bool:
    """Two numbers meet after glyph i, on different baselines or in different sizes. Say if they stay in one word.

    10 with a raised 2 becomes 10², and 3 with a small 1/4 becomes two words. Neither may be read as one number.
    """
    before, after = float(glyphs.size[i]), float(glyphs.size[i + 1])
    rise = float(glyphs.base[i] - glyphs.base[i + 1]) / max(before, after)
    if not overlapping and abs(rise) <= SHIFT and not (page[i].isdigit() and page[i + 1].isdigit()):
        return True  # only the decimal point is in another font
    if (
        overlapping
        or FRACTION.match(page, i + 1)
        or _is_small_decimal(glyphs, page, i + 1)
        or abs(rise) <= SHIFT
        or min(before, after) > SMALLER * max(before, after)
    ):
        return False
    step, glyph = (1, i + 1) if after < before else (-1, i)
    forms = RAISED if rise * step > 0 else LOWERED
    if ord(page[glyph]) not in forms:
        return False
    level = glyphs.base[glyph]
    while 0 <= glyph < len(page) and abs(glyphs.base[glyph] - level) < 0.1 and page[glyph] in SCRIPT_SIGNS + ",":
        glyphs.codes[glyph] = forms.get(ord(page[glyph]), ord(","))
        glyph += step
    return True


def _is_small_decimal(glyphs: Glyphs, page: str, first: int) -> bool:
    """There is no raised point to write it with."""
    found = DECIMAL.match(page, first)
    return bool(found and glyphs.size[found.end() - 1] == glyphs.size[first] < glyphs.size[first - 1])
