"""Where each column, or each row, of a converted table is printed."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.tables.pieces import Extent, Piece
from pdfassay.inputs.conversions.converted import ConvertedCell

ACROSS, DOWN = 0, 1


def places_of(cell: ConvertedCell, axis: int) -> range:
    return cell.rows if axis == DOWN else cell.columns


class Bands:
    """A band runs between the median edges of its cells. One with no cell placed has edges that are not a number."""

    def __init__(self, pieces: list[Piece], axis: int, count: int) -> None:
        self._axis, self.edges = axis, np.full((count, 2), np.nan)
        members = defaultdict(list)
        for cell, own in groupby(pieces, attrgetter("cell")):
            if len(places := places_of(cell, axis)) == 1:
                extents = np.array([piece.extent for piece in own])
                members[places[0]].append((extents[:, axis].min(), extents[:, axis + 2].max()))
        for place, edges in members.items():
            # Between two cells that disagree, the first decides, which is the label or the heading.
            voters = edges if len(edges) % 2 else [edges[0], *edges]
            self.edges[place] = [median_low(edge) for edge in zip(*voters, strict=True)]

    def hull(self, places: range) -> tuple[float, float]:
        edges = self.edges[places.start : places.stop]
        return np.fmin.reduce(edges[:, 0]), np.fmax.reduce(edges[:, 1])

    def room(self, places: range) -> tuple[float, float]:
        """These bands and the space around them, up to the others."""
        before = np.fmax.reduce(self.edges[: places.start, 1], initial=-np.inf)
        after = np.fmin.reduce(self.edges[places.stop :, 0], initial=np.inf)
        low, high = self.hull(places)
        return float(np.fmin(before, low)), float(np.fmax(after, high))

    def overlap(self, extents: Extent, places: range) -> NDArray[np.float64]:
        low, high = self.hull(places)
        return np.minimum(extents[..., self._axis + 2], high) - np.maximum(extents[..., self._axis], low)

    def is_nearest(self, extents: Extent, places: range) -> NDArray[np.bool_]:
        """For each extent, whether no other band is nearer to it than these are."""
        overlaps = [self.overlap(extents, range(place, place + 1)) for place in range(len(self.edges))]
        return np.asarray(self.overlap(extents, places) >= np.fmax.reduce(overlaps))

    def holds(self, extents: Extent, places: range) -> NDArray[np.bool_]:
        """For each extent, whether its middle lies within these bands."""
        (low, high), middles = self.hull(places), (extents[..., self._axis] + extents[..., self._axis + 2]) / 2
        return np.asarray((low <= middles) & (middles <= high))

    def touched(self, extent: Extent, by_middle: bool = False) -> NDArray[np.bool_]:
        """For each band, whether the extent, or else its middle, lies in it."""
        start, end = [extent[self._axis :: 2].mean()] * 2 if by_middle else extent[self._axis :: 2]
        return np.asarray((self.edges[:, 0] < end) & (start < self.edges[:, 1]))

    def is_in_another(self, extent: Extent, places: range, by_middle: bool) -> bool:
        touched = self.touched(extent, by_middle)
        return bool(touched[: places.start].any() or touched[places.stop :].any())
