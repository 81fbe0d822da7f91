"""Words that a converter repeats for each column or row that they span, or makes up for an empty heading."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rapidfuzz.distance import Prefix

from pdfassay.inputs.conversions.converted import ConvertedCell, heading_rows
from pdfassay.text.quantities import YEAR
from pdfassay.text.tiling import FIRM, Range, Tiling

_EMPTY_HEADING = re.compile(r"col\d{1,2}|unnamed\d{1,2}")
# Rows that may head a table of words alone.
_TOP_ROWS = 3
# Letters of a value such as x, NA or yes, which is no heading.
_ANSWER = 3


def spanned_words(table: list[ConvertedCell], tiling: Tiling) -> Iterator[Range]:
    markdown, headings = tiling.markdown, heading_rows(table)
    keys = {(cell.rows.start, cell.columns.start): markdown.key[slice(*cell.span)] for cell in table}
    rows = {row: [keys[place] for place in places] for row, places in groupby(keys, itemgetter(0))}
    printed = {markdown.key[slice(*cell.span)] for cell in table if not all(tiling.markdown_free[slice(*cell.span)])}
    width = max(cell.columns.stop for cell in table if cell.rows.start >= min(headings, table[-1].rows.start))
    for cell, ((row, column), key) in zip(table, keys.items(), strict=True):
        if rows[row] in (rows.get(row - 1), rows.get(row + 1)) and row >= headings:
            continue  # a row written twice
        beside = [keys.get((row, column + step), "") for step in (-1, 1)]
        above = [keys.get((row + step, column), "") for step in (-1, 1)]
        is_heading = row < headings or (row < _TOP_ROWS and len(key) > _ANSWER)
        may_span = key in printed and column < width and (len(key) >= FIRM or is_heading or not column)
        is_number = key.isdigit() and not (row < headings or (YEAR.fullmatch(key) and key in beside))
        words = markdown.pieces(*cell.span)
        if _EMPTY_HEADING.fullmatch(key) or (may_span and key in beside + above and not is_number):
            yield from words
        elif row < headings:  # a heading joined to the level below it
            shared = max(Prefix.similarity(key, other) for other in beside)
            if key[:shared] in tiling.source.key and not key.isdigit():
                yield from (word for word in words if word[1] - cell.span[0] <= shared)
