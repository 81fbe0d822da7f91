"""The numbers in an anchor, and their second occurrences in a matching context."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from pdfassay.anchors.body import BODY, Pages, spans_of
from pdfassay.anchors.records import Place, QuotedWords
from pdfassay.anchors.search import Match
from pdfassay.page.served import ServedPage
from pdfassay.text.keyed import keyed_text, text_key
from pdfassay.text.normalise import normalise
from pdfassay.text.quantities import SPACED_NUMBER, UNITS, YEAR, find_quantities, value_of
from pdfassay.text.search import PhraseSearch
from pdfassay.text.sentences import SENTENCE_END

# Words and numbers on each side of a figure, within its sentence, that are its context.
_REACH = 10
# Enough characters to hold that many, even between the columns of a table.
_REACH_CHARACTERS = 300
_REACH_KEY = 110  # the same, in letters and digits
# Two contexts with this share of their words in common, in the same order, are one sentence.
_COPIED = 0.8
_SHOWN = _REACH_CHARACTERS // 2
_WIDE_GAP = re.compile(r"(?<=\d)(?:\s{2,}|[\n\t])")
_TOKEN = re.compile(rf"(?=\S)(?:{SPACED_NUMBER.pattern}|[^\W\d_]+(?:/[^\W\d_]+)?|[%°$€£])")
_PER_CENT = re.compile(r"per\s+cent\b")
# Words that stand near numbers of every kind. Shorter ones are ignored anyway.
_EMPTY_WORDS = frozenset(
    """about above after all also and any approximately are been before being below between both but can each for from
    had has have into its may more most not one only other over per some such than that the their then there these they
    this those through two under was were when where which while will with within would""".split()  # noqa: SIM905
)


@dataclass(slots=True, frozen=True)
class Context:
    value: str
    unit: str | None
    neighbours: frozenset[str]  # the word before it and the word or unit after it, marked < and >
    words: frozenset[str]
    wording: tuple[str, ...]  # all its words and numbers, in order


@dataclass(slots=True, frozen=True)
class Figure:
    """A number in a matched passage."""

    text: str
    document: str
    place: Place
    context: Context


@dataclass(slots=True, order=True)
class SecondOccurrence:
    """Another sentence that has a figure in a matching context."""

    document: str
    page: int
    text: str


def figures_of(match: Match, pages: Pages) -> list[Figure]:
    """Figures are read from the served text, which knows whether 1 500 is one number or two cells.

    Where the quote mends a slip of OCR, they are read from the quote.
    """
    figures = []
    for place, quoted in match.aligned or [QuotedWords(place, "") for place in match.places]:
        page = pages[place.page]
        text = page.reading.text
        before = text[max(place.start - _REACH_CHARACTERS, 0) : place.start]
        passage = quoted or text[place.start : place.end]
        around = before + passage + text[place.end : place.end + _REACH_CHARACTERS]
        for number, start, end in _numbers(around, len(before), len(before) + len(passage)):
            shift = place.start - len(before)
            own = place if quoted else Place(place.page, start + shift, end + shift)
            figures.append(Figure(number, page.document, own, _context_at(around, start, end, number)))
    return figures


def _numbers(text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """The numbers in a range of a text, each with its span."""
    # From a little earlier, for a sign or the word that makes a dash no sign.
    low = max(start - 2, 0)
    for quantity in find_quantities(text[low:end], spaced=True):
        if low + quantity.number_span[1] > start:
            yield quantity.number, low + quantity.number_span[0], low + quantity.number_span[1]


def _context_at(text: str, start: int, end: int, number: str) -> Context:
    before = SENTENCE_END.split(text[max(start - _REACH_CHARACTERS, 0) : end])[-1].removesuffix(text[start:end])
    after = SENTENCE_END.split(text[end : end + _REACH_CHARACTERS], 1)[0]
    leading = _tokens(before)
    return _context([*leading, value_of(number), *_tokens(after)], len(leading))


class SecondOccurrenceSearch:
    """Looks for many figures in one pass. Quarantined pages, damage, running heads and copies confirm nothing."""

    def __init__(self, figures: Iterable[Figure], least_shared: int, elsewhere: bool = False) -> None:
        """The pages are those of the figures' own document or, with `elsewhere`, of any other."""
        self._least_shared, self._elsewhere = least_shared, elsewhere
        self._figures = list(dict.fromkeys(figures))
        self._by_phrase: dict[str, list[int]] = {}
        for index, figure in enumerate(self._figures):
            for phrase in _phrases(figure.context):
                self._by_phrase.setdefault(phrase, []).append(index)
        self._phrases = PhraseSearch(self._by_phrase)
        # The figures that this document can no longer give an earlier occurrence of.
        self._document, self._closed = "", set[int]()
        self._found: dict[int, SecondOccurrence] = {}

    def found(self) -> dict[Figure, SecondOccurrence]:
        """Of each figure, the first occurrence in the first document by name."""
        return {self._figures[index]: second for index, second in self._found.items()}

    def add(self, page: ServedPage) -> None:
        if page.score.quarantined or not self._figures:
            return
        if page.document != self._document:
            self._document = page.document
            self._closed = {index for index, found in self._found.items() if found.document <= page.document}
        text, edges = "", list[int]()
        for at, index in self._candidates(page):
            figure = self._figures[index]
            if not self._is_independent(figure, page.document, Place(page.page, at, at + 1)):
                continue
            text = text or _trusted_text(page)
            edges = edges or [0, *(stop.end() for stop in SENTENCE_END.finditer(text)), len(text)]
            following = bisect_right(edges, at)
            sentence = Place(page.page, edges[following - 1], edges[following])
            if self._is_independent(figure, page.document, sentence) and self._stands_at(figure, text, at, sentence):
                start, end = max(sentence.start, at - _SHOWN), min(sentence.end, at + _SHOWN)
                self._found[index] = SecondOccurrence(page.document, page.page, " ".join(text[start:end].split()))
                self._closed.add(index)

    def _candidates(self, page: ServedPage) -> Iterator[tuple[int, int]]:
        """A quick first look: offsets at which a figure, by its index, stands with enough of its words nearby."""
        keyed = keyed_text(page.reading.text)
        for phrase, start, end in self._phrases.find(keyed):
            near = keyed.key[max(start - _REACH_KEY, 0) : end + _REACH_KEY]
            for index in self._by_phrase[phrase]:
                words = () if index in self._closed else self._figures[index].context.words
                if sum(text_key(word) in near for word in words) >= max(self._least_shared - 1, 1):
                    yield int(keyed.starts[start]), index

    def _stands_at(self, figure: Figure, text: str, at: int, sentence: Place) -> bool:
        start, end = max(sentence.start, at - _REACH_CHARACTERS), min(sentence.end, at + _REACH_CHARACTERS)
        # What is cut off the sentence may leave half a number.
        tokens = _tokens(text[start:end])[start > sentence.start : -1 if end < sentence.end else None]
        return any(
            _matches(figure.context, _context(tokens, position), self._least_shared, self._elsewhere)
            for position, token in enumerate(tokens)
            if token == figure.context.value
        )

    def _is_independent(self, figure: Figure, document: str, sentence: Place) -> bool:
        if self._elsewhere:
            return figure.document != document
        return figure.place.page != sentence.page or not sentence.start <= figure.place.start < sentence.end


def _matches(ours: Context, theirs: Context, least_shared: int, elsewhere: bool) -> bool:
    """A small number or a year turns up everywhere, so it needs the same neighbour, and more in another document."""
    if ours.unit and theirs.unit and ours.unit != theirs.unit:
        return False
    if _is_copy(ours.wording, theirs.wording):
        return False
    shared = len(ours.words & theirs.words)
    same_neighbour = not ours.neighbours.isdisjoint(theirs.neighbours)
    if _is_distinctive(ours.value):
        return shared > 0 and shared + same_neighbour >= least_shared
    return same_neighbour and shared >= least_shared + elsewhere


def _is_copy(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """A copy repeats any misprint. It may have a few words misread, or stand within a longer sentence."""
    return LCSseq.similarity(one, other) >= min(len(one), len(other), _COPIED * (len(one) + len(other)) / 2)


@lru_cache(maxsize=1 << 16)
def _is_distinctive(value: str) -> bool:
    return len(re.sub(r"\D", "", value).strip("0")) >= 3 - ("." in value) and not YEAR.fullmatch(value)


@lru_cache(maxsize=16)
def _tokens(text: str) -> list[str]:
    # Each cell alone, so that the numbers of two cells are not taken for one with spaces in it.
    cells = (_PER_CENT.sub("%", normalise(cell, casefold=True).text) for cell in _WIDE_GAP.split(text))
    return [value_of(token) for cell in cells for token in _TOKEN.findall(cell)]


def _context(tokens: list[str], at: int) -> Context:
    before, after = tokens[at - 1] if at else "", tokens[at + 1] if at + 1 < len(tokens) else ""
    unit = UNITS.get(after)
    near = tokens[max(at - _REACH, 0) : at + _REACH + 1]
    words = frozenset(filter(_is_telling, near)) - {tokens[at]}
    neighbours = [f"<{before}"] * (before in words) + [f">{unit or after}"] * bool(unit or after in words)
    return Context(tokens[at], unit, frozenset(neighbours), words, tuple(near))


@lru_cache(maxsize=1 << 16)
def _is_telling(token: str) -> bool:
    if token.isalpha():
        return len(token) > 2 and token not in _EMPTY_WORDS and token not in UNITS
    return _is_distinctive(token)


def _trusted_text(page: ServedPage) -> str:
    """The page's body, with damage and all else blanked out. Offsets stay."""
    reading = page.reading
    text = ["\t"] * len(reading.text)
    for start, end in spans_of(reading, BODY):
        text[start:end] = reading.text[start:end]
    for (start, end), _ in page.located_damage:
        text[start:end] = "\t" * len(text[start:end])
    return "".join(text)


def _phrases(context: Context) -> set[str]:
    """Keys of which one stands wherever `_matches` holds: the number, with a neighbour unless it is distinctive."""
    value = context.value.removeprefix("0") if context.value.startswith("0.") else context.value
    phrases = [context.value, value] if _is_distinctive(context.value) else []
    for side, word in ((neighbour[0], neighbour[1:]) for neighbour in context.neighbours):
        names = [name for name, unit in UNITS.items() if unit == word] or [word]
        phrases += [word + context.value] if side == "<" else [context.value + name for name in names]
    return set(map(text_key, phrases)) - {""}
