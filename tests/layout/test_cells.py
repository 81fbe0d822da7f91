"""The published cells: their values, boxes and trust, and a table as a DataFrame."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from layout.made_tables import ASSAYS, Drawing, structures, typed
from served import page

import pdfassay
from pdfassay.api.frames import to_frame
from pdfassay.api.tables import table_frame
from pdfassay.errors import InputError
from pdfassay.export.cell_values import cell_values
from pdfassay.export.cells import cell_rows
from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason


def values_of(*columns, is_english=True):
    """The values of the first of some columns of one table."""
    texts = [text for column in columns for text in column]
    numbers = np.repeat(range(len(columns)), list(map(len, columns)))
    values = cell_values(texts, np.ones(len(texts), int), numbers, is_english)[: len(columns[0])]
    return [None if np.isnan(value) else value for value in values.tolist()]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("12", 12), ("−3.5", -3.5), ("+4", 4), (".5", 0.5), ("1,234.5", 1234.5), ("15 455", 15455), ("9·75", 9.75)],
        *[("$ 1,200", 1200), ("12.5%", 12.5), ("3.2 g/t", 3.2), ("5.1e-2", 0.051), ("12,5", None), ("0", 0)],
        *[(text, None) for text in ["<0.5", "(1,200)", "$5M", "$5m", "2 million", "1990-95", "3/4", "10:30", "007"]],
        *[(text, None) for text in ["52¹", "12a", "4.1 (0.2)", "1.2.3", "-", "n/a", "1e+999", "9" * 20, "12 5"]],
    ],
)
def test_a_cell_has_a_value_only_if_it_is_plainly_one_number(text, value):
    assert values_of([text]) == [value]


def test_the_decimal_mark_is_that_of_the_column_then_the_table_then_the_language():
    commas, points = ["0,5", "12,25", "3,1"], ["0.5", "12.25", "3.1"]
    assert values_of(["1,234", *commas], points * 20)[0] == 1.234
    assert values_of(["1,234", *points], commas * 20, is_english=False)[0] == 1234
    assert values_of(["1.234", "12,5"], commas, is_english=False) == [1234, 12.5]
    assert values_of(["1,234"], ["1,2", "2,3", "4,5"]) == [None]
    assert values_of(["1,234"]) == [1234]
    assert values_of(["1,234"], is_english=False) == [None]
    assert values_of(["1,234"], commas, points) == [None]


def test_a_number_against_the_habit_of_its_column_has_no_value():
    assert values_of(["121,177", "98.686", "128,256"]) == [121177, None, 128256]
    assert values_of(["121,177", "98.686", "128,256"], ["1.5"] * 5) == [121177, None, 128256]
    assert values_of(["1,2"], ["1.5"] * 12) == [None]


def pages_of(found):
    return [
        replace(page(""), reading=one.reading, document="a", page=number, tables=one.tables)
        for number, one in enumerate(found, 1)
    ]


@pytest.fixture
def two_pages():
    more = [["DDH-04", "3.0", "4.5", "1.10"], ["DDH-05", "8.0", "", "2.20"]]
    first = Drawing().lattice(ASSAYS, y=200).text(72, 580, "Table 2. Assays").lattice(ASSAYS, y=600)
    pages = pages_of(structures(first, Drawing().lattice([ASSAYS[0], *more], y=180)))
    start = pages[1].reading.text.index("1.10")
    pages[1].damage.append(Damage.at(Reason.BROKEN_TABLE, pages[1].reading, start, start + 1))
    return pages


def test_cells_have_their_table_box_and_trust(two_pages):
    cells = to_frame(cell_rows(two_pages))
    rows = cells.groupby(["page", "table"]).row.agg(["min", "max"])
    assert rows.reset_index().to_numpy().tolist() == [[1, 1, 0, 3], [1, 2, 0, 3], [2, 2, 4, 6]]
    (doubtful,) = cells[~cells.trusted].itertuples()
    assert (doubtful.text, doubtful.value, doubtful.row, doubtful.column) == ("1.10", 1.1, 5, 3)
    assert 340 < doubtful.left < doubtful.right < 430
    assert 198 < doubtful.top < doubtful.bottom < 216


def test_no_cell_of_a_quarantined_page_is_trusted(two_pages):
    two_pages[0].score = two_pages[0].score.distrusted()
    cells = to_frame(cell_rows(two_pages))
    assert not cells[cells.page == 1].trusted.any()


def test_a_frame_joins_pages_and_marks_doubtful_cells(two_pages):
    cells = to_frame(cell_rows(two_pages))
    frame = table_frame(cells, "a", 2)
    assert list(frame.columns) == ASSAYS[0]
    assert frame["Grade"].tolist() == [3.21, 0.87, 12.4, "1.10 [?]", 2.2]
    assert frame["To"].sum() == 136.5
    assert frame.attrs == {"caption": "Table 2. Assays", "pages": [1, 2], "doubtful": [(3, 3)], "unchecked": []}
    assert table_frame(cells, "a", 2, doubtful="blank")["Grade"].isna().tolist() == [False, False, False, True, False]
    assert table_frame(cells, "a", 2, doubtful="keep", numbers=False)["Grade"].tolist()[2:4] == ["12.40", "1.10"]


def test_heading_levels_become_column_levels():
    text = """Table 1: Resources
            Indicated tonnes   Inferred tonnes
Zone        Ore      Waste     Ore      Waste
North       120      300       80       150
South       310      500       45       90"""
    cells = to_frame(cell_rows(pages_of(typed(text))))
    frame = table_frame(cells, "a", 1)
    assert frame["Inferred tonnes", "Ore"].tolist() == [80, 45]
    assert frame["Zone"].tolist() == ["North", "South"]
    assert isinstance(frame.columns, pd.MultiIndex)
    assert cells.left.isna().all()


@pytest.mark.parametrize(
    ("document", "table", "doubtful", "message"),
    [("b", 1, "mark", "named 'b'"), ("a", 3, "mark", "from 1 to 2"), ("a", 1, "drop", "must be")],
)
def test_a_table_that_is_not_there_is_named(two_pages, document, table, doubtful, message):
    with pytest.raises(InputError, match=message):
        table_frame(to_frame(cell_rows(two_pages)), document, table, doubtful=doubtful)


def test_a_run_publishes_cells_that_give_a_frame(project):
    (project.data / "pdfs").mkdir(parents=True, exist_ok=True)
    Drawing().text(72, 180, "Table 1. Assays").lattice(ASSAYS).page.parent.save(project.data / "pdfs/a.pdf")
    project.run_here(quality="fast")
    frame = pdfassay.table_frame(project.results, "a", 1, doubtful="keep")
    assert frame.set_index("Hole").loc["DDH-02", "To"] == 108.5
