"""A run that is stopped leaves nothing running and nothing half written, and a plain re-run finishes it."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pyarrow.parquet as pq
import pytest
from pdfs import PROSE, write_pdf, write_scan
from runs import ROOT, Project


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def stop(process, number):
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(number)
    process.communicate(timeout=60)
    wait_for(lambda: not any(map(is_alive, children)))
    return children


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def unbroken(project, **settings):
    other = Project(project.folder / "unbroken")
    other.run_here(data=project.data, **settings)
    return other.published()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_a_hung_run(project, number):
    write_pdf(project.pdfs / "hang.pdf")
    project.environment["FAULTS"] = "on"
    process = project.start(cores=2)
    wait_for(project.opened)
    assert "Another run is using" in project.run(code=1).output
    if number == signal.SIGINT:
        assert "Documents: 0" in Project(project.folder / "side by side").run().output

    assert stop(process, number)
    assert process.returncode
    project.environment.clear()
    project.run()
    assert project.statuses() == {"hang": "ok"}


@pytest.mark.parametrize("victims", ["all", "run", "workers"])
def test_a_shutdown_is_not_remembered_as_the_documents_crash(project, victims):
    write_pdf(project.pdfs / "hang.pdf")
    project.environment["FAULTS"] = "on"
    process = project.start(cores=2)
    wait_for(project.opened)
    run = psutil.Process(process.pid)
    workers = run.children(recursive=True)
    for victim in {"all": [*workers, run], "run": [run], "workers": workers}[victims]:
        with suppress(psutil.NoSuchProcess):
            victim.terminate()
    process.communicate(timeout=60)
    assert process.returncode
    project.run_here(shards=2)
    assert project.statuses() == {"hang": "ok"}


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_ends_the_command_with_130(project, send):
    write_pdf(project.pdfs / "hang.pdf")
    project.log.touch()
    path = os.pathsep.join([str(ROOT / "tests" / "faults"), str(ROOT / "src")])
    process = subprocess.Popen(
        [sys.executable, "-m", "pdfassay", "run", "data", "--quality", "fast"],
        cwd=project.folder,
        env=os.environ | {"FAULTS": "on", "FAULTS_LOG": str(project.log), "PYTHONPATH": path},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(project.opened)
    children = psutil.Process(process.pid).children(recursive=True)
    send(process.pid, signal.SIGINT)
    assert process.wait(60) == 130
    wait_for(lambda: not any(map(is_alive, children)))


def test_killed_at_one_stage_after_another(project):
    for index, text in enumerate(PROSE):
        write_pdf(project.pdfs / f"{index}.pdf", [text] * 3)
    for pattern in ("stages/extract/*/*", "text/*.txt", "stages/line_lengths/*/*", "tables/*"):
        process = project.start(cores=2)
        wait_for(lambda: any(project.results.glob(pattern)))  # noqa: B023
        time.sleep(random.Random(pattern).random() / 100)
        stop(process, signal.SIGKILL)
        assert all(pq.read_table(path).schema for path in project.results.rglob("*.parquet"))
    project.run()
    assert project.published() == unbroken(project)
    assert not list(project.results.rglob(".pdfassay-partial*"))


def test_ocr_already_done_survives_a_kill(project):
    write_scan(project.pdfs / "scan.pdf", PROSE)
    process = project.start(quality="standard")
    wait_for(lambda: any(project.results.glob(".pdfassay/cache/*/engines-*")))
    stop(process, signal.SIGKILL)
    done = {path: path.stat().st_mtime_ns for path in project.results.glob(".pdfassay/cache/*/engines-*")}
    project.run_here(quality="standard", shards=2)
    assert done == {path: path.stat().st_mtime_ns for path in done}
    assert project.table("pages").source.tolist() == ["ocr"] * 3


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_fills_up(project):
    """A limit on file size makes writes fail part of the way, as a full disk does."""
    write_pdf(project.pdfs / "report.pdf", PROSE * 20)
    process = project.start()
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (30_000, 30_000))
    output, _ = process.communicate(timeout=120)
    assert process.returncode == 1
    assert "File too large" in output
    assert not list(project.results.glob("tables/*"))
    project.run()
    assert project.statuses() == {"report": "ok"}
    assert project.published() == unbroken(project)
