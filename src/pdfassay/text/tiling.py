"""Greedy string tiling (Wise, 1993): cover one text with stretches of another, the longest first and in any order.

It works on keys. `source` is the text that is searched, and `markdown` the one that is covered.
"""

import heapq
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from pdfassay.text.keyed import KeyedText

Range = tuple[int, int]

# A match this long does not come about by chance.
FIRM = 12
# After a match this long, searching goes on from its end.
_LONG = 64
# Places tried for one seed, the nearest first. It keeps a table of equal values linear.
_CANDIDATES = 16
_FREE = re.compile(b"\x01+")


class Tile(NamedTuple):
    """markdown.key[markdown:markdown + size] equals source.key[source:source + size]."""

    markdown: int
    source: int
    size: int

    @property
    def markdown_end(self) -> int:
        return self.markdown + self.size

    @property
    def source_end(self) -> int:
        return self.source + self.size


class Tiling:
    """The tiles laid so far, and which characters on each side are still free."""

    def __init__(self, source: KeyedText, markdown: KeyedText) -> None:
        self.source, self.markdown = source, markdown
        self.source_free = bytearray(b"\x01" * len(source.key))
        self.markdown_free = bytearray(b"\x01" * len(markdown.key))
        self._ending_at: dict[int, Tile] = {}
        self._starting_at: dict[int, Tile] = {}

    def tiles(self) -> list[Tile]:
        """In the Markdown's order, with neighbours on both sides joined."""
        joined: list[Tile] = []
        for tile in sorted(self._starting_at.values()):
            if joined and (joined[-1].markdown_end, joined[-1].source_end) == tile[:2]:
                joined[-1] = joined[-1]._replace(size=joined[-1].size + tile.size)
            else:
                joined.append(tile)
        return joined

    def laid(self) -> list[Tile]:
        """As they were laid."""
        return list(self._starting_at.values())

    def source_gaps(self) -> list[Range]:
        return [gap.span() for gap in _FREE.finditer(self.source_free)]

    def markdown_gaps(self) -> list[Range]:
        return [gap.span() for gap in _FREE.finditer(self.markdown_free)]

    def lay(self, tile: Tile) -> None:
        self._set_free(tile, b"\x00")
        self._starting_at[tile.markdown] = self._ending_at[tile.markdown_end] = tile

    def lift(self, joined: Tile) -> None:
        self._set_free(joined, b"\x01")
        at = joined.markdown
        while at < joined.markdown_end:
            at = self._starting_at.pop(at).markdown_end
            del self._ending_at[at]

    def _set_free(self, tile: Tile, flag: bytes) -> None:
        self.markdown_free[tile.markdown : tile.markdown_end] = flag * tile.size
        self.source_free[tile.source : tile.source_end] = flag * tile.size

    def beside(self, gap: Range) -> tuple[int, int]:
        """Where, in the source, the text before a gap in the Markdown ends and the text after it starts."""
        before, after = self._ending_at.get(gap[0]), self._starting_at.get(gap[1])
        return before.source_end if before else 0, after.source if after else len(self.source.key)

    def match_in_place(self, shortest: int) -> None:
        """Match each gap against the source's gaps beside the same neighbours, and nothing else."""
        gaps = self.source_gaps()
        by_start, by_end = {gap[0]: gap for gap in gaps}, {gap[1]: gap for gap in gaps}
        for gap in self.markdown_gaps() if gaps else ():
            left, right = self.beside(gap)
            facing = sorted({found for found in (by_start.get(left), by_end.get(right)) if found})
            if facing:
                self.match(shortest, [gap], facing)

    def match(self, shortest: int, gaps: list[Range] | None = None, source_gaps: list[Range] | None = None) -> None:
        """Lay tiles of whole words, each with at least `shortest` characters."""
        gaps = self.markdown_gaps() if gaps is None else gaps
        if not gaps:
            return
        queue = list(self._candidates(shortest, gaps, self.source_gaps() if source_gaps is None else source_gaps))
        heapq.heapify(queue)
        while queue:
            _, distance, tile = heapq.heappop(queue)
            parts = self._free_parts(tile)
            if parts == [tile]:
                self.lay(tile)
                continue
            for part in map(self._whole_words, parts):
                if part.size >= shortest:
                    heapq.heappush(queue, (-part.size, distance, part))

    def _candidates(
        self, shortest: int, gaps: list[Range], source_gaps: list[Range]
    ) -> Iterator[tuple[int, int, Tile]]:
        places = defaultdict(list)
        for gap in source_gaps:
            for seed, start in _seeds(self.source, gap, shortest):
                places[seed].append((start, gap[1]))
        for gap in gaps if places else ():
            offset, resume = self.beside(gap)[0] - gap[0], 0
            reached: dict[int, int] = {}  # for each diagonal, how far it has been followed
            for seed, start in _seeds(self.markdown, gap, shortest):
                if start < resume or seed not in places:
                    continue
                expected = start + offset
                nearest = max(0, bisect_left(places[seed], (expected, 0)) - _CANDIDATES // 2)
                longest = 0
                for place, limit in places[seed][nearest : nearest + _CANDIDATES]:
                    if reached.get(place - start, 0) > start:
                        continue
                    size = self._common_length(start, place, min(gap[1] - start, limit - place))
                    reached[place - start] = start + size
                    tile = self._whole_words(Tile(start, place, size))
                    if tile.size >= shortest:
                        yield -tile.size, abs(place - expected), tile
                    if tile.size > max(longest, _LONG):
                        longest, offset, resume = tile.size, place - start, tile.markdown_end - shortest

    def _common_length(self, start: int, place: int, limit: int) -> int:
        reach = _LONG
        while True:
            reach = min(reach, limit)
            size = Prefix.similarity(self.markdown.key[start : start + reach], self.source.key[place : place + reach])
            if size < reach or reach == limit:
                return size
            reach *= 8

    def _free_parts(self, tile: Tile) -> list[Tile]:
        shift = tile.source - tile.markdown
        return [
            Tile(both.start() - shift, both.start(), both.end() - both.start())
            for one in _FREE.finditer(self.markdown_free, tile.markdown, tile.markdown_end)
            for both in _FREE.finditer(self.source_free, one.start() + shift, one.end() + shift)
        ]

    def _whole_words(self, tile: Tile) -> Tile:
        start, place, size = tile
        ours, theirs = self.markdown.boundaries, self.source.boundaries
        while size and not (ours[start] and theirs[place]):
            start, place, size = start + 1, place + 1, size - 1
        while size and not (ours[start + size] and theirs[place + size]):
            size -= 1
        return Tile(start, place, size)


def _seeds(keyed: KeyedText, gap: Range, shortest: int) -> list[tuple[str, int]]:
    """What a match may start with: a run of that length from a word's start, or any one word."""
    key, boundaries = keyed.key, keyed.boundaries
    if shortest == 1:
        return [(key[start:end], start) for start, end in keyed.pieces(*gap)]
    return [
        (key[start : start + shortest], start) for start in range(gap[0], gap[1] - shortest + 1) if boundaries[start]
    ]
