"""The glyphs, shapes and images that a page paints, as arrays, from PyMuPDF's `rawdict`.

`get_texttrace` is cheaper, but it knows no clipping, ActualText, shapes or images, and it gives a stretched glyph's
width as its size.
"""

import re
from dataclasses import dataclass
from itertools import chain, starmap
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.arrays import Boxes

Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
Lengths = NDArray[np.float32]
Records = NDArray[np.void]

# A run of glyphs in one style. `order` counts through everything that the page paints, text and graphics alike.
SPAN = np.dtype(
    [
        ("size", "f4"),
        ("colour", "u4"),
        ("alpha", "u1"),
        ("painted", "?"),  # filled or stroked, as the text of an OCR layer is not
        ("line", "i4"),  # MuPDF's line, counted through the page
        ("order", "i4"),
        ("dx", "f4"),  # the direction of writing
        ("dy", "f4"),
        ("vertical", "?"),
    ],
    align=True,
)
SHAPE = np.dtype(
    [("order", "i4"), ("colour", "u4"), ("alpha", "u1"), ("stroked", "?"), ("rectangle", "?"), ("image", "?")]
)

TEXT_FLAGS = (
    mupdf.FZ_STEXT_PRESERVE_LIGATURES
    | mupdf.FZ_STEXT_PRESERVE_IMAGES
    | mupdf.FZ_STEXT_COLLECT_VECTORS
    | mupdf.FZ_STEXT_INHIBIT_SPACES
)
PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
FAR = 1e6  # points; text is collected this far off the page
# MuPDF counts the operators that it could not run, but of a stream that it could not decode it only warns.
BROKEN_STREAM = re.compile("zlib error|premature end|read error|unknown filter|content stream (is not a stream|part)")


@dataclass(slots=True)
class Marks:
    """What a page paints. Entry i of `codes`, `origins`, `boxes` and `span` describes glyph i, spaces included."""

    codes: NDArray[np.uint32]
    origins: Lengths  # rows of (x, y)
    boxes: Boxes
    span: Indexes  # into `spans`
    spans: Records  # SPAN
    shapes: Records  # SHAPE: vector shapes and images, in the order they are painted
    shape_boxes: Boxes
    fault: str | None  # why part of the page's content was skipped

    def style(self, field: str, glyphs: Indexes) -> NDArray[Any]:
        """A field of SPAN for each of these glyphs."""
        return self.spans[field][self.span[glyphs]]


def read_marks(page: mupdf.FzPage, flags: int = mupdf.FZ_STEXT_CLIP) -> Marks:
    pymupdf.TOOLS.reset_mupdf_warnings()
    text_page, cookie = mupdf.FzStextPage(mupdf.FzRect(-FAR, -FAR, FAR, FAR)), mupdf.FzCookie()
    device = mupdf.fz_new_stext_device(text_page, mupdf.FzStextOptions(TEXT_FLAGS | flags))
    mupdf.fz_run_page(page, device, mupdf.FzMatrix(), cookie)
    mupdf.fz_close_device(device)
    broken = BROKEN_STREAM.search(pymupdf.TOOLS.mupdf_warnings())
    fault = broken[0] if broken else "syntax errors" if cookie.errors() else None

    images = _take_images(text_page)
    blocks = _rawdict(text_page)
    return Marks(*_text(blocks), *_shapes(images, blocks), fault)


def _take_images(text_page: mupdf.FzStextPage) -> dict[int, tuple[float, ...]]:
    """The box of each image by its place in the paint order. `rawdict` would encode every image that lies within the
    text page, so they are moved off it."""
    images: dict[int, tuple[float, ...]] = {}
    block, order = text_page.m_internal.first_block, 0
    while block:
        if block.type == mupdf.FZ_STEXT_BLOCK_IMAGE:
            box = block.bbox
            images[order] = (box.x0, box.y0, box.x1, box.y1)
            box.x0 = box.x1 = 2 * FAR
        block, order = block.next, order + 1
    return images


def _rawdict(text_page: mupdf.FzStextPage) -> list[dict[str, Any]]:
    """The blocks of a text page, with MuPDF's own glyph boxes, which PyMuPDF would otherwise resize."""
    before = pymupdf.TOOLS.unset_quad_corrections()
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        blocks: list[dict[str, Any]] = pymupdf.TextPage(text_page).extractRAWDICT()["blocks"]
    finally:
        pymupdf.TOOLS.unset_quad_corrections(before)
    return blocks


def _text(blocks: list[dict[str, Any]]) -> tuple[NDArray[np.uint32], Lengths, Boxes, Indexes, Records]:
    spans, runs = [], []
    lines = ((block["number"], line) for block in blocks for line in block.get("lines", ()))
    for number, (order, line) in enumerate(lines):
        place = (number, order, *line["dir"], line["wmode"])
        for span in line["spans"]:
            spans.append((span["size"], span["color"], span["alpha"], span["char_flags"] & PAINTED, *place))
            runs.append(span["chars"])
    glyphs = list(chain.from_iterable(runs))
    text = "".join(map(itemgetter("c"), glyphs))
    return (
        np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32),
        _rows(glyphs, "origin", 2),
        _rows(glyphs, "bbox", 4),
        np.arange(len(runs)).repeat(list(map(len, runs))),
        np.array(spans, SPAN),
    )


def _shapes(images: dict[int, tuple[float, ...]], blocks: list[dict[str, Any]]) -> tuple[Records, Boxes]:
    shapes = [block for block in blocks if block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR]
    records = [(*row, False) for row in map(itemgetter("number", "color", "alpha", "stroked", "isrect"), shapes)]
    records += [(order, 0, 255, False, True, True) for order in images]
    table = np.array(records, SHAPE)
    boxes = _rows(shapes + [{"bbox": box} for box in images.values()], "bbox", 4)
    in_order = table["order"].argsort()
    return table[in_order], boxes[in_order]


def _rows(items: list[dict[str, Any]], key: str, width: int) -> Lengths:
    """Each item's tuple of floats as a row. `struct` packs tuples twice as fast as numpy converts them."""
    packed = b"".join(starmap(Struct(f"{width}f").pack, map(itemgetter(key), items)))
    return np.frombuffer(packed, np.float32).reshape(-1, width)
