"""Connected patches of ink in a picture."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pdfassay.arrays import Boxes
from pdfassay.ocr.records import Pixels

Indices = NDArray[np.intp]

# The paper's shade is taken in squares of this many pixels: wider than any stroke, narrower than a shadow.
PAPER_SQUARE = 16
# Ink is darker than this share of the paper around it, however faint the page. Show-through and grain are not.
FAINTEST_INK = 0.82
# A square whose brightest pixel is this dark holds no paper at all.
DARKEST_PAPER = 60
# The grid of a spreadsheet is lighter than any ink.
FAINTEST_RULE = 0.9
# In heights of a letter. A level rule is longer than the bar over a Devanagari word, and thinner than a headline's I.
SHORTEST_LEVEL_RULE, SHORTEST_UPRIGHT_RULE, THICKEST_RULE = 10, 5, 0.4


def whiten(image: Pixels, square: int = PAPER_SQUARE) -> Pixels:
    """Divide out the shade of the paper, so that stains, shadows and tinted boxes become white."""
    height, width = image.shape
    padded = np.pad(image, ((0, -height % square), (0, -width % square)), mode="edge")
    rows = padded.reshape(-1, square, padded.shape[1]).max(axis=1)
    paper = rows.reshape(len(rows), -1, square).max(axis=2)
    paper[paper < DARKEST_PAPER] = 255
    if (paper < 250).mean() < 0.01:
        return image
    smooth = Image.fromarray(paper).resize(padded.shape[::-1], Image.Resampling.BILINEAR)
    whitened = image.astype(np.uint16) * 255 // np.asarray(smooth)[:height, :width]
    return np.asarray(np.minimum(whitened, 255), np.uint8)


def ink_mask(image: Pixels) -> NDArray[np.bool_]:
    """Where a whitened picture has ink, by Otsu's threshold."""
    counts = np.array(Image.fromarray(image).histogram(), float)
    dark, dark_sum = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    between = (dark_sum[-1] * dark - dark_sum * dark[-1]) ** 2 / np.maximum(dark * (dark[-1] - dark), 1)
    return image <= min(max(int(between.argmax()), 127), int(255 * FAINTEST_INK))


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
    """The box and the area, in pixels, of each patch of touching ink. Runs of ink are joined from row to row."""
    stride = mask.shape[1] + 2
    starts, ends = _stretches(mask)
    first_below = np.searchsorted(ends, starts + stride)
    past_below = np.searchsorted(starts, ends + stride, side="right")
    blots = group(len(starts), *ranges(first_below, past_below - first_below))
    rows, lefts = np.divmod(starts, stride)
    runs = np.stack([lefts, rows, lefts + ends - starts, rows + 1], axis=1).astype(np.float32)
    return enclose(runs, blots), np.bincount(blots, ends - starts).astype(np.float64)


def find_rules(image: Pixels, letter: float) -> NDArray[np.bool_]:
    """Long thin lines, such as a table's, and a pixel around them. `letter` is a letter's height in pixels."""
    ink = ink_mask(image)
    level, upright = _thin_lines(ink, letter)
    faint_level, faint_upright = _thin_lines(image < FAINTEST_RULE * np.percentile(image[::7, ::7], 70), letter)
    # Blurred letters run together into a faint line too, so that one takes no ink with it.
    return level | upright | faint_upright | (faint_level & ~ink)


def _thin_lines(mask: NDArray[np.bool_], letter: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    level = _long(mask, SHORTEST_LEVEL_RULE * letter)
    upright = _long(mask.T, SHORTEST_UPRIGHT_RULE * letter).T
    if not level.any() and not upright.any():
        return level, upright
    # Where a letter's tail crosses an underline the ink is thick, and stays.
    thick = max(THICKEST_RULE * letter, 4)
    level, upright = level & ~_long((mask & ~upright).T, thick).T, upright & ~_long(mask & ~level, thick)
    return _thickened(level), _thickened(upright.T).T


def _thickened(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    padded = np.pad(mask, ((1, 1), (0, 0)))
    return padded[:-2] | mask | padded[2:]


def _stretches(mask: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """Where each row's stretches of ink start and end, counted through rows that are two pixels longer."""
    flat = np.pad(mask, ((0, 0), (1, 1))).ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    return edges[::2], edges[1::2]


def _long(mask: NDArray[np.bool_], length: float) -> NDArray[np.bool_]:
    starts, ends = _stretches(mask)
    long = ends - starts >= length
    found = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    found.ravel()[ranges(starts[long], (ends - starts)[long])[1]] = True
    return found[:, :-2]
