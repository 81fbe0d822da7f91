"""A run that is stopped leaves nothing running and nothing half written, and a plain re-run finishes it."""

import random
import resource
import signal
import time

import psutil
import pyarrow.parquet as pq
import pytest
from pdfs import PROSE, write_pdf, write_scan
from runs import Project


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
    other.run(data=project.data, **settings)
    return other.published()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_a_hung_run(project, number):
    write_pdf(project.pdfs / "hang.pdf")
    project.environment["FAULTS"] = "on"
    process = project.start()
    wait_for(project.opened)
    assert "Another run is using" in project.run(code=1).output
    if number == signal.SIGINT:
        assert "Documents: 0" in Project(project.folder / "side by side").run().output

    assert stop(process, number)
    assert process.returncode
    project.environment.clear()
    project.run()
    assert project.statuses() == {"hang": "ok"}


def test_killed_at_one_stage_after_another(project):
    for index, text in enumerate(PROSE):
        write_pdf(project.pdfs / f"{index}.pdf", [text] * 3)
    for pattern in ("stages/extract/*/*", "text/*.txt", "stages/line_lengths/*/*", "tables/*"):
        process = project.start()
        wait_for(lambda: any(project.results.glob(pattern)))  # noqa: B023
        time.sleep(random.Random(pattern).random() / 100)
        stop(process, signal.SIGKILL)
        assert all(pq.read_table(path).schema for path in project.results.rglob("*.parquet"))
    project.run()
    assert project.published() == unbroken(project)
    assert not list(project.results.rglob(".pdfassay-partial*"))


def test_ocr_already_done_survives_a_kill(project):
    write_scan(project.pdfs / "scan.pdf", PROSE * 2)
    process = project.start(quality="standard", cores=1)
    wait_for(lambda: any(project.results.glob(".pdfassay/cache/*/ocr-*")))
    stop(process, signal.SIGKILL)
    done = {path: path.stat().st_mtime_ns for path in project.results.glob(".pdfassay/cache/*/ocr-*")}
    project.run(quality="standard")
    assert done == {path: path.stat().st_mtime_ns for path in done}
    assert project.table("pages").source.tolist() == ["ocr"] * 6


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
