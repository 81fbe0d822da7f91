"""Rule count_traps: each document's traps, for those who write questions on it."""

from pdfassay.export.records import Traps
from pdfassay.export.traps import count_traps
from pdfassay.page.served import ServedPage
from pdfassay.runtime.job import Job


def run(job: Job) -> None:
    served = job.by_document("mark_pages", "pages", ServedPage, words=False)
    counted = {document: count_traps(document, pages) for document, pages in served}
    job.write("traps", Traps, (counted.get(document) or Traps(document) for document in job.documents()))
