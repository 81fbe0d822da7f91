"""Lines on either side of each limit by which words become pieces, cells and rows."""

import numpy as np
import pytest
from layout.made_pages import HEIGHT, LEFT, LETTER, SPACE, cells, column, table, text_of, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.grid import align
from pdfassay.layout.pieces import Piece, find_breaks
from pdfassay.layout.spaces import is_one_line
from pdfassay.layout.upright import OBLIQUE, quarter_turns, straightened
from pdfassay.page.model import Role


def spaced(words, gaps, y=100, x=50):
    """One line, with these gaps between its words, in heights."""
    line = []
    for word, gap in zip(words, [*gaps, 0], strict=True):
        line.append((x, y, word))
        x += LETTER * len(word) - (LETTER - SPACE) * word.count(" ") + gap * HEIGHT
    return line


def piece_ends(lines):
    words = words_of(lines)
    return [
        word for word, ends in zip(words.text, find_breaks(words.text, words.boxes, words.lines), strict=True) if ends
    ]


@pytest.mark.parametrize(("gap", "text"), [(0.2, "銅鉱脈"), (0.4, "銅 鉱脈")])
def test_ocr_words_of_an_unspaced_script_are_joined_where_they_touch(gap, text):
    assert text_of(spaced(["銅", "鉱脈"], [gap])) == text


@pytest.mark.parametrize(
    ("gaps", "ends"),
    [((0.43, 0.27), []), ((0.6, 0.66), []), ((0.6, 0.27), ["one"]), ((0.6, 0.62), []), ((0.6, 0.72), ["one", "two"])],
)
def test_a_wide_space_ends_a_piece_unless_its_line_is_evenly_stretched(gaps, ends):
    line = spaced(["one", "two", "three"], gaps, y=400)
    assert piece_ends([*column(LEFT, 50, 100, 900), *line])[1:-1] == ends


@pytest.mark.parametrize(("shift", "is_parted"), [(0.3, True), (0.6, False)])
def test_crowded_numbers_are_parted_on_the_edges_of_their_columns(shift, is_parted):
    rows = table([["1.5", "2.5"]] * 4, 100, 100, 38)
    assert ("10001.5" in piece_ends([*rows, (80 + shift, 148, "10001.5 10002.5")])) == is_parted


@pytest.mark.parametrize(("label", "count"), [("iii:", 1), ("Granite:", 2)])
def test_only_a_short_mark_before_a_phrase_is_a_bullet(label, count):
    lines = [part for n in range(3) for part in spaced([label, "Coarse Grey Rock With Dykes"], [1.5], 100 + 12 * n)]
    assert [len(row) for row in cells(text_of(lines))] == [count] * 3


@pytest.mark.parametrize(("gap", "count"), [(0.7, 1), (1.1, 2)])
def test_short_pieces_are_cells_under_a_line_that_spans_them(gap, count):
    assert len(cells(text_of([(50, 88, "Northern claim block"), *spaced(["Zone", "Rock"], [gap])]))[1]) == count


@pytest.mark.parametrize(("shift", "count"), [(0.25, 2), (0.5, 1)])
def test_a_narrow_gap_parts_cells_where_it_goes_on_in_the_next_row(shift, count):
    lines = spaced(["Zone A Ore", "Grey Rock"], [0.7]) + spaced(
        ["Zone B Ore", "Pale Rock"], [0.7], 112, 50 + shift * HEIGHT
    )
    assert len(cells(text_of(lines))[0]) == count


def gapped(number, shift):
    return [
        Piece(50, 150, 12 * number, 10, 0, 1, "the party went"),
        Piece(165 + shift, 300, 12 * number, 10, 1, 2, "on up"),
    ]


@pytest.mark.parametrize(
    ("shifts", "is_prose"), [((1, 1), False), ((2, 2), True), ((9, 0, 0), False), ((9, 9, 9, 0, 0), True)]
)
def test_a_gap_in_prose_is_between_cells_if_near_rows_line_up_with_it(shifts, is_prose):
    whole = [Piece(50, 300, 0, 10, 0, 1, "a line without a gap")]
    rows = [whole, *(gapped(number, shift) for number, shift in enumerate((0, *shifts), 1))]
    assert is_one_line(rows, 1) == is_prose


@pytest.mark.parametrize(("lines", "count"), [(5, 1), (9, 2)])
def test_many_lone_lines_end_a_grid(lines, count):
    rows = [["Hole", "Grade"]] * 2 + [["Lost in the flood of June"]] * lines + [["Pit", "Depth"]] * 2
    reading = lay_out(words_of(table(rows, 50, 100)), "ocr")
    assert sum(block.role == Role.TABLE for block in reading.blocks) == count


def test_an_indented_label_keeps_its_indent():
    assert (
        text_of([*table([["Ore", "1.5"], ["", "2.5"]], 50, 100, 90), (60, 112, "Gold")]).split("\n")[1][:6] == "  Gold"
    )


def test_long_cells_start_together_even_if_they_end_together():
    rows = [
        [[Piece(0, 20, 0, 10, 0, 1, "Hole")], [Piece(left, 200, 0, 10, 1, 2, "x" * length)]]
        for left, length in ((101, 18), (102, 22), (103, 20))
    ]
    assert len(set(align(rows, ["\n"] * 3)[1::2])) == 1


def first_cell(label, value_x, indent=0):
    """That of a row whose label is wrapped into these lines."""
    lines = [(50 + indent * (n > 0), 112 + 12 * n, line) for n, line in enumerate(label)]
    lines += [(50, 100, "Zone"), (value_x, 100, "Tons"), (value_x, lines[-1][1], "12.5")]
    return cells(text_of(sorted(lines, key=lambda line: line[1])))[1][0]


@pytest.mark.parametrize(("x", "is_whole"), [(150, True), (175, False)])
def test_a_label_wraps_only_from_a_line_that_was_full(x, is_whole):
    assert (first_cell(["Ore milled in", "the year"], x) == "Ore milled in the year") == is_whole


@pytest.mark.parametrize(("indent", "is_whole"), [(10, True), (22, False)])
def test_the_lines_of_a_label_share_an_edge(indent, is_whole):
    label = ["Ore milled in", "the full year"]
    assert (first_cell(label, 150, indent) == " ".join(label)) == is_whole


@pytest.mark.parametrize(("lines", "words", "is_whole"), [(4, 2, True), (7, 2, False), (2, 10, True), (2, 15, False)])
def test_a_cell_as_long_as_a_paragraph_keeps_its_lines(lines, words, is_whole):
    line = " ".join(["mine"] * words)
    label = [(50, 100 + 8 * n, line) for n in range(lines)]
    text = text_of([*label, (70 + 23 * words, 100, "12.5")])
    assert (text.count("\n") == 0) == is_whole


@pytest.mark.parametrize(("degrees", "turn"), [(82, 1), (72, OBLIQUE)])
def test_text_that_is_a_little_tilted_still_has_a_direction(degrees, turn):
    words = words_of([(50, 100, "Camp")])
    words.angles = np.array([degrees], np.float32)
    assert quarter_turns(words).tolist() == [turn]


def straightening(lines, slope, lean):
    """How far from level and from their margin the lines of a slanted page are left, in points."""
    words = words_of([(50, 100 + 12 * n, LEFT[:150]) for n in range(lines)])
    x, y = words.boxes[:, 0], words.boxes[:, 1]
    boxes = straightened(words.boxes + np.stack([lean * y, slope * x] * 2, axis=1), words.lines)
    first = boxes[words.lines == 0]
    return np.ptp(first[:, 1] + first[:, 3]) / 2, np.ptp(boxes[:: len(first), 0])


@pytest.mark.parametrize(("lines", "slope", "is_level"), [(5, 0.01, True), (3, 0.01, False), (9, 0.0015, True)])
def test_a_few_long_lines_show_even_a_slight_skew(lines, slope, is_level):
    assert (straightening(lines, slope, -slope)[0] < 0.5) == is_level


def test_a_margin_that_leans_under_level_lines_is_set_upright():
    assert straightening(18, 0.0005, 0.02)[1] < 0.5


def test_a_narrow_space_on_a_page_of_narrower_ones_is_a_space():
    tight = spaced(LEFT.split()[:12], [0.1] * 11)
    assert "one" not in piece_ends([*tight, *spaced(["one", "two"], [0.35], y=400)])


@pytest.mark.parametrize(("rows", "gap"), [(4, 0.15), (2, 0.27)])
def test_a_space_inside_a_number_parts_nothing_if_it_is_thin_or_the_rows_are_few(rows, gap):
    above = table([["1.5", "2.5"]] * rows, 100, 100, 35 + gap * HEIGHT)
    assert "10001.5" not in piece_ends([*above, *spaced(["10001.5", "10002.5"], [gap], 148, 80)])


def test_a_raised_word_stays_in_its_line():
    assert piece_ends([(50, 100, "vein"), (73, 96, "a"), (81, 100, "rock")]) == ["rock"]


def test_numbers_end_together_even_if_they_are_long():
    rows = [["Ore", "1,250,000.00"], ["Gold", "250,000.00"], ["Lead", "50,000.00"]]
    lines = [part for n, (a, b) in enumerate(rows) for part in ((50, 12 * n, a), (200 - LETTER * len(b), 12 * n, b))]
    assert len(set(map(len, text_of(lines).split("\n")))) == 1
