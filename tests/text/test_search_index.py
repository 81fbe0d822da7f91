import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.text.keyed import keyed_text, text_key
from pdfassay.text.search import PhraseSearch, SearchIndex


def test_the_index_finds_what_a_scan_finds():
    chance = random.Random(1)
    text = "".join(chance.choices("abcé", k=600_001))
    index = SearchIndex([text[:1001], text[1001:]])
    for length in (6, 7, 8, 11, 40):
        for start in (0, 995, len(text) - length, *chance.sample(range(len(text) - length), 3)):
            key = text[start : start + length]
            expected = [found.start() for found in re.finditer(f"(?={key})", text)]
            assert list(index.find(key)) == expected
            assert list(index.find(key, start + 1)) == [at for at in expected if at > start]


def test_phrases_are_found_as_whole_words():
    found = PhraseSearch(["419", "4holes"]).find(keyed_text("141.95, 41.9% and 4\nHoles"))
    assert [key for key, _, _ in found] == ["419", "4holes"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("aBR\u20dd1 .-\n`é\u0301\xad²½ﬁİßΣ“中\u0e4d\u0e32", max_size=12))
def test_the_quick_key_is_the_key(text):
    assert text_key(text) == keyed_text(text).key
