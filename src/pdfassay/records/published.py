"""Rows of the published tables that describe documents and pages."""

from dataclasses import dataclass
from typing import Literal

from pdfassay.records.documents import Kind, Status
from pdfassay.records.pages import Source
from pdfassay.records.scores import Quality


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


@dataclass(slots=True)
class DamageRow:
    document: str
    page: int
    first_line: int | None
    last_line: int | None
    kind: str
    text: str


@dataclass(slots=True)
class PageCounts:
    document: str
    pdfinfo_pages: int | None = None
    markers: int | None = None
    page_count_ok: bool | None = None
    page_count_error: str | None = None


@dataclass(slots=True)
class LineBin:
    document: str
    bin_start: int
    lines: int


@dataclass(slots=True)
class LinePeaks:
    document: str
    median_line: float | None
    line_peak: int | None
    second_line_peak: int | None


@dataclass(slots=True)
class ReviewRow:
    document: str
    page: int
    decision: Literal["accept", "quarantine"]
    status: Literal["applied", "lapsed", "no_fingerprint", "unknown_page"]
    message: str | None
    note: str | None
