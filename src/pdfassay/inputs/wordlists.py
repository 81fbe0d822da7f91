"""A user's list of words: plain text, a Hunspell dictionary, or a glossary in any table format."""

import re
from collections.abc import Iterator
from pathlib import Path

from pdfassay.errors import InputError
from pdfassay.inputs.sheets import RECORD_SUFFIXES, WORKBOOK_SUFFIXES, cell_text, read_records, read_sheets, read_text

MAX_MEGABYTES = 20
_COMMENT = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)
_HUNSPELL_FLAGS = re.compile(r"/.*")
_SEPARATORS = re.compile(r'[\s,;|/"]+')


def read_word_list(path: Path) -> list[str]:
    """Every word in the file. Headers and definitions come along, which does no harm: they are words too."""
    suffix = path.suffix.lower()
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise InputError(f"The word list {path.name} is over {MAX_MEGABYTES} MB. Keep only the words that you need.")
    if suffix in WORKBOOK_SUFFIXES:
        text = " ".join(cell_text(cell) for _, grid in read_sheets(path) for row in grid for cell in row)
    elif suffix in RECORD_SUFFIXES:
        text = " ".join(_strings(path))
    else:
        text = _COMMENT.sub("", read_text(path))
        if "\0" in text:
            raise InputError(f"The word list {path.name} is not UTF-8 text. Save it as UTF-8.")
    return _SEPARATORS.split(_HUNSPELL_FLAGS.sub("", text) if suffix == ".dic" else text)


def _strings(path: Path) -> Iterator[str]:
    """Keys and values at any depth. A structure that YAML's aliases repeat is visited once."""
    records = read_records(path)
    waiting, seen = list(records), set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, ValueError):
            raise InputError(f"The word list {path.name} has a line that is not valid JSON: {value}.")
        if not isinstance(value, list | dict):
            yield cell_text(value)
        elif id(value) not in seen:
            seen.add(id(value))
            waiting += [*value, *value.values()] if isinstance(value, dict) else value
