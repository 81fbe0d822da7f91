import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.inputs.chunk_files import read_chunk_file


def texts(chunks):
    return [page.reading.text for page in chunks.pages]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (["one", "two"], ["one", "two"]),
        ({"id": 7, "text": "one"}, ["one"]),
        ({"title": "T", "tags": ["x"], "chunks": [{"content": "one"}, {"content": "two"}]}, ["one", "two"]),
        ([{"text": "one", "page": 2}, {"text": "two", "page": "2"}], ["", "one\n\ntwo"]),
        ([{"page_content": "one", "metadata": {"page": 0}}, {"text": "two", "metadata": {"page": 1}}], ["one", "two"]),
        ([{"text": "one\r\ntwo\ud800", "page_idx": 1}], ["", "one\ntwo\ufffd"]),
    ],
)
def test_chunks_become_pages(content, expected):
    chunks = read_chunk_file(json.dumps(content), lines=False)
    assert (texts(chunks), chunks.error) == (expected, None)


def test_an_invalid_escape_is_located_and_its_whole_file_is_damaged():
    chunks = read_chunk_file('[{"text": "sound"},\n {"text": "by\\Person_1 in C:\\\\x"}]', lines=False)
    assert "line 2, column 14" in chunks.error and "\\Person_1" in chunks.error
    assert texts(chunks) == ["sound", "by\nPerson_1 in C:\\x"]
    assert [[(d.kind, d.first_line, d.last_line) for d in page.damage] for page in chunks.pages] == [
        [("broken_chunk", 1, 1)],
        [("broken_chunk", 1, 2)],
    ]


def test_in_jsonl_only_the_broken_line_is_damaged():
    chunks = read_chunk_file('{"text": "one"}\n\n{"text": "cut sho\n{"text": "three"}\n', lines=True)
    assert "line 3" in chunks.error
    assert texts(chunks) == ["one", "cut sho", "three"]
    assert [bool(page.damage) for page in chunks.pages] == [False, True, False]


def test_text_after_an_unescaped_quotation_mark_is_kept():
    assert "very rich" in texts(read_chunk_file('{"text": "the "very rich" ore"}', lines=False))[0]


@pytest.mark.parametrize("content", ['{"rows": [1, 2]}', "[" * 100_000, "9" * 5000])
def test_a_file_without_chunks_says_so(content):
    assert read_chunk_file(content, lines=False).error


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'[]{}",:\\\n u', '"text"', '"page"', "2", "ore"])).map("".join), st.booleans())
def test_any_text_gives_numbered_pages_or_an_error(content, lines):
    chunks = read_chunk_file(content, lines)
    assert chunks.pages or chunks.error
    assert [page.page for page in chunks.pages] == list(range(1, len(chunks.pages) + 1))
    assert all(d.last_line <= page.reading.text.count("\n") + 1 for page in chunks.pages for d in page.damage)


def test_a_chunk_without_a_page_does_not_renumber_the_others():
    text = '[{"page": 1, "text": "one"}, {"page": null, "text": "loose"}, {"page": 3, "text": "three"}]'
    pages = read_chunk_file(text, lines=False).pages
    assert [page.reading.text for page in pages] == ["one", "", "three", "loose"]
