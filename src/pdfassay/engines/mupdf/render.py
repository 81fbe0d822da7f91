"""Pictures of PDF pages."""

import math
from contextlib import suppress

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.errors import DocumentError

Box = tuple[float, float, float, float]
Pdf = pymupdf.Document

# A0 at 190 dpi. Tesseract needs about 12 bytes a pixel, so this keeps a worker well under 1 GB.
MAX_PIXELS = 56_000_000
# Tesseract holds coordinates in 16 bits.
MAX_SIDE = 30_000


def forget_images() -> None:
    """Free the images that MuPDF has decoded."""
    pymupdf.TOOLS.store_shrink(100)


def keep_decoded(pdf: Pdf, number: int) -> None:
    """Have MuPDF keep a page's JBIG2 images. It would otherwise decode all of one again for each clip of it."""
    document = mupdf.pdf_specifics(pdf.this)
    with suppress(mupdf.FzErrorBase, RuntimeError):  # Drawing the page will tell what is wrong with it.
        for xref, _, width, height, *_, compression in pdf.get_page_images(number - 1):
            if compression == "JBIG2Decode" and width * height <= MAX_PIXELS:
                image = mupdf.pdf_load_image(document, mupdf.pdf_new_indirect(document, xref, 0))
                mupdf.fz_get_unscaled_pixmap_from_image(image)


def page_box(pdf: Pdf, number: int) -> Box:
    left, top, right, bottom = pdf[number - 1].rect
    return left, top, right, bottom


def capped_dpi(width: float, height: float, dpi: float, max_pixels: int = MAX_PIXELS) -> float:
    """The resolution that an area of this size, in points, is rendered at when `dpi` is asked for."""
    width, height = max(width, 1.0), max(height, 1.0)
    return min(dpi, 72 * math.sqrt(max_pixels / (width * height)), 72 * MAX_SIDE / max(width, height))


def render(
    pdf: pymupdf.Document, number: int, dpi: float, clip: Box | None = None, color: bool = False
) -> NDArray[np.uint8]:
    """Page `number` as a viewer shows it: rows of grey, or of RGB. A clip is cut to the page."""
    try:
        page = pdf[number - 1]
        area = page.rect if clip is None else pymupdf.Rect(*map(float, clip)) & page.rect
        if area.is_empty:
            return np.full((1, 1, 3) if color else (1, 1), 255, np.uint8)
        scale = capped_dpi(area.width, area.height, dpi, MAX_PIXELS // 3 if color else MAX_PIXELS) / 72
        pixmap = page.get_pixmap(
            matrix=pymupdf.Matrix(scale, scale), clip=area, colorspace=pymupdf.csRGB if color else pymupdf.csGRAY
        )
    except (pymupdf.mupdf.FzErrorBase, RuntimeError) as error:
        raise DocumentError("corrupt", f"Page {number} cannot be drawn: {error}") from error
    shape = (pixmap.height, pixmap.width, 3) if color else (pixmap.height, pixmap.width)
    return np.frombuffer(pixmap.samples_mv, np.uint8).reshape(shape).copy()
