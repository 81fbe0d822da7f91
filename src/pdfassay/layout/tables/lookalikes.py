"""Telling a table from what looks like one: a list, a table of contents, the labels of a chart, or prose in columns."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from pdfassay.layout.formulas import EQUATION_NUMBER
from pdfassay.layout.tables.areas import Area
from pdfassay.layout.tables.captions import Caption
from pdfassay.layout.tables.columns import Columns
from pdfassay.layout.tables.rules import Ruling
from pdfassay.layout.tables.slots import Slot

SAMPLE = 16  # rows, by which a long table is judged
FEWEST_ROWS = 3  # of aligned cells, where neither a caption nor rules show a table
FORMULA = 0.3  # share of cells with an operator, from which they are the parts of a formula
MOST = 0.7  # the share of a column's cells that gives it its character
FLUSH = 0.35  # heights by which the edges or the middles of aligned fragments differ, at most
FILLED = 0.3  # share of a grid that is not empty, at least
FULL = 0.8  # and in a figure

_MARKER = re.compile(r"\W|o|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)]|\[\w+\]|\d{1,2}(?:\.\d{1,2}){2,}\.?")
_NUMBERING = re.compile(r"[A-Z]?[\d.]+|[a-z]|\W+")
_OPERATOR = re.compile(r"=.|^[=+]$|[∂∑∫√⎛-⎭]")
_PAGE = re.compile(r"(?:\w{1,2}-)?(\d{1,3})")
_PAGE_HEADING = re.compile(r"(?i)p[aá]g|seite|стр|[ivx]+$")
_TICK = re.compile(r"[$€£]?([-−]?[\d,]*\.?\d+)%?")


def is_table(area: Area, columns: Columns, slots: list[Slot], ruling: Ruling, caption: Caption | None) -> bool:
    """A caption that calls it a table, or rules that part its cells, leave little doubt. Else it must be regular."""
    all_rows = slots[-1].first_row + 1
    slots = slots[: bisect_left(slots, SAMPLE, key=lambda slot: slot.first_row)] if all_rows > SAMPLE else slots
    per_row = Counter([slot.first_row for slot in slots])
    rows = sum(count > 1 for count in per_row.values())
    if rows < 2:
        return False
    by_column: list[list[Slot]] = [[] for _ in range(len(columns))]
    for slot in slots:
        by_column[slot.first_column].append(slot)
    if sum(len(column) > 1 for column in by_column) < 2:
        return False
    has_caption = caption is not None and caption.adjoins and caption.names_table
    filled = sum([(s.last_row - s.first_row + 1) * (s.last_column - s.first_column + 1) for s in slots]) / (
        (max(slot.last_row for slot in slots) + 1) * len(columns)
    )
    is_drawn = area.is_framed and _fills_its_rules(columns, all_rows, ruling)
    if caption and caption.names_figure and not _is_table_in_figure(by_column, filled, rows, is_drawn):
        return False
    if has_caption:
        return is_drawn or not _is_contents(by_column)
    if filled < FILLED and not (is_drawn and rows > FEWEST_ROWS):
        return False
    flush = _flush(by_column)
    if is_drawn:
        return 2 * len(flush) >= len(slots) or filled >= FULL
    regular = sum(count > 1 for count in Counter([slot.first_row for slot in flush]).values())
    spanning = sum(
        [len(one.text) for s in slots if s.first_column < s.last_column and s.first_row for one in s.fragments]
    )
    return (
        regular >= FEWEST_ROWS - (len(columns) > 2 and len(ruling.level) > 1)
        and 2 * rows >= len(per_row)
        and len(flush) >= MOST * len(slots)
        and spanning <= (1 - MOST) * sum([len(one.text) for slot in slots for one in slot.fragments])
        and not (_is_list(by_column) or _is_contents(by_column) or _is_prose(by_column) or _is_formula(slots))
        and not _is_chart(by_column)
    )


def _is_table_in_figure(by_column: list[list[Slot]], filled: float, rows: int, is_drawn: bool) -> bool:
    """A figure may hold a table, but it is full, and ruled or made of numbers."""
    numeric = sum(sum(slot.fragments[0].is_value for slot in column) >= MOST * len(column) for column in by_column[1:])
    is_axis = _is_axis(by_column[0], 2) or _is_axis(by_column[-1], 2)
    return filled >= FULL and rows > 2 and not is_axis and (numeric > 1 or (is_drawn and numeric > 0))


def _fills_its_rules(columns: Columns, rows: int, ruling: Ruling) -> bool:
    """Nearly each rule of a table parts rows or columns, and none cuts text. Those of a chart or a map do otherwise."""
    level, upright = (len({round(rule.place / 4) for rule in rules}) for rules in ruling)
    drawn = sum(map(bool, columns.rules))
    return 2 * drawn >= len(columns) - 1 and upright <= 2 * drawn + 3 and level <= 2 * rows + 3


def _flush(by_column: list[list[Slot]]) -> set[Slot]:
    """The cells that are aligned with the one above or below them."""
    flush: set[Slot] = set()
    for column in by_column:
        for above, below in pairwise(column):
            a, b = above.fragments[0], below.fragments[0]
            left, right = a.left - b.left, a.right - b.right
            if min(abs(left), abs(right), abs(left + right) / 2) < FLUSH * max(a.height, b.height):
                flush.update((above, below))
    return flush


def _mostly(pattern: re.Pattern[str], column: list[Slot]) -> bool:
    return sum(bool(pattern.fullmatch(slot.fragments[0].text)) for slot in column) >= MOST * len(column)


def _is_wordy(column: list[Slot]) -> bool:
    return sum(not slot.fragments[0].is_value for slot in column) >= MOST * len(column)


def _is_list(by_column: list[list[Slot]]) -> bool:
    """Markers or numbers and one column of text, or markers and text that wide spaces cut up."""
    *markers, text = by_column
    if _mostly(_MARKER, by_column[0]) and all(map(_is_wordy, by_column[1:])):
        return len(by_column) == 2 or any(len(column) < MOST * len(by_column[0]) for column in by_column)
    return _is_wordy(text) and all(_mostly(_MARKER, column) or _mostly(_NUMBERING, column) for column in markers)


def _is_contents(by_column: list[list[Slot]]) -> bool:
    """Titles, numbered or not, and small numbers that rise, or start again with a chapter."""
    *titles, last = by_column
    pages = [int(page[1]) for slot in last if (page := _PAGE.fullmatch(slot.fragments[0].text))]
    rising = sum(a <= b or b == 1 for a, b in pairwise(pages))
    return (
        len(titles) <= 3
        and len(pages) >= max(MOST * len(last), 3)
        and (last[0].fragments[0].is_value or _PAGE_HEADING.match(last[0].fragments[0].text) is not None)
        and rising >= 0.9 * (len(pages) - 1)
        and _is_wordy(titles[-1])
    )


def _is_formula(slots: list[Slot]) -> bool:
    texts = [one.text for slot in slots for one in slot.fragments]
    operators = sum(map(bool, map(_OPERATOR.search, texts)))
    return operators >= FORMULA * len(slots) or (operators > 0 and any(map(EQUATION_NUMBER.match, texts)))


def _is_prose(by_column: list[list[Slot]]) -> bool:
    """In every column, most lines go on with a sentence."""
    for column in by_column:
        lines = [one for slot in column for one in slot.fragments]
        if 2 * sum(one.text[0].islower() and (one.wide or " " in one.text) for one in lines) < len(lines):
            return False
    return True


def _is_chart(by_column: list[list[Slot]]) -> bool:
    """An axis at one side, and nothing full beside it but another."""
    ticks = max((len(column) for column in (by_column[0], by_column[-1]) if _is_axis(column)), default=0)
    return ticks > 0 and all(len(column) < MOST * ticks or _is_axis(column) for column in by_column)


def _is_axis(column: list[Slot], fewest_steps: int = 3) -> bool:
    """Numbers that fall in even steps, and not by one, as years do."""
    ticks = [_TICK.fullmatch(slot.fragments[0].text) for slot in column]
    values = [float(tick[1].replace(",", "").replace("−", "-")) for tick in ticks if tick]
    steps = Counter(round(a - b, 6) for a, b in pairwise(values))
    step, count = steps.most_common(1)[0] if steps else (0, 0)
    return step > 0 and step != 1 and count >= max(fewest_steps, len(values) / 2)
