"""Where on the page each cell of a converted table is printed."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.reference import Reference
from pdfassay.inputs.conversions.converted import ConvertedCell
from pdfassay.text.keyed import SEGMENT, text_key
from pdfassay.text.quantities import parse_quantity
from pdfassay.text.tiling import Range, Tile

# Left, top, right and bottom, once the page is turned so that the table's rows run level.
Extent = NDArray[np.float64]

# In widths of a character: a wider gap between two words is no space. A typewriter's space is 1.
_GUTTER = 1.6
# A table that leans more than this is not skewed, but wrongly matched.
_MOST_SKEW = 0.06
# In heights of the line: a wider gap between two pieces is no space.
_APART = 0.5
_NO_VALUE = ("na", "nd", "nil")


@dataclass(eq=False)
class Piece:
    """Words of one converted cell that are printed together, on one line."""

    cell: ConvertedCell
    difference: Difference
    text: str  # as printed
    extent: Extent
    is_sure: bool  # the page has no other place that it could be from

    @cached_property
    def is_number(self) -> bool:
        """Whether it is a number, or says that there is none."""
        return parse_quantity(self.text) is not None or text_key(self.text) in _NO_VALUE


class CellFault(NamedTuple):
    cell: ConvertedCell
    reason: AuditReason
    difference: Difference


def is_level(one: Extent, other: Extent) -> bool:
    return bool(min(one[3], other[3]) - max(one[1], other[1]) > min(one[3] - one[1], other[3] - other[1]) / 2)


def is_beside(one: Extent, other: Extent) -> bool:
    """Whether they are on one line, with more than a space between them."""
    return is_level(one, other) and bool(max(one[0], other[0]) - min(one[2], other[2]) > _APART * (one[3] - one[1]))


class Placer:
    """Places the cells of one table. Text without boxes has lines only, so that every word is as wide as the page."""

    def __init__(self, reference: Reference, tiles: list[Tile], cells: list[ConvertedCell]) -> None:
        self._reference, self._source, self._tiles = reference, reference.keyed, tiles
        self._is_unique = cache(lambda tile: self._source.occurs_once(tile.source, tile.source_end))
        self._is_turned, self._skew = False, 0.0
        self._occurrences: dict[str, Extent] = {}
        self._find_direction([piece for cell in cells for piece in self._pieces(cell, split=False)])
        self.pieces = [piece for cell in cells for piece in self._pieces(cell, split=True)]

    def occurrences(self, span: Range) -> Extent:
        """Every place where the page has the same words. Equal values are matched to each other by chance alone."""
        key, boundaries = self._source.key, self._source.boundaries
        wanted = key[slice(*span)]
        if wanted not in self._occurrences:
            found, at = [self._extent(span)], -1
            while wanted and (at := key.find(wanted, at + 1)) >= 0:
                # The cells 1 and 2 are no place for a 12.
                is_cut = wanted.isdigit() and boundaries[at + 1 : at + len(wanted)].count(SEGMENT)
                if boundaries[at] and boundaries[at + len(wanted)] and not is_cut:
                    found.append(self._extent((at, at + len(wanted))))
            self._occurrences[wanted] = np.array(found)
        return self._occurrences[wanted]

    def levelled(self, boxes: NDArray[np.floating]) -> Extent:
        """Boxes of the page as extents."""
        extents = np.array(boxes, np.float64)[..., [1, 0, 3, 2] if self._is_turned else slice(None)]
        extents[..., 1::2] -= self._skew * extents[..., ::2].mean(axis=-1, keepdims=True)
        return extents

    def on_page(self, extent: Box) -> Box:
        left, top, right, bottom = map(float, extent)
        rise = self._skew * (left + right) / 2
        return (top + rise, left, bottom + rise, right) if self._is_turned else (left, top + rise, right, bottom + rise)

    def _extent(self, span: Range) -> Extent:
        line = self._reference.line(span[0])
        return self.levelled(np.array(self._reference.box(*span) or (0, line, 1, line + 1)))

    def _pieces(self, cell: ConvertedCell, split: bool) -> Iterator[Piece]:
        first = max(0, bisect_right(self._tiles, cell.span[0], key=lambda tile: tile.markdown) - 1)
        last = bisect_right(self._tiles, cell.span[1] - 1, key=lambda tile: tile.markdown)
        source = self._source
        for tile in self._tiles[first:last]:
            shift = tile.source - tile.markdown
            start, end = max(cell.span[0], tile.markdown) + shift, min(cell.span[1], tile.markdown_end) + shift
            for segment in source.pieces(start, end, SEGMENT):
                for span in self._parted_at_gutters(segment) if split else [segment]:
                    text = self._reference.printed(*span)
                    ours = span[0] - shift, span[1] - shift
                    yield Piece(cell, Difference(span, ours), text, self._extent(span), self._is_unique(tile))

    def _parted_at_gutters(self, span: Range) -> list[Range]:
        """Layout may have taken narrow columns for the words of one cell, or close rows for one line."""
        reading, words = self._reference.reading, self._reference.words(*span)
        if words.stop - words.start < 2:
            return [span]
        extents, spans = self.levelled(reading.boxes[words]), reading.spans[words]
        width = (extents[:, 2] - extents[:, 0]).sum() / (spans[:, 1] - spans[:, 0]).sum()
        gaps = np.maximum(extents[1:, :2] - extents[:-1, 2:], extents[:-1, :2] - extents[1:, 2:])
        apart = (gaps[:, 0] > _GUTTER * width) | (gaps[:, 1] > 0)
        cuts = self._source.starts.searchsorted(spans[1:, 0][apart]).tolist()
        return list(pairwise(sorted({*span, *(cut for cut in cuts if span[0] < cut < span[1])})))

    def _find_direction(self, pieces: list[Piece]) -> None:
        """The way from one cell of a row to the next shows whether the table is turned on the page, or skewed."""
        steps = [
            (after.extent - before.extent).reshape(2, 2).mean(axis=0)
            for before, after in pairwise(pieces)
            if before.cell.rows == after.cell.rows and before.cell is not after.cell
        ]
        if not steps or not len(self._reference.reading.boxes):
            return
        across, down = np.array(steps).T
        self._is_turned = bool(np.median(abs(down)) > np.median(abs(across)))
        across, down = (down, across) if self._is_turned else (across, down)
        skew = float(np.median(down * np.sign(across) / np.maximum(abs(across), 1)))
        self._skew = skew if abs(skew) < _MOST_SKEW and self._reference.scanned else 0.0
