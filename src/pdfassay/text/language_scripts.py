"""Writing systems: which one a text uses, and what can be checked in those that put no spaces between words."""

import re
import unicodedata
from functools import cache

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
_IDEOGRAPHIC = re.compile(f"[{_HAN}\u3040-\u30ff]")
_SOUTHEAST_ASIAN = re.compile("[\u0e01-\u0eff\u0f40-\u0fbc\u1000-\u109f\u1780-\u17d3]")
# What unspaced_words counts. Unlike text.unspaced.UNSPACED, it has those scripts' digits and not their punctuation.
UNSPACED_LETTER = re.compile(f"{_IDEOGRAPHIC.pattern}|{_SOUTHEAST_ASIAN.pattern}")
# Characters in an average word.
_IDEOGRAPHS_PER_WORD = 1.7
_LETTERS_PER_WORD = 4.5
# A Thai mark or trailing vowel with no consonant to lean on, or the same mark twice.
_BROKEN_THAI = re.compile(
    "(?<![\u0e01-\u0e4e\uf700-\uf71a])[\u0e30-\u0e3a\u0e47-\u0e4e]|([\u0e31\u0e34-\u0e3a\u0e47-\u0e4e])\\1"
    "|(?<=[\u0e01-\u0e4e])[!-'*+;-@\\[-`{-~\u00c0-\u024f](?=[\u0e01-\u0e4e])"
)
_HAN_OR_HANGUL = re.compile(f"[{_HAN}\uac00-\ud7a3]")


@cache
def script_of(letter: str) -> str:
    """The first word of the letter's Unicode name: LATIN, CYRILLIC, THAI, CJK and so on."""
    return unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "UNKNOWN").split()[0]


def unspaced_words(text: str) -> int:
    """About how many words stand in the text's Chinese, Japanese, Thai and like runs."""
    ideographs, letters = len(_IDEOGRAPHIC.findall(text)), len(_SOUTHEAST_ASIAN.findall(text))
    return round(ideographs / _IDEOGRAPHS_PER_WORD + letters / _LETTERS_PER_WORD)


def impossible_characters(text: str) -> int:
    """Thai characters in an order that the script forbids, and Han or Hangul ones outside everyday use.

    A wrong font table yields such characters, and they are printable, so no other signal sees them.
    """
    return len(_BROKEN_THAI.findall(text)) + sum(map(_is_rare, _HAN_OR_HANGUL.findall(text)))


@cache
def _is_rare(character: str) -> bool:
    """Each national character set keeps its everyday characters below a known code."""
    character = unicodedata.normalize("NFKC", character)
    limits = {"gb2312": b"\xd8", "big5": b"\xc6\x80", "shift_jis": b"\x98\x80", "iso2022_kr": b"\xff"}
    if script_of(character) != "HANGUL":
        del limits["iso2022_kr"]
    return not any(b"" < character.encode(encoding, "ignore") < limit for encoding, limit in limits.items())
