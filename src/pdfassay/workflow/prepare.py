"""Before any job runs: find the input, check that the run can succeed, and work out which jobs are stale."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pdfassay.errors import SettingsError
from pdfassay.inputs.conversions.discovery import conversions_by_shard
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.corpus import Corpus, scan_corpus
from pdfassay.runtime.files import PARTIAL_PREFIX, remove, write_atomically
from pdfassay.runtime.inventory import seed_inventory
from pdfassay.runtime.ledger import Ledger, all_ledgers
from pdfassay.runtime.results import Results
from pdfassay.runtime.shards import shard_names, shard_of
from pdfassay.runtime.stamps import Stamp, find_stamp
from pdfassay.settings import Settings
from pdfassay.workflow.guards import check_nothing_is_lost
from pdfassay.workflow.reviews import corrections_by_shard, reviews_by_shard
from pdfassay.workflow.stages import STAGES
from pdfassay.workflow.tools import tool_versions

logger = logging.getLogger(__name__)


class Plan(NamedTuple):
    corpus: Corpus
    stamps: dict[tuple[str, str], Path]  # of every job, by stage and shard
    new_stamps: dict[Path, bytes]  # those of the stale jobs, with their content

    def stale_shards(self, *stages: str) -> set[str]:
        return {shard for (stage, shard), path in self.stamps.items() if stage in stages and path in self.new_stamps}


def survey(settings: Settings, targets: Iterable[Path | str] = ()) -> Plan:
    """Plan a run without changing anything. `targets` are the files with fixed names that it would write."""
    results, corpus = Results(settings.results), scan_corpus(settings.data, settings.results)
    if unknown := settings.text_modes.keys() - {source.document for source in corpus.sources}:
        raise SettingsError(f"Setting 'text_modes' names {min(unknown)!r}, which is not a document of the corpus.")
    # A job may have failed on a file that decayed without a trace in its size or ctime.
    read_all = any(ledger.is_unfinished() for ledger in all_ledgers(results))
    plan = Plan(corpus, {}, {})
    for stage, shard, stamp in _stamps(settings, corpus):
        content, path = stamp.to_bytes(), find_stamp(results, stage, shard)
        if (
            path is None
            or settings.retry
            or path.read_bytes() != content
            or not Ledger(results, stage, shard).is_intact(results.name_of(path), read_all=read_all)
        ):
            # The former name goes into the new one, which so differs even where the content is the same.
            digest = hashlib.sha256(content + (path.name.encode() if path else b"")).hexdigest()
            path = results.stamps / stage / shard / f"{digest[:16]}.json"
            plan.new_stamps[path] = content
        plan.stamps[stage, shard] = path
    if plan.new_stamps:
        check_nothing_is_lost(settings, corpus, targets)
    return plan


def update_stamps(settings: Settings, plan: Plan) -> None:
    """Write the new stamps, and remove what killed runs and former jobs left behind. The caller holds the lock."""
    results = Results(settings.results)
    for path in results.scratch.glob(f"{PARTIAL_PREFIX}*"):
        path.unlink()
    seed_inventory(results)
    for ledger in all_ledgers(results):
        if (ledger.stage, ledger.shard) not in plan.stamps:
            ledger.retire()
    current = {*plan.stamps.values(), *map(results.hashes, shard_names(settings.shards))}
    for path in {*results.stamps.rglob("*.json"), *results.all_hashes()} - current:
        remove(path)
    for path, content in plan.new_stamps.items():
        write_atomically(path, content, results.scratch)
        logger.info("Stale: %s", path.parent.relative_to(results.stamps))


def _stamps(settings: Settings, corpus: Corpus) -> Iterator[tuple[str, str, Stamp]]:
    tools = tool_versions(settings, audits=bool(corpus.others["markdown"]))
    conversions = conversions_by_shard(corpus.others["markdown"], corpus.sources, settings.shards)
    reviews, corrections = reviews_by_shard(corpus, settings), corrections_by_shard(corpus, settings)
    sources = defaultdict(list)
    for source in corpus.sources:
        sources[shard_of(source.document, settings.shards)].append(source)
    for stage in STAGES.values():
        own_settings, own_tools = stage.own_settings(settings), {name: tools[name] for name in stage.tools}
        for shard in stage.shards(settings):
            files = {name: corpus.others[name] for name in stage.inputs}
            if stage.sharded and "markdown" in files:
                unused = stage.audits_when_high and settings.quality != "high"
                files["markdown"] = [] if unused else conversions.get(shard, [])
            listed = sources[shard] if stage.takes_sources else []
            decided = (reviews.get(shard, []), corrections.get(shard, [])) if stage.takes_reviews else ([], [])
            yield stage.name, shard, Stamp(code_hash(stage.module), own_settings, own_tools, files, listed, *decided)
