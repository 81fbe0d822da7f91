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
    return [_walk(reading, surface, margin, step) for step in (1, -1)]


def _walk(reading: Reading, surface: Surface | None, margin: float, step: int) -> list[EdgeLine]:
    placed = surface is not None and len(reading.spans) > 0
    found: list[EdgeLine] = []
    sure = 0  # of those found
    overlays = reading.lines_of(*OVERLAYS)
    for number in range(1, overlays[0] if overlays else len(reading.lines) + 1)[::step]:
        text = reading.lines[number - 1].strip()
        if not text:
            if len(found) <= SET_OFF:
                sure = len(found)
                for edge in found:
                    edge.in_margin |= not placed
            continue
        if len(found) == (DEPTH if placed else UNPLACED_DEPTH) or len(text) > LONGEST:
            break
        inside = surface is not None and placed and _in_margin(reading, surface, number, margin)
        if placed and not inside and len(found) >= SET_OFF:
            break
        found.append(EdgeLine(number, reading.cell_texts(number) or [text], len(found), inside))
        if inside or not placed:
            sure = len(found)
    return found[:sure]


def _in_margin(reading: Reading, surface: Surface, line: int, margin: float) -> bool:
    boxes = reading.boxes[reading.words_in(*reading.span_of_lines(line))]
    if not len(boxes):
        return False
    (left, top, right, bottom), last = boxes[0].tolist(), boxes[-1].tolist()
    if max(top + bottom, last[1] + last[3]) < 2 * margin * surface.height:
        return True
    if min(top + bottom, last[1] + last[3]) > 2 * (1 - margin) * surface.height:
        return True
    # A page that is turned for a wide table keeps its head along one side.
    sideways = abs(last[1] - top) > abs(last[0] - left) + right - left
    return bool(sideways and (right < margin * surface.width or left > (1 - margin) * surface.width))
