"""Page-marked text: writing it, and reading pages back from text that others extracted."""

import re
from collections.abc import Iterable

from pdfassay.errors import DocumentError

OUR_MARKER = re.compile(r"^=== page (\d+) ===$", re.MULTILINE)
# As people type it. A marker in supplied text stands alone on its line.
SUPPLIED_MARKER = re.compile(r"^[^\S\n]*={3,}[^\S\n]*page[^\S\n]*(\d{1,9})[^\S\n]*={3,}[^\S\n]*$", re.M | re.I)
LOOKALIKE = re.compile(r"(?<!=)={3,}+(?=[^\S\n]*page[^\S\n]*\d)", re.IGNORECASE)
# Some tools end a line at these, and others take a file that holds them for binary.
LINE_BREAKERS = re.compile("[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
# These steer a terminal or, as the two overrides of direction do, show 1250 as 0521.
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]")
UNSERVABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e]")


def marker(page: int) -> str:
    return f"=== page {page} ==="


def make_servable(text: str) -> str:
    """Text in which only "\\n" ends a line and nothing passes for a marker. Every offset stays as it was."""
    if UNSERVABLE.search(text):
        text = CONTROLS.sub("\ufffd", LINE_BREAKERS.sub(" ", text))
    return LOOKALIKE.sub(lambda run: "＝" * len(run[0]), text) if "===" in text else text


def with_newlines(text: str) -> str:
    """Text with a "\\n" for every kind of line end."""
    return LINE_BREAKERS.sub("\n", text.replace("\r\n", "\n"))


def join_pages(texts: Iterable[str]) -> str:
    """The texts must be servable."""
    return "".join(f"{marker(page)}\n{text}\n" if text else f"{marker(page)}\n" for page, text in enumerate(texts, 1))


def marked_numbers(text: str) -> list[int]:
    return [int(number) for number in OUR_MARKER.findall(text)]


def split_pages(text: str, max_pages: int) -> tuple[list[str], list[int]]:
    """The pages of supplied text, and the numbers of those that its markers skip."""
    if SUPPLIED_MARKER.search(text.replace("\f", "\n")) and not _markers_are_content(text):
        return _split_at_markers(text, max_pages)
    _check_count(text.count("\f"), max_pages)
    pages = text.split("\f")
    # pdftotext ends the last page with a form feed too.
    if len(pages) > 1 and not pages[-1].strip():
        pages.pop()
    _check_count(len(pages), max_pages)
    return [_trimmed(page) for page in pages], []


def _markers_are_content(text: str) -> bool:
    """Where form feeds divide the pages, markers that open neither page 1 nor each of the others are printed text."""
    first, *others = (SUPPLIED_MARKER.match(page.lstrip()) for page in text.split("\f") if page.strip())
    return "\f" in text and not (first and int(first[1]) == 1) and not (others and all(others))


def _split_at_markers(text: str, max_pages: int) -> tuple[list[str], list[int]]:
    preamble, *parts = SUPPLIED_MARKER.split(text.replace("\f", "\n"))
    found: dict[int, str] = {}
    last = 0
    for number, body in zip(map(int, parts[::2]), parts[1::2], strict=True):
        if number <= last:
            place = f"follows that of page {last}" if last else "comes first"
            raise DocumentError("corrupt", f"The marker of page {number} {place}. Pages must count up from 1.")
        _check_count(number, max_pages)
        found[last := number] = _trimmed(body)
    if preamble.strip():
        first = next(iter(found))
        if first > 2:
            raise DocumentError("corrupt", f"The text before the marker of page {first} has no page number.")
        found[1] = _trimmed(f"{_trimmed(preamble)}\n{found.get(1, '')}")
    numbers = range(1, last + 1)
    return [found.get(number, "") for number in numbers], [number for number in numbers if number not in found]


def _trimmed(page: str) -> str:
    return page.rstrip().lstrip("\n")


def _check_count(pages: int, max_pages: int) -> None:
    if pages > max_pages:
        raise DocumentError("too_large", f"It has more than {max_pages} pages (max_pages).")
