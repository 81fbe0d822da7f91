"""A page as an image, with boxes drawn on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import pymupdf
from PIL import Image, ImageDraw

from pdfassay.arrays import Box
from pdfassay.engines.mupdf.pages import open_pdf
from pdfassay.engines.mupdf.render import render

MarkKind = Literal["word", "trouble", "match"]
# Red, green, blue, then the line's width in points and the fill's opacity of 255. The roles differ in weight and
# fill too, so they can be told apart without colour vision.
STYLES: dict[MarkKind, tuple[tuple[int, int, int], float, int]] = {
    "word": ((120, 130, 140), 0.3, 0),
    "match": ((0, 100, 180), 0.8, 50),
    "trouble": ((200, 60, 0), 1.8, 0),
}
# Between the ink and the inner edge of its box, in points.
CLEARANCE = 0.7


class Mark(NamedTuple):
    box: Box
    kind: MarkKind


def draw_page(
    pdf: pymupdf.Document, number: int, marks: Sequence[Mark], dpi: float, clip: Box | None = None
) -> Image.Image:
    """Page `number`, or the part of it in `clip`, in colour. Raises DocumentError if it cannot be drawn."""
    image = Image.fromarray(render(pdf, number, dpi, clip, color=True))
    page = pdf[number - 1].rect
    area = page if clip is None else pymupdf.Rect(*map(float, clip)) & page
    if area.is_empty:
        return image
    # Not dpi / 72, because a very large page is rendered at less.
    scale = image.width / area.width
    pen = ImageDraw.Draw(image, "RGBA")
    for role, (colour, weight, opacity) in STYLES.items():
        grown = 0 if role == "word" else CLEARANCE + weight
        for left, top, right, bottom in (mark.box for mark in marks if mark.kind == role):
            xs = [(x - area.x0) * scale for x in (min(left, right) - grown, max(left, right) + grown)]
            ys = [(y - area.y0) * scale for y in (min(top, bottom) - grown, max(top, bottom) + grown)]
            pen.rectangle((xs[0], ys[0], xs[1], ys[1]), (*colour, opacity), colour, max(1, round(weight * scale)))
    return image


def draw_file(path: Path, number: int, marks: Sequence[Mark], dpi: float, clip: Box | None) -> Image.Image:
    with open_pdf(path) as pdf:
        return draw_page(pdf, number, marks, dpi, clip)


def copy_page(path: Path, number: int, copy: Path) -> None:
    """Write a PDF of this page alone. It is the same every time, so what was read from it can be found again."""
    with open_pdf(path) as pdf:
        pdf.select([number - 1])
        pdf.save(copy, garbage=1, no_new_id=True)
