"""The kind of one word in one language."""

import re

from pdfassay.quality.kinds import Kind
from pdfassay.quality.misreadings import EVERYDAY, FUNCTION_WORD, is_derived, is_near_word, is_run_together, misread_of
from pdfassay.text.lexicon import COMMON, ENGLISH, Lexicon
from pdfassay.text.normalise import fold_word
from pdfassay.text.tokens import has_inner_capital
from pdfassay.text.tokens_notation import SYMBOLS

_BY_LENGTH = [Kind.SHORT_WORD] * 4 + [Kind.WORD] * 2 + [Kind.MEDIUM_WORD] * 2 + [Kind.LONG_WORD]
# Zipf frequencies by length. Nearly any short string is in some list, so a short word must be a frequent one.
_EVERYDAY_SHORT = {1: 6.3, 2: 5.3, 3: 5.0}
_EVERYDAY_ELSEWHERE = {1: 6.0, 2: 4.3, 3: 4.6}
_RARE_BY_LENGTH = {3: 4.6, 4: 3.6, 5: 3.6}
# Enough for three letters that a dictionary has too.
_SPELLED_SHORT = 3.3
# No word is longer, and explaining one takes time that grows with its length.
_LONGEST_WORD = 40
_APOSTROPHE = re.compile("['’ʼ]")


def known_kind(word: str, frequency: float) -> Kind:
    if frequency < _RARE_BY_LENGTH.get(len(word), 0):
        return Kind.RARE_WORD
    return _BY_LENGTH[min(len(word), len(_BY_LENGTH) - 1)]


def word_kind(word: str, lexicon: Lexicon) -> Kind:
    folded = fold_word(word)
    frequency = lexicon.frequency(folded)
    if has_inner_capital(word):
        if frequency >= EVERYDAY and len(word) > 2 and lexicon.is_spelled(folded):
            return Kind.MISREAD  # tHe
        return Kind.SCRAP if len(word) <= 3 else Kind.ATTESTED if frequency else Kind.MALFORMED  # mRNA is attested
    if len(folded) <= 3 and "'" not in folded:
        return _short_kind(word, folded, frequency, lexicon)
    if folded in lexicon.common or lexicon.is_spelled(folded):
        return known_kind(word, frequency)
    if "'" in folded:
        return _apostrophe_kind(word, lexicon)
    if len(folded) > _LONGEST_WORD:
        return Kind.UNKNOWN
    if not word.isupper() and misread_of(folded, lexicon):
        return Kind.MISREAD_NAME if word[0].isupper() else Kind.MISREAD
    if word[0].isupper():
        return Kind.ATTESTED if frequency else _capitalised_kind(word, folded, lexicon)
    if (frequency and lexicon.language != ENGLISH) or is_derived(folded, lexicon):
        return Kind.ATTESTED
    if is_run_together(folded, lexicon):
        return Kind.RUN_TOGETHER
    if is_near_word(folded, lexicon):
        return Kind.NEAR_WORD
    return Kind.ATTESTED if frequency else Kind.UNKNOWN


def _capitalised_kind(word: str, folded: str, lexicon: Lexicon) -> Kind:
    if word.removesuffix("s").isupper():
        return Kind.CAPITALS
    if lexicon.language == ENGLISH:
        return Kind.RUN_TOGETHER if word[0] == "I" and is_run_together(folded, lexicon) else Kind.NAME  # Iknow
    return Kind.ATTESTED if is_derived(folded, lexicon) else Kind.NAME  # German nouns


def _short_kind(word: str, folded: str, frequency: float, lexicon: Lexicon) -> Kind:
    if frequency >= (_EVERYDAY_SHORT if lexicon.language == ENGLISH else _EVERYDAY_ELSEWHERE).get(len(folded), 0):
        return Kind.SHORT_WORD
    if len(folded) <= 1:
        return Kind.LETTER
    if len(folded) == 3 and frequency >= _SPELLED_SHORT and lexicon.is_spelled(folded):
        return known_kind(word, frequency)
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
    return Kind.MALFORMED if "'" in fold_word(stem) else Kind.NOTATION if stem in SYMBOLS else word_kind(stem, lexicon)
