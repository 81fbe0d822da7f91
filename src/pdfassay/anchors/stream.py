"""Stretches of a document as one string without spaces or hyphens, where a search is blind to layout.

A hit is only a candidate: `equivalence` decides whether the gaps that were ignored change the meaning.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
from ahocorasick_rs import AhoCorasick

from pdfassay.anchors.records import Place
from pdfassay.arrays import Ints
from pdfassay.text.normalise import SOFT_HYPHEN, Normalised, fold, fold_text

# Enough characters on each side of a hit to hold the rest of any word or number that it cuts.
_CONTEXT = 40
# Shorter strings can hit so often that listing every hit in advance costs more than it saves.
_PREPARED_LENGTH = 16
# U+3000 is the last whitespace in Unicode. Every later character shares the entry after it.
_IS_KEPT = np.array([not (chr(code).isspace() or chr(code) in "-" + SOFT_HYPHEN) for code in range(0x3002)])


def bare(folded: str) -> str:
    return "".join(folded.replace("-", "").replace(SOFT_HYPHEN, "").split())


@dataclass(slots=True)
class Stretch:
    """Whole lines of one page."""

    page: int
    start: int
    text: str
    bare: str

    @classmethod
    def of(cls, page: int, page_text: str, start: int, end: int) -> "Stretch":
        text = page_text[start:end]
        return cls(page, start, text, bare(fold_text(text)))


@dataclass(slots=True)
class Excerpt:
    """Folded text, of which text[start:end] is a hit and the rest its surroundings."""

    text: str
    start: int
    end: int


class Stream:
    """Offsets are into `bare`."""

    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self._stretches = [stretch for stretch in stretches if stretch.bare]
        self._offsets = [0, *accumulate(len(stretch.bare) for stretch in self._stretches)]
        self._prepared: dict[str, list[int]] = {}
        self.bare = "".join(stretch.bare for stretch in self._stretches)

    def prepare(self, needles: Iterable[str]) -> None:
        """Look for many strings in one pass, so that time does not grow with anchors times pages."""
        heads = list({needle[:_PREPARED_LENGTH] for needle in needles if len(needle) >= _PREPARED_LENGTH})
        self._prepared = {head: [] for head in heads}
        for index, start, _ in AhoCorasick(heads).find_matches_as_indexes(self.bare, overlapping=True):
            self._prepared[heads[index]].append(start)

    def find(self, needle: str, first: int = 0, last: int | None = None) -> Iterator[int]:
        """Every offset from first to last at which the string starts."""
        last = len(self.bare) if last is None else last
        if (starts := self._prepared.get(needle[:_PREPARED_LENGTH])) is not None:
            yield from (at for at in starts if first <= at <= last and self.bare.startswith(needle, at))
            return
        while (first := self.bare.find(needle, first, last + len(needle))) >= 0:
            yield first
            first += 1

    def extent(self, first_page: int, last_page: int) -> tuple[int, int]:
        start, end = (bisect_right(self._stretches, n, key=lambda s: s.page) for n in (first_page - 1, last_page))
        return self._offsets[start], self._offsets[end]

    def places(self, start: int, end: int) -> list[Place]:
        places = []
        for stretch, first, last in self._parts(start, end):
            folded, kept = _mapped(stretch.text)
            low, high = folded.span(kept[first], kept[last - 1] + 1)
            places.append(Place(stretch.page, stretch.start + low, stretch.start + high))
        return places

    def excerpt(self, start: int, end: int) -> Excerpt:
        text, low, high = "", 0, 0
        at = max(start - _CONTEXT, 0)
        for stretch, first, last in self._parts(at, min(end + _CONTEXT, len(self.bare))):
            folded, kept = _mapped(stretch.text)
            cut = int(kept[first]) if first else 0
            if at <= start < at + last - first:
                low = len(text) + int(kept[first + start - at]) - cut
            if at < end <= at + last - first:
                high = len(text) + int(kept[first + end - 1 - at]) + 1 - cut
            text += folded.text[cut : kept[last] if last < len(kept) else None] + "\n"
            at += last - first
        return Excerpt(text, low, high)

    def _parts(self, start: int, end: int) -> Iterator[tuple[Stretch, int, int]]:
        index = bisect_right(self._offsets, start) - 1
        while (offset := self._offsets[index]) < end:
            yield self._stretches[index], max(start - offset, 0), min(end, self._offsets[index + 1]) - offset
            index += 1


@lru_cache(maxsize=32)
def _mapped(text: str) -> tuple[Normalised, Ints]:
    """The folded text, and where in it each bare character stands."""
    folded = fold(text)
    codes = np.frombuffer(folded.text.encode("utf-32-le"), np.uint32)
    return folded, np.flatnonzero(_IS_KEPT.take(codes, mode="clip")).astype(np.int32)
