"""Finding tables, and the rows, columns and headings of their cells."""

import random
from collections import Counter

import numpy as np
import pytest
from layout.made_pages import LEFT, RIGHT, column, words_of
from layout.made_pages import table as placed
from layout.made_tables import ASSAYS, MORE, PROSE, Drawing, grid, only, structures, typed

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.tables import find_tables, with_tables
from pdfassay.page.model import Role, Surface
from pdfassay.page.plain import from_plain_text

TYPED = "\n".join("".join(f"{cell:9}" for cell in row).rstrip() for row in ASSAYS)


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: page.rows(ASSAYS),
        lambda page: page.lattice(ASSAYS),
        lambda page: page.rows(ASSAYS).level([198, 213, 258], 70, 400),
        lambda page: page.lattice(ASSAYS[:1]).rows(ASSAYS[1:], (74, 164, 254, 344), 222),
    ],
    ids=["open", "ruled", "level rules", "boxed head"],
)
@pytest.mark.parametrize("turn", [0, 90, 270])
def test_a_table_is_read_whatever_its_rules_and_direction(draw, turn):
    drawing = draw(Drawing().text(72, 140, PROSE).text(72, 178, "Table 3. Assays")).text(72, 300, PROSE)
    drawing.page.set_rotation(turn)
    structure = drawing.structure()
    table = only(structure.tables)
    assert (grid(table), table.heading_rows, table.caption) == (ASSAYS, 1, "Table 3. Assays")
    blocks = [block[:2] for block in structure.reading.blocks if block.role == Role.TABLE]
    assert blocks == [(table.first_line, table.last_line)]


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.replace("\n", "\n" + "-" * 32 + "\n", 1),
        "\n".join("\t".join(row) for row in ASSAYS),
        "\n".join(f"| {' | '.join(row)} |" for row in [ASSAYS[0], ["---"] * 4, *ASSAYS[1:]]),
    ],
    ids=["spaces", "dashes", "tabs", "bars"],
)
def test_text_without_boxes_has_tables(text):
    assert grid(only(typed(f"{PROSE}\n\n{text}\n\n{PROSE}")[0].tables)) == ASSAYS


def test_an_empty_cell_between_bars_keeps_its_column():
    text = (
        "Table 1: Grades\n\n| Hole | Au | Ag |\n|---|---|---|\n| A | | 2.0 |\n| Long name | 1.5 | |\n| C | 1.1 | 3.0 |"
    )
    assert grid(only(typed(text)[0].tables))[1:3] == [["A", "", "2.0"], ["Long name", "1.5", ""]]


@pytest.mark.parametrize("slope", [-0.03, 0.02])
def test_a_skewed_scan_keeps_its_columns(slope):
    rows = [ASSAYS[0], *([f"DDH-{n}", f"{n}.5", f"{n + 1}.0", f"{n % 7}.21"] for n in range(10, 50))]
    words = words_of(placed(rows, 60, 80, step=45))
    words.lines //= 4
    x, y = words.boxes[:, 0].copy(), words.boxes[:, 1].copy()
    words.boxes += np.stack([-slope * y, slope * x] * 2, axis=1)
    assert grid(only(find_tables(lay_out(words, "ocr"), None))) == rows


SPANNED = [["Zone", "Tonnes", "Grade", "Tonnes", "Grade"], ["North", "120", "1.5", "80", "1.2"]]
SPANNED += [["South", "310", "2.1", "45", "1.9"], ["East", "95", "0.8", "60", "0.7"]]


@pytest.mark.parametrize("rules", ["none", "short", "lattice"])
def test_headings_span_their_columns_on_levels(rules):
    xs = (74, 164, 234, 304, 374)
    drawing = Drawing().text(190, 185, "Indicated").text(334, 185, "Inferred").rows(SPANNED, xs, 203, 18)
    if rules == "short":
        drawing.level([182, 218, 272], 70, 420).level([199], 160, 280).level([199], 300, 420)
    elif rules == "lattice":
        drawing.level([182, 218, 236, 254, 272], 70, 440).level([200], 160, 440)
        drawing.upright([70, 160, 300, 440], 182, 272).upright([230, 370], 200, 272)
    table = only(drawing.tables())
    assert grid(table) == [["Zone", "Indicated", "Indicated", "Inferred", "Inferred"], *SPANNED]
    cell = table.grid[3][4]
    assert [heading.text for heading in table.headings_of(cell)] == ["Inferred", "Grade"]
    assert (table.label_of(cell).text, table.heading_rows) == ("South", 2)


@pytest.mark.parametrize("ruled", [True, False])
def test_wrapped_cells_are_whole(ruled):
    rows = [
        ["Unit", "Description", "Thickness\n(m)"],
        ["Upper till", "Sandy, with boulders of granite and\nlenses of gravel", "4.5"],
        ["Lake clay and\nfine silt", "Finely layered", "12.0"],
        ["Lower till", "Dense and grey, resting directly on\npolished bedrock", "2.1"],
    ]
    drawing = (
        Drawing().lattice(rows, (70, 150, 320, 390), step=30)
        if ruled
        else Drawing().rows(rows, (74, 154, 324), step=30)
    )
    structure = drawing.structure()
    table = only(structure.tables)
    assert grid(table) == [[cell.replace("\n", " ") for cell in row] for row in rows]
    assert [structure.reading.text[a:b] for a, b in table.grid[2][0].spans] == ["Lake clay and", "fine silt"]


def test_lines_that_go_on_with_a_cell_need_no_white_space_to_tell_them():
    text = """Table 2: Costs
Item                        Cost    Share
Drilling and the logging    4,500   45
  of core
Camp                        1,500   15
Helicopter support for
  the northern grid         3,000   30
Assays                      1,000   10"""
    labels = [row[0] for row in grid(only(typed(text)[0].tables))]
    assert labels == [
        "Item",
        "Drilling and the logging of core",
        "Camp",
        "Helicopter support for the northern grid",
        "Assays",
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_label_spans_its_group_of_rows(ruled):
    rows = [
        ["Zone", "Class", "Tonnes"],
        *(["", kind, f"{n}50"] for n, kind in enumerate(["Oxide", "Mixed", "Fresh"] * 2, 1)),
    ]
    drawing = Drawing().rows(rows, (74, 164, 254), 203, 18).text(74, 239, "North").text(74, 293, "South")
    drawing.level([200, 218, 272, 326], 70, 340)
    if ruled:
        drawing.level([236, 254, 290, 308], 160, 340).upright([70, 160, 250, 340], 200, 326)
    assert [row[0] for row in grid(only(drawing.tables()))] == ["Zone", *["North"] * 3, *["South"] * 3]


def test_rows_of_values_between_the_same_rules_stay_rows():
    drawing = Drawing().rows([*ASSAYS, ["Total", "", "", "5.49"]], (74, 164, 254, 344), 202)
    drawing.level([200, 214, 256, 271], 70, 430).upright([70, 160, 250, 340, 430], 200, 271)
    assert grid(only(drawing.tables()))[:4] == ASSAYS


def test_a_stack_of_values_beside_text_is_rows():
    rows = [["Jumbo", "Drill", "2.35"], ["Blaster", "Blast", "4.00"], ["Scooper", "Scoop", "1.05"]]
    drawing = Drawing().lattice([["Unit", "Task", "Hours"]], (70, 160, 250, 340), 182).rows(rows, (74, 164, 254), 202)
    drawing.lattice([["Total", "", "7.40"]], (70, 160, 250, 340), 246).upright([70, 160, 250, 340], 200, 246)
    assert grid(only(drawing.tables()))[1:4] == rows


def test_shading_parts_rows_only_where_its_colour_ends():
    drawing = Drawing()
    for box in [(70, 218, 430, 248), (72, 221, 428, 233), (72, 233, 428, 245), (70, 278, 430, 308)]:
        drawing.page.draw_rect(box, fill=(0.9, 0.9, 0.9), color=None)
    rows = [["Smith\nJones", "1990", "4.5"], ["Brown\nGreen", "1992", "2.5"], ["White\nBlack", "1995", "3.0"]]
    drawing.rows([["Authors", "Year", "Grade"]], y=204).rows(rows, y=221, step=30)
    assert [row[0] for row in grid(only(drawing.tables()))] == ["Authors", "Smith Jones", "Brown Green", "White Black"]


def test_leaders_are_dropped_and_signs_kept():
    text = """Table 4: Output
Province               1920       1921
Ontario ........   $  1,200   $  1,350
Quebec .........        800        950
Manitoba .......         75         60"""
    assert grid(only(typed(text)[0].tables))[1] == ["Ontario", "$ 1,200", "$ 1,350"]


def test_tables_side_by_side_are_two_and_words_next_to_them_are_kept():
    left, right = [row[:2] for row in ASSAYS], [[row[0], row[3]] for row in ASSAYS]
    structure = Drawing().lattice(left, (70, 130, 190)).lattice(right, (230, 290, 350)).text(400, 221, "N").structure()
    assert sorted(map(grid, structure.tables)) == [left, right]
    assert [structure.reading.text[a:b] for table in structure.tables for a, b in table.beside] == ["N"]


def test_a_title_and_notes_inside_the_frame_are_no_rows():
    drawing = Drawing().lattice(ASSAYS).text(74, 185, "Table 5. Assays").text(74, 275, "Note: grades are uncut.")
    table = only(drawing.level([182, 290], 70, 430).upright([70, 430], 182, 290).tables())
    assert (grid(table), table.caption) == (ASSAYS, "Table 5. Assays")


def test_a_sparse_table_under_the_label_of_an_exhibit_is_no_figure():
    rows = [ASSAYS[0], *([f"Hole {n}", *["x"] * (n % 4), "", "", ""][:4] for n in range(8))]
    structure = Drawing().text(72, 180, "Exhibit 2. Samples").lattice(rows).structure()
    assert (grid(only(structure.tables)), structure.reading.lines_of(Role.FIGURE)) == (rows, [])


def test_a_caption_may_stand_below():
    drawing = Drawing().rows(ASSAYS).text(72, 266, "Table 6: Assays").text(72, 300, PROSE)
    assert only(drawing.tables()).caption == "Table 6: Assays"


def test_a_table_may_have_no_headings():
    assert only(Drawing().rows(ASSAYS[1:]).tables()).heading_rows == 0
    assert only(Drawing().rows([["Year", "12/18", "12/19", "12/20"], *ASSAYS[1:]]).tables()).heading_rows == 1


@pytest.mark.parametrize(
    "rows",
    [
        [[f"{n}.", f"Drill the {name} zone"] for n, name in enumerate(["north", "south", "east", "west"], 1)],
        [["1.0", "Summary", "1"], ["2.0", "Introduction", "4"], ["3.0", "History", "9"], ["4.0", "Geology", "15"]],
        [[f"Figure {n}", "Map of the claims", f"{3 * n}"] for n in range(1, 5)],
        [[f"{n}", "", "", f"{n / 50}"] for n in range(400, 0, -100)],
        [["Technical report", "", "", "Page 4"], ["Northern Mines", "", "", "March 2004"]],
        [["q", "= K h", "+", "(2-1)"], ["r", "= K g", "+", "(2-2)"], ["s", "= K f", "+", "(2-3)"]],
    ],
    ids=["list", "contents", "list of figures", "axes", "running head", "formulas"],
)
def test_what_only_looks_like_a_table_is_none(rows):
    structure = Drawing().rows(rows).structure()
    assert (structure.tables, structure.reading.lines_of(Role.TABLE)) == ([], [])


def test_even_steps_and_rising_numbers_under_headings_are_tables():
    falling = [["Cutoff", "Grade"], ["4.0", "9.1"], ["3.0", "7.4"], ["2.0", "6.6"], ["1.0", "4.0"]]
    rising = [["Zone", "Holes"], ["North", "3"], ["South", "8"], ["East", "21"]]
    assert [grid(only(Drawing().rows(rows).tables())) for rows in (falling, rising)] == [falling, rising]


def test_prose_in_columns_is_no_table():
    pairs = zip(column(LEFT, 0, 0), column(RIGHT, 0, 0), strict=False)
    assert typed("\n".join(f"{left[2]:44}{right[2]}" for left, right in pairs))[0].tables == []


def test_a_bar_chart_with_a_grid_is_no_table():
    drawing = Drawing().level(range(200, 321, 20), 100, 400).upright([100, 400], 200, 320)
    for number, top in enumerate([250, 215, 285, 232]):
        drawing.page.draw_rect((120 + 70 * number, top, 160 + 70 * number, 320), fill=(0.2, 0.3, 0.8))
        drawing.text(130 + 70 * number, top - 13, str(320 - top)).text(128 + 70 * number, 324, str(2001 + number))
    drawing.rows([[str(value)] for value in range(120, -1, -20)], (78,), 194, 20)
    assert drawing.tables() == []


@pytest.mark.parametrize(
    ("above", "rows", "continues", "heading_rows"),
    [
        ("", [ASSAYS[0], *MORE], True, 1),
        ("", MORE, True, 0),
        ("Table 1 (continued)", [ASSAYS[0], *MORE], True, 1),
        ("Table 2. Later assays", [ASSAYS[0], *MORE], False, 1),
        ("", [["Pit", "Length", "Width", "Depth"], *MORE], False, 1),
        (PROSE, MORE, False, 0),
    ],
)
def test_a_table_runs_on_over_a_page_break(above, rows, continues, heading_rows):
    first = Drawing().text(72, 580, "Table 1. Assays").lattice(ASSAYS, y=600)
    table = only(structures(first, Drawing().text(72, 160, above).lattice(rows, y=180))[1].tables)
    assert (table.continues, table.heading_rows) == (continues, heading_rows)


def test_headings_that_repeat_at_the_top_of_each_page_stay_in_their_table():
    pages = [
        [ASSAYS[0], *([f"{name}-{n}", f"{n}.5", f"{n}.9", "1.2"] for n in range(30))] for name in ("AB", "CD", "EF")
    ]
    found = structures(*(Drawing().lattice(rows, y=40) for rows in pages))
    assert [grid(only(one.tables))[:2] for one in found] == [rows[:2] for rows in pages]


def test_amounts_with_units_are_not_joined_across_rows():
    rows = [["Case", "Value"], ["Cash flow", "$280.8 million"], ["Net value", "$197.2 million"]]
    rows += [["Rate of it", "38.1 percent"], ["Payback", "2.4 years"], ["Mine life", "8.7 years"]]
    assert grid(only(Drawing().rows(rows).level([198, 213, 241, 255, 285], 70, 250).tables())) == rows


def random_page(seed):
    """A table that is ragged, with random rules across it."""
    chance = random.Random(seed)
    texts = [
        "12.5",
        "1 200",
        "7",
        "-",
        "$",
        "Gold",
        "in the",
        "Total cost of all of it",
        "(m)",
        "a....",
        "------",
        "4 5.5",
        "",
    ]
    step, jitter = chance.choice([30, 60]), chance.choice([0, 0, 6, 20])
    rows = [chance.choices(texts, k=chance.randint(1, 6)) for _ in range(chance.randint(2, 12))]
    if seed % 4 == 0:
        gap = chance.choice(["  ", "\t", " | "])
        return from_plain_text("Table 1: Any\n" + "\n".join(gap.join(row) for row in rows), "supplied"), None
    lines = [
        (x + chance.uniform(0, jitter), y + chance.uniform(0, jitter / 3), text)
        for x, y, text in placed(rows, 60, 100, step)
    ]
    xs, ys = [58 + step * n for n in range(7)], [99.5 + 12 * n for n in range(13)]
    rules = [
        (chance.choice(xs[:1] * 4 + xs[1:3]), y, chance.choice(xs[-1:] * 4 + xs[3:]), y)
        for y in chance.sample(ys, chance.randint(0, 13))
    ]
    rules += [(x, chance.choice(ys[:3]), x, chance.choice(ys[5:])) for x in chance.sample(xs, chance.randint(0, 7))]
    surface = Surface(600, 800, rules=np.array(rules, np.float32).reshape(-1, 4))
    return lay_out(words_of([(60, 80, "Table 1: Any"), *lines]), "text_layer"), surface


def check_page(reading, surface):
    tables = find_tables(reading, surface)
    rest = list(reading.text)
    for table in tables:
        places = Counter((row, column) for cell in table.cells for row in cell.rows for column in cell.columns)
        assert set(places.values()) == {1}
        assert all(cell.rows.stop <= table.heading_rows for cell in table.cells if cell.is_heading)
        for cell in table.cells:
            assert cell.text.split() == [word for start, end in cell.spans for word in reading.text[start:end].split()]
        for start, end in [*(span for cell in table.cells for span in cell.spans), *table.beside.tolist()]:
            assert "\0" not in rest[start:end]
            rest[start:end] = "\0" * (end - start)
    lines = "".join(rest).split("\n")
    assert not any(
        mark.isalnum() for line in with_tables(reading, tables).lines_of(Role.TABLE) for mark in lines[line - 1]
    )
    return len(tables)


def test_no_two_cells_share_a_place_or_a_word_and_no_word_of_a_table_is_lost():
    assert sum(check_page(*random_page(seed)) for seed in range(400)) > 150


@pytest.mark.parametrize(
    ("line", "is_caption"),
    [("Table 13-2 lists the holes", False), ("mAP50 by variant", False), ("Table 1.-Holes drilled", True)],
)
def test_a_mention_is_no_caption(line, is_caption):
    assert only(typed(f"{line}\n\n{TYPED}")[0].tables).caption == (line if is_caption else None)
