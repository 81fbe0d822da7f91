"""What only a token's neighbours can tell."""

import re

from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally, selection
from pdfassay.text.language_patterns import alternation
from pdfassay.text.lexicon import is_known
from pdfassay.text.normalise import fold_word
from pdfassay.text.tokens import core_of

# A scrambled passage is this many unknown words on end, with vowels where chance would put them.
_PASSAGE_WORDS, _PASSAGE_LETTERS, _PASSAGE_ALTERNATION = 4, 20, 0.45
# In these marks of a page's tokens, a known word ends a passage. Scrambling makes short words and symbols by chance.
_MARKS = bytes(
    ord(
        "?"
        if Kind.CAPITALS <= kind < Kind.NUMBER
        else "-"
        if kind in (Kind.SHORT_WORD, Kind.RARE_WORD, Kind.ATTESTED) or kind >= Kind.NOTATION
        else " "
    )
    for kind in range(256)
)
_PASSAGE = re.compile(rb"\?(?:-{0,2}\?){%d,}" % (_PASSAGE_WORDS - 1))
# This many different misread words are no slips of the author.
_MISREADINGS = 3
_MISREAD = selection({Kind.MISREAD})


def scrambled_passages(tally: Tally) -> set[int]:
    """The positions of tokens in runs that nobody could pronounce, as one scrambled font leaves on a sound page."""
    found: set[int] = set()
    for passage in _PASSAGE.finditer(tally.kinds.translate(_MARKS)):
        tokens = tally.tokens[passage.start() : passage.end()]
        is_list = 3 * sum("," in token for token in tokens) > len(tokens)
        letters = sum(map(str.isalpha, "".join(set(tokens))))
        if not is_list and letters >= _PASSAGE_LETTERS and alternation(map(fold_word, tokens)) < _PASSAGE_ALTERNATION:
            found.update(range(*passage.span()))
    return found


def shows_misreading(tally: Tally) -> bool:
    if tally.counts[Kind.MISREAD] < _MISREADINGS:
        return False
    return len({tally.tokens[at] for at in tally.positions(_MISREAD) if not _is_fragment(tally, at)}) >= _MISREADINGS


def _is_fragment(tally: Tally, position: int) -> bool:
    """Whether a stray space cut it from a word, whose letters are then all right."""
    pairs = ("".join(tally.tokens[start : start + 2]) for start in (max(position - 1, 0), position))
    return any(is_known(core_of(pair), language) for pair in pairs for language in tally.languages)
