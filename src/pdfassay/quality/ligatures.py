"""Words whose ligature the font maps to one letter. `diferent` and `conlict` would pass as the author's slips."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally, selection
from pdfassay.text.lexicon import load_lexicon
from pdfassay.text.tokens import parts_of, term_of

_LIGATURES = {"f": ("ff", "fi", "fl", "ffi", "ffl"), "i": ("fi", "ffi"), "l": ("fl", "ffl")}
_REMNANT = re.compile("[fil]")
# Zipf steps by which the word meant must be more frequent than the word seen.
_MORE_FREQUENT = 1.5
# One such word may be a slip or a name. So many different ones are the font's doing.
_EVIDENT = 2
# A term at this point is one from the user's lists.
_NOT_SPELLED = selection({*range(Kind.RARE_WORD, Kind.MALFORMED)} - {Kind.TERM})


def shows_lost_ligatures(unknown_terms: Iterable[str], language: str) -> bool:
    # Short scraps make a word by chance.
    broken = (term for term in unknown_terms if len(term) > 4 and _lost_a_ligature(term, language))
    return len(list(islice(broken, _EVIDENT))) == _EVIDENT


def lost_ligatures(tally: Tally) -> set[int]:
    """The positions of such words, in a document that is known to have them."""
    return {
        position
        for position in tally.positions(_NOT_SPELLED)
        for language in tally.languages[:1]
        if any(_lost_a_ligature(part, language) for part in parts_of(term_of(tally.tokens[position])))
    }


@lru_cache(maxsize=1 << 16)
def _lost_a_ligature(word: str, language: str) -> bool:
    lexicon = load_lexicon(language)
    meant = (
        lexicon.common.get(word[: remnant.start()] + ligature + word[remnant.end() :], 0)
        for remnant in _REMNANT.finditer(word)
        for ligature in _LIGATURES[remnant[0]]
    )
    likeliest = max(meant, default=0) if len(word) > 2 else 0
    return likeliest > 0 and likeliest > lexicon.frequency(word) + _MORE_FREQUENT and not lexicon.is_spelled(word)
