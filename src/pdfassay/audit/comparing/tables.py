"""Whether each value of a converted table keeps its row and its headings.

The conversion's own grid is held against the print: cells that share a column must stand above each other, and cells
that share a row beside each other. That needs no table to have been found on the page.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.placed_cells import Extent, Piece, Placer
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.reference import Reference
from pdfassay.inputs.conversions.converted import ConvertedCell, ConvertedPage, heading_rows
from pdfassay.page.model import Role
from pdfassay.text.alignment import overlaps
from pdfassay.text.keyed import SEGMENT, text_key
from pdfassay.text.quantities import parse_quantity
from pdfassay.text.tiling import Range, Tile

_Fault = tuple[ConvertedCell, AuditReason, Difference]

_ACROSS, _DOWN = 0, 1
# In heights of a line: how far from the table's headings another copy of one is looked for.
_HEADING_REACH = 2
# A table with more columns is a converter's loop.
_MOST_COLUMNS = 100
# In heights of the line.
_APART = 0.5
_FEWEST_RUN_TOGETHER = 3
# What opens a number that only qualifies the one before it.
_QUALIFIERS = tuple("([±")
_MARKS = dict.fromkeys("✓✔☑✅√", "✓") | dict.fromkeys("✗✘✕✖❌☒×", "✗")


def table_faults(
    reference: Reference, converted: ConvertedPage, tiles: list[Tile]
) -> Iterator[tuple[AuditReason, Difference]]:
    """At most one fault for a cell."""
    for cells in converted.tables:
        if 1 < max(cell.columns.stop for cell in cells) <= _MOST_COLUMNS:
            faults: dict[ConvertedCell, tuple[AuditReason, Difference]] = {}
            for cell, reason, difference in _Table(reference, tiles, cells).faults():
                faults.setdefault(cell, (reason, difference))
            yield from faults.values()


def rows_run_together(reference: Reference, converted: ConvertedPage, tiles: list[Tile]) -> Iterator[Difference]:
    """Rows of a printed table of numbers that the conversion has as one line of prose."""
    reading, source, markdown = reference.reading, reference.keyed, converted.keyed
    lines = [
        line
        for line in reading.lines_of(Role.TABLE)
        if sum(map(bool, map(parse_quantity, reading.cell_texts(line)))) > 1
    ]
    starts = source.starts.searchsorted([reading.line_starts[line - 1] for line in lines]).tolist()
    in_tables = [(row[0][0], row[-1][1]) for row in converted.rows]
    for tile in tiles if lines else ():
        shift = tile.markdown - tile.source
        inside = starts[bisect_left(starts, tile.source + 1) : bisect_left(starts, tile.source_end)]
        joined = [at for at in inside if markdown.boundaries[at + shift] != SEGMENT]
        if len(joined) >= _FEWEST_RUN_TOGETHER and not overlaps(in_tables, joined[0] + shift, joined[-1] + shift):
            yield Difference((joined[0], joined[-1]), (joined[0] + shift, joined[-1] + shift))


class _Bands:
    """Where each column, or each row, of the conversion is printed: the median of its cells' edges."""

    def __init__(self, pieces: list[Piece], axis: int, count: int) -> None:
        self._axis, self.edges = axis, np.full((count, 2), np.nan)
        members = defaultdict(list)
        for cell, own in groupby(pieces, attrgetter("cell")):
            if len(places := _places(cell, axis)) == 1:
                extents = np.array([piece.extent for piece in own])
                members[places[0]].append((extents[:, axis].min(), extents[:, axis + 2].max()))
        for place, edges in members.items():
            # Between two cells that disagree, the first decides, which is the label or the heading.
            voters = edges if len(edges) % 2 else [edges[0], *edges]
            self.edges[place] = [median_low(edge) for edge in zip(*voters, strict=True)]

    def hull(self, places: range) -> tuple[float, float]:
        """Not a number where nothing of them was placed."""
        edges = self.edges[places.start : places.stop]
        return np.fmin.reduce(edges[:, 0]), np.fmax.reduce(edges[:, 1])

    def overlap(self, extents: Extent, places: range) -> NDArray[np.float64]:
        low, high = self.hull(places)
        return np.minimum(extents[..., self._axis + 2], high) - np.maximum(extents[..., self._axis], low)

    def is_nearest(self, extents: Extent, places: range) -> NDArray[np.bool_]:
        """Whether no other column or row is nearer to each of them than these are."""
        overlaps = [self.overlap(extents, range(place, place + 1)) for place in range(len(self.edges))]
        return np.asarray(self.overlap(extents, places) >= np.fmax.reduce(overlaps))

    def holds(self, extents: Extent, places: range) -> NDArray[np.bool_]:
        """Whether their middles lie within these columns or rows."""
        (low, high), middles = self.hull(places), extents[..., self._axis :: 2].mean(axis=-1)
        return np.asarray((low <= middles) & (middles <= high))

    def touched(self, extent: Extent, by_middle: bool = False) -> NDArray[np.bool_]:
        """For each column or row, whether the extent, or else its middle, lies in it."""
        start, end = [extent[self._axis :: 2].mean()] * 2 if by_middle else extent[self._axis :: 2]
        return np.asarray((self.edges[:, 0] < end) & (start < self.edges[:, 1]))

    def is_in_another(self, extent: Extent, places: range, by_middle: bool) -> bool:
        touched = self.touched(extent, by_middle)
        return bool(touched[: places.start].any() or touched[places.stop :].any())


def _places(cell: ConvertedCell, axis: int) -> range:
    return cell.rows if axis == _DOWN else cell.columns


def _is_level(one: Extent, other: Extent) -> bool:
    return bool(min(one[3], other[3]) - max(one[1], other[1]) > min(one[3] - one[1], other[3] - other[1]) / 2)


def _is_beside(one: Extent, other: Extent) -> bool:
    """Whether they are on one line, with more than a space between them."""
    return _is_level(one, other) and bool(max(one[0], other[0]) - min(one[2], other[2]) > _APART * (one[3] - one[1]))


class _Table:
    def __init__(self, reference: Reference, tiles: list[Tile], cells: list[ConvertedCell]) -> None:
        self._reference, self._cells, self._placer = reference, cells, Placer(reference, tiles, cells)
        # The cells that start in each row, and in each column.
        self._lines: tuple[dict[int, list[ConvertedCell]], ...] = defaultdict(list), defaultdict(list)
        for cell in cells:
            self._lines[_ACROSS][cell.rows.start].append(cell)
            self._lines[_DOWN][cell.columns.start].append(cell)
        self._sizes = max(cell.columns.stop for cell in cells), max(cell.rows.stop for cell in cells)
        self._first_body_row = heading_rows(cells)
        self._headings = [piece for piece in self._placer.pieces if self._is_heading(piece)]
        self._body = self._placer.pieces[len(self._headings) :]
        self._pieces: dict[ConvertedCell, list[Piece]] = defaultdict(list)
        for piece in self._placer.pieces:
            self._pieces[piece.cell].append(piece)
        self._extents = np.array([piece.extent for piece in self._placer.pieces]).reshape(-1, 4)
        sure = [piece for piece in self._body if piece.is_sure]
        self._rows = _Bands(sure, _DOWN, self._sizes[_DOWN])
        self._marks, self._mark_faults = self._place_marks()
        self._columns = _Bands(self._column_voters(sure + self._marks), _ACROSS, self._sizes[_ACROSS])

    def _column_voters(self, values: list[Piece]) -> list[Piece]:
        """What shows where the columns are: the values, and headings where values are few or were not read."""
        values = [piece for piece in values if not self._is_alone(piece.cell)]
        last = self._first_body_row - 1
        if self._is_full_and_in_order(last):
            return [*(piece for piece in self._headings if piece.cell.rows.start == last), *values]
        unread = {cell.columns.start for cell in self._cells if cell.rows.start > last and not self._is_alone(cell)}
        unread -= {piece.cell.columns.start for piece in values}
        lower = (
            piece
            for piece in self._headings
            if piece.cell.rows.start and piece.is_sure and not self._is_alone(piece.cell)
        )
        return [*(piece for piece in lower if piece.cell.columns.start in unread), *values]

    def faults(self) -> Iterator[_Fault]:
        yield from self._fused_values()
        yield from self._fused_headings()
        for piece in self._placer.pieces + self._marks:
            if reason := self._misplacement(piece):
                yield piece.cell, reason, Difference(self._printed_in_place(piece), piece.cell.span)
        yield from self._mark_faults
        for piece in self._placer.pieces:
            if piece.cell.is_surplus:
                yield piece.cell, AuditReason.CELL_PAST_HEADINGS, piece.difference

    def _printed_in_place(self, piece: Piece) -> Range:
        """What the page has where the conversion puts a piece. If it has nothing there, the piece itself."""
        there = self._rows.holds(self._extents, piece.cell.rows) & (
            self._columns.overlap(self._extents, piece.cell.columns) > 0
        )
        found = [self._placer.pieces[at].difference.source for at in np.flatnonzero(there).tolist()]
        return self._reference.keyed.widened(*min(found), SEGMENT) if found else piece.difference.source

    def _is_alone(self, cell: ConvertedCell) -> bool:
        """A title, a note or the label of a section may stand anywhere along its row."""
        return all(other.text == cell.text for other in self._lines[_ACROSS][cell.rows.start])

    def _misplacement(self, piece: Piece) -> AuditReason | None:
        reason = self._reason_at(piece, piece.extent)
        if reason and reason != AuditReason.WRONG_ROW and self._is_full_and_in_order(piece.cell.rows.start):
            return None
        if reason is None or not piece.difference.lost:
            return reason
        # The same words may also be printed where the conversion has them. Wrapped text is matched word by word.
        source = piece.difference.source
        is_wrapped = len(self._pieces[piece.cell]) > 1 and not piece.is_number
        choices = [[source], self._reference.keyed.pieces(*source)] if is_wrapped else [[source]]
        return None if any(all(self._is_also_in_place(piece, span) for span in spans) for spans in choices) else reason

    def _reason_at(self, piece: Piece, extent: Extent) -> AuditReason | None:
        """What is wrong with a piece, if this is where it is printed."""
        if self._is_heading(piece):
            return AuditReason.WRONG_HEADING if self._heads_other_column(piece, extent) else None
        if self._is_in_other_row(piece, extent):
            return AuditReason.WRONG_ROW
        return AuditReason.WRONG_COLUMN if self._is_in_other_column(piece, extent) else None

    def _is_full_and_in_order(self, row: int) -> bool:
        """Whether a row has a cell for each column, in the printed order. Listings with tabs have ragged columns."""
        pieces = [piece for cell in self._lines[_ACROSS][row] for piece in self._pieces[cell]]
        is_full = [piece.cell.columns.start for piece in pieces] == list(range(self._sizes[_ACROSS]))
        in_order = (
            _is_level(one.extent, other.extent) and one.extent[0] < other.extent[0] for one, other in pairwise(pieces)
        )
        return is_full and all(in_order)

    def _is_heading(self, piece: Piece) -> bool:
        return piece.cell.rows.start < self._first_body_row

    def _is_also_in_place(self, piece: Piece, span: Range) -> bool:
        if self._is_heading(piece):
            others = self._copies_of_heading(piece, span)
            others = others[self._columns.is_nearest(others, self._reach(piece, _ACROSS))]
        else:
            others = self._placer.occurrences(span)
            others = others[~(self._rows.overlap(others, self._reach(piece, _DOWN)) <= 0)]
        return not all(self._reason_at(piece, other) for other in others)

    def _copies_of_heading(self, piece: Piece, span: Range) -> Extent:
        others = self._placer.occurrences(span)
        lines = np.unique([one.extent[1] for one in self._headings if one.is_sure])
        distances = abs(others[:, 1, None] - lines).min(axis=1, initial=np.inf)
        return np.asarray(others[distances < _HEADING_REACH * np.ptp(piece.extent[1::2])]) if piece.is_sure else others

    def _heads_other_column(self, piece: Piece, extent: Extent) -> bool:
        if self._is_alone(piece.cell) or self._columns.holds(extent, piece.cell.columns):
            return False
        # A heading over all the others, such as "Year ended", may stand in the corner.
        level = (other for other in self._headings if other.cell is not piece.cell and _is_level(other.extent, extent))
        if piece.cell.columns.start == 0 and not any(level):
            return False
        reach = self._reach(piece, _ACROSS)
        return not self._columns.holds(extent, reach) and self._columns.is_in_another(extent, reach, by_middle=False)

    def _is_in_other_column(self, piece: Piece, extent: Extent) -> bool:
        own = piece.cell.columns
        if self._columns.overlap(extent, own) > 0 or self._is_alone(piece.cell):
            return False
        if not self._columns.is_in_another(extent, own, by_middle=True):
            return False
        # A cell that spans columns is printed in their middle.
        reach = self._reach(piece, _ACROSS)
        is_centred = extent[0] < sum(self._columns.hull(reach)) / 2 < extent[2]
        is_repeated = sum(cell.text == piece.cell.text for cell in self._lines[_ACROSS][piece.cell.rows.start]) > 1
        return not (is_centred and len(reach) > 2 and (is_repeated or not piece.is_number))

    def _is_in_other_row(self, piece: Piece, extent: Extent) -> bool:
        own = piece.cell.rows
        if self._rows.holds(extent, own) or not self._rows.is_in_another(extent, own, by_middle=True):
            return False
        # A label, or a number in the first column, may stand for the rows above and below it.
        is_label = not piece.is_number or piece.cell.columns.start == 0
        return not self._rows.holds(extent, self._reach(piece, _DOWN, over_empty=is_label))

    def _reach(self, piece: Piece, axis: int, over_empty: bool = True) -> range:
        """The columns or rows that a cell may stand for: its own, and empty ones or those that repeat it beside them.

        A heading stands for the empty columns to its left only where no other heading does.
        """
        cell = piece.cell
        line = self._lines[axis][_places(cell, 1 - axis).start]
        words = self._reference.keyed.key[slice(*piece.difference.source)] or cell.text
        first = last = bisect_left(line, _places(cell, axis).start, key=lambda other: _places(other, axis).start)
        while first and (words in _key(line[first - 1].text) or self._runs_on(*line[first - 1 : first + 1])):
            first -= 1
        while last + 1 < len(line) and (words in _key(line[last + 1].text) or self._runs_on(*line[last : last + 2])):
            last += 1
        start, stop = _places(line[first], axis).start, _places(line[last], axis).stop
        if not over_empty:
            return range(start, stop)
        before = _places(line[first - 1], axis).stop if first else 0
        after = _places(line[last + 1], axis).start if last + 1 < len(line) else self._sizes[axis]
        reaches_back = axis == _DOWN or (before <= 1 and self._columns.overlap(piece.extent, cell.columns) > 0)
        return range(min(start, before) if reaches_back else start, max(stop, after))

    def _runs_on(self, one: ConvertedCell, other: ConvertedCell) -> bool:
        """Whether two cells of a row of headings are one printed phrase, which the converter cut at a column's edge."""
        if one.rows != other.rows or not (self._pieces[one] and self._pieces[other]):
            return False
        before, after = self._pieces[one][-1], self._pieces[other][0]
        is_next = before.difference.source[1] == after.difference.source[0] and self._is_heading(before)
        is_close = _is_level(before.extent, after.extent) and not _is_beside(before.extent, after.extent)
        return is_next and is_close and self._reference.keyed.boundaries[after.difference.source[0]] != SEGMENT

    def _fused_values(self) -> Iterator[_Fault]:
        """Cells that hold the numbers of several printed cells. One such cell alone may be a list."""
        found = defaultdict(list)
        for cell, own in groupby(self._body, attrgetter("cell")):
            pieces = list(own)
            numbers = [piece for piece in pieces if piece.is_number and not self._is_qualifier(piece)]
            for one, other in pairwise(numbers if 2 * len(numbers) > len(pieces) and " " in cell.text else ()):
                difference = Difference(one.difference.source, cell.span)
                if not _is_level(one.extent, other.extent) and len(cell.rows) == 1:
                    # Under one label, two lines are often one entry, such as a count over its share.
                    label = self._lines[_ACROSS][cell.rows.start][0]
                    is_one_cell = len(pieces) == 2 and len(self._pieces[label]) == 1
                    reason = AuditReason.STACKED_VALUES if is_one_cell else AuditReason.FUSED_ROWS
                    found[reason, cell.rows].append((cell, difference))
                elif _is_beside(one.extent, other.extent) and len(cell.columns) == 1:
                    found[AuditReason.FUSED_COLUMNS, cell.columns].append((cell, difference))
        for (reason, _), cells in found.items():
            if len(cells) > 1:
                yield from ((cell, reason, difference) for cell, difference in cells)

    def _fused_headings(self) -> Iterator[_Fault]:
        """Headings that are printed apart, over different columns, and share a cell."""
        for one, other in pairwise(self._headings):
            if one.cell is not other.cell or not _is_beside(one.extent, other.extent) or self._is_alone(one.cell):
                continue
            # The lines of a wrapped heading may be justified, which sets its words apart too.
            if all(_is_level(piece.extent, one.extent) for piece in self._pieces[one.cell]):
                first, second = self._columns_under(one), self._columns_under(other)
                if first.any() and second.any() and not (first & second).any():
                    yield one.cell, AuditReason.FUSED_COLUMNS, Difference(one.difference.source, one.cell.span)

    def _columns_under(self, heading: Piece) -> NDArray[np.bool_]:
        """For each column, whether a copy of one of the heading's words stands over it."""
        words = self._reference.keyed.pieces(*heading.difference.source)
        copies = (extent for word in words for extent in self._copies_of_heading(heading, word))
        return np.asarray(np.any([self._columns.touched(extent) for extent in copies], axis=0))

    def _is_qualifier(self, piece: Piece) -> bool:
        """Whether it is in brackets, or is joined to its neighbour by a sign, as in a range or a list."""
        source, (start, end) = self._reference.keyed, piece.difference.source
        return source.before(start).strip().endswith(_QUALIFIERS) or source.before(end).strip()[:1] in tuple(",;/±")

    def _place_marks(self) -> tuple[list[Piece], list[_Fault]]:
        """Ticks and crosses have no letters, so they are matched row by row. Also the rows where they differ."""
        reading = self._reference.reading
        if self._reference.is_ocr or not self._body or _MARKS.keys().isdisjoint(reading.text):
            return [], []
        texts = [reading.text[start:end] for start, end in reading.spans.tolist()]
        # Only a cell of its own is a mark. Within a cell, a cross may multiply.
        whole_cells = set(map(tuple, reading.cells.tolist()))
        words = [at for at, text in enumerate(texts) if text in _MARKS and tuple(reading.spans[at]) in whole_cells]
        extents = self._placer.levelled(reading.boxes[words])
        placed, changed = [], []
        for row, own in groupby(self._body, lambda piece: piece.cell.rows.start):
            printed = np.flatnonzero(self._rows.holds(extents, range(row, row + 1))).tolist()
            cells = [
                cell
                for cell in self._lines[_ACROSS][row]
                if not _key(cell.text).isalnum() and _MARKS.keys() & cell.text
            ]
            theirs = "".join(_MARKS[texts[words[at]]] for at in printed)
            ours = "".join(_MARKS.get(sign, "") for cell in cells for sign in cell.text)
            label = next(own)
            if theirs == ours and len(cells) == len(printed):
                place = label.difference.source[0]
                placed += [
                    Piece(cell, Difference((place, place), cell.span), cell.text, extents[at], True)
                    for cell, at in zip(cells, printed, strict=True)
                ]
            elif theirs:
                reason = AuditReason.FUSED_COLUMNS if theirs == ours else AuditReason.CHANGED_MARK
                changed.append((label.cell, reason, label.difference))
        return placed, changed


@lru_cache(1 << 12)
def _key(text: str) -> str:
    return text_key(text) or text
