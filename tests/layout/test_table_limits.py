"""Pages on either side of each limit of the table finder."""

import numpy as np
import pytest
from layout.made_tables import ASSAYS, MORE, PROSE, Drawing, grid, only, structures, typed

from pdfassay.layout.tables.rules import join_strokes

XS = (74, 164, 254, 344)


def as_text(rows, width=10):
    return "\n".join("".join(cell.ljust(width) for cell in row).rstrip() for row in rows)


def shapes(tables):
    return [table.shape for table in tables]


@pytest.mark.parametrize(("gap", "count"), [(20, 1), (60, 2)])
def test_a_wide_gap_ends_a_table(gap, count):
    assert len(Drawing().rows(ASSAYS).rows(MORE, y=256 + gap).tables()) == count


@pytest.mark.parametrize(("lines", "count"), [(5, 1), (12, 2)])
def test_a_long_run_of_lone_lines_ends_a_table(lines, count):
    assert len(typed("Table 1: Holes\n\n" + as_text([*ASSAYS, *[["North"]] * lines, *MORE]))[0].tables) == count


@pytest.mark.parametrize(("title", "count"), [("Holes of year two", 1), (PROSE[:34], 2)])
def test_prose_ends_a_table_and_titles_do_not(title, count):
    assert len(typed(as_text([*ASSAYS, [title], [title], *MORE, *MORE]))[0].tables) == count


@pytest.mark.parametrize(("drop", "text"), [(12, "DDH-03 deepened"), (30, "DDH-03")])
def test_only_a_near_line_joins_the_last_row(drop, text):
    assert grid(only(Drawing().rows(ASSAYS).text(72, 242 + drop, "deepened").tables()))[-1][0] == text


def test_titles_in_several_parts_above_a_table_are_no_headings():
    rows = [[f"Col{n}" for n in range(7)], *([f"{row}.{n}" for n in range(7)] for row in range(1, 6))]
    titles = "Northern Observatory             June 1901\nBarometer at sea level           Page nine\n"
    assert grid(only(typed(titles + as_text(rows, 7))[0].tables)) == rows


def test_a_heading_alone_between_level_rules_is_part_of_the_table():
    drawing = Drawing().text(240, 183, "Core").rows(ASSAYS, XS, 203).level([180, 199, 216, 260], 70, 400)
    drawing.text(72, 263, "Source: logs").level([278], 70, 400)
    rows = grid(only(drawing.tables()))
    assert ("Core" in rows[0], rows[-1]) == (True, ASSAYS[-1])


@pytest.mark.parametrize(("gap", "caption"), [(35, "Table 1. Assays"), (90, None)])
def test_a_caption_is_near_its_table(gap, caption):
    assert only(Drawing().text(72, 200 - gap, "Table 1. Assays").rows(ASSAYS).tables()).caption == caption


@pytest.mark.parametrize(("lines", "has_caption"), [(3, True), (8, False)])
def test_a_caption_has_few_lines(lines, has_caption):
    text = "\n".join(["Table 1. Assays", *["of the core from the holes in the north"] * lines])
    assert bool(only(Drawing().text(72, 175 - 12 * lines, text).lattice(ASSAYS).tables()).caption) == has_caption


LEGEND = [["Granite", "Fault"], ["Basalt", "Road"], ["Till", "River"]]


@pytest.mark.parametrize(("y", "prose", "count"), [(400, 0, 0), (700, 0, 1), (400, 7, 1), (400, 2, 0)])
def test_words_in_a_figure_are_its_legend(y, prose, count):
    drawing = Drawing().rows(LEGEND).text(72, 290, "\n".join([PROSE] * prose)).text(72, y, "Figure 2. Geology")
    assert len(drawing.tables()) == count


@pytest.mark.parametrize(("blanks", "count"), [(0, 1), (2, 0)])
def test_a_figure_may_hold_a_full_table_of_numbers(blanks, count):
    rows = [
        [cell * (not 0 < (n + i) % 4 <= blanks or not i) for i, cell in enumerate(row)]
        for n, row in enumerate(MORE * 2)
    ]
    assert len(Drawing().lattice(rows).text(72, 320, "Figure 2. Assays").tables()) == count


@pytest.mark.parametrize(("shift", "count"), [(2.5, 1), (7, 0)])
def test_cells_without_rules_or_caption_must_be_aligned(shift, count):
    drawing = Drawing()
    for number, row in enumerate(MORE * 2):
        drawing.rows([row], [x + shift * (number % 2) for x in XS], 200 + 14 * number)
    assert len(drawing.tables()) == count


@pytest.mark.parametrize(("width", "count"), [(4, 1), (10, 0)])
def test_a_grid_without_rules_or_caption_must_not_be_nearly_empty(width, count):
    rows = [[f"Hole{n}", *("1.5" * (n % (width - 1) == i) for i in range(width - 1))] for n in range(14)]
    rows.insert(0, ["Hole", *(f"Col{i}" for i in range(width - 1))])
    assert len(typed(as_text(rows))[0].tables) == count


def test_a_few_operators_make_no_formula():
    rows = [["Zone", "Count", "Grade"], ["North", "n=12", "1.5"], ["South", "n=7", "2.5"], ["East", "4", "0.5"]]
    assert grid(only(Drawing().rows(rows).tables())) == rows


def test_a_wide_space_in_a_ruled_cell_makes_no_column():
    drawing = Drawing().lattice([["Hole", "From", "To", "Gold"], *MORE]).text(400, 203, "Grade")
    assert grid(only(drawing.tables()))[0] == ["Hole", "From", "To", "Gold Grade"]


def test_a_table_with_one_upright_rule_has_columns_without():
    drawing = Drawing().rows(ASSAYS[:2], XS, 203, 18).text(72, 180, "Table 1. Assays")
    assert grid(only(drawing.level([200, 218, 236], 70, 400).upright([160], 200, 236).tables())) == ASSAYS[:2]


@pytest.mark.parametrize("gap", [2, 6])
def test_a_double_rule_is_one_border(gap):
    assert shapes(Drawing().lattice(ASSAYS).upright([160 - gap], 200, 272).tables()) == [(4, 4)]


def test_rules_that_nearly_meet_make_a_frame():
    rows = [["Name", "Kind"], ["Alpha", "Claim"]]
    drawing = Drawing().rows(rows, XS, 203, 18)
    for left, right in [(72.5, 157.5), (162.5, 247.5)]:
        drawing.level([200, 218, 236], left, right)
    assert grid(only(drawing.upright([70, 160, 250], 200, 236).tables())) == rows


def test_dashes_are_a_rule_if_long_and_a_missing_value_if_short():
    drawing = Drawing().rows([ASSAYS[0], ["-" * 18] * 4, ["DDH-09", "-" * 8, "2.0", "1.5"], *MORE])
    assert grid(only(drawing.tables()))[1] == ["DDH-09", "-" * 8, "2.0", "1.5"]


def test_values_at_even_wide_spaces_are_cells():
    drawing = Drawing().rows([["Zone", "Au", "Ag", "Cu"]], (72, 150, 175, 200))
    drawing.rows([[name, "NA", "NA", "NA"] for name in ("North", "South", "East")], (72, 150, 175, 200), 214)
    assert shapes(drawing.tables()) == [(4, 4)]


def test_a_heading_may_have_many_lines():
    head = ["Name\nof\nhole", "Depth\nto\nthe\ntop\nof\nthe\nvein", "Depth\nto\nits\nfoot", "Grade"]
    table = only(Drawing().rows([head], y=110).rows(MORE).text(72, 90, "Table 1. Holes").tables())
    assert grid(table)[: table.heading_rows] == [[cell.replace("\n", " ") for cell in head]]


def test_rows_without_numbers_above_the_first_with_some_are_no_headings():
    rows = [ASSAYS[0], *([f"Hole {name}", "Lost", "Lost", "None"] for name in "ABCD"), *MORE]
    assert grid(only(typed(as_text(rows))[0].tables)) == rows


@pytest.mark.parametrize(("lines", "continues"), [(2, True), (6, False)])
def test_repeated_headings_join_tables_over_a_few_lines_only(lines, continues):
    second = Drawing().text(72, 190, "\n".join([PROSE] * lines)).lattice([ASSAYS[0], *MORE], y=300)
    assert only(structures(Drawing().lattice(ASSAYS, y=600), second)[1].tables).continues == continues


def test_a_table_of_another_width_does_not_go_on():
    second = Drawing().lattice(MORE, (70, 120, 170, 220, 270))
    assert not only(structures(Drawing().lattice(ASSAYS, y=600), second)[1].tables).continues


def test_long_cells_between_bars_keep_their_columns():
    rows = [["Hole", "Log", "Grade"], *([f"DDH-{n}", " ".join([PROSE] * (1 + 5 * (n % 2))), "1.5"] for n in range(4))]
    assert grid(only(typed("\n".join(f"| {' | '.join(row)} |" for row in rows))[0].tables)) == rows


@pytest.mark.parametrize(("width", "count"), [(150, 1), (250, 0)])
def test_lines_of_too_many_cells_make_no_table(width, count):
    assert len(typed(as_text([["1.5"] * width] * 4))[0].tables) == count


def test_a_title_of_three_lines_before_each_row_closes_no_column():
    rows = [ASSAYS[0], *(row for values in MORE for row in (*[["Holes in the north"]] * 3, values))]
    assert only(typed("Table 1: Holes\n\n" + as_text(rows, 14))[0].tables).shape[1] == 4


@pytest.mark.parametrize(("parted", "crossing", "width"), [(2, 2, 2), (3, 2, 3)])
def test_gaps_between_words_make_a_column_where_they_outnumber_the_rows_that_cross(parted, crossing, width):
    rows = [["North", "Granite", "1.5"]] * parted + [["Unconsolidated", "", "2.5"]] * crossing
    drawing = Drawing().text(72, 180, "Table 1. Rocks").rows(rows, (72, 118, 250))
    assert only(drawing.tables()).shape[1] == width


def test_typed_cells_that_fill_their_column_are_parted_and_a_unit_is_not():
    rows = [
        ["Zone", "Rock", "Depth"],
        ["Northern", "Granite", "12 m"],
        ["Southwest", "Till", "7 m"],
        ["East", "Clay", "3 m"],
    ]
    assert grid(only(typed("Table 1: Rocks\n\n" + as_text(rows))[0].tables)) == rows


def test_a_few_rules_make_a_table_of_cells_that_share_no_line():
    drawing = Drawing().text(74, 203, "Name").text(164, 219, "Kind").text(74, 243, "Alpha").text(164, 259, "Claim")
    drawing.level([200, 240, 280], 70, 250).upright([70, 160, 250], 200, 280)
    assert shapes(drawing.tables()) == [(2, 2)]


def test_a_row_of_long_dashes_is_in_no_cell():
    assert grid(only(Drawing().rows([ASSAYS[0], ["-" * 18] * 4, *MORE]).tables())) == [ASSAYS[0], *MORE]


@pytest.mark.parametrize(("rows", "is_head"), [(9, True), (16, False)])
def test_a_rule_far_down_a_table_of_words_ends_no_head(rows, is_head):
    drawing = Drawing().text(72, 180, "Table 1. Rocks").rows([["North", "Granite"]] * (rows + 3))
    table = only(drawing.level([199 + 14 * rows], 70, 250).level([700], 400, 500).tables())
    assert (grid(table)[0][0].count("North") == rows) == is_head


@pytest.mark.parametrize(("rows", "count"), [(2, 1), (5, 2)])
def test_only_a_few_lines_of_words_head_the_other_columns_below_them(rows, count):
    drawing = Drawing().rows([["Northern claims and leases", "Granite"]] * rows, (72, 300), 200 - 14 * (rows - 1))
    assert len(drawing.rows(MORE, y=234).tables()) == count


def test_cells_with_many_operators_are_a_formula():
    assert (
        not Drawing()
        .rows([["x", "=2", "+", "y", "3"], ["y", "=4", "+", "z", "5"], ["z", "=6", "+", "x", "7"]], range(72, 272, 40))
        .tables()
    )


def test_columns_that_drift_by_half_a_letters_height_are_no_table():
    drawing = Drawing()
    for number, row in enumerate(MORE * 2):
        drawing.rows([row], [x + 5 * number for x in XS], 200 + 14 * number)
    assert not drawing.tables()


def test_a_little_white_space_parts_rows_whose_lines_open_with_capitals():
    rows = [[f"North {name}\nClaim", "Grey\nGranite"] for name in "ABC"]
    drawing = Drawing().text(72, 160, "Table 1. Rocks").rows([["Zone", "Rock"]], y=183).rows(rows, step=28)
    assert grid(only(drawing.tables()))[1:] == [[cell.replace("\n", " ") for cell in row] for row in rows]


def test_lines_that_stand_far_apart_are_rows_even_in_small_letters():
    rows = [["Zone", "Rock"], *([f"northern claim {name},", "grey granite,"] for name in "abc")]
    assert grid(only(Drawing().text(72, 180, "Table 1. Rocks").rows(rows, step=24).tables())) == rows


@pytest.mark.parametrize(("count", "step", "rules"), [(2, 2, 1), (2, 5, 2), (500, 5, 500), (800, 5, 0)])
def test_close_strokes_are_one_rule_and_very_many_are_a_drawing(count, step, rules):
    assert len(join_strokes(np.array([(0, step * n, 100, step * n) for n in range(count)], np.float32)).level) == rules
