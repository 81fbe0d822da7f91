"""What the Snakemake rules call."""

import atexit
import gc
import hashlib
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, BinaryIO

from snakemake.exceptions import WorkflowError
from snakemake.workflow import Workflow

from pdfassay.errors import PdfassayError, SettingsError
from pdfassay.ocr.progress import progress_of
from pdfassay.runtime.ledger import all_ledgers
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.logs import log_to
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.shards import shard_names
from pdfassay.runtime.stamps import written_stamps
from pdfassay.runtime.summary import read_summary, summary_text
from pdfassay.runtime.worker_loop import COLLECT_AFTER
from pdfassay.runtime.workers import stop_shared_workers, usable_cores
from pdfassay.settings import load_settings
from pdfassay.settings.files import check_no_repeats
from pdfassay.text.terminal import plain_lines
from pdfassay.workflow.jobs import run_job, start_workers
from pdfassay.workflow.launch import connect_to_launcher, interrupt_when_closed
from pdfassay.workflow.prepare import Plan, survey, update_stamps
from pdfassay.workflow.stages import STAGES

Wildcards = Mapping[str, str]

# Snakemake reads these in a path as wildcards and path variables.
RESERVED = "{}<>"


class Assay:
    """One run of the workflow. Nothing is written or locked before `start` or the first job."""

    def __init__(self, config: Mapping[str, object], workflow: Workflow) -> None:
        self._workflow = workflow
        # Looking for cycles among the objects of Snakemake and Arrow takes half a second of a run, much of it at exit.
        gc.set_threshold(COLLECT_AFTER)
        atexit.register(gc.freeze)
        self._launcher = connect_to_launcher()
        self._plan: Plan | None = None
        self._stamps: dict[tuple[str, str], Path] = {}
        self._lock: BinaryIO | None = None
        self._is_finished = False
        with self._explaining():
            self.settings = load_settings(config)
            if set(RESERVED) & set(str(self.settings.results)):
                raise SettingsError(f"Setting 'results' cannot hold any of {RESERVED}.")
        self.results = Results(self.settings.results)
        self.shards = shard_names(self.settings.shards)

    def survey(self, targets: Iterable[Path | str]) -> None:
        """Plan the run. A process that Snakemake starts for a single job goes by the stamps that are there."""
        if self._workflow.is_main_process:
            with self._explaining():
                for path in filter(Path.is_file, map(Path, self._workflow.configfiles)):
                    check_no_repeats(path)
                self._plan = survey(self.settings, targets)
            self._stamps = self._plan.stamps
        else:
            self._stamps = written_stamps(self.results)

    @property
    def new_stamps(self) -> list[Path]:
        return list(self._plan.new_stamps) if self._plan else []

    @property
    def finished(self) -> list[Path]:
        """The output of the rule all. Under `strict` it has none, so that it always runs and judges.

        Snakemake asks for missing inputs only when an output is missing too, so one is named after the stamps.
        """
        if self.settings.strict:
            return []
        names = " ".join(sorted(path.name for path in self._stamps.values()))
        return [self.results.finished, self.results.runs / hashlib.sha256(names.encode()).hexdigest()[:16]]

    def stamp(self, stage: str) -> Callable[[Wildcards], list[Path]]:
        """An input function for the stage's stamp."""

        def of_shard(wildcards: Wildcards) -> list[Path]:
            shard = wildcards.get("shard", WHOLE_CORPUS)
            if (stage, shard) not in self._stamps:
                raise WorkflowError(f"This run has no shard {shard}. See the setting 'shards'.")
            return [self._stamps[stage, shard]]

        return of_shard

    def all_stamps(self, wildcards: Wildcards) -> list[Path]:
        """The input function of the rule all, which Snakemake calls only when the whole run is asked for."""
        if self._plan is None:
            return []
        # With nothing to do, Snakemake runs no job and no handler, and the summary is still due.
        self._is_finished = self._lock is None and not self._plan.new_stamps and self.results.finished.exists()
        self._summarise_at_exit()
        if self._plan.new_stamps and self._pool_limits_load() and not self._workflow.dryrun:
            workers = start_workers("extract", self._workflow.cores)  # They load while Snakemake builds its graph.
            progress_of(workers).due = self._plan.stale_shards("extract", "score_noise", "recover")
        return list(self._stamps.values())

    def settings_of(self, stage: str) -> Callable[[Wildcards], dict[str, Any]]:
        """A params function. Snakemake would read braces in plain values as wildcards."""
        return lambda wildcards: STAGES[stage].own_settings(self.settings)

    def one_core(self, wildcards: Wildcards) -> int:
        """The threads of a job that is a single task."""
        return 0 if self._pool_limits_load() else 1

    def all_cores(self, wildcards: Wildcards) -> int:
        """The threads of a job that spreads its tasks over every core."""
        return self.one_core(wildcards) if self._has_all_rules() else usable_cores()

    def start(self) -> None:
        """Lock the results, and have Ctrl-C and SIGTERM stop the workers that Snakemake would wait for."""
        self._lock_results()
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, _stopping_workers(signal.default_int_handler))
            if callable(snakemakes_own := signal.getsignal(signal.SIGTERM)):
                signal.signal(signal.SIGTERM, _stopping_workers(_in_a_thread(snakemakes_own)))
        if self._launcher:
            interrupt_when_closed(self._launcher)

    def prepare(self, log: Sequence[str]) -> None:
        log_to(Path(log[0]))
        if self._plan:
            self._lock_results()  # Snakemake skips `onstart` in a module.
        with _as_workflow_error():
            self.results.scratch.mkdir(parents=True, exist_ok=True)
            update_stamps(self.settings, self._plan or survey(self.settings))

    def run(self, stage: str, wildcards: Wildcards, output: Iterable[str], log: Sequence[str], threads: int) -> None:
        # A job that does not fan out is a single task, which keeps to one thread in a pool of any size.
        shares_pool = self._plan is not None and (self._has_all_rules() or not STAGES[stage].fans_out)
        cores = self._workflow.cores if shares_pool else threads
        with _as_workflow_error():
            run_job(stage, wildcards.get("shard", WHOLE_CORPUS), self.settings, cores, output, Path(log[0]))

    def conclude(self, log: Sequence[str]) -> None:
        summary = read_summary(self.results)
        Path(log[0]).write_text(f"{summary_text(summary, self.results)}\n", "utf-8")
        for ledger in all_ledgers(self.results):
            ledger.refresh()  # Snakemake has touched every job's outputs.
        for path in self.results.runs.glob("*"):
            path.unlink()
        for path in {*self.finished, self.results.finished}:
            path.touch()
        self._is_finished = True
        self._summarise_at_exit()
        if self.settings.strict and summary.failures and not self._launcher:
            raise WorkflowError("The tables are published, but strict is on and the summary names failures.")

    def _has_all_rules(self) -> bool:
        return {rule.name for rule in self._workflow.rules} <= {*STAGES, "prepare", "all"}

    def _pool_limits_load(self) -> bool:
        """Whether every job is ours, and is a thread that hands its work to this process's pool.

        Such a job claims no core. All that are ready then feed the pool, so no worker waits for the scheduler.
        """
        execution = self._workflow.execution_settings
        # On a cluster's node a job is local too, but it has only the threads that it claims.
        is_here = self._plan is not None and self._workflow.local_exec
        return bool(execution and execution.use_threads and is_here and self._has_all_rules())

    def _lock_results(self) -> None:
        self._is_finished = False
        with self._explaining():
            self._lock = self._lock or lock_results(self.results)
            self.results.finished.unlink(missing_ok=True)

    def _summarise_at_exit(self) -> None:
        """Once, and after whatever Snakemake has left to say."""
        atexit.unregister(self._summarise)
        atexit.register(self._summarise)

    def _summarise(self) -> None:
        if self._is_finished:
            summary = read_summary(self.results)
            strays = self._plan.corpus.strays if self._plan else []
            summary.notes += [f"{name} was not read, because it is not in pdfs/." for name in strays]
            print(summary_text(summary, self.results), file=sys.stderr)
            if self._launcher:
                self._launcher.send((summary, self.settings.strict))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Pass a refusal on to `pdfassay run`, which exits with its code."""
        with _as_workflow_error():
            try:
                yield
            except PdfassayError as error:
                if self._launcher:
                    self._launcher.send(error)
                raise


def _in_a_thread(handler: Callable[[int, FrameType | None], object]) -> Callable[[int, FrameType | None], None]:
    """Snakemake's handler takes the scheduler's lock, which the thread that the signal interrupts may be holding."""
    return lambda number, frame: threading.Thread(target=handler, args=(number, frame), daemon=True).start()


def _stopping_workers(handler: Callable[[int, FrameType | None], object]) -> Callable[[int, FrameType | None], None]:
    def stop_then_handle(number: int, frame: FrameType | None) -> None:
        stop_shared_workers()
        handler(number, frame)

    return stop_then_handle


@contextmanager
def _as_workflow_error() -> Iterator[None]:
    """Snakemake prints its own errors without a traceback."""
    try:
        yield
    except (PdfassayError, OSError) as error:
        raise WorkflowError(plain_lines(str(error))) from None
