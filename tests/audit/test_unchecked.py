"""A page that passes says what could not be checked on it."""

import pytest
from audit_pages import MARKDOWN, PAGE, PROSE, TABLE, as_markdown, changed, compare_page, found, reference

from pdfassay.page.model import Surface

DRAWN = Surface(612, 792, drawn=True)
FORMULA = f"{PAGE}\n\nThe load is a b / c here."


@pytest.mark.parametrize(
    ("markdown", "page", "unchecked"),
    [
        (MARKDOWN, {}, []),
        (f"{MARKDOWN}\n\n![map](map.png)", {"surface": DRAWN}, []),
        (changed(MARKDOWN, "Passengers were", "* Passengers were"), {}, []),
        (MARKDOWN, {"language": "fi"}, []),
        (MARKDOWN, {"source": "ocr"}, ["scan"]),
        (MARKDOWN, {"source": "supplied"}, ["supplied_text"]),
        (f"{as_markdown(PROSE)}\n\n{TABLE}", {}, ["table_as_lines"]),
        (MARKDOWN + "\n\nThe load is $\\frac{a}{b c}$ here.", {"text": FORMULA}, ["formula"]),
        (changed(MARKDOWN, "| 1.5", "| 1.5†"), {}, ["signs"]),
        (f"{MARKDOWN}\n\n![A map of the four landings](map.png)", {"surface": DRAWN}, ["picture_description"]),
        (f"{MARKDOWN}\n\n[Figure: four landings]", {"surface": DRAWN}, ["picture_description"]),
        (f"{as_markdown(TABLE)}\n\n{as_markdown(PROSE)}", {"language": "fi"}, ["no_negation_list"]),
    ],
)
def test_a_pass_names_what_was_not_checked(markdown, page, unchecked):
    verdict = compare_page(markdown, reference(**page))
    assert (verdict.status, verdict.unchecked) == ("Pass", unchecked)


def test_a_heading_row_that_repeats_like_a_running_head_may_not_lose_a_word():
    table = changed(TABLE, "Landing        Crossings  Passengers  Delay", "Site           Runs       Pax         Lag")
    page = reference(table, furniture=[1])
    assert found(as_markdown(table), page) == ("Pass", [])
    assert found(changed(as_markdown(table), "Pax", ""), page) == ("Fail", [("omission", "Pax", "")])


def test_a_formula_without_markup_may_have_its_letters_in_any_order():
    page = reference(f"{PROSE}\n\nThe load is R(x , y ) U(x , y )\nH H H H\n\n{TABLE}")
    markdown = changed(MARKDOWN, "other work.", "other work.\n\nThe load is R(xH, yH) U(xH, yH)")
    verdict = compare_page(markdown, page)
    assert (verdict.status, verdict.unchecked) == ("Pass", ["formula"])
    assert compare_page(changed(markdown, "yH", "yK"), page).status == "Fail"
