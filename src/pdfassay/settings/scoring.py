"""Scores and quarantine."""

from pydantic import Field

from pdfassay.settings.section import Section


class ScoringSettings(Section):
    """Scores and quarantine."""

    min_confidence: float = Field(80, ge=0, le=100, description="A page under this confidence is BAD, and is re-read.")
    max_word_error: float = Field(
        0.1, ge=0, le=1, description="A page with a higher estimated share of wrong words is quarantined."
    )
    min_words: int = Field(100, ge=0, description="Fewer words than this on a scan hint at a missing text layer.")
