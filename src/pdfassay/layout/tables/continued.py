"""Finding the tables that run on over a page break."""

from collections.abc import Sequence
from itertools import pairwise

from pdfassay.layout.tables.areas import SAME_WIDTH
from pdfassay.layout.tables.fragments import is_value
from pdfassay.page.model import OVERLAYS, Reading, Role
from pdfassay.page.tables import Table
from pdfassay.text.captions import has_label
from pdfassay.text.normalise import letters_and_digits

STRAY_LINES = 3  # between the parts of a table with repeated headings: a running head that was missed, or "continued"
_NO_TEXT = OVERLAYS | {Role.FURNITURE, Role.MARGINAL, Role.FOOTNOTE, Role.TABLE}


def mark_continued(readings: Sequence[Reading], tables: Sequence[list[Table]]) -> None:
    """Set `continues` on the tables of a document's pages. A first row that proves to be data stops being a heading."""
    opening: Table | None = None  # the first part of the table before
    for (before, earlier), (reading, later) in pairwise(zip(readings, tables, strict=True)):
        if not (earlier and later):
            continue
        last, table = earlier[-1], later[0]
        opening = opening if opening and last.continues else last
        if table.shape[1] != last.shape[1]:
            continue
        between = _text_lines(before, last.last_line + 1, len(before.lines)) + _text_lines(
            reading, 1, table.first_line - 1
        )
        repeats_headings = table.heading_rows > 0 and _headings(table) == _headings(opening)
        if table.caption:
            is_same = opening.caption is not None and _label(table.caption) == _label(opening.caption)
            table.continues = is_same and (repeats_headings or not table.heading_rows)
        elif repeats_headings:
            table.continues = between <= STRAY_LINES
        elif (
            not between and _opens_with_data(table, last) and _are_as_wide(_width(before, last), _width(reading, table))
        ):
            table.continues, table.heading_rows = True, 0


def _text_lines(reading: Reading, first: int, last: int) -> int:
    blocks = (block for block in reading.blocks if first <= block.first_line <= last and block.role not in _NO_TEXT)
    return sum(block.last_line - block.first_line + 1 for block in blocks)


def _headings(table: Table) -> str:
    return letters_and_digits("".join(table.texts[: table.places[:, 0].searchsorted(table.heading_rows)]))


def _label(caption: str) -> str:
    """Such as `table31` for "Table 3.1 (continued)"."""
    words = caption.split()
    count = next((count for count in (1, 2) if has_label(" ".join(words[:count]))), 3)
    return letters_and_digits(" ".join(words[:count]).partition("—")[0].partition("(")[0])


def _opens_with_data(table: Table, before: Table) -> bool:
    """Whether the first row has no words in the columns that hold only values on the page before."""
    cells = zip(before.places.tolist(), before.texts, strict=True)
    wordy = {column for (row, column, *_), text in cells if row >= before.heading_rows and not is_value(text)}
    first_row = zip(table.places[table.places[:, 0] == 0, 1].tolist(), table.texts, strict=False)
    return table.heading_rows <= 1 and all(column in wordy or is_value(text) for column, text in first_row)


def _width(reading: Reading, table: Table) -> float:
    box = reading.box_of_lines(table.first_line, table.last_line)
    return box[2] - box[0] if box else 0.0


def _are_as_wide(one: float, other: float) -> bool:
    return min(one, other) >= SAME_WIDTH * max(one, other)
