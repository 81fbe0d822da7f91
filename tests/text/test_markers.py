import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import DocumentError
from pdfassay.text.markers import join_pages, make_servable, marked_numbers, split_pages

PIECES = ["=== page 2 ===", "===", " page ", "PAGE", "7", "\n", "\r", "\f", "\x85", "\u2028", "\x00", " ", "ore", "="]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


@seeded
@given(st.lists(texts, min_size=1, max_size=5))
def test_no_text_can_pass_for_a_marker(pages):
    servable = [make_servable(page) for page in pages]
    served = join_pages(servable)
    assert [len(page) for page in servable] == [len(page) for page in pages]
    assert marked_numbers(served) == list(range(1, len(pages) + 1))
    assert len(re.findall(r"=== page \d+ ===", served)) == len(pages)
    assert served.splitlines() == served.split("\n")[:-1]
    assert [page.strip() for page in split_pages(served, 10)[0]] == [page.strip() for page in servable]


@seeded
@given(texts)
def test_splitting_loses_no_word_or_refuses(text):
    try:
        pages, _ = split_pages(text, 1000)
    except DocumentError as error:
        assert error.status in ("corrupt", "too_large")
    else:
        assert "\n".join(pages).count("ore") == text.count("ore")


@pytest.mark.parametrize(
    ("text", "pages", "unmarked"),
    [
        ("one page", ["one page"], []),
        ("a\n\fb\n\f", ["a", "b"], []),
        ("a\f\f\fd", ["a", "", "", "d"], []),
        ("a\f\f", ["a", ""], []),
        ("=== page 1 ===\n  a\n===  Page 2  === \nb\n", ["  a", "b"], []),
        ("Title\n=== page 1 ===\na", ["Title\na"], []),
        ("a\n=== page 2 ===\nb", ["a", "b"], []),
        ("=== page 1 ===\na\n=== page 3 ===\nc", ["a", "", "c"], [2]),
        ("=== page 1 ===\na\n\f=== page 2 ===\nb\n\f", ["a", "b"], []),
        ("=== page 1 ===\na\n\f\n=== page 2 ===\nb", ["a", "b"], []),
        ("a\n=== page 9 ===\nb\fc\f", ["a\n=== page 9 ===\nb", "c"], []),
        ("=== page 1 ===\na\fb\n=== page 2 ===\nc", ["a\nb", "c"], []),
    ],
)
def test_supplied_text(text, pages, unmarked):
    assert split_pages(text, 10) == (pages, unmarked)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("=== page 2 ===\n=== page 2 ===", "corrupt"),
        ("=== page 0 ===\na", "corrupt"),
        ("a\n=== page 5 ===\nb", "corrupt"),
        ("=== page 999999999 ===", "too_large"),
        ("\f" * 11, "too_large"),
    ],
)
def test_unclear_or_huge_page_numbers_are_refused(text, status):
    with pytest.raises(DocumentError) as raised:
        split_pages(text, 10)
    assert raised.value.status == status


def test_no_code_steers_a_terminal_or_turns_a_number_round():
    assert make_servable("\x1b[2J\u202e1250\f\u202bא\u202c") == "\ufffd[2J\ufffd1250 \u202bא\u202c"
