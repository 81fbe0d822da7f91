"""What a picture of a page holds before anything is read: where the print is, its size, direction and skew."""

import numpy as np
from numpy.typing import NDArray

from pdfassay.records.arrays import Boxes, Floats
from pdfassay.records.recovery import Pixels, Survey
from pdfassay.records.scores import Ink
from pdfassay.recovery.blots import Indices, enclose, find_blots, group, ink_mask, ranges, whiten
from pdfassay.recovery.boxes import covered_share

# Letters are between these heights, in pixels of the survey. Less is grain or halftone, more is a picture.
SMALLEST_LETTER, LARGEST_LETTER = 4, 160
# Letters that touch form one blot, up to this many times as long as it is high. A longer one is a rule.
LONGEST_BLOT = 14
# Neighbours in a line differ in height by less than this factor, and stand at most this many heights apart.
HEIGHT_RATIO, WIDEST_GAP = 2.3, 1.3
# A run of print is at least this many times as long as its letters are high.
SHORTEST_RUN = 2.2
# Mean width of a character with its spacing, in heights of a letter, over book, typewriter and report type.
CHARACTER_WIDTH = 0.85
MAX_SKEW = 20.0


def survey(image: Pixels, scale: float) -> Survey:
    """Look over a picture with `scale` pixels to the point. Print is a row of blots of like size, close together."""
    blots, areas = find_blots(ink_mask(whiten(image)))
    sides = blots[:, 2:] - blots[:, :2]
    short, long = sides.min(axis=1), sides.max(axis=1)
    letter = (long > SMALLEST_LETTER) & (short <= LARGEST_LETTER) & (long <= LONGEST_BLOT * np.maximum(short, 2))
    letters, letter_areas = blots[letter], areas[letter]
    across, down = _neighbours(letters), _neighbours(letters[:, [1, 0, 3, 2]])
    # Letters stand closer to their neighbours in the line than to those in the next line.
    lean = np.sign(_nearest(len(letters), *down) - _nearest(len(letters), *across))
    level, level_runs = _runs(letters, across, lean)
    upright, upright_runs = _runs(letters[:, [1, 0, 3, 2]], down, np.where(level, 0, -lean))
    upright &= ~level
    sideways = bool(upright.sum() > level.sum())

    printed = level | upright
    runs = np.unique(np.where(level, level_runs, upright_runs + len(letters))[printed], return_inverse=True)[1]
    widths, heights = (letters[:, 2:] - letters[:, :2]).T
    sizes = np.where(level, heights, widths)
    run_boxes = enclose(letters[printed], runs)
    run_sizes = np.bincount(runs, sizes[printed]) / np.bincount(runs)
    lengths = (run_boxes[:, 2:] - run_boxes[:, :2]).max(axis=1)
    main = upright if sideways else level
    return Survey(
        runs=run_boxes / np.float32(scale),
        characters=(lengths / run_sizes / CHARACTER_WIDTH).astype(np.float32),
        marks=letters[~printed & (short[letter] > 1)] / np.float32(scale),
        type_size=float(np.median(sizes[main])) / scale if main.any() else None,
        sideways=sideways,
        skew=_skew(letters[main], sideways),
        print_share=float(letter_areas[printed].sum() / image.size),
        other_share=float((areas.sum() - letter_areas[printed].sum()) / image.size),
    )


def measure_ink(found: Survey, words: Boxes | None) -> Ink:
    """How much print the page holds, and how much of it lies under a reading's words, where those have boxes."""
    total = float(found.characters.sum())
    if not total:
        return Ink(0.0)
    covered = None if words is None else float(read_share(found, words) @ found.characters) / total
    return Ink(found.print_share, covered, total)


def read_share(found: Survey, words: Boxes) -> Floats:
    """For each run of print, the share of it that words cover. Spaces between words count as covered."""
    reach = (words[:, 2:] - words[:, :2]).min(axis=1, keepdims=True) * np.float32(0.5)
    return covered_share(found.runs, np.hstack([words[:, :2] - reach, words[:, 2:] + reach]))


def _neighbours(letters: Boxes) -> tuple[Indices, Indices, Floats]:
    """Pairs of blots that follow one another from left to right as letters do, and the gap in each pair."""
    left, top, right, bottom = letters.T
    height = bottom - top
    # Blots are neighbours where they follow one another along one of every second row of pixels.
    first_row = np.ceil(top / 2).astype(np.intp)
    owners, rows = ranges(first_row, np.ceil(bottom / 2).astype(np.intp) - first_row)
    order = np.lexsort((left[owners], rows))
    owners, same_row = owners[order], np.diff(rows[order]) == 0
    a, b = owners[:-1][same_row], owners[1:][same_row]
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


def _runs(letters: Boxes, pairs: tuple[Indices, Indices, Floats], lean: Floats) -> tuple[NDArray[np.bool_], Indices]:
    """Which letters stand in a run of print from left to right, and the run of each."""
    runs = group(len(letters), pairs[0], pairs[1])
    boxes, counts = enclose(letters, runs), np.bincount(runs)
    size = np.bincount(runs, letters[:, 3] - letters[:, 1]) / counts
    length, thickness = (boxes[:, 2:] - boxes[:, :2]).T
    long_enough = (counts >= 3) | ((counts == 2) & (length >= 2 * SHORTEST_RUN * size))
    straight = thickness <= 2.5 * size + length * np.tan(np.radians(MAX_SKEW))
    is_print = long_enough & straight & (length >= SHORTEST_RUN * size) & (np.bincount(runs, lean) > 0.3 * counts)
    return is_print[runs], runs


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
