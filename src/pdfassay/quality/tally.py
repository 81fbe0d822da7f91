"""A page's tokens, each with its kind, judged in the languages that the page is written in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from pdfassay.quality.judge import judge_for
from pdfassay.quality.kinds import COUNTED, JUNK, KNOWN, UNKNOWN, Kind
from pdfassay.text.language import find_language, further_language, is_scrambled, uses_latin_script
from pdfassay.text.language_patterns import MOST_LOOK_ALIKES, alternation, look_alike_share
from pdfassay.text.lexicon import ENGLISH, LISTED_LANGUAGES
from pdfassay.text.tokens import split_tokens, term_of

# A page with this many strange words, and this share of them, may hold another language.
_STRANGE_WORDS, _STRANGE_SHARE = 5, 0.035
# With fewer of its words known than this, the page as a whole may be in another language.
_MOSTLY_KNOWN = 0.5
# Another language's list is kept only if it leaves no more of the strange words than this.
_STILL_STRANGE = 0.7
_MOST_LANGUAGES = 4
# Up to this share of a foreign language's words are one look-alike letter from a known word.
_MISREAD_BY_CHANCE = 0.1
# The share of single letters at which runs of them are looked for, and what it takes for a run to spell words.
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


_FOREIGN = selection({Kind.FOREIGN})


def tally_page(text: str, language: str | None) -> Tally:
    """`language` is the document's. A page in another one, or with passages in others, is judged in those too."""
    lists = _lists_for(language or ENGLISH)
    if not lists and find_language(text) == ENGLISH:
        lists = (ENGLISH,)
    tally = _with_other_languages(text, _tally(split_tokens(text), lists))
    if tally.counts[Kind.FOREIGN] > tally.known and is_scrambled(text):
        for position in list(tally.positions(_FOREIGN)):
            tally.change(position, Kind.UNKNOWN)
    return tally


def _with_other_languages(text: str, tally: Tally) -> Tally:
    while 0 < len(tally.languages) < _MOST_LANGUAGES and (other := _other_language(text, tally)):
        foreign = tally.counts[Kind.FOREIGN]
        if other not in LISTED_LANGUAGES:
            # In another script its words are set aside already. In the same one they cannot be told from damage.
            return _tally(tally.tokens, ()) if uses_latin_script(other) and _strange(tally) > foreign else tally
        wider = _tally(tally.tokens, (*tally.languages, other))
        if _strange(wider) + wider.counts[Kind.FOREIGN] > _STILL_STRANGE * (_strange(tally) + foreign):
            break
        tally = wider
    return tally


def _strange(tally: Tally) -> int:
    """Unknown words too long to be in another language's list by chance."""
    return tally.counts[Kind.NAME] + sum(tally.counts[Kind.UNKNOWN : Kind.MALFORMED])


def _other_language(text: str, tally: Tally) -> str | None:
    strange = _strange(tally) + tally.counts[Kind.FOREIGN]
    if strange < _STRANGE_WORDS or strange + tally.counts[Kind.SCRAP] < _STRANGE_SHARE * tally.known:
        return None
    other = further_language(text, tally.languages)
    if other is None and tally.known < _MOSTLY_KNOWN * (tally.known + tally.unknown):
        other = find_language(text)
    if other is None or other in tally.languages or (other not in LISTED_LANGUAGES and _looks_misread(tally)):
        return None
    return other


def _looks_misread(tally: Tally) -> bool:
    """Damage must not escape measurement by resembling a language that has no word list."""
    misread = tally.counts[Kind.MISREAD] + tally.counts[Kind.MISREAD_NAME]
    return (
        misread > _MISREAD_BY_CHANCE * _strange(tally)
        or look_alike_share(map(term_of, tally.tokens)) > MOST_LOOK_ALIKES / 2
    )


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
