"""Chinese and Japanese columns that are set one glyph under the other, in a font for horizontal writing."""

from dataclasses import replace

import numpy as np

from pdfassay.engines.mupdf.glyphs import SQUARE
from pdfassay.engines.mupdf.marks import Marks, Records

FULL_WIDTH = ((0x3000, 0x9FFF), (0xF900, 0xFAFF), (0xFE10, 0xFE4F), (0xFF01, 0xFF60))
# In ems. Punctuation is shifted into a corner of its square, and the rows of a table stand further apart.
SIDESTEP, STEPS = 0.75, (0.3, 1.8)
USUAL_STEP = 1.2
SHORTEST_COLUMN = 4  # glyphs
ASCENT = 0.88  # of the em square


def stand_columns(marks: Marks) -> Marks:
    """Make a vertical line of each run of glyphs that steps down the page."""
    if marks.codes.max(initial=0) < FULL_WIDTH[0][0]:
        return marks
    full = np.any([(marks.codes >= low) & (marks.codes <= high) for low, high in FULL_WIDTH], axis=0)
    size, level = marks.spans["size"][marks.span], (marks.spans["dx"] >= SQUARE)[marks.span]
    across, down = np.diff(marks.origins, axis=0).T / np.maximum(size[1:], 0.01)
    stacked = level[1:] & level[:-1] & (abs(across) < SIDESTEP) & (down > STEPS[0]) & (down < STEPS[1])
    runs = np.diff(stacked, prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist()
    columns = [(a, b + 1) for a, b in runs if full[a : b + 1].mean() > 0.5 and np.median(down[a:b]) < USUAL_STEP]
    # The last column of a paragraph may be short.
    if not any(end - start >= SHORTEST_COLUMN for start, end in columns):
        return marks
    boxes, span = marks.boxes.copy(), marks.span.copy()
    added: list[Records] = []
    for start, end in columns:
        em = size[start]
        tops = np.linspace(marks.origins[start, 1], marks.origins[end - 1, 1], end - start) - ASCENT * em
        left = np.median(marks.origins[start:end, 0])
        boxes[start:end] = np.stack(np.broadcast_arrays(left, tops, left + em, tops + em), axis=1)
        column = marks.spans[span[start : start + 1]]
        column["dx"], column["dy"], column["vertical"] = 0, 1, True
        span[start:end] = len(marks.spans) + len(added)
        added.append(column)
    return replace(marks, boxes=boxes, span=span, spans=np.concatenate([marks.spans, *added]))
