"""Whether a quote and a passage with the same letters and digits say the same.

Case and punctuation must be equal. Gaps, which are spaces and hyphens, may differ where they make no other word:
`m inor` is `minor` and `inter-` `national` is `international`. `not able` is not `notable`, nor `3 14` `314`.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import regex

from pdfassay.text.normalise import (
    DASHES,
    DOUBLE_QUOTES,
    FIXED_SPACES,
    LIGATURES,
    SINGLE_QUOTES,
    SOFT_HYPHEN,
    fold_text,
)
from pdfassay.text.quantities import NUMBER, SPACED_NUMBER, find_quantities
from pdfassay.text.unspaced import UNSPACED

IsWord = Callable[[str], bool]

_GAP = re.compile(r"[\s\-\xad]+")
_SOURCE_BREAK = re.compile(r"-[^\S\n]*\n\s*|\xad+\s*")
# A quote copied from broken lines has often had its line break turned into a space.
_QUOTE_BREAK = re.compile(r"-\s+|\xad+\s*")
_WITHIN_WORD = r"(?:-[^\S\n]*\n\s*|\xad\s*)?"
_LETTERS_BEFORE = regex.compile(rf"(?r)(\p{{L}}+){_WITHIN_WORD}\Z")
_LETTERS_AFTER = regex.compile(rf"{_WITHIN_WORD}(\p{{L}}+)")
# Shorter words include the unit symbols, where m for mm is another fact.
_SHORTEST_CUT_WORD = 5

_CHARACTER_KINDS = {
    "soft hyphens": SOFT_HYPHEN,
    "ligatures": LIGATURES,
    "quotation marks": SINGLE_QUOTES + DOUBLE_QUOTES,
    "dashes": DASHES,
    "non-breaking spaces": FIXED_SPACES,
}
_WITHOUT_KINDS = dict.fromkeys(map(ord, "".join(_CHARACTER_KINDS.values())))


class Excerpt(NamedTuple):
    """Folded text, of which text[start:end] is a passage and the rest its surroundings."""

    text: str
    start: int
    end: int

    @classmethod
    def of(cls, before: str, passage: str, after: str) -> "Excerpt":
        return cls(fold_text(before + passage + after), len(fold_text(before)), len(fold_text(before + passage)))


def without_gaps(folded: str) -> str:
    return _GAP.sub("", folded)


def says_the_same(quote: str, excerpt: Excerpt, is_word: IsWord) -> bool:
    """Whether a folded quote says what the excerpt's passage says."""
    return (
        without_gaps(quote) == without_gaps(excerpt.text[excerpt.start : excerpt.end])
        and _same_numbers(quote, excerpt)
        and _whole_words(excerpt, is_word)
        and _same_gaps(quote, excerpt, is_word)
    )


def same_values(one: str, other: str) -> bool:
    """Whether two texts hold the same numbers, with the same signs and bounds."""
    ours, theirs = ([(found.bound, found.value) for found in find_quantities(text)] for text in (one, other))
    return ours == theirs


def name_differences(quote: str, passage: str) -> list[str]:
    """What had to be normalised for a quote, as written, to equal a passage, as served."""
    names = [name for name, kind in _CHARACTER_KINDS.items() if _only(quote, kind) != _only(passage, kind)]
    if _unusual(quote) != _unusual(passage):
        names.append("character forms")
    folded_quote, folded_passage = fold_text(quote), fold_text(passage)
    ours, theirs = _gaps(folded_quote), _gaps(folded_passage)
    for at in sorted(ours.keys() | theirs.keys()):
        one, other = ours.get(at, ""), theirs.get(at, "")
        if one == other or SOFT_HYPHEN in one + other:
            continue
        if one.count("-") > 1 or other.count("-") > 1:
            names.append("dashes")
        elif ("-" in one) != ("-" in other) or (one == "-" and _SOURCE_BREAK.fullmatch(other)):
            names.append("hyphenation")
        else:
            names.append("whitespace")
    return names


def _only(text: str, characters: str) -> list[str]:
    return [] if text.isascii() else re.findall(f"[{characters}]", text)


def _unusual(text: str) -> list[str]:
    return re.findall(r"[^\x00-\x7f\s]", text.translate(_WITHOUT_KINDS))


def _same_numbers(quote: str, excerpt: Excerpt) -> bool:
    """Numbers are read in the passage's surroundings, so one that the quote cuts short differs."""
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    numbers = [found[0] for found in NUMBER.finditer(text) if found.end() > start and found.start() < end]
    if numbers != NUMBER.findall(quote):
        return False
    return not numbers or not any(
        found.start() + found[0].startswith("-") < edge < found.end()
        for found in SPACED_NUMBER.finditer(text)
        for edge in (start, end)
    )


def _whole_words(excerpt: Excerpt, is_word: IsWord) -> bool:
    """A quote may open or close on part of a word only if that part cannot be taken for a word or a unit."""
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    for edge, opening in ((start, True), (end, False)):
        before, after = _LETTERS_BEFORE.match(text, 0, edge), _LETTERS_AFTER.match(text, edge)
        if not (before and after) or UNSPACED.search(before[1][-1] + after[1][0]):
            continue
        part = after[1] if opening else before[1]
        is_unit = not opening and text[: before.start()].rstrip()[-1:].isdigit()
        if is_unit or is_word(part) or len(before[1] + after[1]) < _SHORTEST_CUT_WORD:
            return False
    return True


def _same_gaps(quote: str, excerpt: Excerpt, is_word: IsWord) -> bool:
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    if quote.split() == text[start:end].split():
        return True
    if (quote[0] == "-" and not text[:start].rstrip().endswith("-")) or (
        quote[-1] == "-" and not text[end:].lstrip().startswith(("-", SOFT_HYPHEN))
    ):
        return False
    letters, ours, theirs = without_gaps(quote), _gaps(quote), _gaps(text[start:end])
    our_breaks, their_breaks = set(), set()
    for at in ours.keys() | theirs.keys():
        one, other = ours.get(at, ""), theirs.get(at, "")
        in_word = letters[at - 1 : at + 1].isalnum() and not letters[at - 1 : at + 1].isdigit()
        we_wrap = in_word and bool(_QUOTE_BREAK.fullmatch(one))
        they_wrap = in_word and bool(_SOURCE_BREAK.fullmatch(other))
        if "-" in one and "-" in other:
            if letters[at].isdigit() and letters[at - 1].isdigit() and _minus(one) != _minus(other):
                return False
            our_breaks.add(at)
            their_breaks.add(at)
        elif ("-" in one and not (we_wrap or they_wrap)) or ("-" in other and not they_wrap):
            return False
        else:
            our_breaks.update([at] if one and not we_wrap and "-" not in one else [])
            their_breaks.update([at] if other and not they_wrap else [])
    return not _makes_other_words(letters, our_breaks, their_breaks, is_word)


def _minus(gap: str) -> bool:
    """Whether the gap in 5--3 may hold a sign as well as a dash."""
    return gap.count("-") > 1 and gap.endswith("-")


def _gaps(folded: str) -> dict[int, str]:
    """Each gap inside the text, by the number of other characters before it."""
    gaps, skipped = {}, 0
    for gap in _GAP.finditer(folded):
        if gap.start() > 0 and gap.end() < len(folded):
            gaps[gap.start() - skipped] = gap[0]
        skipped += len(gap[0])
    return gaps


def _makes_other_words(letters: str, ours: set[int], theirs: set[int], is_word: IsWord) -> bool:
    """Whether, somewhere, both ways of dividing the letters give nothing but words."""
    shared = ours & theirs
    for at in ours ^ theirs:
        if not letters[at - 1 : at + 1].isalpha() or UNSPACED.search(letters[at - 1 : at + 1]):
            continue
        low, high = at, at
        while low > 0 and low not in shared and letters[low - 1].isalpha():
            low -= 1
        while high < len(letters) and high not in shared and letters[high].isalpha():
            high += 1
        divisions = ([low, *(n for n in range(low + 1, high) if n in breaks), high] for breaks in (ours, theirs))
        if all(is_word(letters[a:b]) for cuts in divisions for a, b in pairwise(cuts)):
            return True
    return False
