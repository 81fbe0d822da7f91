"""Cells whose place the print does not show are marked, and so is all that is made from them."""

from dataclasses import replace

import numpy as np
import pytest
from layout.made_tables import ASSAYS, Drawing, only, typed
from served import check, document, page

from pdfassay.api.frames import to_frame
from pdfassay.api.tables import table_frame
from pdfassay.export.cells import cell_rows
from pdfassay.export.markdown.chunks import cut_into_chunks
from pdfassay.export.markdown.document import page_markdown
from pdfassay.export.markdown.passages import passages_by_page
from pdfassay.export.rows import page_row
from pdfassay.page.model import Surface
from pdfassay.page.reasons import Reason

WRAPPED = [*ASSAYS[:3], ["Deepened hole in", "7.0", "9.5", "12.40"], ["the north"], ["DDH-04", "3.0", "4.5", "1.10"]]


def guessed(tables):
    table = only(tables)
    return {cell.text for cell in table.cells if table.is_guessed_in(*cell.spans[0])}


def test_rows_of_numbers_and_ruled_cells_are_plain():
    assert guessed(Drawing().rows(ASSAYS).tables()) == set()
    words = [["Zone", "Rock"], ["North side of\nthe falls", "Grey\ngranite"], ["South", "Till"]]
    assert guessed(Drawing().lattice(words, (70, 160, 250), step=32).tables()) == set()


def test_only_its_wording_says_which_row_a_line_between_two_belongs_to():
    assert guessed(Drawing().rows(WRAPPED).tables()) >= {"Deepened hole in the north", "12.40", "DDH-04"}
    assert guessed(Drawing().rows(WRAPPED).tables()).isdisjoint(ASSAYS[0] + ASSAYS[1])
    assert guessed(Drawing().rows(WRAPPED).level([211, 225, 239, 267], 70, 400).tables()) == set()


@pytest.mark.parametrize("rules", [[], [217, 265]])
def test_a_first_row_of_words_over_words_needs_a_rule_to_be_plainly_headings(rules):
    rows = [["North", "Granite", "Mapped"], ["South", "Till", "Seen"], ["East", "Basalt", "Drilled"]]
    drawing = Drawing().text(72, 180, "Table 1. Zones").rows(rows, step=24).level(rules, 70, 400)
    assert len(guessed(drawing.tables())) == (0 if rules else 9)


def test_headings_that_come_again_may_be_those_of_a_second_table():
    rows = [["Year", "Tons"] * 2, ["1920", "12.5", "1923", "7.5"], ["1921", "14.0", "1924", "8.0"]]
    assert "7.5" in guessed(Drawing().text(72, 180, "Table 1. Ore").rows(rows).tables())


@pytest.mark.parametrize("ruled", [False, True])
def test_a_heading_that_is_only_centred_on_its_columns_is_a_guess(ruled):
    drawing = (
        Drawing()
        .text(168, 184, "Depth in feet below the collar")
        .rows(ASSAYS)
        .level([197] * ruled, 160, 290)
        .level([260], 70, 400)
    )
    assert ("108.5" in guessed(drawing.tables()), "0.87" in guessed(drawing.tables())) == (not ruled, False)


def test_a_cell_that_runs_into_the_next_column_may_be_two():
    text = "Zone      Rock      Feet\nNorth     Granite   12\nSouthwest Till      7\nEast      Clay      3"
    assert guessed(typed(f"Table 1: Rocks\n\n{text}")[0].tables) == {"Southwest Till"}


def served_table(source):
    (found,) = typed("\n".join("".join(cell.ljust(20) for cell in row).rstrip() for row in WRAPPED))
    return replace(page(""), reading=replace(found.reading, source=source), tables=found.tables)


def chunks_of(*pages):
    return cut_into_chunks("a", [one for own in passages_by_page(document(*pages)) for one in own], 1000)


def test_cells_frames_chunks_and_anchors_name_a_guess():
    served = served_table("text_layer")
    cells = to_frame(cell_rows(document(served)))
    assert cells.trusted.all()
    assert cells.set_index("text").unchecked.fillna("")[["3.21", "12.40"]].tolist() == ["", "guessed_cell"]
    assert (2, 3) in table_frame(cells, "report", 1).attrs["unchecked"]
    assert [chunk.unchecked for chunk in chunks_of(served)] == [["guessed_cell"]]
    assert check("12.40", served, column="Grade").unchecked == "guessed_cell"
    assert page_row(served).unchecked == "guessed_cell"
    assert page_markdown(served, *passages_by_page([served])).startswith("<!-- Unchecked: guessed_cell -->\n\n|")
    assert check("12.40", served).unchecked is check("3.21", served, column="Grade").unchecked is None


def test_they_name_supplied_text_and_a_missing_word_list_too():
    served = served_table("supplied")
    served.score.reasons.append(Reason.NO_WORD_LIST)
    assert to_frame(cell_rows(document(served))).unchecked[0] == "no_word_list; supplied_text"
    assert chunks_of(served)[0].unchecked == ["guessed_cell", "no_word_list", "supplied_text"]
    verdict = check("3.21", served)
    assert (verdict.status, verdict.unchecked) == ("verified", "no_word_list; supplied_text")


@pytest.mark.parametrize(("confidences", "of_numbers"), [(np.empty(0), ""), (None, "scanned_numbers")])
def test_they_name_the_words_of_a_scan_and_numbers_that_were_not_held_against_it(confidences, of_numbers):
    served = replace(served_table("text_layer"), surface=Surface(600, 800, scanned=True))
    served.reading = replace(served.reading, confidences=confidences)
    unchecked = to_frame(cell_rows(document(served))).set_index("text").unchecked.fillna("")
    assert unchecked[["Grade", "3.21"]].tolist() == ["scanned_words", of_numbers]
    assert "scanned_words" in chunks_of(served)[0].unchecked
    assert check("Grade", served).unchecked == "scanned_words"


@pytest.mark.parametrize(
    ("image", "named"), [((50, 300, 120, 320), "pictures"), ((50, 20, 120, 60), None), ((50, 300, 500, 301), None)]
)
def test_a_page_names_a_picture_that_may_hold_text_but_not_a_logo_or_a_rule(image, named):
    served = replace(page("The vein is wide."), surface=Surface(600, 800, np.array([image], np.float32)))
    served.reading = replace(served.reading, source="text_layer")
    assert page_row(served).unchecked == named
    assert check("The vein is wide", served).unchecked is None
