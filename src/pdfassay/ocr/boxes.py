"""How boxes lie on one another."""

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, Floats
from pdfassay.ocr.components import enclose, group
from pdfassay.page.model import Reading

# Cells along the longer side of the grid that areas are counted on: under two points each on a usual page.
GRID = 500
# Comparing each box with each is quick up to here.
MOST_JOINED = 1000
# So many boxes are compared with all others at a time, which bounds memory.
BATCH = 200


def covered_share(boxes: Boxes, covers: Boxes) -> Floats:
    """The share of each box that lies under any of the covers, in time linear in their number."""
    if not len(boxes) or not len(covers):
        return np.zeros(len(boxes), np.float32)
    origin = boxes[:, :2].min(axis=0)
    extent = boxes[:, 2:].max(axis=0) - origin
    cell = max(float(extent.max()), 1.0) / GRID
    columns, rows = (extent / cell).astype(int) + 2

    def cells(some: Boxes) -> NDArray[np.intp]:
        corners = np.floor((some - np.tile(origin, 2)) / cell).astype(np.intp) + np.array([0, 0, 1, 1])
        return np.asarray(np.clip(corners, 0, [columns, rows, columns, rows]), np.intp)

    under = np.zeros((rows, columns), np.uint8)
    for left, top, right, bottom in cells(covers).tolist():
        under[top:bottom, left:right] = 1
    sums = cv2.integral(under)
    left, top, right, bottom = cells(boxes).T
    area = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    shares: Floats = (area / np.maximum((right - left) * (bottom - top), 1)).astype(np.float32)
    return shares


def has_middle_in(boxes: Boxes, box: Boxes) -> NDArray[np.bool_]:
    """Which boxes have their middle inside the one box."""
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.asarray(((middles > box[..., :2]) & (middles < box[..., 2:])).all(axis=1))


def grow(boxes: Boxes, x: float, y: float) -> Boxes:
    return boxes + np.array([-x, -y, x, y], np.float32)


def around(boxes: Boxes) -> Boxes:
    """The one box around some boxes."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])[None]


def areas(boxes: Boxes) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def into_lines(boxes: Boxes, gap: float) -> Boxes:
    """Join level boxes that stand side by side at most `gap` apart. The lines come from top to bottom."""
    lines: list[list[float]] = []
    open_lines: list[list[float]] = []
    for left, top, right, bottom in boxes[np.argsort(boxes[:, 0], kind="stable")].tolist():
        open_lines = [line for line in open_lines if left - line[2] <= gap]
        for line in open_lines:
            if min(bottom, line[3]) - max(top, line[1]) > 0.6 * min(bottom - top, line[3] - line[1]):
                line[1:] = min(top, line[1]), max(right, line[2]), max(bottom, line[3])
                break
        else:
            lines.append([left, top, right, bottom])
            open_lines.append(lines[-1])
    return np.array(sorted(lines, key=lambda line: line[1]), np.float32).reshape(-1, 4)


def joined(boxes: Boxes) -> Boxes:
    """One box around each group of boxes that touch, as the strips and tiles of one picture do."""
    if len(boxes) > MOST_JOINED:
        return around(boxes)
    wider = grow(boxes, 1, 1)
    touching = ((wider[:, None, :2] <= boxes[None, :, 2:]) & (wider[:, None, 2:] >= boxes[None, :, :2])).all(axis=2)
    return enclose(boxes, group(len(boxes), *np.nonzero(touching)))


def line_boxes(reading: Reading, lines: list[int]) -> dict[int, Boxes]:
    """The place of each of these lines, counted from 1, with room for letters that a layer's boxes cut off."""
    found = {}
    for line in lines:
        if len(boxes := reading.boxes[reading.word_lines == line]):
            height = float(np.median((boxes[:, 2:] - boxes[:, :2]).min(axis=1)))
            found[line] = grow(around(boxes), height / 2, height / 8)
    return found


def shared_sides(boxes: Boxes, others: Boxes) -> tuple[Floats, Floats]:
    """The width and the height that each box, in a row, shares with each of the others."""
    left, top = (np.maximum.outer(boxes[:, side], others[:, side]) for side in (0, 1))
    right, bottom = (np.minimum.outer(boxes[:, side], others[:, side]) for side in (2, 3))
    return np.maximum(right - left, 0), np.maximum(bottom - top, 0)


def most_overlapped(boxes: Boxes, others: Boxes) -> NDArray[np.intp]:
    """For each box, the index of the other box that it shares most with, or -1 where none is level with it."""
    found = np.full(len(boxes), -1, np.intp)
    for start in range(0, len(boxes) if len(others) else 0, BATCH):
        some = boxes[start : start + BATCH]
        wide, high = shared_sides(some, others)
        lower = np.minimum.outer(some[:, 3] - some[:, 1], others[:, 3] - others[:, 1])
        united = np.add.outer(areas(some), areas(others)) - wide * high
        shares = wide * high / np.maximum(united, 1e-6) * (high > 0.5 * lower)
        found[start : start + BATCH] = np.where(shares.max(axis=1) > 0, shares.argmax(axis=1), -1)
    return found
