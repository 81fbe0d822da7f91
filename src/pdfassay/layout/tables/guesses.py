"""The cells whose row or column the print does not show plainly, so that it was inferred from their wording."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, chain, pairwise
from operator import attrgetter

from pdfassay.layout.tables.columns import Columns
from pdfassay.layout.tables.fragments import Line
from pdfassay.layout.tables.headings import is_data, is_walled, rule_between
from pdfassay.layout.tables.rows import Seam, is_sure_row, row_gap, seams_of
from pdfassay.layout.tables.rules import Rule
from pdfassay.layout.tables.slots import Slot, is_under
from pdfassay.layout.tables.stacked import later_heads


def guessed_cells(
    slots: list[Slot], first_row: int, head: list[Line], rows: list[list[Line]], columns: Columns, level: list[Rule]
) -> list[int]:
    """Indexes into `slots`, whose body starts at `first_row`. A cell under a guessed heading is guessed too."""
    headings = slots[: bisect_left(slots, first_row, key=attrgetter("first_row"))]
    if _repeats_itself(headings) or not _is_plain_head(head, rows, columns, level):
        return list(range(len(slots)))
    in_rows = {first_row + row for row in _guessed_rows(rows, columns, level)}
    in_rows.update(range(first_row + _rows_of_first_table(head, rows), first_row + len(rows)))
    in_columns = {
        column
        for slot in headings
        if not _is_plain_span(slot, columns, level)
        for column in range(slot.first_column, slot.last_column + 1)
    }
    return [
        index
        for index, slot in enumerate(slots)
        if slot.first_row in in_rows
        or slot.first_column in in_columns
        or (len(slot.fragments) > 1 and _may_be_two(slot))
        or (slot.first_column < slot.last_column and not _is_plain_span(slot, columns, level))
    ]


def _rows_of_first_table(head: list[Line], rows: list[list[Line]]) -> int:
    """Those before any row that reads as new headings. What follows may be another table."""
    later = next(later_heads([*head, *chain.from_iterable(rows)]), None)
    return bisect_right(list(accumulate(map(len, rows))), later - len(head)) if later else len(rows)


def _may_be_two(slot: Slot) -> bool:
    """Whether a cell holds texts that stand side by side."""
    return any(a.right < b.left and a.line == b.line for a, b in pairwise(slot.fragments))


def _repeats_itself(headings: list[Slot]) -> bool:
    """Where the heading of the labels comes again, two tables may stand side by side."""
    texts = [[one.text for one in slot.fragments] for slot in headings]
    return bool(headings) and headings[0].first_column == 0 and texts[0] in texts[1:]


def _is_plain_head(head: list[Line], rows: list[list[Line]], columns: Columns, level: list[Rule]) -> bool:
    """A first row of words heads its table if a rule sets it off, or if numbers follow it."""
    return (
        not head
        or rule_between(head[-1], rows[0][0], columns, level)
        or any(is_data(line) for row in rows[:2] for line in row)
    )


def _is_plain_span(slot: Slot, columns: Columns, level: list[Rule]) -> bool:
    """Whether rules at its sides or under it reach over just the columns that a cell was given."""
    first, last, one = slot.first_column, slot.last_column, slot.fragments[-1]
    if first == last or is_walled(one, columns):
        return True
    under = [rule for rule in level if rule.place > one.middle and rule.start < one.right and one.left < rule.end][:1]
    covered = [column for column in range(len(columns)) if is_under(under, columns, column)]
    return covered == list(range(first, last + 1))


def _guessed_rows(rows: list[list[Line]], columns: Columns, level: list[Rule]) -> set[int]:
    """A row is plain between rules or blanks, or as one line whose cells cannot go on from those above."""
    places = [rule.place for rule in level]
    gap = None
    guessed = set()
    for number, (upper, lower) in enumerate(pairwise(rows)):
        above, below = upper[-1], lower[0]
        if bisect_left(places, above[0].middle) < bisect_left(places, below[0].middle):
            continue
        if len(upper) == len(lower) == 1 and _cannot_go_on(above, below, columns):
            continue
        gap = gap or row_gap([line for row in rows for line in row])
        if below[0].middle - above[0].middle <= gap:
            guessed |= {number, number + 1}
    return guessed


def _cannot_go_on(above: Line, below: Line, columns: Columns) -> bool:
    if above[-1].first_column == below[-1].first_column and above[-1].is_value and below[-1].is_value:
        return True
    kinds = set(seams_of({one.first_column: one for one in above}, below, columns).values())
    return kinds == {Seam.BREAK} or is_sure_row(above, below, columns)
