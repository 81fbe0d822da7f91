import pytest
from served import document, page, verdict

from pdfassay.anchors.figure_checks import check_figures
from pdfassay.anchors.figures import SecondOccurrenceSearch
from pdfassay.page.model import Damage

QUOTE = "The ore averaged 41.9 per cent copper."
AGAIN = "Assays of the ore gave 41.9% copper."


def confirmed(quote, *pages):
    seconds = SecondOccurrenceSearch(verdict(quote, *pages).figures, 2)
    for served in document(*pages):
        seconds.add(served)
    return {figure.text: second.page for figure, second in seconds.found().items()}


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
        QUOTE,
        QUOTE.replace("The", "Tbe"),
        f"Summary of the work done in the year: {QUOTE}",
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


@pytest.mark.parametrize(("second", "found"), [(AGAIN, ["other"]), (QUOTE, [])])
def test_another_document_confirms_unless_it_copies_the_sentence(second, found):
    seconds = SecondOccurrenceSearch(verdict(QUOTE, QUOTE).figures, 2, elsewhere=True)
    for served in (*document(QUOTE), *document(second, name="other")):
        seconds.add(served)
    assert [second.document for second in seconds.found().values()] == found


def test_the_figures_of_a_missing_quote_are_listed_and_not_usable():
    (row,) = check_figures(verdict(QUOTE, AGAIN), {}, {})
    assert (row.figure, row.second_occurrence, row.usable) == ("41.9", None, False)
