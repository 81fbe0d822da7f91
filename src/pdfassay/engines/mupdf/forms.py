"""What forms and annotations add to a page: ticks, stamps, and pages that only stand in for the content."""

from collections.abc import Iterator

import numpy as np
import pymupdf
from pymupdf import mupdf

from pdfassay.engines.mupdf.hidden import on_any
from pdfassay.engines.mupdf.marks import PROVED, Marks, read_annotation
from pdfassay.page.model import Role

# Off and on.
BUTTONS = {mupdf.PDF_WIDGET_TYPE_CHECKBOX: "☐☒", mupdf.PDF_WIDGET_TYPE_RADIOBUTTON: "○◉"}
ANNOTATION_ROLES = {mupdf.PDF_ANNOT_STAMP: Role.STAMP, mupdf.PDF_ANNOT_WATERMARK: Role.WATERMARK}
NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
MOST_BUTTONS = 2000  # on a page


def placeholder(pdf: pymupdf.Document) -> str | None:
    """What the pages stand in for, if only some viewers show the document's real content."""

    def entry(path: str) -> str:
        return str(pdf.xref_get_key(pdf.pdf_catalog(), path)[1])

    if entry("Collection") != "null" and (names := pdf.embfile_names()):
        return f"A portfolio of attached files, which were not read: {', '.join(names)}".encode(
            errors="replace"
        ).decode()
    has_fields = entry("AcroForm/Fields") not in ("null", "[]")
    if entry("AcroForm/XFA") != "null" and (entry("NeedsRendering") == "true" or not has_fields):
        return "An XFA form, which was not read. Print it to PDF from a viewer that shows it."
    return None


def read_buttons(page: mupdf.PdfPage, marks: Marks) -> Marks:
    """Put a character for its state in the place of each check box and radio button, and of the glyph that ticks it."""
    buttons = [widget for widget in _widgets(page) if mupdf.pdf_widget_type(widget) in BUTTONS]
    signs, boxes = [], []
    for widget in buttons[:MOST_BUTTONS]:
        box = mupdf.pdf_bound_widget(widget)
        if not mupdf.pdf_annot_flags(widget) & NOT_SHOWN and not mupdf.fz_is_empty_rect(box):
            signs.append(BUTTONS[mupdf.pdf_widget_type(widget)][_is_on(mupdf.pdf_annot_obj(widget))])
            boxes.append((box.x0, box.y0, box.x1, box.y1))
    if not signs:
        return marks
    # A button may be wider than its box, and then lies over its label too.
    squares = [(left, top, min(right, left + 1.2 * (bottom - top)), bottom) for left, top, right, bottom in boxes]
    ticks = on_any(marks.centres, np.array(squares, np.float32))
    ticks &= np.bincount(marks.span[marks.codes != ord(" ")], minlength=len(marks.spans))[marks.span] <= 1
    marks = marks.take((~ticks).nonzero()[0])
    for sign, square in zip(signs, squares, strict=True):
        marks = marks.with_text(f" {sign} ", square, PROVED)
    return marks


def _is_on(button: mupdf.PdfObj) -> bool:
    """By the appearance that is shown, or else by the field's value."""
    state = mupdf.pdf_to_name(mupdf.pdf_dict_gets(button, "AS")) or mupdf.pdf_field_value(button)
    appearances = mupdf.pdf_dict_getp(button, "AP/N")
    has_states = mupdf.pdf_is_dict(appearances) and not mupdf.pdf_is_stream(appearances)
    return state not in ("", "Off") and (not has_states or bool(mupdf.pdf_dict_gets(appearances, state).m_internal))


def _widgets(page: mupdf.PdfPage) -> Iterator[mupdf.PdfAnnot]:
    widget = mupdf.pdf_first_widget(page)
    while widget.m_internal:
        yield widget
        widget = mupdf.pdf_next_widget(widget)


def mark_stamps(page: mupdf.PdfPage, marks: Marks) -> None:
    """Give their role to the glyphs of stamp and watermark annotations."""
    annotation = mupdf.pdf_first_annot(page)
    while annotation.m_internal:
        if role := ANNOTATION_ROLES.get(mupdf.pdf_annot_type(annotation)):
            own = read_annotation(annotation)
            marks.roles[np.isin(marks.origins.copy().view(np.int64), own.origins.copy().view(np.int64))[:, 0]] = role
        annotation = mupdf.pdf_next_annot(annotation)
