"""Rows of the published tables that describe documents and pages."""

from dataclasses import dataclass
from typing import Literal

from pdfassay.errors import Status
from pdfassay.page.model import Proof, Source
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Quality
from pdfassay.runtime.documents import Kind


@dataclass(slots=True)
class DocumentRow:
    document: str
    sha256: str | None
    status: Status
    error: str | None
    file: str
    kind: Kind
    title: str | None = None
    producer: str | None = None
    language: str | None = None
    pages: int | None = None
    words: int | None = None
    words_per_page: float | None = None
    junk_rate: float | None = None
    corrupted_numerals: int | None = None
    oov_rate: float | None = None
    est_word_error: float | None = None
    confidence: float | None = None
    legibility: float | None = None
    good_pages: int | None = None
    bad_pages: int | None = None
    empty_pages: int | None = None
    ocr_pages: int | None = None
    quarantined_pages: int | None = None
    figure_pages: int | None = None
    merged_pages: int | None = None
    sparse_pages: int | None = None


@dataclass(slots=True)
class PageRow:
    document: str
    page: int
    printed_page: str | None
    source: Source
    mode: str | None
    reader: str | None
    words: int
    junk_rate: float | None
    corrupted_numerals: int | None
    oov_rate: float | None
    est_word_error: float | None
    char_yield: float | None
    printable_ratio: float | None
    word_rate: float | None
    spatial_coverage: float | None
    ocr_confidence: float | None
    confidence: float | None
    quality: Quality
    quarantined: bool
    figure_page: bool
    reasons: str
    image_ratio: float | None
    fingerprint: str
    proof: Proof | None
    unchecked: str | None


@dataclass(slots=True)
class DamageRow:
    document: str
    page: int
    first_line: int | None
    last_line: int | None
    kind: Reason
    text: str
    start: int | None
    end: int | None
    left: float | None
    top: float | None
    right: float | None
    bottom: float | None
    alternative: str | None


@dataclass(slots=True)
class CorrectionRow:
    document: str
    page: int
    old: str | None  # both are None for a whole page
    new: str | None
    status: Literal["applied", "not_needed", "not_found", "ambiguous", "unknown_page"]
    message: str | None
    note: str | None
    position: int  # of the correction among all, from 1


@dataclass(slots=True)
class ReviewRow:
    document: str
    page: int
    decision: Literal["accept", "quarantine"]
    status: Literal["applied", "lapsed", "no_fingerprint", "unknown_page"]
    message: str | None
    note: str | None
    position: int  # of the review among all, from 1


@dataclass(slots=True)
class Traps:
    """A row of the traps table. Counts are None for a document that could not be read."""

    document: str
    pages: int | None = None
    words: int | None = None
    extraction: str | None = None  # each way that pages were read, with their number
    hyphenated_words: int | None = None
    soft_hyphens: int | None = None
    ligatures: int | None = None
    crossing_sentences: int | None = None
    running_head_pages: int | None = None
    printed_page_offset: int | None = None  # PDF page minus printed number, on most numbered pages
    damaged_numerals: int | None = None
    # Lists of pages, as in "3, 7-9".
    damaged_numeral_pages: str | None = None
    merged_column_pages: str | None = None
    broken_table_pages: str | None = None
    broken_chunk_pages: str | None = None
    quarantined_pages: str | None = None
    empty_pages: str | None = None
    figure_pages: str | None = None
