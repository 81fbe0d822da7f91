"""Each value of a table keeps its row and its headings, however the table is written."""

import random
from dataclasses import replace

import numpy as np
import pytest
from audit_pages import MARKDOWN, PAGE, changed, compare_page, reference

FARES = """Landing           Summer              Winter
             Adult     Child     Adult     Child
North quay   12.50     6.25      10.75     5.40
Mill steps   11.00     5.50      9.80      4.90
Salt marsh   14.20     7.10      13.60     6.80"""
BODY = """| North quay | 12.50 | 6.25 | 10.75 | 5.40 |
| Mill steps | 11.00 | 5.50 | 9.80 | 4.90 |
| Salt marsh | 14.20 | 7.10 | 13.60 | 6.80 |"""
HEAD = "| Landing | Summer | | Winter | |\n|-|-|-|-|-|\n| | Adult | Child | Adult | Child |"
HTML_HEAD = (
    '<tr><th rowspan="2">Landing</th><th colspan="2">Summer</th><th colspan=2>Winter</th></tr>'
    "<tr><th>Adult</th><th>Child</th><th>Adult</th><th>Child</th></tr>"
)


def reasons(markdown, page=FARES):
    verdict = compare_page(markdown, reference(page) if isinstance(page, str) else page)
    return verdict.status, {str(finding.reason) for finding in verdict.findings}


def html(head, body=BODY):
    rows = ("<td>" + "</td><td>".join(line.strip("| ").split(" | ")) + "</td>" for line in body.split("\n"))
    return f"<table>{head}{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def latex(head):
    rows = "".join(line.strip("| ").replace("|", "&") + " \\\\\n" for line in BODY.split("\n"))
    head += " \\\\\n& Adult & Child & Adult & Child \\\\\n"
    return f"\\begin{{tabular}}{{|l|p{{2cm}}rrr}}\n\\hline {head}{rows}\\end{{tabular}}"


@pytest.mark.parametrize(
    "markdown",
    [
        f"{HEAD}\n{BODY}",
        f"| Landing | Summer | Summer | Winter | Winter |\n|-|-|-|-|-|\n"
        f"| Landing | Adult | Child | Adult | Child |\n{BODY}",
        f"| Landing | Summer - Adult | Summer - Child | Winter - Adult | Winter - Child |\n|-|-|-|-|-|\n{BODY}",
        f"| Landing | Summer Adult | Summer Child | Winter Adult | Winter Child |\n|-|-|-|-|-|\n{BODY}",
        f"|| Summer || Winter ||\n|-|-|-|-|-|\n| Landing | <b>Adult</b> | Child | Adult | Child |\n{BODY}",
        html(HTML_HEAD),
        latex(r"\multirow{2}{*}{Landing} & \multicolumn{2}{c|}{Summer} & \multicolumn{2}{c}{Winter}"),
    ],
)
def test_ways_to_write_one_table(markdown):
    assert reasons(markdown) == ("Pass", set())


@pytest.mark.parametrize(
    ("markdown", "reason"),
    [
        (changed(f"{HEAD}\n{BODY}", "Summer | | Winter |", "Summer | Winter | |"), "wrong_heading"),
        (changed(f"{HEAD}\n{BODY}", "| | Adult |", "| Adult |"), "wrong_heading"),
        (changed(f"{HEAD}\n{BODY}", "Summer | | Winter", "Winter | | Summer"), "wrong_heading"),
        (html(changed(HTML_HEAD, ' colspan="2"', "")), "wrong_heading"),
        (html(changed(HTML_HEAD, ' rowspan="2"', "")), "wrong_heading"),
        (latex("Landing & Summer & Winter"), "wrong_heading"),
        (changed(f"{HEAD}\n{BODY}", "Summer | | Winter |", "Summer Winter | | |"), "fused_columns"),
        (changed(f"{HEAD}\n{BODY}", "|-|-|-|-|-|", "|-|-|-|-|"), "cell_past_headings"),
        (changed(f"{HEAD}\n{BODY}", "11.00 | 5.50", "5.50 | 11.00"), "wrong_column"),
        (html(HTML_HEAD, BODY.replace("50 | 6", "50 6").replace("00 | 5", "00 5")), "fused_columns"),
        (
            f"{HEAD}\n| North quay<br>Mill steps | 12.50<br>11.00 | 6.25<br>5.50 | 10.75<br>9.80 | 5.40<br>4.90 |\n"
            + BODY.split("\n")[2],
            "fused_rows",
        ),
    ],
)
def test_a_value_that_loses_its_row_or_heading(markdown, reason):
    status, found = reasons(markdown)
    assert (status, reason in found) == ("Fail", True)


def test_a_table_may_be_plain_lines_but_not_one_paragraph():
    assert reasons(PAGE, PAGE) == ("Pass", set())
    assert reasons(" ".join(PAGE.split()), PAGE) == ("Review", {"table_as_prose"})


def test_two_lines_under_one_label_are_a_note():
    page = "Landing   Adults   Children\nQuay      120      45\n          61.5     23.1\nMill      75       150"
    markdown = "| Landing | Adults | Children |\n|-|-|-|\n| Quay | 120<br>61.5 | 45<br>23.1 |\n| Mill | 75 | 150 |"
    assert reasons(markdown, page) == ("Pass", {"stacked_values"})


def test_a_heading_over_all_columns_may_stand_in_the_corner():
    page = "              Year ended\n          1987    1988    1989\n"
    page += "Tolls     410     385     440\nRents     12      14      19"
    markdown = "| Year ended | 1987 | 1988 | 1989 |\n|-|-|-|-|\n| Tolls | 410 | 385 | 440 |\n| Rents | 12 | 14 | 19 |"
    assert reasons(markdown, page) == ("Pass", set())


def test_ticks_and_crosses_are_values():
    page = "Landing      Lit   Ramp\nNorth quay   ✓     ✗\nMill steps   ✓     ✓"
    markdown = "| Landing | Lit | Ramp |\n|-|-|-|\n| North quay | $\\checkmark$ | ❌ |\n| Mill steps | ✔ | ✓ |"
    assert reasons(markdown, page) == ("Pass", set())
    assert reasons(changed(markdown, "❌", "✓"), page) == ("Fail", {"changed_mark"})


def test_a_table_that_is_turned_on_its_page():
    page = reference(FARES)
    page.reading = replace(page.reading, boxes=np.ascontiguousarray(page.reading.boxes[:, [1, 0, 3, 2]]))
    assert reasons(f"{HEAD}\n{BODY}", page) == ("Pass", set())
    assert reasons(changed(f"{HEAD}\n{BODY}", "11.00 | 5.50", "5.50 | 11.00"), page) == ("Fail", {"wrong_column"})


def test_rows_are_checked_on_text_without_boxes():
    page = reference(PAGE)
    page.reading = replace(page.reading, spans=page.reading.spans[:0], boxes=page.reading.boxes[:0])
    swapped = MARKDOWN.replace("388", "@").replace("412", "388").replace("@", "412")
    assert (reasons(MARKDOWN, page), reasons(swapped, page)) == (("Pass", set()), ("Fail", {"wrong_row"}))


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_pass_until_two_cells_change_places(seed):
    chance = random.Random(seed)
    columns, rows = chance.randint(2, 6), chance.randint(4, 9)
    values = ["", "0", "0", "-", "12", *(f"{chance.uniform(1, 900):.1f}" for _ in range(12))]
    grid = [["Hole", *(f"Grade {'abcdef'[at]}" for at in range(columns))]]
    grid += [[f"North {100 + row}", *chance.choices(values, k=columns)] for row in range(rows)]
    (row, column), (other_row, other_column) = chance.sample(
        [(r + 1, c + 1) for r in range(rows) for c in range(columns)], 2
    )
    grid[row][column], grid[other_row][other_column] = "951.25", "962.75"
    page = "\n".join(f"{line[0]:<12}" + "".join(f"{cell:>10}" for cell in line[1:]).rstrip() for line in grid)

    def written():
        return "\n".join(f"| {' | '.join(line)} |" for line in (grid[0], ["---"] * (columns + 1), *grid[1:]))

    assert reasons(written(), page) == ("Pass", set())
    grid[row][column], grid[other_row][other_column] = "962.75", "951.25"
    assert reasons(written(), page)[0] == "Fail"


def test_values_of_a_single_row_that_change_places():
    page = "           2001    2002    2003\nTrainees   293     258     333"
    markdown = "| | 2001 | 2002 | 2003 |\n|-|-|-|-|\n| Trainees | {} | 258 | {} |"
    assert reasons(markdown.format(293, 333), page) == ("Pass", set())
    assert reasons(markdown.format(333, 293), page) == ("Fail", {"wrong_column"})


def test_a_value_that_changes_places_with_its_heading():
    page = "           1993    1994\nAustria    80      170\nBelgium    90      135\nDenmark    42      44"
    markdown = "| | 80 | 1994 |\n|-|-|-|\n| Austria | 1993 | 170 |\n| Belgium | 90 | 135 |\n| Denmark | 42 | 44 |"
    assert reasons(markdown, page) == ("Fail", {"wrong_row"})


def test_two_rows_are_fused_although_their_first_label_spans_both():
    page = "Site    Method   Au     Ag\nNorth   Fire     0.28   0.32\n        Acid     0.10   0.71"
    markdown = "| Site | Method | Au | Ag |\n|-|-|-|-|\n| North | Fire Acid | 0.28 0.10 | 0.32 0.71 |"
    assert reasons(markdown, page) == ("Fail", {"fused_rows"})


def test_two_lines_that_the_page_rules_as_one_cell_are_a_note():
    page = reference("Site    Method   Au     Ag\nNorth   Fire     0.28   0.32\n        Acid     0.10   0.71")
    markdown = "| Site | Method | Au | Ag |\n|-|-|-|-|\n| North | Fire Acid | 0.28 0.10 | 0.32 0.71 |"
    box = [(70, 111, 250, 111), (70, 135, 250, 135), (165, 99, 165, 135)]
    page.surface.rules = np.array(box, np.float32)
    assert reasons(markdown, page) == ("Pass", {"stacked_values"})
    page.surface.rules = np.array([*box, (115, 123, 250, 123)], np.float32)
    assert reasons(markdown, page) == ("Fail", {"fused_rows"})


def test_a_centred_heading_that_takes_a_column_of_its_neighbour():
    page = changed(FARES, "Summer              Winter", " Sun                 Snow")
    markdown = f"{HEAD}\n{BODY}".replace("Summer", "Sun").replace("Winter", "Snow")
    assert reasons(markdown, page) == ("Pass", set())
    assert reasons(changed(markdown, "Sun | | Snow |", "Sun | Snow | |"), page) == ("Fail", {"wrong_heading"})


def test_two_cells_are_no_place_for_the_number_that_they_spell():
    page = "Landing   Boats   Carts\nQuay      1       2\nMill      34      12\nMarsh     56      78"
    markdown = "| Landing | Boats | Carts |\n|-|-|-|\n| Quay | 1 | 12 |\n| Mill | 34 | 2 |\n| Marsh | 56 | 78 |"
    assert reasons(markdown, page) == ("Fail", {"wrong_row"})


def test_a_tick_that_the_page_lacks():
    page = changed(FARES, "4.90", "-")
    assert reasons(f"{HEAD}\n{changed(BODY, '4.90', '✓')}", page) == ("Review", {"changed_mark"})


def test_plain_lines_keep_the_values_of_a_row_in_order():
    assert reasons(changed(FARES, "11.00     5.50", "5.50     11.00")) == ("Review", {"row_torn_apart"})
    columns = zip(*(line.strip("| ").split(" | ") for line in BODY.split("\n")), strict=True)
    down = "\n".join([*FARES.split("\n")[:2], *(cell for column in columns for cell in column)])
    assert reasons(down) == ("Review", {"row_torn_apart"})


def test_the_last_row_of_a_table_is_no_running_foot():
    page = reference(FARES, furniture=[5])
    assert reasons(f"{HEAD}\n{changed(BODY, '7.10', '')}", page) == ("Fail", {"dropped_text"})
