"""Auditing conversions."""

from pdfassay.settings.section import Section


class AuditSettings(Section):
    """Auditing conversions."""
