"""What a page holds besides text: images, drawings, or a picture of the whole page."""

from itertools import compress

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.hidden import on_any
from pdfassay.engines.mupdf.marks import Flags, Marks
from pdfassay.engines.mupdf.words import Found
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
        surface.scanned = surface.image_ratio >= FULL_PAGE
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


def judge_scan(surface: Surface, marks: Marks, found: Found, blank: Flags) -> None:
    """Tell a scan with a layer or a stamp from a page that has a picture behind its text."""
    if surface.image_ratio < LAYERED_PAGE:
        return
    box = marks.shape_boxes
    areas = (box[:, 2] - box[:, 0]) * (box[:, 3] - box[:, 1]) * marks.shapes["image"]
    last_picture = marks.shapes["order"][areas >= areas.max() / 2].max()
    beneath = marks.style("order", found.glyphs) < last_picture
    layer = blank | (beneath & on_any(found.words.boxes, surface.images))
    visible = sum(map(len, compress(found.words.text, (~layer).tolist())))
    surface.scanned = bool(2 * np.count_nonzero(layer) > len(layer)) or (surface.scanned and visible <= STAMP_GLYPHS)
