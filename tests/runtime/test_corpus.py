import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import SettingsError
from pdfassay.runtime.corpus import scan_corpus
from pdfassay.runtime.shards import shard_names, shard_of


def scan(data, *files):
    for name in files:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).touch()
    return scan_corpus(data, data / "results")


def names(data, *files):
    return {source.document: source.file.path for source in scan(data, *files).sources}


def test_names_are_paths_without_the_extension(tmp_path):
    found = names(tmp_path, "PDFs/a/b.v2.PDF", "PDFs/notes.txt", "texts/c.TXT", "texts/d.jsonl")
    assert found == {"a/b.v2": "PDFs/a/b.v2.PDF", "c": "texts/c.TXT", "d": "texts/d.jsonl"}


def test_a_taken_name_keeps_its_extension(tmp_path):
    files = ["pdfs/a.pdf", "pdfs/a.PDF", "texts/a.txt", "pdfs/b.pdf", "pdfs/b.txt/c.pdf"]
    assert names(tmp_path, *files) == dict(zip(["a", "a.PDF", "a.txt", "b.pdf", "b.txt/c"], files, strict=True))
    assert [source.twin.path for source in scan(tmp_path).sources if source.twin] == ["pdfs/a.pdf"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.sets(
        st.tuples(st.sampled_from(["a", "a.txt", "a.pdf", "a.PDF", "A", ""]), st.sampled_from(["pdf", "PDF", "txt"]))
    )
)
def test_every_file_gets_a_name_of_its_own(tmp_path_factory, files):
    paths = {f"{'texts' if extension == 'txt' else 'pdfs'}/{stem}.{extension}" for stem, extension in files}
    assert sorted(names(tmp_path_factory.mktemp("data"), *paths).values()) == sorted(paths)


def test_a_plain_folder_of_pdfs(tmp_path):
    found = names(tmp_path, "a.pdf", "1990/b.pdf", "results/report/c.pdf", "markdown/mineru/a_origin.pdf")
    assert found == {"a": "a.pdf", "1990/b": "1990/b.pdf"}


def test_pdfs_beside_the_pdfs_folder_are_named_as_left_out(tmp_path):
    assert scan(tmp_path, "pdfs/a.pdf", "loose.PDF").strays == ["loose.PDF"]


def test_lock_files_are_not_input(tmp_path):
    others = scan(tmp_path, "anchors/a.xlsx", "anchors/~$a.xlsx", "anchors/.DS_Store", "Reviews.CSV").others
    assert [file.path for file in others["anchors"] + others["reviews"]] == ["anchors/a.xlsx", "Reviews.CSV"]


@pytest.mark.parametrize("results", [".", "pdfs/out"])
def test_results_cannot_lie_in_the_input(tmp_path, results):
    (tmp_path / "pdfs").mkdir()
    with pytest.raises(SettingsError, match="holds input"):
        scan_corpus(tmp_path, tmp_path / results)


def test_numbered_names_spread_over_all_shards():
    shards = [shard_of(f"report-{number}", 16) for number in range(1600)]
    assert all(60 < shards.count(name) < 140 for name in shard_names(16))
