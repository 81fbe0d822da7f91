"""Rule audit_markdown: every conversion against the trusted words of its document."""

from pdfassay.audit.records import AuditFinding, AuditPage
from pdfassay.runtime.job import Job


def run(job: Job) -> None:
    with job.writer("audit_pages", AuditPage) as pages, job.writer("audit_findings", AuditFinding) as findings:
        if not job.stamp().files["markdown"]:
            return
        # A corpus without conversions does not wait for the libraries of the audit and of OCR to load.
        from pdfassay.audit.shard import audits

        for page_rows, finding_rows in audits(job):
            pages.add(*page_rows)
            findings.add(*finding_rows)
