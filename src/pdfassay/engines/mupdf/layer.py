"""From what a page paints to its text layer: the words that a reader sees, and what is wrong with them."""

from dataclasses import dataclass, field
from itertools import compress, groupby
from typing import Protocol

import numpy as np
import pymupdf
from pymupdf import mupdf

from pdfassay.arrays import no_boxes
from pdfassay.engines.mupdf.forms import mark_stamps, read_buttons
from pdfassay.engines.mupdf.glyphs import SPACE
from pdfassay.engines.mupdf.hidden import blacked_out, find_unseen, inkless, off_page
from pdfassay.engines.mupdf.marks import FIRST_DOUBT, PROVED, UNCHECKED, Doubt, Flags, Indexes, Marks, read_marks
from pdfassay.engines.mupdf.overlaps import Speller, find_neighbours, join_parts, repeated, torn_words
from pdfassay.engines.mupdf.overlays import mark_overprints, struck_out
from pdfassay.engines.mupdf.patches import Painter
from pdfassay.engines.mupdf.rules import find_rules
from pdfassay.engines.mupdf.surface import survey
from pdfassay.engines.mupdf.vertical import stand_columns
from pdfassay.engines.mupdf.words import Found, find_words
from pdfassay.page.model import Damage, DoubtedWord, Role, Surface, Words
from pdfassay.page.reasons import Reason

LEAST_CROP = 12  # points; a narrower strip holds no text


class Prover(Protocol):
    """Checks the typeset pages of one document against their print."""

    def prove_glyphs(self, page: pymupdf.Page, marks: Marks) -> Marks:
        """The marks with each glyph checked, and corrected where that is sure."""

    def read_ink(self, painter: Painter, marks: Marks) -> Marks:
        """The marks with the text that shapes and images draw among them."""


@dataclass(slots=True)
class Sheet:
    """A page with only the glyphs that show."""

    marks: Marks
    surface: Surface
    damage: list[Damage] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)  # words


@dataclass(slots=True)
class Layer:
    """A page's text layer."""

    words: Words
    surface: Surface
    damage: list[Damage]


def read_sheet(pdf: pymupdf.Document, index: int, prover: Prover | None) -> Sheet:
    page = mupdf.fz_load_page(pdf.this, index)
    bounds, marks = mupdf.fz_bound_page(page), read_marks(page)
    surface = survey(marks, bounds.x1 - bounds.x0, bounds.y1 - bounds.y0)
    surface.rules = find_rules(marks)
    sheet = Sheet(marks, surface, hidden=_cropped_away(page, surface))
    if marks.fault:
        sheet.damage.append(Damage(Reason.LOST_CONTENT, f"Part of the page could not be decoded: {marks.fault}"))
    if not len(marks.codes):
        return sheet
    sheet.marks = stand_columns(prover.prove_glyphs(pdf[index], marks) if prover and not surface.scanned else marks)
    form = mupdf.pdf_page_from_fz_page(page)
    mark_stamps(form, sheet.marks)
    painter = Painter(page)
    _drop_unseen(painter, sheet, thorough=prover is not None)
    if len(sheet.marks.codes) and (struck := struck_out(sheet.marks)) is not None:
        sheet.marks.roles[struck] = Role.STRUCK_OUT
    sheet.marks = read_buttons(form, sheet.marks)
    if prover and not surface.scanned:
        sheet.marks = prover.read_ink(painter, sheet.marks)
    return sheet


def _drop_unseen(painter: Painter, sheet: Sheet, thorough: bool) -> None:
    """Covered text is only counted, since it may have been covered to keep it secret."""
    marks, surface = sheet.marks, sheet.surface
    hidden = covered = np.zeros(len(marks.codes), bool)
    if len(marks.codes) and (unseen := find_unseen(painter, marks, surface.images if surface.scanned else no_boxes())):
        hidden, covered = unseen.hidden, unseen.covered
    if thorough and surface.scanned:
        covered = covered | blacked_out(painter, marks)
    if hidden.any():
        sheet.hidden[:0] = find_words(marks.take((hidden & ~covered).nonzero()[0])).words.text
    if covered.any():
        found = find_words(marks)
        touched = np.bincount(found.owners()[covered], minlength=len(found.heads)) > 0
        count = np.count_nonzero(touched)
        sheet.damage.append(Damage(Reason.COVERED_TEXT, f"{count} covered word{'s' * int(count > 1)}"))
        # What shows of a word that is partly covered is not the word.
        rest = found.glyphs_of(touched) & [chr(code).isalnum() for code in marks.codes.tolist()]
        marks.checks[rest] = marks.check_for(Doubt(Reason.COVERED_TEXT))
    if hidden.any() or covered.any():
        sheet.marks = marks.take((~(hidden | covered)).nonzero()[0])


def _cropped_away(page: mupdf.FzPage, surface: Surface) -> list[str]:
    """Words on the part of the sheet that a crop box cuts off. They take a second reading, without clipping."""
    sheet = mupdf.fz_bound_page_box(page, mupdf.FZ_MEDIA_BOX)
    if sheet.x1 - sheet.x0 + sheet.y1 - sheet.y0 < surface.width + surface.height + LEAST_CROP:
        return []
    words = find_words(read_marks(page, 0)).words
    return list(compress(words.text, off_page(words.boxes, surface.width, surface.height)))


def to_layer(sheet: Sheet, found: Found, speller: Speller | None) -> Layer:
    surface, words = sheet.surface, found.words
    outside = off_page(words.boxes, surface.width, surface.height)
    hidden = [words.text[i] for i in outside.nonzero()[0].tolist()] + sheet.hidden
    words, stacked = _served_words(sheet, found, outside, speller) if words.text else (words, [])
    if words.angles is not None and len(sheet.marks.shapes) and not surface.scanned:
        surface.turned = bool(2 * np.count_nonzero(words.angles) > len(words.angles))
    served = "".join(words.text).replace(" ", "")
    surface.glyphs, surface.unmapped_glyphs = len(served), served.count("\ufffd")
    unserved = (Reason.HIDDEN_TEXT, hidden), (Reason.STACKED_TEXT, stacked)
    return Layer(words, surface, sheet.damage + [Damage(kind, " ".join(text)) for kind, text in unserved if text])


def _served_words(sheet: Sheet, found: Found, outside: Flags, speller: Speller | None) -> tuple[Words, list[str]]:
    """The words without copies and with their parts joined, and those of a second layer. Doubts go to the surface."""
    marks, surface, words = sheet.marks, sheet.surface, found.words
    roles, doubts = marks.roles[found.heads], _doubts(marks, found)
    mark_overprints(marks, found, roles, surface.scanned)
    words.roles = roles if roles.any() else None
    shown, blank = (~outside).nonzero()[0], inkless(marks)[marks.span[found.heads]]
    overlapping, parts = find_neighbours(words, shown)
    copies, stacked = repeated(words, overlapping, blank, len(shown))
    dropped = outside | copies
    for other, kept in stacked.items():
        dropped[other] = True
        # Of two readings of a scan, neither is known to be the better.
        if blank[kept] and _digits(words.text[kept]) != _digits(words.text[other]):
            doubts[kept] = Doubt(Reason.UNCONFIRMED_NUMBER, words.text[other])
    if not surface.scanned:  # the boxes of an OCR layer touch and part by chance
        unchecked = _measure_proof(surface, marks, found, dropped)
        parts += torn_words(found, speller) if speller else []
        for first, second in join_parts(words, [(a, b) for a, b in parts if roles[a] == roles[b]], dropped):
            if doubt := doubts.get(first, doubts.get(second)):
                doubts[first] = Doubt(doubt.kind)
        surface.unchecked = words.boxes[unchecked]
    for word, (kind, seen) in sorted(doubts.items()):
        if not dropped[word]:
            left, top, right, bottom = words.boxes[word].tolist()
            surface.doubts.append(DoubtedWord(kind, left, top, right, bottom, seen))
    served = words.take((~dropped).nonzero()[0]) if dropped.any() else words
    return served, [words.text[other] for other in sorted(stacked)]


def _digits(word: str) -> str:
    return "".join(filter(str.isdigit, word))


def _doubts(marks: Marks, found: Found) -> dict[int, Doubt]:
    """Each doubted word's first doubt, with the word as it would read if all that was seen is right."""
    if not marks.doubts:
        return {}
    owners, inked, doubts = found.owners(), marks.codes != SPACE, {}
    chosen = (inked & np.isin(owners, owners[inked & (marks.checks >= FIRST_DOUBT)])).nonzero()[0].tolist()
    for word, members in groupby(sorted(chosen, key=owners.__getitem__), owners.__getitem__):
        glyphs = list(members)
        own = [marks.doubts[check - FIRST_DOUBT] if check >= FIRST_DOUBT else None for check in marks.checks[glyphs]]
        seen = "".join(
            (doubt and doubt.seen) or chr(code) for doubt, code in zip(own, marks.codes[glyphs], strict=True)
        )
        is_reading = any(doubt and doubt.seen for doubt in own) and seen.isprintable()
        doubts[int(word)] = Doubt(next(filter(None, own)).kind, seen if is_reading else None)
    return doubts


def _measure_proof(surface: Surface, marks: Marks, found: Found, dropped: Flags) -> Indexes:
    """Say on the surface how much was proved. Returns the unchecked words of a page that is mostly proved."""
    surface.proof = "unproved"
    if marks.checks.any():
        served = (marks.codes != SPACE) & ~found.glyphs_of(dropped)
        surface.proved_glyphs = int(np.count_nonzero(served & (marks.checks == PROVED)))
        if surface.proved_glyphs:
            surface.proof = "proved" if surface.proved_glyphs == np.count_nonzero(served) else "partly"
        if 2 * surface.proved_glyphs > np.count_nonzero(served):
            return np.unique(found.owners()[served & (marks.checks == UNCHECKED)])
    return np.empty(0, np.intp)
