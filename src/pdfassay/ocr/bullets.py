"""The bullets of a list, which readers take for e, 0 or 1, and join to the number after them.

They are found by their ink, hidden from the readers, and put back among the words.
"""

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import shared_sides
from pdfassay.ocr.components import side_by_side
from pdfassay.ocr.words import join, pick, renumbered
from pdfassay.page.model import Words

BULLET = "•"
# In heights of a letter: a bullet's sides, the spaces after and before it, and how far out of line a list's may stand.
SIDES, SPACE, MARGIN, OUT_OF_LINE = (0.45, 1.2), (0.45, 5), 3, 0.5
# It fills this share of its box, and neither side is longer than so many times the other.
SOLID, ROUND = 0.72, 1.3


def find_bullets(blots: Boxes, areas: NDArray[np.float64], size: float) -> Boxes:
    """Solid dots or squares, one under another, each at an end of a row of level print. The page may be upside down."""
    is_print = (blots[:, 2:] - blots[:, :2]).max(axis=1) > SIDES[0] * size / 2
    blots, areas = blots[is_print], areas[is_print]
    short, long = np.sort(blots[:, 2:] - blots[:, :2]).T
    is_dot = (short >= SIDES[0] * size) & (long <= np.minimum(SIDES[1] * size, ROUND * short))
    is_dot &= areas >= SOLID * short * long
    a, b = side_by_side(blots)
    between, gaps = (blots[b, 0] - blots[a, 2]) / size, np.full((2, len(blots)), np.inf)
    np.minimum.at(gaps[0], b, between)
    np.minimum.at(gaps[1], a, between)
    near, far = np.sort(gaps, axis=0)
    opens = is_dot & (near >= SPACE[0]) & (near <= SPACE[1]) & (far > np.maximum(2 * near, MARGIN))
    dots = blots[opens][np.argsort(blots[opens, 0])]
    in_line = np.diff(dots[:, 0], prepend=-np.inf, append=np.inf) < OUT_OF_LINE * size
    bullets: Boxes = dots[in_line[1:] | in_line[:-1]]
    # Where most such dots stand elsewhere in the text, they are a typewriter's stops or letters filled with ink.
    return bullets if 3 * len(bullets) > 2 * np.count_nonzero(is_dot & (near <= SPACE[1])) else bullets[:0]


def with_bullets(words: Words, bullets: Boxes) -> Words:
    """Each bullet goes before the nearest word to its right, on that word's line."""
    if not len(bullets) or not words.text:
        return words
    gaps = words.boxes[:, 0] - bullets[:, :1]
    gaps[(gaps < 0) | (shared_sides(bullets, words.boxes)[1] == 0)] = np.inf
    has_text = np.isfinite(gaps.min(axis=1))
    following, boxes = gaps.argmin(axis=1)[has_text], bullets[has_text]
    boxes[:, 1::2] = words.boxes[following, 1::2]
    added = Words([BULLET] * len(boxes), boxes, words.lines[following], np.full(len(boxes), 100, np.float32))
    return renumbered(pick(join([added, words]), np.argsort([*following, *range(len(words.text))], kind="stable")))
