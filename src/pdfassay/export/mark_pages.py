"""Rule mark_pages: the best reading of every page, as page-marked text and as rows."""

from collections import defaultdict
from collections.abc import Iterator

from pdfassay.export.final_text import serve
from pdfassay.export.records import DamageRow, DocumentRow, PageRow, ReviewRow
from pdfassay.export.reviews import apply_reviews
from pdfassay.export.rows import damage_rows, document_row, page_row
from pdfassay.inputs.review_records import Review
from pdfassay.ocr.records import Recovery
from pdfassay.page.model import Page
from pdfassay.page.scores import PageScore
from pdfassay.page.served import ServedPage
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import text_file
from pdfassay.text.markers import join_pages


def run(job: Job) -> None:
    documents, reviews = job.documents(), _reviews(job)
    rows = {name: document_row(document, [], job.settings.min_words) for name, document in documents.items()}
    outcomes: list[ReviewRow] = []
    with (
        job.writer("pages", ServedPage) as served,
        job.writer("page_rows", PageRow) as page_rows,
        job.writer("damage", DamageRow) as damage,
    ):
        for name, pages in _served(job):
            outcomes += apply_reviews(reviews.pop(name, []), pages)
            job.write_file(text_file(name), join_pages(page.reading.text for page in pages))
            rows[name] = document_row(documents[name], pages, job.settings.min_words)
            for page in pages:
                served.add(page)
                page_rows.add(page_row(page))
                damage.add(*damage_rows(page))
    outcomes += [row for unmatched in reviews.values() for row in apply_reviews(unmatched, [])]
    job.write("reviews", ReviewRow, outcomes)
    job.write("documents", DocumentRow, rows.values())


def _served(job: Job) -> Iterator[tuple[str, list[ServedPage]]]:
    recoveries = job.by_document("recover", "recoveries", Recovery)
    recovered = next(recoveries, None)
    extracted, scored = job.by_document("extract", "pages", Page), job.by_document("score_noise", "scores", PageScore)
    for (name, pages), (_, scores) in zip(extracted, scored, strict=True):
        own = []
        if recovered and recovered[0] == name:
            own, recovered = recovered[1], next(recoveries, None)
        yield name, serve(pages, scores, own, job.settings)


def _reviews(job: Job) -> dict[str, list[Review]]:
    by_document = defaultdict(list)
    for review in job.stamp().reviews:
        by_document[review.document].append(review)
    return by_document
