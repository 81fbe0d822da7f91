import pytest
from served import check, table_page

from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason

ROWS = (
    ("Item", "2013", "<", "2014"),
    ("", "Plan", "Actual", "Actual"),
    ("Ore milled (t)", "800,000", "825,013", "791,440"),
    ("Waste moved\nto the dump", "200,000", "210,655", "198,302"),
)


def milled(**options):
    return table_page(*ROWS, heading_rows=2, **options)


@pytest.mark.parametrize(
    ("quote", "refusal"),
    [
        ("2013 ... Ore milled ... 825,013", None),
        ("2014 ... 791,440", None),
        ("Ore milled ... 791,440 Waste moved 200,000", None),
        ("Waste moved to the dump 200,000", None),
        ("2014 ... Ore milled ... 825,013", "column “2013 / Actual”, not under “2014”"),
        ("2013 ... Plan ... 825,013", "not under “Plan”"),
        ("Ore milled ... 210,655", "joins two rows"),
        ("791,440 Waste moved", "joins two rows"),
    ],
)
def test_a_value_is_quoted_with_its_own_row_and_heading(quote, refusal):
    result = check(quote, milled())
    assert result.status == ("not_found" if refusal else "verified")
    assert not refusal or refusal in result.reason


@pytest.mark.parametrize(
    ("quote", "row", "column", "refusal"),
    [
        ("825,013", "ore milled", "2013 / Actual", None),
        ("825,013", "Ore milled (t)", "2013", None),
        ("198,302", "Waste moved to the dump", None, None),
        ("825,013", "Ore milled", "2014", "The cell that is named holds “791,440”"),
        ("825,013", "Ore", "2013", "in the row “Ore milled (t)”"),
        ("825,013", "Ore milled (kt)", "2013", "in the row “Ore milled (t)”"),
        ("825,013", None, "20.13", "the column “2013 / Actual”"),
        ("825,013 791,440", "Ore milled", None, "several cells"),
    ],
)
def test_an_anchor_may_name_the_row_and_the_column(quote, row, column, refusal):
    result = check(quote, milled(), row=row, column=column)
    assert (result.status, result.row, result.column) == ("not_found" if refusal else "verified", row, column)
    assert not refusal or refusal in result.reason


def test_a_number_keeps_its_brackets():
    accounts = table_page(("Item", "2013"), ("Profit", "(4,820)"))
    assert [check(quote, accounts, row="Profit").status for quote in ("(4,820)", "4,820")] == ["verified", "not_found"]


def test_a_named_row_needs_a_table_and_a_sound_label():
    assert "not in a table" in check("825,013", "Ore milled was 825,013.", row="Ore milled").reason
    damaged = milled(damage=[Damage(Reason.DAMAGED_LINE, "Item", 1, 1)])
    assert [check("825,013", damaged, column=name).status for name in ("2013", None)] == ["damaged", "verified"]


def test_a_table_that_goes_on_has_the_headings_of_its_first_page():
    pages = (
        milled(),
        table_page(("Drilled", "1", "2", "16,215"), ("Sunk", "3", "4", "5"), heading_rows=0, continues=True),
    )
    assert [check("16,215", *pages, cited=2, column=name).status for name in ("2014", "2013")] == [
        "verified",
        "not_found",
    ]


def test_headings_that_were_not_recognised_are_not_taken_from_the_page_before():
    later = table_page(("Item", "2015", "2016", "2017"), ("Sold", "11,500", "2", "3"), heading_rows=0, continues=True)
    statuses = [check("11,500", milled(), later, cited=2, column=name).status for name in ("2015", "2013")]
    assert statuses == ["verified", "not_found"]
    assert [check(f"{year} ... Sold ... 11,500", later).status for year in (2015, 2016)] == ["verified", "not_found"]
