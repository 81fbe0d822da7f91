"""How far a word that OCR read can be believed before the print is asked about it."""

import numpy as np

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.reference import Reference
from pdfassay.ocr.boxes import has_middle_in
from pdfassay.page.model import Role
from pdfassay.text.keyed import KeyedText, text_key
from pdfassay.text.lexicon import is_known
from pdfassay.text.negations import negations
from pdfassay.text.tiling import Range

# Up to this many letters make a word by chance.
_SCRAP = 3
# What OCR makes of the ticks on a chart's axis.
_STROKES = ("1", "i", "l")


def is_sure(page: Comparison, word: Range) -> bool:
    """By OCR's confidence or, for a layer that has none, by its spelling."""
    confidences = page.reference.reading.confidences
    if confidences is not None and len(own := confidences[page.reference.words(*word)]):
        return bool(own.min() >= page.settings.audit_sure_confidence)
    return are_words(page.source, word, page.reference.language)


def are_words(keyed: KeyedText, span: Range, language: str | None) -> bool:
    words = (keyed.key[slice(*word)] for word in keyed.pieces(*span))
    return all(word.isdigit() or is_known(word, language) is not False for word in words)


def is_meant(page: Comparison, word: Range) -> bool:
    """Whether it is a word, a number or a cell, and no scrap."""
    reference, key = page.reference, page.source.key[slice(*word)]
    role = reference.role_at(word[0])
    if role == Role.FIGURE and key in _STROKES:
        return False
    if key.isdigit() or negations(key):
        return len(key) > 1 or is_sure(page, word)
    if len(key) > _SCRAP and are_words(page.source, word, reference.language):
        return True
    # The lettering of a map comes out as a word or less to a line.
    return is_sure(page, word) and (role == Role.TABLE or not page.source.is_segment(*word))


def is_read_twice(reference: Reference, word: Range) -> bool:
    """Whether another word of the reference lies on the same print and has the same letters in it."""
    reading, own, key = reference.reading, reference.words(*word), reference.keyed.key[slice(*word)]
    if own.stop <= own.start:
        return False
    box = reading.boxes[own.start : own.start + 1]
    over = np.flatnonzero(has_middle_in(reading.boxes, box) | has_middle_in(box, reading.boxes)).tolist()
    return any(at != own.start and key in text_key(reading.text[slice(*reading.spans[at])]) for at in over)
