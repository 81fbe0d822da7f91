"""Opening PDFs and reading their text layer with MuPDF."""

import mmap
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
import pymupdf
from pymupdf import mupdf

from pdfassay.arrays import no_boxes
from pdfassay.engines.mupdf.hidden import Painter, off_page, unpainted, unseen
from pdfassay.engines.mupdf.marks import Marks, read_marks
from pdfassay.engines.mupdf.overlaps import Speller, find_neighbours, join_parts, repeated, torn_words
from pdfassay.engines.mupdf.render import render
from pdfassay.engines.mupdf.rules import find_rules
from pdfassay.engines.mupdf.surface import judge_scan, survey
from pdfassay.engines.mupdf.words import Found, find_words
from pdfassay.errors import DocumentError
from pdfassay.page.model import Damage, Surface, Words
from pdfassay.page.reasons import Reason

PASSWORDS = "PDFASSAY_PASSWORDS"
MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
HEADER_BYTES = 1 << 16  # viewers allow other bytes before the header
LEAST_CROP = 12  # points; a narrower strip holds no text
BATCH_MARKS = 100_000  # glyphs and shapes, which is some 40 pages and 6 MB


@dataclass(slots=True)
class Layer:
    """A page's text layer."""

    words: Words
    surface: Surface
    damage: list[Damage]


@dataclass(slots=True)
class Painted:
    """What MuPDF gave for a page."""

    number: int
    marks: Marks
    width: float
    height: float
    damage: list[Damage]
    cropped: list[str]  # words that the crop box cuts off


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


def read_pages(pdf: pymupdf.Document, numbers: Iterable[int], speller: Speller | None = None) -> Iterator[Layer]:
    """Each step is done for a batch of pages, which keeps its code in the processor's cache."""
    batch: list[Painted] = []
    size = 0
    for number in numbers:
        batch.append(_paint(pdf, number))
        size += len(batch[-1].marks.codes) + len(batch[-1].marks.shapes)
        if size > BATCH_MARKS:
            yield from _layers(pdf, batch, speller)
            batch, size = [], 0
    if batch:
        yield from _layers(pdf, batch, speller)


def _paint(pdf: pymupdf.Document, number: int) -> Painted:
    try:
        page = mupdf.fz_load_page(pdf.this, number - 1)
        bounds = mupdf.fz_bound_page(page)
        marks = read_marks(page)
    except MUPDF_ERRORS as error:
        raise DocumentError("corrupt", f"Page {number} cannot be read: {error}") from None
    damage = (
        [Damage(Reason.LOST_CONTENT, f"Part of the page could not be decoded: {marks.fault}")] if marks.fault else []
    )
    width, height = bounds.x1 - bounds.x0, bounds.y1 - bounds.y0
    return Painted(number, marks, width, height, damage, _cropped_away(page, width, height))


def _layers(pdf: pymupdf.Document, batch: list[Painted], speller: Speller | None) -> list[Layer]:
    found = [find_words(page.marks) for page in batch]
    return [_layer(pdf, page, words, speller) for page, words in zip(batch, found, strict=True)]


def _layer(pdf: pymupdf.Document, page: Painted, found: Found, speller: Speller | None) -> Layer:
    surface = survey(page.marks, page.width, page.height)
    surface.rules = find_rules(page.marks)
    paint = partial(render, pdf, page.number, color=True)
    words, hidden, stacked = _sort_words(page.marks, found, surface, paint, speller)
    unserved = (Reason.HIDDEN_TEXT, hidden + page.cropped), (Reason.STACKED_TEXT, stacked)
    served = "".join(words.text)
    surface.glyphs, surface.unmapped_glyphs = len(served), served.count("\ufffd")
    return Layer(words, surface, page.damage + [Damage(kind, " ".join(text)) for kind, text in unserved if text])


def _sort_words(
    marks: Marks, found: Found, surface: Surface, paint: Painter, speller: Speller | None
) -> tuple[Words, list[str], list[str]]:
    """The words to serve, those that are hidden, and those of a second layer."""
    words = found.words
    if not words.text:
        return words, [], []
    blank = unpainted(marks, found)
    judge_scan(surface, marks, found, blank)
    outside = off_page(words.boxes, surface.width, surface.height)
    hidden = outside | unseen(marks, found, blank, outside, surface.images if surface.scanned else no_boxes(), paint)
    shown = (~hidden).nonzero()[0]
    overlapping, parts = find_neighbours(words, shown)
    copies, stacked = repeated(words, overlapping, blank, len(shown))
    dropped = hidden | copies | stacked
    if not surface.scanned:  # the boxes of an OCR layer touch and part by chance
        join_parts(words, parts + (torn_words(found, speller) if speller else []), dropped)
    if not np.count_nonzero(dropped):
        return words, [], []
    return words.take((~dropped).nonzero()[0]), list(compress(words.text, hidden)), list(compress(words.text, stacked))


def _cropped_away(page: mupdf.FzPage, width: float, height: float) -> list[str]:
    """Words on the part of the sheet that a crop box cuts off. They take a second reading, without clipping."""
    sheet = mupdf.fz_bound_page_box(page, mupdf.FZ_MEDIA_BOX)
    if sheet.x1 - sheet.x0 + sheet.y1 - sheet.y0 < width + height + LEAST_CROP:
        return []
    words = find_words(read_marks(page, 0)).words
    return list(compress(words.text, off_page(words.boxes, width, height)))
