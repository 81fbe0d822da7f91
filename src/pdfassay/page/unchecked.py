"""What could not be checked about text that is trusted all the same."""

from collections.abc import Sequence

from pdfassay.arrays import Span
from pdfassay.page.reasons import Reason, Unchecked
from pdfassay.page.served import ServedPage


def unchecked_on(page: ServedPage) -> list[Unchecked]:
    """What holds for all of a page's text."""
    found = {
        Unchecked.SUPPLIED_TEXT: page.reading.source == "supplied",
        Unchecked.NO_WORD_LIST: Reason.NO_WORD_LIST in page.score.reasons,
    }
    return [kind for kind, holds in found.items() if holds]


def has_guessed_cell(page: ServedPage, spans: Sequence[Span]) -> bool:
    """Whether these spans touch a cell whose row or column was guessed."""
    for table in page.tables:
        if len(table.guessed):
            _, starts, ends = table.parts[table.is_guessed[table.parts[:, 0]]].T
            if any(((starts < end) & (start < ends)).any() for start, end in spans):
                return True
    return False
