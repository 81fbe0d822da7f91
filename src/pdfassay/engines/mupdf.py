"""Opening PDFs and reading their text layer with MuPDF."""

import mmap
import os
import re
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
import pymupdf
from pymupdf import mupdf

from pdfassay.engines.mupdf_glyphs import Marks, Records, read_marks
from pdfassay.engines.mupdf_hidden import off_page, on_any, repeated, unpainted, unseen
from pdfassay.engines.mupdf_words import Flags, Found, find_words
from pdfassay.engines.render import render
from pdfassay.errors import DocumentError
from pdfassay.records.arrays import Boxes, no_boxes
from pdfassay.records.pages import Damage, Surface, Words

PASSWORDS = "PDFASSAY_PASSWORDS"
MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
HEADER_BYTES = 1 << 16  # viewers allow other bytes before the header
TEXT_FLAGS = (
    mupdf.FZ_STEXT_PRESERVE_LIGATURES
    | mupdf.FZ_STEXT_PRESERVE_IMAGES
    | mupdf.FZ_STEXT_COLLECT_VECTORS
    | mupdf.FZ_STEXT_INHIBIT_SPACES
)
FAR = 1e6  # points; text is collected this far off the page
# What MuPDF says when it had to skip part of a page's content.
LOST_CONTENT = re.compile(
    r"zlib error|premature end|read error|syntax errors|cannot find XObject|content stream is not a stream"
    r"|cannot load object|too many|page may not be correct"
)
FULL_PAGE = 0.8  # share of a page that a picture of the whole page covers, margins aside
LAYERED_PAGE = 0.3  # or this share, when most of the text is a layer over or under the picture
STAMP_GLYPHS = 300  # more visible text than this on a picture is no stamp: the picture is a background
DRAWN_SHAPES = 40  # curves and slanted lines; table rules do not count
COVER_GRID = 200  # cells a side, for measuring what overlapping images cover


@dataclass(slots=True)
class Layer:
    """A page's text layer."""

    words: Words
    surface: Surface
    damage: list[Damage]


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
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        page = mupdf.fz_load_page(pdf.this, number - 1)
        bounds = mupdf.fz_bound_page(page)
        marks = _run(page, mupdf.FZ_STEXT_CLIP)
    except MUPDF_ERRORS as error:
        raise DocumentError("corrupt", f"Page {number} cannot be read: {error}") from None
    problem = LOST_CONTENT.search(pymupdf.TOOLS.mupdf_warnings())
    damage = [Damage("lost_content", f"Part of the page could not be decoded: {problem[0]}")] if problem else []
    surface = _survey(marks.blocks, bounds.x1 - bounds.x0, bounds.y1 - bounds.y0)
    if not len(marks.glyphs):
        return Layer(Words([], no_boxes(), np.empty(0, np.int32)), surface, damage)

    found = find_words(marks)
    blank = unpainted(marks, found)
    _judge_scan(surface, marks, found, blank)
    hidden = off_page(found.words.boxes, surface.width, surface.height)
    paint = partial(render, pdf, number, color=True)
    hidden |= unseen(marks, found, blank, surface.images if surface.scanned else no_boxes(), paint)
    copies, stacked = repeated(found.words, blank, ~hidden)
    words = found.words
    if np.count_nonzero(dropped := hidden | copies | stacked):
        for kind, chosen in (("hidden_text", hidden), ("stacked_text", stacked)):
            if chosen.any():
                damage.append(Damage(kind, " ".join(compress(words.text, chosen.tolist()))))
        words = words.take((~dropped).nonzero()[0])
    served = "".join(words.text)
    surface.glyphs, surface.unmapped_glyphs = len(served), served.count("\ufffd")
    return Layer(words, surface, damage)


def _run(page: mupdf.FzPage, flags: int) -> Marks:
    text_page = mupdf.FzStextPage(mupdf.FzRect(-FAR, -FAR, FAR, FAR))
    device = mupdf.fz_new_stext_device(text_page, mupdf.FzStextOptions(TEXT_FLAGS | flags))
    mupdf.fz_run_page(page, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return read_marks(text_page)


def _survey(blocks: Records, width: float, height: float) -> Surface:
    surface = Surface(width, height)
    kinds = blocks["kind"]
    shapes = blocks[kinds == mupdf.FZ_STEXT_BLOCK_VECTOR]
    if len(shapes) >= DRAWN_SHAPES:
        box = shapes["box"]
        thick = np.minimum(box[:, 2] - box[:, 0], box[:, 3] - box[:, 1]) > 1.5
        free = shapes["flags"] & mupdf.FZ_STEXT_VECTOR_IS_RECTANGLE == 0
        surface.drawn = bool(np.count_nonzero(thick & free) >= DRAWN_SHAPES)
    images = blocks["box"][kinds == mupdf.FZ_STEXT_BLOCK_IMAGE]
    if len(images) and width > 0 and height > 0:
        images = images.clip(0, np.array((width, height, width, height), np.float32))
        surface.images = images[(images[:, 2] > images[:, 0]) & (images[:, 3] > images[:, 1])]
        surface.image_ratio = _cover(surface.images / (width, height, width, height))
        surface.scanned = surface.image_ratio >= FULL_PAGE
    return surface


def _cover(shares: Boxes) -> float:
    """The share of the unit square under any of these boxes."""
    if len(shares) == 1:
        return float(np.prod(shares[0, 2:] - shares[0, :2]))
    grid = np.zeros((COVER_GRID, COVER_GRID), bool)
    for left, top, right, bottom in (shares * COVER_GRID).round().astype(int).tolist():
        grid[top:bottom, left:right] = True
    return float(np.count_nonzero(grid) / grid.size)


def _judge_scan(surface: Surface, marks: Marks, found: Found, blank: Flags) -> None:
    """Tell a scan with a layer or a stamp from a page that has a picture behind its text."""
    if surface.image_ratio < LAYERED_PAGE:
        return
    box = marks.blocks["box"]
    areas = (box[:, 2] - box[:, 0]) * (box[:, 3] - box[:, 1]) * (marks.blocks["kind"] == mupdf.FZ_STEXT_BLOCK_IMAGE)
    last_picture = (areas >= areas.max() / 2).nonzero()[0][-1]
    beneath = marks.line_blocks[found.words.lines] < last_picture
    layer = blank | (beneath & on_any(found.words.boxes, surface.images))
    visible = sum(map(len, compress(found.words.text, (~layer).tolist())))
    surface.scanned = bool(2 * np.count_nonzero(layer) > len(layer)) or (surface.scanned and visible <= STAMP_GLYPHS)
