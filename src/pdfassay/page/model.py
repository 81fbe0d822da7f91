"""The page model: a page's text, with the blocks, rows, cells and words that it is made of.

Structure is kept as arrays that index into the text, since an object for each word would cost more than reading it.
Lines count from 1, as in the published tables. A span is a range of character offsets, its end excluded.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Blocks, Box, Boxes, Floats, Ints, Span, Spans, no_blocks, no_boxes, no_spans
from pdfassay.page.reasons import Reason

Source = Literal["text_layer", "ocr", "supplied", "corrected"]
# Whether a text layer's glyphs were checked against what they draw: all of them, some, or none.
Proof = Literal["proved", "partly", "unproved"]


class Role(IntEnum):
    """What a block is."""

    PARAGRAPH = 0
    TABLE = 1
    CAPTION = 2
    FURNITURE = 3  # a running head or footer, or the printed page number
    MARGINAL = 4  # stands where furniture does, but no other page repeats it
    STRUCK_OUT = 5
    WATERMARK = 6
    STAMP = 7
    LINE_NUMBER = 8
    HEADING = 9
    LIST = 10  # one item
    FOOTNOTE = 11
    FIGURE = 12  # the labels of a map or chart
    FORMULA = 13  # displayed on lines of its own


_ROLES = list(Role)  # indexing is several times quicker than calling the enum

# Printed over or beside the text, and no part of what the page says. Such blocks follow all others.
OVERLAYS = frozenset({Role.STRUCK_OUT, Role.WATERMARK, Role.STAMP, Role.LINE_NUMBER})


class WordSource(IntEnum):
    LAYER = 0
    REREAD = 1  # by OCR, in the place of the layer's words
    ADDED = 2  # by OCR, from print that the layer lacks


class Block(NamedTuple):
    first_line: int
    last_line: int
    role: Role
    level: int = 0  # of a heading or a list item, from 1 for the outermost


@dataclass(slots=True)
class Words:
    """Words as an engine gave them, in its own order. Entry i of every field describes word i."""

    text: list[str]
    boxes: Boxes
    lines: Ints  # the engine's own line number, counted through the page
    confidences: Floats | None = None  # 0 to 100, from OCR
    angles: Floats | None = None  # the direction of writing, in degrees clockwise; None where the engine does not say
    roles: Ints | None = None  # one of OVERLAYS, or PARAGRAPH for a word whose role is left to layout
    bold: Ints | None = None  # 1 for a word in bold type; None where the engine does not say

    def take(self, chosen: NDArray[np.intp]) -> "Words":
        """The words at these indexes."""
        return Words(
            [self.text[i] for i in chosen.tolist()],
            self.boxes[chosen],
            self.lines[chosen],
            None if self.confidences is None else self.confidences[chosen],
            None if self.angles is None else self.angles[chosen],
            None if self.roles is None else self.roles[chosen],
            None if self.bold is None else self.bold[chosen],
        )


@dataclass(frozen=True)
class Reading:
    """One reading of one page, made by `layout.arrange` from words or by `page.plain` from text.

    Lines are separated by "\\n" alone, with none at the end. Word i is text[spans[i, 0]:spans[i, 1]] and stands at
    boxes[i]. Text that came without boxes has no words. Spans, blocks and cells ascend.
    """

    text: str
    source: Source
    mode: str | None = None  # how the text was laid out: auto, layout or raw
    reader: str | None = None  # the OCR engine, model or converter, where the source is ocr
    spans: Spans = field(default_factory=no_spans)
    boxes: Boxes = field(default_factory=no_boxes)
    # The probability that each word is right, from 0 to 100, where OCR read the words or held them against the print.
    confidences: Floats | None = None
    word_sources: Ints | None = None  # a WordSource for each word of a layer that OCR mended; otherwise None
    block_lines: Blocks = field(default_factory=no_blocks)
    cells: Spans = field(default_factory=no_spans)  # of the lines that have several
    bold: Ints | None = None  # as in Words
    typed: Spans = field(default_factory=no_spans)  # what a person corrected or confirmed
    unordered: Boxes = field(default_factory=no_boxes)  # of the words whose reading order is in doubt

    @cached_property
    def lines(self) -> list[str]:
        """Line N is lines[N - 1]."""
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line, and that of the line which would follow the last."""
        return [0, *accumulate([len(line) + 1 for line in self.lines])]

    @cached_property
    def blocks(self) -> list[Block]:
        """Every line that is not blank is in one block."""
        return [Block(first, last, _ROLES[role], level) for first, last, role, level in self.block_lines.tolist()]

    @cached_property
    def rows(self) -> dict[int, list[Span]]:
        """The cells of each line that has several."""
        if not len(self.cells):
            return {}
        starts, ends = self.cells.T.tolist()
        cells = list(zip(starts, ends, strict=True))
        bounds = pairwise([bisect_left(starts, start) for start in self.line_starts])
        return {line: cells[first:stop] for line, (first, stop) in enumerate(bounds, 1) if first < stop}

    @cached_property
    def word_lines(self) -> NDArray[np.intp]:
        """The line of each word."""
        return np.searchsorted(self.line_starts, self.spans[:, 0], "right")

    @cached_property
    def line_words(self) -> tuple[list[int], NDArray[np.intp], NDArray[np.intp]]:
        """The lines that have words, and the indexes of the first and of the last word of each."""
        bounds = self.spans[:, 0].searchsorted(self.line_starts)
        filled = (bounds[:-1] < bounds[1:]).nonzero()[0]
        return (filled + 1).tolist(), bounds[filled], bounds[filled + 1] - 1

    @cached_property
    def line_boxes(self) -> dict[int, Box]:
        """The box around each line that has words."""
        lines, firsts, _ = self.line_words
        return dict(zip(lines, zip(*enclosing(self.boxes, firsts).tolist(), strict=True), strict=True))

    def with_blocks(self, blocks: Iterable[Block]) -> "Reading":
        """A copy with other blocks, which keeps all that was worked out about the lines and words."""
        other, blocks = copy(self), list(blocks)
        vars(other).update(blocks=blocks, block_lines=pack_blocks(blocks))
        return other

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def span_of_lines(self, first: int, last: int | None = None) -> Span:
        return self.line_starts[first - 1], self.line_starts[last or first] - 1

    def block_of(self, line: int) -> Block | None:
        """None for a blank line between two blocks."""
        index = bisect_right(self.blocks, line, key=lambda block: block.first_line) - 1
        return self.blocks[index] if index >= 0 and line <= self.blocks[index].last_line else None

    def role_of(self, line: int) -> Role | None:
        block = self.block_of(line)
        return block.role if block else None

    def lines_of(self, *roles: Role) -> list[int]:
        """The lines of the blocks that have one of these roles."""
        return [line for first, last, role, _ in self.blocks if role in roles for line in range(first, last + 1)]

    def cells_of(self, line: int) -> list[Span]:
        """The cells of a line. A line of prose is one cell, and a blank line has none."""
        if line in self.rows:
            return self.rows[line]
        (start, end), text = self.span_of_lines(line), self.lines[line - 1]
        return [(end - len(text.lstrip()), start + len(text.rstrip()))] if text.strip() else []

    def cell_texts(self, line: int) -> list[str]:
        if line in self.rows:
            return [self.text[start:end] for start, end in self.rows[line]]
        return [text] if (text := self.lines[line - 1].strip()) else []

    def is_row(self, line: int) -> bool:
        """Whether a line is in a table, or has several cells."""
        return line in self.rows or self.role_of(line) == Role.TABLE

    def is_typed(self, start: int, end: int) -> bool:
        """Whether a person typed all of a span. It then needs no check against the print."""
        return any(left <= start and end <= right for left, right in self.typed.tolist())

    def words_in(self, start: int, end: int) -> slice:
        """The indexes of the words that a span touches."""
        return slice(int(self.spans[:, 1].searchsorted(start, "right")), int(self.spans[:, 0].searchsorted(end)))

    def box_of(self, start: int, end: int) -> Box | None:
        """The box around the words that a span touches, or None where no word has a place."""
        return _around(self.boxes[self.words_in(start, end)])

    def box_of_lines(self, first: int, last: int) -> Box | None:
        """As `box_of`, and quicker where it is asked for many parts of a page."""
        boxes = list(filter(None, map(self.line_boxes.get, range(first, last + 1))))
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return round(min(lefts), 2), round(min(tops), 2), round(max(rights), 2), round(max(bottoms), 2)

    def boxes_by_line(self, start: int, end: int) -> list[Box]:
        """As `box_of`, with one box for each line."""
        words = self.words_in(start, end)
        new_lines = np.flatnonzero(np.diff(self.word_lines[words])) + 1
        return [box for line in np.split(self.boxes[words], new_lines) if (box := _around(line))]


@dataclass(slots=True)
class Damage:
    """Located trouble. It has no lines if it is in text that is not served, or concerns the whole page."""

    kind: Reason
    text: str
    first_line: int | None = None
    last_line: int | None = None
    start: int | None = None  # its span, where the trouble is less than whole lines
    end: int | None = None
    alternative: str | None = None  # what another reader made of the same print

    @classmethod
    def at(cls, kind: Reason, reading: Reading, start: int, end: int, alternative: str | None = None) -> "Damage":
        """Trouble with this span of a reading."""
        first, last = reading.line_at(start), reading.line_at(max(start, end - 1))
        return cls(kind, reading.text[start:end], first, last, start, end, alternative)

    def span(self, reading: Reading) -> Span | None:
        if self.start is not None and self.end is not None:
            return self.start, self.end
        return None if self.first_line is None else reading.span_of_lines(self.first_line, self.last_line)


@dataclass(slots=True)
class DoubtedWord:
    """A word of the text layer that the print does not bear out. Its box finds it in any reading that keeps it."""

    kind: Reason
    left: float
    top: float
    right: float
    bottom: float
    alternative: str | None = None


@dataclass(slots=True)
class Surface:
    """What a PDF page holds, whatever was read from it."""

    width: float
    height: float
    images: Boxes = field(default_factory=no_boxes)
    image_ratio: float = 0.0  # share of the page that images cover
    scanned: bool = False  # the page is a picture of a page, with or without a text layer
    drawn: bool = False  # it has enough vector graphics to be a figure or text in outlines
    turned: bool = False  # most of its words are not level, and it has shapes that may belong to them
    glyphs: int = 0  # glyphs in the text layer, spaces aside, whether or not they map to characters
    unmapped_glyphs: int = 0
    proved_glyphs: int = 0  # those that were seen to draw their character
    unchecked: Boxes = field(default_factory=no_boxes)  # the words that could not be checked, where most were
    doubts: list[DoubtedWord] = field(default_factory=list)
    proof: Proof | None = None  # None for a page without typeset text
    rules: Boxes = field(default_factory=no_boxes)  # level and upright lines, and the edges of filled boxes


@dataclass(slots=True)
class Page:
    """A page as extracted."""

    document: str
    page: int
    reading: Reading
    surface: Surface | None = None  # None for supplied text
    damage: list[Damage] = field(default_factory=list)


def pack_blocks(blocks: Iterable[Block]) -> Blocks:
    return np.fromiter(chain.from_iterable(blocks), np.int32).reshape(-1, 4)


def enclosing(boxes: Boxes, firsts: NDArray[np.intp]) -> Floats:
    """Four rows: the left, top, right and bottom of each run of boxes. The runs start at `firsts`."""
    edges = boxes.T
    return np.concatenate((np.minimum.reduceat(edges[:2], firsts, 1), np.maximum.reduceat(edges[2:], firsts, 1)))


def _around(boxes: Boxes) -> Box | None:
    if not len(boxes):
        return None
    left, top, right, bottom = enclosing(boxes, np.zeros(1, np.intp)).ravel().tolist()
    return round(left, 2), round(top, 2), round(right, 2), round(bottom, 2)
