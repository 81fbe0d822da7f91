"""Word lists: pyspellchecker's dictionaries say what is spelled right, and wordfreq's lists say what is written.

Neither serves alone. The dictionaries lack `colour` and `granodiorite`; the frequency lists hold `tbe`. The data
files are read directly, because importing either package's own loader costs more than scoring a long report.
"""

import gzip
import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import NDArray

from pdfassay.errors import MissingToolError
from pdfassay.text.normalise import fold_word

ENGLISH = "en"
# Languages written with spaces whose list is long enough that a sound page has few words outside it.
_LISTED = "ar bn ca cs de en es fr he it mk nb nl pl pt ru sv uk"
LISTED_LANGUAGES = frozenset(_LISTED.split())
# Frequencies are on the Zipf scale: 3 is once in a million words, 6 once in a thousand.
COMMON = 3.0
# Other languages' dictionaries lack many inflected forms, so a word this frequent counts as spelled right.
SPELLED = 2.0
_AROUND_WORDS = "()[].,;:?!\"'“”‘’"


class Lexicon:
    """The words of one language. Every method takes a folded word."""

    def __init__(self, language: str) -> None:
        self.language = language
        bands = frequency_bands(language, "large")
        self.common = {
            word: zipf(number) for number, band in enumerate(bands) if zipf(number) >= COMMON for word in band
        }
        # Sorted hashes take a tenth of the memory of a set, so a process can hold every language it meets.
        hashes = _hashes(chain.from_iterable(bands))
        order = hashes.argsort()
        self._hashes = hashes[order].data
        self._bands = np.repeat(np.arange(len(bands), dtype=np.int16), list(map(len, bands)))[order].data

    def frequency(self, word: str) -> float:
        """0 for a word that the list has never seen."""
        if word in self.common:
            return self.common[word]
        position = _find(self._hashes, word)
        return 0.0 if position is None else zipf(self._bands[position])

    def is_spelled(self, word: str) -> bool:
        """Whether a dictionary has the word."""
        if self.language != ENGLISH and self.frequency(word) >= SPELLED:
            return True
        return _find(self._dictionary, word) is not None

    @cached_property
    def _dictionary(self) -> Sequence[int]:
        path = _package_folder("spellchecker") / "resources" / f"{self.language}.json.gz"
        return np.sort(_hashes(json.loads(gzip.decompress(path.read_bytes())))).data if path.exists() else ()


@cache
def load_lexicon(language: str) -> Lexicon:
    return Lexicon(language)


def is_known(word: str, language: str | None) -> bool | None:
    """Whether a word is in the language's dictionary or in common use, or None where there is no word list."""
    if language not in LISTED_LANGUAGES:
        return None
    lexicon, folded = load_lexicon(language), fold_word(word)
    return folded in lexicon.common or lexicon.is_spelled(folded)


def is_one_word(left: str, right: str) -> bool:
    """Whether two runs of letters spell an English word more common than one of them, as `com pleted` does."""
    parts = left.lstrip(_AROUND_WORDS).lower(), right.rstrip(_AROUND_WORDS)
    if not (all(map(str.isalpha, parts)) and right.islower()):
        return False
    frequency = load_lexicon(ENGLISH).frequency
    return frequency("".join(parts)) > max(SPELLED, min(map(frequency, parts)))


def zipf(band: int) -> float:
    return 9 - band / 100


def frequency_bands(language: str, size: str, count: int | None = None) -> list[list[str]]:
    """wordfreq's list, or its first `count` bands. Band n holds the words of frequency 10 ** (-n / 100)."""
    with gzip.open(_package_folder("wordfreq") / "data" / f"{size}_{language}.msgpack.gz") as stream:
        unpacker = msgpack.Unpacker(stream, read_size=4096 if count else 1 << 20)
        unpacker.read_array_header()
        if unpacker.unpack() != {"format": "cB", "version": 1}:
            raise MissingToolError("wordfreq's data has an unknown format. Run: pip install 'wordfreq>=3.1,<4'")
        return list(islice(unpacker, count))


def _package_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise MissingToolError("The word lists are not installed. Run: pip install pyspellchecker wordfreq")
    return Path(spec.origin).parent


def _hashes(words: Iterable[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, words), np.int64)


def _find(hashes: Sequence[int], word: str) -> int | None:
    wanted = hash(word)
    position = bisect_left(hashes, wanted)
    return position if position < len(hashes) and hashes[position] == wanted else None
