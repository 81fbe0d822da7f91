"""Where a sentence goes on after footnotes, a figure or an unrecognised running head have interrupted it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, pairwise

from pdfassay.anchors.body import body_ranges, is_open, is_prose, line_starts
from pdfassay.anchors.records import Place
from pdfassay.anchors.stream import Stream, Stretch
from pdfassay.page.served import ServedPage

# Running heads stand within this many lines of a page's edge.
_HEAD_LINES = 5
# Full-page figures and tables that a sentence may be carried past.
MOST_PAGES_BETWEEN = 3
# Ways to end or resume on one page. The nearest to the edge are tried.
_MOST_CUTS = 8

Cut = list[Stretch]  # part of a page's body


class Seams:
    def __init__(self, pages: Mapping[int, ServedPage]) -> None:
        self._pages = pages
        self._cuts: dict[tuple[int, bool], list[Cut]] = {}

    def streams(self, page: int, needle: str) -> Iterator[Stream]:
        """Streams that start on the page, and hold the bare string across a joint."""
        for ending, openings in (*self._within(page), *self._onwards(page)) if page in self._pages else ():
            tail = _bare(ending)[-len(needle) :]
            rests = tuple(needle[len(tail) - at :] for at in range(len(tail)) if needle.startswith(tail[at:]))
            for opening in openings if rests else ():
                if _bare(opening).startswith(rests):
                    yield Stream([*ending, *opening])

    def _within(self, page: int) -> Iterator[tuple[Cut, Iterable[Cut]]]:
        """Prose that breaks off goes on at the next block that opens in lower case, as below a figure."""
        broken_off: list[Place] = []
        for line, following in pairwise(self._lines(page)):
            if following.start > line.end + 1:
                if not self._text(following)[0].islower():
                    broken_off += [line] if is_open(self._text(line)) and is_prose(self._text(line)) else []
                    continue
                for last in broken_off[-_MOST_CUTS:]:
                    yield self._body(page, 0, last.end), [self._body(page, following.start)]
                broken_off = []

    def _onwards(self, page: int) -> Iterator[tuple[Cut, Iterable[Cut]]]:
        for ending in self._cut(page, at_foot=True):
            yield ending, self._openings(page, ending)

    def _openings(self, page: int, ending: Cut) -> Iterator[Cut]:
        for following in range(page + 1, page + 2 + MOST_PAGES_BETWEEN):
            if following not in self._pages:
                break
            yield from self._cut(following, at_foot=False)
            if not self._may_be_passed(following, ending):
                break

    def _may_be_passed(self, page: int, ending: Cut) -> bool:
        first_lines = self._lines(page)[:1]
        return self._pages[page].figure_page or (
            is_open(ending[-1].text) and not any(self._text(line)[0].islower() for line in first_lines)
        )

    def _cut(self, page: int, at_foot: bool) -> list[Cut]:
        """The page's body, without more and more of what stands at one edge."""
        if (page, at_foot) not in self._cuts:
            lines = self._lines(page)
            edges = islice(self._edges(lines[::-1] if at_foot else lines, at_foot), _MOST_CUTS)
            cuts = [self._body(page, 0, line.end) if at_foot else self._body(page, line.start) for line in edges]
            self._cuts[page, at_foot] = cuts
        return self._cuts[page, at_foot]

    def _body(self, page: int, start: int, end: int | None = None) -> Cut:
        served = self._pages[page]
        return [Stretch.of(page, served.reading.text, *extent) for extent in body_ranges(served, start, end)]

    def _edges(self, inwards: list[Place], at_foot: bool) -> Iterator[Place]:
        """Lines that the running text may stop or resume at. Nothing that could continue a sentence is passed."""
        only_heads = True
        for index, line in enumerate(inwards):
            text, outer = self._text(line), inwards[index - 1]
            if only_heads:
                yield line
            elif at_foot:
                if outer.start > line.end + 1 and is_open(text) and not self._text(outer)[0].islower():
                    yield line
            elif line.start > outer.end + 1:
                yield line
            only_heads = only_heads and index < _HEAD_LINES and self._repeats[_pattern(text)] > 1
            if not at_foot and not only_heads and text[0].islower() and index == 0:
                return

    def _lines(self, page: int) -> list[Place]:
        served = self._pages[page]
        starts = line_starts(served.reading.text)
        numbers = (number for number in range(1, len(starts)) if number not in served.furniture)
        return [line for n in numbers if self._text(line := Place(page, starts[n - 1], starts[n] - 1))]

    def _text(self, line: Place) -> str:
        return self._pages[line.page].reading.text[line.start : line.end].strip()

    @cached_property
    def _repeats(self) -> Counter[str]:
        """On how many pages each line stands near an edge, its numbers aside."""
        counts: Counter[str] = Counter()
        for page in self._pages.values():
            lines = list(filter(str.strip, page.reading.text.split("\n")))
            counts.update({_pattern(line) for line in lines[:_HEAD_LINES] + lines[-_HEAD_LINES:]})
        return counts


def _bare(cut: Cut) -> str:
    return "".join(stretch.bare for stretch in cut)


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", "".join(line.split()))
