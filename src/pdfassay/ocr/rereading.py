"""Reading a page by OCR alone, as a reference that owes nothing to its text layer. Call it in a worker."""

from pdfassay.arrays import Boxes
from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.scans import as_reading, legible_part
from pdfassay.page.model import Reading
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job


def read_page(job: Job, document: Document, number: int, language: str | None, masks: Boxes | None = None) -> Reading:
    """A whole page but for what lies under `masks`. Empty where its language is not installed."""
    image = PageImage(job, document, number, masks)
    return as_reading(legible_part(image.scan(image.models(language))))
