"""Every place in one document where a quote stands."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pdfassay.anchors.body import runs
from pdfassay.anchors.equivalence import says_the_same
from pdfassay.anchors.interruptions import MOST_PAGES_BETWEEN, Seams
from pdfassay.anchors.records import Place
from pdfassay.anchors.stream import Stream, Stretch, bare
from pdfassay.page.served import ServedPage
from pdfassay.text.lexicon import LISTED_LANGUAGES, load_lexicon
from pdfassay.text.normalise import DOUBLE_QUOTES, SINGLE_QUOTES, fold_text

_ELLIPSIS = re.compile(r"[\[(]\s*(?:…|\.\.\.|\. \. \.)\s*[\])]|…|\.{3,4}(?!\d)|\.{3}|(?:\.\s){2,3}\.(?!\d)")
# Word lists hold nearly every letter and pair of letters. By length, the Zipf frequency of those that are words.
_SHORT_WORD_FREQUENCY = {1: 6.2, 2: 5.5}
_MARKS = f"[\"'{SINGLE_QUOTES}{DOUBLE_QUOTES}]"
# A quote copied from the served text across a page break brings the marker along.
_MARKER = re.compile(r"=== page \d+ ===")
_MOST_PARTS = 20
_ENCLOSED = re.compile(rf"{_MARKS}(.+){_MARKS}", re.DOTALL)


@dataclass(slots=True)
class Match:
    """The parts of a quote between its ellipses, as written, and the places that each covers."""

    parts: list[str]
    covered: list[list[Place]]

    @property
    def places(self) -> list[Place]:
        return [place for places in self.covered for place in places]

    @property
    def first_page(self) -> int:
        return self.covered[0][0].page

    @property
    def last_page(self) -> int:
        return self.covered[-1][-1].page


class DocumentSearch:
    def __init__(self, pages: Sequence[ServedPage], ellipsis_skip: int, quotes: Iterable[str] = ()) -> None:
        """Name the quotes in advance where there are many."""
        self.pages = {page.page: page for page in pages}
        self._ellipsis_skip = ellipsis_skip
        self._language = next((page.score.language for page in pages if page.score.language), "en")
        self._found: dict[str, list[Match]] = {}
        stretches = [
            (Stretch.of(page.page, page.reading.text, start, end), furniture)
            for page in pages
            for start, end, furniture in runs(page)
            if start < end
        ]
        self.body = Stream(stretch for stretch, furniture in stretches if not furniture)
        self._streams = [self.body]
        if any(page.furniture for page in pages):
            self._streams.append(Stream(stretch for stretch, _ in stretches))
        needles = [bare(fold_text(part)) for quote in quotes for parts in _readings(quote) for part in parts]
        for stream in self._streams:
            stream.prepare(needles)

    def find(self, quote: str) -> list[Match]:
        """In the order of the text, with or without running heads."""
        if quote not in self._found:
            self._found[quote] = []
            for parts in _readings(quote):
                matches = {m.covered[0][0][:2]: m for stream in self._streams for m in self._matches(stream, parts)}
                if matches:
                    self._found[quote] = [matches[start] for start in sorted(matches)]
                    break
        return self._found[quote]

    def find_interrupted(self, quote: str, first_pages: Iterable[int]) -> list[Match]:
        """Matches that start on one of the pages and pass over more than known running heads on their way."""
        return [
            match
            for page in sorted(set(first_pages))
            for parts in _readings(quote)
            for needle in (bare(fold_text(part)) for part in parts)
            if self._has_both_halves(page, needle)
            for stream in self._seams.streams(page, needle)
            for match in self._matches(stream, parts)
        ][:1]

    def _has_both_halves(self, page: int, needle: str) -> bool:
        """A quick test: the string opens on the page, and what is left of it stands there or soon after."""
        text, (start, end) = self.body.bare, self.body.extent(page, page)
        opening = bisect_left(range(1, len(needle) + 1), True, key=lambda n: text.find(needle[:n], start, end) < 0)
        _, reach = self.body.extent(page, page + 1 + MOST_PAGES_BETWEEN)
        return opening > 0 and text.find(needle[opening:], start, reach) >= 0

    @cached_property
    def _seams(self) -> Seams:
        return Seams(self.pages)

    def _matches(self, stream: Stream, parts: list[str]) -> Iterator[Match]:
        folded = [fold_text(part).strip() for part in parts]
        needles = [bare(part) for part in folded]

        sound: dict[tuple[str, int], bool] = {}

        def sound_hits(index: int, first: int = 0, last: int | None = None) -> Iterator[int]:
            part, needle = folded[index], needles[index]
            for at in stream.find(needle, first, last):
                if (part, at) not in sound:
                    sound[part, at] = says_the_same(part, stream.excerpt(at, at + len(needle)), self._is_word)
                if sound[part, at]:
                    yield at

        for start in sound_hits(0):
            # By where the latest part starts, the starts of all parts so far.
            chains = {start: [start]}
            for index in range(1, len(parts)):
                ends = {at + len(needles[index - 1]): chain for at, chain in chains.items()}
                chains = {}
                for at in sound_hits(index, min(ends), max(ends) + self._ellipsis_skip):
                    end = max(end for end in ends if end <= at)
                    if at - end <= self._ellipsis_skip:
                        chains[at] = [*ends[end], at]
                if not chains:
                    break
            else:
                starts = zip(chains[min(chains)], needles, strict=True)
                yield Match(parts, [stream.places(at, at + len(needle)) for at, needle in starts])

    def _is_word(self, letters: str) -> bool:
        """What no word list can rule out counts as a word."""
        if self._language not in LISTED_LANGUAGES:
            return True
        lexicon, word = load_lexicon(self._language), letters.casefold()
        return (
            lexicon.is_spelled(word) if len(word) > 2 else lexicon.frequency(word) >= _SHORT_WORD_FREQUENCY[len(word)]
        )


def _readings(quote: str) -> Iterator[list[str]]:
    """The quote as it stands, then split at its ellipses, then without quotation marks around it."""
    quote = _MARKER.sub("\n", quote)
    enclosed = _ENCLOSED.fullmatch(quote)
    for text in (quote, enclosed[1]) if enclosed else (quote,):
        whole, split = [text.strip()], [part.strip() for part in _ELLIPSIS.split(text)]
        for parts in (whole, split) if 1 < len(split) <= _MOST_PARTS else (whole,):
            if parts := [part for part in parts if bare(fold_text(part))]:
                yield parts
