"""Verifying anchors."""

from pydantic import Field

from pdfassay.section import Section


class AnchorSettings(Section):
    """Verifying anchors."""

    ellipsis_skip: int = Field(1000, ge=0, description="Letters and digits that an ellipsis in a quote may skip.")
    suggestion_similarity: float = Field(
        60, ge=0, le=100, description="Similarity, 0 to 100, from which a passage is suggested for a missing quote."
    )
    handle_length: int = Field(60, ge=20, description="Characters that a search handle may have.")
    figure_context: int = Field(
        2, ge=1, description="Nearby words, the unit included, that a figure must share with its second occurrence."
    )
    figure_confidence: float = Field(
        80, ge=0, le=100, description="Probability, 0 to 100, from which the page image bears out a number."
    )
