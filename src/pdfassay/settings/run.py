"""Settings of the run as a whole."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from pdfassay.section import Section


class RunSettings(Section):
    """Folders and the run as a whole."""

    data: Path = Field(Path("data"), description="The corpus. Nothing is ever written here.")
    results: Path = Field(Path("results"), description="Where everything is written.")
    strict: bool = Field(
        False, description="Publish, then exit non-zero if a document, page count, anchor or audited page failed."
    )
    shards: int = Field(
        8, ge=1, le=4096, description="Jobs per stage. Scoring uses one core for each; extraction and OCR use all."
    )
    retry: bool = Field(False, description="Try again the documents and pages that timed out or crashed.")
    allow_missing: bool = Field(
        False, description="Go on although all or most of the documents in the results are gone from the corpus."
    )


class EffortSettings(Section):
    """How hard to try."""

    quality: Literal["fast", "standard", "high"] = Field(
        "standard", description="fast scores and never runs OCR. standard runs OCR where needed. high adds readers."
    )


class LimitSettings(Section):
    """Limits on one document."""

    timeout: float = Field(300, gt=0, description="Seconds allowed for extracting up to 200 pages of one document.")
    max_memory_mb: int = Field(4096, ge=256, description="Memory that reading one document may take.")
    max_file_mb: float = Field(2048, gt=0, description="Size of a PDF.")
    max_text_mb: float = Field(200, gt=0, description="Size of a file of supplied text.")
    max_pages: int = Field(20_000, ge=1, description="Pages in one document.")
    max_page_inches: float = Field(400, gt=0, description="Width and height of a page.")
    max_page_words: int = Field(
        200_000, ge=1, description="Words on one PDF page. A page of supplied text may have 25 characters for each."
    )
