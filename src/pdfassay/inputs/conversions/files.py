"""A conversion file, of any converter, as sections of Markdown."""

import json
from itertools import groupby
from typing import Any

from pdfassay.errors import InputError
from pdfassay.inputs.conversions.json_layouts import json_parts
from pdfassay.inputs.conversions.marks import Section, split_at_marks

_LAST_PAGE = 999_999


def read_sections(text: str, suffix: str, max_nesting: int, pages: int | None = None) -> list[Section]:
    """`suffix` is the file's, and `pages` the PDF's count. Raises InputError with the cause."""
    if "\0" in text:
        raise InputError("the file holds NUL characters, so it is not UTF-8 text")
    suffix = suffix.lower()
    if suffix not in (".json", ".jsonl"):
        return split_at_marks(text.replace("\r\n", "\n").replace("\r", "\n"), pages)
    if suffix == ".json":
        value = parse_json(text)
    else:
        value = [parse_json(line, number) for number, line in enumerate(text.split("\n")) if line.strip()]
    sections = []
    for page, parts in groupby(json_parts(value, max_nesting), key=lambda part: part[0]):
        if page is not None and not 0 <= page <= _LAST_PAGE:
            raise InputError(f"{page} is no page number")
        # JSON can spell half a surrogate pair, which no table can store.
        joined = "\n\n".join(part for _, part in parts).encode(errors="replace").decode()
        sections += split_at_marks(joined, pages) if page is None else [Section(joined, 1, page)]
    return sections


def parse_json(text: str, lines_before: int = 0) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not JSON at line {lines_before + error.lineno}, column {error.colno}: {error.msg}"
        ) from error
    except RecursionError as error:
        raise InputError("the JSON nests too deeply to be read") from error
    except ValueError as error:  # an integer of thousands of digits
        raise InputError(f"not usable JSON: {error}") from error
