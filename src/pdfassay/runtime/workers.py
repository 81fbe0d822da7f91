"""A pool of worker processes, where a crash, a hang or a runaway costs one task and nothing else.

The standard pools do not fit: a fork from Snakemake's threads can hang, a spawned child runs the user's
main script again, and neither can stop one task together with the programs it has started.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any, TypeVar

import psutil

from pdfassay.errors import DocumentError

T = TypeVar("T")

WATCH_SECONDS = 0.2
# The pool is the parallelism, so libraries get one thread each.
ENVIRONMENT = {"OMP_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Workers:
    """Runs module-level functions with picklable arguments.

    A task past its `timeout` or `memory_mb`, or one whose process dies, raises DocumentError with the
    status timed_out, too_large or crashed. Any other exception of a task is raised as it is.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, "pdfassay")
        self._lock = threading.RLock()
        self._idle: list[_Process] = []
        self._all: set[_Process] = set()
        self._closed = False

    def submit(
        self, function: Callable[..., T], *arguments: Any, timeout: float | None = None, memory_mb: int | None = None
    ) -> Future[T]:
        return self._threads.submit(self._call, pickle.dumps((function, arguments)), timeout, memory_mb)

    def map(
        self,
        function: Callable[..., T],
        argument_lists: Iterable[tuple[Any, ...]],
        *,
        timeout: float | None = None,
        memory_mb: int | None = None,
    ) -> Iterator[Future[T]]:
        """A future for each call, in order. Only a few are queued ahead, which bounds memory."""
        ahead: deque[Future[T]] = deque()
        for arguments in argument_lists:
            ahead.append(self.submit(function, *arguments, timeout=timeout, memory_mb=memory_mb))
            if len(ahead) > 4 * self.size:
                yield ahead.popleft()
        yield from ahead

    def start(self, module: str) -> None:
        """Start every process now, so that they import the module while the caller does."""
        with self._lock:
            while len(self._all) < self.size and not self._closed:
                self._idle.append(self._new_process(module))

    def close(self) -> None:
        """Stop at once. Tasks under way and queued are cancelled."""
        with self._lock:
            self._closed = True
            for process in self._all:
                process.kill()

    def _new_process(self, *modules: str) -> "_Process":
        process = _Process(modules)
        self._all.add(process)
        return process

    def _call(self, task: bytes, timeout: float | None, memory_mb: int | None) -> Any:
        with self._lock:
            if self._closed:
                raise CancelledError
            process = self._idle.pop() if self._idle else self._new_process()
        try:
            succeeded, value = process.call(task, timeout, memory_mb)
        except DocumentError:
            with self._lock:
                self._all.remove(process)
                process.kill()
                # A task that we stopped ourselves says nothing about its document.
                if self._closed:
                    raise CancelledError from None
            raise
        with self._lock:
            self._idle.append(process)
        if not succeeded:
            raise value
        return value


class _Process:
    """One worker, leading a process group of its own."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "pdfassay.runtime.worker_loop", str(theirs.fileno()), *modules],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                env=os.environ | ENVIRONMENT,
                start_new_session=True,
            )

    def call(self, task: bytes, timeout: float | None, memory_mb: int | None) -> tuple[bool, Any]:
        try:
            self._connection.send_bytes(task)
            # The clock starts once the task's modules are imported.
            self._connection.recv_bytes()
            self._wait(timeout, memory_mb)
            outcome: tuple[bool, Any] = self._connection.recv()
        except (EOFError, ConnectionError):
            code = self._child.wait()
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            raise DocumentError("crashed", f"The reader crashed ({cause}).") from None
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
        if self._child.stdin:
            self._child.stdin.close()


_shared: Workers | None = None
_shared_lock = threading.RLock()


def shared_workers(cores: int) -> Workers:
    """The pool that every job of this process uses. The first call sets its size."""
    global _shared
    with _shared_lock:
        if _shared is None:
            _shared = Workers(max(1, min(cores, usable_cores())))
        return _shared


def close_shared_workers() -> None:
    """Cancel the work under way. The next job gets a new pool."""
    global _shared
    with _shared_lock:
        if _shared is not None:
            _shared.close()
        _shared = None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
