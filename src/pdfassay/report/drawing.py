"""The task of drawing one image for the report. It runs in a worker."""

import io
from pathlib import Path

import pymupdf
from PIL import Image

from pdfassay.engines.mupdf.pages import MUPDF_ERRORS, open_pdf
from pdfassay.engines.mupdf.render import render
from pdfassay.errors import DocumentError
from pdfassay.report.records import Drawing, View

# Sixteen greys keep print sharp, in a file that is smaller than a JPEG and as quick to write.
GREYS = [17 * level for level in range(16) for _ in "rgb"]
# A crop is for reading single digits.
CROP_ZOOM = 1.5


def draw(path: Path, view: View, pixels: int) -> Drawing:
    """Without boxes: the report lays those over the image, so that one image serves every finding on its page."""
    with open_pdf(path) as pdf:
        try:
            page = pdf[view.page - 1].rect
        except (*MUPDF_ERRORS, IndexError) as error:
            raise DocumentError("corrupt", f"Page {view.page} cannot be drawn: {error}") from error
        area = page & pymupdf.Rect(view.clip) if view.clip else page
        dpi = 72 * pixels / max(page.width, page.height, 1) * (CROP_ZOOM if view.clip else 1)
        image = Image.fromarray(render(pdf, view.page, dpi, view.clip) >> 4)
    image.putpalette(GREYS)
    png = io.BytesIO()
    image.save(png, "PNG", bits=4, compress_level=1)
    return Drawing(png.getvalue(), [round(edge, 2) for edge in area])
