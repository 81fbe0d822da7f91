"""Stands in for a stage whose module does not exist yet."""

import pyarrow as pa

from pdfassay.pipeline.job import Job
from pdfassay.pipeline.stages import STAGES
from pdfassay.quality.scoring import build_context, score_reading
from pdfassay.records.pages import Page
from pdfassay.records.scores import PageScore
from pdfassay.tables.parquet import write_table


def run(job: Job) -> None:
    if job.stage == "score_noise":
        with job.writer("scores", PageScore) as writer:
            for name, pages in job.by_document("extract", "pages", Page):
                context = build_context([page.reading for page in pages], job.settings, frozenset())
                writer.add(*(PageScore(name, p.page, score_reading(p.reading, p.surface, context)) for p in pages))
        return
    empty = pa.schema([(name, pa.string()) for name in ("id", "converter", "document", "page", "status", "reason")])
    for table in STAGES[job.stage].tables:
        write_table(job.results.stage_table(job.stage, table, job.shard), empty.empty_table())
    for name in STAGES[job.stage].files:
        job.write_file(name, "")
