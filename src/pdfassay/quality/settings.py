"""Scores and quarantine."""

from pydantic import Field

from pdfassay.section import Section


class ScoringSettings(Section):
    """Scores and quarantine."""

    min_confidence: float = Field(80, ge=0, le=100, description="A page under this confidence is BAD, and is re-read.")
    max_word_error: float = Field(
        0.075, gt=0, le=1, description="A page with a higher estimated share of wrong words is BAD and quarantined."
    )
    min_printable_ratio: float = Field(
        0.9, gt=0, lt=1, description="Share of a page's characters that must be printable."
    )
    min_char_yield: float = Field(
        0.5, gt=0, lt=1, description="Share of a page's glyphs, or of the print on a scan, that must become text."
    )
    min_spatial_coverage: float = Field(
        0.6, gt=0, lt=1, description="Share of the print on a scan that the text's word boxes must cover."
    )
    min_ocr_confidence: float = Field(
        70, gt=0, lt=100, description="Mean confidence that the OCR engine must have in its own reading."
    )
    min_words: int = Field(100, ge=0, description="Fewer words than this on a page hint at a missing text layer.")
    language: str = Field(
        "auto",
        pattern="^(auto|[a-z]{2})$",
        description="auto finds each document's language. A two-letter ISO 639-1 code, such as fr, sets it for all.",
    )
