"""A user's list of words: plain text, or a glossary as a table."""

import re
from pathlib import Path

from pdfassay.tables.sheets import read_text

MAX_MEGABYTES = 50
_COMMENT = re.compile(r"(?m)^\s*#.*")
_SEPARATORS = re.compile(r"[\s,;|\"/]+")


def read_word_list(path: Path) -> list[str]:
    text = read_text(path)
    return _SEPARATORS.split(_COMMENT.sub("", text))
