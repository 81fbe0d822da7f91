"""Which glyph of which font a page draws where, from a MuPDF device.

`get_texttrace` names fonts, but names are not unique, and drawing a glyph takes the font itself.
"""

import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.engines.mupdf.fonts import Font
from pdfassay.engines.mupdf.marks import Indexes, Lengths, Marks

# Fonts by their address and whether they are mirrored. Holding a font keeps its address from being used again.
Fonts = dict[tuple[int, bool], Font]
SAME_PLACE = 0.002  # points
SPACES = [code for code in range(0x3001) if chr(code).isspace()]  # a text page gives most as a plain one
NO_GLYPH = -1  # a further character of the glyph before


@dataclass(slots=True)
class Trace:
    """Entry i of every array describes item i: a glyph, or a further character of one."""

    fonts: list[Font]
    font: NDArray[np.intp]  # into `fonts`
    glyph: NDArray[np.intp]
    codes: NDArray[np.intp]  # by the font's own mapping; negative where a glyph shares the character before
    origins: Lengths
    actual_texts: list[tuple[int, int, str]] = field(default_factory=list)  # start, end and ActualText of some items


class _Tracer(mupdf.FzDevice2):  # type: ignore[misc]  # the bindings have no annotations
    def __init__(self, known: Fonts) -> None:
        super().__init__()
        self.known = known
        self.items: list[tuple[int, int, float, float]] = []
        self.fonts: list[Font] = []
        self.spans: list[tuple[float, ...]] = []  # length and matrix
        self.open: list[tuple[int, str | None]] = []
        self.actual_texts: list[tuple[int, int, str]] = []
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()
        self.use_virtual_clip_text()
        self.use_virtual_clip_stroke_text()
        self.use_virtual_begin_metatext()
        self.use_virtual_end_metatext()

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_: Any) -> None:
        span = text.head
        while span:
            wrapper, own = mupdf.FzTextSpan(span), span.trm
            turn = (own.a * own.d - own.b * own.c) * (matrix.a * matrix.d - matrix.b * matrix.c)
            key = int(span.font.this), turn > 0
            if key not in self.known:
                self.known[key] = Font(mupdf.FzFont(mupdf.ll_fz_keep_font(span.font)), mirrored=turn > 0)
            self.fonts.append(self.known[key])
            self.spans.append((span.len, matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f))
            self.items += [(item.gid, item.ucs, item.x, item.y) for item in map(wrapper.items, range(span.len))]
            span = span.next

    def stroke_text(self, context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.fill_text(context, text, matrix)

    clip_text, clip_stroke_text = fill_text, stroke_text

    def begin_metatext(self, _context: Any, kind: int, text: str | None) -> None:
        self.open.append((len(self.items), text if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None))

    def end_metatext(self, _context: Any) -> None:
        start, text = self.open.pop() if self.open else (0, None)
        if text is not None:
            self.actual_texts.append((start, len(self.items), text))


def trace_glyphs(page: mupdf.FzPage, known: Fonts) -> Trace:
    """The glyphs that a page paints. `known` collects the document's fonts, so that each is one object."""
    tracer = _Tracer(known)
    mupdf.fz_run_page(page, tracer, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(tracer)
    glyph, codes, x, y = np.array(tracer.items).reshape(-1, 4).T
    spans = np.array(tracer.spans).reshape(-1, 7)
    lengths = spans[:, 0].astype(np.intp)
    a, b, c, d, e, f = spans[:, 1:].repeat(lengths, axis=0).T
    origins = np.stack((x * a + y * c + e, x * b + y * d + f), axis=1).astype(np.float32)
    numbers = {font: number for number, font in enumerate(dict.fromkeys(tracer.fonts))}
    font = np.array([numbers[font] for font in tracer.fonts], np.intp).repeat(lengths)
    return Trace(list(numbers), font, glyph.astype(np.intp), codes.astype(np.intp), origins, tracer.actual_texts)


def match_marks(trace: Trace, marks: Marks) -> Indexes:
    """The item of the trace that draws each glyph of the marks, or -1.

    It is the one in the same place with the same character. Where ActualText gave the character, the place decides.
    """
    drawn = (trace.glyph != NO_GLYPH).nonzero()[0]
    x, y = (_clusters(values) for values in np.vstack((trace.origins[drawn], marks.origins)).T)
    places = x * len(y) + y
    codes = np.concatenate((trace.codes[drawn], marks.codes))
    codes = np.where(np.isin(codes, SPACES), ord(" "), codes.clip(0, sys.maxunicode))
    exact = _look_up(places * (sys.maxunicode + 1) + codes, len(drawn))
    has_width = (marks.boxes[:, 2:] - marks.boxes[:, :2]).min(axis=1) > SAME_PLACE
    # A ligature's further letter stands where the next glyph does, and may be the same letter.
    exact[~has_width & np.isin(exact, exact[has_width])] = -1
    renamed = np.zeros(len(trace.glyph), bool)
    for start, end, _ in trace.actual_texts:
        renamed[start:end] = True
    places[: len(drawn)][~renamed[drawn]] = -1
    items: Indexes = np.append(drawn, -1)[np.where((exact < 0) & has_width, _look_up(places, len(drawn)), exact)]
    return items


def _clusters(values: Lengths) -> Indexes:
    """A number for each value, which those that differ only by rounding share."""
    order, numbers = values.argsort(), np.zeros(len(values), np.intp)
    numbers[order[1:]] = (np.diff(values[order]) > SAME_PLACE).cumsum()
    return numbers


def _look_up(keys: Indexes, known: int) -> Indexes:
    """For each key after the first `known`, where it stands among those, or -1."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    found = first[inverse[known:]]
    return np.where(found < known, found, -1)
