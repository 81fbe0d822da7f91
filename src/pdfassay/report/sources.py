"""Reading the few pages, findings and conversions that the report shows, out of tables that may hold millions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.audit.records import AuditFinding
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.sheets import read_text
from pdfassay.page.served import ServedPage
from pdfassay.report.budget import Case
from pdfassay.report.evidence import Evidence, audit_evidence, markdown_lines
from pdfassay.runtime.codec import from_table
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import read_batches, read_records_at, read_table
from pdfassay.runtime.shards import shard_of


def served_pages(job: Job, cases: Collection[Case], boxed: Collection[Case]) -> Iterator[ServedPage]:
    """Words are read only where a page in `boxed` needs them."""
    by_shard = defaultdict(list)
    for case in cases:
        by_shard[shard_of(case.document, job.settings.shards)].append(case)
    for shard, wanted in by_shard.items():
        yield from _served_pages(job.results.stage_table("mark_pages", "pages", shard), wanted, boxed)


def _served_pages(path: Path, cases: Sequence[Case], boxed: Collection[Case]) -> Iterator[ServedPage]:
    names = read_table(path, ["document"])["document"].combine_chunks()
    firsts = pc.index_in(pa.array([case.document for case in cases]), names).to_numpy()
    rows = firsts + [case.page - 1 for case in cases]
    return read_records_at(path, ServedPage, rows, np.array([case in boxed for case in cases]))


def conversion_evidence(job: Job, cases: Sequence[Case], documents: pa.Table) -> Iterator[tuple[Case, Evidence]]:
    if not cases:
        return
    pages = dict(zip(documents["document"].to_pylist(), documents["pages"].to_pylist(), strict=True))
    findings = _findings(job, cases)
    by_file = defaultdict(list)
    for case in cases:
        by_file[job.settings.data / (case.file or "")].append(case)
    for path, own in by_file.items():
        sections = _sections(job, path, pages[own[0].document])
        by_line = path.suffix.lower() not in (".json", ".jsonl")
        for case in own:
            yield case, audit_evidence(findings[case], markdown_lines(sections, case.page, findings[case], by_line))


def _findings(job: Job, cases: Sequence[Case]) -> dict[Case, list[AuditFinding]]:
    found: dict[Case, list[AuditFinding]] = {case: [] for case in cases}
    wanted = pa.array([f"{case.file}\0{case.page}" for case in cases])
    for batch in read_batches(job.results.table("audit_findings")):
        keys = pc.binary_join_element_wise(batch["file"], batch["page"].cast(pa.string()), "\0")
        for one in from_table(AuditFinding, pa.Table.from_batches([batch.filter(pc.is_in(keys, wanted))])):
            found[Case(one.document, one.page, one.converter, one.file)].append(one)
    return found


def _sections(job: Job, path: Path, pages: int) -> list[Section]:
    try:
        return read_sections(read_text(path), path.suffix, job.settings.max_markdown_nesting, pages)
    except InputError:
        # It has gone since the audit. Each finding still carries its own context.
        return []
