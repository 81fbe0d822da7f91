"""Two tables that touch, one above the other, and so were found as one area."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from pdfassay.layout.tables.areas import TITLE_LINES, Area
from pdfassay.layout.tables.fragments import Line
from pdfassay.layout.tables.headings import FRACTION, is_data
from pdfassay.layout.tables.rules import SNAP, Rule, Ruling
from pdfassay.text.quantities import YEAR

FEWEST_LINES = 3  # of a table that another touches: its head and two rows


def parted(area: Area, ruling: Ruling) -> tuple[Area, Area] | None:
    """The two tables, where rules show that a second one starts."""
    if not ruling.level:
        return None
    lines, (left, top, right, bottom) = area.lines, area.box
    across = [rule.place for rule in ruling.level if 2 * (rule.end - rule.start) > right - left]
    ruled = {n: y for n in range(1, len(lines)) for y in across if lines[n - 1][0].middle < y < lines[n][0].middle}
    starts = [*_ruled_heads(lines, ruled), *_other_columns(lines, ruling.upright)]
    if (start := min(filter(ruled.__contains__, starts), default=None)) is None:
        return None
    return (
        Area(lines[:start], (left, top, right, ruled[start]), area.is_framed),
        Area(lines[start:], (left, ruled[start], right, bottom), area.is_framed),
    )


def later_heads(lines: list[Line]) -> Iterator[int]:
    """The lines that have new headings, with numbers both above and below them."""
    for head in range(FEWEST_LINES, len(lines) - 1):
        line = lines[head]
        if not _is_headings(line):
            continue
        before = list(filter(is_data, lines[:head]))
        after = next(filter(is_data, lines[head + 1 : head + 1 + TITLE_LINES]), None)
        is_new = not {one.text for earlier in lines[:head] for one in earlier}.issuperset(one.text for one in line[1:])
        if is_new and len(before) > 1 and after and _stands_over_numbers(line, after):
            yield head


def _is_headings(line: Line) -> bool:
    """Several words or years that differ, as `none` or `n.d.` in place of numbers do not."""
    if len(line) < 3 or not (line[-1].text[0].isalpha() or YEAR.fullmatch(line[-1].text)):
        return False
    texts = [one.text for one in line[1:]]
    are_words = all(text[0].isalpha() and not FRACTION.search(text) for text in texts)
    return 2 * len(set(texts)) > len(texts) and (are_words or all(map(YEAR.fullmatch, texts)))


def _stands_over_numbers(head: Line, data: Line) -> bool:
    numbers = [one for one in data[1:] if one.is_value and any(map(str.isdigit, one.text))]
    return 2 * sum(any(a.left < b.right and b.left < a.right for a in head) for b in numbers) > len(numbers)


def _ruled_heads(lines: list[Line], ruled: dict[int, float]) -> Iterator[int]:
    """New headings, one for the labels among them, between two rules such as the rows above them do not have."""
    for head in later_heads(lines):
        if head + 1 in ruled and head - 1 not in ruled and lines[head][0].left < lines[head + 1][0].right:
            yield head


def _other_columns(lines: list[Line], upright: list[Rule]) -> Iterator[int]:
    """Where an upright rule ends and another starts at another place, and each of the two rulings lasts for a table."""
    walls = ([x for x, top, bottom in upright if top < line[0].middle < bottom] for line in lines if upright)
    start = 0
    for (above, upper), (below, lower) in pairwise((xs, len(list(run))) for xs, run in groupby(walls)):
        start += upper
        is_other = min(upper, lower) >= FEWEST_LINES and _has_other_wall(above, below) and _has_other_wall(below, above)
        # A deep head may be ruled otherwise than its body, which is then the first to have data.
        if is_other and (any(map(is_data, lines[:start])) or not any(map(is_data, lines))):
            yield start


def _has_other_wall(walls: list[float], others: list[float]) -> bool:
    return any(all(abs(x - other) > 2 * SNAP for other in others) for x in walls)
