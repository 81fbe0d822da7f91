"""What stands at and between places in a page's body, which is its text without running heads and overlays."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from pdfassay.anchors.records import Place
from pdfassay.arrays import Span
from pdfassay.page.model import OVERLAYS, Damage, Reading, Role
from pdfassay.page.served import ServedPage
from pdfassay.text.sentences import is_open

Pages = Mapping[int, ServedPage]

BODY = frozenset(Role) - OVERLAYS - {Role.FURNITURE}
# A line of running prose has at least this many words. Headings mostly have fewer.
_PROSE_WORDS = 6


def spans_of(reading: Reading, roles: Collection[Role], start: int = 0, end: int | None = None) -> list[Span]:
    """The runs of blocks that have one of these roles, within a span."""
    end = len(reading.text) if end is None else end
    runs = (list(blocks) for wanted, blocks in groupby(reading.blocks, lambda block: block.role in roles) if wanted)
    spans = (reading.span_of_lines(blocks[0].first_line, blocks[-1].last_line) for blocks in runs)
    return [(max(low, start), min(high, end)) for low, high in spans if max(low, start) < min(high, end)]


def body_text(page: ServedPage, start: int = 0, end: int | None = None) -> str:
    return "\n".join(page.reading.text[low:high] for low, high in spans_of(page.reading, BODY, start, end))


def text_at(places: list[Place], pages: Pages) -> str:
    return "\n".join(pages[page].reading.text[start:end] for page, start, end in places)


def damage_under(places: Iterable[Place], pages: Pages) -> list[Damage]:
    return [damage for page, start, end in places for _, damage in pages[page].damage_in(start, end)]


def places_between(before: Place, after: Place, pages: Pages, roles: Collection[Role] = BODY) -> list[Place]:
    """What stands between two places, in blocks of these roles."""
    return [
        Place(n, *span)
        for n in range(before.page, after.page + 1)
        for span in spans_of(
            pages[n].reading, roles, before.end if n == before.page else 0, after.start if n == after.page else None
        )
    ]


def is_prose(reading: Reading, line: int) -> bool:
    return len(reading.lines[line - 1].split()) >= _PROSE_WORDS and not reading.is_row(line)


def opens_in_lower_case(reading: Reading, line: int) -> bool:
    return reading.lines[line - 1].lstrip()[:1].islower()


def runs_on(page: Reading, following: Reading) -> bool:
    """Whether a sentence goes on from the body of one page into that of the next."""
    ours, theirs = page.lines_of(*BODY), following.lines_of(*BODY)
    if not ours or not theirs or not is_open(last := page.lines[ours[-1] - 1]):
        return False
    goes_on = opens_in_lower_case(following, theirs[0]) and not following.is_row(theirs[0])
    return goes_on or (is_prose(page, ours[-1]) and last.split()[-1].rstrip(",").islower())
