"""Placing fragments on the grid, where a missing rule makes a cell span several rows or columns."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import attrgetter

from pdfassay.layout.pieces import make_rows
from pdfassay.layout.tables.columns import Columns
from pdfassay.layout.tables.fragments import Fragment, Line
from pdfassay.layout.tables.rules import Rule


@dataclass(slots=True, eq=False)
class Slot:
    """A cell in the making."""

    first_row: int
    last_row: int
    first_column: int
    last_column: int
    fragments: list[Fragment]

    def take(self, fragment: Fragment) -> None:
        self.fragments.append(fragment)
        self.first_column = min(self.first_column, fragment.first_column)
        self.last_column = max(self.last_column, fragment.last_column)


def is_under(rules: list[Rule], columns: Columns, column: int) -> bool:
    """Whether one of these level rules runs across the middle of a column."""
    x = (columns.lefts[column] + columns.rights[column]) / 2
    return any(rule.start <= x <= rule.end for rule in rules)


def widen_to_rules(lines: list[Line], columns: Columns, upright: list[Rule]) -> None:
    """Where the rule along a border stops for a line and others go on, the cell beside it spans that border."""
    top, bottom = lines[0][0].middle, lines[-1][0].middle
    broken = {
        n
        for n, rules in enumerate(columns.rules)
        if rules and not any(r.start <= top and r.end >= bottom for r in rules)
    }
    for line in lines if broken else ():
        y = line[0].middle
        if len(line) == len(columns) or not any(rule.start <= y <= rule.end for rule in upright):
            continue
        walls = [n for n in range(len(columns.borders)) if columns.is_ruled(n, y)]
        for before, last in pairwise([-1, *walls, len(columns) - 1]):
            inside = [one for one in line if before < one.first_column <= last]
            if len(inside) == 1 and broken.issuperset(range(before + 1, last)):
                inside[0].first_column, inside[0].last_column = before + 1, max(last, inside[0].last_column)


def body_slots(rows: list[list[Line]], first_row: int) -> list[Slot]:
    """The fragments of a row that share a column are one cell."""
    slots: list[Slot] = []
    for number, row in enumerate(rows, first_row):
        fragments = sorted(chain.from_iterable(row), key=attrgetter("first_column"))
        reach, done = -1, len(slots)
        for one in fragments:
            if one.first_column > reach:
                slots.append(Slot(number, number, one.first_column, one.last_column, [one]))
            else:
                slots[-1].take(one)
            reach = slots[-1].last_column
        for slot in slots[done:] if len(row) > 1 else ():
            if slot.first_column < slot.last_column:
                slot.fragments = [one for line in make_rows(slot.fragments) for one in line]
    return slots


def join_down(
    slots: list[Slot], rows: list[list[Line]], first_row: int, columns: Columns, level: list[Rule]
) -> list[Slot]:
    """Where the rules between some rows all leave out a column, that column has one cell for those rows."""
    places = [rule.place for rule in level]
    left, right = (columns.lefts[0] + columns.rights[0]) / 2, (columns.lefts[-1] + columns.rights[-1]) / 2
    between = [
        level[bisect_left(places, above[-1][0].middle) : bisect_left(places, below[0][0].middle)]
        for above, below in pairwise(rows)
    ]
    if all(not rules or (rules[0].start <= left and right <= rules[0].end) for rules in between):
        return slots
    grid = {(s.first_row - first_row, c): s for s in slots for c in range(s.first_column, s.last_column + 1)}
    for column in range(len(columns)):
        closed = [n for n, rules in enumerate(between, 1) if is_under(rules, columns, column)]
        for start, stop in pairwise([0, *closed, len(rows)]):
            inside = [slot for row in range(start, stop) if (slot := grid.get((row, column))) and slot.fragments]
            if stop - start > 1 and inside and all(between[start : stop - 1]) and _is_one_cell(inside, columns):
                own = range(inside[0].first_column, inside[0].last_column + 1)
                if all(grid.get((row, c), inside[0]) in inside for row in range(start, stop) for c in own):
                    for slot in inside[1:]:
                        inside[0].fragments += slot.fragments
                        slot.fragments = []
                    inside[0].first_row, inside[0].last_row = start + first_row, stop - 1 + first_row
                    grid.update({(row, c): inside[0] for row in range(start, stop) for c in own})
    return [slot for slot in slots if slot.fragments]


def span_groups(slots: list[Slot], groups: list[range]) -> None:
    """A label that is centred on a group of rows between two rules, and alone in its column, spans the group."""
    labels = [slot for slot in slots if slot.last_column == 0]
    rows = [slot.first_row for slot in labels]
    crossed = {slot.first_row for slot in slots if slot.first_column == 0 < slot.last_column}
    for group in groups:
        own = labels[bisect_left(rows, group.start) : bisect_left(rows, group.stop)]
        if len(own) == 1 and own[0].first_row == own[0].last_row and crossed.isdisjoint(group):
            start, stop = (bisect_left(slots, row, key=attrgetter("first_row")) for row in (group.start, group.stop))
            inside = [one.middle for slot in slots[start:stop] for one in slot.fragments]
            first, last = own[0].fragments[0], own[0].fragments[-1]
            if abs(first.middle + last.middle - min(inside) - max(inside)) < first.height * 2 / 3:
                own[0].first_row, own[0].last_row = group.start, group.stop - 1


def _is_one_cell(slots: list[Slot], columns: Columns) -> bool:
    """Texts in several rows are one only in a ruled column, and if they follow each other like the lines of a cell."""
    for above, below in pairwise(slots):
        a, b = above.fragments[-1], below.fragments[0]
        if (
            above is below
            or not any(columns.rules)
            or (above.first_column, above.last_column) != (below.first_column, below.last_column)
            or (a.is_value and b.is_value)
            or a.text == b.text
            or b.middle - a.middle > 1.5 * a.height
        ):
            return False
    return True
