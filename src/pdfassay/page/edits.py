"""Changing the words or lines of a reading, so that its boxes, cells and blocks stay true."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pdfassay.arrays import Floats, Ints, Spans
from pdfassay.page.blocks import group_lines
from pdfassay.page.model import Reading, Role, WordSource, pack_blocks

# The confidence of a text layer's words, where they stand among words from OCR.
LAYER_CONFIDENCE = 100.0


class Patch(NamedTuple):
    """Lines read by OCR, to take the place of one line of a layer or to stand before it."""

    line: int
    reading: Reading
    replaces: bool = False


def with_words(reading: Reading, words: Mapping[int, str]) -> Reading:
    """The reading with other text for the words at these indexes. No new word may be empty or hold a line end."""
    parts, done, growth = [], 0, np.zeros(len(reading.spans) + 1, np.int32)
    for index, word in sorted(words.items()):
        start, end = reading.spans[index].tolist()
        parts += [reading.text[done:start], word]
        done, growth[index + 1] = end, len(word) - (end - start)
    shifts = growth.cumsum(dtype=np.int32)

    def shifted(spans: Spans) -> Spans:
        return spans + shifts[reading.spans[:, 1].searchsorted(spans, "right")]

    text = "".join([*parts, reading.text[done:]])
    return replace(reading, text=text, spans=shifted(reading.spans), cells=shifted(reading.cells))


def patched(layer: Reading, patches: Iterable[Patch]) -> Reading:
    """A text layer with lines from OCR. Each word records where it came from, and a replaced line keeps its block."""
    by_line: dict[int, list[Patch]] = {}
    for patch in sorted(patches, key=lambda patch: patch.replaces):
        by_line.setdefault(patch.line, []).append(patch)
    lines: list[_Line] = []
    for number in range(1, len(layer.lines) + 2):
        here = by_line.get(number, [])
        for patch in here:
            source = WordSource.REREAD if patch.replaces else WordSource.ADDED
            added = [_line(patch.reading, own, source) for own in range(1, len(patch.reading.lines) + 1)]
            lines += [line._replace(block=_block_key(layer, number)) for line in added] if patch.replaces else added
        if number <= len(layer.lines) and not any(patch.replaces for patch in here):
            lines.append(_line(layer, number, WordSource.LAYER))
    return _assembled(layer, lines)


class _Line(NamedTuple):
    """One line with its words and cells, whose offsets count from the line's start."""

    text: str
    spans: Spans
    boxes: Floats
    confidences: Floats
    sources: Ints
    bold: Ints
    cells: Spans
    block: tuple[object, Role]  # what tells its block from others, and the block's role


def _line(reading: Reading, number: int, source: WordSource) -> _Line:
    start, end = reading.span_of_lines(number)
    words, cells = reading.words_in(start, end), reading.rows.get(number, [])
    count = len(reading.spans[words])
    confidences, sources = reading.confidences, reading.word_sources
    return _Line(
        reading.lines[number - 1],
        reading.spans[words] - start,
        reading.boxes[words],
        np.full(count, LAYER_CONFIDENCE, np.float32) if confidences is None else confidences[words],
        np.full(count, source, np.int32) if sources is None else sources[words],
        np.zeros(count, np.int32) if reading.bold is None else reading.bold[words],
        np.array(cells, np.int32).reshape(-1, 2) - start,
        _block_key(reading, number),
    )


def _block_key(reading: Reading, line: int) -> tuple[object, Role]:
    block = reading.block_of(line)
    return (id(reading), block), block.role if block else Role.PARAGRAPH


def _assembled(layer: Reading, lines: list[_Line]) -> Reading:
    whole = replace(layer, text="\n".join(line.text for line in lines))
    placed = list(zip(lines, whole.line_starts, strict=False))
    return replace(
        whole,
        spans=np.vstack([line.spans + start for line, start in placed]),
        boxes=np.vstack([line.boxes for line in lines]),
        confidences=np.concatenate([line.confidences for line in lines]),
        word_sources=np.concatenate([line.sources for line in lines]),
        bold=np.concatenate([line.bold for line in lines]),
        cells=np.vstack([line.cells + start for line, start in placed]),
        block_lines=pack_blocks(group_lines(whole.lines, {n: line.block for n, line in enumerate(lines, 1)})),
    )
