"""Scores and quarantine."""

from pdfassay.settings.section import Section


class ScoringSettings(Section):
    """Scores and quarantine."""
