"""Removing what earlier runs left behind."""

import re

from pdfassay.runtime.files import PARTIAL_PREFIX
from pdfassay.runtime.ledger import Ledger
from pdfassay.runtime.results import Results
from pdfassay.runtime.shards import shard_names
from pdfassay.workflow.stages import STAGES

SHARD_NAME = re.compile(r"\d+-of-\d+")


def sweep_partial_files(results: Results) -> None:
    """Only while holding the lock, before any job starts."""
    for path in results.scratch.glob(f"{PARTIAL_PREFIX}*"):
        path.unlink()


def sweep_old_shards(results: Results, shards: int) -> None:
    """After the number of shards has changed, and once the new ones are written."""
    current = shard_names(shards)
    for stage in STAGES.values():
        stamped = {path.stem for path in results.stamp(stage.name, "any").parent.glob("*.json")}
        old = [name for name in stamped - set(current) if SHARD_NAME.fullmatch(name)]
        keep = {name for shard in current for name in Ledger(results, stage.name, shard).names()} if old else set()
        for shard in old:
            Ledger(results, stage.name, shard).retire(keep)
            results.hashes(shard).unlink(missing_ok=True)
            results.stamp(stage.name, shard).unlink()
