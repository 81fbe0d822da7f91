"""Every place in one document where a quote stands."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, islice
from typing import NamedTuple

import regex

from pdfassay.anchors.body import BODY, spans_of, text_at
from pdfassay.anchors.equivalence import Excerpt, says_the_same, without_gaps
from pdfassay.anchors.interruptions import MOST_PAGES_BETWEEN, rejoined
from pdfassay.anchors.joined_text import JoinedText, Run
from pdfassay.anchors.records import Place, QuotedWords
from pdfassay.inputs.locators import Citation
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.page.served import ServedPage, document_language
from pdfassay.text.keyed import keyed_text
from pdfassay.text.lexicon import ENGLISH, LISTED_LANGUAGES, load_lexicon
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

FIRST_CAPITAL, CLOSING_STOP = "first capital", "closing stop"
# A word whose capital only opens a sentence. Not `Mg`, `MW` or `pH`, where case is meaning.
_PLAIN_FIRST_WORD = regex.compile(
    r"\W*(?=\p{L}\p{Ll}{2,}\b|(?:[Aa][nst]?|[Bb]y|[Hh]e|[Ii][fnst]|[Nn]o|[Oo][fnr]|[Ss]o|[Tt]o|[Ww]e) \p{L})(\p{L})"
)


class Part(NamedTuple):
    """A quote, or a part of it between ellipses."""

    text: str
    key: str
    leading: int  # punctuation marks before its first letter or digit, dashes aside
    trailing: int
    liberties: tuple[str, ...] = ()  # how `text` was changed from what the author wrote


class Hit(NamedTuple):
    part: Part
    places: list[Place]


@dataclass(slots=True)
class Match:
    """The parts of a quote between its ellipses, and the places that each covers."""

    parts: list[str]
    covered: list[list[Place]]
    liberties: list[str] = field(default_factory=list)  # how the parts differ from the quote as it was written
    labels: list[Place] = field(default_factory=list)  # of the row and the column that the anchor names
    aligned: list[QuotedWords] = field(default_factory=list)  # all its words, where some differ from the quote's

    @property
    def places(self) -> list[Place]:
        return [place for places in self.covered for place in places]

    @property
    def first_page(self) -> int:
        return self.covered[0][0].page

    @property
    def last_page(self) -> int:
        return self.covered[-1][-1].page

    def is_on(self, cited: Citation) -> bool:
        """Whether any of it stands on a cited page."""
        return any(cited.covers(place.page) for place in self.places)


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
    """One document, indexed. It must have a page."""

    def __init__(self, pages: Sequence[ServedPage], ellipsis_skip: int) -> None:
        self.name = pages[0].document
        self.pages = {page.page: page for page in pages}
        self.ellipsis_skip = ellipsis_skip
        self._language = document_language(pages) or ENGLISH
        body, furniture = self._runs(BODY), self._runs({Role.FURNITURE})
        self.body = JoinedText(body)
        # A quote may leave running heads out, or copy them.
        self.texts = [self.body, JoinedText(sorted(body + furniture))] if furniture else [self.body]
        if cells := [run for page in pages for run in _wrapped_cells(page)]:
            self.texts.append(JoinedText(cells))
        self.runs = body + furniture + cells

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
    _compared: dict[tuple[int, int], Hit | None] = field(default_factory=dict)

    def matches(self, low: int, high: int) -> Iterator[Match]:
        """For each start in a range, the match that ends soonest."""
        for start in self._starts(low, high) if low < high else ():
            if hits := self._chain(0, start, set()):
                liberties = [name for hit in hits for name in hit.part.liberties]
                yield Match([hit.part.text for hit in hits], [hit.places for hit in hits], liberties)

    def _starts(self, low: int, high: int) -> Iterator[int]:
        """Hits of the first part that are within reach of a hit of the longest."""
        index = max(range(len(self.parts)), key=lambda n: len(self.parts[n].key))
        least = sum(len(part.key) for part in self.parts[:index])
        most = least + index * self.document.ellipsis_skip
        for hit in self._offsets(index, low + least, high - 1 + most):
            yield from self._offsets(0, max(hit - most, low), min(hit - least, high - 1)) if index else [hit]
            low = max(low, hit - least + 1)

    def _offsets(self, index: int, first: int, last: int) -> Iterator[int]:
        return self.budget.take(self.text.find(self.parts[index].key, first, last))

    def _chain(self, index: int, at: int, dead_ends: set[tuple[int, int]]) -> list[Hit] | None:
        """Hits of the parts from `index` on, with that part at this offset (a depth-first search)."""
        if (index, at) not in self._compared:
            self._compared[index, at] = self._compare(index, at)
        if (index, at) in dead_ends or not (hit := self._compared[index, at]):
            return None
        if index + 1 == len(self.parts):
            return [hit]
        end = at + len(hit.part.key)
        for following in self._offsets(index + 1, end, end + self.document.ellipsis_skip):
            if rest := self._chain(index + 1, following, dead_ends):
                return [hit, *rest]
        dead_ends.add((index, at))
        return None

    def _compare(self, index: int, at: int) -> Hit | None:
        """A part's key at an offset, widened to the part's outer punctuation, if it says what the part says."""
        self.budget.left -= _COST_OF_COMPARING
        end = at + len(self.parts[index].key)
        keyed = self.text.places(at, end)
        before, after = self.text.surroundings(at, end, keyed)
        for part in variants(self.parts[index], index == 0, index + 1 == len(self.parts)):
            back, on = _reach(before[::-1], part.leading), _reach(after, part.trailing)
            places = [keyed[0]._replace(start=max(keyed[0].start - back, 0)), *keyed[1:]]
            places[-1] = places[-1]._replace(end=places[-1].end + on)
            excerpt = Excerpt.of(before[: len(before) - back], text_at(places, self.document.pages), after[on:])
            if says_the_same(fold_text(part.text).strip(), excerpt, self.document.is_word):
                return Hit(part, places)
        return None


def variants(part: Part, is_first: bool, is_last: bool) -> list[Part]:
    """A part as written, then without what a writer changes to make a sentence of a quote."""
    ways = [part]
    if is_last and part.text.endswith((".", "。")) and not part.text.endswith(".."):
        ways.append(Part(part.text[:-1], part.key, part.leading, part.trailing - 1, (*part.liberties, CLOSING_STOP)))
    if is_first and (word := _PLAIN_FIRST_WORD.match(part.text)):
        opening = word[0].swapcase()
        ways += [
            one._replace(text=opening + one.text[word.end() :], liberties=(*one.liberties, FIRST_CAPITAL))
            for one in ways
        ]
    return ways


def _wrapped_cells(page: ServedPage) -> Iterator[Run]:
    """Each row that has a cell of several lines, cell by cell. In the page's text those lines are interleaved."""
    for table in page.tables:
        if len(table.parts) > len(table.texts):
            for _, row in groupby(table.cells, lambda cell: cell.row):
                cells = list(row)
                if any(len(cell.spans) > 1 for cell in cells):
                    yield from (Run.of(page, *span) for cell in cells for span in cell.spans)
                    yield Run.barrier(page)


def _reach(text: str, marks: int) -> int:
    """How many characters from the start of a text hold so many marks, not counting spaces and dashes."""
    return bisect_left(range(len(text)), marks, key=lambda n: len(without_gaps(fold_text(text[:n])))) if marks else 0


@lru_cache(maxsize=64)
def interpretations(quote: str) -> list[list[Part]]:
    """The quote as it stands, then split at its ellipses, then both without quotation marks around it."""
    quote = _MARKER.sub("\n", quote)
    enclosed = _ENCLOSED.fullmatch(quote)
    ways: list[tuple[list[str], tuple[str, ...]]] = []
    for text, liberties in ((quote, ()), (enclosed[1], ("quotation marks",))) if enclosed else ((quote, ()),):
        ways.append(([text], liberties))
        if 1 < len(split := _ELLIPSIS.split(text)) <= _MOST_PARTS:
            ways.append((split, (*liberties, "ellipsis")))
    parts = ([_part(text.strip(), liberties) for text in texts] for texts, liberties in ways)
    return list(filter(None, ([part for part in way if part.key] for way in parts)))


def _part(text: str, liberties: tuple[str, ...]) -> Part:
    keyed = keyed_text(text)
    start, end = keyed.span(0, len(keyed.key))
    leading, trailing = (len(without_gaps(fold_text(outer))) for outer in (text[:start], text[end:]))
    return Part(text, keyed.key, leading, trailing, liberties)
