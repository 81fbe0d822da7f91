"""The number that a cell holds. Whether `1,234` is more than a thousand is judged by the numbers around it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import isfinite

import numpy as np

from pdfassay.text.quantities import UNITS, parse_quantity

AGREED = 0.9  # share of the telling numbers that must use one decimal mark
FEWEST_TELLING = 3  # numbers that it takes to show a habit
LONGEST = 40  # characters
EXACT_DIGITS = 15  # a float keeps so many
MULTIPLIERS = ("thousand", "million", "billion")

_WITH_POINT = re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)?(?:[.·]\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_BARE = re.compile(r"[\d.,]*\d")
_NAN = float("nan")


def cell_values(texts: Sequence[str], tables: np.ndarray, columns: np.ndarray, is_english: bool) -> np.ndarray:
    """The value of each cell of a document, or NaN. `tables` and `columns` number the table and column of each.

    The decimal mark is that of the cell's column, or else of its table, of the document, or of the language.
    """
    point, comma = np.fromiter(chain.from_iterable(map(_readings, texts)), float).reshape(-1, 2).T
    only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
    is_ambiguous = ~(only_point | only_comma | (point == comma))
    values = point if is_english else np.where(is_ambiguous, _NAN, np.fmax(point, comma))
    in_column = np.unique(tables * (columns.max() + 1) + columns, return_inverse=True)[1]
    for groups in (0 * tables, tables, in_column):
        points, commas = (np.bincount(groups, votes)[groups] for votes in (only_point, only_comma))
        is_telling = points + commas >= FEWEST_TELLING
        values = np.where(is_ambiguous & (commas >= FEWEST_TELLING), _NAN, values)
        values = np.where(is_telling & (points >= AGREED * (points + commas)), point, values)
        # In English, 1,2 and 3,4 may be lists, so only their own column makes 1,234 a fraction.
        is_open = is_ambiguous & is_english & (groups is not in_column)
        values = np.where(is_telling & (commas >= AGREED * (points + commas)) & ~is_open, comma, values)
    # One 1.234 in a column of 1,234 is more likely a misprint or a misreading than a thousand times smaller.
    small, large = abs(point) < abs(comma), abs(point) > abs(comma)
    smalls, larges = (np.bincount(in_column, kind)[in_column] for kind in (small, large))
    values[(small & (smalls <= larges)) | (large & (larges <= smalls))] = _NAN
    return values


@lru_cache(maxsize=1 << 16)
def _readings(text: str) -> tuple[float, float]:
    """A text as a number with a decimal point, and with a decimal comma. NaN where it is none."""
    if text.isdecimal() and text[0] in "123456789" and len(text) <= EXACT_DIGITS:
        return float(text), float(text)
    if _BARE.fullmatch(text):
        sign, digits, exponent = "", text, ""
    elif len(text) <= LONGEST and (parts := _parts(text)):
        sign, digits, exponent = parts
    else:
        return _NAN, _NAN
    return _number(sign, digits, exponent), _number(sign, digits.translate(_SWAP_MARKS), exponent)


def _parts(text: str) -> tuple[str, str, str] | None:
    """None for a bound, a multiple such as $5M, a raised digit that may mark a note, or brackets, a possible sign."""
    quantity = parse_quantity(text.removeprefix("+")) if any(map(str.isdigit, text)) else None
    if quantity is None or quantity.bound or quantity.exponent[:1] not in ("", "e", "E") or set(text) & set("()[]"):
        return None
    unit = quantity.unit
    if unit and (quantity.currency or unit in MULTIPLIERS or (unit not in UNITS and unit[0] != "°")):
        return None
    return quantity.sign, quantity.digits, quantity.exponent


def _number(sign: str, digits: str, exponent: str) -> float:
    if not _WITH_POINT.fullmatch(digits):
        return _NAN
    plain = digits.replace(",", "").replace(" ", "").replace("·", ".")
    number = float(sign + plain + exponent)
    return number if isfinite(number) and len(plain.partition(".")[0]) <= EXACT_DIGITS else _NAN
