"""The ruling lines of a page: thin shapes, and the edges of boxes that are outlined or filled."""

import numpy as np

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.engines.mupdf.marks import Marks, Records

# In points.
THICKEST = 3.5  # a thicker shape is a box
SHORTEST = 4.0  # a shorter one is a dot, or the corner where two rules meet
OUTSIDE = 0.3  # from an edge, where the colour beyond it is looked up
MOST_SHAPES = 20_000  # more make a map
MOST_FILLS = 1_000  # comparing each with each takes too long beyond this, and so many cells have rules or a plain grid
WHITE = 0xFFFFFF
# Which of (left, top, right, bottom) make a box's left, top, right and bottom edge.
EDGES = [[0, 1, 0, 3], [0, 1, 2, 1], [2, 1, 2, 3], [0, 3, 2, 3]]
OUTWARD = np.array([(-OUTSIDE, 0), (0, -OUTSIDE), (OUTSIDE, 0), (0, OUTSIDE)], np.float32)


def find_rules(marks: Marks) -> Boxes:
    shapes, boxes = marks.shapes, marks.shape_boxes
    if not 1 < len(shapes) <= MOST_SHAPES:
        return no_boxes()
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    shown = (np.maximum(width, height) >= SHORTEST) & (shapes["alpha"] > 0)
    thin = np.minimum(width, height) <= THICKEST
    lines: Boxes = boxes[shown & thin]
    framed = shown & ~thin & shapes["rectangle"] & ~shapes["image"] & (shapes["colour"] != WHITE)
    if not framed.any():
        return lines
    filled = framed & ~shapes["stroked"]
    outlines = boxes[framed & ~filled][:, EDGES].reshape(-1, 4)
    return np.concatenate((lines, outlines, _visible_edges(shapes[filled], boxes[filled])))


def _visible_edges(shapes: Records, boxes: Boxes) -> Boxes:
    """An edge does not show where the same colour lies beyond it, as when each line of a cell is shaded apart."""
    if len(boxes) > MOST_FILLS:
        return no_boxes()
    edges = boxes[:, EDGES]
    x, y = ((edges[..., :2] + edges[..., 2:]) / 2 + OUTWARD).reshape(-1, 2).T[..., None]
    left, top, right, bottom = boxes.T.copy()
    alike = shapes["colour"].repeat(len(EDGES))[:, None] == shapes["colour"]
    hidden = (alike & (left < x) & (x < right) & (top < y) & (y < bottom)).any(axis=1)
    visible: Boxes = edges.reshape(-1, 4)[~hidden]
    return visible
