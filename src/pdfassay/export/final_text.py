"""From a document's first readings and re-readings to the pages that are served."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pdfassay.layout.structure import describe
from pdfassay.ocr.records import Recovery
from pdfassay.page.model import Page
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import PageScore
from pdfassay.page.served import ServedPage
from pdfassay.quality.fencing import fence_off
from pdfassay.settings import Settings
from pdfassay.text.markers import make_servable

# Kinds of damage that no score can see, since the text that is there may be flawless.
LOST = (Reason.MISSING_PAGE, Reason.LOST_CONTENT, Reason.PLACEHOLDER)


def serve(
    pages: Sequence[Page],
    scores: Sequence[PageScore],
    recoveries: Sequence[Recovery],
    settings: Settings,
    correct: Callable[[list[ServedPage]], None] | None = None,
    user_words: frozenset[str] = frozenset(),
) -> list[ServedPage]:
    """`correct` changes the text of pages before their structure is found."""
    recovered = {recovery.page: recovery for recovery in recoveries}
    served = [_best(page, first, recovered.get(page.page)) for page, first in zip(pages, scores, strict=True)]
    if correct:
        correct(served)
    structures = describe([page.reading for page in served], [page.surface for page in served], settings)
    for page, structure in zip(served, structures, strict=True):
        page.reading, page.printed_page = structure.reading, structure.printed_page
        page.figure_page, page.tables = structure.figure_page, structure.tables
        page.damage = sorted(page.damage + structure.damage, key=lambda damage: damage.first_line or 0)
    fence_off(served, settings, user_words)
    return served


def _best(page: Page, first: PageScore, recovery: Recovery | None) -> ServedPage:
    reading, score, damage = page.reading, (recovery or first).score, page.damage
    if recovery and recovery.reading:
        # Lines of the old reading mean nothing in the new one.
        reading, damage = recovery.reading, [found for found in damage if found.first_line is None]
    if lost := [found.kind for found in damage if found.kind in LOST]:
        score = replace(score.distrusted(), reasons=[*lost, *(name for name in score.reasons if name != Reason.BLANK)])
    reading = replace(reading, text=make_servable(reading.text))
    damage, score = damage + score.damage, replace(score, damage=[])
    return ServedPage(page.document, page.page, reading, page.surface, score, damage, None, False)
