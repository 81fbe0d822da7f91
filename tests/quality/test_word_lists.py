"""Users' word lists, as they save them."""

import openpyxl
import pytest
from quality.prose import ENGLISH

from pdfassay.errors import InputError
from pdfassay.inputs.wordlists import read_word_list
from pdfassay.text.tokens import term_of

WORDS = {"qanaiyaq", "reocín"}


def terms(path):
    return {term_of(word) for word in read_word_list(path)} - {""}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeff# place names\r\nQanaiyaq\r\n\r\n  Reoci\u0301n \r\n"),
        ("a.csv", '"Qanaiyaq";Reocín\n'),
        ("a.dic", "Qanaiyaq/MS\nReocín\n"),
        ("a.json", '{"Qanaiyaq": ["Reoc\\u00edn"]}'),
        ("a.YAML", "- Qanaiyaq\n- Reocín\n"),
    ],
)
def test_text_formats(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert terms(tmp_path / name) == WORDS


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["B3"] = "Qanaiyaq"
    workbook.create_sheet().append(["Reocín"])
    workbook.save(tmp_path / "a.xlsx")
    assert terms(tmp_path / "a.xlsx") == WORDS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Reocín".encode("cp1252"), "not UTF-8"),
        ("a.txt", "Qanaiyaq".encode("utf-16-le"), "not UTF-8"),
        ("a.xlsx", b"Qanaiyaq", "workbook"),
        ("a.jsonl", b'"a"\n{"b', "not valid JSON"),
    ],
)
def test_an_unreadable_list_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_word_list(tmp_path / name)


def test_a_list_under_wordlists_reaches_the_published_scores(project):
    (project.data / "texts").mkdir()
    (project.data / "wordlists").mkdir()
    (project.data / "texts" / "a.txt").write_text(f"{ENGLISH} wbich tbe")
    (project.data / "wordlists" / "terms.txt").write_text("Wbich")
    project.run_here()
    assert list(project.table("damage").text) == ["tbe"]
