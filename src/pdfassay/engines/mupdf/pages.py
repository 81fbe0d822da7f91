"""Opening PDFs and reading their text layer with MuPDF."""

import mmap
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pdfassay.engines.mupdf.forms import placeholder
from pdfassay.engines.mupdf.layer import Layer, Prover, Sheet, read_sheet, to_layer
from pdfassay.engines.mupdf.overlaps import Speller
from pdfassay.engines.mupdf.words import find_words
from pdfassay.errors import DocumentError
from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason

PASSWORDS = "PDFASSAY_PASSWORDS"
MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
HEADER_BYTES = 1 << 16  # viewers allow other bytes before the header
BATCH_MARKS = 100_000  # glyphs and shapes, which is some 40 pages and 6 MB


def open_pdf(path: Path) -> pymupdf.Document:
    """Open a whole PDF, trying the empty password and then each line of the PDFASSAY_PASSWORDS variable."""
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    _check_header(path)
    try:
        name = str(path)
        # MuPDF takes names in UTF-8 only.
        pdf = (
            pymupdf.Document(name, filetype="pdf") if name.isprintable() else pymupdf.Document(stream=path.read_bytes())
        )
    except MUPDF_ERRORS:
        _check_ending(path)
        raise DocumentError("corrupt", "The file is damaged beyond repair.") from None
    try:
        _check_document(pdf, path)
    except DocumentError:
        pdf.close()
        raise
    return pdf


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            head = file.read(HEADER_BYTES)
    except OSError as error:
        raise DocumentError("corrupt", f"The file cannot be read: {error.strerror}.") from None
    if not head:
        raise DocumentError("corrupt", "The file is empty.")
    if b"%PDF-" not in head:
        web_page = re.search(rb"(?i)<!doctype html|<html", head)
        raise DocumentError("corrupt", "The file is a web page, not a PDF." if web_page else "The file is not a PDF.")


def _check_ending(path: Path) -> None:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if max(content.rfind(b"startxref"), content.rfind(b"%%EOF")) <= content.rfind(b" obj"):
            raise DocumentError("corrupt", "The file is truncated: its end is missing. Download or copy it again.")


def _check_document(pdf: pymupdf.Document, path: Path) -> None:
    if not pdf.is_pdf:
        raise DocumentError("corrupt", "The file is not a PDF.")
    if pdf.is_repaired:
        _check_ending(path)
    passwords = os.environ.get(PASSWORDS, "").encode(errors="replace").decode().splitlines()
    if pdf.is_encrypted and not any(map(pdf.authenticate, passwords)):
        advice = f"None in {PASSWORDS} opens it." if passwords else f"Give it in the environment variable {PASSWORDS}."
        raise DocumentError("encrypted", f"The file needs a password. {advice}")
    try:
        pages = pdf.page_count
        lost = [number for number in range(1, pages + 1) if not _is_whole(pdf, number)] if pdf.is_repaired else []
    except MUPDF_ERRORS:
        raise DocumentError("corrupt", "The file is damaged: its list of pages cannot be read.") from None
    if lost:
        raise DocumentError(
            "corrupt", f"The file is damaged: {len(lost)} of {pages} pages are lost, from page {lost[0]}."
        )
    if not pages:
        raise DocumentError("corrupt", "The file has no pages.")


def _is_whole(pdf: pymupdf.Document, number: int) -> bool:
    page = pdf[number - 1]
    return pdf.xref_get_keys(page.xref) != [] and all(map(pdf.xref_is_stream, page.get_contents()))


def read_page(pdf: pymupdf.Document, number: int) -> Layer:
    """The words that a reader sees on page `number`, with those of form fields and annotations."""
    return next(read_pages(pdf, [number]))


def read_pages(
    pdf: pymupdf.Document, numbers: Iterable[int], speller: Speller | None = None, prover: Prover | None = None
) -> Iterator[Layer]:
    """Each step is done for a batch of pages, which keeps its code in the processor's cache."""
    stands_for = placeholder(pdf)
    for batch in _batches(pdf, numbers, prover):
        found = [find_words(sheet.marks) for sheet in batch]
        for layer in [to_layer(sheet, words, speller) for sheet, words in zip(batch, found, strict=True)]:
            if stands_for:
                layer.damage.append(Damage(Reason.PLACEHOLDER, stands_for))
            yield layer


def _batches(pdf: pymupdf.Document, numbers: Iterable[int], prover: Prover | None) -> Iterator[list[Sheet]]:
    batch: list[Sheet] = []
    size = 0
    for number in numbers:
        try:
            batch.append(read_sheet(pdf, number - 1, prover))
        except mupdf.FzErrorBase as error:
            raise DocumentError("corrupt", f"Page {number} cannot be read: {error}") from None
        size += len(batch[-1].marks.codes) + len(batch[-1].marks.shapes)
        if size > BATCH_MARKS:
            yield batch
            batch, size = [], 0
    yield batch
