"""From what a reader gave to text that can be served."""

from dataclasses import replace

from pdfassay.layout.arrange import lay_out
from pdfassay.records.pages import Reading
from pdfassay.records.recovery import Scan
from pdfassay.recovery.picture import move, rotation


def as_reading(scan: Scan, reader: str) -> Reading:
    """Words are laid out where their lines are level, and then given their places on the page."""
    if scan.text is not None:
        return Reading(scan.text, "ocr", reader=reader)
    reading = lay_out(scan.words, "ocr")
    return replace(reading, reader=reader, boxes=move(reading.boxes, rotation(scan.angle)))
