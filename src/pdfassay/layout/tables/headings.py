"""The head of a table: where it ends, which columns each heading spans, and on which level it stands."""

import re
from bisect import bisect_left
from itertools import islice, pairwise

from pdfassay.layout.tables.columns import Columns
from pdfassay.layout.tables.fragments import Fragment, Line
from pdfassay.layout.tables.rows import BLANK
from pdfassay.layout.tables.rules import Rule
from pdfassay.layout.tables.slots import Slot, is_under
from pdfassay.text.quantities import YEAR

MOST_LINES = 12  # in a head
LABEL_LINES = 3  # in the heading of the first column; more are rows without numbers

FRACTION = re.compile(r"\d[.,]\d")
_NUMBER = re.compile(r"(?:[A-Z]{1,2}\$|[^\w(])*\d")


def count_head_lines(lines: list[Line], columns: Columns, level: list[Rule]) -> int:
    """The head ends at the first rule across the table that leaves no heading without those under it.

    Without such a rule, it ends before the first line of data.
    """
    data = list(islice((number for number, line in enumerate(lines[: MOST_LINES + 2]) if is_data(line)), 3))
    # A few numbers without a label are the last line of some headings.
    if len(data) > 1 and lines[data[0]][0].first_column > 0 and len(lines[data[0]]) < len(lines[data[1]]) - 1:
        del data[0]
    if len(data) > 1 and data[0] == 0 and _is_like(lines[0], lines[data[1]]) and not _is_set_off(lines, columns, level):
        return 0
    limit = min(data[1] if len(data) > 1 else MOST_LINES, len(lines) - 1)
    titles = next((number for number, line in enumerate(lines) if len(line) > 1), 0)
    ruled = [n for n in range(titles + 1, limit + 1) if rule_between(lines[n - 1], lines[n], columns, level)]
    for end, following in pairwise([*ruled, 0]):
        if not following or end in data or not _needs_more(lines[:end], lines[end:following]):
            return end
    end = next((number for number in data if number), 0)
    if not end or sum(line[0].first_column == 0 and len(line) > 1 for line in lines[:end]) > LABEL_LINES:
        end = min(titles + 1, len(lines) - 1)
        while end < len(lines) - 1 and _needs_more(lines[:end], lines[end : end + 1]):
            end += 1
    # The title of a first section, or the first line of a label, is part of the body.
    while end > titles + 1 and _is_title(lines[end - 1], lines[end - 2]):
        end -= 1
    return end


def _is_title(line: Line, above: Line) -> bool:
    one = line[0]
    if one.first_column == 0:
        return len(line) == 1
    headings = sum(other.first_column <= one.last_column and one.first_column <= other.last_column for other in above)
    return len(line) == 1 and (headings > 1 or one.middle - above[0].middle > BLANK * one.height)


def is_data(line: Line) -> bool:
    """Whether a line is mostly numbers, other than years and units."""
    values = [one.text for one in line[1:] if one.is_value and _NUMBER.match(one.text)]
    marks = sum(one.is_value and not any(map(str.isalnum, one.text)) and one.text not in "%#$" for one in line[1:])
    return bool(values) and 2 * (len(values) + marks) >= len(line) - 1 and not all(map(YEAR.search, values))


def _is_like(first: Line, second: Line) -> bool:
    """Whether the first line is data like the second, and no row of numbered headings."""
    numbers = [int(one.text) for one in first[1:] if one.text.isdecimal() and len(one.text) < 5]
    if len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers)):
        return False
    fractions = [[bool(FRACTION.search(one.text)) for one in line[1:]] for line in (first, second)]
    if len(first) > 2 and all(fractions[1]) and not any(fractions[0]):
        return False
    kinds = {one.first_column: one.is_value for one in second}
    return first[0].first_column == second[0].first_column and all(
        kinds.get(one.first_column, one.is_value) == one.is_value for one in first
    )


def _is_set_off(lines: list[Line], columns: Columns, level: list[Rule]) -> bool:
    """Whether a rule makes headings of a first line of numbers. Where each row has one, they must be whole numbers."""
    if not rule_between(lines[0], lines[1], columns, level):
        return False
    is_whole = not any(FRACTION.search(one.text) for one in lines[0][1:])
    return is_whole or len(lines) < 3 or not rule_between(lines[1], lines[2], columns, level)


def rule_between(above: Line, below: Line, columns: Columns, level: list[Rule]) -> bool:
    between = [rule for rule in level if above[0].middle < rule.place < below[0].middle]
    return bool(between) and all(is_under(between, columns, column) for column in range(len(columns)))


def _needs_more(head: list[Line], following: list[Line]) -> bool:
    """Whether the next lines are headings too: they stand under one that spans, or give units."""
    if any(map(is_data, following)) or max(map(len, following)) < 2:
        return False
    if all(line[0].first_column > 0 for line in following):
        return True
    lowest = {column: one for line in head for one in line for column in range(one.first_column, one.last_column + 1)}
    under = [lowest.get(one.first_column) for one in max(following, key=len) if one.first_column > 0]
    return len(set(under)) < len(under) or None in under


def widen_headings(head: list[Line], columns: Columns, level: list[Rule]) -> None:
    """A heading spans the columns that a short rule under it covers, or else those on which it is centred."""
    for number, line in enumerate(head[:-1]):
        if not any(is_walled(one, columns) for one in line[-1:]) and _share_columns(line, head[number + 1 :], columns):
            continue
        for index, one in enumerate(line):
            low = line[index - 1].last_column + 1 if index else min(one.first_column, 1)
            high = line[index + 1].first_column - 1 if index + 1 < len(line) else len(columns) - 1
            if low >= high or is_walled(one, columns):
                continue
            below = (other for lower in head[number + 1 :] for other in lower)
            under = next(
                (o for o in below if o.last_column >= one.first_column and o.first_column <= one.last_column), None
            )
            if under is None:
                continue
            x = (one.left + one.right) / 2
            rules = [r for r in level if one.middle < r.place < under.middle and r.start < x < r.end]
            covered = [column for column in range(len(columns)) if is_under(rules[:1], columns, column)]
            if covered and low <= covered[0] and covered[-1] <= high:
                one.first_column, one.last_column = min(covered[0], one.first_column), max(covered[-1], one.last_column)
            elif rules or one.first_column < one.last_column:
                _centre(one, columns, low, high)


def _share_columns(line: Line, below: list[Line], columns: Columns) -> bool:
    """Share the columns of values equally among the headings, if each is centred on its share."""
    headings = [one for one in line if one.first_column > 0]
    under = {one.first_column: one for lower in reversed(below) for one in lower if one.first_column > 0}
    size, rest = divmod(len(columns) - 1, max(len(headings), 1))
    if not headings or rest or size < 2 or len(under) < len(columns) - 1:
        return False
    for one, first in zip(headings, range(1, len(columns), size), strict=True):
        opening = under[one.first_column].text[0]
        offset = abs(columns.lefts[first] + columns.rights[first + size - 1] - one.left - one.right) / 2
        if offset > 1.5 * one.height or (one.first_column == one.last_column and (opening.islower() or opening == "(")):
            return False
    for one, first in zip(headings, range(1, len(columns), size), strict=True):
        one.first_column, one.last_column = first, first + size - 1
    return True


def widen_titles(body: list[Line], columns: Columns) -> None:
    """A title that stands alone over several columns of values spans all those on which it is centred."""
    for line in body:
        if len(line) == 1 and 0 < line[0].first_column < line[0].last_column and not is_walled(line[0], columns):
            _centre(line[0], columns, 1, len(columns) - 1)


def is_walled(one: Fragment, columns: Columns) -> bool:
    sides = (one.first_column - 1, one.last_column)
    return all(columns.is_ruled(side, one.middle) for side in sides if 0 <= side < len(columns.borders))


def _centre(one: Fragment, columns: Columns, low: int, high: int) -> None:
    """Take the widest range of columns, from `low` to `high`, whose middle is about that of the heading."""
    ranges = [(a, b) for a in range(low, one.first_column + 1) for b in range(one.last_column, high + 1)]
    offsets = {(a, b): abs(columns.lefts[a] + columns.rights[b] - one.left - one.right) / 2 for a, b in ranges}
    if offsets:
        limit = min(offsets.values()) + one.height
        one.first_column, one.last_column = max((r for r in ranges if offsets[r] <= limit), key=lambda r: r[1] - r[0])


def heading_slots(head: list[Line], columns: Columns, level: list[Rule]) -> list[Slot]:
    """Lines over the same columns are one heading, unless a rule parts them."""
    slots: list[Slot] = []
    lowest: dict[int, Slot] = {}
    places = [rule.place for rule in level]
    for line in head:
        for one in line:
            own = range(one.first_column, one.last_column + 1)
            above = list({id(slot): slot for column in own if (slot := lowest.get(column))}.values())
            if len(above) == 1:
                slot, before = above[0], above[0].fragments[-1]
                between = level[bisect_left(places, before.middle) : bisect_left(places, one.middle)]
                is_same = (slot.first_column, slot.last_column) == (one.first_column, one.last_column)
                alone = sum(slot.first_column <= other.first_column <= slot.last_column for other in line) == 1
                goes_on = one.first_column < one.last_column or one.text[0] == "(" or one.text[0].islower()
                is_same = is_same or (alone and goes_on)
                if before in line or (is_same and not is_under(between, columns, one.first_column)):
                    slot.take(one)
                    lowest.update(dict.fromkeys(own, slot))
                    continue
            row = max((slot.last_row + 1 for slot in above), default=0)
            slots.append(Slot(row, row, one.first_column, one.last_column, [one]))
            lowest.update(dict.fromkeys(own, slots[-1]))
    last_row = max((slot.last_row for slot in slots), default=0)
    for slot in slots:
        if all(lowest[column] is slot for column in range(slot.first_column, slot.last_column + 1)):
            slot.last_row = last_row
    return slots
