"""One page beside its conversion."""

from collections import Counter
from functools import cached_property
from itertools import compress, product

from pdfassay.arrays import Box
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.spanned import spanned_words
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.text.alignment import FORMULA_REACH, match_symbols, overlaps
from pdfassay.text.tiling import FIRM, Range, Tiling
from pdfassay.text.unspaced import UNSPACED

# A table with more columns is a converter's loop.
_MOST_COLUMNS = 100


class Comparison:
    """Both sides, and what was matched.

    Throughout the audit, `theirs` and `printed` name the page's side, and `ours` and `written` the conversion's.
    """

    def __init__(self, reference: Reference, converted: ConvertedPage, tiling: Tiling, settings: AuditSettings) -> None:
        self.reference, self.converted, self.tiling, self.settings = reference, converted, tiling, settings
        if reference.is_ocr:
            _lift_stray_letters(tiling, converted)
        self.plain_formulas = _match_plain_formulas(tiling, reference)
        self.source, self.markdown, self.tiles = reference.keyed, converted.keyed, tiling.tiles()

    def keys(self, difference: Difference) -> tuple[str, str]:
        """The page's letters and digits, and the conversion's."""
        return self.source.key[slice(*difference.source)], self.markdown.key[slice(*difference.markdown)]

    def texts(self, difference: Difference) -> tuple[str, str]:
        """The same with their case, and the spaces and punctuation within them."""
        return self.source.slice(*difference.source), self.markdown.slice(*difference.markdown)

    def texts_with_signs(self, difference: Difference) -> tuple[str, str]:
        """The same with all that stands between them and the letters or digits on either side."""
        sides = ((self.source, difference.source), (self.markdown, difference.markdown))
        printed, written = (
            side.before(start) + side.slice(start, end) + side.before(end) for side, (start, end) in sides
        )
        return printed, written

    @cached_property
    def furniture(self) -> set[int]:
        """The lines that may be dropped. One that the conversion has in a table only looked like a running head."""
        reading = self.reference.reading
        lines = set(reading.lines_of(*OVERLAYS))
        for line in reading.lines_of(Role.FURNITURE, Role.MARGINAL):
            start, end = self.reference.range_of_lines(line)
            if self.in_tables.count(1, start, end) < min(FIRM, (end - start) / 2):
                lines.add(line)
        return lines

    @cached_property
    def spanned(self) -> set[Range]:
        return {word for table in self.converted.tables for word in spanned_words(table, self.tiling)}

    @cached_property
    def grids(self) -> list[Grid]:
        """The conversion's tables, laid over the page."""
        tables = (one for one in self.converted.tables if 1 < max(cell.columns.stop for cell in one) <= _MOST_COLUMNS)
        return [Grid(self.reference, self.tiles, cells) for cells in tables]

    @cached_property
    def in_tables(self) -> bytearray:
        """For each character of the page's key, 1 if the conversion has it in a table."""
        flags = bytearray(len(self.source.key))
        for table, tile in product(self.converted.tables, self.tiles):
            start, end = max(table[0].span[0], tile.markdown), min(table[-1].span[1], tile.markdown_end)
            if start < end:
                shift = tile.source - tile.markdown
                flags[start + shift : end + shift] = b"\x01" * (end - start)
        return flags

    def box_of_cell(self, span: Range) -> Box | None:
        """Where a range of the conversion would be printed, if it is a whole value of a table."""
        cells = ((grid, grid.value_at(span)) for grid in self.grids)
        return next((grid.box_of(one.rows.start, one.columns) for grid, one in cells if one and one.span == span), None)

    def part_in_cell(self, span: Range, box: Box) -> Box | None:
        """The part of a box where a range of the conversion may be printed. Only a table's grid limits that."""
        return next((grid.part_in(cell, box) for grid in self.grids if (cell := grid.value_at(span))), box)


def _match_plain_formulas(tiling: Tiling, reference: Reference) -> list[Range]:
    """Match short words whose letters the page has nearby as symbols, as `xH` for a subscript. Returns those words."""
    source, markdown = tiling.source, tiling.markdown
    words = (word for gap in tiling.source_gaps() for word in source.pieces(*gap))
    is_symbol = bytearray(len(source.key))
    for start, end in words if tiling.markdown_gaps() else ():
        if end - start == 1 or reference.role_at(start) == Role.FORMULA:
            is_symbol[start:end] = b"\x01" * (end - start)
    formulas = []
    for gap in tiling.markdown_gaps():
        at = tiling.beside(gap)[0]
        near = slice(max(0, at - FORMULA_REACH), at + FORMULA_REACH)
        symbols = Counter(filter(str.isalpha, compress(source.key[near], is_symbol[near])))
        # In a script without spaces, each letter is a word.
        if symbols and not UNSPACED.search(markdown.key, *gap):
            formulas += [word for word in markdown.pieces(*gap) if Counter(markdown.key[slice(*word)]) <= symbols]
    match_symbols(tiling, formulas)
    return formulas


def _lift_stray_letters(tiling: Tiling, converted: ConvertedPage) -> None:
    """OCR reads specks as letters, and I or J as 1. A character matched far from both its neighbours met those."""
    tiles = tiling.tiles()
    for before, tile, after in zip(tiles, tiles[1:], tiles[2:], strict=False):
        span = tile.markdown, tile.markdown_end
        if tile.size > 1 or tiling.markdown.is_segment(*span):
            continue
        is_astray = 0 <= after.source - before.source_end < FIRM and not before.source < tile.source < after.source
        if is_astray and not converted.is_in_table(*span) and not overlaps(converted.formulas, *span):
            tiling.lift(tile)
