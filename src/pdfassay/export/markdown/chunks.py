"""Cutting a document into chunks along its structure. Trusted and doubtful text never share a chunk."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pdfassay.arrays import Span
from pdfassay.export.markdown.passages import Passage, join_passages, write_block
from pdfassay.export.markdown.records import Chunk, PageBox
from pdfassay.export.markdown.tables import Rows, WrittenTable
from pdfassay.page.model import Block, Role
from pdfassay.page.reasons import Reason, Unchecked
from pdfassay.page.unchecked import unchecked_in
from pdfassay.text.sentences import SENTENCE_END, is_open

_SPACE = re.compile(r"(?<![-\xad\d])\s+(?=\S)")  # not inside a broken word, nor between a number and its unit


class _Unit(NamedTuple):
    """What is never cut: a passage that fits, part of a longer one, or rows of a table with its headings."""

    role: Role
    markdown: str
    pages: list[int]
    boxes: list[PageBox]
    reasons: list[Reason]
    unchecked: list[Unchecked]
    goes_on: bool = False  # its first sentence began in the unit before


@dataclass(slots=True)
class _Section:
    headings: list[str]
    lead: list[_Unit]  # the headings that open it
    units: list[_Unit]


def cut_into_chunks(document: str, passages: Sequence[Passage], size: int) -> list[Chunk]:
    """Only a table row that does not fit with its headings, or a heading with its first passage, passes `size`."""
    chunks: list[Chunk] = []
    on_page: Counter[int] = Counter()
    for section in _sections(passages, size):
        for units in _packed(section, size):
            pages = [page for unit in units for page in unit.pages]
            on_page[min(pages)] += 1
            reasons = list(dict.fromkeys(reason for unit in units for reason in unit.reasons))
            chunks.append(
                Chunk(
                    f"{document}#{min(pages)}.{on_page[min(pages)]}",
                    document,
                    min(pages),
                    max(pages),
                    section.headings,
                    _joined(units),
                    not reasons,
                    reasons,
                    [box for unit in units for box in unit.boxes],
                    sorted({kind for unit in units for kind in unit.unchecked}),
                )
            )
    return chunks


def _sections(passages: Sequence[Passage], size: int) -> Iterator[_Section]:
    section, path = _Section([], [], []), list[tuple[int, str]]()
    notes: list[_Unit] = []  # footnotes, which wait for the end of a sentence that runs past them
    previous: Passage | None = None
    table_lead: list[_Unit] = []
    for passage in passages:
        if passage.role == Role.FOOTNOTE:
            notes += _text_units(passage, passage.span, size)
            continue
        goes_on = previous is not None and _runs_on(previous, passage)
        if not goes_on:
            section.units, notes = section.units + notes, []
        # A heading from a quarantined page would pass into the trusted chunks after it.
        if passage.role == Role.HEADING and not passage.page.score.quarantined:
            if section.units:
                yield section
            path = [
                *(one for one in path if one[0] < passage.level),
                (passage.level, passage.markdown.partition(" ")[2]),
            ]
            lead = [*([] if section.units else section.lead), _unit(passage, passage.markdown, [passage.span])]
            section = _Section([text for _, text in path], lead, [])
        elif passage.table and passage.written:
            head = _unit(passage, passage.written.head.markdown, passage.written.head.spans)
            if previous and previous.role == Role.CAPTION and section.units and len(previous.markdown) < size // 2:
                table_lead = [section.units.pop(), head]
            elif not (passage.table.continues and table_lead):
                table_lead = [head]
            elif passage.table.heading_rows or table_lead[-1].markdown[0] != head.markdown[0]:
                table_lead = [*table_lead[:-1], head]
            section.units += _table_units(passage, passage.written, table_lead, size)
        else:
            first, *rest = _text_units(passage, passage.span, size)
            section.units += [first._replace(goes_on=goes_on), *rest]
        previous = passage
    section.units += notes
    if section.lead or section.units:
        yield section


def _runs_on(before: Passage, after: Passage) -> bool:
    """Whether a paragraph was only broken by the end of a column or a page."""
    return before.role == after.role == Role.PARAGRAPH and is_open(before.text) and after.markdown[:1].islower()


def _text_units(passage: Passage, span: Span, size: int) -> list[_Unit]:
    """A long passage is halved until its parts fit: between sentences if it can be, and otherwise between words."""
    if span == passage.span:
        markdown = passage.markdown
    else:
        role = Role.PARAGRAPH if passage.role == Role.LIST and span[0] > passage.span[0] else passage.role
        markdown = write_block(passage.inline, Block(0, 0, role, passage.level), span)
    if len(markdown) <= size or span[1] - span[0] < 2:
        return [_unit(passage, markdown, [span])]
    text, (start, end) = passage.page.reading.text, span
    middle, reach = (start + end) // 2, (end - start) // 3
    cuts = (
        [found.end() for found in pattern.finditer(text, middle - reach, middle + reach)]
        for pattern in (SENTENCE_END, _SPACE)
    )
    cut = min(next(filter(None, cuts), [middle]), key=lambda at: abs(at - middle))
    halves = ((start, start + len(text[start:cut].rstrip())), (end - len(text[cut:end].lstrip()), end))
    return [unit for half in halves if half[0] < half[1] for unit in _text_units(passage, half, size)]


def _table_units(passage: Passage, written: WrittenTable, lead: list[_Unit], size: int) -> Iterator[_Unit]:
    """Runs of rows that fit and are alike in trust, each under the table's caption and headings."""
    opening = "\n\n".join(unit.markdown for unit in lead)
    runs: list[list[Rows]] = [[]]
    length, doubtful = len(opening + written.foot), False
    for rows in written.body:
        was_doubtful, doubtful = doubtful, bool(passage.inline.trust.reasons(rows.spans))
        length += len(rows.markdown) + 1
        if runs[-1] and (length > size or doubtful != was_doubtful):
            runs.append([])
            length = len(opening + written.foot) + len(rows.markdown) + 1
        runs[-1].append(rows)
    for run in runs:
        markdown = "\n".join([opening, *(rows.markdown for rows in run)]) + written.foot
        own = _unit(passage, markdown, [span for rows in run for span in rows.spans])
        yield own._replace(
            pages=[*(page for unit in lead for page in unit.pages), *own.pages],
            boxes=[*(box for unit in lead for box in unit.boxes), *own.boxes],
            reasons=[*(reason for unit in lead for reason in unit.reasons), *own.reasons],
            unchecked=[*(kind for unit in lead for kind in unit.unchecked), *own.unchecked],
        )


def _unit(passage: Passage, markdown: str, spans: list[Span]) -> _Unit:
    page, reading = passage.page, passage.page.reading
    box = None
    if spans:
        start, end = min(spans)[0], max(spans)[1]
        lines = reading.line_at(start), reading.line_at(end)
        box = (
            reading.box_of_lines(*lines)
            if reading.span_of_lines(*lines) == (start, end)
            else reading.box_of(start, end)
        )
    boxes = [PageBox(page.page, *box)] if box else []
    reasons = passage.inline.trust.reasons(spans)
    return _Unit(passage.role, markdown, [page.page], boxes, reasons, unchecked_in(page, spans))


def _packed(section: _Section, size: int) -> Iterator[list[_Unit]]:
    """The section's units in runs that fit. Its headings stay with the first, and so does the rest of a sentence."""
    run = list(section.lead)
    length = sum(len(unit.markdown) + 2 for unit in run)
    for index, unit in enumerate(section.units):
        following = section.units[index + 1 : index + 2]
        needed = len(unit.markdown) + sum(len(one.markdown) + 1 for one in following if one.goes_on)
        fits = length + (needed if needed <= size else len(unit.markdown)) <= size
        if index and not (fits and bool(unit.reasons) == any(one.reasons for one in run)):
            yield run
            run, length = [], 0
        run.append(unit)
        length += len(unit.markdown) + 2
    yield run


def _joined(units: Iterable[_Unit]) -> str:
    parts: list[tuple[Role, str]] = []
    for unit in units:
        if unit.goes_on and parts:
            role, before = parts.pop()
            parts.append((role, before + ("" if before.endswith("-") else " ") + unit.markdown))
        else:
            # An item that is indented would be code at the start of a chunk.
            parts.append((unit.role, unit.markdown if parts else unit.markdown.lstrip()))
    return join_passages(parts)
