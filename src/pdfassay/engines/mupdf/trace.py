"""Which glyph of which font a page draws where, from a MuPDF device.

`get_texttrace` names fonts, but names are not unique, and drawing a glyph takes the font itself. But it lists a
span's items five times as fast as the bindings do, so the device takes them from it where it can.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from pdfassay.engines.mupdf.fonts import Font
from pdfassay.engines.mupdf.marks import Indexes, Lengths, Marks

# Fonts by their address and whether they are mirrored. Holding a font keeps its address from being used again.
Fonts = dict[tuple[int, bool], Font]
# An item begins with its character, its glyph and its origin on the page.
Item = tuple[Any, ...]
SAME_PLACE = 0.002  # points
SPACES = [code for code in range(0x3001) if chr(code).isspace()]  # a text page gives most as a plain one
INVISIBLE = 3  # a type of span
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
    def __init__(self, known: Fonts, listed: Iterator[Sequence[Item]]) -> None:
        super().__init__()
        self.known, self.listed = known, listed
        self.items: list[Item] = []
        self.fonts: list[Font] = []
        self.lengths: list[int] = []  # of the spans
        self.open: list[tuple[int, str | None]] = []
        self.actual_texts: list[tuple[int, int, str]] = []
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()
        self.use_virtual_clip_text()
        self.use_virtual_clip_stroke_text()
        self.use_virtual_begin_metatext()
        self.use_virtual_end_metatext()

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_: Any) -> None:
        self._add(text.head, matrix, self.listed)

    def clip_text(self, _context: Any, text: Any, matrix: Any, *_: Any) -> None:
        self._add(text.head, matrix, iter(()))

    def stroke_text(self, context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.fill_text(context, text, matrix)

    def clip_stroke_text(self, context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.clip_text(context, text, matrix)

    def _add(self, span: Any, matrix: Any, listed: Iterator[Sequence[Item]]) -> None:
        while span:
            own = span.trm
            turn = (own.a * own.d - own.b * own.c) * (matrix.a * matrix.d - matrix.b * matrix.c)
            key = int(span.font.this), turn > 0
            if key not in self.known:
                self.known[key] = Font(mupdf.FzFont(mupdf.ll_fz_keep_font(span.font)), mirrored=turn > 0)
            self.fonts.append(self.known[key])
            self.lengths.append(span.len)
            items = next(listed, ())
            self.items += items if len(items) == span.len else _items(span, matrix)
            span = span.next

    def begin_metatext(self, _context: Any, kind: int, text: str | None) -> None:
        self.open.append((len(self.items), text if kind == mupdf.FZ_METATEXT_ACTUALTEXT else None))

    def end_metatext(self, _context: Any) -> None:
        start, text = self.open.pop() if self.open else (0, None)
        if text is not None:
            self.actual_texts.append((start, len(self.items), text))


def _items(span: Any, matrix: Any) -> list[Item]:
    a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
    items = ((item.ucs, item.gid, item.x, item.y) for item in map(mupdf.FzTextSpan(span).items, range(span.len)))
    return [(code, glyph, (x * a + y * c + e, x * b + y * d + f)) for code, glyph, x, y in items]


def _listed(page: pymupdf.Page) -> list[Sequence[Item]]:
    """The items of each span that is filled or stroked, or none."""
    # `get_texttrace` undoes a rotation. And it drops references to None, of which Python 3.11 dies in the end.
    if page.rotation or sys.version_info < (3, 12):
        return []
    return [span["chars"] for span in page.get_texttrace() if span["type"] != INVISIBLE]


def trace_glyphs(page: pymupdf.Page, known: Fonts) -> Trace:
    """The glyphs that a page paints. `known` collects the document's fonts, so that each is one object."""
    tracer = _Tracer(known, iter(_listed(page)))
    mupdf.fz_run_page(page.this, tracer, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(tracer)
    codes, glyph = (np.fromiter(map(itemgetter(place), tracer.items), np.intp) for place in (0, 1))
    origins = np.fromiter(chain.from_iterable(map(itemgetter(2), tracer.items)), np.float32).reshape(-1, 2)
    numbers = {font: number for number, font in enumerate(dict.fromkeys(tracer.fonts))}
    font = np.array([numbers[font] for font in tracer.fonts], np.intp).repeat(tracer.lengths)
    return Trace(list(numbers), font, glyph, codes, origins, tracer.actual_texts)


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
