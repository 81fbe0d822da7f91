"""Every place in one document where a quote stands."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from pdfassay.anchors.body import BODY, spans_of, text_at
from pdfassay.anchors.equivalence import Excerpt, says_the_same, without_gaps
from pdfassay.anchors.interruptions import MOST_PAGES_BETWEEN, rejoined
from pdfassay.anchors.joined_text import JoinedText, Run
from pdfassay.anchors.records import Place
from pdfassay.inputs.locators import Citation
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.page.served import ServedPage
from pdfassay.text.keyed import keyed_text
from pdfassay.text.lexicon import LISTED_LANGUAGES, load_lexicon
from pdfassay.text.normalise import DOUBLE_QUOTES, SINGLE_QUOTES, fold_text

_ELLIPSIS = re.compile(r"[\[(]\s*(?:…|\.\.\.|\. \. \.)\s*[\])]|…|\.{3,4}(?!\d)|\.{3}|(?:\.\s){2,3}\.(?!\d)")
# Word lists hold nearly every letter and pair of letters. By length, the Zipf frequency of those that are words.
_SHORT_WORD_FREQUENCY = {1: 6.2, 2: 5.5}
_MARKS = f"[\"'{SINGLE_QUOTES}{DOUBLE_QUOTES}]"
_ENCLOSED = re.compile(rf"{_MARKS}(.+){_MARKS}", re.DOTALL)
# A quote copied from the served text across a page break brings the marker along.
_MARKER = re.compile(r"=== page \d+ ===")
_MOST_PARTS = 20
# The work that one quote may cost, counted in hits. Comparing a hit with the quote costs many times finding it.
_MOST_WORK, _COST_OF_COMPARING = 60_000, 30


class Part(NamedTuple):
    """A quote, or a part of it between ellipses."""

    text: str  # as written
    key: str
    leading: int  # punctuation marks before its first letter or digit, dashes aside
    trailing: int


@dataclass(slots=True)
class Match:
    """The parts of a quote, as written, and the places that each covers."""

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


@dataclass(slots=True)
class Budget:
    """Bounds the search for a quote such as `the ... of ... the`. It counts work, so results do not depend on speed."""

    left: int = _MOST_WORK

    def take(self, hits: Iterable[int]) -> Iterator[int]:
        for hit in hits:
            self.left -= 1
            if self.is_spent:
                return
            yield hit

    @property
    def is_spent(self) -> bool:
        return self.left < 0


class DocumentSearch:
    def __init__(self, pages: Sequence[ServedPage], ellipsis_skip: int) -> None:
        self.pages = {page.page: page for page in pages}
        self.ellipsis_skip = ellipsis_skip
        self._language = next((page.score.language for page in pages if page.score.language), "en")
        body, furniture = self._runs(BODY), self._runs({Role.FURNITURE})
        self.body = JoinedText(body)
        # A quote may leave running heads out, or copy them.
        self.texts = [self.body, JoinedText(sorted(body + furniture))] if furniture else [self.body]

    def find(self, quote: str, cited: Citation, budget: Budget) -> list[Match]:
        """In the order of the text. The cited pages are searched first, in case the budget runs out."""
        for parts in interpretations(quote):
            matches: dict[Place, Match] = {}
            for first_pages in self._page_ranges(cited):
                for text in self.texts:
                    for match in _Matcher(self, text, parts, budget).matches(*text.extent(*first_pages)):
                        matches.setdefault(match.covered[0][0]._replace(end=0), match)
            if matches:
                return [matches[start] for start in sorted(matches)]
        return []

    def find_interrupted(self, quote: str, first_pages: Iterable[int], budget: Budget) -> list[Match]:
        """The first match that starts on one of the pages, and passes over more than running heads on its way."""
        matches = (
            match
            for page in sorted(self.pages.keys() & first_pages)
            for parts in interpretations(quote)
            for part in parts
            if self._has_both_halves(page, part.key)
            for text in rejoined(self.pages, page, part.key)
            for match in _Matcher(self, text, parts, budget).matches(0, len(text))
        )
        return list(islice(matches, 1))

    def find_in_overlays(self, quote: str, budget: Budget) -> Match | None:
        """A match in struck-out words, watermarks, stamps or line numbers, which never supports a quote."""
        matchers = (_Matcher(self, self._overlays, parts, budget) for parts in interpretations(quote))
        return next((match for matcher in matchers for match in matcher.matches(0, len(self._overlays))), None)

    def is_word(self, letters: str) -> bool:
        """Whether the document's language has a word. What no word list can rule out counts as one."""
        if self._language not in LISTED_LANGUAGES:
            return True
        lexicon, word = load_lexicon(self._language), letters.casefold()
        return (
            lexicon.is_spelled(word) if len(word) > 2 else lexicon.frequency(word) >= _SHORT_WORD_FREQUENCY[len(word)]
        )

    @cached_property
    def _overlays(self) -> JoinedText:
        return JoinedText(self._runs(OVERLAYS))

    def _runs(self, roles: Collection[Role]) -> list[Run]:
        return [Run.of(page, *span) for page in self.pages.values() for span in spans_of(page.reading, roles)]

    def _page_ranges(self, cited: Citation) -> list[tuple[int, int]]:
        first, last = cited.first or 1, cited.last or cited.first or len(self.pages)
        return [(first, last), (1, first - 1), (last + 1, len(self.pages))]

    def _has_both_halves(self, page: int, key: str) -> bool:
        """A quick test: the key opens on the page, and what is left of it stands there or soon after."""
        start, end = self.body.extent(page, page)
        own, near = self.body.key(start, end), self.body.key(*self.body.extent(page, page + 1 + MOST_PAGES_BETWEEN))
        opening = bisect_left(range(1, len(key) + 1), True, key=lambda length: key[:length] not in own)
        return opening > 0 and key[opening:] in near


@dataclass(slots=True)
class _Matcher:
    """The search for one quote in one text."""

    document: DocumentSearch
    text: JoinedText
    parts: Sequence[Part]
    budget: Budget
    _compared: dict[tuple[Part, int], list[Place] | None] = field(default_factory=dict)

    def matches(self, low: int, high: int) -> Iterator[Match]:
        """For each start in a range, the match that ends soonest."""
        for start in self._starts(low, high) if low < high else ():
            if covered := self._covered(0, start, set()):
                yield Match([part.text for part in self.parts], covered)

    def _starts(self, low: int, high: int) -> Iterator[int]:
        """Hits of the first part that are within reach of a hit of the longest."""
        index = max(range(len(self.parts)), key=lambda n: len(self.parts[n].key))
        least = sum(len(part.key) for part in self.parts[:index])
        most = least + index * self.document.ellipsis_skip
        for hit in self._hits(index, low + least, high - 1 + most):
            yield from self._hits(0, max(hit - most, low), min(hit - least, high - 1)) if index else [hit]
            low = max(low, hit - least + 1)

    def _hits(self, index: int, first: int, last: int) -> Iterator[int]:
        return self.budget.take(self.text.find(self.parts[index].key, first, last))

    def _covered(self, index: int, at: int, dead_ends: set[tuple[int, int]]) -> list[list[Place]] | None:
        """The places of the parts from `index` on, with that part at this hit (a depth-first search)."""
        if (index, at) in dead_ends or not (places := self._places(self.parts[index], at)):
            return None
        if index + 1 == len(self.parts):
            return [places]
        end = at + len(self.parts[index].key)
        for following in self._hits(index + 1, end, end + self.document.ellipsis_skip):
            if rest := self._covered(index + 1, following, dead_ends):
                return [places, *rest]
        dead_ends.add((index, at))
        return None

    def _places(self, part: Part, at: int) -> list[Place] | None:
        """The places of a hit with the part's outer punctuation, if they say what the part says."""
        if (part, at) not in self._compared:
            self.budget.left -= _COST_OF_COMPARING
            pages, end = self.document.pages, at + len(part.key)
            places = self.text.places(at, end)
            before, after = self.text.surroundings(at, end, places)
            back, on = _reach(before[::-1], part.leading), _reach(after, part.trailing)
            places[0] = places[0]._replace(start=max(places[0].start - back, 0))
            places[-1] = places[-1]._replace(end=places[-1].end + on)
            excerpt = Excerpt.of(before[: len(before) - back], text_at(places, pages), after[on:])
            is_same = says_the_same(fold_text(part.text).strip(), excerpt, self.document.is_word)
            self._compared[part, at] = places if is_same else None
        return self._compared[part, at]


def _reach(text: str, marks: int) -> int:
    """How many characters from the start of a text hold so many marks, not counting spaces and dashes."""
    return bisect_left(range(len(text)), marks, key=lambda n: len(without_gaps(fold_text(text[:n])))) if marks else 0


@lru_cache(maxsize=64)
def interpretations(quote: str) -> list[list[Part]]:
    """The quote as it stands, then split at its ellipses, then both without quotation marks around it."""
    quote = _MARKER.sub("\n", quote)
    enclosed = _ENCLOSED.fullmatch(quote)
    ways = []
    for text in (quote, enclosed[1]) if enclosed else (quote,):
        split = _ELLIPSIS.split(text)
        ways += [[text], split] if 1 < len(split) <= _MOST_PARTS else [[text]]
    return [parts for way in ways if (parts := [part for text in way if (part := _part(text.strip())).key])]


def _part(text: str) -> Part:
    keyed = keyed_text(text)
    start, end = keyed.span(0, len(keyed.key))
    return Part(text, keyed.key, *(len(without_gaps(fold_text(outer))) for outer in (text[:start], text[end:])))
