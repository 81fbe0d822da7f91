"""A page's tokens, each with its kind, judged in the languages that the page is written in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from pdfassay.quality.kinds import COUNTED, JUNK, KNOWN, UNKNOWN, Kind, judge_for
from pdfassay.text.language import ENGLISH, UNDETERMINED, alternation, find_language, second_language, uses_latin_script
from pdfassay.text.lexicon import LISTED_LANGUAGES
from pdfassay.text.tokens import split_tokens

# A page with this many strange words, and this share of them, may hold another language.
_STRANGE_WORDS, _STRANGE_SHARE = 6, 0.04
# With fewer of its words known than this, the page as a whole may be in another language.
_MOSTLY_KNOWN = 0.5
_LOOSE_LETTERS, _DIFFERENT_LETTERS, _SPELLS_WORDS = 0.1, 6, 0.5
_SINGLES = re.compile(b"\1{8,}")
_WITHOUT_JUNK = bytes(code % JUNK for code in range(256))


@dataclass(slots=True)
class Tally:
    tokens: list[str]
    kinds: bytearray  # one for each token
    counts: list[int]  # by kind
    junk: int
    languages: tuple[str, ...]  # those whose word lists were used

    @property
    def known(self) -> int:
        return sum(self.counts[KNOWN])

    @property
    def unknown(self) -> int:
        return sum(self.counts[UNKNOWN])

    @property
    def words(self) -> int:
        return sum(self.counts[COUNTED])

    def positions(self, wanted: bytes) -> Iterator[int]:
        """Where the tokens of the kinds in a `selection` stand."""
        hits = self.kinds.translate(wanted)
        position = hits.find(1)
        while position >= 0:
            yield position
            position = hits.find(1, position + 1)

    def change(self, position: int, kind: Kind) -> None:
        self.counts[self.kinds[position]] -= 1
        self.counts[kind] += 1
        self.kinds[position] = kind


def selection(kinds: Collection[int]) -> bytes:
    return bytes(code in kinds for code in range(256))


def tally_page(text: str, language: str | None) -> Tally:
    """`language` is the document's. A page in another one, or with a passage in another, is judged in that too."""
    tokens = split_tokens(text)
    first = language or ENGLISH
    tally = _tally(tokens, _lists_for(first))
    if not tally.languages:
        return (
            _tally(tokens, (ENGLISH,)) if find_language(text) in (ENGLISH, None) and language == UNDETERMINED else tally
        )
    strange = sum(tally.counts[Kind.SCRAP : Kind.MALFORMED]) + tally.counts[Kind.FOREIGN]
    if strange < max(_STRANGE_WORDS, _STRANGE_SHARE * tally.known):
        return tally
    second = second_language(text, first)
    if second is None and tally.known < _MOSTLY_KNOWN * (tally.known + strange):
        second = find_language(text)
    if second is None or second == first:
        return tally
    if second in LISTED_LANGUAGES:
        return _tally(tokens, tuple(dict.fromkeys((first, second, ENGLISH))))
    return tally if tally.counts[Kind.FOREIGN] > tally.unknown else _tally(tokens, ())


def _lists_for(language: str) -> tuple[str, ...]:
    """English terms and references turn up in every language."""
    if language in LISTED_LANGUAGES:
        return (language,) if language == ENGLISH else (language, ENGLISH)
    return () if uses_latin_script(language) else (ENGLISH,)


def _tally(tokens: list[str], languages: tuple[str, ...]) -> Tally:
    codes = bytearray(map(judge_for(languages).__getitem__, tokens))
    plain, junk = np.bincount(np.frombuffer(codes, np.uint8), minlength=2 * JUNK).reshape(2, JUNK)
    tally = Tally(tokens, codes.translate(_WITHOUT_JUNK), (plain + junk).tolist(), int(junk.sum()), languages)
    if tally.counts[Kind.LETTER] > _LOOSE_LETTERS * len(tokens):
        _find_loose_letters(tally)
    return tally


def _find_loose_letters(tally: Tally) -> None:
    """Single letters are variables and labels, unless they are words that fell apart, as in `t h e  m i n e`."""
    for run in _SINGLES.finditer(bytes(len(token) == 1 and token.isalpha() for token in tally.tokens)):
        letters = "".join(tally.tokens[run.start() : run.end()]).lower()
        if len(set(letters)) >= _DIFFERENT_LETTERS and alternation([letters]) >= _SPELLS_WORDS:
            for position in range(*run.span()):
                tally.change(position, Kind.SCRAP)
