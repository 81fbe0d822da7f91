"""Text that is printed on a page and is no part of what it says: struck-out words, watermarks and stamps."""

import numpy as np

from pdfassay.arrays import Boxes, Ints
from pdfassay.engines.mupdf.glyphs import SPACE, SQUARE
from pdfassay.engines.mupdf.hidden import channels, is_white
from pdfassay.engines.mupdf.marks import Flags, Lengths, Marks
from pdfassay.engines.mupdf.words import Found
from pdfassay.page.model import Role

THICKEST_STRIKE = 2.5  # points
# In ems.
STRIKE_HEIGHT = 0.17  # from the middle of the small letters; an underline lies twice as far
STRIKE_OVERHANG = 0.7  # a rule that runs on further past the text is part of a table or a chart
MOST_PAIRS = 5_000_000

PALE = 0.55  # the lightness of text on white paper, from 0 to 1
LARGER, HUGE = 1.5, 3.0  # times the size of the page's text
CROSSING = 0.2  # share of the smaller word's box
CROSSED_WORDS = 3  # labels on a map touch one or two others
MOST_WORDS = 200  # a page with more that may be a watermark is set in such type


def struck_out(marks: Marks) -> Flags | None:
    """The glyphs that a rule runs through, which starts and ends with them. None if there is none."""
    left, top, right, bottom = marks.shape_boxes.T
    is_rule = (bottom - top <= THICKEST_STRIKE) & (right - left > 2 * (bottom - top))
    is_rule &= ~is_white(marks.shapes["colour"])
    rules, styles = marks.shape_boxes[is_rule], marks.shapes[is_rule]
    if not 0 < len(rules) * len(marks.spans) <= MOST_PAIRS:
        return None
    low, high = marks.span_extents
    level, reach = (rules[:, 1] + rules[:, 3]) / 2, STRIKE_HEIGHT * marks.spans["size"][:, None]
    meets = (level > low[:, 1:] - reach) & (level < high[:, 1:] + reach)
    meets &= (rules[:, 0] < high[:, :1]) & (rules[:, 2] > low[:, :1])
    if not meets.any():
        return None
    chosen = (meets.any(axis=1) & marks.spans["painted"] & (marks.spans["dx"] >= SQUARE))[marks.span].nonzero()[0]
    (x, y), size, struck = marks.centres[chosen].T, marks.style("size", chosen), np.zeros(len(marks.codes), bool)
    for start, height, end in _joined_rules(rules[np.isin(level, level[meets.any(axis=0)])]):
        through = (abs(y - height) < STRIKE_HEIGHT * size) & (x > start) & (x < end)
        glyphs = chosen[through]
        if any(chr(code).isalnum() for code in marks.codes[glyphs].tolist()):
            first, last = marks.boxes[glyphs, 0].min(), marks.boxes[glyphs, 2].max()
            lettered = (marks.boxes[glyphs, 2] - marks.boxes[glyphs, 0]).sum() > (end - start) / 2
            fits = lettered and max(first - start, end - last) < STRIKE_OVERHANG * size[through].max()
            # Ruled paper lies under the text, in another colour.
            rule, text = styles[abs(level - height) < 0.01], marks.spans[marks.span[glyphs[0]]]
            struck[glyphs] |= fits and ((rule["colour"] == text["colour"]) | (rule["order"] > text["order"])).any()
    return struck & (marks.codes != SPACE) if struck.any() else None


def _joined_rules(rules: Boxes) -> list[tuple[float, float, float]]:
    """The start, height and end of each rule, with the pieces of a dashed one as one."""
    joined: list[tuple[float, float, float]] = []
    for height, start, end in sorted(((top + bottom) / 2, left, right) for left, top, right, bottom in rules.tolist()):
        if joined and joined[-1][1] == height and start - joined[-1][2] < 2 * THICKEST_STRIKE:
            joined[-1] = (joined[-1][0], height, max(end, joined[-1][2]))
        else:
            joined.append((start, height, end))
    return joined


def mark_overprints(marks: Marks, found: Found, roles: Ints, scanned: bool) -> None:
    """Give their role to the lines that are printed across other text: a pale one is a watermark, a large one a stamp.

    Huge, pale and oblique text is a watermark wherever it stands.
    """
    spans = marks.spans
    usual = np.sort(spans["size"][marks.span[:: len(marks.span) // 64 + 1]])
    size = spans["size"] / max(usual[len(usual) // 2], 0.01)
    oblique = np.maximum(abs(spans["dx"]), abs(spans["dy"])) < SQUARE
    tinted = (spans["colour"] != 0) | (spans["alpha"] < 0xFF)
    if not (tinted | oblique).any():
        return
    pale = _lightness(marks) > PALE
    span = marks.span[found.heads]
    suspect = (spans["painted"] & (pale | ((size > LARGER) & (oblique | tinted))))[span]
    if scanned:  # the words of a layer under its scan have any colour and size
        suspect &= spans["order"][span] > marks.shapes["order"][marks.shapes["image"]].max()
    if not 0 < np.count_nonzero(suspect) <= MOST_WORDS:
        return
    words, size, pale = found.words, size[span], pale[span]
    own, others = suspect.nonzero()[0], (~suspect).nonzero()[0]
    crosses = _crosses(words.boxes[own], words.boxes[others])
    crosses &= (pale & ~oblique[span])[own, None] | (size[own, None] > LARGER * size[others])
    for line in np.unique(words.lines[own]).tolist():
        mine = words.lines[own] == line
        first, crossed = own[mine][0], others[crosses[mine].any(axis=0)]
        # A shadow crosses the same words as it has.
        different = {words.text[i] for i in crossed.tolist()} - {words.text[i] for i in own[mine].tolist()}
        if sum(len(word) > 1 and word[0].isalnum() for word in different) >= CROSSED_WORDS or (
            pale[first] and oblique[span[first]] and size[first] > HUGE
        ):
            roles[own[mine]] = Role.WATERMARK if pale[first] else Role.STAMP


def _lightness(marks: Marks) -> Lengths:
    """Of each span on white paper. White text stands on something dark, so it counts as black."""
    grey = channels(marks.spans["colour"]) @ np.array((0.3, 0.59, 0.11), np.float32) / 255
    lightness: Lengths = 1 - (1 - np.where(grey > 0.97, 0, grey)) * marks.spans["alpha"] / 255
    return lightness


def _crosses(boxes: Boxes, others: Boxes) -> Flags:
    """For each box and other, whether they share much of the smaller."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = np.minimum(right, others[:, 2]) - np.maximum(left, others[:, 0])
    down = np.minimum(bottom, others[:, 3]) - np.maximum(top, others[:, 1])
    smaller = np.minimum((right - left) * (bottom - top), np.prod(others[:, 2:] - others[:, :2], axis=1))
    crosses: Flags = (across > 0) & (across * down > CROSSING * smaller)
    return crosses
