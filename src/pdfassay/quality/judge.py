"""The kind of each token. It depends on the token and the languages alone, so it is worked out once a process."""

import re
from functools import lru_cache

from pdfassay.quality.kinds import JUNK, Kind
from pdfassay.quality.misreadings import has_digit_for_letter, has_stray_mark
from pdfassay.quality.spelling import known_kind, word_kind
from pdfassay.text.language_scripts import UNSPACED_LETTER, script_of
from pdfassay.text.lexicon import load_lexicon
from pdfassay.text.tokens import (
    Shape,
    core_of,
    has_inner_capital,
    has_no_vowel,
    parts_of,
    shape_of,
    unprintable_characters,
)
from pdfassay.text.tokens_notation import SYMBOLS

_OF_SHAPE = {shape: Kind[shape.name] for shape in Shape}
_SOUND = {*range(Kind.SCRAP), Kind.NUMBER, Kind.LONG_NUMBER, Kind.NOTATION}
_PUNCTUATION = re.compile(r"[-.,;:/()\[\]“”\"—–&+=|،«»]+")
_SPACED_IN_FRENCH = ":;?!«»"
_SCRIPTS = {"ar": "ARABIC", "bn": "BENGALI", "he": "HEBREW", "mk": "CYRILLIC", "ru": "CYRILLIC", "uk": "CYRILLIC"}
_LONG_NUMBER = re.compile(r"(?=.*[2-9])(?:\d[.,]?){3}")
# Only the start of a longer token is looked at, which bounds the time that patterns take.
_LONGEST_TOKEN = 100
# Tokens remembered for one set of languages: about 20 MB.
_MEMORY = 200_000


class Judge(dict[str, int]):
    """Maps a token to its kind, with JUNK added."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        self.languages = languages

    def __missing__(self, token: str) -> int:
        if len(token) > _LONGEST_TOKEN:
            return Kind.UNPRINTABLE if unprintable_characters(token) else self[token[:_LONGEST_TOKEN]]
        if len(self) >= _MEMORY:
            self.clear()
        code = self[token] = self._judge(token)
        return code

    def _judge(self, token: str) -> int:
        core = core_of(token)
        plain = len(core) > 3 and core.isalpha() and (core.islower() or core.istitle())
        if plain and self.languages and (frequency := load_lexicon(self.languages[0]).common.get(core.lower())):
            return known_kind(core, frequency)
        shape = Shape.NUMBER if token.replace(".", "").isdecimal() else shape_of(token)
        if shape is Shape.NUMBER:
            return Kind.LONG_NUMBER if _LONG_NUMBER.match(core) else Kind.NUMBER
        if shape is Shape.SPECK and "fr" in self.languages and token[0] in _SPACED_IN_FRENCH:
            return Kind.MARK
        if shape not in (Shape.WORD, Shape.MALFORMED, Shape.NOTATION):
            return _OF_SHAPE[shape]
        if UNSPACED_LETTER.search(core):
            return Kind.FOREIGN
        if shape is Shape.WORD:
            return self._judge_word(core, token.endswith("-"))
        lexicons = list(map(load_lexicon, self.languages))
        if any(has_digit_for_letter(core, lexicon) for lexicon in lexicons):
            return Kind.MISREAD
        if shape is Shape.NOTATION:
            return Kind.NOTATION
        if any(has_stray_mark(core, lexicon) for lexicon in lexicons):
            return Kind.MISREAD
        pieces = _PUNCTUATION.split(core)
        lacks_spaces = len(pieces) > 1 and all(self[piece] in _SOUND for piece in pieces if piece)
        return (Kind.ATTESTED if self.languages else Kind.FOREIGN) if lacks_spaces else Kind.MALFORMED

    def _judge_word(self, core: str, cut_short: bool) -> int:
        parts = parts_of(core)
        if len(parts) == 1:
            kind = self._word_kind(parts[0])
        else:
            # It may be one word hyphenated at the end of a line. If not, a letter is a label, as in X-ray.
            parts = [part for part in parts if len(part) > 1 and part not in SYMBOLS]
            kind = max(map(self._word_kind, parts), default=Kind.NOTATION)
            if kind <= Kind.RARE_WORD:
                kind = self._word_kind(max(parts, key=len))
            elif parts:
                joined = max(map(self._word_kind, parts_of(core.replace("-", ""))))
                kind = joined if joined is Kind.MISREAD and kind > Kind.FOREIGN else min(kind, joined)
        if cut_short and Kind.CAPITALS <= kind < Kind.MALFORMED:
            return Kind.ATTESTED
        may_be_junk = Kind.FOREIGN <= kind <= Kind.MALFORMED
        return kind + JUNK * (may_be_junk and any(has_no_vowel(part) or has_inner_capital(part) for part in parts))

    def _word_kind(self, word: str) -> Kind:
        scripts = {"LATIN"} if word.isascii() else {script_of(c) for c in word if c.isalpha()} - {"MODIFIER"}
        if len(scripts) > 1:
            return Kind.MALFORMED
        best = None
        for language in self.languages:
            if _SCRIPTS.get(language, "LATIN") in scripts and (best is None or best > Kind.RARE_WORD):
                kind = word_kind(word, load_lexicon(language))
                best = kind if best is None else min(best, kind)
        return best if best is not None else Kind.MALFORMED if has_inner_capital(word) else Kind.FOREIGN


@lru_cache(maxsize=8)
def judge_for(languages: tuple[str, ...]) -> Judge:
    return Judge(languages)
