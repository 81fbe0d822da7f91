"""Lines that stand where running heads and footers do, although no other page repeats them."""

import re
from typing import NamedTuple

import numpy as np

from pdfassay.page.model import Reading, Role, Surface
from pdfassay.text.captions import has_label
from pdfassay.text.normalise import letters_and_digits

PAGE_NUMBER = re.compile(r"(?:page|p)?(?:\d{1,4}|[ivxl]{1,6})(?:of\d{1,4})?")  # for letters and digits alone
# Without a repeat to show it, a head must stand within this share of the margin.
UNREPEATED = 0.7
# A head has at most this many lines and, outside the margin, this many characters in each.
_MAX_LINES, _MAX_CHARACTERS = 4, 60
# The space that sets it off from the body, in line heights.
_GAP = 0.4
_BARE_NUMBER = re.compile(r"\W*\d{1,4}\W*")
_CONTINUED = re.compile(r"\(cont(?:inued|'?d|\.)?\)", re.IGNORECASE)


class _Line(NamedTuple):
    near: float  # its edges, as distances from the top or the bottom of the page
    far: float
    number: int
    cells: list[str]

    @property
    def values(self) -> int:
        """How many of its cells have no letter."""
        return sum(not any(map(str.isalpha, cell)) for cell in self.cells)


def marginal_lines(reading: Reading, surface: Surface | None, head_margin: float) -> set[int]:
    """Lines set apart in a margin or beside a page number, and a number alone on the first or last line."""
    ends = (reading.blocks[0].first_line, reading.blocks[-1].last_line) if reading.blocks else ()
    lines = {
        line
        for line in ends
        if line not in reading.rows and PAGE_NUMBER.fullmatch(letters_and_digits(reading.lines[line - 1]))
    }
    if surface is None or not len(reading.spans):
        return lines
    margin = UNREPEATED * head_margin
    lines |= _sideways_lines(reading, surface.width, margin)
    for run in _runs_set_apart(reading, surface):
        if run[-1].far < margin * surface.height or (_is_short(run) and any(map(_is_numbered, run))):
            lines.update(line.number for line in run)
    return {line for line in lines if not _is_caption(reading, line)}


def outer_lines(reading: Reading, surface: Surface | None) -> set[int]:
    """Short lines that stand apart above or below the body. They may be a running head, or a title."""
    runs = _runs_set_apart(reading, surface) if surface and len(reading.spans) else []
    return {line.number for run in runs if _is_short(run) for line in run}


def _is_caption(reading: Reading, line: int) -> bool:
    """Under a full-page figure, the caption stands in the margin. `Table 2 (continued)` is a running head."""
    text = reading.lines[line - 1]
    return (reading.role_of(line) == Role.CAPTION or has_label(text)) and "continued" not in text.lower()


def _sideways_lines(reading: Reading, width: float, margin: float) -> set[int]:
    """Lines that run up or down a side margin: a library's stamp, or the head of a page that is turned."""
    boxes, lines = reading.boxes, reading.word_lines
    in_margin = (boxes[:, 2] < margin * width) | (boxes[:, 0] > (1 - margin) * width)
    if not in_margin.any():
        return set()
    upright = boxes[:, 3] - boxes[:, 1] > 2 * (boxes[:, 2] - boxes[:, 0])
    long_word = reading.spans[:, 1] - reading.spans[:, 0] > 3
    return set(lines[in_margin & upright & long_word].tolist()) - set(lines[~in_margin].tolist())


def _is_short(run: list[_Line]) -> bool:
    return all(len(" ".join(line.cells)) <= _MAX_CHARACTERS for line in run)


def _is_numbered(line: _Line) -> bool:
    return any(_BARE_NUMBER.fullmatch(cell) for cell in (line.cells[0], line.cells[-1])) or any(
        map(_CONTINUED.search, line.cells)
    )


def _runs_set_apart(reading: Reading, surface: Surface) -> list[list[_Line]]:
    """Each run of lines from the top or the bottom of the page that a gap follows, and that holds no row of values."""
    firsts = np.flatnonzero(np.diff(reading.word_lines, prepend=-1))
    numbers = reading.word_lines[firsts].tolist()
    tops, bottoms = np.minimum.reduceat(reading.boxes[:, 1], firsts), np.maximum.reduceat(reading.boxes[:, 3], firsts)
    runs = []
    for near, far in ((tops, bottoms), (surface.height - bottoms, surface.height - tops)):
        nearest = np.argsort(near)[: _MAX_LINES + 1]
        lines = [
            _Line(near_edge, far_edge, numbers[index], reading.cell_texts(numbers[index]))
            for index, near_edge, far_edge in zip(
                nearest.tolist(), near[nearest].tolist(), far[nearest].tolist(), strict=True
            )
        ]
        for count, following in enumerate(lines[1:], 1):
            run, last = lines[:count], lines[count - 1]
            gap = following.near - max(line.far for line in run)
            if gap > _GAP * (last.far - last.near) and not _holds_a_row(run, following):
                runs.append(run)
    return runs


def _holds_a_row(run: list[_Line], following: _Line) -> bool:
    """A head may have one number beside it. A row has several, or is followed by another of its kind."""
    return any(line.values > 1 for line in run) or all(
        len(line.cells) > 1 and line.values for line in (run[-1], following)
    )
