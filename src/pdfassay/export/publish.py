"""Rule publish: the corpus-wide tables, the summary, and the record of what made them."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pdfassay.export.summary import summarise
from pdfassay.export.tables import PUBLISHED
from pdfassay.runtime.code import LIBRARIES, package_version
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.files import replacing, sha256_of, write_atomically
from pdfassay.runtime.format import FORMAT_VERSION
from pdfassay.runtime.inventory import update_inventory, withdrawn
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import FORMAT_METADATA, read_merged
from pdfassay.runtime.spreadsheet import csv_bytes
from pdfassay.runtime.stamps import read_stamp

# A table is sorted by those of these that it has. Rows that tie keep the order in which they were found.
SORT_COLUMNS = ("converter", "document", "page")
RANKING = [("legibility", "descending"), ("est_word_error", "ascending"), ("junk_rate", "ascending")]


def run(job: Job) -> None:
    # Arrow works without the interpreter's lock, so threads use every core.
    with ThreadPoolExecutor(job.cores) as pool:
        large = [pool.submit(_write_large, job, name) for name, origin in PUBLISHED.items() if origin.is_large]
        tables = _small_tables(job)
        for written in [*large, *(pool.submit(_write, job, name, table) for name, table in tables.items())]:
            written.result()
    known = update_inventory(job.results, job.settings.data).documents
    summary = summarise(tables, withdrawn(job.results, known))
    for path, content in ((job.results.summary, asdict(summary)), (job.results.run, _provenance(job))):
        write_atomically(path, json.dumps(content, indent=1).encode(), job.results.scratch)


def _write(job: Job, name: str, table: pa.Table, more: Iterable[pa.Table] = ()) -> None:
    path, scratch = job.results.table(name), job.results.scratch
    with (
        replacing(path, scratch) as parquet_path,
        replacing(path.with_suffix(".csv"), scratch) as csv_path,
        pq.ParquetWriter(parquet_path, table.schema.with_metadata(FORMAT_METADATA)) as parquet,
        csv_path.open("wb") as csv,
    ):
        for piece in chain([table], more):
            parquet.write_table(piece)
            csv.write(csv_bytes(piece, header=piece is table))


def _write_large(job: Job, name: str) -> None:
    paths = job.table_files(PUBLISHED[name].stage, PUBLISHED[name].table)
    pieces = read_merged(paths)
    _write(job, name, next(pieces, pq.read_schema(paths[0]).empty_table()), pieces)


def _small_tables(job: Job) -> dict[str, pa.Table]:
    tables = {name: _gathered(job, name) for name, origin in PUBLISHED.items() if not origin.is_large}
    documents = tables["documents"]
    for origin in (("check_page_counts", "counts"), ("line_lengths", "peaks")):
        documents = _joined(documents, job.read_table(*origin))
    tables["documents"] = _ranked(documents)
    return tables | {name: _without_false_misses(tables[name]) for name in ("reviews", "corrections")}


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
