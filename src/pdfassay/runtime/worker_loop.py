"""The program that a worker process runs."""

import gc
import pickle
import signal
import subprocess
import sys
import traceback
from importlib import import_module
from multiprocessing.connection import Connection

from pdfassay.runtime.logs import log_to

# Tasks make many small records and few cycles, so the collector can run far less often.
COLLECT_AFTER = 50_000


def serve(connection: Connection, modules: list[str]) -> None:
    # Our standard input closes when the parent dies, even by kill -9. A shell waits for that and ends the
    # whole process group. A thread could not: a hanging library holds the interpreter's lock.
    subprocess.Popen(["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -KILL 0"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(COLLECT_AFTER)
    for module in modules:
        import_module(module)
    gc.freeze()
    while True:
        task = connection.recv_bytes()
        try:
            try:
                function, arguments, log = pickle.loads(task)
            finally:
                connection.send_bytes(b"started")
            log_to(log)
            reply = pickle.dumps((True, function(*arguments)))
        except Exception as error:  # It is raised again in the parent.
            reply = _failure(error)
        connection.send_bytes(reply)


def _failure(error: Exception) -> bytes:
    trace = "".join(traceback.format_exception(error))
    error.add_note(f"In the worker process:\n{trace}")
    try:
        reply = pickle.dumps((False, error))
        pickle.loads(reply)
    except (pickle.PickleError, TypeError, AttributeError):
        reply = pickle.dumps((False, RuntimeError(trace)))
    return reply


if __name__ == "__main__":
    try:
        serve(Connection(int(sys.argv[1])), sys.argv[2:])
    except (EOFError, ConnectionError):
        sys.exit(0)
