"""Running heads, footers and page numbers that only their place gives away, since no other page repeats them."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.reference import Reference
from pdfassay.page.model import Reading
from pdfassay.text.keyed import SEGMENT, code_points

PAGE_NUMBER = re.compile(r"(?:page|p)?(?:\d{1,4}|[ivxl]{1,6})(?:of\d{1,4})?")
# Share of the page's height, at the top and at the bottom, that body text leaves free.
_MARGIN = 0.09
# A head has at most this many lines and, outside the margin, this many characters in each.
_MAX_LINES, _MAX_CHARACTERS = 4, 60
# The space that sets it off from the body, in line heights.
_GAP = 0.4
# Under full-page figures, captions stand in the margin and look alike from page to page.
CAPTION = re.compile(r"\s*(?:figure|fig\.|table|plate) \d", re.I)
_NUMBERED = re.compile(r"^\W*\d{1,4}\W*?\s\s|\s\s\W*\d{1,4}\W*$|^\W*\d{1,4}\W*$|\(cont(?:inued|'?d|\.)?\)", re.I)


class _Line(NamedTuple):
    near: float  # its edges, as distances from the top or the bottom of the page
    far: float
    number: int  # from 0
    text: str
    values: int  # cells that are only a number


def furniture_lines(reference: Reference) -> set[int]:
    """Lines, from 0, that a converter is free to drop."""
    source = reference.stream
    lines = {line - 1 for line in reference.furniture}
    for at in (0, len(source.key) - 1) if source.key else ():
        start, end = source.widened(at, at + 1, SEGMENT)
        alone = "\n" in source.before(end if at == 0 else start) or end - start == len(source.key)
        if alone and PAGE_NUMBER.fullmatch(source.key[start:end]):
            lines.add(source.line(at))
    if reference.surface is None or not len(reference.reading.spans):
        return lines
    lines |= _sideways_lines(reference.reading, reference.surface.width)
    for block in _outer_blocks(reference):
        if block[-1].far < _MARGIN * reference.surface.height or (
            _is_short(block) and any(_NUMBERED.search(line.text) for line in block)
        ):
            lines.update(line.number for line in block)
    texts = reference.reading.text.split("\n")
    return {line for line in lines if not CAPTION.match(texts[line]) or "continued" in texts[line].lower()}


def _sideways_lines(reading: Reading, width: float) -> set[int]:
    """Lines that run up or down a side margin: a library's stamp, or the head of a page that is turned."""
    boxes, numbers = reading.boxes, _line_numbers(reading)
    in_margin = (boxes[:, 2] < _MARGIN * width) | (boxes[:, 0] > (1 - _MARGIN) * width)
    upright = boxes[:, 3] - boxes[:, 1] > 2 * (boxes[:, 2] - boxes[:, 0])
    long_word = reading.spans[:, 1] - reading.spans[:, 0] > 3
    return set(numbers[in_margin & upright & long_word].tolist()) - set(numbers[~in_margin].tolist())


def _line_numbers(reading: Reading) -> NDArray[np.intp]:
    """For each word."""
    return np.cumsum(code_points(reading.text) == ord("\n"))[reading.spans[:, 0]]


def outer_lines(reference: Reference) -> set[int]:
    """Short lines that stand apart above or below the body. They may be a running head, or a title."""
    return {line.number for block in _outer_blocks(reference) if _is_short(block) for line in block}


def _is_short(block: list[_Line]) -> bool:
    return all(len(" ".join(line.text.split())) <= _MAX_CHARACTERS for line in block)


def _outer_blocks(reference: Reference) -> list[list[_Line]]:
    """Each run of lines from the top or the bottom that a gap follows, and that holds no row of a table."""
    reading = reference.reading
    if reference.surface is None or not len(reading.spans):
        return []
    texts = reading.text.split("\n")
    numbers = _line_numbers(reading)
    firsts = np.flatnonzero(np.diff(numbers, prepend=-1))
    tops, bottoms = np.minimum.reduceat(reading.boxes[:, 1], firsts), np.maximum.reduceat(reading.boxes[:, 3], firsts)
    height = reference.surface.height
    blocks = []
    for near, far in ((tops, bottoms), (height - bottoms, height - tops)):
        lines = []
        for index in np.argsort(near)[: _MAX_LINES + 1].tolist():
            number = int(numbers[firsts[index]])
            values = sum(not re.search(r"[^\W\d_]", cell) for cell in re.split(r"\s\s+", texts[number].strip()))
            lines.append(_Line(float(near[index]), float(far[index]), number, texts[number], values))
        for count in range(1, len(lines)):
            block, last = lines[:count], lines[count - 1]
            # A row is followed by others of its kind.
            is_row = any(line.values > 1 for line in block) or (
                last.values and lines[count].values and "  " in last.text.strip() and "  " in lines[count].text.strip()
            )
            if not is_row and lines[count].near - max(line.far for line in block) > _GAP * (last.far - last.near):
                blocks.append(block)
    return blocks
