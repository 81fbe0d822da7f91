"""What could not be checked about text that is trusted all the same."""

from collections.abc import Sequence

from pdfassay.arrays import Span
from pdfassay.page.model import Surface, WordSource
from pdfassay.page.reasons import Reason, Unchecked
from pdfassay.page.served import ServedPage

SMALLEST_PICTURE = 6  # points; a thinner one holds no text
LOGO_MARGIN = 0.12  # share of the page at its head and foot, where a picture is a logo


def unchecked_in(page: ServedPage, spans: Sequence[Span]) -> list[Unchecked]:
    """What could not be checked about these spans of a page, in order of name."""
    reading = page.reading
    scanned = "".join([reading.text[start:end] for start, end in spans if is_from_picture(page, start, end)])
    # OCR leaves its confidences or its own words in a layer that it has held against the print.
    is_as_found = reading.source == "text_layer" and reading.confidences is None and reading.word_sources is None
    found = {
        Unchecked.GUESSED_CELL: any(table.is_guessed_in(*span) for table in page.tables for span in spans),
        Unchecked.NO_WORD_LIST: Reason.NO_WORD_LIST in page.score.reasons,
        Unchecked.SCANNED_NUMBERS: is_as_found and any(map(str.isdigit, scanned)),
        Unchecked.SCANNED_WORDS: any(map(str.isalpha, scanned)),
        Unchecked.SUPPLIED_TEXT: reading.source == "supplied",
        Unchecked.TURNED_TEXT: page.surface is not None and page.surface.turned,
    }
    return [kind for kind, holds in found.items() if holds]


def unchecked_on(page: ServedPage) -> list[Unchecked]:
    """The same for a whole page. One that is quarantined or has no text serves nothing to be checked."""
    if not page.reading.text or page.score.quarantined:
        return []
    pictures = [Unchecked.PICTURES] if page.surface and _has_pictures(page.surface) else []
    return sorted([*unchecked_in(page, [(0, len(page.reading.text))]), *pictures])


def is_from_picture(page: ServedPage, start: int, end: int) -> bool:
    """Whether any word of a range was read by OCR, ours or someone else's, and not typed by a person since."""
    reading = page.reading
    if reading.is_typed(start, end):
        return False
    if reading.source == "ocr" or (reading.source != "supplied" and page.surface and page.surface.scanned):
        return True
    sources = reading.word_sources
    return sources is not None and bool((sources[reading.words_in(start, end)] != WordSource.LAYER).any())


def _has_pictures(surface: Surface) -> bool:
    margin = LOGO_MARGIN * surface.height
    return not surface.scanned and (
        surface.drawn
        or any(
            min(right - left, bottom - top) >= SMALLEST_PICTURE and bottom > margin and top < surface.height - margin
            for left, top, right, bottom in surface.images.tolist()
        )
    )
