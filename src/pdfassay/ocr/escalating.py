"""What a worker does in quality=high: one further reader on one page, or the pages of a user's conversion."""

from dataclasses import replace
from pathlib import Path

from pdfassay.anchors.boxes import box_of, words_at
from pdfassay.anchors.images import compare_readings
from pdfassay.audit.document import markdown_by_page
from pdfassay.errors import InputError
from pdfassay.inputs.sheets import read_text
from pdfassay.ocr.check_model_output import vouch
from pdfassay.ocr.compare import SURE
from pdfassay.ocr.examining import ink_under
from pdfassay.ocr.numbers import list_unconfirmed, unconfirmed_numbers
from pdfassay.ocr.plan import is_scan
from pdfassay.ocr.readers import READERS, conversion_reader
from pdfassay.ocr.records import Candidate, Examination, Scan
from pdfassay.ocr.rereading import View, read_crop
from pdfassay.ocr.scans import as_reading
from pdfassay.ocr.words import no_words
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.runtime.corpus import InputFile, storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.text.normalise import fold_text

MEGABYTE = 1 << 20


def escalate(
    job: Job, document: Document, page: Page, examination: Examination, name: str, converted: str | None
) -> Examination:
    """The examination with one more reading. `converted` is the page's text where the reader is a conversion."""
    view, reader = View(job, document, page.page), READERS[name] if converted is None else conversion_reader(converted)
    first = view.cached_scan() or Scan(no_words())
    scan = reader.read(view, replace(first, missing_language=examination.needed or first.missing_language))
    examination.worked = view.worked
    if scan is None:
        return examination
    if name == "vision":
        name = f"vision:{job.settings.vision_model}"
        scan = replace(scan, text=_plain(scan.text or ""))
    reading = as_reading(scan, name)
    ink = ink_under(reading, view.survey())
    witnesses = _witnesses(page, examination)
    if not reader.is_model:
        # RapidOCR is sure of nearly all that it reads, so its confidence vouches for no number.
        numbers = [one for one in unconfirmed_numbers(reading.text, witnesses) if not crop_shows(view, reading, one)]
        # Tesseract's numbers are held to the same test, or its reading would win by escaping it.
        for other in examination.others:
            if other.reading.reader == "tesseract" and is_scan(page):
                list_unconfirmed(other, list(unconfirmed_numbers(other.reading.text, [page.reading, reading])))
        examination.others.append(list_unconfirmed(Candidate(reading, ink), numbers))
    elif vouched := vouch(reading, witnesses, ink, job.settings.min_model_support):
        examination.others.append(vouched)
    else:
        examination.reasons.append(Reason.MODEL_REJECTED)
    return examination


def read_conversion(job: Job, file: InputFile, readings: list[Reading]) -> dict[int, str]:
    """Raises InputError, which names the file."""
    settings = job.settings
    try:
        if file.size > settings.max_markdown_mb * MEGABYTE:
            raise InputError(f"the file is larger than {settings.max_markdown_mb:g} MB (max_markdown_mb)")
        return markdown_by_page(read_text(settings.data / file.path), Path(file.path).suffix, readings, settings)
    except InputError as error:
        raise InputError(f"{storable(file.path)}: {error}") from error


def crop_shows(view: View, reading: Reading, number: Damage) -> bool:
    """Tesseract reads many a number on its own that it lost in the layout of a chart or a form."""
    span = number.start or 0, number.end or 0
    if (box := box_of(reading, *span)) is None:
        return False
    crop = read_crop(view.job, view.document, view.number, box, None)
    seen = [(crop.text, crop.confidence)] * (crop.confidence >= SURE)
    return compare_readings(fold_text(number.text), words_at(reading, *span), seen, SURE)[0] == "agrees"


def _plain(markdown: str) -> str:
    try:
        return markdown_by_page(markdown, ".md", [Reading("", "ocr")]).get(1, "")
    except InputError:
        return ""


def _witnesses(page: Page, examination: Examination) -> list[Reading]:
    """Readings made from the page itself. One model does not vouch for another, as both guess alike."""
    readings = [page.reading, *(other.reading for other in examination.others)]
    return [reading for reading in readings if len(reading.spans)]
