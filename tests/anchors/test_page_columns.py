"""Which column cites the page, from the file to the verdict."""

import json

import pytest
from served import document, page

from pdfassay.anchors.corrected_copies import corrected_copy
from pdfassay.anchors.search import DocumentSearch
from pdfassay.anchors.settings import AnchorSettings
from pdfassay.anchors.verdicts import judge
from pdfassay.inputs.anchors import read_anchor_file

QUOTE = "The ore was rich"
SEARCH = DocumentSearch(document(page("Preface.", printed="9"), page(QUOTE, printed="10"), "Index."), 1000)


def judged(path, content):
    path.write_text(content, "utf-8")
    file = read_anchor_file(path, path.name)
    (anchor,) = file.anchors
    return file, anchor.problem or judge(anchor, SEARCH, AnchorSettings()).check


def check(tmp_path, headings, cells):
    return judged(tmp_path / "a.csv", f"document,quote,{headings}\nreport,{QUOTE},{cells}\n")[1]


@pytest.mark.parametrize(
    "heading",
    [
        *("Cited page", "Page(s)", "Seite", "Seitenzahl", "Página", "N° de page", "PDF page", "page #", "pp.", "Pg"),
        *("pageNumber", "PAGENO", "source_page", "Start page", "страница", "页码", "ページ", "หน้า", "페이지"),
    ],
)
def test_a_page_column_is_recognised(tmp_path, heading):
    assert [check(tmp_path, heading, cited).status for cited in "12"] == ["wrong_page", "verified"]


@pytest.mark.parametrize(
    ("headings", "cells", "status"),
    [
        ("page_from,page_to", "1,2", "verified"),
        ("First page,Last page", "3,3", "wrong_page"),
        ("PDF page,Printed page", "2,10", "verified"),
        ("PDF page,Printed page", "1,10", "wrong_page"),
        ("Printed page", "10", "verified"),
        ("Printed page", "9", "wrong_page"),
        ("Printed page", "2", "wrong_page"),
        ("page,found_page,last_page", "1,2,2", "wrong_page"),
        ("page,pages", "2,3", "verified"),
        ("Page count,year,score", "3,2019,1", "verified"),
        ("Lehekülg", "2", "verified"),
        ("Tonnes", "4500", "verified"),
        ("Lehekülg,page", "1,", "verified"),
    ],
)
def test_ranges_printed_numbers_and_other_columns(tmp_path, headings, cells, status):
    assert check(tmp_path, headings, cells).status == status


@pytest.mark.parametrize(("heading", "cell"), [("Lehekülg", "1"), ("page_idx", "1"), ("Where", "Table 2 on p. 3")])
def test_a_column_that_may_cite_another_page_is_named_and_the_copy_does_not_hide_it(tmp_path, heading, cell):
    file, result = judged(tmp_path / "a.csv", f"document,quote,{heading}\nreport,{QUOTE},{cell}\n")
    assert result.status == "unreadable" and heading in result.reason
    assert judged(tmp_path / "b.csv", corrected_copy(file, [result])[1].decode())[1].page == 2


def test_rival_columns_are_named(tmp_path):
    assert "“Page” (1) and “Cited page” (2)" in check(tmp_path, "Page,Cited page", "1,2")
    assert check(tmp_path, "Page,Cited page", "2,2").status == "verified"


def test_a_page_inside_a_record_is_found(tmp_path):
    record = {"document": "report", "quote": QUOTE, "metadata": {"author": "me", "page": 1}}
    assert judged(tmp_path / "a.json", json.dumps([record]))[1].status == "wrong_page"
