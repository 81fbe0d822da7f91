"""Chunk files as pages. Text in a file that no longer parses is recovered, and marked as damaged."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pdfassay.inputs.sheets import encodable
from pdfassay.page.model import Damage, Page
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.text.markers import with_newlines

_TEXT_KEYS = ("text", "page_content", "content", "chunk_text", "chunk", "md_text", "markdown", "md", "body", "passage")
# Each key that holds a page, with the number that it gives the first page.
_PAGE_KEYS = {"page": 1, "page_number": 1, "page_no": 1, "page_num": 1, "page_id": 1, "page_idx": 0, "page_index": 0}
# Pages that no chunk names are served empty, so a stray identifier must not be taken for a page.
_MAX_PAGE = 50_000
_MAX_LISTED_ERRORS = 5

_ESCAPE = re.compile(r'(\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))|\\')
_STRING = re.compile(r'"((?>(?:[^"\\]++|\\.)*))(?:"(\s*:)?|\\?\Z)', re.DOTALL)


@dataclass(slots=True)
class ChunkFile:
    pages: list[Page]
    error: str | None = None  # position and cause, where a JSON loader rejects the file or a line of it


@dataclass(slots=True)
class _Chunk:
    text: str
    page: int | None = None
    error: str | None = None


def read_chunk_file(text: str, lines: bool) -> ChunkFile:
    """Chunks that name a page are gathered by page. Each other chunk is a further page after those."""
    chunks: list[_Chunk] = []
    errors = []
    for first_line, source in enumerate(text.split("\n") if lines else [text], 1):
        if lines and not source.strip():
            continue
        try:
            chunks += _chunks_in(json.loads(source))
        except (ValueError, RecursionError) as error:
            errors.append(_describe(error, first_line))
            chunks += [_Chunk(chunk.text, chunk.page, errors[-1]) for chunk in _recover(source)]
    if not chunks and not errors:
        errors.append(f"No chunk has text under any of these keys: {', '.join(_TEXT_KEYS)}")
    if len(errors) > _MAX_LISTED_ERRORS:
        errors[_MAX_LISTED_ERRORS:] = [f"and {len(errors) - _MAX_LISTED_ERRORS} more lines"]
    return ChunkFile(_as_pages(chunks), "; ".join(errors) or None)


def _describe(error: Exception, first_line: int) -> str:
    if not isinstance(error, json.JSONDecodeError):
        cause = "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
        return f"Not valid JSON from line {first_line}: {cause}"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if "escape" in cause:
        cause += f" {error.doc[error.pos : error.pos + 12].split()[0]}, as when a replaced name took the n of \\n"
    return f"Not valid JSON at line {first_line + error.lineno - 1}, column {error.colno}: {cause}"


def _chunks_in(value: object, page: int | None = None, listed: bool = True) -> Iterator[_Chunk]:
    """A bare string is a chunk only in a list of chunks: elsewhere it is metadata."""
    if isinstance(value, str) and listed:
        yield _Chunk(value, page)
    elif isinstance(value, list):
        for item in value:
            yield from _chunks_in(item, page, listed)
    elif isinstance(value, dict):
        fields = {key.lower(): item for key, item in value.items()}
        page = next((n for n in (_page_in(fields), _page_in(fields.get("metadata")), page) if n is not None), None)
        text = next((fields[key] for key in _TEXT_KEYS if isinstance(fields.get(key), str)), None)
        if text is not None:
            yield _Chunk(text, page)
            return
        for key, item in fields.items():
            if key != "metadata" and not isinstance(item, str):
                yield from _chunks_in(item, page, key in (*_TEXT_KEYS, "chunks", "pages", "texts", "documents"))


def _page_in(fields: object) -> int | None:
    if isinstance(fields, Mapping):
        for key, first in _PAGE_KEYS.items():
            number = re.fullmatch(r"(\d{1,9})(?:\.0)?", str(fields.get(key)))
            if number and int(number[1]) < _MAX_PAGE:
                return int(number[1]) + 1 - first
    return None


def _recover(source: str) -> list[_Chunk]:
    """What a search of the raw file would find: its chunks once the escapes are mended, or else its strings."""
    mended = _ESCAPE.sub(lambda escape: escape[1] or r"\n", source)
    try:
        return list(_chunks_in(json.loads(mended, strict=False)))
    except (ValueError, RecursionError):
        strings = [json.loads(f'"{found[1]}"', strict=False) for found in _STRING.finditer(mended) if not found[2]]
        # Text outside any string, as after an unescaped quotation mark, would be lost by taking the strings alone.
        stray_text = re.search(r"[^\W\d_] [^\W\d_]", _STRING.sub("", mended))
        return [_Chunk(source.replace("\\n", "\n") if stray_text or not strings else "\n".join(strings))]


def _as_pages(chunks: list[_Chunk]) -> list[Page]:
    by_page = defaultdict(list)
    named = {chunk.page for chunk in chunks if chunk.page is not None}
    shift = int(0 in named)
    number, last = 1, max(named, default=0) + shift
    for chunk in chunks:
        if chunk.page is not None:
            number = chunk.page + shift
        elif not (chunk.error and named):  # a broken chunk stays with the one before it
            number = last = last + 1
        by_page[number].append(chunk)
    return [_as_page(by_page[number], number) for number in range(1, max(by_page, default=0) + 1)]


def _as_page(chunks: list[_Chunk], number: int) -> Page:
    lines: list[str] = []
    damage = []
    for chunk in chunks:
        text = encodable(with_newlines(chunk.text)).strip("\n")
        if not text:
            continue
        if lines:
            lines.append("")
        first_line = len(lines) + 1
        lines += text.split("\n")
        if chunk.error:
            damage.append(Damage(Reason.BROKEN_CHUNK, chunk.error, first_line, len(lines)))
    return Page("", number, from_plain_text("\n".join(lines), "supplied"), damage=damage)
