"""Whether a PDF's text is meant to be secret."""

from pathlib import Path

from pdfassay.engines.mupdf.pages import open_pdf


def needs_password(path: Path) -> bool:
    """Raises DocumentError if the file cannot be opened, also for want of its password."""
    with open_pdf(path) as pdf:
        return bool(pdf.needs_pass)
