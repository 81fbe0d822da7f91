"""Printed lines as one line of running text."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from pdfassay.text.lexicon import is_known
from pdfassay.text.unspaced import UNSPACED

_HYPHENS = "-‐‑\xad¬"
# These only ever say that a word goes on.
_SOFT_HYPHENS = "\xad¬"
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_WORD = 40
# As in "pre- and post-war".
_CONJUNCTIONS = frozenset(("and", "or", "to", "und", "oder", "bzw", "et", "ou", "en"))


class Reflow:
    """Decides how lines join, by how one document spells its words and then by the dictionary."""

    def __init__(self, texts: Sequence[str], language: str | None) -> None:
        self._texts, self._language = texts, language

    def joint(self, before: str, after: str) -> tuple[int, str]:
        """How many characters to take off the end of one line, and what to put between it and the next."""
        last = before[-1]
        if last in _HYPHENS and before[-2:-1].isalnum():
            return self._hyphen_joint(before, after)
        closes_up = last in "–—/" and not before[-2:-1].isspace() and len(before) > 1
        return 0, "" if closes_up or (UNSPACED.match(last) and UNSPACED.match(after)) else " "

    def _hyphen_joint(self, before: str, after: str) -> tuple[int, str]:
        left, right = _LAST_WORD.search(before[-_LONGEST_WORD:-1]), _FIRST_WORD.match(after)
        if not (left and right):
            return 1, "-"  # 1920-25 and DH-12 must not become one number
        if before[-1] in _SOFT_HYPHENS or self._is_one_word(left[0], right[0]):
            return 1, ""
        return 0, " " if right[0] in _CONJUNCTIONS else ""

    def _is_one_word(self, left: str, right: str) -> bool:
        if right[0].isupper() and not left.isupper():
            return False
        known = is_known(left + right, self._language)
        if known is not None and not (is_known(left, self._language) and is_known(right, self._language)):
            return True
        whole, hyphenated = (self._vocabulary.count(form.lower()) for form in (left + right, f"{left}-{right}"))
        return whole > hyphenated if whole or hyphenated else known is not False and right not in _CONJUNCTIONS

    @cached_property
    def _vocabulary(self) -> str:
        """Each of the document's words once. As a string, it shows a word inside its longer forms too."""
        return " ".join(set(chain.from_iterable(map(str.split, self._texts)))).lower()
