"""The lines at the head and foot of a page, where furniture may stand."""

from dataclasses import dataclass

from pdfassay.page.model import Reading, Surface

DEPTH = 6  # lines from each end
UNPLACED_DEPTH = 3  # where there are no boxes to say how far in a line is
SET_OFF = 2  # this many lines, with a blank line after them, count wherever they stand, as scans have wide margins
LONGEST = 400  # characters, padding included


@dataclass(slots=True)
class EdgeLine:
    number: int  # from 1
    text: str  # without its indent
    depth: int  # lines between it and its end of the page
    in_margin: bool  # its boxes say so, or, where there are none, a blank line sets it off


def edge_lines(lines: list[str], reading: Reading, surface: Surface | None, margin: float) -> list[list[EdgeLine]]:
    """The head's lines from the top down, and the foot's from the bottom up."""
    return [_walk(lines, reading, surface, margin, step) for step in (1, -1)]


def _walk(lines: list[str], reading: Reading, surface: Surface | None, margin: float, step: int) -> list[EdgeLine]:
    placed = surface is not None and len(reading.spans) > 0
    found: list[EdgeLine] = []
    sure = 0  # of those found
    offset = 0 if step > 0 else len(reading.text) + 1
    for index in range(len(lines))[::step]:
        line = lines[index]
        start = offset if step > 0 else offset - len(line) - 1
        offset += step * (len(line) + 1)
        text = line.strip()
        if not text:
            if len(found) <= SET_OFF:
                sure = len(found)
                for edge in found:
                    edge.in_margin |= not placed
            continue
        if len(found) == (DEPTH if placed else UNPLACED_DEPTH) or len(text) > LONGEST:
            break
        inside = surface is not None and placed and _in_margin(reading, surface, start, start + len(line), margin)
        if placed and not inside and len(found) >= SET_OFF:
            break
        found.append(EdgeLine(index + 1, text, len(found), inside))
        if inside or not placed:
            sure = len(found)
    return found[:sure]


def _in_margin(reading: Reading, surface: Surface, start: int, end: int, margin: float) -> bool:
    first, stop = reading.spans[:, 0].searchsorted((start, end)).tolist()
    if first == stop:
        return False
    left, top, right, bottom = reading.boxes[first].tolist()
    last = reading.boxes[stop - 1].tolist()
    if max(top + bottom, last[1] + last[3]) < 2 * margin * surface.height:
        return True
    if min(top + bottom, last[1] + last[3]) > 2 * (1 - margin) * surface.height:
        return True
    # A page that is turned for a wide table keeps its head along one side.
    sideways = abs(last[1] - top) > abs(last[0] - left) + right - left
    return bool(sideways and (right < margin * surface.width or left > (1 - margin) * surface.width))
