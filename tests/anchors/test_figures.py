import pytest
from served import document, page, verdict

from pdfassay.anchors.figures import SecondOccurrences
from pdfassay.anchors.images import compare_readings
from pdfassay.anchors.outcomes import ImageResult, check_figures
from pdfassay.page.model import Damage

QUOTE = "The ore averaged 41.9 per cent copper."
AGAIN = "Assays of the ore gave 41.9% copper."


def confirmed(quote, *pages):
    seconds = SecondOccurrences(verdict(quote, *pages).figures, 2)
    for served in document(*pages):
        seconds.add(served)
    return {figure.text: sighting.page for figure, sighting in seconds.found().items()}


def test_figures_are_read_from_the_served_text():
    figures = verdict("-3 and 1 500 t in 1920-25", "At −3 and 1 500 t in 1920–25").figures
    assert [figure.text for figure in figures] == ["-3", "1 500", "1920", "25"]


def test_a_second_occurrence_needs_the_value_and_a_matching_context():
    assert confirmed(QUOTE, QUOTE, AGAIN) == {"41.9": 2}
    assert confirmed(QUOTE, f"{QUOTE} {AGAIN}") == {"41.9": 1}
    assert confirmed("shipped 1,525 tons", "The mill shipped 1,525 tons.", "It shipped 1525 tons.") == {"1,525": 2}


@pytest.mark.parametrize(
    "second",
    [
        "",
        "Assays of the ore gave 141.95% copper.",
        "Unemployment stood at 41.9 per cent.",
        "The copper ore lies 41.9 metres down.",
        page(AGAIN, quarantined=True),
        page(AGAIN, furniture=[1]),
        page(AGAIN, damage=[Damage("merged_columns", "", 1, 1)]),
    ],
)
def test_what_is_no_second_occurrence(second):
    assert confirmed(QUOTE, QUOTE, second) == {}


def test_a_small_number_needs_the_same_neighbour():
    quote = "Crews drilled 4 holes near the old shaft."
    assert confirmed(quote, quote, "See table 4 for the holes near the old shaft.") == {}
    assert confirmed(quote, quote, "The 4 holes at the shaft were dry.") == {"4": 2}


@pytest.mark.parametrize(("copies", "found"), [({}, ["other"]), ({"report": "same", "other": "same"}, [])])
def test_another_document_confirms_unless_it_is_a_copy(copies, found):
    seconds = SecondOccurrences(verdict(QUOTE, QUOTE).figures, 2, copies)
    for served in (*document(QUOTE), *document(QUOTE, name="other")):
        seconds.add(served)
    assert [sighting.document for sighting in seconds.found().values()] == found


@pytest.mark.parametrize(
    ("figure", "word", "readings", "expected"),
    [
        ("41.9", "(41.9%)", [("(41.9%)", 60)], ("agrees", "41.9")),
        ("41.9", "41.9", [("47.9", 95), ("41.9", 95)], ("agrees", "41.9")),
        ("41.9", "41.9", [("47.9", 95), ("47.9", 90), ("", 0)], ("disagrees", "47.9")),
        ("41.9", "41.9", [("47.9", 95), ("47.9", 60), ("47.9", 60)], ("unsure", "47.9")),
        ("41.9", "41.9", [("47.9", 95), ("44.9", 90), ("41.9", 20)], ("unsure", "47.9")),
        ("105", "105,", [("1.05,", 95)] * 3, ("disagrees", "1.05")),
        ("105", "105", [("1.05", 95), ("1.05", 95), ("1.05", 50)], ("unsure", "1.05")),
        ("1.05", "1.05", [("1,05", 95)] * 3, ("unsure", "1,05")),
        ("7", "≥7", [("27", 95)] * 3, ("unsure", "27")),
        ("1", "1-2", [("2-2", 95)] * 3, ("disagrees", "2")),
        ("2", "1-2", [("2-2", 95)] * 3, ("agrees", "2")),
    ],
)
def test_only_a_confident_repeated_reading_contradicts(figure, word, readings, expected):
    assert compare_readings(figure, word, readings, 80) == expected


def test_one_reading_is_enough_where_it_agrees():
    readings = iter([("41.9", 90), ("unread", 0)])
    compare_readings("41.9", "41.9", readings, 80)
    assert list(readings) == [("unread", 0)]


@pytest.mark.parametrize(
    ("image", "status", "usable"),
    [
        ("agrees", "verified", True),
        ("unsure", "verified", False),
        ("failed", "verified", False),
        ("disagrees", "damaged", False),
    ],
)
def test_the_image_decides_on_a_confirmed_figure(image, status, usable):
    judged = verdict(QUOTE, QUOTE, AGAIN)
    seconds = SecondOccurrences(judged.figures, 2)
    seconds.add(document(QUOTE, AGAIN)[1])
    (row,) = check_figures(judged, seconds.found(), {judged.figures[0]: ImageResult(image, "47.9")})
    assert (judged.check.status, row.second_occurrence, row.usable) == (status, True, usable)


def test_the_figures_of_a_missing_quote_are_listed_and_not_usable():
    (row,) = check_figures(verdict(QUOTE, AGAIN), {}, {})
    assert (row.figure, row.second_occurrence, row.usable) == ("41.9", None, False)
