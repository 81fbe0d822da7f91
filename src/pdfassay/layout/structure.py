"""What a document's pages are made of, and where their layout was lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdfassay.layout.broken_tables import find_broken_tables
from pdfassay.layout.edges import edge_lines
from pdfassay.layout.furniture import find_furniture
from pdfassay.layout.margins import marginal_lines
from pdfassay.layout.merges import Range, column_width, find_merges, runs
from pdfassay.layout.page_numbers import find_page_numbers
from pdfassay.layout.roles import Sheet, assign_roles
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.tables import find_tables, mark_continued, with_tables
from pdfassay.layout.tables.captions import CAPTION_LINES
from pdfassay.page.blocks import PROSE_WORDS, with_roles
from pdfassay.page.model import OVERLAYS, Damage, Reading, Role, Surface
from pdfassay.page.reasons import Reason
from pdfassay.page.tables import Table
from pdfassay.text.captions import has_label, has_table_label

# A captioned map or chart may have this many times the words of a bare figure page, as labels.
LABELS = 5
LARGE_PICTURE = 0.5  # share of the page, from which labels need no caption
EXCERPT = 200  # characters of the first line that damage quotes


@dataclass(slots=True)
class Structure:
    reading: Reading  # with a role for every block
    printed_page: str | None
    figure_page: bool
    damage: list[Damage]
    tables: list[Table]


def describe(
    readings: Sequence[Reading], surfaces: Sequence[Surface | None], settings: StructureSettings
) -> list[Structure]:
    """One Structure for each page of a document."""
    pages = list(zip(readings, surfaces, strict=True))
    exact = [reading.source == "text_layer" and not (surface and surface.scanned) for reading, surface in pages]
    edges = [edge_lines(reading, surface, settings.head_margin) for reading, surface in pages]
    inexact = [not is_exact for is_exact in exact]
    numbers = find_page_numbers([head + foot for head, foot in edges], inexact)
    furniture = find_furniture(edges, numbers, inexact, settings.head_similarity)
    width = (
        None
        if all(reading.mode == "auto" for reading in readings)
        else column_width(reading.text for reading in readings)
    )

    structures, sheets = [], []
    for (reading, surface), number, heads, is_exact in zip(pages, numbers, furniture, exact, strict=True):
        roles = dict.fromkeys(marginal_lines(reading, surface, settings.head_margin), Role.MARGINAL)
        roles |= dict.fromkeys(heads, Role.FURNITURE)
        overlays = reading.lines_of(*OVERLAYS)
        lines = list(reading.lines)
        for line in heads + overlays:
            lines[line - 1] = ""
        ours = reading.mode == "auto"
        merges = find_merges(reading, lines, None if ours else width, settings.merged_column_lines, ours and is_exact)
        broken = find_broken_tables(reading, lines, settings.broken_table_rows)
        damage = [
            Damage(kind, lines[first].strip()[:EXCERPT], first + 1, last + 1)
            for kind, ranges in (
                (Reason.MERGED_COLUMNS, merges),
                (Reason.DOUBTFUL_ORDER, _unordered(reading)),
                (Reason.BROKEN_TABLE, broken),
            )
            for first, last in ranges
        ]
        figure_page = _is_figure_page(reading, lines, surface, settings)
        marked = with_roles(reading, {line: role for line, role in roles.items() if line not in overlays})
        tables = find_tables(marked, surface)
        marked = with_tables(marked, tables)
        structures.append(Structure(marked, number.text if number else None, figure_page, damage, tables))
        sheets.append(Sheet(marked, surface, is_exact, figure_page))
    for structure, reading in zip(structures, assign_roles(sheets), strict=True):
        structure.reading = reading
    mark_continued([one.reading for one in structures], [one.tables for one in structures])
    return structures


def _unordered(reading: Reading) -> list[Range]:
    """The lines whose order layout could not settle. They are kept as boxes, which outlast any mending of the text."""
    if not len(reading.unordered):
        return []
    doubtful = set(map(tuple, reading.unordered.tolist()))
    words = [tuple(box) in doubtful for box in reading.boxes.tolist()]
    return [(run[0] - 1, run[-1] - 1) for run in runs(sorted(set(reading.word_lines[words].tolist())), 1)]


def _is_figure_page(reading: Reading, lines: list[str], surface: Surface | None, settings: StructureSettings) -> bool:
    """A picture with little more than its caption. In a scan or in supplied text, only a caption shows it."""
    unknown = surface is None or surface.scanned
    if surface and not (unknown or surface.drawn or surface.image_ratio >= settings.figure_page_image_ratio):
        # A drawing of a few strokes is not counted as one, but a caption that stands alone gives it away.
        body = [line.strip() for line in lines if line.strip()]
        return 0 < len(body) <= CAPTION_LINES and has_label(body[0]) and not has_table_label(body[0])
    # A line of an unspaced script is counted by its length.
    words = [max(len(line.split()), len(line.strip()) // 8 if " " not in line.strip() else 0) for line in lines]
    if sum(words) > LABELS * settings.figure_page_words:
        return False
    if not unknown and sum(words) <= settings.figure_page_words:
        return True
    body_cells = (cell for number, line in enumerate(lines, 1) if line for cell in reading.cell_texts(number))
    captions = list(filter(has_label, body_cells))
    large = surface is not None and not unknown and (surface.drawn or surface.image_ratio >= LARGE_PICTURE)
    if not (captions or large) or any(map(has_table_label, captions)):
        return False
    prose = sum(count >= PROSE_WORDS and number not in reading.rows for number, count in enumerate(words, 1))
    return prose <= CAPTION_LINES and (surface is not None or sum(words) <= settings.figure_page_words)
