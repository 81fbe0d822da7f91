"""One page as one OCR engine reads it, needed or not, for comparing engines. It runs in a worker."""

from dataclasses import replace

from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.reading import ppocr_alone
from pdfassay.ocr.rows import in_rows
from pdfassay.ocr.scans import as_reading
from pdfassay.page.model import Reading
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job


def read_with(job: Job, document: Document, number: int, language: str | None, reader: str) -> Reading:
    """`reader` is tesseract or rapidocr. Its confidences are left out, as they are no probabilities."""
    image = PageImage(job, document, number)
    evidence = image.evidence(image.models(language))
    scan = evidence.first
    if reader == "rapidocr":
        with image.engines() as engines:
            scan = replace(scan, words=ppocr_alone(image.look[0], evidence, engines))
    return replace(as_reading(replace(scan, words=in_rows(scan.words, evidence.type_size)), reader), confidences=None)
