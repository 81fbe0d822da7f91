"""Pictures of small parts of a page, with or without its text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.marks import FAR
from pdfassay.engines.mupdf.render import capped_dpi

Patch = NDArray[np.uint8]  # rows of RGB
MOST_PIXELS = 16_000_000


@dataclass
class Painter:
    page: mupdf.FzPage

    @cached_property
    def display_list(self) -> mupdf.FzDisplayList:
        return mupdf.fz_new_display_list_from_page(self.page)

    def patches(self, boxes: Boxes, dpi: float, text: bool = True) -> list[Patch]:
        """What the page shows in each box, from one render. A patch is cut to the page, so it may be empty."""
        if not len(boxes):
            return []
        around = mupdf.FzRect(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
        area = mupdf.fz_intersect_rect(around, mupdf.fz_bound_page(self.page))
        if mupdf.fz_is_empty_rect(area):
            return [np.empty((0, 0, 3), np.uint8)] * len(boxes)
        scale = capped_dpi(area.x1 - area.x0, area.y1 - area.y0, dpi, MOST_PIXELS) / 72
        matrix = mupdf.fz_scale(scale, scale)
        frame = mupdf.fz_round_rect(mupdf.fz_transform_rect(area, matrix))
        pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_rgb(), frame, mupdf.FzSeparations(), 0)
        mupdf.fz_clear_pixmap_with_value(pixmap, 255)
        drawing = mupdf.fz_new_draw_device(matrix, pixmap)
        device = drawing if text else _without_text(drawing)
        mupdf.fz_run_display_list(self.display_list, device, mupdf.FzMatrix(), area, mupdf.FzCookie())
        mupdf.fz_close_device(device)
        picture = np.array(pixmap.fz_pixmap_samples_memoryview(), np.uint8).reshape(pixmap.h(), pixmap.w(), 3)
        pixels = np.maximum(boxes * scale - (frame.x0, frame.y0) * 2, 0).round().astype(np.intp)
        return [picture[top:bottom, left:right] for left, top, right, bottom in pixels.tolist()]


def _without_text(device: mupdf.FzDevice) -> mupdf.FzDevice:
    everywhere = mupdf.FzRect(-FAR, -FAR, FAR, FAR)
    return mupdf.fz_new_culling_device_with_rects2(device, mupdf.vector_fz_rect([everywhere.internal()]))
