"""The glyphs, shapes and images that a page paints, as arrays, from PyMuPDF's `rawdict`.

`get_texttrace` is cheaper, but it knows no clipping, ActualText, shapes or images, and it gives a stretched glyph's
width as its size.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, pairwise, starmap
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.arrays import Box, Boxes, Ints
from pdfassay.page.reasons import Reason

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
        ("bold", "?"),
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
BOLD = mupdf.FZ_STEXT_BOLD
LAST = 2**31 - 1  # in the paint order
FAR = 1e6  # points; text is collected this far off the page
# MuPDF counts the operators that it could not run, but of a stream that it could not decode it only warns.
BROKEN_STREAM = re.compile("zlib error|premature end|read error|unknown filter|content stream (is not a stream|part)")
# MuPDF makes spaces of these, but not where ActualText gives them, as InDesign's does for a forced line break.
BREAKS = re.compile("[\t\n\r\u2028\u2029]")

_character, _origin, _box = itemgetter("c"), itemgetter("origin"), itemgetter("bbox")
# `struct` packs tuples of floats twice as fast as numpy converts them.
_pack_point, _pack_box = Struct("2f").pack, Struct("4f").pack

MIDDLE = 0.3  # ems from the baseline to the middle of the small letters
# What is known of a glyph. A greater value is FIRST_DOUBT plus an index into Marks.doubts.
UNCHECKED, PROVED, FIRST_DOUBT = range(3)


class Doubt(NamedTuple):
    """Why a glyph cannot be trusted."""

    kind: Reason
    seen: str | None = None  # what the print seems to show


@dataclass
class Marks:
    """What a page paints. Entry i of the first six arrays describes glyph i, spaces included."""

    codes: NDArray[np.uint32]
    origins: Lengths  # rows of (x, y)
    boxes: Boxes
    span: Indexes  # into `spans`
    checks: Ints  # UNCHECKED, PROVED or a doubt
    roles: Ints  # 0, or one of the overlays
    spans: Records  # SPAN
    shapes: Records  # SHAPE: vector shapes and images, in the order they are painted
    shape_boxes: Boxes
    fault: str | None  # why part of the page's content was skipped
    doubts: list[Doubt] = field(default_factory=list)

    @cached_property
    def centres(self) -> Lengths:
        """The middle of each glyph. Fonts state their height unreliably, so in a level line it is by the baseline."""
        centres = np.empty_like(self.origins)
        centres[:, 0] = (self.boxes[:, 0] + self.boxes[:, 2]) / 2
        centres[:, 1] = self.origins[:, 1] - (MIDDLE * self.spans["size"])[self.span]
        if (turned := self.spans["dx"] < 0.99).any():
            centres[:, 1] = np.where(turned[self.span], (self.boxes[:, 1] + self.boxes[:, 3]) / 2, centres[:, 1])
        return centres

    @cached_property
    def span_extents(self) -> tuple[Lengths, Lengths]:
        """The least and the greatest (x, y) among the centres of each span's glyphs."""
        low, high = np.full((2, len(self.spans), 2), np.nan, np.float32)
        starts = np.append(0, (self.span[1:] != self.span[:-1]).nonzero()[0] + 1)
        # A span is in several parts where text was put into it.
        np.fmin.at(low, self.span[starts], np.minimum.reduceat(self.centres, starts))
        np.fmax.at(high, self.span[starts], np.maximum.reduceat(self.centres, starts))
        return low, high

    def style(self, field: str, glyphs: Indexes) -> NDArray[Any]:
        """A field of SPAN for each of these glyphs."""
        return self.spans[field][self.span[glyphs]]

    def check_for(self, doubt: Doubt) -> int:
        """The value in `checks` that stands for a doubt."""
        if doubt not in self.doubts:
            self.doubts.append(doubt)
        return FIRST_DOUBT + self.doubts.index(doubt)

    def take(self, glyphs: Indexes) -> "Marks":
        names = ("codes", "origins", "boxes", "span", "checks", "roles")
        return replace(self, **{name: getattr(self, name)[glyphs] for name in names})

    def respelled(self, texts: Mapping[int, str]) -> "Marks":
        """With other characters for some glyphs. Those after a glyph's first have no width, as in a ligature."""
        if not texts:
            return self
        counts = np.ones(len(self.codes), np.intp)
        counts[list(texts)] = list(map(len, texts.values()))
        marks, starts = self.take(np.arange(len(counts)).repeat(counts)), counts.cumsum() - counts
        for glyph, text in texts.items():
            start, end = starts[glyph], starts[glyph] + len(text)
            marks.codes[start:end] = list(map(ord, text))
            direction = self.spans[["dx", "dy"]][self.span[glyph]].item()
            axis = int(abs(direction[1]) > abs(direction[0]))
            edge = self.boxes[glyph, axis + 2 * (direction[axis] > 0)]
            marks.origins[start + 1 : end, axis] = edge
            marks.boxes[start + 1 : end, [axis, axis + 2]] = edge
        return marks

    def with_text(self, text: str, box: Box, check: int) -> "Marks":
        """With level text that fills a box. It joins the line that it stands in, or else follows the line above."""
        left, top, right, bottom = box
        x, y = self.centres.T
        in_row = (
            (y > top - 2) & (y < bottom + 2) & (self.spans["dx"] > 0.99)[self.span] & (self.codes != 0x20)
        ).nonzero()[0]
        size, base, line = (bottom - top) / 0.9, bottom - (bottom - top) / 5, self.spans["line"].max(initial=0) + 1
        if len(in_row):
            near = in_row[np.maximum(left - x[in_row], x[in_row] - right).argmin()]
            place, base = near + (x[near] < left), self.origins[near, 1]
            size, line = self.spans[["size", "line"]][self.span[near]].item()
        else:
            above = ((y < top) & (x > left - size) & (x < right + size)).nonzero()[0]
            line_above = self.spans["line"][self.span[above[y[above].argmax()]]] if len(above) else -1
            place = (self.spans["line"][self.span] == line_above).nonzero()[0].max(initial=-1) + 1
        # Spaces at its ends part it from its neighbours, and take none of the box.
        padding = len(text) - len(text.lstrip())
        edges = left + (right - left) * ((np.arange(len(text) + 1) - padding) / len(text.strip())).clip(0, 1)
        added: dict[str, list[Any]] = {
            "codes": list(map(ord, text)),
            "origins": [(start, base) for start in edges[:-1]],
            "boxes": [(start, base - 0.9 * size, end, base + 0.2 * size) for start, end in pairwise(edges)],
            "span": [len(self.spans)] * len(text),
            "checks": [check] * len(text),
            "roles": [0] * len(text),
        }
        span = np.array([(size, 0, 0xFF, True, False, line, LAST, 1, 0, False)], SPAN)
        arrays = {name: np.insert(getattr(self, name), place, values, axis=0) for name, values in added.items()}
        return replace(self, spans=np.concatenate((self.spans, span)), **arrays)


def read_marks(page: mupdf.FzPage, flags: int = mupdf.FZ_STEXT_CLIP) -> Marks:
    return _read(partial(mupdf.fz_run_page, page), flags)


def read_annotation(annotation: mupdf.PdfAnnot) -> Marks:
    return _read(partial(mupdf.pdf_run_annot, annotation), 0)


def _read(run: Callable[[mupdf.FzDevice, mupdf.FzMatrix, mupdf.FzCookie], None], flags: int) -> Marks:
    pymupdf.TOOLS.reset_mupdf_warnings()
    text_page, cookie = mupdf.FzStextPage(mupdf.FzRect(-FAR, -FAR, FAR, FAR)), mupdf.FzCookie()
    device = mupdf.fz_new_stext_device(text_page, mupdf.FzStextOptions(TEXT_FLAGS | flags))
    run(device, mupdf.FzMatrix(), cookie)
    mupdf.fz_close_device(device)
    broken = BROKEN_STREAM.search(pymupdf.TOOLS.mupdf_warnings())
    fault = broken[0] if broken else "syntax errors" if cookie.errors() else None

    images = _take_images(text_page)
    blocks = _rawdict(text_page)
    codes, origins, boxes, span, spans = _text(blocks)
    checks, roles = np.zeros((2, len(codes)), np.int32)
    return Marks(codes, origins, boxes, span, checks, roles, spans, *_shapes(images, blocks), fault)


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
    """Empties each span as it goes, so that its glyphs are read and freed while they are in the processor's cache."""
    spans, lengths = [], []
    characters: list[str] = []
    origins: list[bytes] = []
    boxes: list[bytes] = []
    lines = ((block["number"], line) for block in blocks for line in block.get("lines", ()))
    for number, (order, line) in enumerate(lines):
        place = (number, order, *line["dir"], line["wmode"])
        for span in line["spans"]:
            flags = span["char_flags"]
            spans.append((span["size"], span["color"], span["alpha"], flags & PAINTED, flags & BOLD, *place))
            glyphs = span.pop("chars")
            lengths.append(len(glyphs))
            characters += map(_character, glyphs)
            origins += starmap(_pack_point, map(_origin, glyphs))
            boxes += starmap(_pack_box, map(_box, glyphs))
    return (
        np.frombuffer(BREAKS.sub(" ", "".join(characters)).encode("utf-32-le", "surrogatepass"), np.uint32),
        _rows(origins, 2),
        _rows(boxes, 4),
        np.arange(len(lengths)).repeat(lengths),
        np.array(spans, SPAN),
    )


def _shapes(images: dict[int, tuple[float, ...]], blocks: list[dict[str, Any]]) -> tuple[Records, Boxes]:
    shapes = [block for block in blocks if block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR]
    records = [(*row, False) for row in map(itemgetter("number", "color", "alpha", "stroked", "isrect"), shapes)]
    records += [(order, 0, 255, False, True, True) for order in images]
    table = np.array(records, SHAPE)
    boxes = _rows(starmap(_pack_box, chain(map(_box, shapes), images.values())), 4)
    in_order = table["order"].argsort()
    return table[in_order], boxes[in_order]


def _rows(packed: Iterable[bytes], width: int) -> Lengths:
    return np.frombuffer(b"".join(packed), np.float32).reshape(-1, width)
