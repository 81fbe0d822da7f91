"""Putting readings together, and holding one against another."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.layout.arrange import lay_out
from pdfassay.ocr.compare import fill_unmapped
from pdfassay.ocr.mending import additions, mended
from pdfassay.ocr.model_output import check_model_output
from pdfassay.ocr.records import Candidate, Scan
from pdfassay.ocr.rows import in_rows
from pdfassay.page.edits import Patch
from pdfassay.page.model import Reading, Words

PAGE = [
    "The main vein strikes north and dips steeply towards the western ridge.",
    "Hole seven crossed this vein at a depth of 310 feet below the tunnel,",
    "where the core held 4.75 per cent of copper and traces of silver.",
]


def words_of(lines, top=0, confidence=95.0):
    text, boxes, numbers = [], [], []
    for number, line in enumerate(lines):
        left = 0
        for word in line.split():
            text.append(word)
            boxes.append((left, top + 12 * number, left + 5 * len(word), top + 12 * number + 10))
            numbers.append(number)
            left += 5 * len(word) + 3
    return Words(text, np.array(boxes, np.float32), np.array(numbers, np.int32), np.full(len(text), confidence, "f"))


def read(lines, source="ocr", **options):
    return lay_out(words_of(lines, **options), source)


def listed(candidate, kind):
    return [candidate.reading.text[one.start : one.end] for one in candidate.damage if one.kind == kind]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.dictionaries(st.integers(0, 3), st.booleans()))
def test_patches_leave_every_other_line_and_every_span_right(places):
    patches = [
        Patch(line + 1, read([f"new {line}7"], confidence=85), line < 3 and swap) for line, swap in places.items()
    ]
    whole = mended(Candidate(replace(read(PAGE, "text_layer"), confidences=None)), patches)
    text, gone = whole.reading.text, {patch.line - 1 for patch in patches if patch.replaces}
    assert [line for line in text.split("\n") if "new" not in line] == [PAGE[n] for n in range(3) if n not in gone]
    assert [text[start:end] for start, end in whole.reading.spans] == text.split()
    assert len(whole.reading.boxes) == len(whole.reading.spans)
    assert listed(whole, "unconfirmed_number") == [f"{line}7" for line in sorted(places)]


def test_a_line_that_the_layer_has_in_another_place_is_not_added_again():
    scan = Scan(words_of([PAGE[0], "A line that was missed altogether."], top=100))
    assert [(patch.line, patch.reading.text) for patch in additions(read(PAGE), scan)] == [
        (4, "A line that was missed altogether.")
    ]


def test_only_unmapped_glyphs_are_filled_and_never_with_a_digit():
    layer = read(["the \ufffdnal ro\ufffdk held 4.7\ufffd5 tons of s\ufffdhist"], "text_layer")
    filled = fill_unmapped(layer, read(["tbe final rock held 4.755 tons of schisl"]))
    assert filled.text == "the final rock held 4.7\ufffd5 tons of schist"
    assert [filled.text[start:end] for start, end in filled.spans] == filled.text.split()


def test_columns_of_cells_become_rows_and_columns_of_prose_do_not():
    def side_by_side(left, right):
        words = words_of([*left, *right])
        words.boxes[words.lines >= len(left)] += np.array((400, -12 * len(left)) * 2, np.float32)
        return words

    assert in_rows(side_by_side("abc", "123"), 5).text == list("a1b2c3")
    assert in_rows(side_by_side(PAGE, PAGE), 5).text == " ".join(PAGE * 2).split()


def vouched(lines, witness=PAGE):
    return check_model_output(Reading("\n".join(lines), "ocr"), [read(witness)] if witness else [], 0.6)


def test_a_faithful_reading_passes_without_damage():
    candidate = vouched(PAGE)
    assert (candidate.unchecked, candidate.damage, candidate.reasons) == (False, (), ())


@pytest.mark.parametrize("number", ["4.15", "47.5", "-4.75", "310"])
def test_a_number_is_not_confirmed_by_a_like_one_or_by_one_elsewhere(number):
    assert listed(vouched([*PAGE[:2], PAGE[2].replace("4.75", number)]), "unconfirmed_number") == [number]


@pytest.mark.parametrize(
    "line", ["The owners expect a handsome profit within the year.", PAGE[0].replace("vein", "vein never")]
)
def test_an_invented_line_or_negation_is_damage(line):
    assert listed(vouched([line, *PAGE[1:]] if "never" in line else [*PAGE, line]), "damaged_line") == [line]


def test_a_line_is_confirmed_only_as_often_as_it_is_printed():
    candidate = vouched(PAGE + PAGE[:1] * 6)
    assert (listed(candidate, "damaged_line"), candidate.unchecked) == (PAGE[:1] * 6, True)


def test_the_text_of_another_page_or_of_a_part_is_rejected():
    assert vouched(["Water for a mill can be taken from the creek in all but the driest months."]) is None
    assert vouched(PAGE[:1]) is None


def test_a_reading_that_no_ocr_can_check_never_passes():
    candidate = vouched(PAGE, witness=None)
    assert candidate.unchecked
    assert listed(candidate, "unconfirmed_number") == ["310", "4.75"]
