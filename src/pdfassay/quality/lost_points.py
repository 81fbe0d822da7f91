"""Numbers in a scanned table that lack the decimal point of their column. OCR loses it with full confidence."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason
from pdfassay.text.quantities import YEAR, find_quantities

# Of the numbers in so many rows above and below, at least this many and this share show the column's form.
_REACH, _LEAST, _SHARE = 4, 3, 0.6


class _Number(NamedTuple):
    start: int  # offsets in its line, where a table's columns are aligned
    end: int
    whole: str
    decimals: str


def lost_points(reading: Reading) -> Iterator[Damage]:
    """Damage for each whole number that has the digits of the decimal numbers above and below it."""
    rows = {line: _numbers(reading.lines[line - 1]) for line in reading.rows}
    for line, row in rows.items():
        near = [rows[other] for other in range(line - _REACH, line + _REACH + 1) if other != line and other in rows]
        for number in row:
            if not (number.decimals or YEAR.fullmatch(number.whole)) and _lacks_point(number, near):
                offset = reading.line_starts[line - 1]
                yield Damage.at(Reason.UNCONFIRMED_NUMBER, reading, offset + number.start, offset + number.end)


def _numbers(line: str) -> list[_Number]:
    """The plain decimal and whole numbers that are words of their own."""
    numbers = []
    for quantity in find_quantities(line):
        start, end = quantity.span
        whole, _, decimals = quantity.digits.partition(".")
        apart = line[start - 1 : start] in " (" and line[end : end + 1] in " )" and quantity.unit in ("", "%")
        if apart and whole and (whole + decimals).isdecimal():
            numbers.append(_Number(start, end, whole, decimals))
    return numbers


def _lacks_point(number: _Number, rows: list[list[_Number]]) -> bool:
    """Whether its column has one count of decimals throughout, and a number with as many digits as it has."""
    places = ((row, bisect_right(row, number.start, key=lambda other: other.end)) for row in rows)
    column = [row[at] for row, at in places if at < len(row) and row[at].start < number.end]
    decimal = [other for other in column if other.decimals]
    return (
        len(decimal) >= max(_LEAST, _SHARE * len(column))
        and len({len(other.decimals) for other in decimal}) == 1
        and any(len(other.whole + other.decimals) == len(number.whole) for other in decimal)
    )
