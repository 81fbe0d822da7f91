"""One page through OCR, in a worker: plan its regions, read them, and make a candidate of each reading."""

import logging
from dataclasses import replace

import numpy as np

from pdfassay.engines.tesseract_install import find_tesseract
from pdfassay.ocr.candidates import Seen, from_parts, from_whole, lacking_model
from pdfassay.ocr.languages import model_for
from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.plan import SHORTEST_WORD, Region, Route, is_scan, plan, route
from pdfassay.ocr.records import Readings
from pdfassay.ocr.scans import words_of
from pdfassay.ocr.second_reading import spot_checks
from pdfassay.ocr.survey import SHORTEST_PASSAGE, is_passage
from pdfassay.ocr.word_model import is_number
from pdfassay.page.model import Page
from pdfassay.page.scores import Score
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

log = logging.getLogger(__name__)

# A layer is not a reading of its scan if its spot checks have a lower mean probability than this, of 100.
BORNE_OUT = 50
# Nor is it if more than a few of its numbers, and this share of them, are not at their boxes.
FEW_WRONG, MOST_WRONG_NUMBERS = 2, 0.1


def read_planned(job: Job, document: Document, page: Page, score: Score, models: str | None) -> Readings:
    """`models` are those that other pages of the document were read with."""
    settings, image = job.settings, PageImage(job, document, page.page)
    found = image.survey() if is_scan(page) else None
    way = route(page, score, settings, found)
    assert way is not None
    needed = model_for(score.language) if settings.ocr_language == "auto" and score.words else None
    missing = needed if needed and needed not in find_tesseract().languages else None
    models = None if missing else models or image.models(score.language)
    if missing and found and way.name == "whole" and not score.quarantined:
        way = Route("check", f"Tesseract lacks the model {missing}, and only its layer can be checked")

    seen = [_read(image, region, page, score, models) for region in plan(page, score, way, settings, found)]
    if any(_refutes_layer(one, page, score, settings.reread_word_error) for one in seen) and not missing:
        way, seen = (
            Route("whole", "the print does not bear out its layer"),
            [_read(image, Region("page"), page, score, models)],
        )
    regions = ", ".join(one.region.purpose for one in seen) or "nothing"
    log.info("%s page %d: route %s, as %s. Read: %s.", document.document, page.page, *way, regions)

    if way.name == "whole":
        readings = from_whole(page, score, seen[0], guessed=settings.ocr_language == "auto")
    else:
        readings = from_parts(page, score, seen, found)
    if missing and any(one.region.purpose in ("page", "lines") for one in seen):
        readings = lacking_model(readings, missing)
    return replace(readings, worked=any(one.worked for one in seen))


def _read(page_image: PageImage, region: Region, page: Page, score: Score, models: str | None) -> Seen:
    """Without `models` Tesseract cannot read the language, and the ink is only surveyed."""
    is_part = region.masks is not None or region.only is not None
    image = replace(page_image, masks=region.masks, only=region.only) if is_part else page_image
    found, layer = image.survey(), words_of(page.reading)
    # A scan's layer can lack a word of the text, where a typeset page lacks only the labels of a picture.
    shortest = SHORTEST_WORD if is_scan(page) else SHORTEST_PASSAGE
    if region.purpose == "layer":
        scan = image.check(layer, score.language)
    elif models is None or (region.purpose == "lacking" and not is_passage(found, shortest)):
        scan = None
    else:
        scan = image.scan(models, layer if region.purpose == "page" and layer.text else None)
    return Seen(region, found, scan, image.worked)


def _refutes_layer(seen: Seen, page: Page, score: Score, most_wrong: float) -> bool:
    if seen.region.purpose != "layer" or not (seen.scan and seen.scan.layer):
        return False
    words, wrong = words_of(page.reading), seen.scan.layer.confidences < BORNE_OUT
    numbers = np.array(list(map(is_number, words.text)), bool)
    checked = seen.scan.layer.confidences[spot_checks(words, score.language)]
    return bool(
        wrong.sum() > max(most_wrong * len(wrong), FEW_WRONG)
        or wrong[numbers].sum() > max(MOST_WRONG_NUMBERS * numbers.sum(), FEW_WRONG)
        or (len(checked) and checked.mean() < BORNE_OUT)
    )
