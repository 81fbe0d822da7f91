"""Where on the page a range of served text stands."""

from pdfassay.records.pages import Reading

Box = tuple[float, float, float, float]


def box_of(reading: Reading, start: int, end: int) -> Box | None:
    """Around every word that the range touches. Supplied text has no boxes."""
    boxes = reading.boxes[(reading.spans[:, 0] < end) & (reading.spans[:, 1] > start)]
    if not len(boxes):
        return None
    left, top, right, bottom = (round(edge, 2) for edge in boxes[:, :2].min(0).tolist() + boxes[:, 2:].max(0).tolist())
    return left, top, right, bottom
