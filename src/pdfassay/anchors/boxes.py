"""Where on the page a range of served text stands."""

from pdfassay.page.model import Reading

Box = tuple[float, float, float, float]


def box_of(reading: Reading, start: int, end: int) -> Box | None:
    """Around every word that the range touches. Supplied text has no boxes."""
    boxes = reading.boxes[_touched(reading, start, end)]
    if not len(boxes):
        return None
    left, top, right, bottom = (round(edge, 2) for edge in boxes[:, :2].min(0).tolist() + boxes[:, 2:].max(0).tolist())
    return left, top, right, bottom


def words_at(reading: Reading, start: int, end: int) -> str:
    """The text inside that box."""
    spans = reading.spans[_touched(reading, start, end)]
    return reading.text[spans[0, 0] : spans[-1, 1]] if len(spans) else reading.text[start:end]


def _touched(reading: Reading, start: int, end: int) -> slice:
    return slice(reading.spans[:, 1].searchsorted(start, "right"), reading.spans[:, 0].searchsorted(end))
