"""Which page each part of a conversion is from. Page marks are believed unless the content contradicts them."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from pdfassay.audit.settings import AuditSettings
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.carry_over import move_strays
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.markup import ROW_END, displayed, plain_text
from pdfassay.inputs.conversions.page_starts import split_into_pages
from pdfassay.page.model import Reading
from pdfassay.text.alignment import align
from pdfassay.text.keyed import KeyedText, keyed_text
from pdfassay.text.shingles import ShingleIndex
from pdfassay.text.tiling import Tiling

# Share of a page's shingles that a section must hold to claim it against the marks.
_CLAIM = 0.3
# Page marks allowed beyond ten for each page. A model in a loop can write millions.
_SPARE_SECTIONS = 10_000
_LINE_END = re.compile(f"{ROW_END}\n?|\n")


class AlignedPage(NamedTuple):
    """One page of a conversion, matched with the PDF's."""

    number: int
    converted: ConvertedPage
    tiling: Tiling


def markdown_by_page(
    text: str, suffix: str, readings: Sequence[Reading], settings: AuditSettings | None = None
) -> dict[int, str]:
    """A conversion file as plain text per page, with ` | ` between cells. `readings` has one entry for each page.

    Raises InputError where the file cannot be read.
    """
    settings = settings or AuditSettings()
    sections = read_sections(text, suffix, settings.max_markdown_nesting, len(readings))
    shingles = ShingleIndex([keyed_text(reading.text, reading.cells) for reading in readings])
    unread = {number for number, reading in enumerate(readings, 1) if not reading.text.strip()}
    return {
        page.number: "\n".join(map(displayed, _LINE_END.split(page.converted.keyed.text))).strip()
        for page in align_pages(plain_sections(sections, len(readings), settings), shingles, unread)
        if page.number <= len(readings) and page.converted.keyed.key
    }


def plain_sections(
    sections: list[Section], pages: int, settings: AuditSettings
) -> list[tuple[int | None, ConvertedPage]]:
    """Each section without its markup, with the page that its mark names. Raises InputError past a limit."""
    if len(sections) > _SPARE_SECTIONS + 10 * pages:
        raise InputError(f"it has {len(sections)} page marks, and the PDF has {pages} pages")
    plain = [plain_text(section.text, settings.max_markdown_nesting) for section in sections]
    if sum(len(one.text) for one in plain) > (limit := settings.max_markdown_characters):
        raise InputError(f"it holds more than {limit} characters of text (max_markdown_characters)")
    return [
        (section.page, ConvertedPage([Section(one.text, section.first_line)], one.asides))
        for section, one in zip(sections, plain, strict=True)
    ]


def align_pages(
    sections: list[tuple[int | None, ConvertedPage]], shingles: ShingleIndex, unread: Container[int]
) -> Iterator[AlignedPage]:
    """Every page of the PDF, and any further one that a mark names. `unread` pages have no text to go by."""
    assigned, count = _assign_pages(sections, shingles, unread), len(shingles.pages)
    last = None
    for number in sorted({*assigned, *range(1, count + 1)}):
        source = shingles.pages[number - 1] if number <= count else keyed_text("")
        page = _aligned(number, source, assigned.pop(number, ConvertedPage()))
        if last:
            last, page = _carry_over(last, page, forward=True)
            page, last = _carry_over(page, last, forward=False)
            yield last
        last = page
    if last:
        yield last


def _aligned(number: int, source: KeyedText, converted: ConvertedPage) -> AlignedPage:
    return AlignedPage(number, converted, align(source, converted.keyed, converted.formulas))


def _carry_over(here: AlignedPage, there: AlignedPage, forward: bool) -> tuple[AlignedPage, AlignedPage]:
    """Both pages, once `there` has been given the text of its own that stood on `here`."""
    moved = move_strays(here.converted, here.tiling, there.converted, there.tiling, forward)
    if moved is None:
        return here, there
    return _aligned(here.number, here.tiling.source, moved[0]), _aligned(there.number, there.tiling.source, moved[1])


def _assign_pages(
    sections: list[tuple[int | None, ConvertedPage]], shingles: ShingleIndex, unread: Container[int]
) -> dict[int, ConvertedPage]:
    labels, texts = [label for label, _ in sections], [text for _, text in sections]
    hits = [shingles.find(text.keyed.key) for text in texts]
    votes = [Counter(shingles.page_of(places).tolist()) for _, places in hits]
    pages = _pages_of_sections(labels, votes, shingles)
    assigned: dict[int, ConvertedPage] = {}
    for text, label, (at, places), numbers in zip(texts, labels, hits, pages, strict=True):
        parts = [text] if len(numbers) == 1 else split_into_pages(text, numbers, at, places, shingles, unread)
        for number, part in zip(numbers, parts, strict=True):
            part.reassigned = numbers != [label]
            if earlier := assigned.get(number):
                part = ConvertedPage(
                    earlier.pieces + part.pieces, earlier.asides + part.asides, earlier.reassigned or part.reassigned
                )
            assigned[number] = part
    return assigned


def _pages_of_sections(labels: list[int | None], votes: list[Counter[int]], shingles: ShingleIndex) -> list[list[int]]:
    count = len(shingles.pages)
    if labels == [None]:
        return [list(range(1, max(count, 1) + 1))]
    best: dict[int, tuple[int, int]] = {}  # for each page, the weight and the index of the section that holds it
    for index, vote in enumerate(votes):
        for page, hits in vote.items():
            own = labels[index] == page
            if own or hits >= max(3, _CLAIM * shingles.per_page[page]):
                best[page] = max(best.get(page, (0, 0)), (hits * (3 if own else 1), index))
    pages: list[list[int]] = [[] for _ in labels]
    for page, (_, index) in sorted(best.items()):
        pages[index].append(page)
    taken = set(best)
    shift = next((held[0] - label for held, label in zip(pages, labels, strict=True) if held and label is not None), 0)
    last = 0
    for held, label, vote in zip(pages, labels, votes, strict=True):
        if held and label is not None:
            shift = held[-1] - label
        elif not held:
            expected = max(1, last + (last + 1 not in taken and last < count) if label is None else label + shift)
            elsewhere = vote and (expected in taken or expected > count) and expected not in vote
            held.append(vote.most_common(1)[0][0] if elsewhere else expected)
            taken.add(held[0])
        last = held[-1]
    _add_unclaimed(pages, count)
    return [sorted(held) for held in pages]


def _add_unclaimed(pages: list[list[int]], count: int) -> None:
    """A page that no section claims may follow a mark that went missing, so it joins the section before it."""
    holder = {page: held for held in pages for page in held}
    for page in range(1, count + 1) if holder else ():
        if page not in holder:
            holder[page] = holder[page - 1 if page > 1 else min(holder)]
            holder[page].append(page)
