"""What a text says whatever its spelling: its numbers, its negations, its bare letters."""

import re
import unicodedata

import regex

from pdfassay.text.normalise import fold_text
from pdfassay.text.numbers import NUMBER, without_grouping

# A symbol font's own code, or a glyph without a character.
UNKNOWN_GLYPH = re.compile("[\ue000-\uf6ff\uf71b-\uf8ff\ufffd]")
# Older Thai fonts keep raised, lowered and shifted forms of their marks and of two letters in the private-use area.
THAI_SHAPES = dict(
    enumerate(
        "\u0e10\u0e34\u0e35\u0e36\u0e37\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e0d"
        "\u0e31\u0e4d\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a",
        start=0xF700,
    )
)
_NEGATION = regex.compile(
    r"\b(?:not?|never|none|nor|neither|nothing|cannot|without|non|\w+n't"
    r"|ne|pas|jamais|sans|aucune?|nicht|kein\w{0,2}|nie|ohne|nunca|sin|não|sem|senza|niet|geen|не|нет|без|لا|لم|لن|ليس)\b"
    r"|ไม่|มิ|ห้าม|[不没沒未無无非]|ない|ません|않|없"
)


def negations(text: str) -> int:
    return len(_NEGATION.findall(fold_text(text).translate(THAI_SHAPES).lower()))


def numbers(text: str) -> list[str]:
    return [without_grouping(number) for number in NUMBER.findall(fold_text(text))]


def without_accents(key: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)).replace("ı", "i")


def digits(key: str) -> str:
    return re.sub(r"\D", "", key)
