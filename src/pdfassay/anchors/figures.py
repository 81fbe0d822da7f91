"""The numbers in an anchor, and their second occurrences in a matching context."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pdfassay.anchors.body import SENTENCE_END, damaged_ranges, runs
from pdfassay.anchors.boxes import Box, box_of, words_at
from pdfassay.anchors.damage import DISQUALIFYING
from pdfassay.records.anchors import Place
from pdfassay.records.served import ServedPage
from pdfassay.text.normalise import SOFT_HYPHEN, fold, fold_text, normalise
from pdfassay.text.numbers import GROUPED_NUMBER, without_grouping

# Words and numbers on each side of a figure, within its sentence, that are its context.
_REACH = 10
# Enough characters to hold that many, even between the columns of a table.
_REACH_CHARACTERS = 300
_TOKEN = re.compile(rf"(?=\S)(?:{GROUPED_NUMBER.pattern}|[^\W\d_]+(?:/[^\W\d_]+)?|[%°$€£])")
_BROKEN_WORD = re.compile(r"[-\xad][^\S\n]*\n\s*(?=[a-z])")
_HAS_DIGIT = re.compile(r"[\d¼-¾]")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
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
    for number in GROUPED_NUMBER.finditer(folded.text):
        start, end = (low + offset for offset in folded.span(*number.span()))
        if end <= place.start:
            continue
        before = SENTENCE_END.split(text[max(start - _REACH_CHARACTERS, 0) : end])[-1].removesuffix(text[start:end])
        after = SENTENCE_END.split(text[end : end + _REACH_CHARACTERS], 1)[0]
        leading = _tokens(before)
        context = _context([*leading, without_grouping(number[0]), *_tokens(after)], len(leading))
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
        # By value and by a word that a matching context may hold, the figures that are wanted.
        self._wanted: dict[str, dict[str, list[int]]] = {}
        for index, figure in enumerate(self._figures):
            context = figure.context
            for word in context.words if _is_distinctive(context.value) else context.neighbours:
                self._wanted.setdefault(context.value, {}).setdefault(word, []).append(index)
        self._found: dict[int, Sighting] = {}

    def found(self) -> dict[Figure, Sighting]:
        """Of each figure, the first occurrence in the first document by name."""
        return {self._figures[index]: sighting for index, sighting in self._found.items()}

    def add(self, page: ServedPage) -> None:
        if page.score.quarantined or not self._wanted:
            return
        text = _trusted_text(page)
        for start, end in _sentences_with_digits(text):
            tokens = _tokens(text[start:end])
            for at in [at for at, token in enumerate(tokens) if token in self._wanted]:
                by_word, after = self._wanted[tokens[at]], "".join(tokens[at + 1 : at + 2])
                near = tokens[max(at - _REACH, 0) : at + _REACH + 1] if _is_distinctive(tokens[at]) else []
                if words := by_word.keys() & [*near, f"<{tokens[at - 1]}", f">{_UNITS.get(after, after)}"]:
                    candidates = {index for word in words for index in by_word[word]}
                    self._confirm(candidates, _context(tokens, at), page, Place(page.page, start, end))

    def _confirm(self, candidates: set[int], context: Context, page: ServedPage, sentence: Place) -> None:
        for index in candidates:
            figure, best = self._figures[index], self._found.get(index)
            if (
                (best is None or page.document < best.document)
                and _matches(figure.context, context, self._least_shared, self._copies is not None)
                and self._is_independent(figure, page.document, sentence)
            ):
                shown = _around(page.reading.text[sentence.start : sentence.end], figure.text)
                self._found[index] = Sighting(page.document, page.page, shown)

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
    return len(re.sub(r"\D", "", value).strip("0")) >= 3 - ("." in value) and not _YEAR.fullmatch(value)


def _tokens(text: str) -> list[str]:
    plain = _BROKEN_WORD.sub("", fold_text(text)).replace(SOFT_HYPHEN, "").lower().replace("per cent", "%")
    return [without_grouping(token) if "," in token or " " in token else token for token in _TOKEN.findall(plain)]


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


def _sentences_with_digits(text: str) -> Iterator[tuple[int, int]]:
    edges = [0, *(stop.end() for stop in SENTENCE_END.finditer(text)), len(text)]
    return (sentence for sentence in pairwise(edges) if _HAS_DIGIT.search(text, *sentence))


def _around(sentence: str, figure: str) -> str:
    at = max(sentence.find(figure), 0)
    return normalise(sentence[max(at - _REACH_CHARACTERS // 2, 0) : at + _REACH_CHARACTERS // 2]).text
