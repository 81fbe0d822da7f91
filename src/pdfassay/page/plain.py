"""Building a page from plain text. This is the only place that takes spaces for structure."""

import re
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from pdfassay.page.blocks import make_blocks
from pdfassay.page.model import Block, Reading, Role, Source, pack_blocks

# Two spaces, a tab or a bar part cells, except for the two spaces that typists put after a sentence.
_CELL = re.compile(r"[^\s|](?:[^\s|]|[^\S\t](?=[^\s|])|(?<=[a-z]{2}[.?!:;])  (?=[A-Z][a-z ]))*")
# Lines of one cell that a table can hold in succession: wrapped cells, labels and blank lines.
_LINES_BETWEEN_ROWS = 3


def from_plain_text(text: str, source: Source, mode: str | None = None, reader: str | None = None) -> Reading:
    """A reading with blocks and cells, and without words."""
    lines = text.split("\n")
    rows, cells = [], []
    for number, (line, start) in enumerate(
        zip(lines, accumulate([len(one) + 1 for one in lines], initial=0), strict=False), 1
    ):
        if "  " in line or "\t" in line or "|" in line:
            found = [(start + cell.start(), start + cell.end()) for cell in _CELL.finditer(line)]
            if len(found) > 1:
                rows.append(number)
                cells += found
    blocks = pack_blocks(make_blocks(lines, _tables(rows)))
    return Reading(text, source, mode, reader, block_lines=blocks, cells=np.array(cells, np.int32).reshape(-1, 2))


def _tables(rows: list[int]) -> Iterator[Block]:
    """A table for each run of two rows or more."""
    first = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or rows[end] - rows[end - 1] > _LINES_BETWEEN_ROWS + 1:
            if end - first > 1:
                yield Block(rows[first], rows[end - 1], Role.TABLE)
            first = end
