"""Quotes in tables, where a value means what its row and its column say."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pdfassay.anchors.body import Pages
from pdfassay.anchors.equivalence import same_values
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import Match
from pdfassay.page.tables import Cell, Table
from pdfassay.text.keyed import text_key
from pdfassay.text.quantities import YEAR, parse_quantity

# What a label may carry that a person would leave out when naming it: a unit in brackets, or a footnote's mark.
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|\[[^][]*\]|(?<!\d)[¹²³⁴-⁹]+|[*†‡]+)\s*\Z")
_IN_BRACKETS = re.compile(r"[$€£]? ?\([$€£]?[\d., ]+%?\)%?")


class PlacedCell(NamedTuple):
    page: int
    table: Table
    cell: Cell

    @property
    def places(self) -> list[Place]:
        return [Place(self.page, *span) for span in self.cell.spans]

    @property
    def is_value(self) -> bool:
        return not self.cell.is_heading and self.cell.column > 0


def misleading_in_table(match: Match, pages: Pages) -> str | None:
    """In plain words, how a quote puts a value with another row or another column's heading."""
    parts = [_cells_at(places, pages) for places in match.covered]
    for (before, left), (after, right) in pairwise(zip(match.covered, parts, strict=True)):
        if _joins_cells(left[-1], right[0]) if left and right else _joins_lines(before[-1], after[0], pages):
            return "its ellipsis joins two rows of a table"
    cells = [cell for part in parts for cell in part]
    # Words that merely run on from cell to cell are as they are printed, and may be prose that was taken for a table.
    values = [one for one in cells if one.is_value and (len(parts) > 1 or parse_quantity(one.cell.text))]
    if len(values) == 1 and values[0] is cells[0] and _is_another_row(cells[0], cells[-1]):
        return f"it joins two rows of a table: “{values[0].cell.text}” is not in the row “{cells[-1].cell.text}”"
    for quoted, part in zip(match.parts, parts, strict=True):
        for text in (one.cell.text for one in part[:1] + part[-1:]):
            if _IN_BRACKETS.fullmatch(text) and "(" not in quoted and ")" not in quoted:
                return f"it leaves out the brackets of “{text}”, which may make it negative"
        # A cell that is quoted without its row's label can only be meant as a heading, even if it is not known as one.
        headings = [
            one for one in part if one.cell.column > 0 and (one.cell.is_heading or _stands_alone(one, cells, parts))
        ]
        below = [
            value
            for value in values
            if headings and value.table is part[0].table and value.cell.row > headings[-1].cell.row
        ]
        if below and not any(value.cell.column in heading.cell.columns for value in below for heading in headings):
            return (
                f"“{below[-1].cell.text}” stands in {_describe(below[-1], pages)}, not under “{headings[-1].cell.text}”"
            )
    return None


def check_cell(match: Match, row: str | None, column: str | None, pages: Pages) -> tuple[list[Place], str | None]:
    """Where the labels stand that put a quote in the named row and column, or else in plain words why it is not."""
    cells = _cells_at(match.places, pages)
    if len(cells) != 1:
        return [], "they fill several cells" if cells else "not in a table, and a row or column is named"
    if (labels := _labels(cells[0], row, column, pages)) is not None:
        return [place for label in labels for place in label.places], None
    page, table, _ = cells[0]
    named = (cell for cell in table.cells if _labels(PlacedCell(page, table, cell), row, column, pages) is not None)
    holds = f". The cell that is named holds “{meant.text}”" if row and column and (meant := next(named, None)) else ""
    return [], f"in {_describe(cells[0], pages)}{holds}"


def _cells_at(places: list[Place], pages: Pages) -> list[PlacedCell]:
    found = {
        (page, number, cell.row, cell.column): PlacedCell(page, table, cell)
        for page, start, end in places
        for number, table in enumerate(pages[page].tables)
        for cell in table.cells_in(start, end)
    }
    return list(found.values())


def _is_another_row(one: PlacedCell, other: PlacedCell) -> bool:
    return one.table is not other.table or set(one.cell.rows).isdisjoint(other.cell.rows)


def _stands_alone(cell: PlacedCell, quoted: list[PlacedCell], parts: list[list[PlacedCell]]) -> bool:
    """Whether a quote with an ellipsis takes a cell from a row, and not that row's first."""
    return len(parts) > 1 and not any(one.cell.column == 0 and not _is_another_row(cell, one) for one in quoted)


def _joins_cells(left: PlacedCell, right: PlacedCell) -> bool:
    """Whether a quote leaves one row and resumes in another, after that row's label."""
    if left.table is right.table and left.cell.is_heading:
        return False
    return _is_another_row(left, right) and right.table.label_of(right.cell) is not None


def _joins_lines(before: Place, after: Place, pages: Pages) -> bool:
    """The same, for rows that are in no table's grid."""
    first, second = pages[before.page].reading, pages[after.page].reading
    left, resumed = first.line_at(before.end - 1), second.line_at(after.start)
    changes_row = (before.page, left) != (after.page, resumed) and first.is_row(left) and second.is_row(resumed)
    return changes_row and any(map(str.isalnum, second.text[second.line_starts[resumed - 1] : after.start]))


def _headings(value: PlacedCell, pages: Pages) -> list[PlacedCell]:
    """From the top level down. A table that goes on without headings has those of its first page."""
    page, table, cell = value
    if not table.heading_rows and _looks_like_headings(table.grid[0][1:]):
        above = table.grid[0][cell.column]
        return [PlacedCell(page, table, above)] if above and cell.row else []
    while table.continues and not table.heading_rows and page - 1 in pages and pages[page - 1].tables:
        page, table = page - 1, pages[page - 1].tables[-1]
        cell = cell._replace(row=table.heading_rows)
    if table.shape[1] != value.table.shape[1]:
        return []
    return [PlacedCell(page, table, heading) for heading in table.headings_of(cell)]


def _looks_like_headings(cells: list[Cell | None]) -> bool:
    """A first row of years or words may head its table, so that the headings of an earlier page may not apply."""
    return all(YEAR.search(cell.text) or not parse_quantity(cell.text) for cell in cells if cell)


def _row_labels(value: PlacedCell) -> list[PlacedCell]:
    """The first cell of a value's row, and the cells of words between the two."""
    page, table, cell = value
    before = {one.column: one for one in table.grid[cell.row][: cell.column] if one}
    labels = [one for n, one in enumerate(before.values()) if not n or any(map(str.isalpha, one.text))]
    return [PlacedCell(page, table, label) for label in labels]


def _labels(value: PlacedCell, row: str | None, column: str | None, pages: Pages) -> list[PlacedCell] | None:
    """The cells that give a value the named row and column. None if it has another."""
    found: list[PlacedCell] = []
    for name, labels in ((row, _row_labels(value)), (column, _headings(value, pages))):
        if name is not None:
            named = next((run for run in _runs(labels) if _is_named(name, run)), None)
            if named is None:
                return None
            found += named
    return found


def _runs(labels: list[PlacedCell]) -> Iterator[list[PlacedCell]]:
    return (labels[start:end] for end in range(1, len(labels) + 1) for start in range(end))


def _is_named(name: str, labels: list[PlacedCell]) -> bool:
    """Case, spacing and punctuation play no part, but `1.5` is not `15`, nor `<5` `>5`."""
    whole = [label.cell.text for label in labels]
    return any(
        text_key(text) == text_key(name) != "" and same_values(text, name)
        for text in (" ".join(whole), " ".join(_ASIDE.sub("", text) for text in whole))
    )


def _describe(value: PlacedCell, pages: Pages) -> str:
    row, column = (
        " / ".join(one.cell.text for one in cells) for cells in (_row_labels(value), _headings(value, pages))
    )
    in_row = f"the row “{row}”" if row else "a row without a label"
    return f"{in_row} and the column “{column}”" if column else f"{in_row} and a column without a heading"
