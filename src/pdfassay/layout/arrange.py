"""Words with boxes become text: prose in reading order, and tables with one row to a line."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.layout.flow import in_flow, runs_on
from pdfassay.layout.pieces import Piece, Row, by_stream, find_breaks, make_pieces, make_rows
from pdfassay.layout.regions import find_regions
from pdfassay.layout.scripts import has_letters, has_right_to_left, mostly_right_to_left, reading_order
from pdfassay.layout.typeset import typeset
from pdfassay.layout.upright import OBLIQUE, Indexes, quarter_turns, straightened, turned
from pdfassay.page.model import Reading, Source, Words
from pdfassay.text.unspaced import UNSPACED

TOUCHING = 0.35  # heights; OCR parts the words of unspaced scripts though no space is printed


def lay_out(words: Words, source: Source) -> Reading:
    """Every word stands in the text once and unchanged. Text at another angle follows the page's main text."""
    if not words.text:
        return Reading("", source, "auto")
    turns = quarter_turns(words)
    if turns is None:
        text, order, spans = _arrange(words, 0, source)
    else:
        counts = np.bincount(turns, minlength=OBLIQUE + 1)
        text, orders, all_spans = "", [], []
        for turn in sorted(counts.nonzero()[0].tolist(), key=lambda turn: (turn == OBLIQUE, -counts[turn])):
            chosen = (turns == turn).nonzero()[0]
            part, order, spans = _arrange(words.take(chosen), turn, source)
            text += "\n\n" if text else ""
            orders.append(chosen[order])
            all_spans.append(spans + len(text))
            text += part
        order, spans = np.concatenate(orders), np.concatenate(all_spans)
    confidences = None if words.confidences is None else words.confidences[order]
    return Reading(text, source, "auto", None, spans.astype(np.int32), words.boxes[order], confidences)


def _arrange(words: Words, turn: int, source: Source) -> tuple[str, Indexes, Indexes]:
    """For words that share a direction: the text, the words' order in it, and their spans."""
    order = np.arange(len(words.text))
    joined = " ".join(words.text)
    boxes = words.boxes
    if turn == OBLIQUE:
        breaks = np.append(words.lines[1:] != words.lines[:-1], True)
    else:
        boxes = straightened(turned(boxes, turn), words.lines)
        if has_right_to_left(joined):
            order, boxes, breaks = _bidirectional(words, boxes, mostly_right_to_left(joined))
            words = words.take(order)
            joined = " ".join(words.text)
        else:
            breaks = find_breaks(words.text, boxes, words.lines)

    lengths = np.fromiter(map(len, words.text), np.intp, len(order))
    steps = lengths + 1
    if not joined.isascii() and (source == "ocr" or words.angles is None) and UNSPACED.search(joined):
        spaces = _spaces(words.text, boxes)
        joined = "".join(chain.from_iterable(zip(words.text, spaces, strict=True)))
        steps = lengths + list(map(len, spaces))
    spans = np.empty((len(order), 2), np.intp)
    spans[:, 0] = steps.cumsum() - steps
    spans[:, 1] = spans[:, 0] + lengths

    pieces = make_pieces(boxes, breaks, joined, spans)
    regions = [[[piece]] for piece in pieces] if turn == OBLIQUE else in_flow(find_regions(make_rows(pieces)))
    text, placed, shifts = _write(regions, spans)
    return text, order[placed], spans[placed] + shifts[:, None]


def _bidirectional(words: Words, boxes: Boxes, backward: bool) -> tuple[Indexes, Boxes, NDArray[np.bool_]]:
    """Put the words of each piece in reading order. A right-to-left page is mirrored, with its columns and cells."""
    if backward:
        boxes = boxes[:, [2, 1, 0, 3]] * np.array((-1, 1, -1, 1), np.float32)
    middle, height = (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 3] - boxes[:, 1]
    line = np.append(0, (abs(np.diff(middle)) > 0.6 * np.maximum(height[1:], height[:-1])).cumsum())
    order = np.lexsort((boxes[:, 0], line))
    boxes, text = boxes[order], [words.text[i] for i in order.tolist()]
    breaks = find_breaks(text, boxes, line.astype(np.int32))
    read: list[int] = []
    for stop in (breaks.nonzero()[0] + 1).tolist():
        first = len(read)
        members, piece = list(range(first, stop)), " ".join(text[first:stop])
        own = mostly_right_to_left(piece) if has_letters(piece) else backward
        if own != backward:
            members.reverse()
        read += [members[i] for i in reading_order([text[member] for member in members], own)]
    return order[read], boxes[read], breaks


def _spaces(text: list[str], boxes: Boxes) -> list[str]:
    """What follows each word."""
    height = boxes[:, 3] - boxes[:, 1]
    touching = (boxes[1:, 0] - boxes[:-1, 2] < TOUCHING * np.maximum(height[1:], height[:-1])).tolist()
    pairs = zip(text, text[1:], touching, strict=False)
    return [*("" if close and UNSPACED.match(a[-1]) and UNSPACED.match(b) else " " for a, b, close in pairs), ""]


def _write(regions: list[list[Row]], spans: Indexes) -> tuple[str, Indexes, Indexes]:
    """The text, the order of the words in it, and how far each has moved from where `spans` has it."""
    pieces: list[Piece] = []
    before: list[str] = []
    for region in regions:
        placed, spacing = typeset(region)
        if not pieces:
            spacing[0] = spacing[0][1:]
        elif not (runs_on(pieces[-1], placed[0]) and placed[0].text[0].islower()):
            spacing[0] = "\n" + spacing[0]
        pieces += placed
        before += spacing
    parts = [""] * (2 * len(pieces))
    parts[::2], parts[1::2] = before, [piece.text for piece in pieces]
    starts = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()[::2]
    firsts = np.fromiter(map(by_stream, pieces), np.intp, len(pieces))
    counts = np.array([piece.stop for piece in pieces]) - firsts
    order = np.arange(len(spans)) + (firsts - (counts.cumsum() - counts)).repeat(counts)
    return "".join(parts), order, (starts - spans[firsts, 0]).repeat(counts)
