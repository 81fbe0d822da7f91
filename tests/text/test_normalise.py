import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.text.normalise import fold, fold_text, normalise
from pdfassay.text.quantities import NUMBER, SPACED_NUMBER, value_of

TRICKY = st.text(" \n\t-\xad\xa0–−ﬁ…²₂’`e\u0301\u200bßİ.,019aZทํา\ufefb")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  inter-\n  national\xa0 trade ", "international trade"),
        ("so\xadft hy\xad\nphen", "soft hyphen"),
        ("“ﬁne” isn’t — e\u0301…", '"fine" isn\'t - é...'),
        ("non-\nIndian", "non-Indian"),
        ("1920-\n1925", "1920- 1925"),
        ("43\xad101 and \xad3", "43-101 and -3"),
        ("10² km² H₂O m²5", "10² km2 H2O m²5"),
        ("3 1 4 ½", "3 1 4 ½"),
        ("ทำ ทํา", "ทำ ทำ"),
    ],
)
def test_normalising(text, expected):
    assert normalise(text).text == expected


def test_offsets_lead_back_to_the_input():
    text = "The  ﬁrst Straße is inter-\n national."
    result = normalise(text, casefold=True)
    sources = [
        text[slice(*result.span(result.text.index(word), result.text.index(word) + len(word)))]
        for word in ("first", "strasse", "international")
    ]
    assert sources == ["ﬁrst", "Straße", "inter-\n national"]


@settings(derandomize=True, deadline=None)
@given(TRICKY | st.text(), st.booleans())
def test_every_character_has_an_ordered_source(text, casefold):
    result = normalise(text, casefold)
    assert len(result.text) == len(result.starts) == len(result.ends)
    assert all(0 <= start < end <= len(text) for start, end in zip(result.starts, result.ends, strict=True))
    assert list(result.starts) == sorted(result.starts)
    assert result.text == " ".join(result.text.split())
    assert fold(text).text == fold_text(text)


@settings(derandomize=True, deadline=None)
@given(st.text(" \n-.,0159a²"))
def test_numbers_survive(text):
    assert NUMBER.findall(normalise(text).text) == NUMBER.findall(fold_text(text))


def test_what_one_number_is():
    text = "-3, 1920-25, WFY-001, .5, No.7, 1,500.25 at 1:2,000 or 1.5e-3 (10²), 1½"
    expected = ["-3", "1920", "25", "001", ".5", "7", "1,500.25", "1:2,000", "1.5e-3", "10²", "1½"]
    assert NUMBER.findall(text) == expected
    assert SPACED_NUMBER.findall("1 500 000 t in 1995 200  300") == ["1 500 000", "1995", "200", "300"]
    assert list(map(value_of, ["1,500.5", "1 500", "0,500", "41,9"])) == ["1500.5", "1500", "0,500", "41,9"]
