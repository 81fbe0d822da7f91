"""From what was read in a page's regions to the readings that may be served, with what is known against each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pdfassay.arrays import no_boxes
from pdfassay.engines.mupdf.render import capped_dpi
from pdfassay.engines.tesseract_install import language_install_command
from pdfassay.ocr.boxes import covered_share, grow, line_boxes
from pdfassay.ocr.compare import fill_unmapped, is_mostly_right, letter_agreement
from pdfassay.ocr.languages import model_for
from pdfassay.ocr.mending import SURE, additions, checked, mended, replacements
from pdfassay.ocr.plan import FEW_MARKS, Region, damaged_lines, has_no_print_under, is_scan
from pdfassay.ocr.records import Candidate, Readings, Scan, Survey
from pdfassay.ocr.scans import as_candidate, as_reading, is_illegible, legible_part
from pdfassay.ocr.survey import LITTLE_PRINT, has_print, is_passage, measure_ink, read_share
from pdfassay.ocr.words import mean_confidence
from pdfassay.page.edits import Patch
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink, Score
from pdfassay.quality.word_probability import TRUSTED_NUMBER
from pdfassay.text.language import UNDETERMINED
from pdfassay.text.quantities import parse_quantity

# A page without print is blank unless other ink covers this share of it.
PICTURE_SHARE = 0.004
# Text from an image is added to a sound layer only if no more than this share of its print stays unread.
MOST_UNREAD = 0.25
# In dpi. Drawn coarser than this, a page can hold print that does not show.
COARSEST = 72
# In characters: more than the labels of a chart.
LONG_PASSAGE = 400
# A sure reading of so many letters contradicts a short layer if they agree less than this.
FEWEST_LETTERS, UNLIKE = 4, 0.3
# A layer lacks a number if its words cover less than this share of it.
OUTSIDE = 0.1


class Seen(NamedTuple):
    """A region, its ink, and its words where it was read."""

    region: Region
    survey: Survey
    scan: Scan | None
    worked: bool


def from_whole(page: Page, score: Score, seen: Seen, *, guessed: bool) -> Readings:
    """The layer and OCR's reading of the whole page. `guessed` says that the user did not name the language."""
    scan, found = seen.scan, seen.survey
    layer = Candidate(page.reading, measure_ink(found, page.reading))
    if scan is None:
        return Readings(page.page, layer)
    pictured = found.other_share > PICTURE_SHARE
    doubts = _doubts(page, score, scan, found, pictured)
    # A typeset page is not made wrong by a picture on it that OCR cannot read.
    unchecked = bool(doubts) and (is_scan(page) or not score.words or doubts != (Reason.ILLEGIBLE,))
    layer = replace(layer, reasons=doubts, unchecked=unchecked)
    layer = checked(layer, scan.layer) if is_scan(page) and scan.layer else layer
    readings = lacking_model(Readings(page.page, layer, pictured=pictured), scan.missing_language)
    if guessed and score.words and score.language == UNDETERMINED and not model_for(scan.language):
        return replace(readings, reasons=(*readings.reasons, Reason.UNKNOWN_OCR_LANGUAGE))
    legible = legible_part(scan)
    if not legible.words.text:
        return readings
    read = as_candidate(legible)
    read = replace(
        read, ink=measure_ink(found, read.reading), reasons=(Reason.ILLEGIBLE,) if is_illegible(scan) else ()
    )
    readings = replace(readings, others=(read,), languages=scan.languages)
    if is_scan(page) and scan.layer:
        return replace(readings, layer=_with_lacking_numbers(layer, read.reading))
    if not is_scan(page) and is_mostly_right(page.reading, read.reading):
        filled = fill_unmapped(page.reading, read.reading) or page.reading
        patches = replacements(filled, line_boxes(filled, damaged_lines(page, score)), legible, exact=True)
        if patches or filled is not page.reading:
            return replace(readings, mended=replace(mended(Candidate(filled), patches), ink=layer.ink))
    return readings


def from_parts(page: Page, score: Score, seen: Sequence[Seen], found: Survey | None) -> Readings:
    """The layer, and the layer with its damaged lines mended and what it lacks added. `found` is a scan's survey."""
    layer = Candidate(page.reading, measure_ink(found, page.reading) if found else None)
    readings, filled, patches, lacked = Readings(page.page, layer), None, list[Patch](), 0.0
    for region, ink, scan, _ in seen:
        readings = lacking_model(readings, scan.missing_language if scan else None)
        if region.purpose == "lacking":
            added, unread = _additions(page.reading, ink, scan)
            patches, lacked = patches + added, lacked + unread
            if region.only is None:
                # The labels of a figure are pointed out. A passage is most of such a page, so the layer alone fails.
                is_long = is_passage(ink) and bool(ink.characters.sum() >= LONG_PASSAGE)
                layer = replace(layer, ink=Ink(ink.print_share), unchecked=layer.unchecked or is_long)
        elif scan and scan.layer:
            layer = checked(layer, scan.layer)
        elif scan and region.purpose == "sample" and _shows_other_words(page.reading, scan):
            layer = replace(layer, reasons=(Reason.LAYER_CONTRADICTED,), unchecked=True)
            readings = replace(readings, others=(as_candidate(scan),))
        elif scan:
            filled = None if is_scan(page) else fill_unmapped(page.reading, as_reading(scan))
            places = line_boxes(page.reading, damaged_lines(page, score))
            patches += replacements(filled or layer.reading, places, scan, exact=not is_scan(page))
    if patches or filled:
        whole = mended(Candidate(filled) if filled else layer, patches)
        readings = replace(
            readings, mended=replace(whole, ink=measure_ink(found, whole.reading) if found else layer.ink)
        )
    if any(not patch.replaces for patch in patches):
        layer = replace(layer, reasons=(*layer.reasons, Reason.UNREAD_FIGURE_TEXT))
    if lacked >= LITTLE_PRINT:
        readings = readings.with_damage(Reason.UNREAD_FIGURE_TEXT, f"About {round(lacked, -1):.0f} characters")
    return replace(readings, layer=layer)


def lacking_model(readings: Readings, model: str | None) -> Readings:
    """With the advice to install a model, given once."""
    if model is None or Reason.MISSING_OCR_LANGUAGE in readings.reasons:
        return readings
    advice = f"Tesseract has no model '{model}'. Install it with `{language_install_command(model)}`."
    return readings.with_damage(Reason.MISSING_OCR_LANGUAGE, advice)


def _doubts(page: Page, score: Score, scan: Scan, found: Survey, pictured: bool) -> tuple[Reason, ...]:
    """Why the print cannot vouch for the layer."""
    assert page.surface is not None
    # A line that the survey takes for loose marks, and OCR makes nothing of, may still be writing.
    scrawl = not scan.words.text and not score.words and found.characters.sum() + len(found.marks) >= FEW_MARKS
    is_too_large = capped_dpi(page.surface.width, page.surface.height, COARSEST) < COARSEST
    holds = {
        Reason.ILLEGIBLE: not scan.missing_language
        and (is_illegible(scan) or scrawl)
        and (has_print(found) or not pictured),
        Reason.LAYER_WITHOUT_PRINT: is_scan(page) and has_no_print_under(page.reading, found) and not scan.words.text,
        Reason.TOO_LARGE_TO_SEE: is_too_large and not has_print(found) and found.other_share + found.print_share > 0,
    }
    return tuple(reason for reason, applies in holds.items() if applies)


def _with_lacking_numbers(layer: Candidate, read: Reading) -> Candidate:
    """List the numbers that OCR trusts and the layer has nothing for."""
    assert read.confidences is not None
    outside = covered_share(read.boxes, grow(layer.reading.boxes, 1, 0)) < OUTSIDE
    words = (read.text[start:end] for start, end in read.spans[outside & (read.confidences >= 100 * TRUSTED_NUMBER)])
    if lacking := [word for word in words if len(word) > 1 and parse_quantity(word)]:
        damage = Damage(Reason.UNREAD_FIGURE_TEXT, " ".join(lacking))
        return replace(layer, reasons=(*layer.reasons, damage.kind), damage=(*layer.damage, damage))
    return layer


def _additions(layer: Reading, found: Survey, scan: Scan | None) -> tuple[list[Patch], float]:
    """The passages to add from a region, and about how many of its characters stay unread."""
    added = additions(layer, scan) if scan else []
    boxes = np.vstack([no_boxes(), *(patch.reading.boxes for patch in added)])
    unread, total = float((read_share(found, boxes) < 0.5) @ found.characters), float(found.characters.sum())
    # A few labels picked from a figure would only be noise in the text.
    return ([], total) if unread > MOST_UNREAD * total else (added, unread)


def _shows_other_words(layer: Reading, scan: Scan) -> bool:
    """Whether OCR is sure of letters in the place of the layer's words, and they are not the layer's."""
    text = " ".join(scan.words.text)
    is_sure = mean_confidence(scan.words) >= SURE and sum(map(str.isalpha, text)) >= FEWEST_LETTERS
    return is_sure and letter_agreement(layer.text.casefold(), text.casefold()) < UNLIKE
