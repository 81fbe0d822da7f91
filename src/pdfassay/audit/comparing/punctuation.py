"""Numbers whose digits agree but whose sign, decimal point or grouping does not."""

import re

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.stream import Stream
from pdfassay.audit.comparing.tiling import Tile, Tiling
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH
from pdfassay.audit.conversions.markup import CELL, MATH_END, MATH_START
from pdfassay.text.normalise import fold_text

_SIGN = re.compile(r"(?:^|[\s(\[=$€£:;/<>])-[$€£]?$")
_BARE_POINT = re.compile(r"(?:^|[\s(\[=$€£<>-])\.$")
_BOUND = re.compile(r"([<>≤≥±]) ?[-$€£.]{0,2}$")
_THOUSAND = re.compile(r"\d{3}(?!\d)")
# Figures that need nothing to set them off from the one before.
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉¼½¾⅓⅔⅛⅜⅝⅞"
_LOOK_ALIKES = str.maketrans({"⁻": "-", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "⁄": "/", "·": ".", "\xad": "-"})
_UNPRINTED = str.maketrans("", "", MATH_START + MATH_END)


def changed_punctuation(tiling: Tiling, tiles: list[Tile]) -> list[tuple[str, Difference]]:
    """Each with its reason: sign_or_point, joined_at_line_end or split_by_cell."""
    source, markdown = tiling.source, tiling.markdown
    found = {}
    for tile in tiles:
        differing = source.leads[tile.source : tile.source_end] != markdown.leads[tile.markdown : tile.markdown_end]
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
    return list(found.values())


def _before(stream: Stream, at: int) -> str:
    return fold_text(stream.before(at)).translate(_LOOK_ALIKES).translate(_UNPRINTED)


def _reason(source: Stream, place: int, markdown: Stream, at: int, inside: bool) -> str | None:
    theirs, ours = _before(source, place), _before(markdown, at)
    if UNKNOWN_GLYPH.search(theirs):  # it may be any sign
        return None
    raised = source.text[source.starts[place]] in _RAISED or markdown.text[markdown.starts[at]] in _RAISED
    if inside and source.key[place - 1].isdigit() and not raised:
        if not ours and theirs.strip() == "-" and "\n" in theirs:
            return "joined_at_line_end"
        if CELL in ours and theirs in ours and theirs in ("", ".", ","):
            return "split_by_cell"
        thousand = bool(_THOUSAND.match(source.slice(place, min(place + 4, len(source.key)))))
        if _joint_differs(theirs, ours, thousand) or _joint_differs(ours, theirs, thousand):
            return "sign_or_point"
    if inside and {theirs.strip()[-1:], ours.strip()[-1:]} == {"+", "-"} and "\n" not in theirs + ours:
        return "sign_or_point"
    bounds = [found[1] if (found := _BOUND.search(text)) else None for text in (theirs, ours)]
    if (bounds[0] and bounds[0] not in ours) or (bounds[1] and bounds[1] not in theirs):
        return "sign_or_point"
    return "sign_or_point" if _lost_prefix(theirs, ours, place) or _lost_prefix(ours, theirs, at) else None


def _joint_differs(one: str, other: str, thousand: bool) -> bool:
    """Both stand between the same two digits."""
    if one == "":
        # A plain space may come from letter spacing, or stand for a raised figure.
        return other.strip() == "-" or other == "/" or "  " in other or CELL in other
    if one == "," and thousand:
        return other == "."
    return one in (".", ",") and one not in other


def _lost_prefix(one: str, other: str, at: int) -> bool:
    # Straight after a letter or digit, a dash or a point joins and is no prefix.
    one = "x" + one if at else one
    return bool((_SIGN.search(one) and "-" not in other) or (_BARE_POINT.search(one) and "." not in other))
