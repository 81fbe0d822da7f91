"""The tables of a page, from the places of its words and from its rules."""

from itertools import accumulate, pairwise
from operator import attrgetter

import numpy as np

from pdfassay.layout.pieces import by_middle
from pdfassay.layout.tables.areas import Area, find_areas
from pdfassay.layout.tables.captions import find_caption
from pdfassay.layout.tables.columns import MOST_COLUMNS, find_columns
from pdfassay.layout.tables.fragments import Fragment, find_fragments
from pdfassay.layout.tables.guesses import guessed_cells
from pdfassay.layout.tables.headings import count_head_lines, heading_slots, widen_headings, widen_titles
from pdfassay.layout.tables.lookalikes import is_table
from pdfassay.layout.tables.rows import find_rows
from pdfassay.layout.tables.rules import SNAP, Rule, Ruling, find_frames, find_stacks
from pdfassay.layout.tables.sheet import Sheet, make_sheet
from pdfassay.layout.tables.slots import Slot, body_slots, join_down, span_groups, widen_to_rules
from pdfassay.layout.tables.stacked import parted
from pdfassay.page.model import Reading, Role, Surface
from pdfassay.page.tables import Table

FEWEST_RULES = 5  # strokes that it takes to frame two rows of two cells

by_place = attrgetter("first_row", "first_column")


def find_tables(reading: Reading, surface: Surface | None) -> list[Table]:
    """In reading order. Text without boxes is read by the places of its characters."""
    has_rows = bool(reading.lines_of(Role.TABLE))
    if not has_rows and (surface is None or len(surface.rules) < FEWEST_RULES):
        return []
    sheet = make_sheet(reading, surface)
    if len(sheet.spans) < 4 or not (has_rows or find_frames(sheet.ruling) or find_stacks(sheet.ruling)):
        return []
    fragments = find_fragments(sheet)
    areas = [area for area in find_areas(sheet, fragments) if _may_be_table(area)]
    from_top = sorted(fragments, key=by_middle) if areas else []
    tables = [table for area in areas for table in _tables(sheet, area, from_top)]
    tables.sort(key=lambda table: table.first_line)
    _note_words_beside(tables, fragments)
    return tables


def _may_be_table(area: Area) -> bool:
    """Within rules, cells that are centred need not share a line."""
    sizes = list(map(len, area.lines))
    return sum(area.is_framed or size > 1 for size in sizes) > 1 and max(sizes) <= MOST_COLUMNS


def _note_words_beside(tables: list[Table], fragments: list[Fragment]) -> None:
    """Give each fragment that is in no table, on a line that holds cells, to the first table on that line."""
    owners = {start: table for table in tables for start in table.parts[:, 1].tolist()}
    free = [one for one in fragments if one.start not in owners] if tables else []
    lines = {one.line for one in free}
    on_line = {one.line: owners[one.start] for one in reversed(fragments) if one.line in lines and one.start in owners}
    for one in free:
        if table := on_line.get(one.line):
            table.beside = np.append(table.beside, np.array([(one.start, one.end)], np.int32), axis=0)


def _tables(sheet: Sheet, area: Area, fragments: list[Fragment]) -> list[Table]:
    """An area is parted only if each part is a table."""
    if (parts := parted(area, sheet.ruling.within(area.box, 0))) and all(map(_may_be_table, parts)):
        upper, lower = (_tables(sheet, part, fragments) for part in parts)
        if upper and lower:
            return upper + lower
    return [table] if (table := _table(sheet, area, fragments)) else []


def _table(sheet: Sheet, area: Area, fragments: list[Fragment]) -> Table | None:
    lines = area.lines
    ruling = sheet.ruling.within(area.box, SNAP if area.is_framed else lines[0][0].height)
    columns = find_columns(sheet, lines, ruling.upright)
    if len(columns) < 2:
        return None
    level = _without_underlines(ruling, area) if any(columns.rules) else ruling.level
    widen_to_rules(lines, columns, ruling.upright)
    count = count_head_lines(lines, columns, level)
    widen_headings(lines[:count], columns, level)
    widen_titles(lines[count:], columns)
    head = heading_slots(lines[:count], columns, level)
    heading_rows = max((slot.last_row + 1 for slot in head), default=0)
    bands = find_rows(lines[count:], columns, [rule.place for rule in level])
    rows = [row for band in bands for row in band]
    body = join_down(body_slots(rows, heading_rows), rows, heading_rows, columns, level)
    if len(bands) < len(rows):
        starts = accumulate(map(len, bands), initial=heading_rows)
        span_groups(body, [range(start, stop) for start, stop in pairwise(starts) if stop - start > 1])
    slots = sorted(head + body, key=by_place)
    caption = find_caption(area, fragments)
    if not is_table(area, columns, slots, ruling, caption):
        return None
    table = _pack(sheet.reading, slots, heading_rows, caption.text if caption and caption.adjoins else None)
    table.guessed = np.array(guessed_cells(slots, heading_rows, lines[:count], rows, columns, level), np.int32)
    return table


def _without_underlines(ruling: Ruling, area: Area) -> list[Rule]:
    """In a table with upright rules, a short level one that meets none of them underlines a word."""
    half = (area.box[2] - area.box[0]) / 2
    return [
        rule
        for rule in ruling.level
        if rule.end - rule.start > half or any(rule.start - SNAP < x < rule.end + SNAP for x, _, _ in ruling.upright)
    ]


def _pack(reading: Reading, slots: list[Slot], heading_rows: int, caption: str | None) -> Table:
    texts = [slot.fragments[0].text if len(slot.fragments) == 1 else _text(slot.fragments) for slot in slots]
    places = np.array(
        [n for s in slots for n in (s.first_row, s.first_column, s.last_row, s.last_column)], np.int32
    ).reshape(-1, 4)
    places[:, 2:] += 1 - places[:, :2]
    parts = [n for cell, slot in enumerate(slots) for one in slot.fragments for n in (cell, one.start, one.end)]
    lines = reading.line_at(min(parts[1::3])), reading.line_at(max(parts[1::3]))
    return Table(*lines, heading_rows, places, texts, np.array(parts, np.int32).reshape(-1, 3), caption)


def _text(fragments: list[Fragment]) -> str:
    if any(one.height > one.right - one.left and len(one.text) > 3 for one in fragments):
        fragments.sort(key=attrgetter("start"))  # they are written sideways
    return " ".join([one.text for one in fragments])
