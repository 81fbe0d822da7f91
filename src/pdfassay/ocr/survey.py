"""What a picture of a page holds before anything is read: where the print is, its size, direction and skew."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, Floats, no_boxes
from pdfassay.ocr.boxes import around, covered_share, grow
from pdfassay.ocr.bullets import find_bullets
from pdfassay.ocr.components import Indices, enclose, find_blots, group, ink_mask, side_by_side, whiten
from pdfassay.ocr.records import Pixels, Survey
from pdfassay.page.model import Reading
from pdfassay.page.scores import Ink

# Letters are between these heights, in pixels of the survey. Less is grain or halftone, more is a picture.
SMALLEST_LETTER, LARGEST_LETTER = 4, 160
# Letters that touch form one blot, up to this many times as long as it is high. A longer one is a rule.
LONGEST_BLOT = 14
# Neighbours in a line differ in height by less than this factor, and stand at most this many heights apart.
HEIGHT_RATIO, WIDEST_GAP = 2.3, 1.3
# In heights of a letter: the shortest row of blots that is print, a space in it, and the longest run cut from it.
SHORTEST_ROW, SPACE, LONGEST_RUN = 2.0, 0.55, 10
# A leader is at least this many dots, evenly spaced, each at most this share of a letter's height.
LEADER_DOTS, DOT = 5, 0.55
# Share of the ink in a run's box that is its own letters. Dots, accents and the next line's tails are the rest.
PURITY = 0.7
# Mean width of a character, in heights of a letter, over book, typewriter and report type.
CHARACTER_WIDTH = 0.85
MAX_SKEW = 20.0
MARGIN = 0.08
# Less print than this, in characters, is a label or dirt.
LITTLE_PRINT = 20
# A passage has this share of its ink in print, and so many characters.
MOSTLY_PRINT, SHORTEST_PASSAGE = 0.4, 40
TRANSPOSED = [1, 0, 3, 2]


class _Runs(NamedTuple):
    boxes: Boxes
    characters: Floats
    members: NDArray[np.bool_]  # which letters stand in a run
    size: float | None


def survey(image: Pixels, scale: float, corner: tuple[float, float] = (0, 0)) -> Survey:
    """Look over a picture with `scale` pixels to the point. Print is a row of blots of like size, close together."""
    mask = ink_mask(whiten(image))
    blots, areas = find_blots(mask)
    sides = blots[:, 2:] - blots[:, :2]
    short, long = sides.min(axis=1), sides.max(axis=1)
    is_letter = (long > SMALLEST_LETTER) & (short <= LARGEST_LETTER) & (long <= LONGEST_BLOT * np.maximum(short, 2))
    letters, inks = blots[is_letter], areas[is_letter]
    across, down = _neighbours(letters), _neighbours(letters[:, TRANSPOSED])
    # Letters stand closer to their neighbours in the line than to those in the next line.
    lean = np.sign(_nearest(len(letters), *down) - _nearest(len(letters), *across))
    level = _runs(letters, inks, across, lean, mask)
    upright = _runs(letters[:, TRANSPOSED], inks, down, np.where(level.members, -1, -lean), mask.T)
    sideways = bool(upright.members.sum() > level.members.sum())
    main, printed = upright if sideways else level, level.members | upright.members
    loose = ~printed & (short[is_letter] > 1)
    lone = _lone(letters[loose], inks[loose], main.size, sideways, mask)
    large = blots[is_letter & (long > 2 * SMALLEST_LETTER) & (short > 1)]
    turn = TRANSPOSED if sideways else slice(None)

    def placed(boxes: Boxes) -> Boxes:
        return np.asarray(boxes / scale + np.tile(corner, 2), np.float32)

    return Survey(
        runs=placed(np.vstack([level.boxes, upright.boxes[:, TRANSPOSED]])),
        characters=np.concatenate([level.characters, upright.characters]),
        marks=placed(lone),
        blots=placed(around(large) if len(large) else large),
        leaders=placed(_leaders(blots[:, turn], main.size or 0)[:, turn]),
        bullets=placed(find_bullets(blots[:, turn], areas, main.size)[:, turn] if main.size else no_boxes()),
        type_size=main.size / scale if main.size else None,
        sideways=sideways,
        skew=_skew(letters[main.members], sideways),
        print_share=float(inks[printed].sum() / image.size),
        other_share=_other_share(mask, letters[printed], inks[printed]),
    )


def measure_ink(found: Survey, reading: Reading) -> Ink:
    """How much print the page holds, and how much of it lies under a reading's words, where those have boxes."""
    total = float(found.characters.sum())
    if not total or not (reading.text.strip() or has_print(found)):
        return Ink(0.0)
    is_placed = len(reading.boxes) or not reading.text
    covered = float(read_share(found, reading.boxes) @ found.characters) / total if is_placed else None
    return Ink(found.print_share, covered, total)


def read_share(found: Survey, words: Boxes) -> Floats:
    """For each run of print, the share of it that words cover. Spaces between words count as covered."""
    reach = (words[:, 2:] - words[:, :2]).min(axis=1, keepdims=True) * np.float32(0.5)
    return covered_share(found.runs, np.hstack([words[:, :2] - reach, words[:, 2:] + reach]))


def _neighbours(letters: Boxes) -> tuple[Indices, Indices, Floats]:
    """Pairs of blots that follow one another from left to right as letters do, and the gap in each pair."""
    left, top, right, bottom = letters.T
    height = bottom - top
    a, b = side_by_side(letters)
    low, high = np.minimum(height[a], height[b]), np.maximum(height[a], height[b])
    gap = left[b] - right[a]
    shared = np.minimum(bottom[a], bottom[b]) - np.maximum(top[a], top[b])
    alike = (low >= SMALLEST_LETTER) & (high <= HEIGHT_RATIO * low) & (shared >= 0.6 * low)
    close = alike & (gap <= WIDEST_GAP * high) & (gap >= -0.3 * low)
    return a[close], b[close], gap[close]


def _nearest(count: int, first: Indices, second: Indices, gaps: Floats) -> Floats:
    nearest = np.full(count, 1e6, np.float32)
    np.minimum.at(nearest, first, gaps)
    np.minimum.at(nearest, second, gaps)
    return nearest


def _runs(
    letters: Boxes,
    inks: NDArray[np.float64],
    pairs: tuple[Indices, Indices, Floats],
    lean: Floats,
    mask: NDArray[np.bool_],
) -> _Runs:
    """The print that runs from left to right, cut at its spaces, and so short that a tilt hardly widens its boxes."""
    heights, middles = letters[:, 3] - letters[:, 1], (letters[:, 0] + letters[:, 2]) / 2
    rows = group(len(letters), pairs[0], pairs[1])
    left, _, right, _ = enclose(letters, rows).T
    counts, length = np.bincount(rows), right - left
    size = np.bincount(rows, heights) / counts
    long_enough = (counts >= 2) & (length >= np.where(counts == 2, 2, 1) * SHORTEST_ROW * size)
    chosen = np.flatnonzero((long_enough & (np.bincount(rows, lean) > 0.3 * counts))[rows])

    tight = pairs[2] < SPACE * size[rows[pairs[0]]]
    words = group(len(letters), pairs[0][tight], pairs[1][tight])
    left, _, right, _ = enclose(letters, words)[words].T
    parts = np.ceil((right - left) / size[rows] / LONGEST_RUN)
    part = ((middles - left) / (right - left) * parts).astype(np.intp)
    runs = np.unique((words * (part.max(initial=0) + 1) + part)[chosen], return_inverse=True)[1]
    boxes, size = enclose(letters[chosen], runs), np.bincount(runs, heights[chosen]) / np.bincount(runs)
    length, thickness = (boxes[:, 2:] - boxes[:, :2]).T
    # Hatching and coastlines also fall into rows, but those wander, and other strokes cross them.
    is_print = (thickness <= 2.6 * size + 0.1 * length) & _pure(boxes, np.bincount(runs, inks[chosen]), mask)
    members = np.zeros(len(letters), bool)
    members[chosen[is_print[runs]]] = True
    characters = (length / size / CHARACTER_WIDTH)[is_print].astype(np.float32)
    return _Runs(boxes[is_print], characters, members, _type_size(letters[members], inks[members]))


def _type_size(letters: Boxes, inks: NDArray[np.float64]) -> float | None:
    """The median height of the letters, unless that is the height of the dots of leaders, which can outnumber them."""
    if not len(letters):
        return None
    widths, heights = (letters[:, 2:] - letters[:, :2]).T
    is_dot = (inks > 0.65 * widths * heights) & (np.abs(np.log(widths / heights)) < 0.4)
    others = heights[~is_dot] if not is_dot.all() else heights
    return float(np.median(heights[heights >= 0.6 * np.median(others)]))


def _lone(
    blots: Boxes, inks: NDArray[np.float64], size: float | None, sideways: bool, mask: NDArray[np.bool_]
) -> Boxes:
    """Groups of blots too short to be a run, that have a letter's height and stand clear: a number in a table."""
    if sideways:
        return _lone(blots[:, TRANSPOSED], inks, size, False, mask.T)[:, TRANSPOSED]
    heights = blots[:, 3] - blots[:, 1]
    fits = (heights >= 0.75 * size) & (heights <= 2.5 * size) if size else heights >= 2 * SMALLEST_LETTER
    blots, inks = blots[fits], inks[fits]
    groups = group(len(blots), *_neighbours(blots)[:2])
    boxes = enclose(blots, groups)
    reach = (size or SMALLEST_LETTER) / 5
    return boxes[_pure(np.maximum(grow(boxes, reach, reach), 0), np.bincount(groups, inks), mask)]


def _leaders(blots: Boxes, size: float) -> Boxes:
    """The dots that lead the eye along a row. Tesseract reads them as words, and loses the cell before them."""
    sides = blots[:, 2:] - blots[:, :2]
    blots = blots[(sides[:, 1] < 3 * size) & (sides.max(axis=1) > 1)]
    is_dot = (blots[:, 3] - blots[:, 1] <= DOT * size) & (blots[:, 2] - blots[:, 0] <= size)
    a, b = side_by_side(grow(blots, 0, 0.5))
    steps = blots[b, 0] - blots[a, 0]
    close = is_dot[a] & is_dot[b] & (steps < 4 * size)
    rows = group(len(blots), a[close], b[close])
    row, steps, count = rows[a[close]], steps[close], len(blots)
    links = np.maximum(np.bincount(row, minlength=count), 1)
    usual = (np.bincount(row, steps, count) / links)[row]
    even = np.bincount(row, np.abs(steps - usual) <= 0.25 * usual + 1, count) >= 0.8 * links
    return blots[(even & (np.bincount(rows, minlength=count) >= LEADER_DOTS))[rows]]


def _pure(boxes: Boxes, own_ink: NDArray[np.float64] | Indices, mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    all_ink = [
        np.count_nonzero(mask[top:bottom, left:right]) for left, top, right, bottom in boxes.astype(int).tolist()
    ]
    return own_ink >= PURITY * np.array(all_ink)


def _other_share(mask: NDArray[np.bool_], letters: Boxes, inks: NDArray[np.float64]) -> float:
    """The margins do not count: a scanner's black edge and the holes of a binding lie there."""
    y, x = (round(MARGIN * side) for side in mask.shape)
    inner = mask[y : len(mask) - y, x : mask.shape[1] - x]
    middles = (letters[:, :2] + letters[:, 2:]) / 2 - (x, y)
    inside = ((middles >= 0) & (middles < inner.shape[::-1])).all(axis=1)
    return max(float(np.count_nonzero(inner) - inks[inside].sum()), 0.0) / inner.size


def _skew(letters: Boxes, sideways: bool) -> float:
    """Degrees clockwise that the print is tilted by: the tilt at which letters fall into the fewest rows."""
    if len(letters) < 12:
        return 0.0
    letters = letters[:: len(letters) // 2000 + 1]
    x, y = ((letters[:, :2] + letters[:, 2:]) / 2).T
    if sideways:
        x, y = y, -x

    def sharpest(angles: NDArray[np.float64]) -> float:
        angles = angles[np.argsort(np.abs(angles), kind="stable")]  # a tie goes to the smaller tilt
        rows = (np.outer(np.cos(np.radians(angles)), y) - np.outer(np.sin(np.radians(angles)), x)) / 2
        counts = (np.bincount((row - row.min()).astype(np.intp)) for row in rows)
        return float(angles[np.argmax([np.square(np.convolve(count, (1, 2, 1))).sum() for count in counts])])

    rough = sharpest(np.arange(-MAX_SKEW, MAX_SKEW + 0.1, 0.5))
    return round(sharpest(rough + np.arange(-4, 5) / 10), 1)


def has_print(found: Survey) -> bool:
    return bool(found.characters.sum() >= LITTLE_PRINT)


def is_passage(found: Survey, shortest: int = SHORTEST_PASSAGE) -> bool:
    """Whether a picture shows running text or a table, and no map or photograph."""
    enough = found.characters.sum() >= shortest
    return bool(enough) and found.print_share >= MOSTLY_PRINT * (found.print_share + found.other_share)
