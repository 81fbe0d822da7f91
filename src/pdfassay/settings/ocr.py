"""How Tesseract reads a page or a crop."""

from pdfassay.settings.section import Section


class OcrSettings(Section):
    """How Tesseract reads a page or a crop."""
