"""Small tests on keys and texts that the comparisons share."""

import re

# A symbol font's own code, or a glyph without a character.
UNKNOWN_GLYPH = re.compile("[\ue000-\uf6ff\uf71b-\uf8ff\ufffd]")


def digits(key: str) -> str:
    return re.sub(r"\D", "", key)
