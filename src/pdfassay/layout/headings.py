"""Telling headings from text, and giving them levels through a document."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pdfassay.layout.lines import WORD, Line
from pdfassay.text.sentences import is_open

MOST_CHARACTERS = 160
TITLE_SIZE = 1.4  # times the text's; in such type it may have twice as many
PLAIN_CHARACTERS = 70  # for a heading that is set in the type of the text
DEEPEST = 6

_NUMBER = re.compile(
    r"(?:(?P<parts>(?:[1-9]\d?|[A-Z](?=\.\d))(?:\.\d{1,2})*)\.?|[IVX]{1,5}\.)\s+(?=[\"“(]?[^\W\d_a-z])"
    r"|(?i:chapter|part|appendix|annex|section|item)\s+(?:\d{1,2}|[A-Z]|[IVX]+)\b(?![.-]\d)"
)
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
# An entry in a table of contents, a formula, an address on the web, or the end of a clause.
_NO_HEADING = re.compile(r"\.{4}|(?:\. ){3}|…|\s\s\d+$|[=@]|://|www\.|[,;]$")


class Style(NamedTuple):
    """How a heading is set. The more prominent of two styles is the greater."""

    size: int  # in tenths of the text's size
    capitals: bool
    bold: bool


class Heading(NamedTuple):
    style: Style
    depth: int  # how many parts its number has, or 0 without a number


def as_heading(lines: list[Line], body_size: float, tolerance: float, before_prose: bool) -> Heading | None:
    """The heading that these lines are, if any. Without larger or bold type, it takes two lesser signs."""
    room = 2 if lines[0].size > TITLE_SIZE * body_size else 1
    if lines[0].text[0].islower() or lines[0].is_turned:
        return None
    text = " ".join([line.text for line in lines])
    if len(text) > room * MOST_CHARACTERS or not WORD.search(text) or _NO_HEADING.search(text):
        return None
    number = _NUMBER.match(text)
    title = text[number.end() :] if number else text
    size = min([line.size for line in lines]) / body_size
    if 2 * sum(map(str.isalpha, title)) < len(title) or not (text[0].isalnum() or text[0] in "\"“'‘"):
        return None
    larger, bold, capitals = size > 1 + tolerance, all(line.bold for line in lines), text.isupper()
    smaller = size < 1 - 2 * tolerance
    depth = _depth(number) if number else 0
    titled = capitals or all(word[0].isupper() for word in _LONG_WORD.findall(text))
    if larger or bold:
        found = (is_open(text) or titled or depth > 0) and (before_prose or not smaller)
    else:
        signs = capitals + titled + before_prose + 2 * bool(number and "." in (number["parts"] or ""))
        short = len(text) <= PLAIN_CHARACTERS * (1 + (capitals or depth > 1))
        placed = before_prose or (depth > 0 and not smaller)
        found = signs >= (2 if is_open(text) else 4) and short and placed and ": " not in title[2:]
    return Heading(Style(round(10 * size) if larger else 10, capitals, bold), depth) if found else None


def _depth(number: re.Match[str]) -> int:
    """`4.0` is a chapter, as `4` is."""
    return number["parts"].removesuffix(".0").count(".") + 1 if number["parts"] else 1


def heading_levels(headings: Sequence[Heading]) -> list[int]:
    """A level for each of a document's headings, in order.

    A number gives the level. A heading without one takes the level of numbered headings in its style, or else stands
    one level under the last heading that is more prominent.
    """
    depths: defaultdict[Style, Counter[int]] = defaultdict(Counter)
    for style, depth in headings:
        depths[style][depth] += 1
    levels = []
    path: list[tuple[Heading, int]] = []  # the open sections, with their levels
    for heading in headings:
        counts = depths[heading.style]
        # A style that is used once, as on a title page, opens no section.
        while (
            path
            and not path[-1][0].depth
            and (path[-1][0].style <= heading.style or depths[path[-1][0].style].total() == 1)
        ):
            path.pop()
        numbered = [depth for depth, _ in counts.most_common() if depth]
        if heading.depth:
            level = heading.depth
        elif len(numbered) == 1 and counts[numbered[0]] >= counts[0]:
            level = numbered[0]
        else:
            while path and path[-1][0].style < heading.style:
                path.pop()
            level = path[-1][1] + 1 if path else 1
        path = [*(entry for entry in path if entry[1] < level), (heading, level)]
        levels.append(min(level, DEEPEST))
    return levels
