"""A page's body without its running heads, and whether a sentence runs on from one page to the next."""

import re
from collections.abc import Iterator
from itertools import accumulate

from pdfassay.anchors.records import Place
from pdfassay.page.model import Damage
from pdfassay.page.served import ServedPage

_CLOSERS = "\"')]”’»"
# A stop followed by a capital, or a blank line. `Dr. Smith` splits too, which only makes a sentence shorter.
SENTENCE_END = re.compile(r"[.!?。\n](?:(?<=\n)[^\S\n]*\n|(?<!\n)[\"')\]”’»]*\s+(?=[^\sa-z\d]))")
# A line of running prose has at least this many words. Headings and table cells mostly have fewer.
_PROSE_WORDS = 6


def line_starts(text: str) -> list[int]:
    """Line N, from 1, is text[starts[N - 1] : starts[N] - 1]."""
    return [0, *accumulate([len(line) + 1 for line in text.split("\n")])]


def runs(page: ServedPage) -> Iterator[tuple[int, int, bool]]:
    """The page as ranges of whole lines, each with whether it is furniture."""
    text, done = page.reading.text, 0
    starts = line_starts(text) if page.furniture else []
    for line in sorted(set(page.furniture)):
        yield done, starts[line - 1], False
        done = min(starts[line], len(text))
        yield starts[line - 1], done, True
    yield done, len(text), False


def body_ranges(page: ServedPage, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    end = len(page.reading.text) if end is None else end
    clipped = ((max(low, start), min(high, end)) for low, high, furniture in runs(page) if not furniture)
    return [(low, high) for low, high in clipped if low < high]


def body_text(page: ServedPage, start: int = 0, end: int | None = None) -> str:
    return "".join(page.reading.text[low:high] for low, high in body_ranges(page, start, end))


def edge_lines(page: ServedPage) -> tuple[str, str] | None:
    """The first and last lines of the body."""
    lines = page.reading.text.split("\n")
    for number in page.furniture:
        lines[number - 1] = ""
    first = next(filter(str.strip, lines), None)
    return None if first is None else (first.strip(), next(filter(str.strip, reversed(lines))).strip())


def is_open(line: str) -> bool:
    """Whether the line stops in the middle of a sentence."""
    return not line.rstrip().rstrip(_CLOSERS).endswith((".", "!", "?", ":", "。"))


def is_prose(line: str) -> bool:
    return len(line.split()) >= _PROSE_WORDS and "   " not in line


def runs_on(last_line: str, next_line: str) -> bool:
    """Whether a sentence goes on from a page's last line into the next page's first."""
    if not is_open(last_line):
        return False
    goes_on = next_line[0].islower() and "   " not in next_line
    return goes_on or (is_prose(last_line) and last_line.split()[-1].rstrip(",").islower())


def damaged_ranges(page: ServedPage, kinds: frozenset[str]) -> Iterator[tuple[Place, Damage]]:
    starts = None
    for damage in page.damage:
        if damage.kind not in kinds:
            continue
        if damage.start is not None and damage.end is not None:
            yield Place(page.page, damage.start, damage.end), damage
        elif damage.first_line is not None:
            starts = starts or line_starts(page.reading.text)
            last = damage.last_line or damage.first_line
            yield Place(page.page, starts[damage.first_line - 1], starts[last] - 1), damage
