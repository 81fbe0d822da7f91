"""A text as its letters and digits alone, so that spacing, hyphens and markup play no part in matching."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Ints, Spans
from pdfassay.text.normalise import ASCII_SIGNS, Normalised, fold
from pdfassay.text.unspaced import UNSPACED

# What separates a character of the key from the one before it.
JOINED, WORD, SEGMENT = 0, 1, 2  # a segment is a line, or a cell of a table

_OTHER, _SPACE, _BREAK, _POINT, _LETTER, _DIGIT, _MARK, _UNSPACED = range(8)
_SPACED = 1 << 15  # above the code of every sign
_OTHER_FORM = 1 << 14  # of a digit, such as a raised one
_BLOCK = 100_000
_COMPOUND = re.compile("[¼-¾⅐-⅞Ⅰ-ⅿ℃℉№™\u3380-\u33df]")
_CIRCLED = re.compile(r"(?<=\S)\u20dd ?[Rc]\b|[Rc]\u20dd|\u20dd[Rc]\b")
_NOT_ASCII = re.compile(r"[\0-\x7f]?[^\0-\x7f]+")  # with the character before, which may carry its accent
_BREAKS = "\n\t\x1c\x1d\x1e\x1f"  # the last four are ASCII's own separators


@dataclass(slots=True)
class KeyedText:
    """A text with its key: its folded letters and digits. key[i] stands for text[starts[i]:ends[i]]."""

    text: str
    key: str
    starts: Ints
    ends: Ints
    boundaries: bytes  # JOINED, WORD or SEGMENT before each character of the key, and one more for its end
    prefixes: NDArray[np.uint16]  # for a digit, a code for the sign, point or blank before it; otherwise 0

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where key[start:end] stands in the text. An empty range stands after the character before it."""
        if end > start:
            return int(self.starts[start]), int(self.ends[end - 1])
        at = int(self.ends[start - 1]) if start else int(self.starts[0]) if self.key else 0
        return at, at

    def slice(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def before(self, at: int) -> str:
        """The spaces and punctuation between key[at] and the character before it."""
        start = int(self.ends[at - 1]) if at else 0
        return self.text[start : int(self.starts[at]) if at < len(self.key) else len(self.text)]

    def text_offset(self, at: int) -> int:
        """Where to cut the text before key[at], so that its markup, bracket or sign goes with it."""
        if at >= len(self.key):
            return len(self.text)
        before = self.before(at)
        return int(self.starts[at]) - len(before) + before.rfind("\n" if "\n" in before else " ") + 1

    def pieces(self, start: int, end: int, boundary: int = WORD) -> list[tuple[int, int]]:
        """The range cut into words, or into segments."""
        cuts = [start, *(at for at in range(start + 1, end) if self.boundaries[at] >= boundary), end]
        return list(pairwise(cuts)) if end > start else []

    def occurs_once(self, start: int, end: int) -> bool:
        """Whether the key has these characters nowhere else."""
        return self.key.find(self.key[start:end]) == self.key.rfind(self.key[start:end])

    def is_segment(self, start: int, end: int) -> bool:
        return self.boundaries[start] == SEGMENT and self.boundaries[end] == SEGMENT

    def widened(self, start: int, end: int, boundary: int = WORD) -> tuple[int, int]:
        while self.boundaries[start] < boundary:
            start -= 1
        while self.boundaries[end] < boundary:
            end += 1
        return start, end


def keyed_text(text: str, cells: Spans | None = None) -> KeyedText:
    """Key a text. Each of the `cells`, as in `Reading.cells`, starts a segment, as each line does."""
    keyed = _keyed_block(text) if len(text) <= _BLOCK else _keyed_in_blocks(text)
    if cells is not None and len(cells):
        boundaries = np.frombuffer(keyed.boundaries, np.uint8).copy()
        boundaries[np.searchsorted(keyed.starts, cells[:, 0])] = SEGMENT
        keyed.boundaries = boundaries.tobytes()
    return keyed


def _keyed_in_blocks(text: str) -> KeyedText:
    # Keying takes many times the memory of its result, so a long text is keyed in blocks of lines.
    cuts = [0]
    while (cut := text.find("\n", cuts[-1] + _BLOCK)) >= 0:
        cuts.append(cut)
    blocks = [_keyed_block(text[start:end]) for start, end in pairwise([*cuts, len(text)])]
    for block, start in zip(blocks, cuts, strict=True):
        block.starts += start
        block.ends += start
    return KeyedText(
        text,
        "".join(block.key for block in blocks),
        np.concatenate([block.starts for block in blocks]),
        np.concatenate([block.ends for block in blocks]),
        b"".join(block.boundaries[:-1] for block in blocks) + bytes([SEGMENT]),
        np.concatenate([block.prefixes for block in blocks]),
    )


def _keyed_block(text: str) -> KeyedText:
    folded = _spelt_out(fold(_uncircled(text)))
    codes = code_points(folded.text)
    kinds, keys = _classify(codes)
    at = np.flatnonzero(kinds >= _LETTER)
    kind, kind_before = kinds[at], kinds[at - 1]
    boundaries = np.full(len(at) + 1, SEGMENT, np.uint8)
    if len(at) > 1:
        step, left, right = np.diff(at), kind[:-1], kind[1:]
        digits = (left == _DIGIT, right == _DIGIT)
        in_number = digits[0] & digits[1] & (step == 2) & (kind_before[1:] == _POINT)
        new_word = ((step > 1) & ~in_number) | (digits[0] != digits[1]) | (right == _UNSPACED) | (left == _UNSPACED)
        new_segment = np.diff(np.cumsum(kinds == _BREAK)[at]) > 0
        boundaries[1:-1] = np.where(new_segment, SEGMENT, new_word & (right != _MARK))
    blank = (kind_before == _SPACE) | (kind_before == _BREAK) | (at == 0)
    two_before = np.maximum(at - 2, 0)
    after_blank = np.where(kinds[two_before] == _OTHER, keys[two_before] | _SPACED, ord(" "))
    prefixes = np.where(kind == _DIGIT, np.where(blank, after_blank, keys[at - 1]), 0).astype(np.uint16)
    other_form = codes != keys
    prefixes[(kind == _DIGIT) & (other_form[at] != (other_form[at - 1] & (kind_before == _DIGIT)))] ^= _OTHER_FORM
    key = keys[at].tobytes().decode("utf-32-le")
    return KeyedText(text, key, folded.starts[at], folded.ends[at], boundaries.tobytes(), prefixes)


def _uncircled(text: str) -> str:
    """TeX sets ® and © as a letter and a circle. Like the signs themselves, they get no part in the key."""
    return _CIRCLED.sub(lambda sign: "®" * len(sign[0]), text) if "\u20dd" in text else text


def _spelt_out(folded: Normalised) -> Normalised:
    """½, ℃ and ㎡ as the digits and letters that a converter may write for them."""
    if folded.text.isascii() or not (found := list(_COMPOUND.finditer(folded.text))):
        return folded
    spelt = {match[0]: " " + unicodedata.normalize("NFKC", match[0]).replace("⁄", "/") for match in found}
    copies = np.ones(len(folded.text), np.intp)
    copies[[match.start() for match in found]] = [len(spelt[match[0]]) for match in found]
    return Normalised(
        folded.text.translate(str.maketrans(spelt)), folded.starts.repeat(copies), folded.ends.repeat(copies)
    )


def bare_key(key: str, boundaries: bytes, start: int, end: int) -> KeyedText:
    """Part of a key, without the text behind it. It can be tiled, and no more."""
    nothing = np.empty(0, np.int32)
    inner = boundaries[start + 1 : end] if end > start else b""
    return KeyedText("", key[start:end], nothing, nothing, bytes([SEGMENT, *inner, SEGMENT]), nothing.astype(np.uint16))


def text_key(text: str) -> str:
    """The key of `keyed_text`, and many times quicker for a short text or one that is mostly ASCII."""
    if not text.isascii():
        if "\u20dd" in text or 8 * len(text.encode(errors="replace")) > 9 * len(text) + 400:
            return keyed_text(text).key
        text = _NOT_ASCII.sub(lambda run: _short_key(run[0]), text)
    return text.encode().lower().translate(None, ASCII_SIGNS).decode()


@lru_cache(maxsize=1 << 14)
def _short_key(text: str) -> str:
    return keyed_text(text).key


def without_accents(key: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)).replace("ı", "i")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _classify(codes: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    table = _ascii_table()[np.minimum(codes, 127)]
    if len(rest := np.flatnonzero(codes > 127)):
        distinct, where = np.unique(codes[rest], return_inverse=True)
        table[rest] = np.array([_describe(code) for code in distinct.tolist()], np.uint32)[where]
    return table[:, 0], table[:, 1]


@cache
def _ascii_table() -> NDArray[np.uint32]:
    return np.array([_describe(code) for code in range(128)], np.uint32)


@cache
def _describe(code: int) -> tuple[int, int]:
    """A character's kind, and what stands for it in the key."""
    character = chr(code)
    if character in _BREAKS:
        return _BREAK, code
    if character.isspace():
        return _SPACE, code
    if (digit := unicodedata.digit(character, None)) is not None:
        return _DIGIT, ord(str(digit))
    category = unicodedata.category(character)
    if character == "∆":  # the increment sign, which fonts use for the letter
        return _LETTER, ord("δ")
    if category in ("Mn", "Mc") and not 0xFE00 <= code <= 0xFE0F:
        return _MARK, code
    # Ordinal signs stand in for degrees, and modifier letters for accents, as often as not.
    if (category[0] == "L" or category == "Nl") and character not in "ºªˆˇˉـ":
        # Formulas are set in letters of their own, such as 𝑥 and ϕ.
        plain = unicodedata.normalize("NFKC", character).casefold()
        return _UNSPACED if UNSPACED.match(character) else _LETTER, ord(plain) if len(plain) == 1 else code
    return _POINT if character in ".," else _OTHER, code
