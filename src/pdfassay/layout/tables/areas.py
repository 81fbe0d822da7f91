"""The areas of a page that may be tables: stacks and frames of rules, and runs of lines that have several fragments."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from operator import attrgetter

from pdfassay.arrays import Box
from pdfassay.layout.pieces import SAME_LINE, make_rows
from pdfassay.layout.tables.fragments import Fragment, Line, box_around, is_caption
from pdfassay.layout.tables.rules import find_frames, find_stacks
from pdfassay.layout.tables.sheet import Sheet
from pdfassay.page.model import Role
from pdfassay.text.captions import opens_caption

# In heights of the type, between the middles of two lines.
NEXT_ROW = 4.0  # at most, within a table
ADJOINING = 1.7  # at most, for a line of one fragment to join the top or the foot of a table
LONE_LINES = 8  # of one fragment each, that a table can hold in succession
TITLE_LINES = 3
PROSE = 0.55  # share of a table's width; a longer fragment that crosses its columns is a line of text
LABELS = 0.3  # share of a table's width within which its row labels start
SAME_WIDTH = 0.8  # share of their width that two parts of one table have in common


@dataclass(slots=True)
class Area:
    lines: list[Line]  # from the top down
    box: Box
    is_framed: bool  # rules bound it

    @property
    def fragments(self) -> list[Fragment]:
        return [one for line in self.lines for one in line]


def find_areas(sheet: Sheet, fragments: list[Fragment]) -> list[Area]:
    """No fragment is in two areas. Only a frame takes in a running head, which is then a table's repeated heading."""
    heads = set(sheet.reading.lines_of(Role.FURNITURE))
    areas = _stacked_areas(sheet, [one for one in fragments if one.line not in heads])
    framed = _framed_areas(sheet, _without(fragments, areas))
    areas += [area for area in framed if 2 * sum(line[0].line in heads for line in area.lines) < len(area.lines)]
    free = [one for one in _without(fragments, areas) if one.line not in heads]
    areas += _open_areas(sheet, free)
    return _joined(areas, free)


def _without(fragments: list[Fragment], areas: list[Area]) -> list[Fragment]:
    taken = {one for area in areas for line in area.lines for one in line}
    return [one for one in fragments if one not in taken] if taken else fragments


def _stacked_areas(sheet: Sheet, fragments: list[Fragment]) -> list[Area]:
    """Runs of the strips between rules of one length, as in a table that has only level rules."""
    areas: list[Area] = []
    for stack in sorted(find_stacks(sheet.ruling), key=lambda stack: stack[0].start - stack[0].end):
        (top, left, right), places = stack[0], [rule.place for rule in stack]
        inside = [one for one in fragments if top < one.middle < places[-1] and left < one.right and one.left < right]
        lines = make_rows(inside)
        fullest = max(lines, key=len, default=[])
        if len(fullest) < 2:
            continue
        middles = [line[0].middle for line in lines]
        strips = [
            Area(lines[bisect_left(middles, above) : bisect_left(middles, below)], (left, above, right, below), True)
            for above, below in pairwise(places)
        ]
        for is_tabular, group in groupby(strips, partial(_is_tabular, fullest=fullest)):
            run = list(group)
            filled = [number for number, strip in enumerate(run) if _reaches_past_labels(strip)]
            if is_tabular and len(filled) > 1:
                run = run[filled[0] : filled[-1] + 1]
                box = left, run[0].box[1], right, run[-1].box[3]
                areas.append(Area([line for strip in run for line in strip.lines], box, True))
        fragments = _without(fragments, areas)
    return areas


def _is_tabular(strip: Area, fullest: Line) -> bool:
    """Whether a strip holds rows, or is just high enough for a title between them."""
    (left, top, right, bottom), height = strip.box, fullest[0].height
    if any(is_caption(line) or line[0].left < left - height or line[-1].right > right + height for line in strip.lines):
        return False
    if len(strip.lines) < 2:
        return bottom - top < (NEXT_ROW if _reaches_past_labels(strip) else len(strip.lines) + ADJOINING) * height
    middles = [top, *(line[0].middle for line in strip.lines), bottom]
    return (
        _reaches_past_labels(strip)
        and all(below - above < NEXT_ROW * height for above, below in pairwise(middles))
        and not any(_is_text(line, fullest, strip.box) and line[0].left < fullest[0].right for line in strip.lines)
    )


def _reaches_past_labels(strip: Area) -> bool:
    left, _, right, _ = strip.box
    return any(len(line) > 1 or line[0].left > left + LABELS * (right - left) for line in strip.lines)


def _framed_areas(sheet: Sheet, fragments: list[Fragment]) -> list[Area]:
    """Each frame with its text, less the lines above and below those that its inner rules part: a title, or notes."""
    areas = []
    for left, top, right, bottom in find_frames(sheet.ruling):
        inside = [one for one in fragments if top < one.middle < bottom and left < (one.left + one.right) / 2 < right]
        if len(inside) < 2:
            continue
        start, end = min([one.right for one in inside]), max([one.left for one in inside])
        ruling = sheet.ruling.within((left, top, right, bottom), 0)
        inner = [rule for rule in ruling.upright if start - 1 < rule.place < end + 1]
        if not inner:
            continue
        top, bottom = min(rule.start for rule in inner), max(rule.end for rule in inner)
        lines = make_rows([one for one in inside if top < one.middle < bottom])
        for part in _between_captions(lines):
            box = (
                (left, top, right, bottom)
                if len(part) == len(lines)
                else (left, *box_around(part[0])[1:2], right, box_around(part[-1])[3])
            )
            areas.append(Area(part, box, True))
        fragments = _without(fragments, areas)
    return areas


def _between_captions(lines: list[Line]) -> list[list[Line]]:
    runs = groupby(lines, lambda line: len(line) == 1 and line[0].wide and opens_caption(line[0].text))
    return [list(run) for is_title, run in runs if not is_title]


def _open_areas(sheet: Sheet, fragments: list[Fragment]) -> list[Area]:
    """Runs of lines in the order of the text, so that they stay within a column of the page."""
    lines = [list(line) for _, line in groupby(fragments, attrgetter("line"))]
    rows = [number for number, line in enumerate(lines) if line[0].right < line[-1].left and not is_caption(line)]
    runs: list[list[int]] = []
    for number in rows:
        if runs and _goes_on(lines, runs[-1], number):
            runs[-1].append(number)
        else:
            runs.append([number])
    areas = []
    done = 0
    for run, following in pairwise([*runs, [len(lines)]]):
        fullest = max((lines[number] for number in run), key=len)
        box = box_around([one for number in run for one in (lines[number][0], lines[number][-1])])
        run = _without_titles([number for number in run if not _is_text(lines[number], fullest, box)], lines, fullest)
        if not run:
            continue
        start, stop = run[0], run[-1] + 1
        while start > done and _is_part(sheet, lines[start - 1], lines[start], fullest, box):
            start -= 1
        while stop < following[0] and _is_part(sheet, lines[stop], lines[stop - 1], fullest, box):
            stop += 1
        own = [one for line in lines[start:stop] for one in line]
        areas.append(Area([row for line in lines[start:stop] for row in _as_printed(line)], box_around(own), False))
        done = stop
    return areas


def _as_printed(line: Line) -> list[Line]:
    """A line of the text, taken apart again if wrapped cells were brought onto it."""
    for a, b in pairwise(line):
        if b.left < a.left or abs(a.middle - b.middle) > SAME_LINE * (a.height if a.height > b.height else b.height):
            return make_rows(line)
    return [line]


def _without_titles(run: list[int], lines: list[Line], fullest: Line) -> list[int]:
    """Less the first lines, down to one whose opening words run over the first columns, as no heading does."""
    for index in reversed(range(min(TITLE_LINES, len(run) - 2))):
        line = lines[run[index]]
        if (
            2 * len(line) < len(fullest)
            and not line[0].is_value
            and line[0].left < fullest[0].right + line[0].height
            and line[0].right > fullest[1].right
        ):
            return run[index + 1 :] if all(2 * len(lines[n]) < len(fullest) for n in run[:index]) else run
    return run


def _drop(above: Line, below: Line) -> float:
    """In heights, from the last line of wrapped cells."""
    return (min([one.middle for one in below]) - max([one.middle for one in above])) / max(
        above[0].height, below[0].height
    )


def _goes_on(lines: list[Line], run: list[int], number: int) -> bool:
    """Whether a row belongs to the run of rows before it."""
    last, row = lines[run[-1]], lines[number]
    between = lines[run[-1] + 1 : number]
    if not between and 0 < row[0].middle - last[0].middle < ADJOINING * row[0].height:
        return True
    drops = [_drop(above, below) for above, below in pairwise([last, *between, row])]
    if len(between) > LONE_LINES or not -2 < min(drops) <= max(drops) < NEXT_ROW or any(map(is_caption, between)):
        return False
    if not between and drops[0] < ADJOINING:
        return True
    fullest = max((lines[n] for n in run[-LONE_LINES:]), key=len)
    box = box_around(fullest + row)
    text = sum(_is_text(line, fullest, box) for line in between)
    if not text and len(run) <= TITLE_LINES and not any(one.is_value for n in run for one in lines[n]):
        return len(last) <= len(row)  # headings that span, and those under them
    is_apart = text or max(drops) > (NEXT_ROW + ADJOINING) / 2
    return text < 2 and (not is_apart or (are_aligned(fullest, row) and 2 * len(row) > len(fullest)))


def are_aligned(one: Line, other: Line) -> bool:
    """Whether each fragment of the shorter line stands over or under just one of the longer."""
    short, long = sorted((one, other), key=len)
    counts = [sum(a.left < b.right and b.left < a.right for b in long) for a in short]
    return max(counts) == 1 and 4 * counts.count(0) <= len(counts)


def _is_text(line: Line, fullest: Line, box: Box) -> bool:
    """Whether a line is prose or a note, which runs across the columns of a table."""
    if len(line) > 2:
        return False
    one = max(line, key=lambda one: one.right - one.left)
    crossed = sum(one.left < other.right and other.left < one.right for other in fullest)
    return crossed > 1 and one.right - one.left > PROSE * (box[2] - box[0])


def _is_part(sheet: Sheet, line: Line, neighbour: Line, fullest: Line, box: Box) -> bool:
    """Whether a line above or below the rows is a heading, or the end of a wrapped cell."""
    is_above = line[0].start < neighbour[0].start
    above, below = (line, neighbour) if is_above else (neighbour, line)
    one, (left, _, right, _) = line[0], box
    if len(line) > 1 or is_caption(line) or _is_text(line, fullest, box) or one.right < left or one.left > right:
        return False
    across = [
        rule.place
        for rule in sheet.ruling.level
        if min(rule.end, right) - max(rule.start, left) > SAME_WIDTH * (right - left)
        and rule.start < left + 2 * one.height
    ]
    if any(above[0].middle < y < below[0].middle for y in across):
        return False
    reach = 2 * ADJOINING * one.height
    is_enclosed = any(0 < (one.middle - y if is_above else y - one.middle) < reach for y in across)
    if not -1 < _drop(above, below) < (NEXT_ROW if is_enclosed else ADJOINING):
        return False
    in_first_column = one.left < fullest[0].right
    if in_first_column and one.right > fullest[1].left:
        return False
    if is_enclosed or sheet.reading.role_of(one.line) == Role.CAPTION:
        return is_enclosed
    return not in_first_column or (not is_above and one.text[0].islower())


def _joined(areas: list[Area], free: list[Fragment]) -> list[Area]:
    """Join areas that touch and share their columns, as do a boxed head and its open body, or rows shaded in turn."""
    if not any(area.is_framed for area in areas):
        return areas
    free = _without(free, areas)
    joined: list[Area] = []
    for area in sorted(areas, key=lambda area: area.lines[0][0].middle):
        above = next((other for other in reversed(joined) if _touch(other, area)), None)
        if above is None:
            joined.append(area)
            continue
        left, right = min(above.box[0], area.box[0]), max(above.box[2], area.box[2])
        top, bottom = above.lines[-1][0].middle, area.lines[0][0].middle
        between = [one for one in free if top < one.middle < bottom and left < one.right and one.left < right]
        if any(opens_caption(one.text) for one in between):
            joined.append(area)
        else:
            above.lines = make_rows(above.fragments + between + area.fragments)
            free = [one for one in free if one not in between]
            above.box = left, above.box[1], right, max(above.box[3], area.box[3])
            above.is_framed = True
    return joined


def _touch(above: Area, below: Area) -> bool:
    if not (above.is_framed or below.is_framed):
        return False
    (left, _, right, bottom), (other_left, top, other_right, _) = above.box, below.box
    height = below.lines[0][0].height
    shared = min(right, other_right) - max(left, other_left)
    both_whole = above.is_framed and below.is_framed and min(len(above.lines), len(below.lines)) > 2
    return (
        -height < top - bottom < (0.5 if both_whole else 2) * height
        and shared > SAME_WIDTH * min(right - left, other_right - other_left)
        and are_aligned(upper := max(above.lines, key=len), lower := max(below.lines, key=len))
        and 2 * min(len(upper), len(lower)) > max(len(upper), len(lower))
    )
