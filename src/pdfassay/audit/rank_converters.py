"""Rule rank_converters: the audit's totals for each report, and the converters in order of merit."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pdfassay.audit.ranking import Harms, Standing, rank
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
    harms: Harms = defaultdict(dict)
    sizes: Counter[str] = Counter()  # the pages of each PDF that was converted
    for page in pages:
        if page.page is not None and page.reason != AuditReason.NO_SUCH_PAGE:
            sizes[page.document] = max(sizes[page.document], page.page)
        if page.page is not None:
            harms[page.converter].setdefault(page.document, {})[page.page] = page.harm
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
    standings, rows = rank(harms), []
    for name, tally in sorted(converters.items()):
        counts = tally.counts
        audited = counts["pages"] - counts["Skipped"]
        rows.append(
            Converter(
                name,
                *standings.get(name, Standing()),
                coverage=sum(sizes[document] for document in harms[name]) / sizes.total() if sizes else None,
                pass_rate=counts["Pass"] / audited if audited else None,
                documents=counts["documents"],
                missing_documents=counts["missing"],
                **tally.columns(),
            )
        )
    return documents, sorted(rows, key=lambda row: row.rank or len(rows) + 1)
