"""What is marked on a page, in a quote and in a conversion."""

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.engines.mupdf.pages import read_page
from pdfassay.layout.arrange import lay_out
from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.report.causes import causes
from pdfassay.report.evidence import page_evidence
from pdfassay.report.markdown_view import finding_range, tables_in
from pdfassay.report.passages import crops_of, differing_words


def served(number, top, text, rotation=0):
    pdf = pymupdf.Document()
    page = pdf.new_page()
    page.insert_text((72, top), text)
    page.set_rotation(rotation)
    reading = lay_out(read_page(pdf, 1).words, "text_layer")
    return ServedPage("d", number, reading, None, Score("GOOD", False, 9, "en"), [], None, False)


def test_crop_of_a_quote_across_pages_has_the_differing_word():
    pages = [served(1, 400, "In its first full year of work the mill"), served(2, 300, "treated 8,400 tons of ore")]
    passage = "first full year of work the mill treated 8,400 tons"
    anchor = {"box_page": 1, "quote": passage.replace("8,400", "8,700"), "suggestion": passage}
    first, second = crops_of(anchor, pages)
    assert (first.view.page, first.faults, second.view.page) == (1, [], 2)
    assert second.faults == [pages[1].reading.box_of(8, 13)]


def test_quotation_marks_and_dashes_that_match_are_no_difference():
    quote, passage = "the “old” mill’s 1920–25 yield of 40", 'the "old" mill\'s 1920-25 yield of 46'
    marks = differing_words(quote, passage)
    assert [[text[a:b] for a, b in own] for text, own in zip((quote, passage), marks, strict=True)] == [["40"], ["46"]]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_sideways_page_is_turned_upright(rotation):
    page = served(1, 300, "The mill treated ore\nin its first year", rotation)
    assert (rotation + 90 * page_evidence(page)["turns"]) % 360 == 0


def test_every_damaged_place_is_listed():
    page = served(1, 300, "word")
    page.damage = [Damage.at(Reason.DAMAGED_WORD, page.reading, 0, 4)] * 1000
    assert len(page_evidence(page)["places"]) == 1000


def test_a_figure_explains_its_poor_text_and_no_cause_guesses_at_handwriting():
    fitting = [cause for cause in causes() if Reason.WORD_ERRORS in cause["reasons"]]
    assert [cause.get("figure", False) for cause in fitting] == [True, False]
    assert "handwriting" not in str(causes())


@pytest.mark.parametrize(
    "markdown",
    [
        "Above\n| a | b |\n|---|:-:|\n| 1 |  |\nBelow",
        "a | b\n--- | ---\n1 | |",
        "<table><tr><th>a</th><th colspan='1'>b</th></tr>\n<tr><td>1<td></tr></table> Below",
    ],
)
def test_tables_are_found_as_cells(markdown):
    (table,) = tables_in(markdown)
    cells = [[(markdown[cell.start : cell.end].strip(), cell.is_heading) for cell in row] for row in table.rows]
    assert cells == [[("a", True), ("b", True)], [("1", False), ("", False)]]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(["|", "\n", "-", " ", "a", "\\", "<table>", "</table>", "<tr>", "<td>", "</td>"])))
def test_cells_lie_in_order_within_their_tables(pieces):
    text = "".join(pieces)
    edges = [0]
    for table in tables_in(text):
        edges += [table.start, *(edge for row in table.rows for cell in row for edge in cell[:2]), table.end]
    assert [*edges, len(text)] == sorted([*edges, len(text)])


def test_context_tells_which_of_two_equal_numbers_a_finding_means():
    line = "The upper weir passed 40 cusecs in the spring of that year, while in autumn the outfall gave 40 at most."
    span = finding_range(line, (0, len(line)), "40", "while in autumn the outfall gave 40 at most.")
    assert span[0] == line.rindex("40")
