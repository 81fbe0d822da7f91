"""Verifying anchors."""

from pdfassay.settings.section import Section


class AnchorSettings(Section):
    """Verifying anchors."""
