"""Whether a strip of white space parts two columns of prose, or only the cells of a table.

The engine's order is the first witness: it goes down one column and then the next, but across a table. Where it goes
across, the text itself can still prove columns, by flowing in full lines on both sides.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from pdfassay.layout.flow import runs_on
from pdfassay.layout.pieces import WIDE, Row, usual_drop

# In heights of the type, between the middles of two rows.
SLAB_GAP = 1.7  # a blank across both sides
SECTION_GAP = 2.6  # more than a blank line
FULL_LINE = 0.8  # of the column's width
FLOWING_LINES = 4
FULL_SHARE = 0.55  # of a column's lines are full
RUNNING_SHARE = 0.35  # and start with a small letter
LONG_COLUMN = 10  # lines, from which weaker signs are enough
LINES_PER_SWITCH = 6  # captions and notes drawn out of turn make the engine change sides, but no more often
TWIN = 0.7  # columns of one page are about equally wide
LEADERS = ("...", ". .", "--", "__", "- -", "_ _")  # the dots that lead the eye from a label to its value
FLUSH = 0.15  # heights that the middles of two pieces on one baseline differ by
ALIGNED = 0.8  # share of one side's rows that stand level with the other side's, in a table


@dataclass(slots=True)
class Slab:
    """Rows that a gutter runs through, between two blanks."""

    start: int
    stop: int
    gap: float  # to the row above, in heights
    left: list[Row] = field(default_factory=list)  # the part of each row that is on this side
    right: list[Row] = field(default_factory=list)
    level: int = 0  # rows with something on both sides
    flush: int = 0  # those where both share a baseline
    across: int = 0  # those that the engine gave straight across


def find_sections(rows: list[Row], x: float) -> Iterator[list[Slab]]:
    """The stretches in which the white space at x parts two columns."""
    for run in _runs(rows, x):
        if not any(slab.left for slab in run) or not any(slab.right for slab in run):
            continue
        for tabular, slabs in _stretches(run):
            if not tabular:
                for section in _sections(slabs):
                    section = _without_furniture(section, len(rows))
                    if _are_columns(section):
                        yield section


def _runs(rows: list[Row], x: float) -> Iterator[list[Slab]]:
    """Slabs, grouped between the rows that cross x."""
    run: list[Slab] = []
    above = rows[0][0]
    blank = max(SLAB_GAP, 1.2 * usual_drop(rows) / rows[len(rows) // 2][0].height)
    for number, row in enumerate(rows):
        split = 0
        for piece in row:
            if piece.left >= x:
                break
            split += 1
            if piece.right > x:
                split = -1
                break
        gap = (row[0].middle - above.middle) / min(row[0].height, above.height)
        above = row[0]
        if split < 0:
            if run:
                yield run
                run = []
            continue
        if not run or gap > blank:
            run.append(Slab(number, number, gap))
        slab = run[-1]
        slab.stop = number + 1
        if split:
            slab.left.append(row[:split])
        if split < len(row):
            slab.right.append(row[split:])
            if split:
                slab.level += 1
                slab.flush += abs(row[split].middle - row[split - 1].middle) < FLUSH * row[split].height
                slab.across += row[split - 1].stop == row[split].first
    yield run


def _stretches(run: list[Slab]) -> Iterator[tuple[bool, list[Slab]]]:
    """Neighbouring slabs that are alike in being part of a table or not."""
    crossings = [_crossings(slab) for slab in run]
    if 3 * sum(slab.across for slab in run) > sum(slab.level for slab in run) and _are_independent(run):
        # The engine read straight across two columns, as some OCR does. Only a table's own look can tell it now.
        verdicts = [slab.level > 2 and not _is_prose(slab.left) and not _is_prose(slab.right) for slab in run]
    else:
        verdicts = [_is_tabular(slab, count) for slab, count in zip(run, crossings, strict=True)]
    for tabular, members in groupby(zip(verdicts, run, strict=True), lambda pair: pair[0]):
        yield tabular, [slab for _, slab in members]


def _crossings(slab: Slab) -> int:
    """How often the engine steps from the left side straight to the right."""
    ends = {row[-1].stop for row in slab.left}
    return sum(row[0].first in ends for row in slab.right)


def _is_tabular(slab: Slab, crossings: int) -> bool:
    if not crossings:
        return False
    fewer = min(len(slab.left), len(slab.right))
    if (
        crossings == 1
        and not slab.across
        and (fewer >= 3 or (fewer == 2 and _spills_over(slab)))
        and _is_prose(slab.left)
        and _is_prose(slab.right)
    ):
        return False
    if crossings > slab.across + 1 and _cell_starts(slab) >= 2:
        return True
    if crossings * LINES_PER_SWITCH <= fewer:
        return False
    return not _are_independent([slab])


def _spills_over(slab: Slab) -> bool:
    """Whether a sentence fills the left side and goes on in an equal column on the right, as a wide caption does."""
    widths = [*map(_widest, slab.left), _widest(slab.right[0])]
    return min(widths) > FULL_LINE * max(widths) and runs_on(slab.left[-1][-1], slab.right[0][0])


def _cell_starts(slab: Slab) -> int:
    """How often the engine climbs back to start the right side level with a start on the left, as cell follows cell."""
    ends = {row[-1].stop: row[-1].middle for row in slab.left}
    starts = {round(row[-1].middle) for row in slab.left if row[-1].text[0].isupper()}
    return sum(
        ends.get(piece.first, piece.middle) > piece.middle + piece.height and round(piece.middle) in starts
        for piece, *_ in slab.right
    )


def _are_independent(slabs: list[Slab]) -> bool:
    """Whether the two sides look like columns, whatever order the engine gave them in."""
    left, right = _sides(slabs)
    fewer = min(len(left), len(right))
    if fewer < FLOWING_LINES:
        return False
    flowing = _flows(left) + _flows(right)
    narrow, broad = sorted((_line_width(left), _line_width(right)))
    twins = narrow > TWIN * broad
    staggered = sum(slab.flush for slab in slabs) < 0.5 * fewer
    if flowing == 2 and (twins or staggered):
        return True
    # Each row of a table starts afresh on both sides, so a table has many slabs for its lines.
    if fewer < LONG_COLUMN or sum(slab.flush > 0 for slab in slabs) * 4 > fewer:
        return False
    if _is_prose(left) and _is_prose(right):
        return (twins and (staggered or flowing > 0)) or (staggered and flowing > 0)
    return staggered and flowing > 0 and min(_span(left), _span(right)) > 0.5 * max(_span(left), _span(right))


def _sides(slabs: list[Slab]) -> tuple[list[Row], list[Row]]:
    return [row for slab in slabs for row in slab.left], [row for slab in slabs for row in slab.right]


def _line_width(side: list[Row]) -> float:
    """The width of a full line."""
    return sorted(map(_widest, side))[len(side) * 3 // 4]


def _widest(row: Row) -> float:
    return row[0].right - row[0].left if len(row) == 1 else max(piece.right - piece.left for piece in row)


def _flows(side: list[Row]) -> bool:
    """Whether most lines are full, and sentences run on from one to the next."""
    if len(side) < FLOWING_LINES or not _is_prose(side):
        return False
    full = FULL_LINE * _line_width(side)
    starts = [row[0].text[0] for row in side]
    running = sum(start.isalpha() and not start.isupper() for start in starts)
    return running >= RUNNING_SHARE * len(side) and sum(_widest(row) >= full for row in side) >= FULL_SHARE * len(side)


def _is_prose(side: list[Row]) -> bool:
    """Whether most of the text is in wide pieces."""
    balance = 0.0
    for row in side:
        for piece in row:
            width = piece.right - piece.left
            balance += width if width > WIDE * piece.height and not piece.text.endswith(LEADERS) else -width
    return balance > 0


def _sections(slabs: list[Slab]) -> Iterator[list[Slab]]:
    """Part the slabs at wide blanks where the engine, too, finished both columns before it went on."""
    start, left, right = 0, -1, -1  # where the engine gave the last piece so far of each side
    for number, slab in enumerate(slabs):
        if slab.gap > SECTION_GAP and slab.left and left < right < slab.left[0][0].first:
            yield slabs[start:number]
            start, left, right = number, -1, -1
        left = slab.left[-1][-1].first if slab.left else left
        right = slab.right[-1][-1].first if slab.right else right
    yield slabs[start:]


def _without_furniture(slabs: list[Slab], rows: int) -> list[Slab]:
    """Leave out a head or a foot that stands apart, lest it be read between the columns."""
    while len(slabs) > 1 and slabs[0].stop <= 3 and _stands_apart(slabs[0].right, _sides(slabs[1:])[1], slabs[1].gap):
        slabs = slabs[1:]
    while (
        len(slabs) > 1
        and slabs[-1].start >= rows - 3
        and _stands_apart(_sides(slabs[:-1])[0], slabs[-1].left, slabs[-1].gap)
    ):
        slabs = slabs[:-1]
    return slabs


def _stands_apart(upper: list[Row], lower: list[Row], gap: float) -> bool:
    if not upper or not lower:
        return True
    if lower[0][0].text.isdigit() or upper[-1][-1].text.isdigit():
        return True
    return upper[-1][-1].stop != lower[0][0].first and gap > SLAB_GAP


def _are_columns(slabs: list[Slab]) -> bool:
    left, right = _sides(slabs)
    fewer, most = sorted((len(left), len(right)))
    if not fewer or left[0][0].middle > right[-1][0].middle + right[-1][0].height:
        return False
    if right[0][0].middle > left[-1][0].middle + left[-1][0].height:
        return False
    if _switches(left, right) > 1 + fewer // LINES_PER_SWITCH:
        return _are_independent(slabs)
    if _is_prose(left) and _is_prose(right):
        return fewer >= 2 or most >= FLOWING_LINES
    # A side holds short pieces. They are cells if they stand level with the other side's lines, row after row.
    aligned = sum(slab.flush for slab in slabs) >= ALIGNED * fewer
    for side, other in ((left, right), (right, left)):
        if _flows(side):
            return not aligned or _span(other) > 0.5 * _span(side) or 3 * len(other) < len(side)
    listed = fewer >= LONG_COLUMN or (most >= LONG_COLUMN and _is_prose(max(left, right, key=len)))
    return listed and not aligned and _is_wordy(left) and _is_wordy(right)


def _switches(left: list[Row], right: list[Row]) -> int:
    """How often the engine leaves the left side for the right."""
    visits = sorted([(row[-1].first, False) for row in left] + [(row[0].first, True) for row in right])
    return sum(now > before for (_, before), (_, now) in pairwise(visits))


def _is_wordy(side: list[Row]) -> bool:
    return 2 * sum(row[-1].text[-1].isdigit() for row in side) < len(side)


def _span(side: list[Row]) -> float:
    return max(row[-1].right for row in side) - min(row[0].left for row in side)
