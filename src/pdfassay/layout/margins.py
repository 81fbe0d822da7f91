"""Lines that stand where running heads and footers do, although no other page repeats them."""

import re
from itertools import pairwise
from math import inf
from typing import NamedTuple

from pdfassay.layout.edges import is_sideways_in_margin
from pdfassay.layout.scripts import has_letters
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
        return len(self.cells) - sum(map(has_letters, self.cells))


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
    lines.update(line for line in reading.line_boxes if is_sideways_in_margin(reading, line, surface.width, margin))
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


def _is_short(run: list[_Line]) -> bool:
    return all(len(" ".join(line.cells)) <= _MAX_CHARACTERS for line in run)


def _is_numbered(line: _Line) -> bool:
    return any(_BARE_NUMBER.fullmatch(cell) for cell in (line.cells[0], line.cells[-1])) or any(
        map(_CONTINUED.search, line.cells)
    )


def _runs_set_apart(reading: Reading, surface: Surface) -> list[list[_Line]]:
    """Each run of lines from the top or the bottom of the page that a gap follows, and that holds no row of values."""
    height, boxes = surface.height, reading.line_boxes.items()
    from_top = [(top, bottom, number) for number, (_, top, _, bottom) in boxes]
    from_bottom = [(height - bottom, height - top, number) for top, bottom, number in from_top]
    runs = []
    for places in (from_top, from_bottom):
        lines = [_Line(*place, reading.cell_texts(place[2])) for place in sorted(places)[: _MAX_LINES + 1]]
        reach = -inf
        for count, (last, following) in enumerate(pairwise(lines), 1):
            reach = max(reach, last.far)
            # A head may have one number beside it. A row has several, or is followed by another of its kind.
            if len(last.cells) > 1 and last.values > 1:
                break
            is_row = len(last.cells) > 1 < len(following.cells) and last.values and following.values
            if following.near - reach > _GAP * (last.far - last.near) and not is_row:
                runs.append(lines[:count])
    return runs
