"""Glyphs that a reader cannot see. The order and colours of what is painted name the suspects, and a render decides."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.glyphs import SPACE
from pdfassay.engines.mupdf.marks import Flags, Indexes, Lengths, Marks
from pdfassay.engines.mupdf.patches import Painter, Patch
from pdfassay.engines.mupdf.words import find_words

FAINT = 16  # of 255: a smaller difference in every channel, or a smaller opacity, cannot be seen
NEAR_WHITE = 0xF0F0F0
BLACK = 64  # of 255, in every channel
DPI = 100
SMALLEST_PANEL = 3.0  # points; anything thinner is a rule, which neither hides nor backs a word
# Glyphs are compared with this many shapes and images, the largest, which bounds the work on maps.
MOST_PANELS, MOST_PAIRS = 500, 20_000_000
STRAY_PIXELS = 0.015  # share of a covered word's box that may show from under the cover


@dataclass(slots=True)
class Unseen:
    """Entry i of both arrays describes glyph i."""

    hidden: Flags  # without ink, or without contrast
    covered: Flags  # under something opaque, or blacked out


def inkless(marks: Marks) -> Flags:
    """The spans that leave no ink, as in most OCR layers."""
    blank: Flags = ~marks.spans["painted"] | (marks.spans["alpha"] < FAINT)
    return blank


def find_unseen(painter: Painter, marks: Marks, scan: Boxes) -> Unseen | None:
    """None if every glyph shows. `scan` holds the images that text may be a layer of."""
    panels = _panels(marks)
    chosen = _suspect_spans(marks, panels)
    if not chosen.any():
        return None
    glyphs = chosen[marks.span].nonzero()[0]
    colour, order, blank = (
        marks.style("colour", glyphs),
        marks.style("order", glyphs),
        inkless(marks)[marks.span[glyphs]],
    )
    faint, beneath, on_shape = blank | is_white(colour), np.zeros_like(blank), np.zeros_like(blank)
    top = np.zeros(len(glyphs), np.intp)  # when the topmost panel at each glyph is painted
    if len(panels):
        inside = _within(marks.centres[glyphs], marks.shape_boxes[panels])
        panel, on_panel = marks.shapes[panels[len(panels) - 1 - inside[:, ::-1].argmax(axis=1)]], inside.any(axis=1)
        on_shape, top = on_panel & ~panel["image"] & (panel["alpha"] == 0xFF), panel["order"] * on_panel
        beneath = (top > order) & (on_shape | panel["image"]) & ~blank
        alike = on_shape & _is_alike(colour, panel["colour"])
        faint = ~beneath & (blank | alike | (faint & ~(on_shape & panel["rectangle"])))
    if len(scan):
        # A scan's layer is meant to be unseen, unless a shape was painted over the scan.
        is_layer = on_any(marks.centres[glyphs], scan) & ~on_shape
        faint, beneath = faint & ~is_layer, beneath & ~is_layer

    unseen = Unseen(np.zeros(len(marks.codes), bool), np.zeros(len(marks.codes), bool))
    _find_faint(painter, marks, glyphs[faint], unseen)
    _find_covered(painter, marks, glyphs[beneath], top[beneath], unseen)
    return unseen if unseen.hidden.any() or unseen.covered.any() else None


def blacked_out(painter: Painter, marks: Marks) -> Flags:
    """The glyphs of a scan's layer that lie on solid black, as when the picture was redacted after it was read."""
    found = find_words(marks)
    black = [_is_black(patch) for patch in painter.patches(_cores(found.words.boxes), DPI / 2)]
    return found.glyphs_of(np.array(black, bool)) & (marks.codes != SPACE)


def _suspect_spans(marks: Marks, panels: Indexes) -> Flags:
    """Spans without ink, in white, or that reach a panel which is painted later or has their colour."""
    spans = marks.spans
    suspects = inkless(marks) | is_white(spans["colour"])
    if len(panels):
        left, top, right, bottom = marks.shape_boxes[panels].T
        low, high = marks.span_extents
        meets = (low[:, :1] < right) & (high[:, :1] > left) & (low[:, 1:] < bottom) & (high[:, 1:] > top)
        span, panel = meets.nonzero()
        shapes = marks.shapes[panels[panel]]
        alike = _is_alike(spans["colour"][span], shapes["colour"]) & ~shapes["image"]
        suspects[span[alike | (shapes["order"] > spans["order"][span])]] = True
    return suspects


def _find_faint(painter: Painter, marks: Marks, suspects: Indexes, unseen: Unseen) -> None:
    """Words whose box is of one colour. On black, that is a redaction."""
    if (marks.codes[suspects] == SPACE).all():
        return
    found = find_words(marks.take(suspects))
    patches = painter.patches(_cores(found.words.boxes), DPI)
    lettered = [any(map(str.isalnum, word)) for word in found.words.text]
    flat, black = np.array(list(map(_is_flat, patches, lettered)), bool), np.array(list(map(_is_black, patches)), bool)
    inked = marks.codes[suspects] != SPACE
    unseen.hidden[suspects] = found.glyphs_of(flat & ~black) & inked
    unseen.covered[suspects] = found.glyphs_of(flat & black) & inked


def _find_covered(painter: Painter, marks: Marks, suspects: Indexes, covers: Indexes, unseen: Unseen) -> None:
    """Words whose box looks the same without its text, or that were typed over on their cover."""
    if (marks.codes[suspects] == SPACE).all():
        return
    found = find_words(marks.take(suspects))
    cores = _cores(found.words.boxes)
    shown, bare = painter.patches(cores, DPI), painter.patches(cores, DPI, text=False)
    gone = np.array([_is_same(*pair) for pair in zip(shown, bare, strict=True)], bool)
    order, inked = marks.spans["order"][marks.span], ~inkless(marks)[marks.span] & (marks.codes != SPACE)
    for cover in np.unique(covers[found.heads][~gone]).tolist():
        words = (covers[found.heads] == cover).nonzero()[0][:MOST_PANELS]
        gone[words] |= _within(marks.centres[inked & (order > cover)], cores[words]).any(axis=0)
    unseen.covered[suspects] = found.glyphs_of(gone) & (marks.codes[suspects] != SPACE)


def _cores(boxes: Boxes) -> Boxes:
    """The middle of each word's box, where no neighbour's ink reaches."""
    sides = boxes[:, 2:] - boxes[:, :2]
    inset = sides.min(axis=1, keepdims=True) * np.array((0.1, 0.17), np.float32)
    return np.hstack((boxes[:, :2] + inset, boxes[:, 2:] - inset))


def _is_flat(patch: Patch, lettered: bool) -> bool:
    """Whether it is of one colour. Rules may run right across letters, but a dash is such a rule itself."""
    return min(patch.shape[:2]) > 1 and int(np.ptp(patch, axis=1 if lettered else (0, 1)).max()) < FAINT


def _is_black(patch: Patch) -> bool:
    return min(patch.shape[:2]) > 1 and int(patch.max()) < BLACK


def _is_same(first: Patch, second: Patch) -> bool:
    if not first.size:
        return False
    return bool((abs(first.astype(np.int16) - second).max(axis=2) >= FAINT).mean() <= STRAY_PIXELS)


def is_white(colours: NDArray[np.uint32]) -> Flags:
    white: Flags = colours & NEAR_WHITE == NEAR_WHITE
    return white


def channels(colours: NDArray[np.uint32]) -> NDArray[np.int16]:
    """Rows of red, green and blue."""
    return (colours[:, None] >> np.array((16, 8, 0), np.uint32) & 0xFF).astype(np.int16)


def _is_alike(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> Flags:
    alike: Flags = abs(channels(first) - channels(second)).max(axis=1) < FAINT
    return alike


def _panels(marks: Marks) -> Indexes:
    """The images and filled shapes."""
    box, most = marks.shape_boxes, min(MOST_PANELS, MOST_PAIRS // len(marks.codes) + 1)
    side = np.minimum(box[:, 2] - box[:, 0], box[:, 3] - box[:, 1])
    places = (~marks.shapes["stroked"] & (side > SMALLEST_PANEL)).nonzero()[0]
    if len(places) > most:
        places = np.sort(places[side[places].argsort(kind="stable")[-most:]])
    return places


def _within(points: Lengths, areas: Boxes) -> Flags:
    """For each point and area, whether the point lies in the area."""
    x, y = points[:, :1], points[:, 1:]
    left, top, right, bottom = areas.T.copy()
    inside: Flags = (x > left) & (x < right) & (y > top) & (y < bottom)
    return inside


def on_any(points: Lengths, areas: Boxes) -> Flags:
    found = np.zeros(len(points), bool)
    for first in range(0, len(areas), MOST_PANELS):
        found |= _within(points, areas[first : first + MOST_PANELS]).any(axis=1)
    return found


def off_page(boxes: Boxes, width: float, height: float) -> Flags:
    outside: Flags = (boxes[:, 2] < 0) | (boxes[:, 3] < 0) | (boxes[:, 0] > width) | (boxes[:, 1] > height)
    return outside
