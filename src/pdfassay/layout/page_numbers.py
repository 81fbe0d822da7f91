"""Printed page numbers: numbers at a page's edge that count up with the pages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdfassay.layout.edges import EdgeLine

# 12, xiv, or with a chapter or appendix, as in 5-12 and A3.
NUMBER = re.compile(
    r"(?<![\w.,/$])((?:\d{1,2}|[A-Z]{1,2})[-–.]|[A-Z])?(\d{1,5}|[ivxl]{1,7}|[IVXL]{1,7})(?![\w%]|[.,–-]\d)"
)
PAGE_WORD = r"(?:page|pg\.?|p\.|seite|p[áa]gina|halaman|стр\.?|หน้า|第)"
AFTER_PAGE_WORD = re.compile(rf"(?i)(?<![^\W\d]){PAGE_WORD} ?\Z")
ALONE = re.compile(rf"(?i)\W*(?:{PAGE_WORD}\W*)?#(?:\W*(?:of|de|von|sur|/)\W*\d+)?[\W页頁]*")
DASHED = re.compile(r"[-–—] ?# ?[-–—]")
# Things that are numbered one to a page as well.
OTHER_SERIES = re.compile(
    r"(?i)\b(?:fig\w*|tab\w*|plate|map|photo\w*|chart|chapter|section|appendix|item|hole|sample|no)\W*\Z"
)
# Headings such as `2. Methods` can count up with the pages too.
TITLE_FOLLOWS = re.compile(r"[.)]\s+[^\W\d]")
ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"])
    for unit, units in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
}
MISREAD = str.maketrans("OoQDlIi|!]tZzSsGbBg", "0000111111122556689")
REACH = 3  # pages either side that can vouch for a number
LARGEST_ALONE = 1499  # with nothing to vouch for it, a larger number is as likely a year
SHORT = 8  # characters of a line that may be a misread number


@dataclass(slots=True)
class PageNumber:
    text: str
    line: EdgeLine
    rest: str  # the line with # in the number's place
    series: tuple[str, bool, int]  # its prefix, whether it is in digits, and its distance from the PDF's page number
    alone: bool


def find_page_numbers(edges: Sequence[list[EdgeLine]], inexact: Sequence[bool]) -> list[PageNumber | None]:
    """`inexact` says which pages may have been misread."""
    candidates = [[found for line in lines for found in _candidates(line, page)] for page, lines in enumerate(edges)]
    pages: defaultdict[tuple[str, bool, int], set[int]] = defaultdict(set)
    for page, found in enumerate(candidates):
        for number in found:
            pages[number.series].add(page)

    numbers: list[PageNumber | None] = []
    for page, found in enumerate(candidates):
        near = range(page - REACH, page + REACH + 1)
        best, most = None, 0.0
        for number in found:
            others = len(pages[number.series].intersection(near)) - 1
            weight = others + 0.5 * number.alone - 0.01 * number.line.depth
            if others >= (1 if number.alone or number.line.in_margin else 2) and weight > most:
                best, most = number, weight
        numbers.append(best)
    for page, (before, own, after) in enumerate(zip(numbers, numbers[1:], numbers[2:], strict=False), 1):
        if inexact[page] and before and own and after and before.series == after.series != own.series:
            numbers[page] = None  # misread, since its neighbours agree
    return [
        number
        or (_misread(page, edges[page], numbers) if inexact[page] else None)
        or _unvouched(page, candidates[page], numbers, inexact[page])
        for page, number in enumerate(numbers)
    ]


def _candidates(line: EdgeLine, page: int) -> Iterator[PageNumber]:
    """Numbers that stand at an end of the line or of one of its cells, or after the word for page."""
    text = line.text
    if "...." in text or (len(line.cells) > 1 and len(words := text.split()) > 3 * sum(map(str.isalpha, words)) + 3):
        return  # an entry in the contents, or a row of a table
    for match in NUMBER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        opens, closes = before.rstrip("-–—[( \t"), after.lstrip("-–—]). \t")
        if not (
            not opens
            or not closes
            or "\t" in before[len(opens) :]
            or after.startswith("\t")
            or AFTER_PAGE_WORD.search(before[-9:])
        ) or OTHER_SERIES.search(before[-12:]):
            continue
        if not before and TITLE_FOLLOWS.match(after):
            continue
        prefix, figures = match.groups("")
        value = int(figures) if figures.isdecimal() else ROMAN.get(figures.lower())
        if value:
            rest = f"{before}#{after}"
            yield PageNumber(
                match[0], line, rest, (prefix, figures.isdecimal(), value - page), bool(ALONE.fullmatch(rest))
            )


def _misread(page: int, lines: list[EdgeLine], numbers: list[PageNumber | None]) -> PageNumber | None:
    """A word that spells, in look-alike letters, the number that the pages around it lead one to expect."""
    for series in dict.fromkeys(number.series for number in numbers[max(page - REACH, 0) : page + REACH + 1] if number):
        prefix, in_digits, distance = series
        expected = f"{prefix}{distance + page}"
        for line in lines if in_digits else ():
            words = line.text.strip("-–—[(). ").split() or [""]
            for word in ("".join(words),) if len(line.text) <= SHORT else (words[0], words[-1]):
                if word.translate(MISREAD) == expected.translate(MISREAD) and (len(word) > 1 or len(words) == 1):
                    alone = len(line.text) <= SHORT
                    return PageNumber(expected, line, "#" if alone else line.text.replace(word, "#", 1), series, alone)
    return None


def _unvouched(
    page: int, found: list[PageNumber], numbers: list[PageNumber | None], inexact: bool
) -> PageNumber | None:
    """On a page with no numbered neighbours, a number by itself in the margin, or one that is called a page."""
    # OCR reads specks as digits, so in a scan of several pages a true number has company.
    lonely = not any(numbers[max(page - 1, 0) : page + 2]) and not (inexact and len(numbers) > REACH)
    for number in sorted(found, key=lambda number: not number.alone):
        named = number.alone and (any(map(str.isalpha, number.rest)) or DASHED.fullmatch(number.rest))
        apart = number.alone or number.rest.startswith("#\t") or number.rest.endswith("\t#")
        plain = number.text.isdecimal() and int(number.text) <= LARGEST_ALONE
        if named or (lonely and apart and plain and number.line.in_margin and not number.line.depth):
            return number
    return None
