"""One page as one OCR engine reads it, needed or not, for comparing engines. It runs in a worker."""

from pdfassay.ocr.readers import READERS
from pdfassay.ocr.rereading import View
from pdfassay.ocr.scans import as_reading
from pdfassay.page.model import Reading
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job


def read_with(job: Job, document: Document, number: int, language: str | None, reader: str) -> Reading:
    """Empty where the engine cannot read the page's language."""
    view = View(job, document, number)
    first = view.scan(view.models(language))
    scan = first if reader == "tesseract" else READERS[reader].read(view, first)
    return as_reading(scan, reader) if scan else Reading("", "ocr", reader=reader)
