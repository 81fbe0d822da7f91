"""Explaining a word that no dictionary has: misread letters, a lost space, or a new word made of old parts."""

import re
from collections import defaultdict
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from pdfassay.text.lexicon import Lexicon, load_lexicon

# What OCR writes, and what the page may have said: letters of like shape. Typists make other mistakes.
_CONFUSIONS = {
    "a": "s u o e",
    "b": "h",
    "c": "e o",
    "e": "c o a s",
    "f": "t s",
    "h": "b n li",
    "i": "l t r",
    "j": "i",
    "l": "i t f",
    "m": "rn in",
    "n": "u h m a",
    "o": "e c a",
    "q": "g",
    "r": "t",
    "s": "a",
    "t": "f l r",
    "u": "n a",
    "v": "y",
    "y": "v g",
    "cl": "d",
    "ii": "u n",
    "in": "m",
    "li": "h",
    "ni": "m",
    "ri": "n",
    "rn": "m",
    "tn": "m",
    "vv": "w",
}
_MEANT = [(seen, meant.split()) for seen, meant in _CONFUSIONS.items()]
_DIGITS_IN_WORD = re.compile(r"0[fnr]|t0|(?:[015]|11)[a-z]{3,}|(?:[A-Za-z]+[015]+)+[a-z]+|[A-Z]{2,}[01][A-Z]{2,}")
# Zipf steps by which the word meant must be more frequent than the word seen: 2 is a hundred times.
_MORE_FREQUENT = 2.0
EVERYDAY = 4.0
FUNCTION_WORD = 5.8
_PREFIX = re.compile(
    "anti|auto|bio|co|counter|de|dis|electro|geo|hydro|hyper|inter|intra|iso|litho|macro|mega|meso|meta|micro|mis"
    "|mono|multi|nano|neo|non|ortho|over|pala?eo|para|photo|poly|post|pre|pseudo|re|semi|sub|super|syn|ultra|un|under"
)
_SUFFIX = re.compile(
    r"(?:s|es|e?d|ing|ly|ally|ers?|ness|less|like|able|ic|al|ous|oids?|i[ts]es?|i[sz](?:ed|ing|ation)|ity)$"
)
_SHORTEST_STEM = 4
# Languages that write compounds as one word, so that no list can hold them all.
_COMPOUNDING = frozenset({"de", "nb", "nl", "sv"})


def misread_of(word: str, lexicon: Lexicon) -> str | None:
    """The far more frequent word that this one becomes when one look-alike letter is put right."""
    best, floor = None, lexicon.frequency(word) + _MORE_FREQUENT
    for seen, meanings in _MEANT:
        at = word.find(seen)
        while at >= 0:
            for meant in meanings:
                mended = word[:at] + meant + word[at + len(seen) :]
                if lexicon.common.get(mended, 0) > floor:
                    best, floor = mended, lexicon.common[mended]
            at = word.find(seen, at + 1)
    return best


def has_digit_for_letter(core: str, lexicon: Lexicon) -> bool:
    """Whether it is a word with 0, 1 or 5 for letters, as in `0f` and `A1menian`, and not `10g` or `note1`."""
    if not _DIGITS_IN_WORD.fullmatch(core):
        return False
    floor = EVERYDAY if len(core) > 3 else FUNCTION_WORD
    word = core.lower().replace("0", "o").replace("5", "s")
    spellings = {word.replace("11", pair).replace("1", one) for pair in ("ll", "n", "u", "h") for one in "lir"}
    return any(lexicon.common.get(spelling, 0) >= floor for spelling in spellings)


def has_stray_mark(core: str, lexicon: Lexicon) -> bool:
    """Whether it is an everyday word with a speck in it, as in `t,he`."""
    letters = "".join(filter(str.isalnum, core)).lower()
    return len(core) - 1 == len(letters) > 2 and lexicon.common.get(letters, 0) >= EVERYDAY


def is_near_word(word: str, lexicon: Lexicon) -> bool:
    """Whether any one edit makes it an everyday word."""
    candidates = _everyday(lexicon.language)[len(word)]
    return process.extractOne(word, candidates, scorer=Levenshtein.distance, score_cutoff=1) is not None


def is_run_together(word: str, lexicon: Lexicon) -> bool:
    """Whether it is a function word and one or two other words, as in `craftsand`."""
    for cut in range(1, len(word)):
        left, right = word[:cut], word[cut:]
        for function, rest in ((left, right), (right, left)):
            if lexicon.common.get(function, 0) >= FUNCTION_WORD and (
                _stands_alone(rest, lexicon)
                or any(
                    _stands_alone(rest[:at], lexicon, EVERYDAY) and _stands_alone(rest[at:], lexicon, EVERYDAY)
                    for at in range(1, len(rest))
                )
            ):
                return True
    return False


def is_derived(word: str, lexicon: Lexicon) -> bool:
    """Whether it is a known word with a prefix or suffix, or a compound, as `metasediment` and `drillhole` are."""
    stems = []
    if prefix := _PREFIX.match(word):
        stems.append(word[prefix.end() :])
    if suffix := _SUFFIX.search(word):
        stems += [word[: suffix.start()], word[: suffix.start()] + "e"]
    if any(len(stem) > _SHORTEST_STEM and lexicon.is_spelled(stem) for stem in stems):
        return True
    cuts = range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1)
    if lexicon.language in _COMPOUNDING:
        return any(lexicon.frequency(word[:cut].removesuffix("s")) and lexicon.frequency(word[cut:]) for cut in cuts)
    return any(
        all(0 < lexicon.common.get(half, 0) < FUNCTION_WORD for half in (word[:cut], word[cut:])) for cut in cuts
    )


def _stands_alone(word: str, lexicon: Lexicon, floor: float = 3.0) -> bool:
    needed = FUNCTION_WORD if len(word) <= 2 else EVERYDAY if len(word) == 3 else floor
    return lexicon.common.get(word, 0) >= needed


@cache
def _everyday(language: str) -> defaultdict[int, list[str]]:
    """By length, the everyday words that are at most one letter longer or shorter."""
    words = defaultdict(list)
    for word, frequency in load_lexicon(language).common.items():
        if frequency >= EVERYDAY:
            for length in range(len(word) - 1, len(word) + 2):
                words[length].append(word)
    return words
