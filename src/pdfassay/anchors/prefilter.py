"""A quick first look for numbers with a telling word nearby, so that few sentences need be taken apart.

A lead proves nothing, and one that is missed only leaves a figure unconfirmed.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

# Characters on each side that hold ten words.
_NEAR = 130
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3}){1,6}$)")
_BLANK, _DIGIT, _LETTER, _SYMBOL = range(4)
_SYMBOLS = "%°$€£"
_RUN = re.compile(rf"[\d¼-¾]+(?:\.\d+)*|[^\W\d_¼-¾]+|[{_SYMBOLS}]+")


class Wanted(NamedTuple):
    """A number, and what must stand with it."""

    phrases: list[tuple[str, ...]]  # any of these: the number alone, or with a neighbour
    words: Collection[str]
    least: int  # of those words nearby


class Leads:
    def __init__(self, wanted: Iterable[Wanted]) -> None:
        by_phrase: dict[str, list[tuple[int, set[str], int]]] = defaultdict(list)
        for index, (phrases, words, least) in enumerate(wanted):
            runs = {run for word in words for run in _telling_runs(word)}
            for forms in (forms for phrase in phrases for forms in product(*map(_forms, phrase))):
                by_phrase[f" {' '.join(forms)} "].append((index, runs, least))
        self._wanted, self._automaton = list(by_phrase.values()), AhoCorasick(list(by_phrase))

    def find(self, text: str, closed: Container[int]) -> Iterator[tuple[int, int]]:
        """An offset in a number or its neighbour, and the index of what may stand there, unless that is `closed`."""
        plain, origins = _as_runs(text)
        for phrase, start, end in self._automaton.find_matches_as_indexes(plain, overlapping=True):
            near = None
            for index, runs, least in self._wanted[phrase]:
                if index not in closed:
                    near = near or set(plain[max(start - _NEAR, 0) : end + _NEAR].split())
                    if len(runs & near) >= least:
                        yield int(origins[start + 1]) - 1, index


@lru_cache(maxsize=1 << 14)
def _forms(token: str) -> set[str]:
    """With and without thousands set apart."""
    whole, point, rest = token.partition(".")
    return {" ".join(_RUN.findall(form)) for form in (token, _THOUSANDS.sub(" ", whole) + point + rest)}


def _telling_runs(word: str) -> list[str]:
    """One run for each way of writing the word."""
    return [max(reversed(form.split()), key=len, default="") for form in _forms(word)]


def _as_runs(text: str) -> tuple[str, NDArray[np.int32]]:
    """The runs of digits, letters or symbols, in lower case and one space apart, and each character's offset + 1."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le"), np.uint32)
    kinds = _tables()[0].take(codes, mode="clip")
    digits = kinds == _DIGIT
    kinds[1:-1][(codes[1:-1] == ord(".")) & digits[:-2] & digits[2:]] = _DIGIT
    # The last character of each run is followed by a space.
    copies = (kinds != _BLANK).astype(np.uint8)
    copies[:-1] <<= kinds[:-1] != kinds[1:]
    copies[0] = 1
    origins = np.arange(len(codes), dtype=np.int32).repeat(copies)
    plain = _tables()[1].take(codes[origins], mode="clip")
    plain[1:][origins[1:] == origins[:-1]] = ord(" ")
    return plain.tobytes().decode("utf-16-le"), origins


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    """By code, a character's kind and its lower case."""
    characters = list(map(chr, range(1 << 16)))
    kinds = [_LETTER if c.isalpha() else _DIGIT if c.isnumeric() else _SYMBOL * (c in _SYMBOLS) for c in characters]
    return np.array(kinds, np.uint8), np.array([ord(c.lower()[0]) for c in characters], np.uint16)
