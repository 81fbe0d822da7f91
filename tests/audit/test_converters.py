"""Every converter's way of marking pages, and pages told by content where the marks fail."""

import json
import random

import pytest
from audit_pages import audit, changed, reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.audit.settings import AuditSettings
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.conversions.paging import markdown_by_page, plain_sections

A, B = "First page", "Second page"
WORDS = ["ferry", "harbour", "tide", "rope", "winter", "quay", "board", "crew", "yard", "hull", "road", "marsh", "toll"]


def made_up_pages(count):
    choose = random.Random(count).choices
    return [
        "\n".join(" ".join(choose(WORDS, k=10)) for _ in range(8)) + f"\n\n{number}" for number in range(1, count + 1)
    ]


PAGES = made_up_pages(4)


def marked(pages, numbers):
    return "".join(
        f"<!-- Page {number} -->\n{page}\n" if number else f"{page}\n"
        for page, number in zip(pages, numbers, strict=True)
    )


def statuses(markdown, pages=PAGES):
    return [verdict.status for verdict in audit(markdown, pages)]


def pages_of(text, suffix):
    return [(section.page, section.text.strip()) for section in read_sections(text, suffix, 64, 2)]


@pytest.mark.parametrize(
    "text",
    [
        f"<!-- Page 1 -->\r\n{A}\r\n<!-- Page 2 -->\r\n{B}",
        f"<!--PAGE 001-->{A} <!--PAGE 002--> {B}",
        f'<section id="page-1" />{A}<section id="page-2" />{B}',
        f"{A}\f{B}\f",
        f"\n\n{{0}}{'-' * 48}\n\n{A}\n\n{{1}}{'-' * 48}\n\n{B}",
        f"{A}\n---\n{B}",
        f"{A}\n--- end of page=0 ---\n{B}\n--- end of page=1 ---\n",
        f"{A}\n--- end of page.page_number=1 ---\n{B}\n--- end of page.page_number=2 ---\n",
        f"{A}\n<!-- PageBreak -->\n{B}",
        f"=== page 1 ===\n{A}\n=== page 2 ===\n{B}",
    ],
)
def test_marks(text):
    assert pages_of(text, ".md") == [(1, A), (2, B)]


@pytest.mark.parametrize("text", [f"{A}\n<!-- image -->\n{B}", f"{A}\n---\n{B}\n---\n{B}"])
def test_what_is_no_mark(text):
    assert pages_of(text, ".md") == [(None, text)]


def marker_page(number, text):
    child = {"id": f"/page/{number}/Text/1", "block_type": "Text", "html": text, "children": None}
    html = f"<content-ref src='{child['id']}'></content-ref>"
    return {"id": f"/page/{number}/Page/9", "block_type": "Page", "html": html, "children": [child]}


@pytest.mark.parametrize(
    "value",
    [
        {
            "body": {"children": [{"$ref": "#/groups/0"}]},
            "groups": [{"children": [{"$ref": "#/texts/0"}, {"$ref": "#/groups/0"}]}],
            "texts": [
                {
                    "text": f"{A} {B}",
                    "prov": [{"page_no": 1, "charspan": [0, 10]}, {"page_no": 2, "charspan": [11, 22]}],
                }
            ],
        },
        {"block_type": "Document", "children": [marker_page(0, A), marker_page(1, B)]},
        [
            {"type": "text", "page_idx": 0, "text": A},
            {"type": "table", "page_idx": 1, "table_body": B, "table_caption": []},
        ],
        {"text": f"{A}\n{B}", "attributes": {"pdf_page_numbers": [[0, 11, 1], [11, 22, 2]]}},
        {
            "pages": [
                {"index": 0, "markdown": A},
                {"index": 1, "markdown": "[t.md](t.md)", "tables": [{"id": "t.md", "content": B}]},
            ]
        },
        {"pages": [{"page": 1, "md": A, "text": "other"}, {"page": 2, "md": B}]},
        [{"metadata": {"page": 1}, "text": A}, {"metadata": {"page_number": 2}, "text": B}],
        {
            "analyzeResult": {
                "content": f"{A} {B}",
                "pages": [
                    {"pageNumber": 1, "spans": [{"offset": 0, "length": 10}]},
                    {"pageNumber": 2, "spans": [{"offset": 11, "length": 11}]},
                ],
            }
        },
        [{"page_id": 1, "md_text": A}, {"page_id": "2", "md_text": B}],
    ],
    ids=["docling", "marker", "mineru", "olmocr", "mistral", "llamaparse", "pymupdf4llm", "azure", "ada"],
)
@pytest.mark.parametrize("suffix", [".json", ".JSONL"])
def test_json(value, suffix):
    assert pages_of(json.dumps(value), suffix) == [(1, A), (2, B)]


def test_a_docling_table_keeps_its_rows():
    cells = [
        {"text": text, "start_row_offset_idx": at // 2, "start_col_offset_idx": at % 2}
        for at, text in enumerate(["Quay", "<5", "Mill", "7"])
    ]
    document = {
        "body": {"children": [{"$ref": "#/tables/0"}]},
        "texts": [],
        "tables": [{"prov": [{"page_no": 1}], "data": {"table_cells": cells}}],
    }
    assert markdown_by_page(json.dumps(document), ".json", [reference("Quay  <5\nMill  7").reading]) == {
        1: "Quay | <5\nMill | 7"
    }


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        ('{"text": "a"}\n{"text": ', ".jsonl", "line 2"),
        ('{"title": "a"}', ".json", "only the keys title"),
        ('[{"page_idx": "first"}]', ".json", "ValueError"),
        ('{"text": 5}', ".json", "not a string"),
        ("[" * 100 + "]" * 100, ".json", "max_markdown_nesting"),
        ("[" * 100_000, ".json", "nests too deeply"),
        ("a\0b\0", ".md", "not UTF-8"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_files_name_the_cause(text, suffix, cause):
    with pytest.raises(InputError, match=cause):
        pages_of(text, suffix)


KEYS = st.sampled_from(
    ["pages", "text", "page", "html", "id", "children", "body", "texts", "$ref", "md_text", "page_id", "content"]
)
VALUES = st.recursive(
    st.sampled_from([None, 1, -1, 1e400, 10**30, "a", "/page/0/", "#/texts/0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(VALUES)
def test_any_json_is_audited_or_refused(value):
    try:
        verdicts = audit(json.dumps(value), [A], ".json")
    except InputError:
        return
    assert verdicts[0].status == "Fail"
    assert all(0 < verdict.page < 2**31 for verdict in verdicts)


@pytest.mark.parametrize(
    "numbers", [[None] * 4, [1, None, 3, 4], [None, 2, 3, 4], [11, 12, 13, 14], [1, 1, 1, 1], [1, 2, 4, 5]]
)
def test_missing_and_shifted_marks(numbers):
    assert statuses(marked(PAGES, numbers)) == ["Pass"] * 4
    faulty = [*PAGES[:2], changed(PAGES[2], " ", " not "), PAGES[3]]
    assert statuses(marked(faulty, numbers)) == ["Pass", "Pass", "Fail", "Pass"]


def test_a_placeholder_that_skips_empty_pages():
    pages = [PAGES[0], reference("", state="blank"), PAGES[2]]
    assert statuses(f"{PAGES[0]}\n<!-- page break -->\n{PAGES[2]}", pages) == ["Pass"] * 3


def test_a_page_dropped_with_its_mark():
    assert (
        statuses("\n".join(PAGES[:1] + PAGES[2:]))
        == statuses(marked(PAGES[:1] + PAGES[2:], [1, 3, 4]))
        == ["Pass", "Fail", "Pass", "Pass"]
    )


def test_a_line_that_finishes_the_page_before():
    line, rest = PAGES[1].split("\n", 1)
    verdicts = audit(marked([f"{PAGES[0]}\n{line}", rest, *PAGES[2:]], [1, 2, 3, 4]), PAGES)
    assert [(verdict.status, verdict.reassigned) for verdict in verdicts] == [("Pass", True)] * 2 + [
        ("Pass", False)
    ] * 2


def test_a_copy_of_another_pages_line_is_invented():
    assert statuses(marked([PAGES[0] + "\n" + PAGES[1].split("\n")[0], *PAGES[1:]], [1, 2, 3, 4])) == [
        "Fail",
        "Pass",
        "Pass",
        "Pass",
    ]


def test_a_page_that_the_pdf_does_not_have():
    last = audit(marked([*PAGES, "Nobody remembers a colder spring."], [1, 2, 3, 4, 5]), PAGES)[-1]
    assert (last.page, last.status, last.reason) == (5, "Fail", "no_such_page")


def test_text_of_an_unread_page_is_not_blamed_on_its_neighbours():
    pages = [PAGES[0], reference("", state="missing"), *PAGES[2:]]
    assert statuses("\n".join(PAGES), pages) == ["Pass", "Skipped", "Pass", "Pass"]


def test_identical_pages_without_marks():
    assert statuses("\n".join([PAGES[0]] * 5), [PAGES[0]] * 5) == ["Pass"] * 5


def test_lines_count_through_a_long_file():
    pages = made_up_pages(300)
    markdown = "\n".join([*pages[:280], changed(pages[280], " ", " never "), *pages[281:]])
    findings = [(verdict.page, one.markdown_line) for verdict in audit(markdown, pages) for one in verdict.findings]
    assert findings == [(281, 2801)]


def mineru_page(index, text, spans):
    content = [{"type": "text", "content": text[:3]}, {"type": "text", "content": text[3:]}] if spans else text
    return {"page_idx": index, "blocks": [{"type": "text", "content": content}]}


@pytest.mark.parametrize(
    "value",
    [
        {"pages": [mineru_page(0, A, spans=False), mineru_page(1, B, spans=True)]},
        {"job": {}, "markdown": {"pages": [{"page_number": 1, "markdown": A}, {"page_number": 2, "markdown": B}]}},
        {"markdown": None, "text": {"pages": [{"page_number": 1, "text": A}, {"page_number": 2, "text": B}]}},
        {"pages": [{"page": 1, "md": None, "text": A}, {"page": 2, "md": B, "text": "other"}]},
        {"content": f"{A}<!-- PageBreak -->{B}", "pages": [{"page_number": 1}, {"page_number": 2}]},
        {"status": "success", "document": {"json_content": None, "md_content": f"{A}<!-- page break -->{B}"}},
    ],
)
def test_results_as_services_return_them(value):
    assert pages_of(json.dumps(value), ".json") == [(1, A), (2, B)]


def test_mineru_keeps_captions_and_marks_formulas():
    blocks = [
        {"type": "table", "content": "|a|", "captions": [{"content": "Table 1"}], "footnotes": [{"content": "b"}]},
        {"type": "equation", "content": "x^2"},
    ]
    text = json.dumps({"pages": [{"page_idx": 1, "blocks": blocks}]})
    assert pages_of(text, ".json") == [(2, "Table 1\n\n|a|\n\nb\n\n$$x^2$$")]


LINE = "Moor the boat"
CELLS = "<table><tr><td>Quay</td><td>5</td></tr></table>"
SPANS = [
    {"text": "Mo", "bbox": [0, 0, 12, 9], "size": 9},
    {"text": "or", "bbox": [12, 0, 22, 9], "size": 9},
    {"text": "the boat", "bbox": [25, 0, 60, 9], "size": 9},
]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *(
            ({"pages": [{"index": 0, "markdown": LINE, "blocks": blocks}]}, LINE)
            for blocks in (None, [], [{"type": "text", "content": LINE}])
        ),
        ({"pages": [{"index": 0, "markdown": "", "blocks": [{"type": "text", "content": LINE}]}]}, LINE),
        ([{"type": "Table", "text": "Quay 5", "metadata": {"page_number": 1, "text_as_html": CELLS}}], CELLS),
        ({"pages": [{"page_number": 1, "boxes": [{"table": None, "textlines": [{"spans": SPANS}]}]}]}, LINE),
        ({"pages": [{"page_number": 1, "boxes": [{"table": {"markdown": "|Quay|5|"}}]}]}, "|Quay|5|"),
        ([{"page": 1, "text": LINE, "blocks": []}], LINE),
    ],
)
def test_json_with_blocks_boxes_or_tables(value, text):
    assert [(one.page, one.text) for one in read_sections(json.dumps(value), ".json", 64)] == [(1, text)]


@pytest.mark.parametrize(
    "value",
    [
        [{"page_idx": 0, "type": "paragraph", "body": LINE}],
        {"pages": [{"page_idx": 0, "blocks": [{"type": "text", "lines": [{"value": LINE}]}]}]},
        {"pages": [{"page": 1, "text": None, "items": [{"value": LINE}]}]},
        {"pages": [{"page_number": 1, "boxes": [{"lines": [LINE]}]}]},
        {"pages": [{"number": 1, "blocks": [], "body": LINE}]},
    ],
)
def test_a_shape_that_is_not_understood_is_no_empty_page(value):
    with pytest.raises(InputError, match="the JSON is not as"):
        read_sections(json.dumps(value), ".json", 64)


def test_docling_cells_keep_their_spans_and_gaps():
    places = [("Landing", 0, 0, 2, 1), ("Fare", 0, 1, 1, 2), ("Child", 1, 2, 1, 1)]
    keys = ("text", "start_row_offset_idx", "start_col_offset_idx", "row_span", "col_span")
    table = {
        "prov": [{"page_no": 1}],
        "data": {"table_cells": [dict(zip(keys, place, strict=True)) for place in places]},
    }
    document = {"texts": [], "tables": [table], "body": {"children": [{"$ref": "#/tables/0"}]}}
    ((_, page),) = plain_sections(read_sections(json.dumps(document), ".json", 64), 1, AuditSettings())
    assert [
        (one.text, one.rows[0], one.columns[0], len(one.rows), len(one.columns)) for one in page.tables[0]
    ] == places


def test_deepseek_marks_the_end_of_each_page():
    sections = read_sections("Quay\n<--- Page Split --->\nMill\n<--- Page Split --->\n", ".mmd", 64)
    assert [(one.page, one.text.strip()) for one in sections] == [(1, "Quay"), (2, "Mill")]
