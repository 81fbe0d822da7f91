"""A table as Markdown: between bars where that can say it all, and otherwise in HTML."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from pdfassay.arrays import Span
from pdfassay.export.markdown.inline import Inline, escape, escape_html
from pdfassay.page.tables import Table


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
    (height, width), is_html = table.shape, table.has_spans or table.heading_rows > 1
    cells, starts, ends = table.parts.T.tolist()
    spans = list(zip(starts, ends, strict=True))
    escaped = escape_html if is_html else escape
    texts = list(map(escaped, table.texts))
    # Only cells that wrap or are damaged need more than their text.
    is_damaged = inline.trust.damaged_parts(inline.reading.span_of_lines(table.first_line, table.last_line))
    for cell in set(cells) if is_damaged else {a for a, b in pairwise(cells) if a == b}:
        texts[cell] = inline.written(spans[bisect_left(cells, cell) : bisect_right(cells, cell)], escaped)
    lines = _html_rows(table, texts) if is_html else _bar_rows(table, texts)

    rows, _, row_spans, _ = table.places.T
    spanned = {
        row for cell in (row_spans > 1).nonzero()[0] for row in range(rows[cell] + 1, rows[cell] + row_spans[cell])
    }
    cuts = [0, *(row for row in range(table.heading_rows, height) if row not in spanned), height]
    bounds = zip(cuts, rows[table.parts[:, 0]].searchsorted(cuts).tolist(), strict=True)
    head, *body = (Rows("\n".join(lines[a:b]), spans[start:stop]) for (a, start), (b, stop) in pairwise(bounds))
    if is_html:
        return WrittenTable(Rows(f"<table>\n{head.markdown}".rstrip(), head.spans), body, "\n</table>")
    return WrittenTable(Rows(f"{head.markdown or '|' + ' |' * width}\n|{' --- |' * width}", head.spans), body, "")


def _bar_rows(table: Table, texts: list[str]) -> list[str]:
    grid = [[""] * table.shape[1] for _ in range(table.shape[0])]
    for row, column, text in zip(*table.places.T[:2].tolist(), texts, strict=True):
        grid[row][column] = text
    return [f"| {' | '.join(row)} |" for row in grid]


def _html_rows(table: Table, texts: list[str]) -> list[str]:
    tags = ["th" if row < table.heading_rows else "td" for row in range(table.shape[0])]
    grid = [[f"<{tag}></{tag}>"] * table.shape[1] for tag in tags]
    for row, column, down, across, text in zip(*table.places.T.tolist(), texts, strict=True):
        tag, spans = tags[row], ""
        if down > 1 or across > 1:
            spans = f' rowspan="{down}"' * (down > 1) + f' colspan="{across}"' * (across > 1)
            for covered in grid[row : row + down]:
                covered[column : column + across] = [""] * across
        grid[row][column] = f"<{tag}{spans}>{text}</{tag}>"
    return [f"<tr>{''.join(row)}</tr>" for row in grid]
