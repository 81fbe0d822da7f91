"""Putting a person's text in the place of a passage, so that words, cells, blocks and damage stay true."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pdfassay.arrays import Span, Spans
from pdfassay.page.blocks import group_lines
from pdfassay.page.model import Damage, Reading, Role
from pdfassay.page.plain import from_plain_text

_WORD = re.compile(r"\S+")
# Takes a span of the old text to the new text.
Move = Callable[[int, int], Span]


def with_passage(reading: Reading, damage: list[Damage], span: Span, new: str) -> tuple[Reading, list[Damage]]:
    """The reading with `new` in the place of a span, and without the damage that lay within that span."""
    start, end = span
    old = reading.text[start:end]
    keeps_layout = len(new.split()) == len(old.split())
    if keeps_layout:
        words = iter(new.split())
        new = _WORD.sub(lambda _: next(words), old)
    growth = len(new) - len(old)

    def move(left: int, right: int) -> Span:
        return left + growth if left >= end else min(left, start), right if right <= start else max(right, end) + growth

    edited = replace(reading, text=reading.text[:start] + new + reading.text[end:])
    edited = _with_blocks(reading, _with_words(reading, edited, span, move), move)
    edited = _with_cells(reading, edited, span, move, keeps_layout)
    typed = [*(move(*earlier) for earlier in reading.typed.tolist()), (start, start + len(new))]
    kept = (_moved_damage(found, reading, edited, span, move) for found in damage)
    return replace(edited, typed=_packed(sorted(typed))), list(filter(None, kept))


def _with_words(old: Reading, new: Reading, span: Span, move: Move) -> Reading:
    """As many words as before keep their boxes. Others take them in turn, and one word takes those of all."""
    touched = old.words_in(*span)
    if touched.start >= touched.stop:
        return replace(new, spans=_packed([move(*word) for word in old.spans.tolist()]))
    whole = move(min(span[0], int(old.spans[touched.start, 0])), max(span[1], int(old.spans[touched.stop - 1, 1])))
    words = [word.span() for word in _WORD.finditer(new.text, *whole)]
    count = touched.stop - touched.start
    firsts = touched.start + np.arange(len(words)) * count // max(len(words), 1)
    sources = np.concatenate([np.arange(touched.start), firsts, np.arange(touched.stop, len(old.spans))])
    boxes, own = old.boxes[sources], slice(touched.start, touched.start + len(words))
    if 0 < len(words) < count:
        boxes[own, :2] = np.minimum.reduceat(old.boxes[touched, :2], firsts - touched.start)
        boxes[own, 2:] = np.maximum.reduceat(old.boxes[touched, 2:], firsts - touched.start)
    confidences = None if old.confidences is None else old.confidences[sources]
    if confidences is not None:
        confidences[own] = 100
    spans = [
        *old.spans[: touched.start].tolist(),
        *words,
        *(move(*word) for word in old.spans[touched.stop :].tolist()),
    ]
    return replace(
        new,
        spans=_packed(spans),
        boxes=boxes,
        confidences=confidences,
        word_sources=None if old.word_sources is None else old.word_sources[sources],
        bold=None if old.bold is None else old.bold[sources],
    )


def _with_blocks(old: Reading, new: Reading, move: Move) -> Reading:
    """A line that two blocks now share goes to the first."""
    keys: dict[int, tuple[object, Role]] = {}
    for block in old.blocks:
        start, end = move(*old.span_of_lines(block.first_line, block.last_line))
        for line in range(new.line_at(start), new.line_at(end) + 1):
            keys.setdefault(line, (block, block.role))
    return new.with_blocks(group_lines(new.lines, keys))


def _with_cells(old: Reading, new: Reading, span: Span, move: Move, keeps_layout: bool) -> Reading:
    """A passage within one cell leaves the cells as they are. Otherwise the spaces in its lines say where they are."""
    cells = [move(*cell) for cell in old.cells.tolist()]
    start, end = move(*span)
    within_a_cell = any(left <= span[0] and span[1] <= right for left, right in old.cells.tolist())
    if not (keeps_layout and within_a_cell):
        start, end = new.span_of_lines(new.line_at(start), new.line_at(end))
        own = from_plain_text(new.text[start:end], "corrected").cells + start
        cells = sorted([*(cell for cell in cells if cell[1] < start or cell[0] > end), *map(tuple, own.tolist())])
    return replace(new, cells=_packed(cells))


def _moved_damage(damage: Damage, old: Reading, new: Reading, span: Span, move: Move) -> Damage | None:
    if (place := damage.span(old)) is None:
        return damage
    if not (old.text[place[0] : max(place[0], span[0])] + old.text[min(span[1], place[1]) : place[1]]).strip():
        return None
    start, end = move(*place)
    moved = replace(damage, first_line=new.line_at(start), last_line=new.line_at(max(start, end - 1)))
    return moved if damage.start is None else replace(moved, start=start, end=end, text=new.text[start:end])


def _packed(spans: list[Span]) -> Spans:
    return np.array(spans, np.int32).reshape(-1, 2)
