"""What a document's pages are made of, and where their layout was lost."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pdfassay.layout.broken_tables import find_broken_tables
from pdfassay.layout.edges import edge_lines
from pdfassay.layout.flow import CAPTION
from pdfassay.layout.furniture import find_furniture
from pdfassay.layout.merges import column_width, find_merges
from pdfassay.layout.page_numbers import find_page_numbers
from pdfassay.layout.settings import StructureSettings
from pdfassay.page.model import Damage, Reading, Surface

# A captioned map or chart may have this many times the words of a bare figure page, as labels.
LABELS = 5
PROSE_WORDS, PROSE_LINES = 9, 5  # but no more than so many lines of so many words, which is a long caption
CAPTION_LINES = 3
LARGE_PICTURE = 0.5  # share of the page, from which labels need no caption
TABLE = re.compile("tab|cuadro|табл|表|ตาราง")
EXCERPT = 200  # characters of the first line that damage quotes


@dataclass(slots=True)
class Structure:
    furniture: list[int] = field(default_factory=list)  # lines, from 1
    printed_page: str | None = None
    figure_page: bool = False
    damage: list[Damage] = field(default_factory=list)


def describe(
    readings: Sequence[Reading], surfaces: Sequence[Surface | None], settings: StructureSettings
) -> list[Structure]:
    """One Structure for each page of a document."""
    pages = list(zip(readings, surfaces, strict=True))
    exact = [reading.source == "text_layer" and not (surface and surface.scanned) for reading, surface in pages]
    edges = [edge_lines(reading.text.split("\n"), reading, surface, settings.head_margin) for reading, surface in pages]
    inexact = [not is_exact for is_exact in exact]
    numbers = find_page_numbers([head + foot for head, foot in edges], inexact)
    furniture = find_furniture(edges, numbers, inexact, settings.head_similarity)
    width = (
        None
        if all(reading.mode == "auto" for reading in readings)
        else column_width(reading.text for reading in readings)
    )

    structures = []
    for (reading, surface), number, heads, is_exact in zip(pages, numbers, furniture, exact, strict=True):
        lines = reading.text.split("\n")
        for line in heads:
            lines[line - 1] = ""
        ours = reading.mode == "auto"
        merges = find_merges(
            reading.text, lines, None if ours else width, settings.merged_column_lines, ours and is_exact
        )
        tables = find_broken_tables(reading.text, lines, settings.broken_table_rows, ours)
        damage = [
            Damage(kind, lines[first].strip()[:EXCERPT], first + 1, last + 1)
            for kind, ranges in (("merged_columns", merges), ("broken_table", tables))
            for first, last in ranges
        ]
        structures.append(
            Structure(heads, number.text if number else None, _is_figure_page(lines, surface, settings), damage)
        )
    return structures


def _is_figure_page(lines: list[str], surface: Surface | None, settings: StructureSettings) -> bool:
    """A picture with little more than its caption. In a scan or in supplied text, only a caption shows it."""
    unknown = surface is None or surface.scanned
    if surface and not (unknown or surface.drawn or surface.image_ratio >= settings.figure_page_image_ratio):
        # A drawing of a few strokes is not counted as one, but a caption that stands alone gives it away.
        body = [line.strip() for line in lines if line.strip()]
        caption = CAPTION.match(body[0]) if 0 < len(body) <= CAPTION_LINES else None
        return caption is not None and not TABLE.search(caption[0].casefold())
    # A line of an unspaced script is counted by its length.
    words = [max(len(line.split()), len(line.strip()) // 8 if " " not in line.strip() else 0) for line in lines]
    if sum(words) > LABELS * settings.figure_page_words:
        return False
    if not unknown and sum(words) <= settings.figure_page_words:
        return True
    captions = [
        match[0].casefold() for line in lines for cell in line.split("  ") if (match := CAPTION.match(cell.strip()))
    ]
    large = surface is not None and not unknown and (surface.drawn or surface.image_ratio >= LARGE_PICTURE)
    if not (captions or large) or any(TABLE.search(caption) for caption in captions):
        return False
    prose = sum(count >= PROSE_WORDS and "   " not in line.strip() for count, line in zip(words, lines, strict=True))
    return prose <= PROSE_LINES and (surface is not None or sum(words) <= settings.figure_page_words)
