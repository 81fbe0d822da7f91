"""Small PDFs made to order, for the sample and the tests."""

import io
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pymupdf
from PIL import Image

WIDTH, HEIGHT, MARGIN = 595, 842, 64
SIZE, LEADING = 11, 14.5
FULL_LINE, COLUMN_LINE = 98, 47
SCAN_DPI = 200
INVISIBLE = 3


def wrap(text: str, width: int = FULL_LINE) -> list[str]:
    """Paragraphs are separated by a line break in `text`, and by an empty line on the page."""
    paragraphs = (textwrap.wrap(paragraph, width, break_on_hyphens=False) for paragraph in text.split("\n"))
    return [line for lines in paragraphs for line in ("", *lines)][1:]


def new_page(pdf: pymupdf.Document) -> pymupdf.Page:
    return pdf.new_page(width=WIDTH, height=HEIGHT)


def set_lines(page: pymupdf.Page, lines: Iterable[str], left: float = MARGIN, top: float = 100, **style: Any) -> float:
    """Returns the baseline below the last line."""
    for line in lines:
        page.insert_text((left, top), line, **{"fontname": "tiro", "fontsize": SIZE, **style})
        top += LEADING
    return top


def set_table(page: pymupdf.Page, rows: Sequence[Sequence[str]], top: float) -> float:
    step = (WIDTH - 2 * MARGIN) / len(rows[0])
    for index, column in enumerate(zip(*rows, strict=True)):
        set_lines(page, column, MARGIN + index * step, top)
    return top + LEADING * len(rows)


def add_scan(pdf: pymupdf.Document, lines: Sequence[str], layer: Sequence[str] = ()) -> None:
    """A picture of `lines`, under an invisible text layer such as an OCR program leaves."""
    with pymupdf.Document() as original:
        sheet = new_page(original)
        set_lines(sheet, lines)
        pixels = sheet.get_pixmap(dpi=SCAN_DPI, colorspace=pymupdf.csGRAY)
    picture = io.BytesIO()
    grey = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
    grey.point(lambda value: value // 64 * 85).save(picture, "PNG")
    page = new_page(pdf)
    page.insert_image(page.rect, stream=picture.getvalue())
    set_lines(page, layer, render_mode=INVISIBLE)


def save(pdf: pymupdf.Document, path: Path, **options: Any) -> Path:
    """The same pages give the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pdf.tobytes(garbage=3, deflate=True, no_new_id=True, **options))
    return path
