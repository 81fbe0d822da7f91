"""From what a reader gave to text that can be served."""

from dataclasses import replace

import numpy as np

from pdfassay.layout.arrange import lay_out
from pdfassay.ocr.picture import move, rotation
from pdfassay.ocr.records import Scan
from pdfassay.ocr.words import lengths, line_confidences, mean_confidence, pick
from pdfassay.page.model import Reading
from pdfassay.page.plain import from_plain_text

# Under this mean confidence a reading holds no real word. It is what a model makes of a script that it does not know.
ILLEGIBLE = 42
SURE_LINE, SHORTEST_SURE_LINE = 85, 6


def as_reading(scan: Scan, reader: str) -> Reading:
    """Words are laid out where their lines are level, and then given their places on the page."""
    if scan.text is not None:
        return from_plain_text(scan.text, "ocr", reader=reader)
    reading = lay_out(scan.words, "ocr")
    return replace(reading, reader=reader, boxes=move(reading.boxes, rotation(scan.angle)))


def is_illegible(scan: Scan) -> bool:
    return bool(scan.words.text) and mean_confidence(scan.words) < ILLEGIBLE


def legible_part(scan: Scan) -> Scan:
    """Of an illegible reading, only the lines that are sure, such as a letter's printed head."""
    if not is_illegible(scan):
        return scan
    words = scan.words
    long_enough = np.bincount(words.lines, lengths(words))[words.lines] >= SHORTEST_SURE_LINE
    return replace(scan, words=pick(words, (line_confidences(words) >= SURE_LINE) & long_enough))
