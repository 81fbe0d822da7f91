"""Thresholding, connected components and ruling lines of a grey picture, and grouping of boxes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.records import Pixels

Indices = NDArray[np.intp]

# The pool of workers is the parallelism.
cv2.setNumThreads(1)

# The paper's shade is taken in squares of this many pixels: wider than any stroke, narrower than a shadow.
PAPER_SQUARE = 16
# Within a square it is the mean of the brightest patch, of which so many fit along a side.
PAPER_STEPS = 5
# Ink is darker than this share of the paper around it, however faint the page. Show-through and grain are not.
FAINTEST_INK = 0.82
# A square whose brightest pixel is this dark holds no paper at all.
DARKEST_PAPER = 60
# The grid of a spreadsheet is lighter than any ink.
FAINTEST_RULE = 0.9
# In heights of a letter. A level rule is longer than the bar over a Devanagari word, and thinner than a headline's I.
SHORTEST_LEVEL_RULE, SHORTEST_UPRIGHT_RULE, THICKEST_RULE = 10, 5, 0.4
# In heights of a letter: an upright rule runs on through a thick stretch shorter than this.
LONGEST_TOUCH = 2


def whiten(image: Pixels, square: int = PAPER_SQUARE) -> Pixels:
    """Divide out the shade of the paper, so that stains, shadows and tinted boxes become white."""
    # The brightest single pixel would be grain, or the halo that sharpening leaves around a letter.
    step = max(square // PAPER_STEPS, 1)
    means = cv2.blur(image, (step, step))[step // 2 :: step, step // 2 :: step]
    if not means.size:
        return image
    reach = square // step
    paper = cv2.dilate(means, np.ones((reach, reach), np.uint8))[reach // 2 :: reach, reach // 2 :: reach].copy()
    paper[paper < DARKEST_PAPER] = 255
    if not paper.size or (paper < 250).mean() < 0.01:
        return image
    return np.asarray(cv2.divide(image, cv2.resize(paper, image.shape[::-1]), scale=255), np.uint8)


def ink_mask(image: Pixels) -> NDArray[np.bool_]:
    """Where a whitened picture has ink, by Otsu's threshold."""
    threshold = cv2.threshold(image, 0, 255, cv2.THRESH_OTSU)[0]
    return image <= min(max(int(threshold), 127), int(255 * FAINTEST_INK))


def group(count: int, first: Indices, second: Indices) -> Indices:
    """Number the connected groups of `count` things, of which first[i] is joined to second[i]."""
    roots = np.arange(count)
    while len(first):
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        first, second = roots[first], roots[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return (np.cumsum(roots == np.arange(count)) - 1)[roots]


def enclose(boxes: Boxes, groups: Indices) -> Boxes:
    """The box around each group of boxes. Groups are numbered from 0 without gaps."""
    if not len(boxes):
        return boxes
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    return np.hstack([np.minimum.reduceat(boxes[order, :2], starts), np.maximum.reduceat(boxes[order, 2:], starts)])


def ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Every (i, n) with starts[i] <= n < starts[i] + counts[i]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


def side_by_side(blots: Boxes) -> tuple[Indices, Indices]:
    """Pairs of blots that follow one another along one of every second row of pixels. A pair may come up again."""
    first_row = np.ceil(blots[:, 1] / 2).astype(np.intp)
    owners, rows = ranges(first_row, np.ceil(blots[:, 3] / 2).astype(np.intp) - first_row)
    order = np.lexsort((blots[owners, 0], rows))
    owners, same_row = owners[order], np.diff(rows[order]) == 0
    return owners[:-1][same_row], owners[1:][same_row]


def find_blots(mask: NDArray[np.bool_]) -> tuple[Boxes, NDArray[np.float64]]:
    """The box and the area, in pixels, of each connected component."""
    # On print, this algorithm takes under half the time of OpenCV's default.
    found = cv2.connectedComponentsWithStatsWithAlgorithm(mask.view(np.uint8), 8, cv2.CV_32S, cv2.CCL_GRANA)
    stats = np.asarray(found[2][1:], np.float32)
    return np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]), stats[:, 4].astype(np.float64)


def find_rules(image: Pixels, letter: float) -> NDArray[np.bool_]:
    """Long thin lines, such as a table's, and a pixel around them. `letter` is a letter's height in pixels."""
    ink = ink_mask(image)
    level, upright = _thin_lines(ink, letter)
    faint_level, faint_upright = _thin_lines(image < FAINTEST_RULE * np.percentile(image[::7, ::7], 70), letter)
    # Blurred letters run together into a faint line too, so that one takes no ink with it.
    return level | upright | faint_upright | (faint_level & ~ink)


def _thin_lines(mask: NDArray[np.bool_], letter: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    level = _long(mask, SHORTEST_LEVEL_RULE * letter, 1)
    upright = _long(mask, 1, SHORTEST_UPRIGHT_RULE * letter)
    if not level.any() and not upright.any():
        return level, upright
    # Where a letter's tail crosses an underline the ink is thick, and stays.
    thick = max(THICKEST_RULE * letter, 4)
    level, thin = level & ~_long(mask & ~upright, 1, thick), upright & ~_long(mask & ~level, thick, 1)
    # What is left of an upright rule where a digit touches it would be read as a minus or a point.
    upright &= ~_long(~thin, 1, LONGEST_TOUCH * letter, at_edge=True)
    return _thickened(level, 1, 3), _thickened(upright, 3, 1)


def _thickened(mask: NDArray[np.bool_], width: int, height: int) -> NDArray[np.bool_]:
    return cv2.dilate(mask.view(np.uint8), np.ones((height, width), np.uint8)).view(np.bool_)


def _long(mask: NDArray[np.bool_], width: float, height: float, at_edge: bool = False) -> NDArray[np.bool_]:
    """The stretches of at least this size (a morphological opening). `at_edge` keeps any that touch the edge."""
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=int(at_edge)).view(np.bool_)
