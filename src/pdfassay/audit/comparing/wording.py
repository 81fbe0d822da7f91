"""What a text says whatever its spelling: its numbers and its bare letters."""

import re
import unicodedata

from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import NUMBER, YEAR, value_of

# A symbol font's own code, or a glyph without a character.
UNKNOWN_GLYPH = re.compile("[\ue000-\uf6ff\uf71b-\uf8ff\ufffd]")


def numbers(text: str) -> list[str]:
    return [value_of(number) for number in NUMBER.findall(fold_text(text))]


def without_accents(key: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)).replace("ı", "i")


def digits(key: str) -> str:
    return re.sub(r"\D", "", key)


def is_year(key: str) -> bool:
    return bool(YEAR.fullmatch(key))
