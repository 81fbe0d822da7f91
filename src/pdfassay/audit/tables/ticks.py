"""Ticks and crosses have no letters for the aligner to match, so they are matched row by row."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.reference import Reference
from pdfassay.audit.tables.bands import Bands
from pdfassay.audit.tables.pieces import CellFault, Piece, Placer
from pdfassay.inputs.conversions.converted import ConvertedCell

_TICKS = dict.fromkeys("✓✔☑✅√", "✓") | dict.fromkeys("✗✘✕✖❌☒×", "✗")
AS_READ = _TICKS | dict.fromkeys("vV", "✓") | dict.fromkeys("xX", "✗")


class Ticks(NamedTuple):
    placed: list[Piece]  # of the rows where both sides have the same
    faults: list[CellFault]
    unread: list[Piece]  # the first of each row whose ticks OCR may have missed, or that may have them drawn


def place_ticks(
    reference: Reference, placer: Placer, body: list[Piece], rows: Bands, row_cells: dict[int, list[ConvertedCell]]
) -> Ticks:
    reading, ticks = reference.reading, Ticks([], [], [])
    is_ticked = any(ticks_of(cell) for cells in row_cells.values() for cell in cells)
    if not body or (not is_ticked and (reference.is_ocr or _TICKS.keys().isdisjoint(reading.text))):
        return ticks
    marks, texts = AS_READ if reference.is_ocr else _TICKS, [reading.text[slice(*span)] for span in reading.spans]
    # Only a cell of its own is a tick. Within a cell, a cross may multiply.
    whole_cells = set(map(tuple, reading.cells.tolist()))
    words = [at for at, text in enumerate(texts) if text in marks and tuple(reading.spans[at]) in whole_cells]
    extents = placer.levelled(reading.boxes[words])
    for row, own in groupby(body, lambda piece: piece.cell.rows.start):
        printed = np.flatnonzero(rows.holds(extents, range(row, row + 1))).tolist()
        cells, label = list(filter(ticks_of, row_cells[row])), next(own)
        theirs, ours = "".join(marks[texts[words[at]]] for at in printed), "".join(map(ticks_of, cells))
        if theirs == ours and len(cells) == len(printed):
            nothing = (label.difference.source[0],) * 2
            ticks.placed.extend(
                Piece(cell, Difference(nothing, cell.span), cell.text, extents[at], True)
                for cell, at in zip(cells, printed, strict=True)
            )
        elif theirs == ours:
            ticks.faults.append(CellFault(label.cell, AuditReason.FUSED_COLUMNS, label.difference))
        elif theirs and not reference.is_ocr:
            ticks.faults.append(CellFault(label.cell, AuditReason.CHANGED_MARK, label.difference))
        else:
            ticks.unread.append(label)
    return ticks


def ticks_of(cell: ConvertedCell) -> str:
    """The ticks and crosses of a cell that has no letter or digit."""
    return "".join(_TICKS.get(sign, "") for sign in cell.text) if cell.span[0] == cell.span[1] else ""
