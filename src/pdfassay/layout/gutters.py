"""The stretches in which a strip of white space parts two columns of text."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from pdfassay.layout.gutter_score import Slab, sides
from pdfassay.layout.pieces import WIDE, Piece, Row, usual_drop

# In heights of the type, between the middles of two rows.
SLAB_GAP = 1.7  # a blank across both sides
SECTION_GAP = 2.6  # more than a blank line
OVERSHOOT = 0.5  # heights that a word which is drawn too long may reach into the next column
FEW_ROWS = 2  # so many rows side by side say too little by themselves

Judge = Callable[[list[Slab]], float]  # the log odds that slabs are two columns
Splitter = Callable[[Piece, float], tuple[Piece, Piece] | None]  # parts a piece at its space nearest to x


class Strip(NamedTuple):
    """White space that runs down the page, between the usual ends of the pieces on its two sides."""

    left: float
    right: float
    rules: list[float]  # the heights at which ruling lines cross it, ascending


class Section(NamedTuple):
    slabs: list[Slab]
    log_odds: float


def find_sections(rows: list[Row], strip: Strip, judge: Judge, split: Splitter) -> Iterator[Section]:
    """The stretches that have text on both sides of a strip and may be columns, with the odds that they are."""
    for run in _runs(rows, strip, split):
        if _has_two_sides(run):
            stretches, tables = _between_tables(run, judge)
            yield from tables
            for stretch in stretches:
                for slabs in [stretch] if _is_read_across(stretch) else _sections(stretch):
                    slabs = _without_furniture(slabs, len(rows))
                    if _has_two_sides(slabs):
                        yield from _judged(slabs, judge)


def _judged(slabs: list[Slab], judge: Judge) -> list[Section]:
    """A few lines of two columns are outweighed by a large figure under them, so long slabs get a second hearing."""
    whole = Section(slabs, judge(slabs))
    if whole.log_odds > 0 or len(slabs) == 1:
        return [whole]
    long = [Section([slab], judge([slab])) for slab in slabs if min(len(slab.left), len(slab.right)) > FEW_ROWS + 1]
    return [section for section in long if section.log_odds > 0] or [whole]


def _runs(rows: list[Row], strip: Strip, split: Splitter) -> Iterator[list[Slab]]:
    """Slabs, grouped between the rows that cross the strip."""
    run: list[Slab] = []
    above = rows[0][0]
    blank = max(SLAB_GAP, 1.2 * usual_drop(rows) / rows[len(rows) // 2][0].height)
    for number, row in enumerate(rows):
        gap = (row[0].middle - above.middle) / min(row[0].height, above.height)
        ruled = bisect_left(strip.rules, row[0].middle) > bisect_left(strip.rules, above.middle)
        above = row[0]
        parted = _part(row, strip)
        if parted is None and run and any(slab.pairs for slab in run[-3:]):
            following = _part(rows[number + 1], strip) if number + 1 < len(rows) else None
            parted = _part_joined(row, strip, split if gap <= blank else None) if following else None
        if parted is None:
            if run:
                run[-1].enclosed += gap <= blank
                yield run
                run = []
            continue
        if not run or gap > blank:
            run.append(Slab(number, number, gap, enclosed=number > 0 and gap <= blank))
        slab, (left, right) = run[-1], parted
        slab.stop = number + 1
        slab.rules += ruled and number > run[0].start
        if left:
            slab.left.append(left)
        if right:
            slab.right.append(right)
            if left:
                slab.pairs.append(parted)
    yield run


def _part_joined(row: Row, strip: Strip, split: Splitter | None) -> tuple[Row, Row] | None:
    """Part a row that crosses a strip between two that do not, as when OCR joins two lines or draws a word long.

    After a blank there is no `split`, since a line may truly span the columns there.
    """
    pieces: Row = []
    for piece in row:
        pieces += (split and piece.left < strip.right < piece.right and split(piece, strip.right)) or [piece]
    if min(strip.left - row[0].left, row[-1].right - strip.right) < WIDE * row[0].height:
        return None
    for index, (a, b) in enumerate(pairwise(pieces), 1):
        if b.left > strip.left:
            return (pieces[:index], pieces[index:]) if a.right < strip.right + OVERSHOOT * a.height else None
    return None


def _part(row: Row, strip: Strip) -> tuple[Row, Row] | None:
    """What stands left and right of a strip, or None if the row runs across it. A line may reach into the strip."""
    for index, piece in enumerate(row):
        if piece.right > strip.right:
            return (row[:index], row[index:]) if piece.left > strip.left else None
    # Alone in the strip stands a page number. Beside text it is dirt, or the rule between the columns.
    return None if row[0].left > strip.left else (row, [])


def _has_two_sides(slabs: list[Slab]) -> bool:
    """Whether both sides hold something, and neither ends above the other's start."""
    lefts, rights = [slab.left for slab in slabs if slab.left], [slab.right for slab in slabs if slab.right]
    if not lefts or not rights:
        return False
    return all(
        one[0][0][0].middle <= other[-1][-1][0].middle + other[-1][-1][0].height
        for one, other in ((lefts, rights), (rights, lefts))
    )


def _between_tables(run: list[Slab], judge: Judge) -> tuple[list[list[Slab]], list[Section]]:
    """The stretches of a run, and the tables between them: slabs that the engine crossed, and that are no columns."""
    crossed = [_is_crossed(slab) for slab in run]
    if len(run) == 1 or not any(crossed):
        return [run], []
    # Where the engine read straight across two columns, being crossed says nothing, and a few lines say little.
    prior = max(judge(run), 0) if _is_read_across(run) else 0
    # A loose table has a slab for each row, so short slabs are judged together.
    kinds = [
        (is_crossed, len(slab.pairs) > FEW_ROWS and slab.start) for is_crossed, slab in zip(crossed, run, strict=True)
    ]
    stretches: list[list[Slab]] = [[]]
    tables = []
    for (is_crossed, _), members in groupby(zip(kinds, run, strict=True), lambda pair: pair[0]):
        slabs = [slab for _, slab in members]
        if is_crossed and (odds := judge(slabs) + prior) < 0:
            tables.append(Section(slabs, odds))
            stretches.append([])
        else:
            stretches[-1] += slabs
    return stretches, tables


def _is_crossed(slab: Slab) -> bool:
    """Whether the engine steps from the left side straight to the right. One step at a stray word is none."""
    ends = {row[-1].stop: row[-1] for row in slab.left}
    steps = [(ends[row[0].first], row[0]) for row in slab.right if row[0].first in ends]
    if len(steps) != 1 or all(piece.wide for piece in steps[0]):
        return bool(steps)
    return all(sum(row[0].wide for row in side) <= FEW_ROWS for side in (slab.left, slab.right))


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


def _is_read_across(slabs: list[Slab]) -> bool:
    """Whether the engine went straight from the left side to the right in more than a third of the rows."""
    steps = [left[-1].stop == right[0].first for slab in slabs for left, right in slab.pairs]
    return 3 * sum(steps) > len(steps)


def _without_furniture(slabs: list[Slab], rows: int) -> list[Slab]:
    """Leave out a head, a foot or the heading of what follows, lest it be read between the columns."""
    while len(slabs) > 1 and slabs[0].stop <= 3 and _stands_apart(slabs[0].right, sides(slabs[1:])[1]):
        slabs = slabs[1:]
    while len(slabs) > 1 and slabs[-1].start >= rows - 3 and _stands_apart(sides(slabs[:-1])[0], slabs[-1].left):
        slabs = slabs[:-1]
    is_heading = len(slabs) > 1 and slabs[-1].enclosed and len(slabs[-1].left) == 1 and not slabs[-1].right
    return slabs[:-1] if is_heading else slabs


def _stands_apart(upper: list[Row], lower: list[Row]) -> bool:
    """Whether the rows of one side do not go on across a blank: one is a number, or the engine gave them apart."""
    if not upper or not lower:
        return True
    end, start = upper[-1][-1], lower[0][0]
    return end.text.isdigit() or start.text.isdigit() or end.stop != start.first
