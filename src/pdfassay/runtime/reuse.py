"""Doing a stage again for only those documents of a shard that have changed."""

import hashlib
import heapq
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from pdfassay.runtime.corpus import describe_file
from pdfassay.runtime.files import replacing
from pdfassay.runtime.inventory import read_hashes
from pdfassay.runtime.job import Job
from pdfassay.runtime.ledger import Ledger
from pdfassay.runtime.parquet import read_by_document, write_rows
from pdfassay.runtime.stamps import find_stamp, read_stamp

log = logging.getLogger(__name__)


def redo_changed(
    job: Job, work: Callable[[Job], None], serves: Callable[[str], str] | None, follows: Sequence[tuple[str, str]]
) -> None:
    """Call `work` with a job that sees only the changed documents, and add the earlier rows of the others.

    `work` must treat each document by itself, and each of its tables must have a `document` column. `serves` names the
    file that it writes for a document. `follows` are the stage tables upstream that a document's file and the stamps do
    not determine. A job in which nothing has changed was forced to run, so it does everything.
    """
    if find_stamp(job.results, job.stage, job.shard) is None:
        work(job)
        return
    ledger, folder = Ledger(job.results, job.stage, job.shard), job.results.earlier / job.stage / job.shard
    digests, memo = _digests(job, follows), folder / "versions.json"
    earlier = read_hashes(memo)
    versions = _versions(job, digests, serves)
    kept = {name for name, version in versions.items() if earlier.get(name) == version}
    if kept and versions != earlier:
        log.info("Keeping the rows of %d unchanged documents.", len(kept))
        work(replace(job, skipped=frozenset(kept)))
        for name, table in _tables(job).items():
            _merge(table, folder / name, kept, job.results.scratch)
        ledger.claim(ledger.names() & set(map(serves, kept)) if serves else ())
    else:
        work(job)

    memo.unlink(missing_ok=True)
    # Snakemake deletes a job's outputs before it runs. A hard link keeps them, where the file system has links.
    with suppress(OSError):
        for name, table in _tables(job).items():
            with replacing(folder / name, job.results.scratch) as link:
                link.hardlink_to(table)
                ledger.claim([job.results.name_of(folder / name)])
        ledger.write(job.results.name_of(memo), json.dumps(_versions(job, digests, serves)).encode())


def _digests(job: Job, follows: Sequence[tuple[str, str]]) -> dict[str, str]:
    """For each document, a digest of all that decides its rows."""
    results = job.results
    stages = sorted(folder.parent.name for folder in results.stamps.glob(f"*/{job.shard}"))
    # The job's own stamp gets a new name on a retry, and when any of its files is lost or damaged.
    shared = hashlib.sha256(str(find_stamp(results, job.stage, job.shard)).encode(errors="surrogateescape"))
    for stage in stages:
        shared.update(replace(read_stamp(results, stage, job.shard), sources=[]).to_bytes())
    digests: defaultdict[str, hashlib._Hash] = defaultdict(shared.copy)
    for stage, table in follows:
        for rows in read_by_document(results.stage_table(stage, table, job.shard)):
            digests[rows.document].update(rows.taken().serialize())
    documents = job.read_table("extract", "documents").to_pylist()
    for row in documents:
        digests[row["document"]].update(repr(row).encode())
    return {row["document"]: digests[row["document"]].hexdigest() for row in documents}


def _versions(job: Job, digests: dict[str, str], serves: Callable[[str], str] | None) -> dict[str, str]:
    """The digests with the state of each served file, which someone may edit while a run is under way."""
    if serves is None:
        return digests
    return {name: f"{digest} {describe_file(job.results.root, serves(name))[1:]}" for name, digest in digests.items()}


def _tables(job: Job) -> dict[str, Path]:
    """The tables that the job has written, by name."""
    paths = job.results.stage_table(job.stage, "*", job.shard).relative_to(job.results.root)
    return {path.parent.name: path for path in job.results.root.glob(str(paths))}


def _merge(table: Path, earlier: Path, kept: set[str], scratch: Path) -> None:
    old = (rows for rows in read_by_document(earlier) if rows.document in kept)
    new = (rows for rows in read_by_document(table) if rows.document not in kept)
    write_rows(table, heapq.merge(old, new, key=attrgetter("document")), scratch)
