"""Rule rank_converters: the audit's totals for each report, and the converters in order of merit."""

from pdfassay.audit.records import AuditDocument, AuditFinding, AuditPage, Converter
from pdfassay.audit.totals import total
from pdfassay.runtime.job import Job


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
