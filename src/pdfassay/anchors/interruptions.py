"""Where a sentence goes on after footnotes, a figure or a line in the margin have interrupted it."""

from collections.abc import Iterator
from itertools import islice, pairwise

from pdfassay.anchors.body import BODY, Pages, is_prose, opens_in_lower_case, spans_of
from pdfassay.anchors.joined_text import JoinedText, Run
from pdfassay.page.model import Reading, Role
from pdfassay.page.served import ServedPage
from pdfassay.text.sentences import is_open

# Full-page figures and tables that a sentence may be carried past.
MOST_PAGES_BETWEEN = 3
# Ways to stop or resume on one page. The nearest to the edge are tried.
_MOST_WAYS = 8


def rejoined(pages: Pages, number: int, key: str) -> Iterator[JoinedText]:
    """Texts that start on a page and leave out an interruption, and that hold the key across the joint."""
    page = pages[number]
    for stop, resumptions in (*_within(page), *_onwards(pages, page)):
        ending = _body(page, 0, page.reading.span_of_lines(stop)[1])
        tail = _key(ending)[-len(key) :]
        rests = tuple(key[len(tail) - at :] for at in range(len(tail)) if key.startswith(tail[at:]))
        for following, line in resumptions if rests else ():
            opening = _body(following, following.reading.line_starts[line - 1])
            if _key(opening).startswith(rests):
                yield JoinedText([*ending, *opening])


Joints = Iterator[tuple[int, list[tuple[ServedPage, int]]]]  # a line to stop at, and the lines that may follow it


def _within(page: ServedPage) -> Joints:
    """Prose that breaks off goes on at the next block that opens in lower case, as below a figure."""
    reading, broken_off = page.reading, list[int]()
    for line, following in pairwise(_filled_lines(reading)):
        if following == line + 1:
            continue
        if opens_in_lower_case(reading, following):
            yield from ((stop, [(page, following)]) for stop in broken_off[-_MOST_WAYS:])
            broken_off = []
        elif is_open(reading.lines[line - 1]) and is_prose(reading, line):
            broken_off.append(line)


def _onwards(pages: Pages, page: ServedPage) -> Joints:
    for stop in islice(_edge_lines(page.reading, at_foot=True), _MOST_WAYS):
        resumptions = []
        for number in range(page.page + 1, page.page + 2 + MOST_PAGES_BETWEEN):
            if not (following := pages.get(number)):
                break
            lines = list(islice(_edge_lines(following.reading, at_foot=False), _MOST_WAYS))
            resumptions += [(following, line) for line in lines]
            continues = bool(lines) and opens_in_lower_case(following.reading, lines[0])
            if not following.figure_page and (continues or not is_open(page.reading.lines[stop - 1])):
                break
        yield stop, resumptions


def _edge_lines(reading: Reading, at_foot: bool) -> Iterator[int]:
    """Lines that running text may stop or resume at, from the edge inwards. None that could continue it is passed."""
    lines = _filled_lines(reading)[:: -1 if at_foot else 1]
    in_margin = True
    for outer, line in pairwise(lines[:1] + lines):
        set_off = abs(line - outer) > 1
        breaks_off = is_open(reading.lines[line - 1]) and not opens_in_lower_case(reading, outer)
        if in_margin or (set_off and (breaks_off or not at_foot)):
            yield line
        continues = opens_in_lower_case(reading, line)
        if continues and in_margin and not at_foot:
            return
        in_margin = in_margin and reading.role_of(line) == Role.MARGINAL and not continues


def _filled_lines(reading: Reading) -> list[int]:
    return [line for line in reading.lines_of(*BODY) if reading.lines[line - 1].strip()]


def _body(page: ServedPage, start: int, end: int | None = None) -> list[Run]:
    return [Run.of(page, *span) for span in spans_of(page.reading, BODY, start, end)]


def _key(runs: list[Run]) -> str:
    return "".join(run.key for run in runs)
