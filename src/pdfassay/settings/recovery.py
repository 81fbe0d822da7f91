"""Re-reading damaged pages."""

from pdfassay.settings.section import Section


class RecoverySettings(Section):
    """Re-reading damaged pages."""
