"""Words that a reader cannot see."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.engines.mupdf.marks import Flags, Indexes, Marks
from pdfassay.engines.mupdf.render import Box, capped_dpi
from pdfassay.engines.mupdf.words import Found

# Draws part of the page in RGB, at a resolution in dpi.
Painter = Callable[[float, Box], NDArray[np.uint8]]

FAINT = 16  # of 255: a smaller difference in every channel, or a smaller opacity, cannot be seen
NEAR_WHITE = 0xF0F0F0
CHECK_DPI, CHECK_PIXELS = 100, 16_000_000
SMALLEST_PANEL = 3.0  # points; anything thinner is a rule, which neither hides nor backs a word
# Words are compared with this many shapes and images, the largest, which bounds the work on maps.
MOST_PANELS, MOST_PAIRS = 500, 10_000_000


def unpainted(marks: Marks, found: Found) -> Flags:
    """Words that leave no ink, as in most OCR layers."""
    blank: Flags = ~marks.style("painted", found.glyphs) | (marks.style("alpha", found.glyphs) < FAINT)
    return blank


def off_page(boxes: Boxes, width: float, height: float) -> Flags:
    outside: Flags = (boxes[:, 2] < 0) | (boxes[:, 3] < 0) | (boxes[:, 0] > width) | (boxes[:, 1] > height)
    return outside


def unseen(marks: Marks, found: Found, blank: Flags, outside: Flags, scan: Boxes, paint: Painter) -> Flags:
    """Words with no contrast, or under something opaque. `scan` holds the images that text may be a layer of.

    The order and colours of what is painted name the suspects, and a render decides.
    """
    boxes = found.words.boxes
    colours, order = marks.style("colour", found.glyphs), marks.style("order", found.glyphs)
    suspects: Flags = blank | (colours & NEAR_WHITE == NEAR_WHITE)
    overwritten: list[int] = []
    places = _panels(marks, min(MOST_PANELS, MOST_PAIRS // len(boxes) + 1))
    if len(places):
        under = _within(boxes, marks.shape_boxes[places])
        words = under.any(axis=1).nonzero()[0]
        top = marks.shapes[places[len(places) - 1 - under[words, ::-1].argmax(axis=1)]]
        plain = ~top["image"] & (top["alpha"] == 0xFF)
        rectangle = plain & top["rectangle"]
        covered = top["order"] > order[words]
        alike = plain & (_distance(colours[words], top["colour"].copy()) < FAINT)
        suspects[words] = blank[words] | (covered & (top["image"] | plain)) | alike | (suspects[words] & ~rectangle)
        overwritten = _overwritten(found, order[words], words, top["order"], covered & rectangle & ~blank[words])
    suspects &= ~outside
    if len(scan) and np.count_nonzero(suspects):
        suspects &= ~on_any(boxes, scan)
    if np.count_nonzero(suspects):
        suspects[suspects] = _flat(boxes[suspects], paint)
    suspects[overwritten] = True
    return suspects


def _overwritten(found: Found, painted: Indexes, words: Indexes, places: Indexes, covered: Flags) -> list[int]:
    """Words that were blanked out and typed over. A render shows ink there, but it is the new text's.

    Word words[i] is painted in turn painted[i], on a panel that is painted in turn places[i].
    """
    if not np.count_nonzero(covered):
        return []
    boxes = found.words.boxes
    gone: list[int] = []
    for place in np.unique(places[covered]).tolist():
        here = places == place
        new = boxes[words[here & (painted > place)]][:MOST_PANELS]
        old = words[here & covered]
        gone += old[_overlaps(boxes[old], new).any(axis=1)].tolist()
    return gone


def _overlaps(boxes: Boxes, others: Boxes) -> Flags:
    """For each box and other, whether the other reaches well into the box."""
    left, top, right, bottom = boxes.T[:, :, None]
    least = 0.3 * np.minimum(right - left, bottom - top)
    across = np.minimum(right, others[:, 2]) - np.maximum(left, others[:, 0])
    down = np.minimum(bottom, others[:, 3]) - np.maximum(top, others[:, 1])
    both: Flags = (across > least) & (down > least)
    return both


def _distance(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[np.int16]:
    """The largest difference in red, green or blue."""
    apart = abs(first.view(np.uint8).astype(np.int16) - second.view(np.uint8))
    largest: NDArray[np.int16] = apart.reshape(-1, 4)[:, :3].max(axis=1)
    return largest


def _panels(marks: Marks, most: int) -> Indexes:
    """The images and filled shapes."""
    box = marks.shape_boxes
    side = np.minimum(box[:, 2] - box[:, 0], box[:, 3] - box[:, 1])
    places = (~marks.shapes["stroked"] & (side > SMALLEST_PANEL)).nonzero()[0]
    if len(places) > most:
        places = np.sort(places[side[places].argsort(kind="stable")[-most:]])
    return places


def _within(boxes: Boxes, areas: Boxes) -> Flags:
    """For each box and area, whether the middle of the box lies in the area."""
    x, y = (boxes[:, 0:1] + boxes[:, 2:3]) / 2, (boxes[:, 1:2] + boxes[:, 3:4]) / 2
    left, top, right, bottom = areas.T.copy()
    inside: Flags = (x > left) & (x < right) & (y > top) & (y < bottom)
    return inside


def on_any(boxes: Boxes, areas: Boxes) -> Flags:
    found = np.zeros(len(boxes), bool)
    for first in range(0, len(areas), MOST_PANELS):
        found |= _within(boxes, areas[first : first + MOST_PANELS]).any(axis=1)
    return found


def _flat(boxes: Boxes, paint: Painter) -> list[bool]:
    """Whether each box is of one colour, but for rules that run right across it."""
    left, top = np.maximum(boxes[:, :2].min(axis=0), 0).tolist()
    right, bottom = boxes[:, 2:].max(axis=0).tolist()
    dpi = capped_dpi(right - left, bottom - top, CHECK_DPI, CHECK_PIXELS)
    picture, scale = paint(dpi, (left, top, right, bottom)), dpi / 72
    pixels = np.maximum((boxes - (left, top, left, top)) * scale, 0).round().astype(np.intp)
    flat = []
    for x0, y0, x1, y1 in pixels.tolist():
        margin = (y1 - y0) // 6  # the lines above and below reach this far in
        patch = picture[y0 + margin : y1 - margin, x0:x1]
        flat.append(min(patch.shape[:2]) > 1 and int(np.ptp(patch, axis=1).max()) < FAINT)
    return flat
