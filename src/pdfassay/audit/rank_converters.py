"""Rule rank_converters: the audit's totals for each report, and the converters in order of merit."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import AuditDocument, AuditFinding, AuditPage, AuditStatus, Converter
from pdfassay.runtime.job import Job

# A report has the first of these that any page has, so it passes only if every page does.
_WORST_FIRST: tuple[AuditStatus, ...] = ("Fail", "Review", "Skipped", "Pass")
_MEASURES = ("recall", "precision", "chrf", "cosine")
_STATUS_COLUMNS = {"passed": "Pass", "review": "Review", "failed": "Fail", "skipped": "Skipped"}
_KIND_COLUMNS = {
    "hallucinations": "hallucination",
    "omissions": "omission",
    "changed_numbers": "changed_number",
    "changed_words": "changed_word",
    "misplaced": "misplaced",
    "repetitions": "repetition",
    "notes": "note",
}


@dataclass(slots=True)
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)  # of statuses, kinds and measured pages
    sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    reasons: dict[str, str | None] = field(default_factory=dict)

    def add(self, page: AuditPage) -> None:
        self.reasons.setdefault(page.status, page.reason)
        if page.page is not None:
            self.counts.update(("pages", page.status))
            self.counts["unconverted"] += page.reason == AuditReason.NO_CONVERSION
        for name in _MEASURES:
            if (value := getattr(page, name)) is not None:
                self.counts[name] += 1
                self.sums[name] += value

    def columns(self) -> dict[str, Any]:
        # Rounded, so that the order of the shards cannot show in the last digit.
        means = {
            name: round(self.sums[name] / self.counts[name], 6) if self.counts[name] else None for name in _MEASURES
        }
        counted = {"pages": "pages"} | _STATUS_COLUMNS | _KIND_COLUMNS
        return means | {column: self.counts[name] for column, name in counted.items()}


def run(job: Job) -> None:
    findings = job.read("audit_markdown", "audit_findings", AuditFinding)
    documents, converters = total(
        job.read("audit_markdown", "audit_pages", AuditPage),
        (
            (finding.converter, finding.document, "note" if finding.severity == "Note" else finding.kind)
            for finding in findings
        ),
    )
    job.write("audit_documents", AuditDocument, documents)
    job.write("converters", Converter, converters)


def total(
    pages: Iterable[AuditPage], findings: Iterable[tuple[str, str, str]]
) -> tuple[list[AuditDocument], list[Converter]]:
    """Each finding is its converter, document and kind. Notes are a kind of their own."""
    reports: dict[tuple[str, str], _Tally] = defaultdict(_Tally)
    converters: dict[str, _Tally] = defaultdict(_Tally)
    for page in pages:
        if page.reason != AuditReason.ANOTHER_FILE_AUDITED:
            reports[page.converter, page.document].add(page)
            converters[page.converter].add(page)
    for converter, document, kind in findings:
        reports[converter, document].counts[kind] += 1
        converters[converter].counts[kind] += 1
    documents = []
    for (converter, document), tally in sorted(reports.items()):
        status = next(status for status in _WORST_FIRST if status in tally.reasons)
        documents.append(AuditDocument(converter, document, status, tally.reasons[status], **tally.columns()))
        converters[converter].counts[
            "missing" if tally.reasons[status] == AuditReason.NO_CONVERSION else "documents"
        ] += 1
    return documents, _ranked([_converter(name, tally) for name, tally in sorted(converters.items())])


def _converter(name: str, tally: _Tally) -> Converter:
    counts = tally.counts
    audited = counts["pages"] - counts["Skipped"]
    pass_rate = counts["Pass"] / (audited + counts["unconverted"]) if audited else None
    return Converter(name, None, pass_rate, counts["documents"], counts["missing"], **tally.columns())


def _ranked(converters: list[Converter]) -> list[Converter]:
    """By pass rate, then by fewer failed pages, then by chrF. Equals share a rank."""

    def merit(converter: Converter) -> tuple[float, int, float]:
        return converter.pass_rate or 0, -converter.failed, converter.chrf or 0

    measured = [converter for converter in converters if converter.pass_rate is not None]
    for converter in measured:
        converter.rank = 1 + sum(merit(other) > merit(converter) for other in measured)
    return sorted(converters, key=lambda converter: converter.rank or len(converters) + 1)
