import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.anchors.corrected_copies import corrected_copy
from pdfassay.anchors.records import AnchorCheck
from pdfassay.inputs.anchors import anchors_from_records, read_anchor_file
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.inputs.locators import Citation, parse_locator, parse_page
from pdfassay.runtime.documents import Document


def read(tmp_path, name, content):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return read_anchor_file(tmp_path / name, name)


def found_on(anchor, page, handle):
    check = AnchorCheck(anchor.id, anchor.document, anchor.citation.first, anchor.quote, "wrong_page", anchor.file)
    check.found_page, check.handle = page, handle
    return check


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *((cell, Citation(12)) for cell in ("12", "012", "12.0", "p. 12", "Page 12", "=== page 12 ===")),
        ("1,203", Citation(1203)),
        ("pp. 112–15", Citation(112, 115, "112-15")),
        ("xii", Citation(label="xii")),
        ("A-3", Citation(label="A-3")),
        ("n/a", Citation()),
        *((cell, None) for cell in ("12.5", "-3", "about 12", "2026-12-13", "12, 40")),
    ],
)
def test_pages_as_people_write_them(cell, expected):
    assert parse_page(cell) == expected


@pytest.mark.parametrize(
    ("locator", "notes", "expected"),
    [
        ('=== page 12 ===, "the ore was rich"', "", [(12, "the ore was rich")]),
        ("p. 12: the ore was rich", "Checked twice.", [(12, "the ore was rich")]),
        ("pp. 12-13", "Verbatim: “the ore was rich”", [(12, "the ore was rich")]),
        ("page 12, Table 3", "the ore was rich", [(12, "the ore was rich")]),
        ('page 12, section "Geology"', '"the ore was rich"', [(12, "the ore was rich")]),
        ("printed page 3 (=== page 12 ===) 'the miner's ore'", "", [(12, "the miner's ore")]),
        ('"see page 4 for the "blue" ore" (p. 12)', "", [(12, 'see page 4 for the "blue" ore')]),
        ('p. 12 "a 6" vein of ore"', "", [(12, 'a 6" vein of ore')]),
        ('p. 2 "one quote"; p. 5 "another"', "", [(2, "one quote"), (5, "another")]),
        ('"one quote" (p. 2), "another" (p. 5)', "", [(2, "one quote"), (5, "another")]),
        ("page 12", 'search handle: "ore was"', [(12, "ore was")]),
        ('"the ore was rich"', "", [(None, "the ore was rich")]),
        ("MINERAL_DEPOSIT_NO=2047, DEPOSIT_SUMMARY", "A table row.", []),
        ("page 12", "", []),
        ("p. 12: the ore was rich", 'Here "ore" means "the rock that is mined"', [(12, "the ore was rich")]),
        ("p. 12, the ore was rich", 'Note the term "ore".', [(12, "the ore was rich")]),
        ('p. 12 "41.9 g/t"', 'Note the term "ore".', [(12, "41.9 g/t")]),
        ("p. 12, second paragraph under Geology", "the ore was rich", [(12, "the ore was rich")]),
    ],
)
def test_locators(locator, notes, expected):
    assert [(entry.citation.first, entry.quote) for entry in parse_locator(locator, notes)] == expected


SCRAPS = st.lists(st.sampled_from([*"\"'“”`:- \n", "p. 3", "=== page 4 ===", "ore", "handle"]), max_size=10).map(
    "".join
)


@settings(derandomize=True, deadline=None)
@given(SCRAPS, SCRAPS)
def test_a_quote_is_always_a_part_of_the_record(locator, notes):
    for entry in parse_locator(locator, notes):
        assert entry.quote in locator or entry.quote in notes
        assert entry.mention is None or locator[entry.mention[0]].isdigit()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *(
            (name, "usgs/Mill")
            for name in ("Mill", "mill.PDF", "C:\\corpus\\usgs\\Mill.pdf", "results/text/usgs/Mill.txt")
        ),
        ("usgs/annual.pdf", "usgs/annual"),
        ("annual", None),
        ("wamex/Mill", None),
        ("v1.2", "v1.2"),
        ("corpus/reports/v1.2.txt", "v1.2"),
        ("417", "00417"),
        ("mil", None),
    ],
)
def test_document_names(name, expected):
    names = ("usgs/Mill", "usgs/annual", "wamex/annual", "v1.2", "00417")
    document, reason = DocumentNames(Document(known, f"pdfs/{known}.pdf", "pdf") for known in names).resolve(name)
    assert (document, reason is None) == (expected, expected is not None)


def test_no_record_is_dropped(tmp_path):
    lines = [
        "ID,File,Page No.,Quote",
        'a,r,1,"open',
        "b,r,1,grade 1,500",
        "c,r,soon,ore",
        "d,,1,ore",
        "e,r,1,",
        ",r,,ore",
    ]
    anchors = read(tmp_path, "a.csv", "\n".join(lines)).anchors
    assert [anchor.id for anchor in anchors] == [*"abcde", "a.csv, line 7"]
    causes = ["not closed", "more cells", "no page number", "no document", "no quote"]
    assert all(cause in anchor.problem for cause, anchor in zip(causes, anchors, strict=False))
    assert anchors[-1].problem is None


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "x,y\n1,2"), ("a.json", "[{"), ("a.xlsx", "text"), ("a.csv", "")]
)
def test_a_file_that_cannot_be_read_is_one_unreadable_anchor(tmp_path, name, content):
    file = read(tmp_path, name, content)
    (anchor,) = file.anchors
    assert name in anchor.problem
    assert corrected_copy(file, []) is None


def test_a_corrected_table_keeps_the_users_columns_and_reads_back(tmp_path):
    file = read(tmp_path, "a.tsv", "=Owner\tDoc\tPage\tQuote\nme\tr\t3\t-3 degrees at dawn\n")
    name, content = corrected_copy(file, [found_on(file.anchors[0], 5, "degrees at")])
    assert name == "a.tsv.csv"
    assert list(csv.reader(io.StringIO(content.decode()))) == [
        ["'=Owner", "Doc", "Page", "Quote", "handle"],
        ["me", "r", "5", "'-3 degrees at dawn", "degrees at"],
    ]
    (again,) = read(tmp_path, name, content.decode()).anchors
    assert (again.citation.first, again.quote, again.handle) == (5, "-3 degrees at dawn", "degrees at")


@pytest.mark.parametrize("change", [{"status": "quarantined"}, {"cited_page_quarantined": True}])
def test_a_corrected_copy_moves_no_quote_to_or_from_a_quarantined_page(tmp_path, change):
    file = read(tmp_path, "a.csv", "document,page,quote\nr,3,ore\n")
    _, content = corrected_copy(file, [replace(found_on(file.anchors[0], 5, None), **change)])
    assert read(tmp_path, "b.csv", content.decode()).anchors[0].citation.first == 3


def test_a_row_is_read_with_or_without_a_column_even_if_its_label_is_a_number(tmp_path):
    (both,) = read(tmp_path, "a.csv", "document,quote,Row,Column\nr,5,7,2013").anchors
    (alone,) = read(tmp_path, "b.csv", "row,document,quote\n101,r,5").anchors
    (given,) = anchors_from_records(["5"], {"row": "101", "column": None})
    assert (both.row, both.column, alone.row, given.row) == ("7", "2013", "101", "101")


@pytest.mark.parametrize("headers", ["Row name,Column name", "Row header,Col header", "rowLabel,colLabel"])
def test_a_named_cell_is_not_lost_to_the_wording_of_its_headers(tmp_path, headers):
    (anchor,) = read(tmp_path, "a.csv", f"document,quote,{headers}\nreport,4.75,DDH-02,Copper").anchors
    assert (anchor.row, anchor.column) == ("DDH-02", "Copper")


def test_a_corrected_rubric_keeps_its_schema_and_reads_back(tmp_path):
    quoted = {"claim": "c", "source": "r.txt", "locator": '=== page 3 === "the ore was rich"', "confidence": "high"}
    evidence = [quoted, {"source": "r.csv", "locator": "ROW=7"}]
    file = read(tmp_path, "r.json", {"schema_version": "2.0", "questions": [{"id": "Q1", "evidence": evidence}]})
    assert [(anchor.id, anchor.problem is None) for anchor in file.anchors] == [("Q1.1", True), ("Q1.2", False)]
    _, content = corrected_copy(file, [found_on(file.anchors[0], 15, "ore was"), found_on(file.anchors[1], None, None)])
    changes = {"locator": '=== page 15 === "the ore was rich"', "notes": "search handle: “ore was”"}
    assert json.loads(content)["questions"][0]["evidence"] == [quoted | changes, evidence[1]]
    again = read(tmp_path, "r.json", content.decode()).anchors[0]
    assert (again.citation.first, again.quote, again.handle) == (15, "the ore was rich", "ore was")
