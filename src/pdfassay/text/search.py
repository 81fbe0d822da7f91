"""Searching keyed text (see `keyed`), where case, punctuation and layout play no part. A hit is only a candidate."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from ahocorasick_rs import AhoCorasick

from pdfassay.text.keyed import JOINED, KeyedText, code_points, keyed_text

# Characters in a q-gram: as many as fit in a 32-bit integer.
_GRAM = 4
_POSITION = np.uint64(0xFFFFFFFF)
_MOST_GRAMS, _GRAMS_COMPARED = 64, 3
# A shorter range is scanned in less time than the index takes to consult.
_SHORTEST_INDEXED = 500_000
# A string this long holds a sampled q-gram wherever it stands.
SHORTEST_LOOKED_UP = 2 * _GRAM - 1


@lru_cache(maxsize=256)
def cached_keyed_text(text: str) -> KeyedText:
    """As `keyed_text`, for pages that are consulted again and again. The result must not be changed."""
    return keyed_text(text)


class SearchIndex:
    """Substring search over keys laid end to end, through a sampled q-gram index.

    Each character is held in one byte, so outside ASCII a hit is now and then another string.
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._text = b"".join(map(_one_byte_each, keys))
        indexed = len(self._text) // _GRAM if len(self._text) >= _SHORTEST_INDEXED else 0
        self._grams = np.frombuffer(self._text, np.uint32, indexed)
        # A q-gram in the upper half of each entry and its position in the lower, so one sort orders both.
        self._entries = self._grams.astype(np.uint64)
        self._entries <<= 32
        self._entries |= np.arange(indexed, dtype=np.uint32)
        self._entries.sort()

    def find(self, key: str, first: int = 0, last: int | None = None) -> Iterator[int]:
        """Every offset from first to last, both included, at which a key starts. They ascend."""
        needle, last = _one_byte_each(key), len(self._text) if last is None else min(last, len(self._text))
        first = max(first, 0)
        if len(needle) >= SHORTEST_LOOKED_UP and last - first >= _SHORTEST_INDEXED:
            yield from (at for at in self._candidates(needle, first, last) if self._text.startswith(needle, at))
            return
        while needle and (first := self._text.find(needle, first, last + len(needle))) >= 0:
            yield first
            first += 1

    def _candidates(self, needle: bytes, first: int, last: int) -> Iterator[int]:
        """For each way that the needle can lie against the sampled q-grams, the places that have its rarest ones."""
        starts = []
        for shift in range(_GRAM):
            grams = np.frombuffer(needle, np.uint32, (len(needle) - shift) // _GRAM, shift)[:_MOST_GRAMS]
            floors = grams.astype(np.uint64) << np.uint64(32)
            low, high = self._entries.searchsorted(floors), self._entries.searchsorted(floors | _POSITION, "right")
            rarest, *others = (high - low).argsort()[:_GRAMS_COMPARED].tolist()
            places = (self._entries[low[rarest] : high[rarest]] & _POSITION).astype(np.int64) - rarest
            for index in others:
                places = places[self._grams.take(places + index, mode="clip") == grams[index]]
            starts.append(places * _GRAM - shift)
        found = np.sort(np.concatenate(starts))
        return map(int, found[(first <= found) & (found <= last)])


class PhraseSearch:
    """Finds many keys in one pass over a text, each as whole words (the Aho-Corasick algorithm)."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._automaton = AhoCorasick(self._keys)

    def find(self, text: KeyedText) -> Iterator[tuple[str, int, int]]:
        """Each key that stands in the text, with its range in the text's key."""
        for index, start, end in self._automaton.find_matches_as_indexes(text.key, overlapping=True):
            if text.boundaries[start] != JOINED and text.boundaries[end] != JOINED:
                yield self._keys[index], start, end


def _one_byte_each(key: str) -> bytes:
    if key.isascii():
        return key.encode()
    codes = code_points(key)
    return np.where(codes < 128, codes, 128 + codes % 127).astype(np.uint8).tobytes()
