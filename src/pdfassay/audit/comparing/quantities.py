"""Numbers whose digits agree, but whose value, sign, bound, currency or unit does not."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH
from pdfassay.audit.reasons import AuditReason
from pdfassay.inputs.conversions.latex import SMALL_TYPE
from pdfassay.inputs.conversions.markup import CELL, MATH_END, MATH_START
from pdfassay.text.keyed import SEGMENT, KeyedText
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import Quantity, find_quantities
from pdfassay.text.tiling import Tile, Tiling

_OPERATORS = frozenset("-+×÷/:=≠")
_UNIT_SIGNS = frozenset("%‰°")
_LOOK_ALIKES = str.maketrans("⁻⁺⩽⩾≦≧⁄·\xadº˚◦∘℃℉٪" + SMALL_TYPE, "-+≤≥≤≥/.-°°°°°°% ", MATH_START + MATH_END)
_RAISED, _LOWERED, _FRACTIONS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉", "¼½¾⅓⅔⅛⅜⅝⅞"
# The case of a unit counts where it tells milli from mega.
_PREFIXED_UNIT = re.compile(r"[mM](?:[gtlLWJVa]|Pa|Hz)")
_LENGTH_MARK = re.compile(r""" {0,2}(['"])""")
# Characters within which a quotation is taken to open.
_QUOTATION = 600
_THOUSAND = re.compile(r"\d{3}(?!\d)")


class _Place(NamedTuple):
    """The point before one character of a key."""

    keyed: KeyedText
    at: int

    @property
    def marks(self) -> str:
        """The spaces and punctuation that stand here, each in its usual form."""
        return fold_text(self.keyed.before(self.at)).translate(_LOOK_ALIKES).replace("<=", "≤").replace(">=", "≥")

    @property
    def changes_level(self) -> bool:
        """Whether a raised or lowered figure, or a fraction, sets the next digit off from the one before."""
        before, after = (self.keyed.text[self.keyed.starts[index]] for index in (self.at - 1, self.at))
        return after in _FRACTIONS or any((before in level) != (after in level) for level in (_RAISED, _LOWERED))


class _Quantities:
    """A text's quantities, by where their digits start and end in its key."""

    def __init__(self, keyed: KeyedText) -> None:
        found = find_quantities(re.sub(f"[{MATH_START}{MATH_END}{SMALL_TYPE}]", " ", keyed.text))
        ranges = np.searchsorted(keyed.starts, [one.number_span for one in found]).tolist()
        self.starting = {start: one for (start, end), one in zip(ranges, found, strict=True) if end > start}
        self.ending = {end: one for (start, end), one in zip(ranges, found, strict=True) if end > start}
        self.forms: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)  # of each run of digits
        for (start, end), one in zip(ranges, found, strict=True):
            self.forms[keyed.key[start:end]][one.bound, one.currency, one.value, one.unit] += 1
        self._edges = sorted({*self.starting, *self.ending})

    def edges(self, start: int, end: int) -> list[int]:
        """The starts and ends within a range, counted from its start."""
        return [at - start for at in self._edges[bisect_left(self._edges, start) : bisect_left(self._edges, end + 1)]]


def changed_quantities(tiling: Tiling, tiles: list[Tile]) -> list[tuple[AuditReason, Difference]]:
    """Each number within the tiles that means something else on the two sides, with the reason."""
    source, markdown = tiling.source, tiling.markdown
    printed, written = _Quantities(source), _Quantities(markdown)
    found: dict[int, tuple[AuditReason, Difference]] = {}
    for tile in tiles:
        for reason, start, end in _changes(tiling, tile, printed, written):
            ours = markdown.widened(tile.markdown + start, tile.markdown + end)
            # Which of two equal passages is matched with which is chance, so then the page as a whole counts.
            number = markdown.key[slice(*ours)]
            is_ambiguous = not (
                source.occurs_once(tile.source, tile.source_end)
                and markdown.occurs_once(tile.markdown, tile.markdown_end)
            )
            if is_ambiguous and len(printed.forms[number]) > 1 and printed.forms[number] == written.forms[number]:
                continue
            found.setdefault(
                ours[0], (reason, Difference(source.widened(tile.source + start, tile.source + end), ours))
            )
    return list(found.values())


def _changes(
    tiling: Tiling, tile: Tile, printed: _Quantities, written: _Quantities
) -> Iterator[tuple[AuditReason, int, int]]:
    """Each with its range, counted from the start of the tile."""
    steps = {*printed.edges(tile.source, tile.source_end), *written.edges(tile.markdown, tile.markdown_end)}
    # Within a number, only the places where the two sides have other marks need a look.
    differing = (
        tiling.source.prefixes[tile.source : tile.source_end]
        != tiling.markdown.prefixes[tile.markdown : tile.markdown_end]
    )
    for step in sorted(steps.union(np.flatnonzero(differing).tolist())):
        theirs, ours = _Place(tiling.source, tile.source + step), _Place(tiling.markdown, tile.markdown + step)
        if UNKNOWN_GLYPH.search(theirs.marks):  # it may be any sign
            continue
        between_digits = 0 < step < tile.size and tiling.source.key[theirs.at - 1 : theirs.at + 1].isdigit()
        if between_digits and (reason := _changed_joint(theirs, ours)):
            yield reason, step - 1, step + 1
            continue
        starting = printed.starting.get(theirs.at), written.starting.get(ours.at)
        if (
            step < tile.size
            and starting[0]
            and starting[1]
            and (reason := _changed_front(starting[0], theirs, starting[1], ours, step > 0))
        ):
            yield reason, step, step + 1
        ending = printed.ending.get(theirs.at), written.ending.get(ours.at)
        if step > 0 and ending[0] and ending[1] and _changed_unit(ending[0], theirs, ending[1], ours):
            yield AuditReason.CHANGED_UNIT, step - 1, step + ending[0].unit.isalpha()


def _changed_front(
    printed: Quantity, theirs: _Place, written: Quantity, ours: _Place, inside: bool
) -> AuditReason | None:
    """Compare what stands before the digits. A mark counts as lost only if the other side has it nowhere near."""

    def differs(their_mark: str, our_mark: str) -> bool:
        return their_mark != our_mark and (their_mark not in ours.marks or our_mark not in theirs.marks)

    points = ("." * one.digits.startswith(".") for one in (printed, written))
    if (
        differs(printed.sign, written.sign)
        or differs(*points)
        or differs(printed.bound.strip("≈"), written.bound.strip("≈"))
    ):
        return AuditReason.SIGN_OR_POINT
    if (
        inside
        and {theirs.marks.strip()[-1:], ours.marks.strip()[-1:]} == {"+", "-"}
        and "\n" not in theirs.marks + ours.marks
    ):
        return AuditReason.SIGN_OR_POINT
    in_cell = CELL in ours.marks
    # Accounts print the currency in a column's first row only, and converters fill it in.
    filled_in = in_cell and not printed.currency and written.currency in theirs.keyed.text
    if differs(printed.currency, written.currency) and not filled_in:
        return AuditReason.CHANGED_UNIT
    # Accounts put a loss in brackets.
    if in_cell and theirs.keyed.boundaries[theirs.at] == SEGMENT and "-" not in theirs.marks + ours.marks:
        brackets = ("(" * place.marks.endswith("(") for place in (theirs, ours))
        return AuditReason.SIGN_OR_POINT if differs(*brackets) else None
    return None


def _changed_unit(printed: Quantity, theirs: _Place, written: Quantity, ours: _Place) -> bool:
    """Whether a `%` or `°` was lost, added or exchanged, or mW became MW. The key holds all other letters."""
    if _PREFIXED_UNIT.fullmatch(printed.unit) and printed.unit[1:] == written.unit[1:]:
        return printed.unit[0].swapcase() == written.unit[0]
    lengths = _length_mark(theirs), _length_mark(ours)
    if any(
        mark and mark not in other.marks.replace("''", '"') for mark, other in zip(lengths, (ours, theirs), strict=True)
    ):
        return True
    their_sign, our_sign = (one.unit.translate(_LOOK_ALIKES)[:1] for one in (printed, written))
    if their_sign == our_sign:
        return False
    return (their_sign in _UNIT_SIGNS and their_sign not in ours.marks) or (
        our_sign in _UNIT_SIGNS and our_sign not in theirs.marks
    )


def _length_mark(place: _Place) -> str:
    """The mark for feet or inches after a number, unless it closes a quotation."""
    found = _LENGTH_MARK.match(place.marks.replace("''", '"'))
    if not found or (found[0] != found[1] and found[0] == place.marks):
        return ""
    end = int(place.keyed.ends[place.at - 1])
    opening = re.search(
        rf"(?:^|[\s(\[{CELL}]){found[1]}\S[^{found[1]}]*\Z",
        fold_text(place.keyed.text[max(0, end - _QUOTATION) : end]).replace("''", '"'),
    )
    is_plural = found[0] == place.marks == "'" and place.keyed.key[place.at : place.at + 1] == "s"
    return "" if opening or is_plural else found[1]


def _changed_joint(theirs: _Place, ours: _Place) -> AuditReason | None:
    """Compare what stands between two digits that both sides have."""
    printed, written = theirs.marks, ours.marks
    if theirs.changes_level or ours.changes_level:
        if ("-" in printed) != ("-" in written) and written.count(CELL) < 2:  # a dash may be a cell of its own
            return AuditReason.SIGN_OR_POINT
        return None if written or ours.changes_level else AuditReason.JOINED_NUMBERS
    if not printed and SMALL_TYPE in ours.keyed.before(ours.at):
        return AuditReason.NOT_COMPARED
    if not written and printed.strip() == "-" and "\n" in printed:
        return AuditReason.JOINED_AT_LINE_END
    if CELL in written and printed in written and printed in ("", ".", ","):
        return AuditReason.SPLIT_BY_CELL
    thousand = bool(_THOUSAND.match(theirs.keyed.text, theirs.keyed.starts[theirs.at]))
    if _joint_differs(theirs, ours, thousand) or _joint_differs(ours, theirs, thousand):
        return AuditReason.SIGN_OR_POINT
    return AuditReason.JOINED_NUMBERS if not written and printed.isspace() and not thousand else None


def _joint_differs(one: _Place, other: _Place, thousand: bool) -> bool:
    mark, other_mark = one.marks, other.marks
    if mark == "":
        # A plain space may stand for a raised figure.
        return other_mark.strip() in _OPERATORS or (
            other.keyed.boundaries[other.at] == SEGMENT and "\n" not in other_mark
        )
    if mark.strip(" ") in _OPERATORS and one.keyed.boundaries[one.at] != SEGMENT:
        # A fraction in LaTeX has no stroke, and some of its commands no character here.
        return mark.strip() not in other_mark and (mark == "-" or other_mark.strip() in _OPERATORS)
    if mark == "," and thousand:
        return other_mark == "."
    return mark in (".", ",") and mark not in other_mark
