"""Running one stage on one shard."""

import logging
import time
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from pdfassay.runtime.ledger import Ledger
from pdfassay.runtime.logs import current_log, log_to
from pdfassay.runtime.results import Results
from pdfassay.runtime.stamps import find_stamp
from pdfassay.runtime.workers import Workers, shared_workers
from pdfassay.settings import Settings
from pdfassay.workflow.stages import STAGES

logger = logging.getLogger(__name__)


def run_job(
    name: str, shard: str, settings: Settings, cores: int, outputs: Iterable[str] = (), log: Path | None = None
) -> None:
    """Run the job, and keep its ledger and log. `outputs` are the paths that its rule declares."""
    stage, results, workers = STAGES[name], Results(settings.results), start_workers(name, cores)
    ledger = Ledger(results, name, shard)
    paths = filter(None, [*map(Path, outputs), find_stamp(results, name, shard)])
    declared = list(map(results.name_of, paths))
    log_to(log)
    logger.info("Started %s on shard %s.", name, shard)
    started = time.monotonic()
    try:
        with ledger.recording(declared):
            if stage.fans_out:
                _run_stage(name, shard, settings, cores)
            else:
                workers.submit(_run_stage, name, shard, settings, cores, urgent=stage.is_urgent).result()
    except Exception:
        logger.info("Failed.", exc_info=True)  # Not as an error, which would reach the terminal a second time.
        raise
    logger.info("Finished in %.2f seconds.", time.monotonic() - started)


def start_workers(name: str, cores: int) -> Workers:
    """The shared pool. Processes that it does not have yet begin to load the stage's code."""
    stage, workers = STAGES[name], shared_workers(cores)
    workers.start(stage.tasks or stage.module, "pandas")  # Arrow would load pandas in the first task.
    return workers


def _run_stage(name: str, shard: str, settings: Settings, cores: int) -> None:
    # Imported here, so that a run with nothing to do never loads Arrow.
    from pdfassay.runtime.job import Job
    from pdfassay.runtime.reuse import redo_changed

    stage, job = STAGES[name], Job(name, shard, settings, cores, current_log())
    module = import_module(stage.module)
    if stage.by_document:
        redo_changed(job, module.run, stage.by_document.serves, stage.by_document.follows)
    else:
        module.run(job)
    if hasattr(module, "log_results"):
        module.log_results(job)
