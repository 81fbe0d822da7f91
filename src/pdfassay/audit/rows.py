"""Rows for what could not be audited."""

from pdfassay.audit.records import AuditPage, AuditStatus
from pdfassay.inputs.conversions.discovery import Conversion
from pdfassay.runtime.corpus import storable


def unaudited(
    conversion: Conversion, pages: int | None, status: AuditStatus, reason: str, error: str | None = None
) -> list[AuditPage]:
    """One row for each page or, without pages, one for the file."""
    numbers = list(range(1, pages + 1)) if pages else [None]
    file, error = storable(conversion.file.path), error and storable(error)
    return [
        AuditPage(conversion.converter, conversion.document, page, status, reason, file=file, error=error)
        for page in numbers
    ]
