"""A results folder of an earlier version opens and re-runs whole.

format-1.tar.xz holds two small PDFs and an anchor, with the results that commit 0963596 made of them.
"""

import tarfile
from pathlib import Path

from runs import Project

import pdfassay
from pdfassay.runtime.cache import Cache
from pdfassay.runtime.inventory import known_checksums
from pdfassay.runtime.results import Results


def unpacked(folder):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return Project(folder)


def test_a_folder_of_format_1(tmp_path):
    old, project = unpacked(tmp_path / "old"), unpacked(tmp_path / "new")
    results = Results(project.results)
    checksums = dict(pdfassay.read_table(old.results, "documents")[["document", "sha256"]].to_numpy())
    assert known_checksums(results) == checksums
    assert checksums.keys() == {"a", "b"}
    theirs = [results.private / "vision_pages" / "0", project.results / "text" / "notes.txt"]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    Cache(results.cache).put(checksums["b"], "vision-1-key", b"a reply that was paid for")
    (project.pdfs / "b.pdf").unlink()

    outcome = project.run()

    assert {"extract", "mark_pages", "count_traps", "verify_anchors", "rank_converters"} <= outcome.stages
    assert all(path.exists() for path in theirs)
    assert Cache(results.cache).get(checksums["b"], "vision-1-key") == b"a reply that was paid for"
    assert (results.withdrawn / "text" / "b.txt").read_bytes() == (old.results / "text" / "b.txt").read_bytes()
    assert known_checksums(results) == checksums
    assert not list(results.stamps.glob("*/*.json"))
    assert project.table("anchors").status.tolist() == ["verified"]
    changes = pdfassay.diff(old.results, project.results).query("table == 'documents'")
    assert changes[["document", "change"]].to_numpy().tolist() == [["b", "removed"]]
