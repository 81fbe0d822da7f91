"""What the Snakemake rules call."""

import atexit
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from snakemake.exceptions import WorkflowError
from snakemake.workflow import Workflow

from pdfassay.errors import PdfassayError, SettingsError
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.workers import close_shared_workers
from pdfassay.settings import load_settings
from pdfassay.settings.files import check_no_repeats
from pdfassay.text.terminal import plain_lines
from pdfassay.workflow import jobs as plan
from pdfassay.workflow import prepare
from pdfassay.workflow.outcome import read_summary, summary_text
from pdfassay.workflow.stages import STAGES

# Snakemake reads these in a path as wildcards and path variables.
RESERVED = "{}<>"


class Rules:
    """Inputs, outputs and actions for the rules. The main process also locks the results and writes the stamps."""

    def __init__(self, config: Mapping[str, object], workflow: Workflow) -> None:
        self._workflow = workflow
        self._strays: list[str] = []
        with _as_workflow_error():
            self.settings = load_settings(config)
            if set(RESERVED) & set(str(self.settings.results)):
                raise SettingsError(f"Setting 'results' cannot hold any of {RESERVED}.")
            if workflow.is_main_process:
                for path in filter(Path.is_file, map(Path, workflow.configfiles)):
                    check_no_repeats(path)
                corpus = prepare.survey(self.settings)
                self._lock = lock_results(Results(self.settings.results))
                prepare.update_stamps(self.settings, corpus)
                self._strays = corpus.strays
        atexit.register(close_shared_workers)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, _interrupt)

    def inputs(self, stage: str) -> list[str]:
        return list(map(str, plan.inputs(STAGES[stage], _shard_pattern(stage), self.settings)))

    def outputs(self, stage: str) -> list[str]:
        return list(map(str, plan.outputs(STAGES[stage], _shard_pattern(stage), self.settings)))

    def targets(self) -> list[str]:
        return [path for stage in STAGES.values() if stage.files for path in self.outputs(stage.name)]

    def run(self, stage: str, wildcards: Mapping[str, str], threads: int) -> None:
        # Jobs in the main process share one pool of all cores. A job elsewhere has only its own threads.
        cores = self._workflow.cores if self._workflow.is_main_process else threads
        with _as_workflow_error():
            plan.run_job(stage, wildcards.get("shard", WHOLE_CORPUS), self.settings, cores)

    def conclude(self) -> None:
        """Print the summary, after whatever Snakemake has left to say."""
        results = Results(self.settings.results)
        summary = read_summary(results)
        summary.notes += [f"{name} was not read, because it is not in pdfs/." for name in self._strays]
        atexit.register(print, summary_text(summary, results), file=sys.stderr)
        if self.settings.strict and summary.failures:
            raise WorkflowError("The tables are published, but strict is on and the summary names failures.")


def cancel_scheduler_timers() -> None:
    """Snakemake's rate limiter leaves a timer running, and the process would wait a second for it before it exits."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and str(getattr(thread.function, "__module__", "")).startswith(
            "snakemake."
        ):
            thread.cancel()


def _shard_pattern(stage: str) -> str:
    return "{shard}" if STAGES[stage].sharded else WHOLE_CORPUS


def _interrupt(number: int, frame: FrameType | None) -> None:
    # Snakemake waits for its threads, and they wait for our workers.
    close_shared_workers()
    raise KeyboardInterrupt


@contextmanager
def _as_workflow_error() -> Iterator[None]:
    """Snakemake prints its own errors without a traceback."""
    try:
        yield
    except (PdfassayError, OSError) as error:
        raise WorkflowError(plain_lines(str(error))) from None
