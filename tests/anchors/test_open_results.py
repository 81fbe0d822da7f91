"""A results folder held in memory: from Python, from a pipe and from an agent."""

import asyncio
import base64
import json
import os
import shutil
import subprocess
import sys
import tarfile

import pandas as pd
import pymupdf
import pytest
from mcp import Client, StdioServerParameters
from pdfs import PROSE, write_pdf, write_scan
from runs import ROOT, Project

import pdfassay

TRUE = "The concentrate assayed 41.9 per cent copper from 250 samples."
SCANNED = "The lower shaft reached 318 feet in the second year."
REJECTED = "Nobody should rely on the figures of this appendix."
ROWS = (("Item", "2013", "2014"), ("Ore milled", "825,013", "791,440"), ("Waste moved", "210,655", "198,302"))
ANCHORS = f"""id,document,page,quote,row,column
true,mill,1,{TRUE},,
moved,mill,2,{TRUE},,
changed,mill,1,{TRUE.replace("41.9", "47.9")},,
reviewed,mill,2,{REJECTED},,
scanned,shaft,1,{SCANNED},,
misquoted,shaft,1,{SCANNED.replace("318", "378")},,
cell,yearly,1,"825,013",Ore milled,2013
cell,yearly,1,"825,013",Ore milled,2014
nowhere,missing,1,{TRUE},,
"""
STATUSES = "verified wrong_page not_found quarantined verified not_found verified not_found unknown_document".split()  # noqa: SIM905
COMMAND = [sys.executable, "-m", "pdfassay"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("open"))
    write_pdf(project.pdfs / "mill.pdf", [f"{PROSE[0]}\n{TRUE}", f"{REJECTED}\n{PROSE[1]}"])
    write_scan(project.pdfs / "shaft.pdf", [f"{SCANNED}\n{PROSE[1]}"])
    pdf = pymupdf.Document()
    page = pdf.new_page()
    for line, row in enumerate((*ROWS, ("Metres drilled", "14,870", "16,215"))):
        for column, cell in enumerate(row):
            page.insert_text((72 + 120 * column, 200 + 16 * line), cell)
    pdf.save(project.pdfs / "yearly.pdf")
    (project.data / "anchors").mkdir()
    (project.data / "anchors" / "a.csv").write_text(ANCHORS)
    (project.data / "reviews.csv").write_text("document,page,decision\nmill,2,quarantine\n")
    project.run_here(quality="standard")
    return project


@pytest.fixture(scope="module")
def corpus(project):
    return pdfassay.open_results(project.results)


def test_the_verdicts_are_the_workflows_and_nothing_is_written(project, corpus):
    before = project.snapshot()
    given = pd.read_csv(project.data / "anchors" / "a.csv").set_axis(range(10, 19))
    warm, published = corpus.verify(given), pdfassay.read_table(project.results, "anchors")
    assert warm.status.tolist() == STATUSES and warm.index.equals(given.index)
    pd.testing.assert_frame_equal(warm.drop(columns="file").reset_index(drop=True), published.drop(columns="file"))
    assert corpus.verify("reached 318 feet in", "shaft").status == "verified"
    assert project.snapshot() == before


def test_figures_stay_with_their_own_row_where_ids_repeat(project):
    figures = project.table("figures").query("id == 'cell'")
    assert figures.anchor_number.tolist() == [7, 8]


def test_a_quote_needs_no_document(corpus):
    quotes = [TRUE, {"quote": TRUE, "Seite": 2}, TRUE.replace("250", "350"), "Zebras graze on Mars", "", 7]
    assert [(check.status, check.document) for check in corpus.verify(quotes)] == [
        *(("verified", "mill"), ("wrong_page", "mill"), ("not_found", "mill")),
        *(("not_found", None), ("unreadable", None), ("unreadable", None)),
    ]
    assert [check.status for check in corpus.verify([TRUE, {"quote": TRUE, "Seite": 1}], page=2)] == [
        "wrong_page",
        "verified",
    ]


def test_a_page_a_table_a_crop_and_a_search(corpus):
    assert corpus.documents == {"mill": 2, "shaft": 1, "yearly": 1}
    assert corpus.page("mill.pdf", 2).quarantined and TRUE in corpus.page("mill", 1).text
    cells = corpus.table("yearly", 1).set_index(["row", "column"])
    assert (cells.text[1, 1], cells.value[1, 1]) == ("825,013", 825013)
    assert 0 < corpus.crop("mill", quote=TRUE).height < corpus.crop("mill", 1).height / 4
    assert [(hit.document, hit.page, hit.text, hit.trusted) for hit in corpus.search("NOBODY, should")] == [
        ("mill", 2, "Nobody should", False)
    ]
    assert corpus.search("obody") == corpus.search("nobody", "shaft") == []


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda corpus: corpus.page("mill", 3), "no page 3"),
        (lambda corpus: corpus.page("mil", 1), "Did you mean mill"),
        (lambda corpus: corpus.table("mill", 1), "no table 1"),
        (lambda corpus: corpus.crop("mill", 1, box=(9, 9, 1, 1)), "area on the page"),
        (lambda corpus: corpus.search("..."), "a letter or a digit"),
    ],
)
def test_a_bad_call_names_its_cause(corpus, call, said):
    with pytest.raises(pdfassay.PdfassayError, match=said):
        call(corpus)


def test_a_new_quarantine_holds_at_once(project, corpus):
    reviews = project.data / "reviews.csv"
    earlier = reviews.read_text()
    reviews.write_text(f"{earlier}mill,1,quarantine\n")
    try:
        assert corpus.verify(TRUE).status == "quarantined"
    finally:
        reviews.write_text(earlier)


def test_without_its_pdf_no_number_on_a_scan_verifies(project, tmp_path):
    shutil.copytree(project.results, tmp_path / "copy", ignore=shutil.ignore_patterns(".pdfassay"))
    copy = pdfassay.open_results(tmp_path / "copy")
    assert [copy.verify(quote).status for quote in (SCANNED, "The lower shaft reached")] == ["damaged", "verified"]


def test_a_folder_that_cannot_be_opened_says_to_run_the_workflow(project, tmp_path):
    with tarfile.open(ROOT / "tests" / "workflow" / "format-1.tar.xz") as released:
        released.extractall(tmp_path / "old", filter="data")
    shutil.copytree(project.results, tmp_path / "cut")
    next(tmp_path.glob("cut/stages/mark_pages/pages/*")).write_bytes(b"PAR1")
    for folder in (tmp_path / "none", next(tmp_path.glob("old/**/run.json")).parent, tmp_path / "cut"):
        with pytest.raises(pdfassay.PdfassayError, match=r"\A.*Run the workflow.*\Z"):
            pdfassay.open_results(folder)


def test_each_line_of_a_pipe_is_answered_before_the_next(project):
    lines = [json.dumps({"quote": TRUE, "page": 1}).encode(), b"{broken", b"\xff", b"x" * (2 << 20), b'"Zebras"']
    command = [*COMMAND, "verify", "-", "--results", project.results, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        answers = []
        for line in lines:
            process.stdin.write(line + b"\n\n")
            process.stdin.flush()
            answers.append(json.loads(process.stdout.readline()))
    assert [answer["status"] for answer in answers] == ["verified", *["unreadable"] * 3, "not_found"]
    assert [answer["id"] for answer in answers] == list("12345") and process.returncode == 1


def test_an_agent_gets_the_same_calls(project):
    async def converse():
        arguments = [*COMMAND[1:], "mcp", str(project.results)]
        async with Client(StdioServerParameters(command=COMMAND[0], args=arguments, env=dict(os.environ))) as client:
            calls = (
                ("verify", {"quote": "825,013", "document": "yearly", "row": "Ore milled", "column": "2013"}),
                ("search", {"text": "lower shaft"}),
                ("page", {"document": "mill", "page": 2}),
                ("table", {"document": "yearly", "page": 1}),
                ("documents", {"containing": "MILL"}),
                ("crop", {"document": "mill", "quote": TRUE}),
                ("page", {"document": "../mill", "page": 9}),
            )
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (*answers, crop, failure) = asyncio.run(converse())
    verified, found, page, table, documents = (answer.structured_content for answer in answers)
    assert len(tools) == 6 and all(tool.annotations.read_only_hint and tool.description for tool in tools)
    assert (verified["status"], found["hits"][0]["document"], page["quarantined"]) == ("verified", "shaft", True)
    assert (table["total"], table["cells"][4]["value"], documents["pages"]) == (12, 825013, {"mill": 2})
    assert base64.b64decode(crop.content[0].data).startswith(b"\x89PNG")
    assert failure.is_error and "no page 9" in failure.content[0].text
