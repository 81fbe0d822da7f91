"""Rule mark_pages: the best reading of every page, as page-marked text and as rows."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pdfassay.export.cells import CellRow, cell_rows
from pdfassay.export.corrections import Corrector, unmet_correction
from pdfassay.export.final_text import serve
from pdfassay.export.records import CorrectionRow, DamageRow, DocumentRow, PageRow, ReviewRow
from pdfassay.export.reviews import apply_reviews, unmet_review
from pdfassay.export.rows import damage_rows, document_row, page_row
from pdfassay.ocr.records import Recovery
from pdfassay.page.model import Page
from pdfassay.page.reasons import REASON_SEPARATOR
from pdfassay.page.scores import PageScore
from pdfassay.page.served import ServedPage
from pdfassay.quality.stage import user_words
from pdfassay.runtime.decisions import Decision
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import text_file
from pdfassay.runtime.shards import shard_of
from pdfassay.text.markers import join_pages

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    documents, stamp = job.documents(), job.stamp()
    reviews, corrections = _by_document(stamp.reviews), _by_document(stamp.corrections)
    rows = {name: document_row(document, [], job.settings.min_words) for name, document in documents.items()}
    with (
        job.writer("pages", ServedPage) as served,
        job.writer("page_rows", PageRow) as page_rows,
        job.writer("damage", DamageRow) as damage,
        job.writer("cells", CellRow) as cells,
        job.writer("reviews", ReviewRow) as review_rows,
        job.writer("corrections", CorrectionRow) as correction_rows,
    ):
        for name, extracted, scores, recoveries in _readings(job):
            document = documents[name]
            followed = (one for one in corrections[None] if one.sha256 == document.sha256)
            corrector = Corrector(
                sorted([*corrections[name], *followed], key=lambda one: (one.old is not None, one.position))
            )
            pages = serve(extracted, scores, recoveries, job.settings, corrector, user_words(job))
            correction_rows.add(*corrector.rows)
            review_rows.add(
                *apply_reviews([*reviews[name], *reviews[None]], document, pages, job.results, corrector.earlier_texts)
            )
            job.write_file(text_file(name), join_pages(page.reading.text for page in pages))
            rows[name] = document_row(document, pages, job.settings.min_words)
            cells.add_table(cell_rows(pages))
            for page in pages:
                served.add(page)
                page_rows.add(page_row(page))
                damage.add(*damage_rows(page))
        # Only publish can tell which of them met a page, since that may be in another shard.
        review_rows.add(*map(unmet_review, _named_here(job, stamp.reviews)))
        correction_rows.add(*map(unmet_correction, _named_here(job, stamp.corrections)))
    job.write("documents", DocumentRow, rows.values())


def _by_document(decisions: list[Decision]) -> defaultdict[str | None, list[Decision]]:
    """Those whose name no document has come under None."""
    by_document: defaultdict[str | None, list[Decision]] = defaultdict(list)
    for decision in decisions:
        by_document[None if decision.unmatched else decision.document].append(decision)
    return by_document


def _named_here(job: Job, decisions: list[Decision]) -> list[Decision]:
    return [decision for decision in decisions if shard_of(decision.document, job.settings.shards) == job.shard]


def log_results(job: Job) -> None:
    """From the job's tables, which also hold the documents that it did not have to do again."""
    kinds = defaultdict(list)
    for row in job.read("mark_pages", "damage", DamageRow):
        kinds[row.document, row.page].append(row.kind)
    lines = []
    for name, pages in job.by_document("mark_pages", "page_rows", PageRow):
        lines += [name, *(_verdict(page, kinds.get((name, page.page), ())) for page in pages)]
    log.info("%s", "\n".join(lines))


def _verdict(page: PageRow, damage: Sequence[str]) -> str:
    verdict = f"{page.quality}, quarantined" if page.quarantined else page.quality
    causes = ", ".join([*filter(None, page.reasons.split(REASON_SEPARATOR)), *dict.fromkeys(damage)]) or "no trouble"
    measures = {"confidence": page.confidence, "est_word_error": page.est_word_error}
    measured = "".join([f", {name} {value:.3g}" for name, value in measures.items() if value is not None])
    return f"  page {page.page}: {verdict}, from {page.reader or page.source}{measured}: {causes}"


def _readings(job: Job) -> Iterator[tuple[str, list[Page], list[PageScore], list[Recovery]]]:
    """Each document's pages as extracted, with their scores and what OCR made of them."""
    recoveries = job.by_document("recover", "recoveries", Recovery)
    recovered = next(recoveries, None)
    extracted, scored = job.by_document("extract", "pages", Page), job.by_document("score_noise", "scores", PageScore)
    for (name, pages), (_, scores) in zip(extracted, scored, strict=True):
        own = []
        if recovered and recovered[0] == name:
            own, recovered = recovered[1], next(recoveries, None)
        yield name, pages, scores, own
