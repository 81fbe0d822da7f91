"""Pages on either side of each limit by which columns are found and put in order."""

import pytest
from layout.made_pages import LEFT, RIGHT, across, column, table, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.flow import in_flow, runs_on
from pdfassay.layout.gutters import Strip, find_sections
from pdfassay.layout.pieces import Piece


def pairs(middles, reach=0):
    """Rows of two columns that were read down. The left line of the third row reaches so far past the gutter."""
    return [
        [
            Piece(0, 110 + reach if n == 2 and reach else 100, y, 10, n, n + 1, "left"),
            Piece(110, 210, y, 10, 100 + n, 101 + n, "right"),
        ]
        for n, y in enumerate(middles)
    ]


def sections(rows, judge=lambda slabs: 1):
    """The first rows of the slabs of each stretch that is taken for columns."""
    found = find_sections(rows, Strip(101, 109, []), judge, lambda piece, x: None)
    return [[slab.start for slab in section.slabs] for section in found if section.log_odds > 0]


@pytest.mark.parametrize(("blank", "starts"), [(15, [0]), (24, [0, 4])])
def test_a_blank_line_across_both_columns_starts_a_slab(blank, starts):
    assert sections(pairs([0, 12, 24, 36, *range(36 + blank, 120, 12)])) == [starts]


@pytest.mark.parametrize(("reach", "count"), [(3, 1), (8, 2)])
def test_a_word_may_reach_only_a_little_into_the_next_column(reach, count):
    assert len(sections(pairs(range(0, 72, 12), reach))) == count


@pytest.mark.parametrize(("rows", "found"), [(3, []), (5, [[0]])])
def test_some_lines_of_columns_above_a_figure_are_judged_by_themselves(rows, found):
    def judge(slabs):
        return 1 if len(slabs) == 1 else -1

    assert sections(pairs([*range(0, 12 * rows, 12), 100, 112]), judge) == found


@pytest.mark.parametrize(("gap", "order"), [(24, "ACBD"), (40, "ABCD")])
def test_it_takes_more_than_a_blank_line_to_part_two_stories(gap, order):
    places = {"A": (50, 100), "B": (250, 100), "C": (50, 148 + gap), "D": (250, 148 + gap)}
    lines = [(x, y + 12 * n, f"{name} {LEFT[4:34]}.") for name, (x, y) in places.items() for n in range(5)]
    text = lay_out(words_of(lines), "ocr", judge=lambda slabs: 3).text
    assert "".join(dict.fromkeys(filter(str.isupper, text))) == order


@pytest.mark.parametrize(("rows", "is_cut"), [(20, False), (45, True)])
def test_narrow_columns_are_looked_for_where_the_engine_gave_them_far_apart(rows, is_cut):
    lines = sorted(table([["Ore", "Rock"]] * rows, 50, 100))
    assert lay_out(words_of(lines), "ocr", judge=lambda slabs: 3).text.startswith("Ore\nOre") == is_cut


@pytest.mark.parametrize(("columns", "odds", "most"), [(3, 3, 2), (12, -3, 6)])
def test_the_search_for_gutters_ends_with_a_long_one_or_after_a_few(columns, odds, most):
    judged = []
    lines = [line for n in range(columns) for line in column(LEFT, 200 * n, 100)]
    lay_out(words_of(lines), "ocr", judge=lambda slabs: judged.append(slabs) or odds)
    assert 0 < len(judged) <= most


@pytest.mark.parametrize(("running", "is_doubted"), [(1, False), (2, True)])
def test_a_close_score_is_a_doubt_only_where_sentences_run_on(running, is_doubted):
    lines = [
        (x, 100 + 12 * n, text[5:35].strip() if n < running else text[:30])
        for x, text in ((50, LEFT), (250, RIGHT))
        for n in range(3)
    ]
    assert bool(len(lay_out(words_of(across(lines)), "ocr", judge=lambda slabs: 0.5).unordered)) == is_doubted


@pytest.mark.parametrize(("height", "expected"), [(11.5, True), (13, False)])
def test_a_sentence_runs_on_only_in_about_the_same_type(height, expected):
    assert runs_on(Piece(0, 200, 0, 10, 0, 1, "and the"), Piece(0, 200, 12, height, 1, 2, "river")) == expected


@pytest.mark.parametrize(("lines", "order"), [(2, "A B C"), (4, "A C B")])
def test_a_sentence_runs_on_in_a_capital_only_between_bodies_of_text(lines, order):
    def region(name, x, y, first):
        return [[Piece(x, x + 150, y + 12 * n, 10, first + n, first + n + 1, f"{name} and the")] for n in range(lines)]

    regions = in_flow([region("A", 0, 0, 0), region("B", 0, 200, 50), region("C", 200, 400, lines)])
    assert " ".join(one[0][0].text[0] for one in regions) == order


@pytest.mark.parametrize(("rows", "is_cut"), [(4, False), (8, True)])
def test_it_takes_several_rows_of_scattered_words_to_suggest_a_gutter(rows, is_cut):
    lines = [(x, 100 + 12 * n, "granite") for n in range(rows) for x in (50, 101, 250, 301)]
    assert (lay_out(words_of(lines), "ocr", judge=lambda slabs: 3).text.count("\n") > rows) == is_cut
