"""Columns under the spoilings of OCR, doubt, and the wide spaces of prose."""

import numpy as np
import pytest
from layout.made_pages import HEIGHT, LEFT, RIGHT, TABLE, across, cells, column, flat, table, text_of, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.gutter_score import Slab, features_of, log_odds
from pdfassay.layout.line_numbers import with_line_numbers
from pdfassay.layout.pieces import Piece
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.structure import describe
from pdfassay.page.reasons import Reason

COLUMNS = column(LEFT, 50, 100) + column(RIGHT, 250, 100)


def ragged(lines, seed=0):
    """As a layer has them that sets each word in narrower type than the print's, in a line of its own."""
    words = words_of(lines)
    random = np.random.default_rng(seed)
    words.boxes[:, 2] -= random.uniform(0.1, 0.35, len(words.text)) * (words.boxes[:, 2] - words.boxes[:, 0])
    words.boxes += random.uniform(-0.3, 0.3, words.boxes.shape).astype(np.float32)
    words.lines = np.arange(len(words.text), dtype=np.int32)
    return words


@pytest.mark.parametrize("order", [list, across])
@pytest.mark.parametrize("seed", range(4))
def test_columns_under_a_ragged_layer_are_read_down_with_single_spaces(order, seed):
    reading = lay_out(ragged(order(COLUMNS), seed), "text_layer")
    assert flat(reading.text) == f"{LEFT} {RIGHT}"
    assert "  " not in reading.text
    assert not len(reading.unordered)


def test_a_river_of_spaces_that_the_engine_read_down_is_no_gutter():
    lines = [(50, 100, "the party reached the valley"), (50, 112, "and then went on towards the")]
    lines += [(185, 100, "early in the month of June,"), (185, 112, "falls, where a camp was made")]
    lines += column(LEFT, 50, 124, 60)
    assert text_of(lines).split("\n")[:2] == [f"{lines[n][2]} {lines[n + 2][2]}" for n in (0, 1)]


def test_a_word_that_reaches_the_next_column_does_not_end_the_gutter():
    words = words_of(across(COLUMNS))
    words.boxes[words.lines.searchsorted(9) - 1, 2] = 249
    assert flat(lay_out(words, "ocr").text) == f"{LEFT} {RIGHT}"


def test_a_byline_over_the_second_column_does_not_split_a_sentence():
    start, end = LEFT + " Beyond the dykes the ground rises steeply and without a break to", "the pass. " + RIGHT
    page = [*column(start, 50, 100), *column(end, 250, 118), (250, 100, "by the chief of the party")]
    assert f"{start} the pass." in flat(text_of(page))


def test_headings_side_by_side_do_not_part_columns_that_were_read_across():
    page = [*COLUMNS, (50, 262, "Granite"), (250, 262, "Veins"), *column(LEFT, 50, 286), *column(RIGHT, 250, 286)]
    assert flat(text_of(across(page))) == f"{LEFT} Granite {LEFT} {RIGHT} Veins {RIGHT}"


def test_stories_one_above_the_other_are_read_in_turn():
    page = COLUMNS + column(RIGHT, 50, 280) + column(LEFT, 250, 280)
    assert flat(text_of(page)) == f"{LEFT} {RIGHT} {RIGHT} {LEFT}"


def test_the_first_column_follows_the_title_though_the_engine_gave_a_byline():
    title, byline = "Report of the field season in the upper valley and on its ridges", "By the chief of the party"
    page = [*column(LEFT, 50, 112), (50, 76, title), (250, 100, byline), *column(RIGHT, 250, 112)]
    assert flat(text_of(page)) == f"{title} {LEFT} {byline} {RIGHT}"


@pytest.mark.parametrize(("odds", "doubted"), [(-2, False), (-1, True), (1, True), (2, False)])
def test_lines_are_listed_where_the_score_is_close(odds, doubted):
    page = [(50, 60, "Report of the field season in the upper valley and on its ridges"), *across(COLUMNS)]
    reading = lay_out(words_of(page), "ocr", judge=lambda slabs: odds if log_odds(slabs) > 0 else -9)
    (structure,) = describe([reading], [None], StructureSettings())
    found = [(one.first_line, one.last_line) for one in structure.damage if one.kind == Reason.DOUBTFUL_ORDER]
    assert found == [(3, len(reading.lines))] * doubted


def test_a_close_score_for_a_table_inside_a_gutter_is_a_doubt_too():
    page = across(COLUMNS + column(LEFT, 50, 280) + column(RIGHT, 250, 280))
    assert len(lay_out(words_of(page), "ocr", judge=lambda slabs: -1).unordered) == len(words_of(page).text)


def test_a_close_score_is_no_doubt_where_the_engine_read_the_same_columns():
    assert not len(lay_out(words_of(COLUMNS), "ocr", judge=lambda slabs: 1).unordered)


def test_a_close_score_is_no_doubt_about_a_table():
    rows = [[f"Northern claim block number {n}", f"Held under option until {1990 + n}"] for n in range(12)]
    assert not len(lay_out(words_of(table(rows, 50, 100, 200)), "ocr", judge=lambda slabs: -1).unordered)


def test_ruling_lines_show_that_columns_of_sentences_are_a_table():
    lines = [
        line for y in range(100, 400, 48) for x, text in ((50, LEFT), (250, RIGHT)) for line in column(text, x, y)[1:4]
    ]
    rules = np.array([(45, y + 4, 440, y + 4) for y in range(100, 450, 48)], np.float32)
    words = words_of(lines)
    odds = []
    for known in (None, rules):
        lay_out(words, "text_layer", known, judge=lambda slabs: odds.append((len(slabs), log_odds(slabs))) or 9)
    plain, ruled = (score for slabs, score in odds if slabs == max(odds)[0])
    assert ruled < plain - 3
    assert lay_out(words, "text_layer", rules).text.split("\n")[0].endswith("when the water had")


def test_the_features_of_a_strip():
    """The weights were fitted to these measures, and mean nothing if one changes."""
    offsets = [(0, 0), (0, 0), (0, 1), (0, 2), (2, 0), (4, 0), *[(0, 0)] * 7]  # of the right side's margin and baseline
    order = [*range(6), *range(12, 19)], [*range(6, 12), *range(19, 26)]
    left = [[Piece(0, 100, 12 * n, 10, first, first + 1, "some words")] for n, first in enumerate(order[0])]
    right = [
        [Piece(115 + x, 215, 12 * n + y, 10, first, first + 1, "More words")]
        for n, (first, (x, y)) in enumerate(zip(order[1], offsets, strict=True))
    ]
    slab = Slab(0, 13, 0, left=left, right=right, pairs=list(zip(left, right, strict=True)))
    found = features_of([slab])
    assert (found.straight, found.flush, found.switches) == pytest.approx((11 / 13, 12 / 13, 1 / 12))
    assert (found.narrowness, found.most_running, found.one_pass) == pytest.approx((0.5 / 13, 13 / 14, 0))
    assert found.read_down == pytest.approx(np.log(14) * 13 / 14 / 2)
    for row in right:
        row[0].height = 4
    assert features_of([slab]).sizes == 0.5


def test_a_gutter_of_less_than_a_height():
    lines = [
        (x, 100 + 12 * n, f"{side}{n:02} and then word after word")
        for x, side in ((50, "l"), (187, "r"))
        for n in range(14)
    ]
    assert [line.split()[0] for line in text_of(lines).split("\n") if line] == [line[2].split()[0] for line in lines]


def test_a_newspapers_eight_columns():
    lines = [line for n in range(8) for line in column(LEFT, 20 + 170 * n, 100, 30)]
    assert flat(text_of(lines)) == " ".join([LEFT] * 8)


def test_a_table_under_columns_that_were_read_across_keeps_its_rows():
    rows = [*TABLE, *TABLE[1:], *TABLE[1:]]
    assert cells(text_of(across(COLUMNS + table(rows, 50, 280, 105))))[-10:] == rows


@pytest.mark.parametrize(
    ("words", "gap", "drop", "is_prose"),
    [
        (["the well was", "dry in June and", "then filled"], 2.6, 12, True),
        (["the well was", "dry in June and", "then filled"], 3.5, 12, False),
        (["the well was", "dry in June and", "then filled"], 2.6, 26, True),
        (["the well was", "dry in June and", "then filled"], 2.6, 45, False),
        (["Upper Valley", "Grey Granite", "Depth in Feet"], 2.6, 12, False),
        (["The Upper Ford", "of the Grey River", "was Dry"], 2.6, 12, True),
    ],
)
def test_wide_spaces_in_prose_and_the_gaps_of_a_row(words, gap, drop, is_prose):
    lines, x = [], 50
    for piece in words:
        lines.append((x, 100, piece))
        x = words_of(lines).boxes[-1, 2] + gap * HEIGHT
    assert ("  " not in text_of(lines + column(LEFT, 50, 100 + drop, 70))) == is_prose


def spaced(first, second, gap, y):
    return [(50, y, first), (words_of([(50, y, first)]).boxes[-1, 2] + gap * HEIGHT, y, second)]


@pytest.mark.parametrize(("gap", "is_space"), [(2.5, True), (3.5, False)])
def test_typed_sentences_are_one_line_though_their_spaces_stand_under_each_other(gap, is_space):
    lines = spaced("the well was dry in June.", "It was filled in with sand", gap, 100)
    lines += spaced("and then left until July.", "Water rose in the other one", gap, 112)
    assert ("  " not in text_of(lines + column(LEFT, 50, 124, 60))) == is_space


@pytest.mark.parametrize(("gap", "is_space"), [(1.7, True), (2.5, False)])
def test_one_wide_space_inside_a_sentence(gap, is_space):
    lines = spaced("the well was dry in June", "and was filled in with sand", gap, 100)
    lines += spaced("and then left until July", "when water rose in the other", gap, 112)
    assert ("  " not in text_of(lines + column(LEFT, 50, 124, 60))) == is_space


def test_a_caption_has_single_spaces():
    assert text_of(spaced("Table 3", "Grades Of The Holes", 2.5, 70) + table(TABLE, 50, 100)).startswith(
        "Table 3 Grades"
    )


def test_close_cells_of_words_stay_cells_where_they_line_up():
    rows = [["coarse granite", f"{word} and partly altered"] for word in ("grey", "pink", "white")]
    text = text_of([(50, 88, "the rocks that were met in the three pits are"), *table(rows, 50, 100, 86)])
    assert cells(text)[1:] == rows


@pytest.mark.parametrize("marker", ["•", "(a)", "1."])
def test_a_list_is_no_table(marker):
    rows = [[marker, "Samples were taken from each pit"]] * 3
    assert text_of(table(rows, 50, 100, 40)).split("\n") == [" ".join(row) for row in rows]


def test_a_numbered_heading_is_one_line_but_a_numbered_row_is_not():
    assert text_of([(50, 80, "2.1"), (100, 80, "Geology"), *column(LEFT, 50, 100)]).startswith("2.1 Geology\n")
    rows = [["2.1", "Granite"], ["2.4", "Gneiss"], ["3.0", "Basalt"]]
    assert cells(text_of(table(rows, 50, 100) + table(TABLE, 50, 200)))[:3] == rows


def test_a_formulas_number_that_the_engine_gave_within_the_next_column_does_not_end_the_columns():
    above, below = column(LEFT, 50, 100), column(LEFT, 50, 320)
    left = [*above, (50, 264, "A regression of the type"), (100, 288, "P=bQ"), *below]
    beside = column(RIGHT, 250, 264)[:3]
    right = [*column(RIGHT, 250, 100), *beside[:2], (215, 288, "(1)"), beside[2], *column(RIGHT, 250, 320)]
    text = flat(lay_out(words_of(left + right), "ocr").text)
    assert text.rindex("narrow dykes") < text.index("Work on the western")


def test_the_heading_of_text_under_two_columns_follows_both():
    first, second = column(f"{LEFT} Some of these", 50, 100), column(f"dykes hold pyrite. {RIGHT}", 250, 100)
    y = max(first[-1][1], second[-1][1]) + 24
    under = [(50, y, "Results"), *column(LEFT, 50, y + 12, 76)]
    assert flat(text_of([*first, *under, *second])) == f"{LEFT} Some of these dykes hold pyrite. {RIGHT} Results {LEFT}"


def test_numbered_pages_side_by_side_are_read_one_after_the_other():
    lines = [
        (x, y, str(n)) for at, (_, y, _) in enumerate(column(LEFT, 0, 100)) for x, n in ((20, at + 1), (270, at + 1))
    ]
    reading = lay_out(
        with_line_numbers(words_of(across([*lines, *column(LEFT, 50, 100), *column(RIGHT, 300, 100)]))), "ocr"
    )
    assert flat(reading.text).startswith(f"{LEFT} {RIGHT} 1 ")
