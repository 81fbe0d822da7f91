"""What a worker does for the recover stage: examining one page, and judging a document's examinations."""

from dataclasses import replace

import numpy as np

from pdfassay.arrays import no_boxes
from pdfassay.engines.mupdf.render import capped_dpi
from pdfassay.engines.tesseract_install import language_install_command
from pdfassay.ocr.boxes import grow, into_lines, joined
from pdfassay.ocr.choose import choose, likeliest
from pdfassay.ocr.compare import fill_unmapped, is_mostly_right, letter_agreement
from pdfassay.ocr.ink import measure_ink, read_share
from pdfassay.ocr.languages import model_for
from pdfassay.ocr.merging import SURE, additions, line_boxes, mended, replacements
from pdfassay.ocr.numbers import disputed_numbers, hold_against
from pdfassay.ocr.plan import (
    LITTLE_PRINT,
    Route,
    damaged_lines,
    has_print,
    is_passage,
    is_scan,
    is_unproven,
    large_images,
)
from pdfassay.ocr.records import Candidate, Examination, Recovery, Scan, Survey
from pdfassay.ocr.rereading import View
from pdfassay.ocr.scans import as_reading, is_illegible, legible_part
from pdfassay.ocr.words import mean_confidence
from pdfassay.page.edits import Patch
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink, Score
from pdfassay.quality.scoring import build_context
from pdfassay.quality.stage import user_words
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.text.language import UNDETERMINED

# A scan whose layer covers less of its print than this is read whole.
MOSTLY_COVERED = 0.7
# A page without print is blank unless other ink covers this share of it.
PICTURE_SHARE = 0.004
# Text from an image is added to a sound layer only if no more than this share of its print stays unread.
MOST_UNREAD = 0.25
FEW_MARKS = 8
# In dpi. Drawn coarser than this, a page can hold print that does not show.
COARSEST = 72
# In characters: more than the labels of a chart.
LONG_PASSAGE = 400
# A sure reading of so many letters contradicts a short layer if they agree less than this.
FEWEST_LETTERS, UNLIKE = 4, 0.3


def examine(job: Job, document: Document, page: Page, score: Score, route: Route, models: str | None) -> Examination:
    """`models` are those that other pages of the document were read with."""
    view, examination = View(job, document, page.page), Examination(page.page, Candidate(page.reading))
    needed = model_for(score.language) if job.settings.ocr_language == "auto" and score.words else None
    lacking = needed if needed and needed not in view.tesseract.installed else None
    models = models or view.models(score.language)
    if route == "whole" or is_scan(page):
        ink = examination.layer.ink = ink_under(page.reading, view.survey())
        if (ink.covered is not None and ink.covered < MOSTLY_COVERED) or _has_no_print_under(
            page.reading, view.survey()
        ):
            route = "whole"
    if not lacking and is_unproven(page, score) and _shows_other_words(examination, view, page.reading, models):
        examination.layer.reasons.append(Reason.LAYER_CONTRADICTED)
        examination.layer.unchecked, route = True, "whole"
    if lacking and (route == "whole" or damaged_lines(score)):
        _name_missing(examination, lacking)
    elif route == "whole":
        _read_whole(examination, view, page, score, models)
    else:
        _read_parts(examination, view, page, score, route, None if lacking else models)
        if route == "numbers" and not lacking:
            _read_whole(examination, view, page, score, models)
    examination.worked |= view.worked
    return examination


def judge(job: Job, pages: list[Page], examinations: list[Examination]) -> list[Recovery]:
    """`pages` are all of a document's, since its language and vocabulary may only now be known."""
    readings, by_number = {page.page: page.reading for page in pages}, {page.page: page for page in pages}
    for examination in examinations:
        readings[examination.page] = likeliest(by_number[examination.page], examination)
    context = build_context(list(readings.values()), job.settings, user_words(job))
    return [choose(by_number[examination.page], examination, context) for examination in examinations]


def ink_under(reading: Reading, found: Survey) -> Ink:
    if not reading.text.strip() and not has_print(found):
        return Ink(0.0)
    return measure_ink(found, reading.boxes if len(reading.boxes) or not reading.text else None)


def _read_whole(examination: Examination, view: View, page: Page, score: Score, models: str) -> None:
    scan, found = view.scan(models), view.survey()
    examination.pictured = found.other_share > PICTURE_SHARE
    if scan.missing_language:
        _name_missing(examination, scan.missing_language)
    # A line that the survey takes for loose marks, and OCR makes nothing of, may still be writing.
    scrawl = not scan.words.text and not score.words and found.characters.sum() + len(found.marks) >= FEW_MARKS
    if not scan.missing_language and (is_illegible(scan) or scrawl) and (has_print(found) or not examination.pictured):
        examination.layer.reasons.append(Reason.ILLEGIBLE)
        examination.layer.unchecked = not score.words
    if is_scan(page) and _has_no_print_under(page.reading, found) and not scan.words.text:
        examination.layer.reasons.append(Reason.LAYER_WITHOUT_PRINT)
        examination.layer.unchecked = True
    if not has_print(found) and found.other_share + found.print_share > 0 and _is_too_large(page):
        examination.layer.reasons.append(Reason.TOO_LARGE_TO_SEE)
        examination.layer.unchecked = True
    guessed = view.job.settings.ocr_language == "auto"
    if guessed and score.words and score.language == UNDETERMINED and not model_for(scan.language):
        examination.reasons.append(Reason.UNKNOWN_OCR_LANGUAGE)
    elif (legible := legible_part(scan)).words.text:
        reading, layer = as_reading(legible, "tesseract"), page.reading
        examination.others.append(
            Candidate(reading, ink_under(reading, found), [Reason.ILLEGIBLE] * is_illegible(scan))
        )
        examination.languages = scan.languages
        if is_scan(page):
            for own in filter(None, (examination.layer, examination.mended)):
                hold_against(own, reading)
        else:
            examination.others[0].damage = disputed_numbers(reading, layer)
        if not is_scan(page) and is_mostly_right(layer, reading):
            filled = fill_unmapped(layer, reading) or layer
            patches = replacements(filled, line_boxes(layer, damaged_lines(score)), legible, exact=True)
            if patches or filled is not layer:
                examination.mended = replace(mended(filled, patches), ink=examination.layer.ink)


def _read_parts(
    examination: Examination, view: View, page: Page, score: Score, route: Route, models: str | None
) -> None:
    """Without `models`, what the layer lacks is only pointed out."""
    layer, patches = page.reading, list[Patch]()

    def scan_of(part: View) -> Scan | None:
        scan = part.scan(models) if models else None
        examination.worked |= part.worked
        if scan and scan.missing_language:
            _name_missing(examination, scan.missing_language)
        return scan

    places = line_boxes(layer, damaged_lines(score))
    if places and (scan := scan_of(replace(view, only=np.vstack(list(places.values()))))):
        layer = layer if is_scan(page) else fill_unmapped(layer, as_reading(scan, "tesseract")) or layer
        patches += replacements(layer, places, scan, exact=not is_scan(page))
    lacked = 0.0
    for part in _lacking(view, page, route):
        found = part.survey()
        examination.worked |= part.worked
        added = additions(layer, scan) if is_passage(found) and (scan := scan_of(part)) else []
        boxes = np.vstack([no_boxes(), *(patch.reading.boxes for patch in added)])
        unread = float((read_share(found, boxes) < 0.5) @ found.characters)
        # A few labels picked from a figure would only be noise in the text.
        if unread > MOST_UNREAD * found.characters.sum():
            added, unread = [], float(found.characters.sum())
        patches, lacked = patches + added, lacked + unread
        if route == "check" and not is_scan(page):
            # The labels of a figure are pointed out. A passage is most of such a page, so the layer alone fails.
            unchecked = is_passage(found) and found.characters.sum() >= LONG_PASSAGE
            examination.layer.ink, examination.layer.unchecked = Ink(found.print_share), bool(unchecked)
    if patches or layer is not page.reading:
        whole = examination.mended = mended(layer, patches)
        whole.ink = ink_under(whole.reading, view.survey()) if is_scan(page) else examination.layer.ink
        examination.layer.reasons += [Reason.UNREAD_FIGURE_TEXT] * any(not patch.replaces for patch in patches)
    if lacked >= LITTLE_PRINT:
        examination.reasons.append(Reason.UNREAD_FIGURE_TEXT)
        examination.damage.append(Damage(Reason.UNREAD_FIGURE_TEXT, f"About {round(lacked, -1):.0f} characters"))


def _shows_other_words(examination: Examination, view: View, layer: Reading, models: str) -> bool:
    """Whether OCR is sure of letters in the place of the layer's words, and they are not the layer's."""
    places = line_boxes(layer, list(range(1, layer.text.count("\n") + 2)))
    if not places:
        return False
    part = replace(view, only=np.vstack(list(places.values())))
    scan = part.scan(models)
    examination.worked |= part.worked
    seen = as_reading(scan, "tesseract")
    is_sure = mean_confidence(scan.words) >= SURE and sum(map(str.isalpha, seen.text)) >= FEWEST_LETTERS
    return is_sure and letter_agreement(layer.text.casefold(), seen.text.casefold()) < UNLIKE


def _has_no_print_under(layer: Reading, found: Survey) -> bool:
    """As where another tool has read the holes of a binding."""
    return len(layer.spans) >= FEW_MARKS and not has_print(found)


def _is_too_large(page: Page) -> bool:
    return page.surface is not None and capped_dpi(page.surface.width, page.surface.height, COARSEST) < COARSEST


def _lacking(view: View, page: Page, route: Route) -> list[View]:
    """The parts of a page that may show print which its layer lacks."""
    words = grow(page.reading.boxes, 1, 1)
    if route == "parts":
        images = large_images(page, view.job.settings.min_image_share)
        return [replace(view, masks=words, only=image[None]) for image in joined(images)]
    if not is_scan(page):
        return [replace(view, masks=words)]
    found = view.survey()
    missed = read_share(found, page.reading.boxes) < 0.3
    if found.characters[missed].sum() < LITTLE_PRINT or found.type_size is None:
        return []
    lines = into_lines(found.runs[missed], 2 * found.type_size)
    return [replace(view, masks=words, only=grow(lines, 3 * found.type_size, found.type_size / 2))]


def _name_missing(examination: Examination, model: str) -> None:
    advice = f"Tesseract has no model '{model}'. Install it with `{language_install_command(model)}`."
    if Reason.MISSING_OCR_LANGUAGE not in examination.reasons:
        examination.needed = model
        examination.reasons.append(Reason.MISSING_OCR_LANGUAGE)
        examination.damage.append(Damage(Reason.MISSING_OCR_LANGUAGE, advice))
