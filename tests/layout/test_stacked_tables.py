"""Tables that touch are parted where rules show it, and are otherwise marked as guessed."""

import pytest
from layout.made_tables import ASSAYS, MORE, Drawing, grid, only

COSTS = [["Camp", "Fuel", "Food", "Wages"], ["North", "310", "95", "1,200"], ["South", "280", "80", "1,050"]]
ROCKS = [["Unit", "Rock"], ["Upper", "Basalt"], ["Lower", "Shale"]]
OWNERS = [["Claim", "Owner", "Status"], ["Ridge", "Crown", "Open"], ["Creek", "Estate", "Closed"]]


def guessed(table):
    return [table.texts[index] for index in table.guessed]


def test_a_second_head_between_rules_starts_a_table():
    drawing = Drawing().rows(ASSAYS + COSTS).level([198, 213, 255, 269, 298], 70, 400)
    assert [(grid(table), table.heading_rows) for table in drawing.tables()] == [(ASSAYS, 1), (COSTS, 1)]


def test_other_upright_rules_start_a_table():
    drawing = Drawing().lattice(ROCKS, (70, 250, 430)).lattice(OWNERS, (70, 190, 310, 430), y=254)
    assert [grid(table) for table in drawing.tables()] == [ROCKS, OWNERS]


@pytest.mark.parametrize("draw", [Drawing.rows, Drawing.lattice])
@pytest.mark.parametrize("head", [COSTS[0], ["Camp", "2019", "2020", "2021"]])
def test_what_follows_a_row_that_may_be_a_head_is_guessed(draw, head):
    table = only(draw(Drawing(), [*ASSAYS, head, *COSTS[1:]]).tables())
    assert guessed(table) == head + COSTS[1] + COSTS[2]


@pytest.mark.parametrize("row", [ASSAYS[0], ["DDH-09", "none", "none", "none"]])
def test_repeated_headings_and_missing_values_are_no_new_head(row):
    assert guessed(only(Drawing().lattice([*ASSAYS, row, *MORE]).tables())) == []
