"""A table as Markdown: between bars where that can say it all, and otherwise in HTML."""

from itertools import groupby
from typing import NamedTuple

from pdfassay.arrays import Span
from pdfassay.export.markdown.inline import Inline
from pdfassay.page.tables import Cell, Table


class Rows(NamedTuple):
    """Rows that cannot be parted, since a cell spans them. Mostly it is one row."""

    markdown: str
    spans: list[Span]


class WrittenTable(NamedTuple):
    head: Rows  # all that stands before the first row of values
    body: list[Rows]
    foot: str

    @property
    def markdown(self) -> str:
        return "\n".join([self.head.markdown, *(rows.markdown for rows in self.body)]) + self.foot


def write_table(table: Table, inline: Inline) -> WrittenTable:
    by_row = {row: list(cells) for row, cells in groupby(table.cells, lambda cell: cell.row)}
    is_html = table.has_spans or table.heading_rows > 1
    write = _html_row if is_html else _bar_row
    groups: list[Rows] = []
    reach = table.heading_rows
    lines: list[str] = []
    spans: list[Span] = []
    for row in range(table.shape[0] + 1):
        if row >= reach:
            groups.append(Rows("\n".join(lines), spans))
            lines, spans = [], []
        if row < table.shape[0]:
            cells = by_row.get(row, [])
            lines.append(write(table, row, cells, inline))
            spans += [span for cell in cells for span in cell.spans]
            reach = max([reach, *(row + cell.row_span for cell in cells)])
    (head, head_spans), body, columns = groups[0], groups[1:], table.shape[1]
    if is_html:
        return WrittenTable(Rows(f"<table>\n{head}".rstrip(), head_spans), body, "\n</table>")
    return WrittenTable(Rows(f"{head or '|' + ' |' * columns}\n|{' --- |' * columns}", head_spans), body, "")


def _bar_row(table: Table, row: int, cells: list[Cell], inline: Inline) -> str:
    texts = [""] * table.shape[1]
    for cell in cells:
        texts[cell.column] = inline.markdown(cell.spans)
    return f"| {' | '.join(texts)} |"


def _html_row(table: Table, row: int, cells: list[Cell], inline: Inline) -> str:
    tag = "th" if row < table.heading_rows else "td"
    written = [f"<{tag}></{tag}>" if cell is None else "" for cell in table.grid[row]]
    for cell in cells:
        down = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
        across = f' colspan="{cell.column_span}"' if cell.column_span > 1 else ""
        written[cell.column] = f"<{tag}{down}{across}>{inline.html(cell.spans)}</{tag}>"
    return f"<tr>{''.join(written)}</tr>"
