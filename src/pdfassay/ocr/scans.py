"""Between a reader's words and a reading that can be served."""

from dataclasses import replace

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.layout.arrange import lay_out
from pdfassay.layout.line_numbers import with_line_numbers
from pdfassay.ocr.picture import move, rotation
from pdfassay.ocr.records import Candidate, Scan
from pdfassay.ocr.slots import is_one_number
from pdfassay.ocr.words import lengths, line_confidences, mean_confidence, pick
from pdfassay.page.model import Reading, Words
from pdfassay.quality.word_probability import doubtful_words

READER = "tesseract+rapidocr"
# Under this mean confidence a reading holds few real words, as with handwriting or a script that no reader knows.
ILLEGIBLE = 42
SURE_LINE, SHORTEST_SURE_LINE = 85, 6
# A less likely reading is not worth giving as the alternative.
LEAST_RIVAL = 0.1
# So many numbers side by side are the cells of a row.
ROW_NUMBERS = 3


def as_reading(scan: Scan, reader: str = READER) -> Reading:
    """Words are laid out where their lines are level, and then given their places on the page."""
    apart = _cells_apart(scan.words)
    reading = lay_out(with_line_numbers(replace(scan.words, boxes=apart)), "ocr")
    true = dict(zip(map(tuple, apart.tolist()), scan.words.boxes.tolist(), strict=True))
    boxes = np.array([true[tuple(box)] for box in reading.boxes.tolist()], np.float32).reshape(-1, 4)
    return replace(reading, reader=reader, boxes=move(boxes, rotation(scan.angle)))


def as_candidate(scan: Scan) -> Candidate:
    """The reading with its doubtful words listed, each with the runner-up at its place."""
    reading, rivals = as_reading(scan), {}
    if scan.rivals and scan.rivals.confidences is not None:
        likely = pick(scan.rivals, scan.rivals.confidences >= LEAST_RIVAL)
        rivals = dict(zip(map(tuple, move(likely.boxes, rotation(scan.angle)).tolist()), likely.text, strict=True))
    alternatives = [rivals.get(tuple(box), "") for box in reading.boxes.tolist()]
    return Candidate(reading, damage=tuple(doubtful_words(reading, alternatives)))


def words_of(reading: Reading) -> Words:
    """The words of a reading, where they have boxes."""
    text = [reading.text[start:end] for start, end in reading.spans.tolist()]
    return Words(text, reading.boxes, reading.word_lines.astype(np.int32))


def _cells_apart(words: Words) -> Boxes:
    """The boxes, narrowed in rows of numbers. A ruled table can set its cells closer together than words."""
    numbers = np.array([is_one_number(word) and word[-1].isdigit() for word in words.text], bool)
    left, top, right, bottom = words.boxes.T
    follows = (
        numbers[1:] & numbers[:-1] & (np.diff(words.lines) == 0) & (left[1:] - right[:-1] < 2 * (bottom - top)[1:])
    )
    runs = np.concatenate([[0], np.cumsum(~follows)])[: len(numbers)]
    inset = np.minimum(0.6 * (bottom - top), 0.35 * (right - left)) * (np.bincount(runs)[runs] >= ROW_NUMBERS)
    return np.asarray(words.boxes + np.outer(inset, (1, 0, -1, 0)), np.float32)


def is_illegible(scan: Scan) -> bool:
    return bool(scan.words.text) and mean_confidence(scan.words) < ILLEGIBLE


def legible_part(scan: Scan) -> Scan:
    """Of an illegible reading, only the lines that are sure, such as a letter's printed head."""
    if not is_illegible(scan):
        return scan
    words = scan.words
    long_enough = np.bincount(words.lines, lengths(words))[words.lines] >= SHORTEST_SURE_LINE
    return replace(scan, words=pick(words, (line_confidences(words) >= SURE_LINE) & long_enough))
