"""The verdict on a reading of a page. Text layers, OCR and supplied text all go through the same functions."""

from collections.abc import Iterator, Sequence

from pdfassay.page.model import Reading, Surface
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink, Score
from pdfassay.quality.confidence import combine, origin_of
from pdfassay.quality.context import Context, read_document
from pdfassay.quality.page_signals import check_page, score_empty
from pdfassay.quality.settings import ScoringSettings
from pdfassay.quality.tally import Tally, tally_page
from pdfassay.quality.word_signals import check_words

__all__ = ["Context", "build_context", "score_document", "score_reading"]


def build_context(readings: Sequence[Reading], settings: ScoringSettings, user_words: frozenset[str]) -> Context:
    return read_document([reading.text for reading in readings], settings, user_words)[0]


def score_reading(
    reading: Reading, surface: Surface | None, context: Context, ink: Ink | None = None, unconfirmed: int = 0
) -> Score:
    """`unconfirmed` counts the numbers that another reader did not find."""
    return _score(reading, surface, tally_page(reading.text, context.language), context, ink, unconfirmed)


def score_document(
    readings: Sequence[Reading],
    surfaces: Sequence[Surface | None],
    settings: ScoringSettings,
    user_words: frozenset[str],
) -> Iterator[Score]:
    """As `build_context` and then `score_reading` for each page, in half the time."""
    context, tallies = read_document([reading.text for reading in readings], settings, user_words)
    for reading, surface, tally in zip(readings, surfaces, tallies, strict=True):
        yield _score(reading, surface, tally, context, None, 0)


def _score(
    reading: Reading, surface: Surface | None, tally: Tally, context: Context, ink: Ink | None, unconfirmed: int
) -> Score:
    if not tally.tokens:
        return score_empty(surface, context.language, ink)
    origin = origin_of(reading, surface)
    score = Score("GOOD", False, tally.words, context.language)
    checks = check_words(score, reading, surface, tally, context, unconfirmed)
    checks += check_page(score, reading, surface, tally, context.settings, ink)
    score.confidence, failures = combine(checks, origin)
    if score.confidence < context.settings.min_confidence or Reason.WORD_ERRORS in failures:
        score.quality, score.quarantined = "BAD", True
        failures = failures or [Reason.LOW_CONFIDENCE]
    score.reasons[:0] = failures
    return score
