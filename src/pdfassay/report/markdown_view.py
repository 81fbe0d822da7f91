"""Ranges in a page's Markdown: its tables' cells, and the text of each finding."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from pdfassay.arrays import Span
from pdfassay.text.normalise import letters_and_digits

_PIPE_TABLE = re.compile(r"^[^\n]*\|[^\n]*\n(?=[^\n]*\|)[ :|]*-[- :|]*$(?:\n[^\n]*\|[^\n]*)*", re.MULTILINE)
_PIPE_CELL = re.compile(r"(?:^\s*\||(?<=\|)|^)((?:\\.|[^|\\])*)(?:\||$)")
_TABLE_TAG = re.compile(r"<(/?)(table|tr|td|th)\b([^<>]*)>", re.IGNORECASE)
# Characters on each side of a finding that are held against its context.
_AROUND = 40


class Cell(NamedTuple):
    start: int
    end: int
    is_heading: bool
    column_span: int = 1
    row_span: int = 1


class Table(NamedTuple):
    start: int
    end: int
    rows: list[list[Cell]]


def tables_in(text: str) -> list[Table]:
    """Pipe and HTML tables, in order. Cells stay ranges of the text, so that findings can be marked in them."""
    tables: list[Table] = []
    for table in sorted([*_pipe_tables(text), *_html_tables(text)]):
        if not tables or table.start >= tables[-1].end:
            tables.append(table)
    return tables


def finding_range(text: str, line: Span, wanted: str, context: str) -> Span:
    """Where a finding's text stands, starting in its line: the place most like its context, or else the whole line."""
    if not (words := re.findall(r"[^\s|]+", wanted.removesuffix("…"))):
        return line
    # Markup may stand between the words.
    pattern = re.compile(r"(?<![^\W_])" + r"(?:[\s|*_]|<[^<>]*>)+".join(map(re.escape, words)))
    spans = [found.span() for found in pattern.finditer(text, line[0]) if found.start() < line[1]]
    key = letters_and_digits(context)

    def likeness(span: Span) -> tuple[bool, float]:
        around = re.sub("<[^<>]*>", "", text[max(span[0] - _AROUND, 0) : span[1] + _AROUND])
        return not text[span[1] : span[1] + 1].isalnum(), fuzz.ratio(letters_and_digits(around), key)

    return max(spans, key=likeness, default=line)


def _pipe_tables(text: str) -> Iterator[Table]:
    for table in _PIPE_TABLE.finditer(text):
        rows, at = [], table.start()
        for number, line in enumerate(table[0].split("\n")):
            cells = [cell for cell in _PIPE_CELL.finditer(line.rstrip()) if cell[0]]
            if number != 1:
                rows.append([Cell(at + cell.start(1), at + cell.end(1), number == 0) for cell in cells])
            at += len(line) + 1
        yield Table(*table.span(), rows)


def _html_tables(text: str) -> Iterator[Table]:
    """A table that is not closed, or holds another, stays text."""
    start, rows = None, list[list[Cell]]()
    opened: re.Match[str] | None = None
    for tag in _TABLE_TAG.finditer(text):
        closes, name = tag[1], tag[2].lower()
        if opened and rows:
            spans = (re.search(rf"{kind}span\W+(\d{{1,3}})", opened[3], re.IGNORECASE) for kind in ("col", "row"))
            sizes = (int(size[1]) if size else 1 for size in spans)
            rows[-1].append(Cell(opened.end(), tag.start(), opened[2].lower() == "th", *sizes))
        opened = tag if name in ("td", "th") and not closes else None
        if name == "table":
            if closes and start is not None and any(rows):
                yield Table(start, tag.end(), rows)
            start, rows = None if closes else tag.start(), []
        elif name == "tr" and not closes:
            rows.append([])
