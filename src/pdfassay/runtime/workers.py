"""A pool of worker processes, where a crash, a hang or a runaway costs one task and nothing else.

The standard pools do not fit: a fork from Snakemake's threads can hang, a spawned child runs the user's
main script again, and neither can stop one task together with the programs it has started.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from multiprocessing import Pipe
from typing import Any, NamedTuple, TypeVar

import psutil

from pdfassay.errors import DocumentError, PdfassayError, RunError, StoppedError, death_of
from pdfassay.runtime.logs import current_log

logger = logging.getLogger(__name__)

T = TypeVar("T")

WATCH_SECONDS = 0.2
QUEUED_PER_WORKER = 4
STOPPED = "The work was stopped. Run again to go on."
# The pool is the parallelism, so libraries get one thread each.
ENVIRONMENT = {"OMP_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class _Task(NamedTuple):
    future: Future[Any]
    call: bytes
    timeout: float | None
    memory_mb: int | None


class Workers:
    """Runs module-level functions with picklable arguments.

    A task with a `timeout` reads a document. If it overruns that or `memory_mb`, crashes its process or meets a fault
    in the code, it raises DocumentError with the status timed_out, too_large or crashed. A process that is stopped
    from outside closes the pool, and every task then raises StoppedError. Any other exception is raised as it is.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, "pdfassay")
        self._lock = threading.RLock()
        self._idle: list[_Process] = []
        self._all: set[_Process] = set()
        self._closed = False
        self._urgent: deque[_Task] = deque()
        self._others: deque[_Task] = deque()

    def submit(
        self,
        function: Callable[..., T],
        *arguments: Any,
        timeout: float | None = None,
        memory_mb: int | None = None,
        urgent: bool = False,
    ) -> Future[T]:
        """Tasks start in the order of submission, but `urgent` ones before all others."""
        future: Future[T] = Future()
        call = (function, arguments) if timeout is None else (_on_document, (function, *arguments))
        task = _Task(future, pickle.dumps((*call, current_log())), timeout, memory_mb)
        (self._urgent if urgent else self._others).append(task)
        self._threads.submit(self._run_next)
        return future

    def map(
        self,
        function: Callable[..., T],
        argument_lists: Iterable[tuple[Any, ...]],
        *,
        timeout: float | None = None,
        memory_mb: int | None = None,
    ) -> Iterator[Future[T]]:
        """A future for each call, in order. Only a few are queued ahead, which bounds memory."""
        calls = (self.submit(function, *one, timeout=timeout, memory_mb=memory_mb) for one in argument_lists)
        return self.ahead(calls)

    def ahead(self, started: Iterable[T]) -> Iterator[T]:
        """Draw on a generator that submits work a few items ahead of the caller, so that no worker waits."""
        queue: deque[T] = deque()
        for item in started:
            queue.append(item)
            if len(queue) > QUEUED_PER_WORKER * self.size:
                yield queue.popleft()
        yield from queue

    def start(self, *modules: str) -> None:
        """Start every process now, so that they import the modules while the caller does."""
        with self._lock:
            while len(self._all) < self.size and not self._closed:
                self._idle.append(self._new_process(*modules))

    def close(self) -> None:
        """Stop at once. Tasks under way and queued raise StoppedError."""
        with self._lock:
            self._closed = True
            for process in list(self._all):
                process.kill()

    def _new_process(self, *modules: str) -> "_Process":
        process = _Process(modules)
        self._all.add(process)
        return process

    def _take_process(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise StoppedError(STOPPED)
            while self._idle and not self._idle[-1].is_alive():
                self._discard(self._idle.pop())
            return self._idle.pop() if self._idle else self._new_process()

    def _discard(self, process: "_Process") -> None:
        with self._lock:
            self._all.remove(process)
            process.kill()

    def _run_next(self) -> None:
        with self._lock:
            future, task, timeout, memory_mb = (self._urgent or self._others).popleft()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(self._call(task, timeout, memory_mb))
            except Exception as error:  # It is raised where the result is asked for.
                future.set_exception(error)

    def _call(self, task: bytes, timeout: float | None, memory_mb: int | None) -> Any:
        process = self._take_process()
        try:
            succeeded, value = process.call(task, timeout, memory_mb)
        except (DocumentError, RunError) as error:
            self._discard(process)
            if self._closed:
                raise StoppedError(STOPPED) from None
            if isinstance(error, StoppedError):
                self.close()
            raise
        with self._lock:
            self._idle.append(process)
        if not succeeded:
            raise value
        return value


def _on_document(function: Callable[..., T], *arguments: Any) -> T:
    """Whatever one document provokes, the rest of the corpus is finished. A full disk is no document's fault."""
    try:
        return function(*arguments)
    except (PdfassayError, OSError, ImportError):
        raise
    except MemoryError:
        raise DocumentError("too_large", "Reading it ran out of memory.") from None
    except Exception as error:
        logger.info("A task failed.", exc_info=True)
        raise DocumentError("crashed", f"The reader failed ({type(error).__name__}: {error!a}).") from None


class _Process:
    """One worker, leading a process group of its own."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._connection, theirs = Pipe()
        # The worker ends when its standard input does. That passes through a program in our own process group,
        # so Ctrl-C reaches the worker without a signal handler, which a thread cannot install.
        self._lifeline = subprocess.Popen(["/bin/sh", "-c", "read _"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        with theirs, self._lifeline.stdout or nullcontext():
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "pdfassay.runtime.worker_loop", str(theirs.fileno()), *modules],
                pass_fds=[theirs.fileno()],
                stdin=self._lifeline.stdout,
                stdout=subprocess.DEVNULL,
                env=os.environ | ENVIRONMENT,
                start_new_session=True,
            )

    def is_alive(self) -> bool:
        return self._child.poll() is None

    def call(self, task: bytes, timeout: float | None, memory_mb: int | None) -> tuple[bool, Any]:
        started = False
        try:
            self._connection.send_bytes(task)
            # The clock starts once the task's modules are imported.
            started = bool(self._connection.recv_bytes())
            self._wait(timeout, memory_mb)
            outcome: tuple[bool, Any] = self._connection.recv()
        except (EOFError, OSError, psutil.NoSuchProcess):
            error = death_of("The reader", self._child.wait())
            if isinstance(error, DocumentError) and not started:
                raise RunError(f"A worker could not start. {error}") from None
            raise error from None
        return outcome

    def _wait(self, timeout: float | None, memory_mb: int | None) -> None:
        started = time.monotonic()
        while not self._connection.poll(min(WATCH_SECONDS, timeout or WATCH_SECONDS)):
            if timeout is not None and time.monotonic() - started > timeout:
                raise DocumentError("timed_out", f"Reading took more than {timeout:g} seconds.")
            if memory_mb is not None and psutil.Process(self._child.pid).memory_info().rss > memory_mb << 20:
                raise DocumentError("too_large", f"Reading took more than {memory_mb} MB of memory (max_memory_mb).")

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._lifeline.kill()
        self._lifeline.wait()
        if self._lifeline.stdin:
            self._lifeline.stdin.close()


_shared: dict[int, Workers] = {}
_shared_lock = threading.RLock()
_stopped = threading.Event()


def shared_workers(cores: int) -> Workers:
    """The pool of this size that the jobs of this process share."""
    size = max(1, min(cores, usable_cores()))
    with _shared_lock:
        if _stopped.is_set():
            raise StoppedError(STOPPED)
        if size not in _shared:
            _shared[size] = Workers(size)
        return _shared[size]


def close_shared_workers() -> None:
    """Stop the work under way. The next job gets a new pool."""
    with _shared_lock:
        while _shared:
            _shared.popitem()[1].close()


def stop_shared_workers() -> None:
    """Stop the work under way, and refuse any more in this process."""
    _stopped.set()
    close_shared_workers()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
