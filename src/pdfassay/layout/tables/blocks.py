"""Making a reading's blocks agree with its tables."""

import numpy as np

from pdfassay.page.blocks import group_lines, make_blocks
from pdfassay.page.model import Reading, Role
from pdfassay.page.tables import Table


def with_tables(reading: Reading, tables: list[Table]) -> Reading:
    """The lines that hold cells are TABLE blocks, and no others. Tables that share lines share a block."""
    if not tables and all(block.role != Role.TABLE for block in reading.blocks):
        return reading
    keys: dict[int, tuple[object, Role]] = {}
    for block in reading.blocks:
        role = Role.PARAGRAPH if block.role in (Role.TABLE, Role.CAPTION) else block.role
        keys |= dict.fromkeys(range(block.first_line, block.last_line + 1), (block, role))
    group = reach = 0
    line_starts = np.array(reading.line_starts)
    for table in tables:
        group, reach = group + (table.first_line > reach), max(reach, table.last_line)
        own = set(line_starts.searchsorted(table.parts[:, 1], "right").tolist())
        # Typed rules and bare leaders are in no cell.
        others = set(range(table.first_line, table.last_line + 1)) - own
        own |= {line for line in others if not any(map(str.isalnum, reading.lines[line - 1]))}
        keys |= dict.fromkeys(own, (group, Role.TABLE))
    blocks = group_lines(reading.lines, dict(sorted(keys.items())))
    return reading.with_blocks(make_blocks(reading.lines, [one for one in blocks if one.role != Role.PARAGRAPH]))
