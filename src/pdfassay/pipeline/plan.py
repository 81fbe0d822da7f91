"""The jobs of a run, with their inputs and outputs. Light to import, since every start of Snakemake does."""

from importlib import import_module
from pathlib import Path

from pdfassay.engines.workers import shared_workers
from pdfassay.errors import SettingsError
from pdfassay.pipeline.code import code_hash
from pdfassay.pipeline.conversions import conversions_by_shard
from pdfassay.pipeline.corpus import Corpus, Source, scan_corpus
from pdfassay.pipeline.ledger import Ledger
from pdfassay.pipeline.results import WHOLE_CORPUS, Results
from pdfassay.pipeline.reviews import reviews_by_shard
from pdfassay.pipeline.shards import shard_names, shard_of
from pdfassay.pipeline.stages import STAGES, Stage
from pdfassay.pipeline.stamps import Stamp, update_stamp
from pdfassay.pipeline.sweep import sweep_partial_files
from pdfassay.pipeline.tools import tool_versions
from pdfassay.settings import Settings
from pdfassay.settings.audit import AuditSettings

# These say where and how a run happens, and change no result.
NOT_RECORDED = {"data", "results", "strict", "retry"}


def shards_of(stage: Stage, settings: Settings) -> list[str]:
    return shard_names(settings.shards) if stage.sharded else [WHOLE_CORPUS]


def outputs(stage: Stage, shard: str, settings: Settings) -> list[Path]:
    results = Results(settings.results)
    tables = [results.stage_table(stage.name, table, shard) for table in stage.tables]
    return tables + [results.root / name for name in stage.files]


def inputs(stage: Stage, shard: str, settings: Settings) -> list[Path]:
    paths = [Results(settings.results).stamp(stage.name, shard)]
    for earlier in map(STAGES.__getitem__, stage.after):
        shards = [shard] if stage.sharded and earlier.sharded else shards_of(earlier, settings)
        paths += [path for name in shards for path in outputs(earlier, name, settings)]
    return paths


def survey(settings: Settings) -> Corpus:
    """Find the input, and check the settings that name documents."""
    corpus = scan_corpus(settings.data, settings.results)
    if unknown := settings.text_modes.keys() - {source.document for source in corpus.sources}:
        raise SettingsError(f"Setting 'text_modes' names {min(unknown)!r}, which is not a document of the corpus.")
    return corpus


def update_stamps(settings: Settings, corpus: Corpus) -> None:
    """Bring every job's stamp up to date. The caller holds the lock."""
    results = Results(settings.results)
    sweep_partial_files(results)
    tools = tool_versions(settings, audits=bool(corpus.others["markdown"]))
    values = settings.model_dump(mode="json", exclude=NOT_RECORDED)
    conversions = conversions_by_shard(corpus.others["markdown"], corpus.sources, settings.shards)
    reviews = reviews_by_shard(corpus, settings)
    sources: dict[str, list[Source]] = {}
    for source in corpus.sources:
        sources.setdefault(shard_of(source.document, settings.shards), []).append(source)
    for stage in STAGES.values():
        high_only = stage.audits_when_high
        sections = [*stage.settings, AuditSettings] if high_only and settings.quality == "high" else stage.settings
        names = values if stage.name == "publish" else [name for part in sections for name in part.model_fields]
        own_settings, own_tools = {name: values[name] for name in names}, {name: tools[name] for name in stage.tools}
        for shard in shards_of(stage, settings):
            files = {name: corpus.others[name] for name in stage.inputs}
            if stage.sharded and "markdown" in files:
                files["markdown"] = [] if high_only and settings.quality != "high" else conversions.get(shard, [])
            listed = sources.get(shard, []) if stage.name == "extract" else []
            reviewed = reviews.get(shard, []) if stage.name == "mark_pages" else []
            stamp = Stamp(code_hash(stage.module), own_settings, own_tools, files, listed, reviewed)
            again = settings.retry or not Ledger(results, stage.name, shard).is_intact()
            update_stamp(results.stamp(stage.name, shard), stamp, force=again, scratch=results.scratch)


def run_job(name: str, shard: str, settings: Settings, cores: int) -> None:
    workers = shared_workers(cores)
    workers.start(STAGES[name].module)
    ledger = Ledger(Results(settings.results), name, shard)
    ledger.begin()
    if STAGES[name].fans_out:
        _run_stage(name, shard, settings, cores)
    else:
        workers.submit(_run_stage, name, shard, settings, cores).result()
    ledger.finish(outputs(STAGES[name], shard, settings))


def _run_stage(name: str, shard: str, settings: Settings, cores: int) -> None:
    from pdfassay.pipeline.job import Job

    import_module(STAGES[name].module).run(Job(name, shard, settings, cores))
