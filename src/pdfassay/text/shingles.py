"""Shingling: an index of the runs of characters that a document has once, which tells where a passage is from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pdfassay.text.keyed import KeyedText, bare_key, code_points

# A shingle has 16 characters (four doublings). One in eight is kept, chosen by its hash.
_DOUBLINGS = 4
HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_ONE_IN = 8
_KEPT_BELOW = np.uint64((1 << 64) // _ONE_IN)
_FEWEST_COMPARED = 40
_BLOCK = 100_000  # characters hashed at a time

Longs = NDArray[np.int64]


class ShingleIndex:
    """Built once for a PDF, whatever the number of its conversions. Places count through all its pages."""

    def __init__(self, pages: Sequence[KeyedText]) -> None:
        self.pages = pages
        self.starts = np.cumsum([0, *(len(page.key) for page in pages)])
        found = [_shingles(page.key) for page in pages]
        hashes = np.concatenate([np.empty(0, np.uint64), *(hashes for hashes, _ in found)])
        places = np.concatenate(
            [np.empty(0, np.int64), *(at + start for (_, at), start in zip(found, self.starts, strict=False))]
        )
        hashes, first, counts = np.unique(hashes, return_index=True, return_counts=True)
        self._hashes, self._places = hashes[counts == 1], places[first[counts == 1]]
        self.per_page = np.bincount(self.page_of(self._places), minlength=len(pages) + 1)

    def page_of(self, places: Longs) -> Longs:
        return np.searchsorted(self.starts, places, "right")

    def find(self, key: str) -> tuple[Longs, Longs]:
        """Where shingles stand in a key, in order, and where in the PDF."""
        found = [(np.empty(0, np.int64),) * 2]
        for start in range(0, len(key) if len(self._hashes) else 0, _BLOCK):
            hashes, at = _shingles(key[start : start + _BLOCK])
            index = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
            hit = self._hashes[index] == hashes
            found.append((at[hit] + start, self._places[index[hit]]))
        return np.concatenate([at for at, _ in found]), np.concatenate([places for _, places in found])

    def share_in(self, keys: list[str]) -> float | None:
        """Of these keys and the document, the share of the shorter that the other has too. None if it is too short."""
        possible = min(len(self._hashes), sum(map(len, keys)) // _ONE_IN)
        return sum(len(self.find(key)[0]) for key in keys) / possible if possible >= _FEWEST_COMPARED else None

    def part(self, start: int, end: int) -> KeyedText:
        """What the PDF has between two places, even across pages."""
        first, last = self.page_of(np.array([start, max(start, end - 1)])).tolist()
        texts = self.pages[first - 1 : last]
        key, boundaries = "".join(one.key for one in texts), b"".join(one.boundaries[:-1] for one in texts)
        offset = int(self.starts[first - 1])
        return bare_key(key, boundaries, start - offset, end - offset)


def _shingles(key: str) -> tuple[NDArray[np.uint64], Longs]:
    hashes = code_points(key).astype(np.uint64)
    for doubling in range(_DOUBLINGS):
        step = 1 << doubling
        hashes = (hashes[:-step] * HASH_FACTOR ^ hashes[step:] ^ hashes[:-step] >> np.uint64(29)) * HASH_FACTOR
    at = np.flatnonzero(hashes < _KEPT_BELOW)
    return hashes[at], at
