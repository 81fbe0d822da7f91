"""The lines at the head and foot of a page, where furniture may stand."""

from dataclasses import dataclass

from pdfassay.page.model import OVERLAYS, Reading, Surface

DEPTH = 6  # lines from each end
UNPLACED_DEPTH = 3  # where there are no boxes to say how far in a line is
SET_OFF = 2  # this many lines, with a blank line after them, count wherever they stand, as scans have wide margins
LONGEST = 400  # characters, padding included


@dataclass(slots=True)
class EdgeLine:
    number: int  # from 1
    cells: list[str]
    depth: int  # lines between it and its end of the page
    in_margin: bool  # its boxes say so, or, where there are none, a blank line sets it off

    @property
    def text(self) -> str:
        """With a tab between cells."""
        return "\t".join(self.cells)


def edge_lines(reading: Reading, surface: Surface | None, margin: float) -> list[list[EdgeLine]]:
    """The head's lines from the top down, and the foot's from the bottom up."""
    overlays = reading.lines_of(*OVERLAYS)
    numbers = range(1, overlays[0] if overlays else len(reading.lines) + 1)
    return [_walk(reading, surface, margin, way) for way in (numbers, numbers[::-1])]


def _walk(reading: Reading, surface: Surface | None, margin: float, numbers: range) -> list[EdgeLine]:
    placed = surface is not None and len(reading.spans) > 0
    found: list[EdgeLine] = []
    sure = 0  # of those found
    for number in numbers:
        text = reading.lines[number - 1].strip()
        if not text:
            if len(found) <= SET_OFF:
                sure = len(found)
                for edge in found:
                    edge.in_margin |= not placed
            continue
        if len(found) == (DEPTH if placed else UNPLACED_DEPTH) or len(text) > LONGEST:
            break
        inside = surface is not None and _in_margin(reading, number, surface, margin)
        if placed and not inside and len(found) >= SET_OFF:
            break
        found.append(EdgeLine(number, reading.cell_texts(number), len(found), inside))
        if inside or not placed:
            sure = len(found)
    return found[:sure]


def is_sideways_in_margin(reading: Reading, line: int, width: float, margin: float) -> bool:
    """Whether a line runs up or down a side margin, as does a library's stamp, or the head of a page that is turned."""
    left, top, right, bottom = reading.line_boxes[line]
    in_margin = right < margin * width or left > (1 - margin) * width
    return in_margin and bottom - top > 2 * (right - left) and max(map(len, reading.lines[line - 1].split())) > 3


def _in_margin(reading: Reading, line: int, surface: Surface, margin: float) -> bool:
    if line not in reading.line_boxes:
        return False
    _, top, _, bottom = reading.line_boxes[line]
    in_body = margin * surface.height <= (top + bottom) / 2 <= (1 - margin) * surface.height
    return not in_body or is_sideways_in_margin(reading, line, surface.width, margin)
