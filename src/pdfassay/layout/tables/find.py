"""The tables of a page."""

from bisect import bisect_right

from pdfassay.page.model import Block, Reading, Role, Surface
from pdfassay.page.tables import Cell, Table


def find_tables(reading: Reading, surface: Surface | None) -> list[Table]:
    """In reading order. Text without boxes is read by the places of its characters."""
    tables = []
    for before, block in zip([None, *reading.blocks], reading.blocks, strict=False):
        if block.role == Role.TABLE:
            tables.append(_table(reading, block))
            if before and before.role == Role.CAPTION:
                start, end = reading.span_of_lines(before.first_line, before.last_line)
                tables[-1].caption = " ".join(reading.text[start:end].split())
    return tables


def _table(reading: Reading, block: Block) -> Table:
    lines = [line for line in range(block.first_line, block.last_line + 1) if reading.cells_of(line)]
    fullest = max(lines, key=lambda line: len(reading.cells_of(line)))
    ends = [end - reading.line_starts[fullest - 1] for _, end in reading.cells_of(fullest)]
    cells = []
    for row, line in enumerate(lines):
        column = -1
        for start, end in reading.cells_of(line):
            column = max(column + 1, bisect_right(ends, start - reading.line_starts[line - 1]))
            cells.append(Cell(row, column, 1, 1, row == 0, reading.text[start:end], [(start, end)]))
    return Table.of(cells, block.first_line, block.last_line)
