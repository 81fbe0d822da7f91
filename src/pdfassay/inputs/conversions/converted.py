"""The part of a conversion that belongs to one page."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.markup import (
    CELL,
    DEEPER,
    ITALIC_LINE,
    LABEL_END,
    LABEL_START,
    MATH_END,
    MATH_START,
    ROW_END,
    ROW_START,
    SURPLUS,
    TABLE_EDGE,
    WIDER,
    displayed,
)
from pdfassay.text.keyed import KeyedText, keyed_text
from pdfassay.text.quantities import parse_quantity
from pdfassay.text.tiling import Range

_MOST_HEADING_ROWS = 4
_FORMULA = re.compile(f"{MATH_START}[^{MATH_START}{MATH_END}]*")
_LABEL = re.compile(f"{LABEL_START}[^{LABEL_START}{LABEL_END}]*")
_DESCRIPTION = re.compile(
    rf"\[[^\[\]]{{1,40}}:[^\[\]]+\]|^[^\w\n]{{0,8}}\[[^\[\]]{{6,}}\][^\w\n]{{0,8}}$|^{ITALIC_LINE}.+", re.M
)
_TABLE_PART = re.compile(f"[{TABLE_EDGE}{ROW_END}]|[{ROW_START}{CELL}][^{ROW_START}{CELL}{ROW_END}{TABLE_EDGE}]*")


class ConvertedCell(NamedTuple):
    """A cell that is not empty. Rows and columns count from 0."""

    rows: range
    columns: range
    text: str
    span: Range  # in the key; empty for a cell of symbols alone
    is_surplus: bool  # it lies past the width of a Markdown table's head, so that viewers leave it out


def heading_rows(table: list[ConvertedCell]) -> int:
    """How many rows head a table: those before the first that has a label and a number, or else one."""
    for number, row in groupby(table, lambda cell: cell.rows.start):
        if number > _MOST_HEADING_ROWS:
            break
        label, *values = row
        if number and label.columns.start == 0 and any(_holds_numbers(cell.text) for cell in values):
            return number
    return 1


def _holds_numbers(text: str) -> bool:
    return parse_quantity(text) is not None or all(map(parse_quantity, text.split()))


@dataclass
class ConvertedPage:
    """Its pieces hold plain text. Every range is one of the keyed's key."""

    pieces: list[Section] = field(default_factory=list)
    asides: str = ""
    reassigned: bool = False

    @cached_property
    def keyed(self) -> KeyedText:
        return keyed_text("\n".join(piece.text for piece in self.pieces))

    @cached_property
    def formulas(self) -> list[Range]:
        return self._ranges([found.span() for found in _FORMULA.finditer(self.keyed.text)])

    @cached_property
    def labels(self) -> list[Range]:
        return self._ranges([found.span() for found in _LABEL.finditer(self.keyed.text)])

    @cached_property
    def descriptions(self) -> list[re.Match[str]]:
        """The passages of the keyed's text that are set as a picture's description is: in brackets, or in italics."""
        return list(_DESCRIPTION.finditer(self.keyed.text))

    @cached_property
    def tables(self) -> list[list[ConvertedCell]]:
        """The cells of each table, row by row, placed as a browser places them."""
        tables: list[list[ConvertedCell]] = [[]]
        row, column = -1, None
        taken_until: dict[int, int] = {}  # for each column, the first row that no cell from above covers
        for part in _TABLE_PART.finditer(self.keyed.text):
            opening, content = part[0][0], part[0]
            if opening == TABLE_EDGE:
                tables.append([])
                row, taken_until = -1, {}
            if opening != CELL:
                row, column = (row + 1, 0) if opening == ROW_START else (row, None)
            if column is None:
                continue
            while taken_until.get(column, 0) > row:
                column += 1
            rows = range(row, row + 1 + content.count(DEEPER))
            columns = range(column, column + 1 + content.count(WIDER))
            column = columns.stop
            if len(rows) > 1:
                taken_until |= dict.fromkeys(columns, rows.stop)
            if text := displayed(content[1:]):
                start, end = self.keyed.starts.searchsorted(np.array(part.span(), np.int32)).tolist()
                tables[-1].append(ConvertedCell(rows, columns, text, (start, end), SURPLUS in content))
        return [table for table in tables if table]

    def is_in_table(self, start: int, end: int) -> bool:
        return any(table[0].span[0] < end and start < table[-1].span[1] for table in self.tables)

    def file_line(self, offset: int) -> int | None:
        """The line of the file on which an offset of the keyed's text stands."""
        for piece in self.pieces:
            if offset <= len(piece.text):
                return piece.first_line + piece.text.count("\n", 0, offset)
            offset -= len(piece.text) + 1
        return None

    def cut(self, start: int, end: int | None = None) -> list[Section]:
        """The pieces for a range of the keyed's text."""
        end = len(self.keyed.text) if end is None else end
        parts = []
        for piece in self.pieces:
            left, right = max(start, 0), min(end, len(piece.text))
            if left < right:
                parts.append(Section(piece.text[left:right], piece.first_line + piece.text.count("\n", 0, left)))
            start, end = start - len(piece.text) - 1, end - len(piece.text) - 1
        return parts

    def _ranges(self, spans: list[Range]) -> list[Range]:
        found = np.searchsorted(self.keyed.starts, np.array(spans, np.int32)).tolist() if spans else []
        return [(start, end) for start, end in found if end > start]
