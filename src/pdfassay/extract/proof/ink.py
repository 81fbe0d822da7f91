"""Ink among the text that no glyph accounts for: a drawn sign, a box with its tick, words as outlines or a picture."""

from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes
from pdfassay.engines.mupdf.fonts import EM, Bitmap, trimmed
from pdfassay.engines.mupdf.glyphs import SPACE, SQUARE
from pdfassay.engines.mupdf.hidden import channels, is_white, on_any
from pdfassay.engines.mupdf.marks import MIDDLE, PROVED, Doubt, Marks
from pdfassay.engines.mupdf.patches import Painter, Patch
from pdfassay.engines.recogniser import recognise
from pdfassay.extract.proof.glyphs import SIGNS, read_glyph
from pdfassay.page.reasons import Reason

# In ems of the text.
TALLEST = 2.2
SIGN_WIDTH, WORD_HEIGHT = 1.2, 0.4  # a wider or a lower mark is not of that kind
BOX_SIDES = (0.5, 2.0)
TOUCHING, WORD_SPACE, LABEL_GAP, NEXT_LINES = 0.2, 0.7, 2.5, 4.0
LINE_WIDTH = 8
STACKED = 0.8  # the next line is further off
HAIRLINE = 0.1
MARGIN = 0.12  # of blank paper, which sets a mark off from a rule or a drawing

SMALLEST_EM = 4.0  # points
CONTRAST, LIKE_COLOUR = 64, 96  # of 255
LEGIBLE = 0.9  # the recogniser's mean probability
MOST_MARKS = 400  # on a page; more are a map or a chart
GRID, MOST_CELLS = 2, 4_000_000  # cells to the point, for grouping shapes


class Row(NamedTuple):
    """The nearest glyph on each side of a mark, or -1, and how far off it is, in ems."""

    before: int
    after: int
    gap_before: float
    gap_after: float

    @property
    def nearest(self) -> int:
        return self.before if self.gap_before < self.gap_after else self.after

    @property
    def gap(self) -> float:
        return min(self.gap_before, self.gap_after)


class Ink(NamedTuple):
    """A mark that stands clear on its background."""

    bitmap: Bitmap  # placed from the top left of `frame`
    frame: Box
    colour: NDArray[np.int16]


def read_ink(painter: Painter, marks: Marks) -> Marks:
    """The marks with what could be read of such ink. The words beside what could not are doubted."""
    text = ((marks.codes != SPACE) & (marks.spans["dx"] >= SQUARE)[marks.span]).nonzero()[0]
    if not len(text) or not len(marks.shapes):
        return marks
    em = max(float(np.median(marks.style("size", text))), SMALLEST_EM)
    groups = _groups(marks, em)
    if not 0 < len(groups) <= MOST_MARKS:
        return marks
    buttons = []
    for box in map(tuple, groups.tolist()):
        width, height = (box[2] - box[0]) / em, (box[3] - box[1]) / em
        row = _row(marks, box, em)
        is_square = (
            BOX_SIDES[0] < min(width, height) <= max(width, height) < min(BOX_SIDES[1], 1.4 * min(width, height))
        )
        if is_square and row.gap < LABEL_GAP and (sign := _button(_draw(painter, box, em))):
            buttons.append((sign, box))
        elif width <= SIGN_WIDTH:
            marks = _read_sign(painter, marks, box, row)
        elif height >= WORD_HEIGHT and _is_in_text(marks, box, row, em):
            marks = _read_words(painter, marks, box, row, em)
    # Empty squares and rings alone are bullets, or the keys of a legend.
    if any(sign in "☒◉" for sign, _ in buttons):
        for sign, box in buttons:
            marks = marks.with_text(f" {sign} ", box, PROVED)
    return marks


def _groups(marks: Marks, em: float) -> Boxes:
    """The boxes of small shapes and images that stand side by side with no glyph among them, from the top down."""
    shapes, boxes = marks.shapes, marks.shape_boxes
    width, height = (boxes[:, 2:] - boxes[:, :2]).T / em
    may_be_words = (height >= WORD_HEIGHT) & (shapes["image"] | ~(shapes["rectangle"] | shapes["stroked"]))
    small = (height <= TALLEST) & ((width <= TALLEST) | may_be_words) & (np.minimum(width, height) >= 0)
    boxes = boxes[small & (shapes["image"] | ~is_white(shapes["colour"]))]
    if not len(boxes):
        return boxes
    origin = boxes[:, :2].min(axis=0)
    scale = min(GRID, np.sqrt(MOST_CELLS / np.prod(boxes[:, 2:].max(axis=0) - origin + em)))
    cells = ((boxes - np.tile(origin, 2) + (0, 0, 2 * TOUCHING * em, 0)) * scale).astype(np.intp)
    grid = np.zeros(cells[:, :1:-1].max(axis=0) + 1, np.uint8)
    for left, top, right, bottom in cells.tolist():
        grid[top : bottom + 1, left : right + 1] = 1
    count, labels = cv2.connectedComponents(grid)
    group = labels[cells[:, 1], cells[:, 0]] - 1
    low, high = np.full((count - 1, 2), np.inf, np.float32), np.zeros((count - 1, 2), np.float32)
    np.minimum.at(low, group, boxes[:, :2])
    np.maximum.at(high, group, boxes[:, 2:])
    groups = np.hstack((low, high))[high[:, 1] - low[:, 1] <= TALLEST * em][: MOST_MARKS + 1]
    centres = marks.centres[marks.codes != SPACE]
    return groups[[not on_any(centres, box[None]).any() for box in groups]]


def _row(marks: Marks, box: Box, em: float) -> Row:
    """The glyphs of the line whose height holds the mark."""
    left, top, right, bottom = box
    base, size = marks.origins[:, 1], marks.spans["size"][marks.span]
    level = (marks.codes != SPACE) & (marks.spans["dx"] >= SQUARE)[marks.span]
    level &= (top > base - 1.3 * size) & (bottom < base + 0.5 * size) & (top < base) & (bottom > base - 0.7 * size)
    is_before = marks.centres[:, 0] < (left + right) / 2
    before = np.where(level & is_before, left - marks.boxes[:, 2], np.inf)
    after = np.where(level & ~is_before, marks.boxes[:, 0] - right, np.inf)
    first, second = (int(gaps.argmin()) if np.isfinite(gaps.min()) else -1 for gaps in (before, after))
    return Row(first, second, float(before.min()) / em, float(after.min()) / em)


def _is_in_text(marks: Marks, box: Box, row: Row, em: float) -> bool:
    """Whether drawn words go on from typeset ones, fill a cell among them, or are a line of their column.

    The labels of a chart do not.
    """
    x, y = marks.centres.T
    near = (x > box[0]) & (x < box[2]) & (abs(y - (box[1] + box[3]) / 2) < NEXT_LINES * em) & (marks.codes != SPACE)
    if row.gap < WORD_SPACE or (row.nearest >= 0 and near.any()):
        return True
    return bool(box[2] - box[0] > LINE_WIDTH * em and np.count_nonzero(near) > LINE_WIDTH)


def _is_over_or_under(marks: Marks, box: Box, row: Row, em: float) -> bool:
    """Whether a mark shares its place with a glyph, as the bar of a fraction or an accent does."""
    x, y = marks.centres.T
    stacked = (x > box[0]) & (x < box[2]) & (abs(y - (box[1] + box[3]) / 2) < STACKED * em) & (marks.codes != SPACE)
    return bool(stacked.any()) or row.gap < -TOUCHING


def _draw(painter: Painter, box: Box, em: float) -> Ink | None:
    """None for a mark that does not show, or that runs on into other ink."""
    margin = MARGIN * em
    frame = (box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin)
    (patch,) = painter.patches(np.array([frame], np.float32), 72 * EM / em, text=False)
    if min(patch.shape[:2]) < 3:
        return None
    contrast = abs(patch.astype(np.int16) - patch[0, 0]).max(axis=2)
    strongest = int(contrast.max())
    if strongest < CONTRAST or max(contrast[[0, -1]].max(), contrast[:, [0, -1]].max()) > strongest / 4:
        return None
    bitmap = trimmed((contrast * (255 / strongest)).astype(np.uint8), 0, 0)
    return bitmap and Ink(bitmap, frame, _strongest_colour(patch, contrast))


def _strongest_colour(patch: Patch, contrast: NDArray[np.int16]) -> NDArray[np.int16]:
    colour: NDArray[np.int16] = patch.reshape(-1, 3)[contrast.argmax()].astype(np.int16)
    return colour


def _read_sign(painter: Painter, marks: Marks, box: Box, row: Row) -> Marks:
    """A mark in the colour of the text, inside a line or against a digit."""
    near = row.nearest
    is_inside = max(row.gap_before, row.gap_after) < WORD_SPACE
    if not (is_inside or (row.gap < 2 * TOUCHING and chr(marks.codes[near]).isdigit())):
        return marks
    em, base = max(float(marks.style("size", np.array(near))), SMALLEST_EM), float(marks.origins[near, 1])
    width, height = (box[2] - box[0]) / em, (box[3] - box[1]) / em
    is_table_rule = width < HAIRLINE and height > 1
    ink = None if is_table_rule or _is_over_or_under(marks, box, row, em) else _draw(painter, box, em)
    if ink is None or abs(ink.colour - channels(marks.style("colour", np.array([near])))).max() > LIKE_COLOUR:
        return marks
    # TeX draws its underscore as a rule.
    is_underscore = height < HAIRLINE < width and box[1] > base - HAIRLINE * em
    placed = ink.bitmap._replace(top=ink.bitmap.top - round((base - ink.frame[1]) * EM / em))
    sign = "_" if is_underscore else read_glyph(placed)
    if sign is None:
        return _doubted(marks, row)
    if not (sign.isalnum() or sign in SIGNS or (is_underscore and is_inside)):
        return marks  # a bullet, an arrow or the key of a legend
    if not is_inside and row.gap > TOUCHING:
        return _doubted(marks, row)
    # It reaches to the glyphs that it touches, and takes the place of any space between them.
    left = marks.boxes[row.before, 2] if row.gap_before <= TOUCHING else box[0]
    right = marks.boxes[row.after, 0] if row.gap_after <= TOUCHING else box[2]
    place = (left, base - 2 * MIDDLE * em, right, base)
    replaced = (marks.codes == SPACE) & on_any(marks.centres, np.array([place], np.float32))
    return marks.take((~replaced).nonzero()[0]).with_text(sign, place, PROVED)


def _doubted(marks: Marks, row: Row) -> Marks:
    marks.checks[row.nearest] = marks.check_for(Doubt(Reason.UNREAD_INK))
    return marks


def _read_words(painter: Painter, marks: Marks, box: Box, row: Row, em: float) -> Marks:
    """What the recogniser reads is served, and doubted, since it is no glyph's."""
    ink = _draw(painter, box, em)
    if ink is None:
        return marks
    characters = recognise(255 - np.pad(ink.bitmap.ink, len(ink.bitmap.ink) // 5)).characters()
    words = [
        "".join(c.text for c in run) for blank, run in groupby(characters, lambda c: c.text.isspace()) if not blank
    ]
    if sum(map(str.isalnum, "".join(words))) > 1 and np.mean([c.probability for c in characters]) >= LEGIBLE:
        return marks.with_text(" ".join(words), box, marks.check_for(Doubt(Reason.UNPROVED_GLYPH)))
    return _doubted(marks, row) if max(row.gap_before, row.gap_after) < WORD_SPACE else marks


def _button(ink: Ink | None) -> str | None:
    """The character for a square or a ring that is empty or has a mark in it."""
    if ink is None:
        return None
    dark = np.pad(ink.bitmap.ink > 127, 1).astype(np.uint8)
    _, paper = cv2.connectedComponents(1 - dark, connectivity=4)
    body, dark = (paper != paper[0, 0])[1:-1, 1:-1], dark[1:-1, 1:-1]
    # A letter does not fill its box as well, and a solid key encloses no paper.
    if body.mean() < 0.7 or dark.sum() > 0.75 * body.sum():
        return None
    height, width = dark.shape
    is_on = dark[height // 3 : -height // 3, width // 3 : -width // 3].mean() > 0.1
    corners = sum(body[y, x] for y in (height // 10, -1 - height // 10) for x in (width // 10, -1 - width // 10))
    return ("☐☒" if corners >= 2 else "○◉")[int(is_on)]
