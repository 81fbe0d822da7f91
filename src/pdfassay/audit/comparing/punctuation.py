"""Numbers whose digits agree but whose sign, decimal point, grouping or symbol does not."""

import re
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH
from pdfassay.inputs.conversions.markup import CELL, MATH_END, MATH_START
from pdfassay.text.keyed import KeyedText
from pdfassay.text.normalise import fold_text
from pdfassay.text.tiling import Tile, Tiling

_SIGN = re.compile(r"(?:^|[\s(\[=$€£:;/<>])-[$€£]?$")
_BARE_POINT = re.compile(r"(?:^|[\s(\[=$€£<>-])\.$")
_BOUND = re.compile(r"([<>≤≥±]) ?[-$€£.]{0,2}$")
_THOUSAND = re.compile(r"\d{3}(?!\d)")
_CURRENCY = re.compile(r"([$€£¥₹฿]) ?[-(.]?$")
# The case of a unit counts where it tells milli from mega.
_UNIT = re.compile(r"\d[ \xa0\x02]{0,3}([%‰٪°º˚℃℉]|[mM](?:[gtlLWJVa]|Pa|Hz)\b)")
_MEASURE = re.compile(r"\d+(?:\.\d| ?(?:[%°]|(?:[ckmµμ]?m|ft|feet|met(?:re|er)s|k?g|t|tons|tonnes|oz|pp[mb])\b))")
# The start of a range of pages or of a code, as in "pp. 406", "12(3): 406" and "Form 43". A year is neither.
_CITED = re.compile(r"(?:\bpp?\.|\bpages?|[\d)][:,]|\b[A-Z]{2,}|[a-z]\s[A-Z][a-z]+)\s*(?!(?:1[89]|20)\d\d\Z)\d+\Z")
_OPERATORS = frozenset("-+×÷/:=≠")
_RAISED, _LOWERED, _FRACTIONS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉", "¼½¾⅓⅔⅛⅜⅝⅞"
_LOOK_ALIKES = str.maketrans("⁻⁺⩽⩾≦≧⁄·\xadº˚◦∘℃℉٪", "-+≤≥≤≥/.-°°°°°°%")
# Enough characters for the rest of a number and its unit.
_REACH = 24
_UNPRINTED = str.maketrans("", "", MATH_START + MATH_END)


def changed_punctuation(tiling: Tiling, tiles: list[Tile]) -> list[tuple[str, Difference]]:
    """Each with its reason: sign_or_point, changed_unit, joined_numbers, joined_at_line_end or split_by_cell."""
    source, markdown = tiling.source, tiling.markdown
    found = {}
    for tile in tiles:
        differing = (
            source.prefixes[tile.source : tile.source_end] != markdown.prefixes[tile.markdown : tile.markdown_end]
        )
        for step in np.flatnonzero(differing).tolist():
            place, at = tile.source + step, tile.markdown + step
            if reason := _reason(source, place, markdown, at, inside=step > 0):
                joint = (
                    step > 0
                    and source.key[place - 1].isdigit()
                    and not all(" " in _before(*side) for side in ((source, place), (markdown, at)))
                )
                ours = markdown.widened(at - joint, at + 1)
                found[ours] = reason, Difference(source.widened(place - joint, place + 1), ours)
    for difference in _changed_units(source, markdown, tiles):
        found.setdefault(difference.markdown, ("changed_unit", difference))
    return list(found.values())


def _changed_units(source: KeyedText, markdown: KeyedText, tiles: list[Tile]) -> Iterator[Difference]:
    """Numbers whose `%` or `°` was lost, added or exchanged, or whose mW became MW."""
    their_units, our_units = _units(source), _units(markdown)
    if not their_units and not our_units:
        return
    their_ends, our_ends = sorted(their_units), sorted(our_units)
    for tile in tiles:
        shift = tile.markdown - tile.source
        places = {*_within(their_ends, tile.source, tile.source_end)}
        places |= {at - shift for at in _within(our_ends, tile.markdown, tile.markdown_end)}
        for place in sorted(places):
            theirs, ours = their_units.get(place, ""), our_units.get(place + shift, "")
            if theirs == ours:
                continue
            if (theirs + ours).isalpha():
                differs, reach = theirs[1:] == ours[1:] and theirs[:1].swapcase() == ours[:1], 1
            else:
                printed, written = _before(source, place), _before(markdown, place + shift)
                differs, reach = _symbol_differs(theirs, printed, ours, written), 0
            if differs:
                yield Difference(
                    source.widened(place - 1, place + reach), markdown.widened(place + shift - 1, place + shift + reach)
                )


def _units(keyed: KeyedText) -> dict[int, str]:
    """By where in the key its number ends."""
    found = list(_UNIT.finditer(keyed.text))
    ends = np.searchsorted(keyed.starts, [unit.start() for unit in found], "right").tolist()
    return {end: unit[1].translate(_LOOK_ALIKES) for end, unit in zip(ends, found, strict=True)}


def _within(ends: list[int], start: int, end: int) -> list[int]:
    return ends[bisect_right(ends, start) : bisect_right(ends, end)]


def _symbol_differs(theirs: str, printed: str, ours: str, written: str) -> bool:
    """Whether either symbol is missing from all that stands on the other side at this place."""
    return not UNKNOWN_GLYPH.search(printed) and (theirs not in written or ours not in printed)


def _before(keyed: KeyedText, at: int) -> str:
    return fold_text(keyed.before(at)).translate(_LOOK_ALIKES).translate(_UNPRINTED)


def _reason(source: KeyedText, place: int, markdown: KeyedText, at: int, inside: bool) -> str | None:
    theirs, ours = _before(source, place), _before(markdown, at)
    if UNKNOWN_GLYPH.search(theirs):  # it may be any sign
        return None
    if inside and source.key[place - 1].isdigit() and (reason := _joint_reason(source, place, markdown, at)):
        return reason
    if inside and {theirs.strip()[-1:], ours.strip()[-1:]} == {"+", "-"} and "\n" not in theirs + ours:
        return "sign_or_point"
    for pattern, reason in ((_BOUND, "sign_or_point"), (_CURRENCY, "changed_unit")):
        their_mark, our_mark = (found[1] if (found := pattern.search(text)) else "" for text in (theirs, ours))
        # Accounts print the currency in a column's first row only, and converters fill it in.
        filled_in = pattern is _CURRENCY and not their_mark and CELL in ours and our_mark in source.text
        if not filled_in and _symbol_differs(their_mark, theirs, our_mark, ours):
            return reason
    # Accounts put a loss in brackets.
    if CELL in ours and "  " in theirs and theirs.endswith("(") != ours.endswith("("):
        return None if "-" in theirs + ours or all("(" in text for text in (theirs, ours)) else "sign_or_point"
    return "sign_or_point" if _lost_prefix(theirs, ours, place) or _lost_prefix(ours, theirs, at) else None


def _joint_reason(source: KeyedText, place: int, markdown: KeyedText, at: int) -> str | None:
    """Both sides have the same two digits here."""
    theirs, ours = _before(source, place), _before(markdown, at)
    following = source.text[source.starts[place] : source.starts[place] + _REACH]
    if _changes_level(source, place) or _changes_level(markdown, at):
        if ("-" in theirs) != ("-" in ours):
            return "sign_or_point"
        return None if ours or _changes_level(markdown, at) else "joined_numbers"
    if not ours and theirs.strip() == "-" and "\n" in theirs:
        preceding = source.text[max(0, source.ends[place - 1] - _REACH) : source.ends[place - 1]]
        is_label = _CITED.search(preceding) and not _MEASURE.match(following)
        return "joined_at_line_end" if is_label else "sign_or_point"
    if CELL in ours and theirs in ours and theirs in ("", ".", ","):
        return "split_by_cell"
    thousand = bool(_THOUSAND.match(following))
    if _joint_differs(theirs, ours, thousand) or _joint_differs(ours, theirs, thousand):
        return "sign_or_point"
    return "joined_numbers" if not ours and theirs.isspace() and not thousand else None


def _changes_level(keyed: KeyedText, at: int) -> bool:
    """Whether a raised or lowered figure, or a fraction, sets this digit off from the one before."""
    before, after = (keyed.text[keyed.starts[index]] for index in (at - 1, at))
    return after in _FRACTIONS or any((before in level) != (after in level) for level in (_RAISED, _LOWERED))


def _joint_differs(one: str, other: str, thousand: bool) -> bool:
    """Both stand between the same two digits."""
    if one == "":
        # A plain space may stand for a raised figure.
        return other.strip() in _OPERATORS or "  " in other or CELL in other
    if one.strip(" ") in _OPERATORS and "  " not in one:
        # A fraction in LaTeX has no stroke, and some of its commands no character here.
        return one.strip() not in other and (one == "-" or other.strip() in _OPERATORS)
    if one == "," and thousand:
        return other == "."
    return one in (".", ",") and one not in other


def _lost_prefix(one: str, other: str, at: int) -> bool:
    # Straight after a letter or digit, a dash or a point joins and is no prefix.
    one = "x" + one if at else one
    return bool((_SIGN.search(one) and "-" not in other) or (_BARE_POINT.search(one) and "." not in other))
