"""Rule mark_pages: the best reading of every page, as page-marked text and as rows."""

from collections import defaultdict
from collections.abc import Iterator

from pdfassay.export.final_text import serve
from pdfassay.export.records import DamageRow, DocumentRow, PageRow, ReviewRow
from pdfassay.export.reviews import apply_reviews, final_outcomes, unapplied
from pdfassay.export.rows import damage_rows, document_row, page_row
from pdfassay.inputs.review_records import Review
from pdfassay.ocr.records import Recovery
from pdfassay.page.model import Page
from pdfassay.page.scores import PageScore
from pdfassay.page.served import ServedPage
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import text_file
from pdfassay.runtime.shards import shard_of
from pdfassay.text.markers import join_pages


def run(job: Job) -> None:
    documents, reviews = job.documents(), job.stamp().reviews
    rows = {name: document_row(document, [], job.settings.min_words) for name, document in documents.items()}
    outcomes: list[ReviewRow] = []
    by_name: dict[str | None, list[Review]] = defaultdict(list)
    for review in reviews:
        by_name[None if review.unmatched else review.document].append(review)
    with (
        job.writer("pages", ServedPage) as served,
        job.writer("page_rows", PageRow) as page_rows,
        job.writer("damage", DamageRow) as damage,
    ):
        for name, pages in _served(job):
            own = [*by_name.get(name, []), *by_name.get(None, [])]
            outcomes += apply_reviews(own, documents[name], pages, job.results)
            job.write_file(text_file(name), join_pages(page.reading.text for page in pages))
            rows[name] = document_row(documents[name], pages, job.settings.min_words)
            for page in pages:
                served.add(page)
                page_rows.add(page_row(page))
                damage.add(*damage_rows(page))
    outcomes += [unapplied(one) for one in reviews if shard_of(one.document, job.settings.shards) == job.shard]
    job.write("reviews", ReviewRow, final_outcomes(outcomes))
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
