"""Giving each block of a document its role: heading, paragraph, list item, footnote or the labels of a figure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pdfassay.layout.figures import Part, mark_figures
from pdfassay.layout.formulas import split_formulas
from pdfassay.layout.headings import Heading, as_heading, heading_levels
from pdfassay.layout.lines import Line, place_lines
from pdfassay.layout.paragraphs import INDENT, NOTE_SIGN, continues, is_note, list_marker, split_paragraphs
from pdfassay.layout.pieces import SAME_SIZE
from pdfassay.page.model import OVERLAYS, Block, Reading, Role, Surface

OCR_TOLERANCE = 0.3  # share by which one size of type seems to vary from line to line
FEWEST_PROSE_LINES = 4  # that show the size of a page's text
MANY_PAGES = 5  # in a shorter document a running head need not repeat, and cannot be told from a heading
FOOT = 0.6  # share of the page's height, below which footnotes stand

_TEXT = (Role.PARAGRAPH, Role.MARGINAL)
_OUTSIDE_TEXT = OVERLAYS | {Role.FURNITURE}


class Sheet(NamedTuple):
    """What is known of a page before its roles are."""

    reading: Reading
    surface: Surface | None
    exact: bool  # its boxes are those of typeset text
    figure_page: bool


def assign_roles(sheets: Sequence[Sheet]) -> list[Reading]:
    """The readings of a document, with a block for each paragraph and list item, and with levels."""
    measured = [place_lines(sheet.reading, sheet.exact) for sheet in sheets]
    sizes = [_text_size(lines.values()) for lines in measured]
    # OCR and text layers measure type differently.
    known: dict[tuple[str, bool], list[float]] = {}
    for sheet, size in zip(sheets, sizes, strict=True):
        known.setdefault((sheet.reading.source, sheet.exact), []).extend([size] if size else [])
    usual = {kind: sorted(found)[len(found) // 2] for kind, found in known.items() if found}

    pages = []
    headings: list[tuple[Part, Heading]] = []
    for sheet, lines, size in zip(sheets, measured, sizes, strict=True):
        tolerance = SAME_SIZE if sheet.exact else OCR_TOLERANCE
        parts = _parts(sheet.reading, lines, tolerance)
        pages.append(parts)
        if text := [part for part in parts if part.role not in _OUTSIDE_TEXT]:
            body_size = max(size, usual.get((sheet.reading.source, sheet.exact), 0)) or _median_size(lines.values())
            _mark_footnotes(text, sheet.surface, size or body_size)
            mark_figures(text, sheet.surface, sheet.figure_page, (1 - 2 * tolerance) * body_size)
            headings += _mark_headings(text, body_size, tolerance, len(sheets) >= MANY_PAGES)
            _mark_lists(text)
    for (part, _), level in zip(headings, heading_levels([heading for _, heading in headings]), strict=True):
        part.level = level
    return [sheet.reading.with_blocks(_blocks(parts)) for sheet, parts in zip(sheets, pages, strict=True)]


def _text_size(lines: Iterable[Line]) -> float:
    """The size of a page's prose, or 0 if it has too little. Notes may fill half of the page."""
    sizes = sorted([line.size for line in lines if line.is_long])
    return sizes[len(sizes) * 2 // 3] if len(sizes) >= FEWEST_PROSE_LINES else 0.0


def _median_size(lines: Iterable[Line]) -> float:
    sizes = sorted([line.size for line in lines for _ in line.text.split()])
    return sizes[len(sizes) // 2]


def _parts(reading: Reading, lines: dict[int, Line], tolerance: float) -> list[Part]:
    parts: list[Part] = []
    for first, last, role, _ in reading.blocks:
        own = [lines[number] for number in range(first, last + 1) if number in lines]
        if not own:
            continue
        if role not in _TEXT:
            parts.append(Part(own, role))
            continue
        for run, is_formula in split_formulas(own):
            if is_formula:
                parts.append(Part(run, Role.FORMULA if role == Role.PARAGRAPH else role))
                continue
            paragraphs = split_paragraphs(run, tolerance)
            if parts and parts[-1].role == Role.PARAGRAPH and continues(parts[-1].lines, run[0], tolerance):
                parts[-1].lines += paragraphs.pop(0)
            parts += [Part(paragraph, role) for paragraph in paragraphs]
    return parts


def _mark_footnotes(parts: list[Part], surface: Surface | None, body_size: float) -> None:
    """A note opens with its mark. It is in small print under a table or under the text, or has a sign for a mark."""
    for index, part in enumerate(parts):
        first = part.lines[0]
        if part.role != Role.PARAGRAPH or not is_note(first.text):
            continue
        above = parts[index - 1].role if index else None
        small = first.size < (1 - SAME_SIZE) * body_size
        at_foot = (surface is None or first.middle > FOOT * surface.height) and not any(
            other.lines[0].middle > first.middle
            and other.lines[0].left < first.right
            and other.lines[0].is_long
            and other.lines[0].size >= (1 - SAME_SIZE) * body_size
            and not NOTE_SIGN.match(other.lines[0].text)
            for other in parts[index + 1 :]
        )
        signed = NOTE_SIGN.match(first.text) and (small or not list_marker(first.text) or above == Role.TABLE)
        placed = at_foot or above in (Role.TABLE, Role.FOOTNOTE)
        if placed and (signed or (small and first.text.count(" ") > 2)):
            part.role = Role.FOOTNOTE


def _mark_headings(parts: list[Part], size: float, tolerance: float, in_margins: bool) -> list[tuple[Part, Heading]]:
    """From the foot of the page up, since a heading may stand above another."""
    found = []
    before_prose = False
    for part in reversed(parts):
        first = part.lines[0]
        heading = as_heading(part.lines, size, tolerance, before_prose) if part.role in _TEXT else None
        if heading and part.role == Role.MARGINAL:
            prominent = (heading.style.bold or heading.depth > 1) and not first.text[-1].isdigit()
            heading = heading if in_margins and prominent and part is not parts[-1] else None
        if heading:
            part.role = Role.HEADING
            found.append((part, heading))
        before_prose = part.role == Role.PARAGRAPH and first.is_long and first.text[0].isupper()
    return found[::-1]


def _mark_lists(parts: list[Part]) -> None:
    """An item's level is the number of items above it that start further left, and one."""
    margins: list[float] = []
    for part in parts:
        first = part.lines[0]
        if part.role == Role.PARAGRAPH and list_marker(first.text):
            margins = [*(left for left in margins if INDENT < (first.left - left) / first.size < 8), first.left]
            part.role, part.level = Role.LIST, len(margins)
        else:
            margins = []


def _blocks(parts: list[Part]) -> list[Block]:
    """The labels of one figure are one block."""
    blocks: list[Block] = []
    for part in parts:
        first = part.lines[0].number
        if part.role == Role.FIGURE and blocks and blocks[-1].role == Role.FIGURE:
            first = blocks.pop().first_line
        blocks.append(Block(first, part.lines[-1].number, part.role, part.level))
    return blocks
