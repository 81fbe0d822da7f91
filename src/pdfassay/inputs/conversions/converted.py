"""The part of a conversion that belongs to one page."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.markup import CELL, LABEL_END, LABEL_START, MATH_END, MATH_START, ROW_END, ROW_START
from pdfassay.text.keyed import KeyedText, keyed_text
from pdfassay.text.tiling import Range

_HEADING_ROWS = 3
_FORMULA = re.compile(f"{MATH_START}[^{MATH_START}{MATH_END}]*")
_LABEL = re.compile(f"{LABEL_START}[^{LABEL_START}{LABEL_END}]*")
_ROW = re.compile(f"{ROW_START}[^{ROW_START}{ROW_END}]*")
_CELL = re.compile(f"[^{ROW_START}{CELL}]+")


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
    def rows(self) -> list[list[Range]]:
        """The cells of each table row, without those that hold no letter or digit."""
        text = self.keyed.text
        rows = (
            self._ranges([cell.span() for cell in _CELL.finditer(text, *row.span())]) for row in _ROW.finditer(text)
        )
        return [row for row in rows if row]

    def is_heading(self, at: int) -> bool:
        """Whether a place is in a table's first column, or in one of the rows that may head it."""
        rows = self.rows
        number = bisect_right(rows, at, key=lambda row: row[0][0]) - 1
        if number < 0 or at >= rows[number][-1][1]:
            return False
        above = rows[max(0, number - _HEADING_ROWS) : number + 1]
        at_top = number < _HEADING_ROWS or any(one[-1][1] != other[0][0] for one, other in pairwise(above))
        return at_top or at < rows[number][0][1]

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
