import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import InputError
from pdfassay.inputs.sheets import read_rows

RECORDS = [{"document": "mill", "page": "12"}, {"document": "reocín", "page": "3"}]
JSONL = "\n".join(map(json.dumps, RECORDS))


def cells(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [row.problem or row.cells for row in read_rows(tmp_path / name, ("document", "page"), **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "\ufeffDocument,Page\r\nmill,12\r\n\r\nreocín,3\r\n,\r\n"),
        ("a.CSV", 'sep=;\nMy "list\n\ndocument;page\nmill;12\ndocument;page\nreocín;3'),
        ("a.csv", '```csv\ndocument, page\n "mill" , 12\nreocín, "3" \n```\n'),
        ("a.tsv", "document\tpage\nmill\t12\nreocín\t3"),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"version": 1, "anchors": RECORDS})),
        ("a.json", json.dumps({"document": {"0": "mill", "1": "reocín"}, "page": {"0": 12.0, "1": 3}})),
        ("a.json", JSONL),
        ("a.jsonl", JSONL + "\n\n"),
        ("a.yaml", "- {document: mill, page: 12}  # checked\n---\ndocument: reocín\npage: 3"),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, content):
    assert cells(tmp_path, name, content) == RECORDS


def test_every_sheet_with_the_header_is_read_and_merged_cells_are_filled(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    for rows in ([["mill", 12], [None, 13]], [["reocín", 3.0]]):
        sheet = workbook.create_sheet()
        for row in (["Title"], ["Document", "Page"], *rows):
            sheet.append(row)
    workbook.worksheets[1].merge_cells("A3:A4")
    workbook.save(content := io.BytesIO())
    assert cells(tmp_path, "a.xlsx", content.getvalue()) == [RECORDS[0], {"document": "mill", "page": "13"}, RECORDS[1]]


def test_a_column_of_the_proper_name_outranks_its_aliases(tmp_path):
    rows = cells(tmp_path, "a.csv", "File,pdfPage,page\nmill,1,2", aliases={"file": "document", "pdf_page": "page"})
    assert rows == [{"document": "mill", "pdf_page": "1", "page": "2"}]


def test_text_may_open_with_a_quoted_word(tmp_path):
    assert cells(tmp_path, "a.tsv", 'document\tpage\n"Blue" ore\t1') == [{"document": '"Blue" ore', "page": "1"}]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'document,page\n"open,1\nmill,12\n"reocín",3', "not closed"),
        ("a.csv", "document,page\na,b,1\nmill,12\nreocín,3", "more cells"),
        ("a.jsonl", '{"document": \n' + JSONL, "not valid JSON"),
        ("a.json", json.dumps(["loose", *RECORDS]), "no named fields"),
    ],
)
def test_a_malformed_row_costs_no_other(tmp_path, name, content, cause):
    problem, *rest = cells(tmp_path, name, content, lenient=True)
    assert cause in problem and rest == RECORDS
    with pytest.raises(InputError, match=cause):
        cells(tmp_path, name, content)


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "document,page\nreocín,3".encode("cp1252"), "UTF-8"),
        ("a.csv", "name,page\nmill,3", "no header"),
        ("a.json", '[{"page": 1},]', "comma"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.yaml", ALIAS_BOMB, "values"),
        ("a.yaml", "- document: Hole #3\n  page: 1", "line 1"),
        ("a.xlsx", "document,page", "workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        cells(tmp_path, name, content)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text('a,;"\n \t', max_size=8).map(lambda text: f"x{text}x"), max_size=4), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_reads_back(tmp_path_factory, texts, separator):
    csv.writer(content := io.StringIO(), delimiter=separator).writerows(
        [("document", "page"), *((t, t) for t in texts)]
    )
    rows = cells(tmp_path_factory.getbasetemp(), "written.csv", content.getvalue())
    assert rows == [{"document": text, "page": text} for text in texts]
