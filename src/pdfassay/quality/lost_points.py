"""Numbers in a scanned table that lack the decimal point of their column. OCR loses it with full confidence."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from pdfassay.page.model import Damage
from pdfassay.text.numbers import YEAR

_CELL = re.compile(r"(?<!\S)[-–−(]?(?P<whole>\d+)(?:\.(?P<decimals>\d+))?[%)]?(?!\S)")
_DECIMAL = re.compile(r"\d\.\d")
# Of the numbers in so many rows above and below, at least this many and this share show the column's form.
_REACH, _LEAST, _SHARE = 4, 3, 0.6


def lost_points(text: str) -> Iterator[Damage]:
    """For text whose columns are aligned by characters."""
    if len(_DECIMAL.findall(text)) < _LEAST:
        return
    lines = text.split("\n")
    rows = [list(_CELL.finditer(line)) if "  " in line.strip() else [] for line in lines]
    offset = 0
    for number, (line, row) in enumerate(zip(lines, rows, strict=True)):
        near = rows[max(0, number - _REACH) : number] + rows[number + 1 : number + 1 + _REACH]
        for cell in row:
            if not (cell["decimals"] or YEAR.fullmatch(cell[0])) and _lacks_point(cell, near):
                start, end = offset + cell.start(), offset + cell.end()
                yield Damage("unconfirmed_number", cell[0], number + 1, number + 1, start, end)
        offset += len(line) + 1


def _lacks_point(cell: re.Match[str], rows: list[list[re.Match[str]]]) -> bool:
    """Whether its column has one count of decimals throughout, and a number with as many digits as it has."""
    places = ((row, bisect_right(row, cell.start(), key=re.Match.end)) for row in rows)
    column = [row[at] for row, at in places if at < len(row) and row[at].start() < cell.end()]
    decimal = [other for other in column if other["decimals"]]
    return (
        len(decimal) >= max(_LEAST, _SHARE * len(column))
        and len({len(other["decimals"]) for other in decimal}) == 1
        and any(len(other["whole"] + other["decimals"]) == len(cell["whole"]) for other in decimal)
    )
