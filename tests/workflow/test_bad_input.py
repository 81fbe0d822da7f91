"""Whatever a file is, it becomes a row, and the rest of the corpus is finished."""

import os
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pymupdf
import pytest
from pdfs import PROSE, write_pdf

LOCK = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "the owner's"}


def test_every_file_is_accounted_for(project):
    good = write_pdf(project.pdfs / "good.pdf", PROSE).read_bytes()
    (project.pdfs / "empty.pdf").touch()
    (project.pdfs / "cut.pdf").write_bytes(good[: len(good) // 3])
    (project.pdfs / "page.pdf").write_text("<html><body>Not found</body></html>")
    (project.pdfs / "dangling.pdf").symlink_to("nowhere")
    (project.pdfs / "loop.pdf").symlink_to("loop.pdf")
    (project.pdfs / "again").symlink_to(".")
    os.mkfifo(project.pdfs / "pipe.pdf")
    write_pdf(project.pdfs / "locked.pdf", user_pw="swordfish", **LOCK)
    write_pdf(project.pdfs / "owned.pdf", **LOCK)
    write_pdf(project.pdfs / "long.pdf", ["A page."] * 6)
    before = sorted(project.data.rglob("*"))

    outcome = project.run(max_pages=5, cores=2)

    corrupt = dict.fromkeys(["empty", "cut", "page", "dangling", "loop", "pipe"], "corrupt")
    assert project.statuses() == corrupt | {"good": "ok", "owned": "ok", "locked": "encrypted", "long": "too_large"}
    failed = project.table("documents").query("status != 'ok'")
    assert failed.error.notna().all()
    assert failed[["pages", "confidence", "page_count_ok", "rank"]].isna().all(axis=None)
    assert all(f"{file}: " in outcome.output for file in failed.file)
    assert sorted(project.data.rglob("*")) == before


def test_a_password_opens_a_file_and_is_written_nowhere(project):
    write_pdf(project.pdfs / "locked.pdf", user_pw="swordfish", **LOCK)
    project.environment["PDFASSAY_PASSWORDS"] = "a wrong one\nswordfish"
    outcome = project.run()
    assert project.table("documents")[["status", "page_count_ok"]].to_numpy().tolist() == [["ok", True]]
    assert "swordfish" not in outcome.output
    assert not any(b"swordfish" in path.read_bytes() for path in project.results.rglob("*") if path.is_file())

    project.environment.clear()
    project.run()
    assert project.statuses() == {"locked": "encrypted"}
    assert not (project.results / "text" / "locked.txt").exists()
    assert "The mill" in (project.results / "withdrawn" / "text" / "locked.txt").read_text()


def test_faults_in_mupdf_cost_one_document_and_can_be_retried(project):
    expected = {"crash": "crashed", "raise": "crashed", "hang": "timed_out", "swell": "too_large", "good": "ok"}
    for name in (*expected, "change"):
        write_pdf(project.pdfs / f"{name}.pdf", [f"The text of {name}."])
    project.environment["FAULTS"] = "on"
    limits = {"timeout": 4, "max_memory_mb": 400}
    project.run(**limits)
    assert project.statuses() == expected | {"change": "corrupt"}

    del project.environment["FAULTS"]
    assert project.run(**limits).opened == ["change.pdf"]
    assert project.run(**limits, retry=True).opened == ["crash.pdf", "hang.pdf", "raise.pdf", "swell.pdf"]
    assert set(project.statuses().values()) == {"ok"}


def test_any_file_name_works_and_stays_text(project):
    names = ["a{x}", "-v", "=1+1", "two\nlines", "\x1b[31mred", "it's $(a) <b>", "รายงาน", "Case", "case", "x" * 251]
    source = write_pdf(project.folder / "source.pdf")
    for name in names:
        shutil.copy(source, project.pdfs / f"{name}.pdf")
    shutil.copy(source, project.pdfs / "case.PDF")
    shutil.copy(source, project.pdfs / os.fsdecode(b"caf\xe9.pdf"))
    (project.pdfs / "\x1b[2Jbroken.pdf").touch()

    outcome = project.run()

    served = [*names, "case.PDF", "caf\\xe9"]
    assert project.statuses() == dict.fromkeys(served, "ok") | {"\x1b[2Jbroken": "corrupt"}
    assert project.table("documents").page_count_ok.sum() == len(served)
    assert all("The mill" in (project.results / "text" / f"{name}.txt").read_text() for name in served)
    assert "\x1b" not in outcome.output
    assert {"'=1+1", "'-v"} <= set(pd.read_csv(project.results / "tables" / "documents.csv").document)


def test_an_empty_corpus_has_typed_tables(project, sample):
    assert "Documents: 0" in project.run_here().totals
    for path in sample.results.glob("tables/*.parquet"):
        empty, full = (pq.read_table(folder / "tables" / path.name) for folder in (project.results, sample.results))
        assert (len(empty), empty.schema) == (0, full.schema)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"qualty": "fast"}, "Unknown setting 'qualty'. Did you mean 'quality'?"),
        ({"shards": 0}, "Setting 'shards' cannot be 0"),
        ({"data": "no-such-folder"}, "Setting 'data' names no-such-folder, which is not a folder."),
    ],
)
def test_a_wrong_setting_stops_the_run_at_once(project, settings, message):
    outcome = project.run(code=1, **settings)
    assert message in outcome.output
    assert "Traceback" not in outcome.output
    assert not project.results.exists()


@pytest.mark.parametrize("name", ["text/a.txt", "summary.json"])
def test_a_file_of_the_users_is_never_overwritten(project, name):
    write_pdf(project.pdfs / "a.pdf")
    (project.results / name).parent.mkdir(parents=True, exist_ok=True)
    (project.results / name).write_text("mine")
    assert "would overwrite" in project.run(code=1).output
    assert (project.results / name).read_text() == "mine"
