"""The numbers in an anchor, and their second occurrences in a matching context."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from pdfassay.anchors.body import SENTENCE_END, damaged_ranges, runs
from pdfassay.anchors.boxes import Box, box_of, words_at
from pdfassay.anchors.damage import DISQUALIFYING
from pdfassay.anchors.prefilter import Leads, Wanted
from pdfassay.anchors.records import Place
from pdfassay.page.served import ServedPage
from pdfassay.text.normalise import SOFT_HYPHEN, fold, fold_text
from pdfassay.text.quantities import SPACED_NUMBER, YEAR, value_of

# Words and numbers on each side of a figure, within its sentence, that are its context.
_REACH = 10
# Enough characters to hold that many, even between the columns of a table.
_REACH_CHARACTERS = 300
_SHOWN = _REACH_CHARACTERS // 2
_TOKEN = re.compile(rf"(?=\S)(?:{SPACED_NUMBER.pattern}|[^\W\d_]+(?:/[^\W\d_]+)?|[%°$€£])")
_PER_CENT = re.compile(r"per\s+cent\b")
_BROKEN_WORD = re.compile(r"[-\xad][^\S\n]*\n\s*(?=[a-z])")
_UNITS = {
    name: names[0]
    for names in map(
        str.split,
        (
            *("% percent pct", "° degree degrees", "g/t gpt", "oz/t oz/ton opt", "ppm", "ppb"),
            *("m metre metres meter meters", "km kilometre kilometres kilometer kilometers", "mi mile miles"),
            *("cm centimetre centimetres centimeter centimeters", "mm millimetre millimetres millimeter millimeters"),
            *("ft foot feet", "inch inches", "ha hectare hectares", "acre acres"),
            *("t tonne tonnes", "ton tons", "kt", "mt", "kg kilogram kilograms", "g gram grams", "mg"),
            *("oz ounce ounces", "lb lbs pound pounds", "thousand", "million", "billion"),
        ),
    )
    for name in names
}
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


@dataclass(slots=True, frozen=True)
class Figure:
    """A number in a matched passage."""

    text: str
    document: str
    place: Place
    context: Context
    word: str  # all that stands in its box, as in ($1,500/t)
    box: Box | None


@dataclass(slots=True, order=True)
class Sighting:
    """A second occurrence."""

    document: str
    page: int
    text: str


def figures_at(page: ServedPage, place: Place) -> Iterator[Figure]:
    """Figures are read from the served text, which knows whether 1 500 is one number or two cells."""
    text = page.reading.text
    # With a sign, or the word that makes a dash no sign.
    low = max(place.start - 2, 0)
    folded = fold(text[low : place.end])
    for number in SPACED_NUMBER.finditer(folded.text):
        start, end = (low + offset for offset in folded.span(*number.span()))
        if end <= place.start:
            continue
        before = SENTENCE_END.split(text[max(start - _REACH_CHARACTERS, 0) : end])[-1].removesuffix(text[start:end])
        after = SENTENCE_END.split(text[end : end + _REACH_CHARACTERS], 1)[0]
        leading = _tokens(before)
        context = _context([*leading, value_of(number[0]), *_tokens(after)], len(leading))
        word, box = words_at(page.reading, start, end), box_of(page.reading, start, end)
        yield Figure(number[0], page.document, Place(page.page, start, end), context, word, box)


class SecondOccurrences:
    """Looks for many figures in one pass. Quarantined pages, damage and running heads confirm nothing."""

    def __init__(self, figures: Iterable[Figure], least_shared: int, copies: Mapping[str, str] | None = None) -> None:
        """Without `copies`, the pages are those of the figures' own document. With them, of any other.

        `copies` gives each document that has an identical twin its checksum. A twin confirms nothing.
        """
        self._least_shared, self._copies = least_shared, copies
        self._figures = list(dict.fromkeys(figures))
        self._leads = Leads(_wanted(figure.context, least_shared, copies is not None) for figure in self._figures)
        # The figures that this document can no longer give an earlier occurrence of.
        self._document, self._closed = "", set[int]()
        self._found: dict[int, Sighting] = {}

    def found(self) -> dict[Figure, Sighting]:
        """Of each figure, the first occurrence in the first document by name."""
        return {self._figures[index]: sighting for index, sighting in self._found.items()}

    def add(self, page: ServedPage) -> None:
        if page.score.quarantined or not self._figures:
            return
        if page.document != self._document:
            self._document = page.document
            self._closed = {index for index, found in self._found.items() if found.document <= page.document}
        text, edges = "", list[int]()
        for at, index in self._leads.find(page.reading.text, self._closed):
            figure = self._figures[index]
            if not self._is_independent(figure, page.document, Place(page.page, at, at + 1)):
                continue
            text = text or _trusted_text(page)
            edges = edges or [0, *(stop.end() for stop in SENTENCE_END.finditer(text)), len(text)]
            following = bisect_right(edges, at)
            sentence = Place(page.page, edges[following - 1], edges[following])
            if self._is_independent(figure, page.document, sentence) and self._stands_at(figure, text, at, sentence):
                start, end = max(sentence.start, at - _SHOWN), min(sentence.end, at + _SHOWN)
                self._found[index] = Sighting(page.document, page.page, " ".join(text[start:end].split()))
                self._closed.add(index)

    def _stands_at(self, figure: Figure, text: str, at: int, sentence: Place) -> bool:
        start, end = max(sentence.start, at - _REACH_CHARACTERS), min(sentence.end, at + _REACH_CHARACTERS)
        # What is cut off the sentence may leave half a number.
        tokens = _tokens(text[start:end])[start > sentence.start : -1 if end < sentence.end else None]
        return any(
            _matches(figure.context, _context(tokens, position), self._least_shared, self._copies is not None)
            for position, token in enumerate(tokens)
            if token == figure.context.value
        )

    def _is_independent(self, figure: Figure, document: str, sentence: Place) -> bool:
        if self._copies is None:
            return figure.place.page != sentence.page or not sentence.start <= figure.place.start < sentence.end
        return self._copies.get(figure.document, figure.document) != self._copies.get(document, document)


def _matches(ours: Context, theirs: Context, least_shared: int, elsewhere: bool) -> bool:
    """A small number or a year turns up everywhere, so it needs the same neighbour, and more in another document."""
    if ours.unit and theirs.unit and ours.unit != theirs.unit:
        return False
    shared = len(ours.words & theirs.words)
    same_neighbour = not ours.neighbours.isdisjoint(theirs.neighbours)
    if _is_distinctive(ours.value):
        return shared > 0 and shared + same_neighbour >= least_shared
    return same_neighbour and shared >= least_shared + elsewhere


@lru_cache(maxsize=1 << 16)
def _is_distinctive(value: str) -> bool:
    return len(re.sub(r"\D", "", value).strip("0")) >= 3 - ("." in value) and not YEAR.fullmatch(value)


@lru_cache(maxsize=16)
def _tokens(text: str) -> list[str]:
    plain = _PER_CENT.sub("%", _BROKEN_WORD.sub("", fold_text(text)).replace(SOFT_HYPHEN, "").lower())
    return [value_of(token) if "," in token or " " in token else token for token in _TOKEN.findall(plain)]


def _context(tokens: list[str], at: int) -> Context:
    before, after = tokens[at - 1] if at else "", tokens[at + 1] if at + 1 < len(tokens) else ""
    unit = _UNITS.get(after)
    near = tokens[max(at - _REACH, 0) : at + _REACH + 1]
    words = frozenset(filter(_is_telling, near)) - {tokens[at]}
    neighbours = [f"<{before}"] * (before in words) + [f">{unit or after}"] * bool(unit or after in words)
    return Context(tokens[at], unit, frozenset(neighbours), words)


@lru_cache(maxsize=1 << 16)
def _is_telling(token: str) -> bool:
    if token.isalpha():
        return len(token) > 2 and token not in _EMPTY_WORDS and token not in _UNITS
    return _is_distinctive(token)


def _trusted_text(page: ServedPage) -> str:
    """The page with furniture and damage blanked out. Offsets stay."""
    text = page.reading.text
    ranges = [(start, end) for start, end, furniture in runs(page) if furniture]
    ranges += [place[1:] for place, _ in damaged_ranges(page, DISQUALIFYING)]
    for start, end in ranges:
        text = text[:start] + "\t" * (end - start) + text[end:]
    return text


def _wanted(context: Context, least_shared: int, elsewhere: bool) -> Wanted:
    """What `_matches` needs at the least."""
    if _is_distinctive(context.value):
        return Wanted([(context.value,)], context.words, max(least_shared - 1, 1))
    phrases: list[tuple[str, ...]] = []
    for side, word in ((neighbour[0], neighbour[1:]) for neighbour in context.neighbours):
        names = [name for name, unit in _UNITS.items() if unit == word] + ["per"] * (word == "%")
        phrases += [(word, context.value)] if side == "<" else [(context.value, name) for name in names or [word]]
    return Wanted(phrases, context.words, least_shared + elsewhere)
