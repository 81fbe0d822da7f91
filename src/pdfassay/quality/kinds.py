"""The kind of each token: what it says about the text it stands in. It depends on the token and languages alone."""

import re
from enum import IntEnum
from functools import lru_cache

from pdfassay.quality.misreadings import (
    FUNCTION_WORD,
    has_digit_for_letter,
    is_derived,
    is_near_word,
    is_run_together,
    misread_of,
)
from pdfassay.text.language_scripts import UNSPACED, script_of
from pdfassay.text.lexicon import COMMON, Lexicon, fold, load_lexicon
from pdfassay.text.tokens import Shape, core_of, has_inner_capital, has_no_vowel, parts_of, shape_of
from pdfassay.text.tokens_notation import SYMBOLS


class Kind(IntEnum):
    """Words run from the surest to the most suspect, so that a compound takes the highest kind of its parts."""

    # Known words go by length, because noise often makes a short word and hardly ever a long one.
    LONG_WORD = 0  # eight letters or more
    MEDIUM_WORD = 1  # six or seven
    WORD = 2  # four or five
    SHORT_WORD = 3
    RARE_WORD = 4  # five letters or fewer and seldom written, like much that noise makes
    TERM = 5  # in the user's lists, or recurring in the document
    ATTESTED = 6  # in no dictionary, but written by others, or made of known parts
    FOREIGN = 7  # in a script or language without a word list
    CAPITALS = 8  # unknown, in capitals
    NAME = 9  # unknown, with a capital
    SCRAP = 10  # two or three letters that make no everyday word
    UNKNOWN = 11
    NEAR_WORD = 12  # one edit from an everyday word
    RUN_TOGETHER = 13
    MISREAD_NAME = 14
    MISREAD = 15  # one look-alike letter from a far more frequent word
    MALFORMED = 16
    UNPRINTABLE = 17
    CORRUPTED_NUMERAL = 18
    DOUBTFUL_NUMERAL = 19
    NUMBER = 20
    LONG_NUMBER = 21  # three digits or more, and not all of them the 1 that dirt is read as
    NOTATION = 22
    LETTER = 23
    MARK = 24
    SPECK = 25
    LONE_GLYPH = 26  # one unprintable character, most often a bullet


KNOWN = slice(Kind.LONG_WORD, Kind.FOREIGN)
UNKNOWN = slice(Kind.CAPITALS, Kind.CORRUPTED_NUMERAL)
# Words, numbers and notation: all but marks.
COUNTED = slice(Kind.LONG_WORD, Kind.MARK)
# Added to the kind of a token with no vowel or a capital in the middle, unless a list has it.
JUNK = 32
_OF_SHAPE = {shape: Kind[shape.name] for shape in Shape}
_BY_LENGTH = [Kind.SHORT_WORD] * 4 + [Kind.WORD] * 2 + [Kind.MEDIUM_WORD] * 2 + [Kind.LONG_WORD]
_SOUND = {*range(Kind.SCRAP), Kind.NUMBER, Kind.LONG_NUMBER, Kind.NOTATION}
_PUNCTUATION = re.compile(r"[-.,;:/()\[\]“”\"—–&+=]+")
_APOSTROPHE = re.compile("['’ʼ]")
_SCRIPTS = {"ar": "ARABIC", "bn": "BENGALI", "he": "HEBREW", "mk": "CYRILLIC", "ru": "CYRILLIC", "uk": "CYRILLIC"}
# By length, the Zipf frequency from which a short word is an everyday one. Nearly any short string is in some list.
_EVERYDAY_SHORT = {1: 6.3, 2: 5.3, 3: 5.0}
_SPELLED_SHORT = 3.3
_RARE_BY_LENGTH = {3: 4.6, 4: 3.6, 5: 3.6}
_LONG_NUMBER = re.compile(r"(?=.*[2-9])(?:\d[.,]?){3}")
# No word is longer, and explaining one takes time that grows with its length.
_LONGEST_WORD = 40
_LONGEST_TOKEN = 200
# Tokens remembered per set of languages: about 30 MB.
_MEMORY = 300_000


class Judge(dict[str, int]):
    """Maps a token to its kind, with JUNK added, and works each out once."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        self.languages = languages

    def __missing__(self, token: str) -> int:
        if len(self) >= _MEMORY:
            self.clear()
        code = self[token] = self._judge(token[:_LONGEST_TOKEN])
        return code

    def _judge(self, token: str) -> int:
        core = core_of(token)
        if len(core) > 3 and self.languages and core.isalpha() and (core.islower() or core.istitle()):
            if frequency := load_lexicon(self.languages[0]).common.get(core.lower()):
                return _known(core, frequency)
        shape = shape_of(token)
        if shape is Shape.NUMBER:
            return Kind.LONG_NUMBER if _LONG_NUMBER.match(core) else Kind.NUMBER
        if shape is Shape.WORD and not UNSPACED.search(core):
            return self._judge_word(core, token.endswith("-"))
        if shape in (Shape.WORD, Shape.MALFORMED, Shape.NOTATION):
            if UNSPACED.search(core):
                return Kind.FOREIGN
            if any(has_digit_for_letter(core, load_lexicon(language)) for language in self.languages):
                return Kind.MISREAD
        if shape is Shape.MALFORMED and len(pieces := _PUNCTUATION.split(core)) > 1:
            if all(self[piece] in _SOUND for piece in pieces if piece):
                return Kind.ATTESTED  # words with punctuation between them, and no space
        return _OF_SHAPE[shape]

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
                kind = min(kind, max(map(self._word_kind, parts_of(core.replace("-", "")))))
        if cut_short and Kind.CAPITALS <= kind < Kind.MALFORMED:
            return Kind.ATTESTED
        may_be_junk = Kind.ATTESTED <= kind <= Kind.MALFORMED
        return kind + JUNK * (may_be_junk and any(has_no_vowel(part) or has_inner_capital(part) for part in parts))

    def _word_kind(self, word: str) -> Kind:
        scripts = {"LATIN"} if word.isascii() else {script_of(c) for c in word if c.isalpha()} - {"MODIFIER"}
        if len(scripts) > 1:
            return Kind.MALFORMED
        best = None
        for language in self.languages:
            if _SCRIPTS.get(language, "LATIN") in scripts and (best is None or best > Kind.RARE_WORD):
                kind = _kind_in(word, load_lexicon(language))
                best = kind if best is None else min(best, kind)
        return best if best is not None else Kind.MALFORMED if has_inner_capital(word) else Kind.FOREIGN


@lru_cache(maxsize=8)
def judge_for(languages: tuple[str, ...]) -> Judge:
    return Judge(languages)


def _known(word: str, frequency: float) -> Kind:
    if frequency < _RARE_BY_LENGTH.get(len(word), 0):
        return Kind.RARE_WORD
    return _BY_LENGTH[min(len(word), len(_BY_LENGTH) - 1)]


def _kind_in(word: str, lexicon: Lexicon) -> Kind:
    folded = fold(word)
    frequency = lexicon.frequency(folded)
    if has_inner_capital(word):
        return Kind.SCRAP if len(word) <= 3 else Kind.ATTESTED if frequency and word[0].isupper() else Kind.MALFORMED
    if len(folded) <= 3 and "'" not in folded:
        return _short_kind(word, folded, frequency, lexicon)
    if folded in lexicon.common or lexicon.is_spelled(folded):
        return _known(word, frequency)
    if "'" in folded:
        return _apostrophe_kind(word, lexicon)
    if len(folded) > _LONGEST_WORD:
        return Kind.UNKNOWN
    if misread_of(folded, lexicon) and not word.isupper():
        return Kind.MISREAD_NAME if word[0].isupper() else Kind.MISREAD
    if word[0].isupper() and (frequency or word[0] != "I" or word.isupper() or not is_run_together(folded, lexicon)):
        return Kind.ATTESTED if frequency else Kind.CAPITALS if word.removesuffix("s").isupper() else Kind.NAME
    if is_derived(folded, lexicon):
        return Kind.ATTESTED
    if is_run_together(folded, lexicon):
        return Kind.RUN_TOGETHER
    if is_near_word(folded, lexicon):
        return Kind.NEAR_WORD
    return Kind.ATTESTED if frequency else Kind.UNKNOWN


def _short_kind(word: str, folded: str, frequency: float, lexicon: Lexicon) -> Kind:
    if frequency >= _EVERYDAY_SHORT.get(len(folded), 0):
        return Kind.SHORT_WORD
    if len(folded) <= 1:
        return Kind.LETTER
    if len(folded) == 3 and frequency >= _SPELLED_SHORT and lexicon.is_spelled(folded):
        return _known(word, frequency)
    if word.removesuffix("s").isupper():
        return Kind.ATTESTED if frequency >= COMMON and word.isupper() else Kind.CAPITALS
    if len(folded) == 3 and lexicon.common.get(misread_of(folded, lexicon) or "", 0) >= FUNCTION_WORD:
        return Kind.MISREAD_NAME if word[0].isupper() else Kind.MISREAD
    if len(folded) == 3 and word[0].isupper() and frequency >= _SPELLED_SHORT:
        return Kind.ATTESTED  # a name, or an abbreviation such as Sci.
    return Kind.SCRAP


def _apostrophe_kind(word: str, lexicon: Lexicon) -> Kind:
    """Possessives and elisions, such as `Soto's` and `l'eau`, are as good as their longest part."""
    stem = max(_APOSTROPHE.split(word), key=len)
    return Kind.MALFORMED if "'" in fold(stem) else Kind.NOTATION if stem in SYMBOLS else _kind_in(stem, lexicon)
