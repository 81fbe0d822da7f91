"""Runs of lines from a document's pages, joined into one keyed text in which a quote can cross from run to run."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from pdfassay.anchors.records import Place
from pdfassay.page.served import ServedPage
from pdfassay.text.keyed import text_key
from pdfassay.text.search import SearchIndex, cached_keyed_text

# Enough characters on each side of a hit to hold the rest of any word or number that it cuts.
_CONTEXT = 60


class Run(NamedTuple):
    """A stretch of one page's text: whole lines, or a line of a cell."""

    page: int
    start: int
    text: str
    key: str

    @classmethod
    def of(cls, page: ServedPage, start: int, end: int) -> "Run":
        text = page.reading.text[start:end]
        return cls(page.page, start, text, text_key(text))

    @classmethod
    def barrier(cls, page: ServedPage) -> "Run":
        """No quote can cross it, since no key holds its character."""
        return cls(page.page, 0, "", "|")


class JoinedText:
    """Offsets are into the runs' keys, laid end to end."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = [run for run in runs if run.key]
        self._offsets = [0, *accumulate(len(run.key) for run in self.runs)]
        self.find = SearchIndex(run.key for run in self.runs).find

    def __len__(self) -> int:
        return self._offsets[-1]

    def extent(self, first_page: int, last_page: int) -> tuple[int, int]:
        """The range that these pages cover."""
        start, end = (bisect_right(self.runs, n, key=lambda run: run.page) for n in (first_page - 1, last_page))
        return self._offsets[start], self._offsets[end]

    def key(self, start: int, end: int) -> str:
        return "".join(self.runs[index].key[low:high] for index, low, high in self._pieces(start, end))

    def places(self, start: int, end: int) -> list[Place]:
        """Where a range stands, with one place for each run. Punctuation at the joints is included."""
        pieces, places = self._pieces(start, end), []
        for index, first, last in pieces:
            run = self.runs[index]
            low, high = cached_keyed_text(run.text).span(first, last)
            if index > pieces[0][0]:
                low = len(run.text) - len(run.text.lstrip())
            if index < pieces[-1][0]:
                high = len(run.text.rstrip())
            places.append(Place(run.page, run.start + low, run.start + high))
        return places

    def surroundings(self, start: int, end: int, places: list[Place]) -> tuple[str, str]:
        """The text just before and just after the places of a range."""
        first, last = bisect_right(self._offsets, start) - 1, bisect_right(self._offsets, end - 1) - 1
        opening, closing = self.runs[first], self.runs[last]
        low, high = places[0].start - opening.start, places[-1].end - closing.start
        earlier = self.runs[first - 1].text[-_CONTEXT:] if first and low < _CONTEXT else ""
        later = self.runs[last + 1].text[:_CONTEXT] if last + 1 < len(self.runs) else ""
        before = f"{earlier}\n{opening.text[max(low - _CONTEXT, 0) : low]}"
        return before[-_CONTEXT:], f"{closing.text[high : high + _CONTEXT]}\n{later}"[:_CONTEXT]

    def _pieces(self, start: int, end: int) -> list[tuple[int, int, int]]:
        """Each run that a range touches, by its index, with the range in that run's key."""
        start, end = max(start, 0), min(end, len(self))
        touched = range(bisect_right(self._offsets, start) - 1, bisect_right(self._offsets, end - 1))
        return [
            (n, max(start - self._offsets[n], 0), min(end, self._offsets[n + 1]) - self._offsets[n]) for n in touched
        ]
