"""The one normaliser: it undoes what typesetting and extraction did to a text, and never changes a value.

Unicode's NFKC is not used as a whole, because it turns 10² into 102 and splits Thai vowels.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex

from pdfassay.arrays import Ints

SOFT_HYPHEN = "\xad"
LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆĲĳ"
SINGLE_QUOTES = "‘’‚‛′ʼ`´"
DOUBLE_QUOTES = "“”„‟″«»"
DASHES = "‐‑‒–—―−﹘﹣－"
FIXED_SPACES = "\xa0\u2007\u2009\u202f"
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u202a\u202b\u202c\u202d\u202e"
_RAISED_OR_LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉"
# Older Thai fonts keep raised, lowered and shifted forms of their marks and of two letters in the private-use area.
_THAI_SHAPES = (
    "\u0e10\u0e34\u0e35\u0e36\u0e37\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e0d"
    "\u0e31\u0e4d\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a"
)
_THAI_PLAIN = dict(enumerate(_THAI_SHAPES, start=0xF700))

_PLAIN = {
    **dict.fromkeys(SINGLE_QUOTES, "'"),
    **dict.fromkeys(DOUBLE_QUOTES, '"'),
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys(FIXED_SPACES, " "),
    **dict.fromkeys(_INVISIBLE, ""),
    **{character: unicodedata.normalize("NFKC", character) for character in LIGATURES + "…µ"},
}
# Arabic presentation forms and full-width Latin are other shapes of the same letters.
_SHAPE_TAGS = ("<isolated>", "<initial>", "<medial>", "<final>", "<wide>")
_PLAIN_DIGITS = str.maketrans(_RAISED_OR_LOWERED, "0123456789+-0123456789")

_VOWEL_POINTS = [*range(0x591, 0x5BE), *range(0x5BF, 0x5C8), 0x640, *range(0x64B, 0x660), 0x670]
_WORD_FORMS = {**dict.fromkeys(_VOWEL_POINTS), **str.maketrans("’ʼ׳״", "'''\"")}
ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_UNUSUAL = re.compile(r"[^\x00-\x5f\x61-\x7f][^\x00-\x5f\x61-\x7f]*")
_CLUSTER = regex.compile(rf"[{_RAISED_OR_LOWERED}]+|\u0e4d\u0e32|.[\p{{M}}--\u0e4d]*", regex.DOTALL | regex.V1)
_SPACING = re.compile(r"(?P<broken>(?<=[^\W\d_])[-\xad][^\S\n]*\n\s*(?=[^\W\d_]))|(?P<soft>\xad)|\s{2,}|[^\S ]")

Edit = tuple[int, int, str]  # this range of the input becomes that text


@dataclass(slots=True)
class Normalised:
    """Character i of `text` came from input[starts[i]:ends[i]]."""

    text: str
    starts: Ints
    ends: Ints

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The range of the input that gave text[start:end], which must not be empty."""
        return int(self.starts[start]), int(self.ends[end - 1])


def normalise(text: str, casefold: bool = False) -> Normalised:
    """Fold characters, join words hyphenated at a line end, and leave one space between words.

    The hyphen of `1920-` `1925` or `non-` `Indian` stays. Nothing ever joins two numbers.
    """
    result = fold(text)
    steps: list[Callable[[str], list[Edit]]] = [_spacing_edits, _trimming_edits, *([_case_edits] if casefold else [])]
    for step in steps:
        result = _apply(result, step(result.text))
    return result


def fold(text: str) -> Normalised:
    """Give each character its plain form. Line breaks, runs of spaces and soft hyphens in words stay."""
    starts = np.arange(len(text), dtype=np.int32)
    return _apply(Normalised(text, starts, starts + 1), _character_edits(text))


def fold_text(text: str) -> str:
    """The text of `fold`, without the cost of offsets."""
    return _edited(text, _character_edits(text))


def fold_word(word: str) -> str:
    """A word as word lists spell it: no capitals, ligatures, or Arabic and Hebrew vowel points."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold().translate(_WORD_FORMS)


def letters_and_digits(text: str) -> str:
    """The text folded as a word is, without anything else. It tells that texts are alike, not equal."""
    if text.isascii():
        return text.encode().translate(None, ASCII_SIGNS).decode().lower()
    return _NOT_ALPHANUMERIC.sub("", fold_word(text))


def _character_edits(text: str) -> list[Edit]:
    if text.isascii() and "`" not in text:
        return []
    edits = []
    for run in _UNUSUAL.finditer(text):
        # The character before a run may carry its accent, or decide what a raised digit means.
        at = max(run.start() - 1, 0)
        before_digit = text[run.end() : run.end() + 1].isdigit()
        edits += [(at + start, at + end, plain) for start, end, plain in _run_edits(text[at : run.end()], before_digit)]
    return edits


@lru_cache(maxsize=1 << 14)
def _run_edits(run: str, before_digit: bool) -> list[Edit]:
    edits = []
    for cluster in _CLUSTER.finditer(run.translate(_THAI_PLAIN)):
        start, end = cluster.span()
        before_number = before_digit if end == len(run) else run[end].isdigit()
        if cluster[0] == SOFT_HYPHEN and (before_number or run[start - 1 : start].isdigit()):
            plain = "-"  # some fonts map their visible hyphen and minus sign to the soft hyphen
        elif cluster[0][0] in _RAISED_OR_LOWERED:
            # km² is km2 and H₂O is H2O, but beside a number a raised digit is an exponent or a footnote.
            of_a_word = run[start - 1 : start].isalpha() and not before_number
            plain = cluster[0].translate(_PLAIN_DIGITS) if of_a_word else cluster[0]
        else:
            plain = unicodedata.normalize("NFC", "".join(map(_plain, cluster[0]))).replace("\u0e4d\u0e32", "\u0e33")
        if plain != run[start:end]:
            edits.append((start, end, plain))
    return edits


def _plain(character: str) -> str:
    if character not in _PLAIN and unicodedata.decomposition(character).startswith(_SHAPE_TAGS):
        return "".join(_PLAIN.get(part, part) for part in unicodedata.normalize("NFKC", character))
    return _PLAIN.get(character, character)


def _spacing_edits(text: str) -> list[Edit]:
    edits = []
    for found in _SPACING.finditer(text):
        start, end = found.span()
        following = text[end : end + 1]
        if found.lastgroup == "broken":
            plain = "-" if found[0][0] == "-" and following.isupper() and text[start - 1].islower() else ""
        else:
            plain = "" if found.lastgroup == "soft" else " "
        edits.append((start, end, plain))
    return edits


def _trimming_edits(text: str) -> list[Edit]:
    """Spaces at either end, and those that a dropped soft hyphen left side by side."""
    if "  " not in text and text == text.strip():
        return []
    return [(*found.span(), "") for found in re.finditer(r"^ +| +$|(?<= ) +", text)]


def _case_edits(text: str) -> list[Edit]:
    folded = text.casefold()
    if len(folded) == len(text):
        return [(0, len(text), folded)]
    return [(at, at + 1, plain) for at, character in enumerate(text) if (plain := character.casefold()) != character]


def _edited(text: str, edits: list[Edit]) -> str:
    pieces, done = [], 0
    for start, end, plain in edits:
        pieces += [text[done:start], plain]
        done = end
    return "".join([*pieces, text[done:]])


def _apply(source: Normalised, edits: list[Edit]) -> Normalised:
    text = _edited(source.text, edits)
    resized = [(start, end, len(plain)) for start, end, plain in edits if len(plain) != end - start]
    if not resized:
        return Normalised(text, source.starts, source.ends)
    # The first character of each edit stands for all of it, as often as the new text is long.
    copies, ends = np.ones(len(source.text), np.intp), source.ends.copy()
    for start, end, length in resized:
        copies[start:end] = 0
        copies[start], ends[start] = length, ends[end - 1]
    return Normalised(text, source.starts.repeat(copies), ends.repeat(copies))
