"""The HTML report."""

from pdfassay.settings.section import Section


class ReportSettings(Section):
    """The HTML report."""
