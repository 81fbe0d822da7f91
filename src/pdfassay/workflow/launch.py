"""Starting Snakemake on our workflow from any folder, and hearing how it went.

Snakemake has a process of its own, since it takes over signals, logging and the working folder. Its exit status is
only 0 or 1, so the workflow sends its summary, or its reason to refuse, back over a connection.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from pdfassay import bundle
from pdfassay.errors import PdfassayError, RunError
from pdfassay.runtime.results import Results
from pdfassay.runtime.summary import Summary
from pdfassay.settings import load_settings

CONNECTION_VARIABLE = "PDFASSAY_LAUNCHER"
# Ctrl-C at a terminal reaches Snakemake too. It gets this long to stop before it is told again.
GRACE_SECONDS = 2


class Outcome(NamedTuple):
    summary: Summary | None  # None where less than a whole run was asked for
    strict: bool = False

    @property
    def passed(self) -> bool:
        return not (self.strict and self.summary and self.summary.failures)


def launch(config: Mapping[str, object], cores: str, options: Sequence[str] = ()) -> Outcome:
    """Run the workflow. `options` are Snakemake's."""
    settings = load_settings(config)
    folders = {"data": settings.data.absolute(), "results": settings.results.absolute()}
    here = Path.cwd()
    # Snakemake keeps its records in the working folder, and nothing may be written under data.
    if here.is_relative_to(settings.data.resolve()) or not os.access(here, os.W_OK):
        here = Results(folders["results"]).private
    (here / ".snakemake").mkdir(parents=True, exist_ok=True)
    # Among those records, where the jobs of a cluster can read it.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".json", dir=here / ".snakemake") as file:
        file.write(settings.model_copy(update=folders).model_dump_json())
        file.flush()
        workflow = ["--snakefile", bundle.snakefile(), "--workflow-profile", str(bundle.profile("default"))]
        return _snakemake([*workflow, "--directory", str(here), "--configfile", file.name, "--cores", cores, *options])


def _snakemake(arguments: list[str]) -> Outcome:
    command = [sys.executable, "-P", "-m", "snakemake", *arguments]
    ours, theirs = Pipe()
    with theirs:
        environment = os.environ | {CONNECTION_VARIABLE: str(theirs.fileno())}
        process = subprocess.Popen(command, pass_fds=[theirs.fileno()], env=environment)
    with process, ours:
        try:
            reply = ours.recv()
        except EOFError:
            reply = (None, False)
        except KeyboardInterrupt:
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            ours.close()
            process.wait()
            raise
        process.wait()
    if isinstance(reply, PdfassayError):
        raise reply
    if process.returncode:
        raise RunError("The workflow did not finish. Its messages above say why. Run it again to go on.")
    return Outcome(*reply)


def connect_to_launcher() -> Connection | None:
    """In Snakemake's process: the other end of the connection, if `launch` started it."""
    descriptor = os.environ.pop(CONNECTION_VARIABLE, None)
    return Connection(int(descriptor)) if descriptor else None


def interrupt_when_closed(launcher: Connection) -> None:
    """Stop this process when the launcher is interrupted or killed."""

    def watch() -> None:
        launcher.poll(None)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()
