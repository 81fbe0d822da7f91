"""What could not be checked about text that is trusted all the same."""

from collections.abc import Sequence

from pdfassay.arrays import Span
from pdfassay.page.model import WordSource
from pdfassay.page.reasons import Reason, Unchecked
from pdfassay.page.served import ServedPage


def unchecked_on(page: ServedPage) -> list[Unchecked]:
    """What holds for all of a page's text."""
    found = {
        Unchecked.SUPPLIED_TEXT: page.reading.source == "supplied",
        Unchecked.NO_WORD_LIST: Reason.NO_WORD_LIST in page.score.reasons,
    }
    return [kind for kind, holds in found.items() if holds]


def is_from_picture(page: ServedPage, start: int, end: int) -> bool:
    """Whether any word of a range was read by OCR, ours or someone else's, and not typed by a person since."""
    reading = page.reading
    if reading.is_typed(start, end):
        return False
    if reading.source == "ocr" or (reading.source != "supplied" and page.surface and page.surface.scanned):
        return True
    sources = reading.word_sources
    return sources is not None and bool((sources[reading.words_in(start, end)] != WordSource.LAYER).any())


def has_scanned_words(page: ServedPage, spans: Sequence[Span]) -> bool:
    """Whether these spans hold letters that OCR read. Unlike numbers, they need no second reader."""
    return any(
        is_from_picture(page, *span) and any(map(str.isalpha, page.reading.text[slice(*span)])) for span in spans
    )


def has_guessed_cell(page: ServedPage, spans: Sequence[Span]) -> bool:
    """Whether these spans touch a cell whose row or column was guessed."""
    for table in page.tables:
        if len(table.guessed):
            _, starts, ends = table.parts[table.is_guessed[table.parts[:, 0]]].T
            if any(((starts < end) & (start < ends)).any() for start, end in spans):
                return True
    return False
