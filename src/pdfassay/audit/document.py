"""Auditing a whole conversion, or one page of it."""

from collections.abc import Iterator, Sequence

from pdfassay.audit.judging.meaning import Embed
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import Verdict
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.audit.verdicts import audit_page
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.paging import align_pages, markdown_by_page, plain_sections
from pdfassay.page.model import Reading
from pdfassay.text.shingles import ShingleIndex

__all__ = ["audit_document", "compare_page", "markdown_by_page"]


def audit_document(
    sections: list[Section],
    references: Sequence[Reference],
    settings: AuditSettings,
    embed: Embed | None = None,
    shingles: ShingleIndex | None = None,
) -> Iterator[Verdict]:
    """A verdict for every page of the PDF, and for any further page that the conversion has text on.

    `shingles` saves indexing the references again for each conversion. Raises InputError past a limit.
    """
    shingles = shingles or ShingleIndex([reference.keyed for reference in references])
    unread = {number for number, reference in enumerate(references, 1) if reference.state in ("missing", "weak")}
    for page in align_pages(plain_sections(sections, len(references), settings), shingles, unread):
        if page.number <= len(references):
            yield audit_page(page, references[page.number - 1], settings, embed)
            continue
        verdict = audit_page(page, Reference(Reading("", "text_layer"), "blank"), settings, embed)
        for finding in verdict.findings:
            finding.reason = verdict.reason = AuditReason.NO_SUCH_PAGE
        if verdict.findings:
            yield verdict


def compare_page(markdown: str, reference: Reference | Reading, settings: AuditSettings | None = None) -> Verdict:
    """One page's Markdown against one reading."""
    reference = Reference(reference) if isinstance(reference, Reading) else reference
    return next(audit_document([Section(markdown)], [reference], settings or AuditSettings()))
