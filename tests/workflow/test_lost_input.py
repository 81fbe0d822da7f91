"""A run that cannot see a document loses nothing that was read from it."""

import json
import shutil

import pytest
from click.testing import CliRunner
from pdfs import write_pdf

import pdfassay
from pdfassay.cli.main import main
from pdfassay.errors import InputError, SettingsError
from pdfassay.runtime.inventory import known_checksums
from pdfassay.runtime.results import Results


def fill(folder, names, topic="mill"):
    for name in names:
        write_pdf(folder / f"{name}.pdf", [f"The report {name} on the {topic}."])


def cached(project):
    return {path.name for path in Results(project.results).cache.iterdir()}


@pytest.fixture
def done(project):
    fill(project.pdfs, "abc")
    project.run_here()
    return project


def emptied(project):
    shutil.rmtree(project.pdfs)
    project.pdfs.mkdir()


def dead_links(project):
    for path in list(project.pdfs.iterdir()):
        path.unlink()
        path.symlink_to("unmounted")


def dead_folder(project):
    shutil.rmtree(project.pdfs)
    project.pdfs.symlink_to("unmounted")


def other_names(project):
    emptied(project)
    fill(project.pdfs, "xyz")


def other_folder_with_the_same_names(project):
    project.data = project.folder / "other"
    fill(project.data / "pdfs", "abc", topic="mine")


@pytest.mark.parametrize("mishap", [emptied, dead_links, dead_folder, other_names, other_folder_with_the_same_names])
def test_a_vanished_or_swapped_corpus_is_refused(done, mishap):
    before = done.snapshot()
    mishap(done)
    with pytest.raises(InputError, match=r"(?s)3 of the 3 documents.*allow_missing=true"):
        done.run_here()
    assert done.snapshot() == before


def test_going_on_without_the_corpus_keeps_its_readings(project):
    fill(project.pdfs, "abc")
    project.run_here()
    readings = cached(project)
    emptied(project)
    assert "allow_missing=true" in project.run(code=1).output
    assert "no longer in the corpus: a, b, c." in project.run_here(allow_missing=True).notes[0]
    project.run_here()
    assert cached(project) == readings
    assert [path.name for path in (project.results / "text").iterdir()] == ["INDEX.md"]


def test_losing_most_of_a_large_corpus_is_refused_and_half_is_not(project):
    fill(project.pdfs, range(20))
    project.run_here()
    for number in range(11):
        (project.pdfs / f"{number}.pdf").unlink()
    with pytest.raises(InputError, match="11 of the 20"):
        project.run_here()
    fill(project.pdfs, [0])
    project.run_here()
    assert len(project.statuses()) == 10


def test_supplied_texts_do_not_hide_that_the_pdfs_are_gone(done):
    (done.data / "texts").mkdir()
    (done.data / "texts" / "notes.txt").write_text("Notes on the mill.")
    done.run_here()
    emptied(done)
    with pytest.raises(InputError, match="3 of the 3"):
        done.run_here()


def test_a_moved_folder_and_renamed_files_are_the_same_corpus(done):
    checksums = known_checksums(Results(done.results))
    done.data = done.data.rename(done.folder / "moved")
    for path in list((done.data / "pdfs").iterdir()):
        path.rename(path.with_stem(f"new-{path.stem}"))
    assert done.run_here().notes == []
    assert known_checksums(Results(done.results)) == checksums | {f"new-{name}": checksums[name] for name in "abc"}
    assert not (done.results / "withdrawn").exists()


@pytest.mark.parametrize("cause", ["link", "limit"])
def test_a_document_that_cannot_be_read_now_is_withdrawn_and_comes_back(done, cause):
    before, readings = done.published(), cached(done)
    path, content = done.pdfs / "a.pdf", (done.pdfs / "a.pdf").read_bytes()
    if cause == "link":
        path.unlink()
        path.symlink_to("unmounted")
    summary = done.run_here(max_file_mb=1e-6 if cause == "limit" else 1)

    assert done.statuses()["a"] == {"link": "corrupt", "limit": "too_large"}[cause]
    assert summary.notes[0].startswith("Served before, but cannot be read now: a")
    assert not (done.results / "text" / "a.txt").exists()
    assert pdfassay.clean(done.results, delete=True) == []
    assert (done.results / "withdrawn" / "text" / "a.txt").read_bytes() == before["text/a.txt"]
    assert cached(done) == readings

    path.unlink()
    path.write_bytes(content)
    assert done.run_here().notes == []
    assert done.published() == before
    assert not (done.results / "withdrawn").exists()


def test_clean_deletes_only_when_told(done):
    gone, readings = known_checksums(Results(done.results))["a"], cached(done)
    (done.pdfs / "a.pdf").unlink()
    done.run_here()
    before = done.snapshot()

    listed = json.loads(CliRunner().invoke(main, ["clean", str(done.results), "--json"]).stdout)
    assert [row["path"] for row in listed] == [f".pdfassay/cache/{gone}", "withdrawn/text/a.txt"]
    assert all(row["document"] == "a" and row["bytes"] for row in listed)
    assert done.snapshot() == before

    assert "Freed" in CliRunner().invoke(main, ["clean", str(done.results), "--delete"]).stdout
    assert cached(done) == readings - {gone}
    assert done.run_here().notes == []
    assert known_checksums(Results(done.results))["a"] == gone
    with pytest.raises(InputError, match="not the results folder"):
        pdfassay.clean(done.data, delete=True)


@pytest.mark.parametrize("lost", ["ledgers/mark_pages", "ledgers/publish", "ledgers", "inventory.json", "stamps", "."])
@pytest.mark.parametrize("how", ["deleted", "garbled"])
def test_lost_records_block_nothing_and_leave_nothing_stale(done, lost, how):
    path = done.results / ".pdfassay" / lost
    if how == "garbled":
        for file in [path] if path.is_file() else list(path.rglob("*.json")):
            file.write_text("[3]")
    elif path.is_file():
        path.unlink()
    else:
        shutil.rmtree(path)
    (done.pdfs / "a.pdf").unlink()
    done.run_here()
    assert sorted(path.name for path in done.results.glob("text/*.txt")) == ["b.txt", "c.txt"]
    assert (done.results / "withdrawn" / "text" / "a.txt").exists()


def test_a_new_document_never_overwrites_a_file_of_the_users(done):
    shutil.rmtree(done.results / ".pdfassay" / "ledgers")
    (done.results / "text" / "d.txt").write_text("mine")
    fill(done.pdfs, "d")
    with pytest.raises(SettingsError, match="would overwrite"):
        done.run_here()
