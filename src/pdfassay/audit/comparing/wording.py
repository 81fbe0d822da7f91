"""What a text says whatever its spelling: its numbers, its negations, its bare letters."""

import re
import unicodedata

import regex

from pdfassay.text.normalise import fold_text
from pdfassay.text.numbers import NUMBER, without_grouping

# A symbol font's own code, or a glyph without a character.
UNKNOWN_GLYPH = re.compile("[\ue000-\uf6ff\uf71b-\uf8ff\ufffd]")
_NEGATION = regex.compile(
    r"\b(?:not?|never|none|nor|neither|nothing|cannot|without|non|\w+n't"
    r"|ne|pas|jamais|sans|aucune?|nicht|kein\w{0,2}|nie|ohne|nunca|sin|não|sem|senza|niet|geen|не|нет|без|لا|لم|لن|ليس)\b"
    r"|ไม่|มิ|ห้าม|[不没沒未無无非]|ない|ません|않|없"
)


def negations(text: str) -> int:
    return len(_NEGATION.findall(fold_text(text).lower()))


def numbers(text: str) -> list[str]:
    return [without_grouping(number) for number in NUMBER.findall(fold_text(text))]


def without_accents(key: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)).replace("ı", "i")


def digits(key: str) -> str:
    return re.sub(r"\D", "", key)
