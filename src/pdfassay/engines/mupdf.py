"""Opening PDFs and reading their text layer with MuPDF."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pymupdf

from pdfassay.errors import DocumentError
from pdfassay.records.pages import Damage, Surface, Words


@dataclass(slots=True)
class Layer:
    """A page's text layer."""

    words: Words
    surface: Surface
    damage: list[Damage]


def open_pdf(path: Path) -> pymupdf.Document:
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        pdf = pymupdf.Document(path, filetype="pdf")
    except pymupdf.FileDataError:
        raise DocumentError("corrupt", "The file is not a readable PDF.") from None
    if not pdf.is_pdf:
        raise DocumentError("corrupt", "The file is not a PDF.")
    if pdf.needs_pass and not any(map(pdf.authenticate, os.environ.get("PDFASSAY_PASSWORDS", "").splitlines())):
        raise DocumentError("encrypted", "The file needs a password.")
    return pdf


def read_page(pdf: pymupdf.Document, number: int) -> Layer:
    page = pdf[number - 1]
    textpage = pymupdf.TextPage(page._get_textpage(None, pymupdf.TEXT_PRESERVE_LIGATURES, pymupdf.Matrix(1, 1)))
    found = textpage.extractWORDS()
    boxes = np.array([word[:4] for word in found], np.float32).reshape(-1, 4)
    lines = np.unique([word[5] * 100000 + word[6] for word in found], return_inverse=True)[1].astype(np.int32)
    words = Words([word[4] for word in found], boxes, lines)
    images = np.array([image["bbox"] for image in page.get_image_info()], np.float32).reshape(-1, 4)
    ratio = min(1.0, float(np.prod(images[:, 2:] - images[:, :2], axis=1).sum()) / page.rect.get_area())
    glyphs = "".join(words.text)
    surface = Surface(
        page.rect.width, page.rect.height, images, ratio, ratio > 0.8, False, len(glyphs), glyphs.count("\ufffd")
    )
    return Layer(words, surface, [])
