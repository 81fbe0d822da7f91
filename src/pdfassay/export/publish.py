"""Rule publish: the corpus-wide tables, the summary, and the record of what made them."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.export.summary import summarise
from pdfassay.export.tables import PUBLISHED
from pdfassay.runtime.code import LIBRARIES, package_version
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.files import sha256_of, write_atomically
from pdfassay.runtime.format import FORMAT_VERSION
from pdfassay.runtime.inventory import update_inventory, withdrawn
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import write_table
from pdfassay.runtime.spreadsheet import csv_bytes
from pdfassay.runtime.stamps import read_stamp

# A table is sorted by those of these that it has. Rows that tie keep the order in which they were found.
SORT_COLUMNS = ("converter", "document", "page")
RANKING = [("legibility", "descending"), ("est_word_error", "ascending"), ("junk_rate", "ascending")]


def run(job: Job) -> None:
    # Arrow works without the interpreter's lock, so threads use every core.
    with ThreadPoolExecutor(job.cores) as pool:
        tables = dict(zip(PUBLISHED, pool.map(partial(_gathered, job), PUBLISHED), strict=True))
    documents = tables["documents"]
    for origin in (("check_page_counts", "counts"), ("line_lengths", "peaks")):
        documents = _joined(documents, job.read_table(*origin))
    tables["documents"] = _ranked(documents)
    tables |= {name: _without_false_misses(tables[name]) for name in ("reviews", "corrections")}
    with ThreadPoolExecutor(job.cores) as pool:
        largest_first = sorted(tables, key=lambda name: -tables[name].nbytes)
        list(pool.map(lambda name: _write(job, name, tables[name]), largest_first))
    known = update_inventory(job.results, job.settings.data).documents
    summary = summarise(tables, withdrawn(job.results, known))
    for path, content in ((job.results.summary, asdict(summary)), (job.results.run, _provenance(job))):
        write_atomically(path, json.dumps(content, indent=1, ensure_ascii=False).encode(), job.results.scratch)


def _write(job: Job, name: str, table: pa.Table) -> None:
    write_table(job.results.table(name), table, job.results.scratch)
    write_atomically(job.results.table(name).with_suffix(".csv"), csv_bytes(table), job.results.scratch)


def _gathered(job: Job, name: str) -> pa.Table:
    origin = PUBLISHED[name]
    table = job.read_table(origin.stage, origin.table)
    keys = [(column, "ascending") for column in SORT_COLUMNS if column in table.column_names]
    # One chunk is sorted much more quickly than several.
    return table if origin.keeps_order else table.combine_chunks().sort_by(keys)


def _without_false_misses(outcomes: pa.Table) -> pa.Table:
    """Every review and correction has a row that says it met no page. It stays only where no other row was written."""
    missed = pc.equal(outcomes["status"], "unknown_page")
    met = outcomes["position"].filter(pc.invert(missed)).combine_chunks()
    return outcomes.filter(pc.invert(pc.and_(missed, pc.is_in(outcomes["position"], met))))


def _joined(documents: pa.Table, other: pa.Table) -> pa.Table:
    rows = other.take(pc.index_in(documents["document"], other["document"].combine_chunks()))
    for name in other.column_names[1:]:
        documents = documents.append_column(name, rows[name])
    return documents


def _ranked(documents: pa.Table) -> pa.Table:
    """Most legible first. A document with nothing to measure has no rank and comes last."""
    ordered = documents.sort_by(RANKING)
    unranked = ordered["legibility"].is_null().to_numpy()
    return ordered.append_column("rank", pa.array(np.arange(1, len(ordered) + 1), pa.int64(), mask=unranked))


def _provenance(job: Job) -> dict[str, object]:
    stamp = job.stamp()
    packages = ("pdfassay", "snakemake", "pyarrow", *chain(*LIBRARIES.values()))
    a_shard_of = {folder.parent.name: folder.name for folder in sorted(job.results.stamps.glob("*/*"))}
    return {
        "format_version": FORMAT_VERSION,
        "settings": stamp.settings,
        "versions": {package: package_version(package) for package in packages} | stamp.tools,
        "code": {stage: read_stamp(job.results, stage, shard).code for stage, shard in a_shard_of.items()},
        # The hashes of the documents are in their table.
        "inputs": _hashes(job.settings.data, (file.path for files in stamp.files.values() for file in files)),
    }


def _hashes(data: Path, names: Iterable[str]) -> dict[str, str | None]:
    return {
        storable(name): sha256_of(data / name) if os.access(data / name, os.R_OK) and (data / name).is_file() else None
        for name in names
    }
