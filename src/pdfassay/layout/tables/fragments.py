"""Cutting a page into fragments: the words that one cell has on one line."""

import re
from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass

import numpy as np

from pdfassay.arrays import Box, Span
from pdfassay.layout.pieces import SAME_LINE, Piece, by_middle
from pdfassay.layout.tables.rules import Rule
from pdfassay.layout.tables.sheet import Sheet
from pdfassay.page.model import OVERLAYS
from pdfassay.text.captions import opens_caption
from pdfassay.text.unspaced import UNSPACED

CELL_GAP = 0.9  # heights; in a row, a wider space parts two values even if all its spaces are alike
TYPED_RULE = 4.0  # heights; a shorter run of dashes stands for a missing value

_DASHES = re.compile(r"[-=_—─]+")
_WORDY = re.compile(rf"[^\W\d_]{{3}}|^[a-z]{{2}}|{UNSPACED.pattern}")
_LEADER = re.compile(r" ?(?:[.·…_] ?){4,}|(?<=[\w.]) ?-{3,} ?")
_SPACED_DOTS = frozenset((".", ". .", ". . ."))
_LEADER_SIGNS = ("....", ". . .", "···", "· · ·", "……", "___", "---", "===", "———", "───")
_TWO_NUMBERS = re.compile(r"(?<=[\d%]) (?=[-−$]?\.?\d)(?!\d+/)")
_ONE_VALUE = re.compile(r".*[^\W\d].*|\D*\d{1,3}(?: \d{3})+(?:[.,]\d+)?\D*")
# Bullets and currency signs often stand apart from what they belong to.
_PREFIX = re.compile(r"[•◦▪■□●○◆♦❖➢►‣·\ue000-\uf8ff]|(?:[A-Z]{1,2})?[$€£¥]")
_SUFFIX = re.compile(r"[*†‡]+|\)")


@dataclass(slots=True, eq=False)
class Fragment(Piece):
    start: int  # its span in the reading's text
    end: int
    line: int
    is_value: bool  # a number, a code or a mark such as a dash: it has no words, so it does not wrap
    first_column: int = 0
    last_column: int = 0


Line = list[Fragment]


def is_value(text: str) -> bool:
    return not text.strip("0123456789.,-") or _WORDY.search(text) is None


def box_around(fragments: list[Fragment]) -> Box:
    top, bottom = min(fragments, key=by_middle), max(fragments, key=by_middle)
    left, right = min([one.left for one in fragments]), max([one.right for one in fragments])
    return left, top.middle - top.height / 2, right, bottom.middle + bottom.height / 2


def is_caption(line: Line) -> bool:
    """Whether a line opens with a label, and has no values but the label's number and that of a page."""
    if line[0].is_value and not line[0].text[0].isalpha():
        return False
    return not any(one.is_value for one in line[2:-1]) and opens_caption(" ".join([one.text for one in line[:3]]))


def find_fragments(sheet: Sheet) -> list[Fragment]:
    """In the order of the text, without overlays and leaders. Typed rules join the sheet's."""
    reading, (starts, ends) = sheet.reading, sheet.spans.T
    left, top, right, bottom = sheet.boxes.T.copy()
    middle, height = (top + bottom) / 2, bottom - top
    lines = np.searchsorted(reading.line_starts, starts, "right")
    opens = np.ones(len(starts), bool)
    opens[1:] = (lines[1:] != lines[:-1]) | (
        abs(middle[1:] - middle[:-1]) > 1.2 * SAME_LINE * np.maximum(height[1:], height[:-1])
    )
    opens[starts[:-1].searchsorted(reading.cells[:, 0])] = True
    in_rows = np.bincount(lines[opens], minlength=lines[-1] + 1)[lines[1:]] > 1
    wide = ~opens[1:] & in_rows & (left[1:] - right[:-1] > CELL_GAP * height[1:])
    for word in wide.nonzero()[0].tolist():
        opens[word + 1] = is_value(reading.text[starts[word] : ends[word + 1]])
    if sheet.ruling.upright:
        x, start, end = np.array(sheet.ruling.upright, np.float32).T[..., None]
        after = (~opens).nonzero()[0]
        between = (right[after - 1] - 1 < x) & (x < left[after] + 1) & (start < middle[after]) & (middle[after] < end)
        opens[after[between.any(axis=0)]] = True
    firsts = opens.nonzero()[0]
    stops = np.append(firsts[1:], len(starts))
    spans = starts[firsts].tolist(), ends[stops - 1].tolist()
    texts = [reading.text[start:end] for start, end in zip(*spans, strict=True)]
    fragments = map(
        Fragment,
        np.minimum.reduceat(left, firsts).tolist(),
        np.maximum.reduceat(right, firsts).tolist(),
        (np.add.reduceat(middle, firsts) / (stops - firsts)).tolist(),
        np.maximum(np.maximum.reduceat(height, firsts), 0.01).tolist(),
        firsts.tolist(),
        stops.tolist(),
        texts,
        *spans,
        lines[firsts].tolist(),
        map(is_value, texts),
    )
    apart = set(reading.lines_of(*OVERLAYS))
    return _tidy(sheet, [one for one in fragments if one.line not in apart] if apart else list(fragments))


def _tidy(sheet: Sheet, fragments: list[Fragment]) -> list[Fragment]:
    """Drop leaders, part numbers that only a space separates, and join signs to what they belong to."""
    tidy: list[Fragment] = []
    has_leaders = any(sign in sheet.reading.text for sign in _LEADER_SIGNS)
    for fragment in fragments:
        text = fragment.text
        if text in _SPACED_DOTS and tidy and not tidy[-1].is_value and tidy[-1].line == fragment.line:
            continue
        if not ((fragment.is_value and " " in text) or (has_leaders and not text[-1].isalpha() and len(text) > 3)):
            tidy.append(fragment)
        elif _DASHES.fullmatch(text) and fragment.right - fragment.left > TYPED_RULE * fragment.height:
            insort(sheet.ruling.level, Rule(fragment.middle, fragment.left, fragment.right))
        elif spans := _parts(text):
            tidy += [part_of(sheet, fragment, fragment.start + a, fragment.start + b) for a, b in spans if a < b]
        else:
            tidy.append(fragment)
    for index in reversed([i for i, one in enumerate(tidy) if len(one.text) <= 3 and not one.text[-1].isalnum()]):
        text = tidy[index].text
        first = index if _PREFIX.fullmatch(text) else index - 1 if _SUFFIX.fullmatch(text) else -1
        if 0 <= first < len(tidy) - 1 and _are_one(sheet, tidy[first], tidy[first + 1], first == index):
            a, b = tidy[first : first + 2]
            tidy[first : first + 2] = [part_of(sheet, a, a.start, b.end)]
    return tidy


def _parts(text: str) -> list[Span]:
    """The spans between a text's leaders, and of its numbers if it has only those. Empty if it is all one."""
    edges = [0, *(edge for leader in _LEADER.finditer(text) for edge in leader.span()), len(text)]
    for start, end in list(zip(edges[::2], edges[1::2], strict=True)):
        if not _ONE_VALUE.fullmatch(text, start, end):
            edges += [edge for space in _TWO_NUMBERS.finditer(text, start, end) for edge in space.span()]
    edges.sort()
    return list(zip(edges[::2], edges[1::2], strict=True)) if len(edges) > 2 else []


def _are_one(sheet: Sheet, a: Fragment, b: Fragment, is_prefix: bool) -> bool:
    """A mark that is a cell of its own stands behind a rule, or far from its neighbour."""
    if a.line != b.line or abs(a.middle - b.middle) > a.height or a.text == b.text:
        return False
    if any(a.right - 1 < x < b.left + 1 and top < a.middle < bottom for x, top, bottom in sheet.ruling.upright):
        return False
    return b.left - a.right < (3 if is_prefix else 1) * b.height or (a.text[-1] in "$€£¥" and b.is_value)


def part_of(sheet: Sheet, fragment: Fragment, start: int, end: int) -> Fragment:
    """A fragment on the same line, for this span of the text."""
    first = bisect_right(sheet.spans[:, 1], start, fragment.first)
    stop = bisect_left(sheet.spans[:, 0], end, first)
    boxes = sheet.boxes[first:stop].tolist()
    left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
    # A leader may be part of a word.
    (word_start, first_end), (last_start, word_end) = sheet.spans[[first, stop - 1]].tolist()
    left += (boxes[0][2] - boxes[0][0]) * max(start - word_start, 0) / (first_end - word_start)
    right -= (boxes[-1][2] - boxes[-1][0]) * max(word_end - end, 0) / (word_end - last_start)
    text = " ".join(sheet.reading.text[start:end].split())
    return Fragment(
        left, right, fragment.middle, fragment.height, first, stop, text, start, end, fragment.line, is_value(text)
    )
