"""The program that a worker process runs."""

import gc
import pickle
import subprocess
import sys
import traceback
from importlib import import_module
from multiprocessing.connection import Connection

# Tasks make many small records and few cycles, so the collector can run far less often.
COLLECT_AFTER = 50_000


class WithoutPandas:
    """pyarrow and pytesseract import pandas if they can. No task needs it, and it doubles a worker's start-up."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("Workers run without pandas.", name=name)


def serve(connection: Connection, modules: list[str]) -> None:
    # Our standard input closes when the parent dies, even by kill -9. A shell waits for that and ends the
    # whole process group. A thread could not: a hanging library holds the interpreter's lock.
    subprocess.Popen(["/bin/sh", "-c", "read _; kill -KILL 0"])
    sys.meta_path.insert(0, WithoutPandas())
    gc.set_threshold(COLLECT_AFTER)
    for module in modules:
        import_module(module)
    while True:
        task = connection.recv_bytes()
        try:
            try:
                function, arguments = pickle.loads(task)
            finally:
                connection.send_bytes(b"started")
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
