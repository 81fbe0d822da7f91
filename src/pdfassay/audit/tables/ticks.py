"""Ticks and crosses have no letters for the aligner to match, so they are matched row by row."""

from itertools import groupby

import numpy as np

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.reference import Reference
from pdfassay.audit.tables.bands import Bands
from pdfassay.audit.tables.pieces import CellFault, Piece, Placer
from pdfassay.inputs.conversions.converted import ConvertedCell

_TICKS = dict.fromkeys("✓✔☑✅√", "✓") | dict.fromkeys("✗✘✕✖❌☒×", "✗")


def place_ticks(
    reference: Reference, placer: Placer, body: list[Piece], rows: Bands, row_cells: dict[int, list[ConvertedCell]]
) -> tuple[list[Piece], list[CellFault]]:
    """The ticks of the rows where both sides have the same, and a fault for each other row."""
    reading = reference.reading
    if reference.is_ocr or not body or _TICKS.keys().isdisjoint(reading.text):
        return [], []
    texts = [reading.text[start:end] for start, end in reading.spans.tolist()]
    # Only a cell of its own is a tick. Within a cell, a cross may multiply.
    whole_cells = set(map(tuple, reading.cells.tolist()))
    words = [at for at, text in enumerate(texts) if text in _TICKS and tuple(reading.spans[at]) in whole_cells]
    extents = placer.levelled(reading.boxes[words])
    placed, faults = [], []
    for row, own in groupby(body, lambda piece: piece.cell.rows.start):
        printed = np.flatnonzero(rows.holds(extents, range(row, row + 1))).tolist()
        cells = [cell for cell in row_cells[row] if cell.span[0] == cell.span[1] and _TICKS.keys() & cell.text]
        theirs = "".join(_TICKS[texts[words[at]]] for at in printed)
        ours = "".join(_TICKS.get(sign, "") for cell in cells for sign in cell.text)
        label = next(own)
        if theirs == ours and len(cells) == len(printed):
            nothing = (label.difference.source[0],) * 2
            placed += [
                Piece(cell, Difference(nothing, cell.span), cell.text, extents[at], True)
                for cell, at in zip(cells, printed, strict=True)
            ]
        elif theirs:
            reason = AuditReason.FUSED_COLUMNS if theirs == ours else AuditReason.CHANGED_MARK
            faults.append(CellFault(label.cell, reason, label.difference))
    return placed, faults
