"""Only stale stages run again, and nothing stale survives."""

import json
import os
import shutil

import pytest
from pdfs import PROSE, write_pdf
from runs import ROOT, Project

from pdfassay.runtime.shards import shard_of


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("first"))
    for name, text in zip(("a", "b", "deep/c"), PROSE, strict=True):
        write_pdf(project.pdfs / f"{name}.pdf", [text])
    assert project.run(cores=2).opened == ["a.pdf", "b.pdf", "c.pdf"]
    return project


@pytest.fixture
def done(first_run, project):
    """A copy of that run. Its PDFs are links, since copies of them would count as changed."""
    shutil.copytree(first_run.pdfs, project.pdfs, copy_function=os.symlink, dirs_exist_ok=True)
    shutil.copytree(first_run.results, project.results)
    return project


def test_documents_come_and_go(done):
    idle = done.run()
    assert "Nothing to be done" in idle.output
    assert "Documents: 3 (3 ok)" in idle.output

    write_pdf(done.pdfs / "d.PDF", PROSE)
    added = done.run()
    assert added.opened == ["d.PDF"]
    assert {shard for stage, shard in added.jobs if stage == "score_noise"} == {shard_of("d", 2)}
    assert done.table("pages").document.tolist() == ["a", "b", "d", "d", "d", "deep/c"]

    shutil.rmtree(done.pdfs / "deep")
    assert done.run().opened == []
    assert set(done.statuses()) == {"a", "b", "d"}
    assert not (done.results / "text" / "deep").exists()
    assert (done.results / "withdrawn" / "text" / "deep" / "c.txt").exists()


def test_content_decides_and_not_the_clock(done):
    before = done.published()
    content = (done.pdfs / "a.pdf").read_bytes()
    (done.pdfs / "a.pdf").unlink()
    (done.pdfs / "a.pdf").write_bytes(content)
    assert done.run().opened == []
    assert done.published() == before

    write_pdf(done.pdfs / "a.pdf", ["An older edition of the report."])
    os.utime(done.pdfs / "a.pdf", (0, 0))
    assert done.run().opened == ["a.pdf"]
    assert (done.results / "text" / "a.txt").read_text() == "=== page 1 ===\nAn older edition of the report.\n"


def test_a_setting_reruns_only_the_stages_that_read_it(done):
    assert "1 of 1 steps" in done.run(strict=True).output
    assert done.run(audit_force_ocr=True).stages == {"audit_markdown", "rank_converters"}
    assert json.loads((done.results / "run.json").read_text())["settings"]["audit_force_ocr"] is True
    assert done.run(text_modes='{"b": "raw"}').opened == ["b.pdf"]
    assert done.table("pages")["mode"].tolist() == ["auto", "raw", "auto"]


def test_anchors_and_reviews_rerun_nothing_upstream(done):
    (done.data / "anchors").mkdir()
    (done.data / "anchors" / "a.csv").write_text("id,document,page,quote\nq,a,1,The mill was built in the spring\n")
    assert done.run().stages == {"verify_anchors"}
    assert done.table("anchors").status.tolist() == ["verified"]

    (done.data / "reviews.csv").write_text("document,page,decision\nA.pdf,1,quarantine\nz,1,quarantine\n")
    outcome = done.run()
    assert not outcome.stages & {"extract", "score_noise", "recover"}
    assert "Review of z page 1 not applied" in outcome.output
    assert done.table("anchors").status.tolist() == ["quarantined"]


def test_changed_code_and_tools(done, tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    done.python_path = [tmp_path / "src"]
    with (tmp_path / "src" / "pdfassay" / "layout" / "measure_lines.py").open("a") as module:
        module.write("EDITED = True\n")
    with (tmp_path / "src" / "pdfassay" / "errors.py").open("a") as module:
        module.write("# A comment changes nothing.\n")
    assert done.run().stages == {"line_lengths"}

    with (tmp_path / "src" / "pdfassay" / "layout" / "arrange.py").open("a") as module:
        module.write("EDITED = True\n")
    assert len(done.run().opened) == 3

    newer = tmp_path / "bin" / "pdfinfo"
    newer.parent.mkdir()
    newer.write_text('#!/bin/sh\n[ "$1" = -v ] && echo "pdfinfo version 99" || echo "Pages:           7"\n')
    newer.chmod(0o755)
    done.environment["PATH"] = f"{newer.parent}:{os.environ['PATH']}"
    outcome = done.run(strict=True, code=1)
    assert outcome.stages == {"check_page_counts"}
    assert "pdfs/a.pdf: page count. 1 pages were read, but pdfinfo counts 7." in outcome.output
    assert done.table("documents").page_count_ok.tolist() == [False] * 3


def test_lost_and_damaged_output_is_rebuilt(done):
    before = done.published()
    (done.results / "text" / "a.txt").unlink()
    (done.results / "text" / "b.txt").write_text("edited by hand")
    (done.results / "tables" / "pages.csv").unlink()
    assert done.run().opened == []
    assert done.published() == before

    lost = next(done.results.glob("stages/line_lengths/peaks/*"))
    lost.unlink()
    next(done.results.glob("stages/count_traps/traps/1-*")).write_bytes(b"PAR1")
    assert done.run().jobs == {("line_lengths", lost.stem), ("count_traps", "1-of-2")}

    shutil.rmtree(done.results / "stages")
    for entry in done.results.glob(".pdfassay/cache/*/*"):
        entry.write_bytes(entry.read_bytes()[:-1] + b"?")
    assert len(done.run().opened) == 3
    assert done.published() == before


def test_an_edit_of_the_same_size_does_not_stay(done):
    before, table = done.published(), done.results / "tables" / "pages.csv"
    stage_file = next(done.results.glob("stages/mark_pages/pages/1-*"))
    for path, content in ((table, table.read_bytes().swapcase()), (stage_file, bytes(stage_file.stat().st_size))):
        stat = path.stat()
        path.write_bytes(content)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        rebuilt = done.run()
        assert done.published() == before
    assert ("mark_pages", "1-of-2") in rebuilt.jobs
    assert ("mark_pages", "2-of-2") not in rebuilt.jobs


def test_cores_shards_and_place_change_nothing(done, tmp_path):
    before = done.published()
    theirs = [done.results / "text" / "notes.txt", done.results / "stages" / "extract" / "pages" / "mine.parquet"]
    for path in theirs:
        path.write_text("not written by the pipeline")
    done.results = done.results.rename(tmp_path / "moved here")
    assert not done.run().stages

    assert done.run(shards=3).opened == []
    assert done.published() == before | {"text/notes.txt": b"not written by the pipeline"}
    names = {path.stem for path in done.results.glob("stages/extract/pages/*")}
    assert names == {"1-of-3", "2-of-3", "3-of-3", "mine"}

    other = Project(tmp_path / "other")
    other.run_here(data=done.data)
    assert other.published() == before
