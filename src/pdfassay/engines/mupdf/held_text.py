"""All the text that a page holds, shown or not. It is read on request and never stored, since some is redacted."""

from pathlib import Path

import pymupdf

from pdfassay.engines.mupdf.pages import MUPDF_ERRORS, open_pdf
from pdfassay.errors import DocumentError


def held_text(path: Path, number: int) -> str:
    """With the words that are covered, clipped or off the page. Raises DocumentError."""
    with open_pdf(path) as pdf:
        try:
            return str(pdf[number - 1].get_text(flags=0, clip=pymupdf.INFINITE_RECT()))
        except MUPDF_ERRORS as error:
            raise DocumentError("corrupt", f"Page {number} cannot be read: {error}") from None
