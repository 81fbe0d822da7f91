"""What a page holds besides text: images, drawings, or a picture of the whole page."""

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.glyphs import SPACE
from pdfassay.engines.mupdf.hidden import inkless, on_any
from pdfassay.engines.mupdf.marks import Marks
from pdfassay.page.model import Surface

FULL_PAGE = 0.8  # share of a page that a picture of the whole page covers, margins aside
LAYERED_PAGE = 0.3  # or this share, when most of the text is a layer over or under the picture
STAMP_GLYPHS = 300  # more visible text than this on a picture is no stamp: the picture is a background
DRAWN_SHAPES = 40  # curves and slanted lines; table rules do not count
COVER_GRID = 200  # cells a side, for measuring what overlapping images cover
THICKEST_RULE = 1.5  # points


def survey(marks: Marks, width: float, height: float) -> Surface:
    surface = Surface(width, height)
    curves = ~marks.shapes["rectangle"]
    if np.count_nonzero(curves) >= DRAWN_SHAPES:
        box = marks.shape_boxes[curves]
        thick = np.minimum(box[:, 2] - box[:, 0], box[:, 3] - box[:, 1]) > THICKEST_RULE
        surface.drawn = bool(np.count_nonzero(thick) >= DRAWN_SHAPES)
    images = marks.shape_boxes[marks.shapes["image"]]
    if len(images) and width > 0 and height > 0:
        corner = np.array((width, height, width, height), np.float32)
        images = np.minimum(np.maximum(images, 0), corner)
        surface.images = images[(images[:, 2] > images[:, 0]) & (images[:, 3] > images[:, 1])]
        surface.image_ratio = _cover(surface.images / corner)
        surface.scanned = _is_scan(surface, marks)
    return surface


def _cover(shares: Boxes) -> float:
    """The share of the unit square under any of these boxes."""
    if len(shares) == 1:
        left, top, right, bottom = shares[0].tolist()
        return float((right - left) * (bottom - top))
    grid = np.zeros((COVER_GRID, COVER_GRID), bool)
    for left, top, right, bottom in (shares * COVER_GRID).round().astype(int).tolist():
        grid[top:bottom, left:right] = True
    return float(np.count_nonzero(grid) / grid.size)


def _is_scan(surface: Surface, marks: Marks) -> bool:
    """Tell a scan with a layer or a stamp from a page that has a picture behind its text."""
    if surface.image_ratio < LAYERED_PAGE:
        return False
    box, glyphs = marks.shape_boxes, (marks.codes != SPACE).nonzero()[0]
    areas = (box[:, 2] - box[:, 0]) * (box[:, 3] - box[:, 1]) * marks.shapes["image"]
    beneath = marks.style("order", glyphs) < marks.shapes["order"][areas >= areas.max() / 2].max()
    in_layer = inkless(marks)[marks.span[glyphs]] | (beneath & on_any(marks.centres[glyphs], surface.images))
    layer, visible = np.count_nonzero(in_layer), np.count_nonzero(~in_layer)
    return bool(layer > visible or (surface.image_ratio >= FULL_PAGE and visible <= STAMP_GLYPHS))
