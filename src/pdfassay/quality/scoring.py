"""The verdict on one reading of a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pdfassay.records.pages import Reading, Surface
from pdfassay.records.scores import Ink, Score
from pdfassay.settings.scoring import ScoringSettings
from pdfassay.text.lexicon import is_known


@dataclass(slots=True)
class Context:
    """What a page is judged against."""

    settings: ScoringSettings
    language: str | None
    vocabulary: frozenset[str]


def build_context(readings: Sequence[Reading], settings: ScoringSettings, user_words: frozenset[str]) -> Context:
    return Context(settings, "en" if any(reading.text for reading in readings) else None, user_words)


def score_reading(reading: Reading, surface: Surface | None, context: Context, ink: Ink | None = None) -> Score:
    count = len(reading.text.split())
    if not count:
        unread = ink.share > 0 if ink else surface is not None and (surface.scanned or surface.drawn)
        return Score("EMPTY", unread, 0, context.language, reasons=["no_text_layer" if unread else "blank"])
    words = re.findall(r"\b[a-z]+\b", reading.text)
    error = sum(not is_known(word, context.language or "en") for word in words) / max(len(words), 1)
    bad = error > context.settings.max_word_error
    return Score(
        "BAD" if bad else "GOOD",
        bad,
        count,
        context.language,
        est_word_error=error,
        confidence=max(0.0, 100 - 200 * error),
        reasons=["word_errors"] if bad else [],
    )
