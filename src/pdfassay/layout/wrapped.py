"""Bringing the lines of a wrapped cell back onto its row, where nothing else can be meant."""

import re

from pdfassay.layout.grid import Cell, edges
from pdfassay.layout.pieces import NEXT_LINE

INTERLEAVED = 0.85  # heights; rows closer than a line of type are parts of one row, with cells centred on it
CELL_MARGIN = 2.5  # heights of white space that may stay beside a full line of a cell
INDENT = 1.5  # heights
MOST_LINES = 5
LONGEST_CELL = 120  # characters; a longer cell is a paragraph, and keeps its lines
WORD = re.compile(r"[^\W\d_]{2}")


def unwrap(table: dict[int, list[Cell]]) -> dict[int, list[Cell]]:
    """Rows by number. A row that took in others keeps the first one's number."""
    groups: dict[int, list[list[Cell]]] = {}
    group: list[list[Cell]] = []
    for number, row in table.items():
        if group and _belong_together(group[-1], row, group):
            group.append(row)
        else:
            group = groups[number] = [row]
    if len(groups) == len(table):
        return table
    joined: dict[int, list[Cell]] = {}
    for number, group in groups.items():
        merged = _merge(group) if 1 < len(group) <= MOST_LINES else None
        joined.update(enumerate([merged] if merged else group, number))
    return joined


def _belong_together(above: list[Cell], below: list[Cell], group: list[list[Cell]]) -> bool:
    upper, lower = above[0][0], below[0][0]
    drop = (lower.middle - upper.middle) / max(upper.height, lower.height)
    if drop < INTERLEAVED:
        return True
    if drop > NEXT_LINE or not (lower.text[0].islower() or lower.text[0] == "("):
        return False
    # One line holds a single cell, which goes on in small letters from a line that had no room for its first word.
    if len(above) > 1 and len(below) > 1:
        return False
    left, right = edges(below[0])
    hosts = [cell for cell in above if cell[0].left < right and edges(cell)[1] > left]
    beyond = [cell[0].left for row in (*group[-MOST_LINES:], below) for cell in row if cell[0].left > right]
    if len(hosts) != 1 or not beyond:
        return False
    word = (lower.right - lower.left) * len(lower.text.split(" ")[0]) / len(lower.text)
    opens = group[0][0][0].text[0]
    return not opens.islower() and edges(hosts[0])[1] + word + CELL_MARGIN * lower.height > min(beyond)


def _are_flush(lines: list[Cell]) -> bool:
    """The lines of one cell share their left edge, give or take an indent, their middle or their right edge."""
    lefts, rights = zip(*map(edges, lines), strict=True)
    middles = [(left + right) / 2 for left, right in zip(lefts, rights, strict=True)]
    spread: float = min(max(places) - min(places) for places in (lefts, middles, rights))
    return spread < INDENT * lines[0][0].height


def _merge(rows: list[list[Cell]]) -> list[Cell] | None:
    """One row of cells, unless two values would meet in a cell, or a cell stands over two others."""
    columns: list[list[tuple[int, Cell]]] = []
    reach = float("-inf")
    for line, cell in sorted(
        ((line, cell) for line, row in enumerate(rows) for cell in row), key=lambda item: item[1][0].left
    ):
        if cell[0].left > reach:
            columns.append([])
        columns[-1].append((line, cell))
        reach = max(reach, edges(cell)[1])
    merged = []
    for column in columns:
        lines = dict(column)
        cell = [piece for line in sorted(lines) for piece in lines[line]]
        if len(column) > 1 and (
            len(lines) < len(column)
            or not _are_flush(list(lines.values()))
            or sum(len(piece.text) for piece in cell) > LONGEST_CELL
            or not all(any(WORD.search(piece.text) for piece in part) for part in lines.values())
            or all(part[0].text[0].isdigit() for part in lines.values())
            or any(lines[line][-1].text[-1].isdigit() for line in sorted(lines)[:-1])
        ):
            return None
        merged.append(cell)
    # A row with nothing but wrapped cells could as well be several rows.
    return merged if len(merged) > 1 and any(len(column) == 1 for column in columns) else None
