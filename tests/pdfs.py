"""Makers of test PDFs. The lower-level tools are in scripts/typeset.py."""

import pymupdf
from sample_text import MILL_PAGES
from typeset import add_scan, new_page, save, set_lines, wrap

# Three pages of sound English prose.
PROSE = MILL_PAGES


def write_pdf(path, pages=PROSE[:1], **options):
    """A born-digital PDF with one page for each text."""
    pdf = pymupdf.Document()
    for text in pages:
        set_lines(new_page(pdf), wrap(text))
    return save(pdf, path, **options)


def write_scan(path, pages=PROSE[:1], layers=()):
    """Pictures of the texts, the first of them under the invisible `layers`."""
    pdf = pymupdf.Document()
    for index, text in enumerate(pages):
        add_scan(pdf, wrap(text), wrap(layers[index]) if index < len(layers) else ())
    return save(pdf, path)
