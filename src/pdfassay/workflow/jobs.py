"""The jobs of a run, with their inputs and outputs. Light to import, since every start of Snakemake does."""

from importlib import import_module
from pathlib import Path

from pdfassay.runtime.ledger import Ledger
from pdfassay.runtime.logs import current_log, log_to
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.shards import shard_names
from pdfassay.runtime.workers import shared_workers
from pdfassay.settings import Settings
from pdfassay.workflow.stages import STAGES, Stage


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


def run_job(name: str, shard: str, settings: Settings, cores: int) -> None:
    workers = shared_workers(cores)
    workers.start(STAGES[name].tasks or STAGES[name].module)
    ledger = Ledger(Results(settings.results), name, shard)
    declared = _output_names(STAGES[name], shard, settings)
    ledger.begin(declared)
    log = Results(settings.results).log(name, shard)
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_bytes(b"")
    log_to(log)
    if STAGES[name].fans_out:
        _run_stage(name, shard, settings, cores)
    else:
        workers.submit(_run_stage, name, shard, settings, cores).result()
    ledger.finish(declared)


def _run_stage(name: str, shard: str, settings: Settings, cores: int) -> None:
    from pdfassay.runtime.job import Job

    import_module(STAGES[name].module).run(Job(name, shard, settings, cores, current_log()))


def _output_names(stage: Stage, shard: str, settings: Settings) -> list[str]:
    return [path.relative_to(settings.results).as_posix() for path in outputs(stage, shard, settings)]
