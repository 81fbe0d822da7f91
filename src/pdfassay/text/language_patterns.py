"""Patterns that sound text has in any language with an alphabet. Words must be folded."""

import unicodedata
from collections.abc import Iterable
from itertools import pairwise

_VOWELS = frozenset("aeiouyæøœıəɛɔаеиоуыэюяіәөүұ")
_BY_SHAPE = str.maketrans("ceoasiltfjrbhnu", "ccccciiiiiibbbb")
# Sound text has up to 0.02 in every language tried. With one letter in ten misread it has 0.05 to 0.2.
MOST_LOOK_ALIKES = 0.035
_CHANCE_PAIRS = 1


def look_alike_share(words: Iterable[str]) -> float:
    """The share of words that are another word of the text but for letters of like shape, as OCR leaves them.

    Short words and last letters are left out, because languages do tell words apart by those.
    """
    distinct = {word for word in words if len(word) >= 4 and word.isalpha()}
    shapes = {word[:-1].translate(_BY_SHAPE) + word[-1] for word in distinct}
    return max(0, len(distinct) - len(shapes) - _CHANCE_PAIRS) / max(len(distinct), 1)


def alternation(words: Iterable[str]) -> float:
    """The share of neighbouring letters that are a vowel and a consonant."""
    patterns = [[c in _VOWELS for c in unicodedata.normalize("NFD", word) if c.isalpha()] for word in words]
    changes = [first != second for pattern in patterns for first, second in pairwise(pattern)]
    return sum(changes) / max(len(changes), 1)
