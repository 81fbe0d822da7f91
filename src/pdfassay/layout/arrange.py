"""Words with boxes become text: prose in reading order, and tables with one row to a line."""

from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.layout.flow import in_flow, runs_on
from pdfassay.layout.gutter_score import log_odds
from pdfassay.layout.gutters import Judge
from pdfassay.layout.pieces import Row, find_breaks, make_pieces, make_rows
from pdfassay.layout.regions import Regions, split_piece
from pdfassay.layout.scripts import has_letters, has_right_to_left, mostly_right_to_left, reading_order
from pdfassay.layout.typeset import Typeset
from pdfassay.layout.upright import OBLIQUE, Indexes, quarter_turns, straightened, turned
from pdfassay.page.blocks import make_blocks
from pdfassay.page.model import OVERLAYS, Block, Reading, Role, Source, Words, pack_blocks
from pdfassay.text.unspaced import UNSPACED

TOUCHING = 0.35  # heights; OCR parts the words of unspaced scripts though no space is printed


class _Arranged(NamedTuple):
    """Words set out as text. Spans are offsets into it."""

    text: str
    order: Indexes  # which word stands first, second and so on
    spans: Indexes  # of the words, in that order
    cells: Indexes  # spans too
    tables: Indexes
    doubtful: Indexes = np.empty(0, np.intp)  # the words whose order is in doubt


def lay_out(words: Words, source: Source, rules: Boxes | None = None, judge: Judge = log_odds) -> Reading:
    """Every word stands in the text once and unchanged. Text at another angle follows the main text, then overlays.

    `rules` are the page's ruling lines, where they are known. Fitting the gutter score takes another `judge`.
    """
    if not words.text:
        return Reading("", source, "auto")
    text, orders, spans, cells = "", [], [], []
    known: list[Block] = []
    doubtful = []
    for chosen, turn, role in _groups(words):
        part = _arrange(words if len(chosen) == len(words.text) else words.take(chosen), turn, source, rules, judge)
        text += "\n\n" if text else ""
        offset, text = len(text), text + part.text
        orders.append(chosen[part.order])
        doubtful.append(chosen[part.doubtful])
        spans.append(part.spans + offset)
        cells.append(part.cells + offset)
        for start, end in [(0, len(part.text))] if role in OVERLAYS else part.tables.tolist():
            first = text.count("\n", 0, offset + start) + 1
            known.append(
                Block(first, first + part.text.count("\n", start, end), role if role in OVERLAYS else Role.TABLE)
            )
    order = np.concatenate(orders)
    return Reading(
        text,
        source,
        "auto",
        spans=np.concatenate(spans, dtype=np.int32),
        boxes=words.boxes.take(order, 0),
        confidences=None if words.confidences is None else words.confidences[order],
        block_lines=pack_blocks(make_blocks(text.split("\n"), known)),
        cells=np.concatenate(cells, dtype=np.int32),
        unordered=words.boxes[np.concatenate(doubtful)],
        bold=None if words.bold is None else words.bold[order],
    )


def _groups(words: Words) -> list[tuple[Indexes, int, Role]]:
    """The words that share a direction and a role, with both, in the order in which they are set out."""
    turns = quarter_turns(words)
    if turns is None and words.roles is None:
        return [(np.arange(len(words.text)), 0, Role.PARAGRAPH)]
    nothing = np.zeros(len(words.text), np.intp)
    turns, roles = nothing if turns is None else turns, nothing if words.roles is None else words.roles
    keys = roles * (OBLIQUE + 1) + turns
    present = np.bincount(keys).nonzero()[0].tolist()
    groups = [(np.flatnonzero(keys == key), *divmod(key, OBLIQUE + 1)) for key in present]
    groups.sort(key=lambda group: (group[1], group[2] == OBLIQUE, -len(group[0])))
    return [(chosen, turn, Role(role)) for chosen, role, turn in groups]


def _arrange(words: Words, turn: int, source: Source, rules: Boxes | None, judge: Judge) -> _Arranged:
    """Set out words that share a direction."""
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
    if not joined.isascii() and source == "ocr" and UNSPACED.search(joined):
        spaces = _spaces(words.text, boxes)
        joined = "".join(chain.from_iterable(zip(words.text, spaces, strict=True)))
        steps = lengths + list(map(len, spaces))
    spans = np.empty((len(order), 2), np.intp)
    spans[:, 0] = steps.cumsum() - steps
    spans[:, 1] = spans[:, 0] + lengths

    pieces = make_pieces(boxes, breaks, joined, spans)
    # Rules stand where the page has them, which says nothing once the words were turned or straightened.
    rules = rules if rules is not None and boxes is words.boxes else no_boxes()
    cutter = Regions(judge, partial(split_piece, boxes, joined, spans), rules)
    regions = [[[piece]] for piece in pieces] if turn == OBLIQUE else in_flow(cutter.cut(make_rows(pieces)))
    written = _write(regions, spans)
    doubtful = order[[word for piece in cutter.doubtful for word in range(piece.first, piece.stop)]]
    return written._replace(order=order[written.order], doubtful=doubtful)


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


def _write(regions: list[list[Row]], spans: Indexes) -> _Arranged:
    """Join the regions into one text. `spans` says where each word stands in the text that its piece was cut from."""
    page = Typeset()
    for region in regions:
        done = len(page.pieces)
        page.add(region)
        if not done:
            page.before[0] = page.before[0][1:]
        elif not (page.pieces[done].text[0].islower() and runs_on(page.pieces[done - 1], page.pieces[done])):
            page.before[done] = "\n" + page.before[done]
    pieces = page.pieces
    parts = [""] * (2 * len(pieces))
    parts[::2], parts[1::2] = page.before, [piece.text for piece in pieces]
    places = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum()  # the start and the end of each piece
    firsts = np.array([piece.first for piece in pieces])
    counts = np.array([piece.stop for piece in pieces]) - firsts
    order = np.arange(len(spans)) + (firsts - (counts.cumsum() - counts)).repeat(counts)
    shifts = (places[::2] - spans[firsts, 0]).repeat(counts)
    cells, tables = (places[2 * np.array(own, np.intp).reshape(-1, 2) - (0, 1)] for own in (page.cells, page.tables))
    return _Arranged("".join(parts), order, spans.take(order, 0) + shifts[:, None], cells, tables)
