"""Words that meet on the page: copies, a second layer, and the parts of one word."""

from collections.abc import Callable

import numpy as np

from pdfassay.engines.mupdf.marks import Flags, Indexes
from pdfassay.engines.mupdf.rtl import right_to_left
from pdfassay.engines.mupdf.words import Found
from pdfassay.page.model import Words

Pairs = list[tuple[int, int]]
# Says whether two runs of letters are one word.
Speller = Callable[[str, str], bool]

# Two layers are stacked when this share of the words, and this many, lie on others.
STACKED_SHARE, STACKED_WORDS = 0.25, 20
NEIGHBOURS = 6  # words either side, in order of position, that a word is compared with
# In heights of the type.
TOUCHING = 0.03
WIDEST_HOLE = 2.0
MOST_HOLES = 0.2  # share of a page's words. With more, it just does not draw its spaces.
ROW_WIDTH = 1e6  # points; more than any page has


def find_neighbours(words: Words, chosen: Indexes) -> tuple[Pairs, Pairs]:
    """Ascending pairs where most of one word lies on the other, and pairs that touch but were not drawn in turn."""
    boxes = words.boxes[chosen]
    row = np.zeros(len(chosen), np.float64)
    if words.angles is not None and np.count_nonzero(words.angles):
        sideways = abs(abs(words.angles[chosen]) - 90) < 45
        boxes[sideways] = boxes[sideways][:, [1, 0, 3, 2]]
        row[sideways] = len(chosen)  # they share no row with upright words
    left, top, right, bottom = boxes.T.copy()
    height, width, middle = bottom - top, right - left, (top + bottom) / 2
    down = middle.argsort(kind="stable")
    ordered = middle[down]
    row[down[1:]] += (ordered[1:] - ordered[:-1] > 0.25 * height[down[1:]]).cumsum()
    order = (row * ROW_WIDTH + left).argsort(kind="stable")

    a, b = order[:-1], order[1:]
    close = ((left[b] - right[a] < TOUCHING * height[a]) & (row[a] == row[b])).nonzero()[0]
    if not len(close):
        return [], []
    a, b = a[close], b[close]
    touch = (right[a] - left[b] < TOUCHING * height[a]) & (chosen[b] != chosen[a] + 1)
    touching = _level(words, chosen[a[touch]], chosen[b[touch]])

    overlapping: Pairs = []
    for distance in range(1, NEIGHBOURS + 1):
        a, b = order[:-distance], order[distance:]
        shared = np.minimum(right[a], right[b]) - left[b]
        near = ((shared > 0.6 * np.minimum(width[a], width[b])) & (row[a] == row[b])).nonzero()[0]
        if not len(near):
            break
        a, b = a[near], b[near]
        level = abs(middle[a] - middle[b]) < 0.4 * np.minimum(height[a], height[b])
        a, b = chosen[a[level]], chosen[b[level]]
        overlapping += zip(np.minimum(a, b).tolist(), np.maximum(a, b).tolist(), strict=True)
    return sorted(overlapping), [(a, b) for a, b in touching if not right_to_left([*words.text[a], *words.text[b]])]


def _level(words: Words, first: Indexes, second: Indexes) -> Pairs:
    """The pairs that are upright, of one size and on one baseline."""
    if not len(first):
        return []
    a, b = words.boxes[first], words.boxes[second]
    level = abs(a[:, 1] - b[:, 1]) + abs(a[:, 3] - b[:, 3]) < TOUCHING * (a[:, 3] - a[:, 1])
    if words.angles is not None:
        level &= (words.angles[first] == 0) & (words.angles[second] == 0)
    return list(zip(first[level].tolist(), second[level].tolist(), strict=True))


def repeated(words: Words, overlapping: Pairs, blank: Flags, shown: int) -> tuple[Flags, dict[int, int]]:
    """Copies of a word in the same place, and words of a second layer that differ, each with the word that stays.

    `shown` words were compared.
    """
    copies = np.zeros(len(blank), bool)
    stacked: dict[int, int] = {}
    layered = len(overlapping) >= max(STACKED_WORDS, STACKED_SHARE * shown)
    for earlier, later in overlapping:
        # Ink outranks a layer that has none, and otherwise the first stays.
        kept, other = (later, earlier) if blank[earlier] > blank[later] else (earlier, later)
        if copies[kept] or kept in stacked:
            continue
        if words.text[other] == words.text[kept]:
            copies[other] = True
        elif blank[other] > blank[kept] or (layered and blank[other] and words.lines[other] != words.lines[kept]):
            stacked[other] = kept
    return copies, {other: kept for other, kept in stacked.items() if not copies[other]}


def torn_words(found: Found, is_one_word: Speller) -> Pairs:
    """Words with a hole in them, as faulty justification leaves. The page draws its spaces, but none there."""
    words, first = found.words, found.spaceless
    if not len(first):
        return []
    before = words.boxes[first]
    gap = words.boxes[first + 1, 0] - before[:, 2]
    first = first[(gap > 0) & (gap < WIDEST_HOLE * (before[:, 3] - before[:, 1]))]
    if len(first) > MOST_HOLES * len(words.text):
        return []
    return [(a, b) for a, b in _level(words, first, first + 1) if is_one_word(words.text[a], words.text[b])]


def join_parts(words: Words, pairs: Pairs, dropped: Flags) -> Pairs:
    """Append the second word of each pair to the first, and mark it as dropped. Returns the pairs that were joined."""
    joined = []
    for a, b in sorted(pairs, key=lambda pair: -words.boxes[pair[0], 0]):
        if not (dropped[a] or dropped[b]):
            words.text[a] += words.text[b]
            words.boxes[a, 2] = words.boxes[b, 2]
            dropped[b] = True
            joined.append((a, b))
    return joined
