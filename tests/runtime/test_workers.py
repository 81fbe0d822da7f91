import logging
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pdfassay.errors import DocumentError, RunError, StoppedError
from pdfassay.runtime.logs import log_to
from pdfassay.runtime.workers import QUEUED_PER_WORKER, Workers


@pytest.fixture
def workers():
    pool = Workers(1)
    yield pool
    pool.close()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_from_outside_is_not_the_documents_fault(workers, number):
    stopped, queued = workers.submit(signal.raise_signal, number), workers.submit(os.getpid)
    with pytest.raises(StoppedError, match="from outside"):
        stopped.result()
    with pytest.raises(StoppedError):
        queued.result()


@pytest.mark.parametrize("crash", [(os.abort,), (os._exit, 3)])
def test_a_crash_costs_one_task(workers, crash):
    with pytest.raises(DocumentError) as raised:
        workers.submit(*crash).result()
    assert raised.value.status == "crashed"
    assert workers.submit(abs, -1).result() == 1


def test_a_fault_in_the_code_costs_one_document_but_a_full_disk_stops_the_run(workers):
    with pytest.raises(DocumentError, match="ZeroDivisionError") as raised:
        workers.submit(divmod, 1, 0, timeout=60).result()
    assert raised.value.status == "crashed"
    with pytest.raises(ZeroDivisionError):
        workers.submit(divmod, 1, 0).result()
    with pytest.raises(OSError, match="Bad file"):
        workers.submit(os.write, 999, b"x", timeout=60).result()


def test_urgent_tasks_start_before_those_that_wait(workers, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    workers.submit(gate.read_bytes, urgent=True)
    clocks = [workers.submit(time.monotonic_ns, urgent=urgent) for urgent in (False, True, False, True)]
    gate.write_bytes(b"")
    assert sorted(range(4), key=lambda number: clocks[number].result()) == [1, 3, 0, 2]


def test_a_worker_that_died_idle_is_replaced(workers):
    first = psutil.Process(workers.submit(os.getpid).result())
    first.kill()
    os.waitid(os.P_PID, first.pid, os.WEXITED | os.WNOWAIT)
    assert workers.submit(os.getpid).result() != first.pid


def test_a_worker_that_cannot_start_blames_no_document(workers):
    workers.start("pdfassay.no_such_module")
    with pytest.raises(RunError, match="could not start"):
        workers.submit(os.getpid).result()


def test_map_keeps_order_and_queues_little(workers):
    numbers = iter(range(100))
    futures = workers.map(abs, ((-number,) for number in numbers))
    assert [next(futures).result(), next(futures).result()] == [0, 1]
    assert next(numbers) == QUEUED_PER_WORKER + 2


def test_each_job_gets_its_own_records_from_its_thread_and_its_tasks(workers, tmp_path):
    logger = logging.getLogger("pdfassay.feature")

    def job(name):
        log_to(tmp_path / name)
        logger.info("thread of %s", name)
        workers.submit(logger.info, "task of %s\x1b", name).result()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(job, "ab"))
    for name in "ab":
        messages = [line.partition("feature: ")[2] for line in (tmp_path / name).read_text().splitlines()]
        assert messages == [f"thread of {name}", f"task of {name}\\x1b"]
