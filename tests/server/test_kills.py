"""A server that is killed loses no decision that it has confirmed, and damages no file."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
import requests
from server.live import Client

from pdfassay.runtime.files import PARTIAL_PREFIX
from pdfassay.runtime.results import Results

# The server, with a kill once it has written half of a user's file.
KILLED_IN_MID_WRITE = """
import os, signal
from pdfassay.cli.main import main

def fsync(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os.kill(os.getpid(), signal.SIGKILL)

os.fsync = fsync
main()
"""
OWN_FILES = {
    "reviews.csv": "document,page,decision,note\nnote,2,quarantine,mine\n",
    "corrections.csv": "document,page,old,new\nnote,1,mill,plant\n",
    "corrections/note/2.md": "The shaft was sunk.\n",
}


@pytest.fixture
def decided(project):
    for name, text in (OWN_FILES | {"texts/note.txt": "The mill treated 8,4O0 tons of ore.\fThe end."}).items():
        (project.data / name).parent.mkdir(parents=True, exist_ok=True)
        (project.data / name).write_text(text)
    project.run_here()
    return project


@contextmanager
def server(project, *program):
    """Killed at the end, with any run that it has started."""
    command = [sys.executable, *(program or ["-m", "pdfassay"]), "serve", "--cores", "1"]
    with subprocess.Popen(command, cwd=project.folder, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        try:
            yield Client(next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line))))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_kill_in_mid_write_leaves_each_file_as_it_was(decided):
    for decide in (
        lambda client: client.decide("review", "note", decision="quarantine"),
        lambda client: client.correct("8,4O0", "8,400", "note"),
        lambda client: client.decide("type", "note", 2, text="Other words."),
    ):
        with server(decided, "-c", KILLED_IN_MID_WRITE) as client, pytest.raises(requests.ConnectionError):
            decide(client)
        assert {name: (decided.data / name).read_text() for name in OWN_FILES} == OWN_FILES
        # Each start has removed what the kill before it left.
        assert len(list(decided.data.rglob(f"{PARTIAL_PREFIX}*"))) == 1


def test_kill_while_a_run_applies_a_decision(decided):
    with server(decided) as client:
        assert client.correct("8,4O0", "8,400", "note").ok
        deadline = time.monotonic() + 120
        while Results(decided.results).run.exists() and time.monotonic() < deadline:
            time.sleep(0.001)
    with server(decided) as client:
        assert "plant treated 8,400 tons" in client.get("page", document="note", page=1)["text"]
    assert "plant treated 8,400 tons" in (decided.results / "text" / "note.txt").read_text()
