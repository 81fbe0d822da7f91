"""One server's hold on a results folder, which it keeps up to date in the background."""

import fcntl
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pdfassay.api.finished_run import FinishedRun
from pdfassay.errors import BusyError, InputError, PdfassayError
from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.results import Results
from pdfassay.server.decisions import Decisions
from pdfassay.server.doubts import Queue
from pdfassay.server.edition import Edition
from pdfassay.server.user_files import decision_files, remove_unfinished
from pdfassay.settings import Settings, load_settings

Update = Callable[[Settings], object]
FileStates = dict[Path, tuple[int, int]]

# A run waits for this long a pause in the decisions, so that a quick series makes one run.
QUIET_SECONDS = 2.0
POLL_SECONDS = 0.5
# A file that exists from a decision to the end of the run that applies it, and holds that run's settings.
PENDING = "decisions-pending"


class Session:
    """Hold `lock` to use `decisions` or `queue`."""

    def __init__(self, results: Results, folder: Path, update: Update) -> None:
        """Brings the results up to date first, if a decision was left unapplied or a run unfinished."""
        self.results, self._folder, self._update = results, folder, update
        self._pending = results.private / PENDING
        settings = _last_settings(results)
        if not settings.data.is_dir() or settings.data.resolve() == results.root.resolve():
            raise InputError(f"The data folder of {results.root} is not where its last run found it. Run it again.")
        remove_unfinished(settings.data)
        self._files = _states(settings.data)
        if (
            self.is_pending
            or not results.finished.exists()
            or any(changed > results.run.stat().st_mtime_ns for changed, _ in self._files.values())
        ):
            self._run(settings)
            self._pending.unlink()
        self.lock = threading.RLock()
        self.decisions = Decisions(Edition(results, folder))
        self._queue: Queue | None = None
        self._tried = 0  # the decisions that the last run had
        self._decided_at = 0.0
        self._is_running = False
        self._error: str | None = None

    @property
    def queue(self) -> Queue:
        if self._queue is None or self._queue.edition is not self.decisions.edition:
            self._queue = Queue(self.decisions)
        return self._queue

    @property
    def is_pending(self) -> bool:
        return self._pending.exists()

    def status(self) -> dict[str, object]:
        with self.lock:
            decisions = self.decisions
            return {
                "edition": decisions.edition.name,
                "updating": self._is_running or decisions.count > self._tried,
                "error": self._error,
                "undo": decisions.steps[-1].label if decisions.steps else None,
            }

    def decide(self, action: Callable[[Decisions], None]) -> dict[str, object]:
        with self.lock:
            was_pending = self.is_pending
            self._pending.touch()  # First, so that a kill cannot leave a change that the next start overlooks.
            try:
                action(self.decisions)
            except InputError:
                if not was_pending:
                    self._pending.unlink()
                raise
            self._decided_at = time.monotonic()
            return self.status()

    def keep_up_to_date(self, stopped: threading.Event) -> None:
        while not stopped.wait(POLL_SECONDS):
            if time.monotonic() - self._decided_at >= QUIET_SECONDS:
                self.catch_up()

    def catch_up(self) -> None:
        """Run the workflow if a decision or the user's own edit calls for it, and take the results of any new run."""
        with self.lock:
            count, edition = self.decisions.count, self.decisions.edition
        files = self._files
        try:
            files = _states(edition.settings.data)
            if count > self._tried or files != self._files:
                self._is_running = True
                # The user's own run may have changed the settings since this edition.
                has_ended = self.results.finished.exists()
                self._run(_last_settings(self.results) if has_ended else edition.settings)
                self._take_results(count)
            elif self.results.finished.exists() and self.results.run.stat().st_mtime_ns != edition.finished_at:
                self._take_results(count)
        except BusyError:
            return  # The user's own run is under way, and the next turn tries again.
        except (PdfassayError, OSError) as error:
            self._error = f"Your decisions are saved, but the results could not be brought up to date. {error}"
        with self.lock:
            self._tried, self._files, self._is_running = count, files, False

    def _run(self, settings: Settings) -> None:
        write_atomically(self._pending, settings.model_dump_json().encode())
        self._update(settings)

    def _take_results(self, applied: int) -> None:
        edition = Edition(self.results, self._folder)
        with self.lock:
            self.decisions.move_to(edition, applied)
            self._error = None
            if applied == self.decisions.count:
                self._pending.unlink(missing_ok=True)


@contextmanager
def open_session(folder: Path, update: Update) -> Iterator[Session]:
    """`update` runs the workflow. Raises BusyError if the folder has a server or a run already."""
    results = Results(folder.absolute())
    _last_settings(results)  # Nothing is made in a folder that holds no results.
    editions = results.private / "editions"
    with (results.private / "server-lock").open("ab") as holder:
        try:
            fcntl.flock(holder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BusyError(f"{folder} is being served already. Use the address that its server printed.") from None
        shutil.rmtree(editions, ignore_errors=True)
        try:
            yield Session(results, editions, update)
        finally:
            shutil.rmtree(editions, ignore_errors=True)


def _last_settings(results: Results) -> Settings:
    """Those of the last run: a finished one, or else the one that a server had started when it was stopped."""
    pending = results.private / PENDING
    if not results.run.exists() and pending.exists() and (saved := pending.read_bytes()):
        return load_settings(json.loads(saved) | {"results": results.root})
    return FinishedRun.read(results.root).job.settings


def _states(data: Path) -> FileStates:
    return {path: (stat.st_mtime_ns, stat.st_size) for path in decision_files(data) if (stat := path.stat())}
