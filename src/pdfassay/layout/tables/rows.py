"""The rows of a table's body: which lines open a row, and which go on with the cells above them."""

import re
from bisect import bisect_left
from enum import Enum
from itertools import groupby, pairwise
from math import inf

from pdfassay.layout.tables.columns import Columns
from pdfassay.layout.tables.fragments import Fragment, Line

INTERLEAVED = 0.75  # heights; lines that are closer are parts of one row, with cells centred on it
LOOSE = 1.2  # times the distance between the lines of a cell, from which white space parts rows
BLANK = 1.9  # heights between two lines that no cell spans
RULED_BANDS = 3  # a body that rules cut into so many bands has a rule under every row

_AMOUNT = re.compile(r"(?:[A-Z]{0,2}[$€£] ?|[<>-])?\d[\d.,]* ?[a-z][a-z/²³]*")  # a number with its unit


class Seam(Enum):
    """How a fragment follows the one above it in its column."""

    WRAP = 0  # it goes on with the text
    UNKNOWN = 1  # the line above was full
    BREAK = 2  # the line above had room for its first word
    VALUES = 3  # both are values


def find_rows(lines: list[Line], columns: Columns, rules: list[float]) -> list[list[list[Line]]]:
    """The rows of each band between the level rules at these places, each as its lines."""
    bands = [list(band) for _, band in groupby(lines, lambda line: bisect_left(rules, line[0].middle))]
    is_ruled = len(bands) >= RULED_BANDS - any(columns.rules)
    return [
        [band]
        if len(band) == 1 or (is_ruled and not _has_several_rows(band, columns))
        else _unruled_rows(band, columns)
        for band in bands
    ]


def seam(above: Fragment, below: Fragment, columns: Columns) -> Seam:
    opening = below.text[0]
    if _is_amount(above) and _is_amount(below):
        return Seam.WRAP if above.text[-1] in ",-–/±" and len(above.text) > 3 else Seam.VALUES
    if above.text[-1] in ",-/&" and not above.is_value:
        return Seam.WRAP
    word = (below.right - below.left) * (len(below.text.partition(" ")[0]) + 1) / len(below.text)
    is_full = (
        above.right - above.left + word + above.height
        > columns.rights[above.last_column] - columns.lefts[above.first_column]
    )
    if opening == "(" or (opening.islower() and not below.is_value and (is_full or not above.text[0].islower())):
        return Seam.WRAP
    return Seam.UNKNOWN if is_full and not above.is_value else Seam.BREAK


def _is_amount(fragment: Fragment) -> bool:
    return fragment.is_value or _AMOUNT.fullmatch(fragment.text) is not None


def seams_of(last: dict[int, Fragment], line: Line, columns: Columns) -> dict[int, Seam]:
    """For each column in which a line has something above it."""
    return {one.first_column: seam(last[one.first_column], one, columns) for one in line if one.first_column in last}


def _has_several_rows(band: list[Line], columns: Columns) -> bool:
    """Whether a line between two rules plainly opens a row: it has values of its own, or breaks in every column."""
    first = min(line[0].first_column for line in band)
    last: dict[int, Fragment] = {}
    stacked = 0  # lines with a value under a value, and nothing that wraps
    for line in band:
        seams = seams_of(last, line, columns)
        kinds = list(seams.values())
        values = kinds.count(Seam.VALUES)
        stacked += values > 0 and first in seams and len(kinds) > 1 and Seam.WRAP not in kinds
        if len(kinds) > 1 and (
            stacked > 1
            or (2 * values >= len(kinds) and (values > 1 or first in seams) and (values > 2 or Seam.WRAP not in kinds))
            or (first in seams and values + kinds.count(Seam.BREAK) == len(kinds) == len(last))
        ):
            return True
        last.update((one.first_column, one) for one in line)
    return False


def _unruled_rows(lines: list[Line], columns: Columns) -> list[list[Line]]:
    if all(
        _repeats_values({above[-1].first_column: above[-1]}, below[-1:], columns) for above, below in pairwise(lines)
    ):
        return [[line] for line in lines]
    drops = [_drop(above, below) for above, below in pairwise(lines)]
    height, loose = _height(lines), row_gap(lines)
    # Where white space parts all rows that are sure, lines without it between them are one row.
    is_spaced = 4 * sum(drop > loose for drop in drops) >= len(drops) and not any(
        drop <= loose and is_sure_row(above, below, columns)
        for drop, (above, below) in zip(drops, pairwise(lines), strict=True)
    )
    rows = [[lines[0]]]
    last = {one.first_column: one for one in lines[0]}
    for line, drop in zip(lines[1:], drops, strict=True):
        if _repeats_values(last, line, columns) or drop > loose:
            goes_on = False
        else:
            goes_on = is_spaced or drop < INTERLEAVED * height or _goes_on(last, line, columns)
        if not goes_on:
            rows.append([])
            last = {}
        rows[-1].append(line)
        last.update((one.first_column, one) for one in line)
    return rows


def row_gap(lines: list[Line]) -> float:
    """The distance between two lines from which white space parts rows."""
    height = _height(lines)
    return min(LOOSE * _leading(lines, height), BLANK * height)


def _height(lines: list[Line]) -> float:
    return sorted(line[0].height for line in lines)[len(lines) // 2]


def _drop(above: Line, below: Line) -> float:
    """Measured within a column where possible, since columns in different type drift apart."""
    middles = {one.first_column: one.middle for one in above}
    drops = [one.middle - middles[one.first_column] for one in below if one.first_column in middles]
    return min(drops, default=below[0].middle - above[0].middle)


def _leading(lines: list[Line], height: float) -> float:
    """The least distance between two lines of one column."""
    least = BLANK * height
    last: dict[int, float] = {}
    for line in lines:
        for one in line:
            drop = one.middle - last.get(one.first_column, -inf)
            if INTERLEAVED * height < drop < least:
                least = drop
            last[one.first_column] = one.middle
    return least


def is_sure_row(above: Line, below: Line, columns: Columns) -> bool:
    kinds = list(seams_of({one.first_column: one for one in above}, below, columns).values())
    return Seam.VALUES in kinds or (kinds.count(Seam.BREAK) > 1 and Seam.WRAP not in kinds)


def _repeats_values(last: dict[int, Fragment], line: Line, columns: Columns) -> bool:
    """Whether two values would meet in one cell."""
    for one in reversed(line):
        if _is_amount(one) and (above := last.get(one.first_column)) and seam(above, one, columns) == Seam.VALUES:
            return True
    return False


def _goes_on(last: dict[int, Fragment], line: Line, columns: Columns) -> bool:
    """Whether a line belongs to the row above, by its text alone."""
    seams, label = seams_of(last, line, columns), min(last)
    if line[0].first_column < label:
        return False
    if line[0].first_column == label:
        if len(line) == 1 and seams[label] == Seam.UNKNOWN and len(last) > 1:
            return last[label].wide and line[0].left > last[label].left + 1 and not line[0].text.endswith(":")
        if Seam.BREAK not in seams.values() and any(last[n].wide and seams[n] == Seam.WRAP for n in seams):
            return True
        return seams[label] == Seam.WRAP and (len(seams) < len(last) or Seam.BREAK not in seams.values())
    if not seams:  # the values of a label that stands on the line above
        return len(last) == 1 and last[label].last_column < line[0].first_column
    kinds = list(seams.values())
    if len(line) == 1 and kinds == [Seam.BREAK] and len(last) > 2:
        return False
    return Seam.WRAP in kinds or not (any(one.is_value for one in line) or kinds.count(Seam.BREAK) > 1)
