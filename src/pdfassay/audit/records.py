"""What the audit found in a conversion."""

from dataclasses import dataclass, field
from typing import Literal

from pdfassay.arrays import Box
from pdfassay.audit.reasons import AuditReason, NotChecked

AuditStatus = Literal["Pass", "Review", "Fail", "Skipped"]
FindingKind = Literal["hallucination", "omission", "changed_number", "changed_word", "misplaced", "repetition"]
# A Note is listed, and leaves its page's status as it is.
Severity = Literal["Fail", "Review", "Note"]


@dataclass(slots=True)
class Finding:
    """One difference between a page and its conversion."""

    kind: FindingKind
    severity: Severity
    reason: AuditReason
    source_text: str
    markdown_text: str
    context: str = ""  # the Markdown around the place
    source_line: int | None = None  # from 1, within the reference's text
    markdown_line: int | None = None  # from 1, within the file; for JSON, within the page's text
    box: Box | None = None


@dataclass(slots=True)
class Overlap:
    """How much text a page and its conversion share, each from 0 to 1, or None where it cannot be measured."""

    recall: float | None = None
    precision: float | None = None
    chrf: float | None = None
    jaccard: float | None = None
    cosine: float | None = None


@dataclass(slots=True)
class Verdict:
    """The audit of one page."""

    page: int
    status: AuditStatus
    reason: AuditReason | None
    overlap: Overlap = field(default_factory=Overlap)
    findings: list[Finding] = field(default_factory=list)
    reassigned: bool = False  # content, and not a page mark, decided which text is this page's
    harm: float | None = None  # from 0 for a page without faults to 1 for one that is of no use
    unchecked: list[NotChecked] = field(default_factory=list)


@dataclass(slots=True)
class AuditPage:
    """A row of audit_pages. The page is None for a file that has no pages to be held against."""

    converter: str
    document: str
    page: int | None
    status: AuditStatus
    reason: str | None
    image_ratio: float | None = None
    recall: float | None = None
    precision: float | None = None
    chrf: float | None = None
    cosine: float | None = None
    findings: int | None = None
    reference: str | None = None
    reassigned: bool | None = None
    file: str | None = None
    error: str | None = None
    harm: float | None = None
    unchecked: str | None = None


@dataclass(slots=True)
class AuditFinding:
    """A row of audit_findings."""

    converter: str
    document: str
    page: int
    kind: FindingKind
    severity: Severity
    reason: str
    source_text: str
    markdown_text: str
    context: str
    source_line: int | None
    file: str
    markdown_line: int | None
    left: float | None
    top: float | None
    right: float | None
    bottom: float | None


@dataclass
class _Totals:
    """Pages by status, means over the pages that could be measured, and findings by kind."""

    pages: int
    passed: int
    review: int
    failed: int
    skipped: int
    recall: float | None
    precision: float | None
    chrf: float | None
    cosine: float | None
    hallucinations: int
    omissions: int
    changed_numbers: int
    changed_words: int
    misplaced: int
    repetitions: int
    notes: int


@dataclass
class _Report:
    converter: str
    document: str
    status: AuditStatus
    reason: str | None  # that of the first page with this status


@dataclass
class AuditDocument(_Totals, _Report):
    """A row of audit_documents."""


@dataclass
class _Standing:
    converter: str
    rank: int | None
    best_rank: int | None  # the ranks that the intervals allow
    worst_rank: int | None
    score: float | None  # 1 less the mean harm, on the shared pages
    score_low: float | None  # its 95% interval
    score_high: float | None
    shared_pages: int  # audited for every ranked converter
    coverage: float | None  # share of the pages that any converter has
    pass_rate: float | None  # of its own pages that could be audited
    documents: int
    missing_documents: int


@dataclass
class Converter(_Totals, _Standing):
    """A row of converters."""
