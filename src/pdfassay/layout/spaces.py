"""Telling the wide spaces of prose from the gaps between cells.

Justified lines, typists and ragged OCR layers all leave spaces as wide as a table's gaps. But a table's gaps line up.
"""

import re
from itertools import pairwise

from pdfassay.layout.paragraphs import BULLETS
from pdfassay.layout.pieces import NEAR, WIDE, Piece, Row
from pdfassay.text.captions import opens_caption
from pdfassay.text.sentences import is_open

# In heights of the type.
WIDEST_SPACE = 3.0
LONE_SPACE = 2.0  # in a line whose other spaces are all narrow, unless it follows a sentence
ALIGNED = 0.12  # between the edges of two cells of one column
REACH = 3  # rows above and below
SMALL_WORDS = 0.3  # share of a line's words that start with a small letter, at least

_BULLET = re.compile(f"[{BULLETS}]")
_COUNTER = re.compile(r"\(?(?:\d{1,2}|[A-Za-z]|[ivx]{2,4}) ?[.)]|\[\d{1,3}\]|[-–*o]")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2})*\.?")


def is_one_line(rows: list[Row], number: int) -> bool:
    """Whether the pieces of a row are one line of text: prose, a caption, a list item or a numbered heading."""
    row = rows[number]
    marker = row[0].text
    if len(row) > 3 and row[-1].text[-1].isdigit() and row[-2].text[-1].isdigit():
        return False  # the quick answer for most rows of most tables
    if len(row) > 2 and row[-1].left - row[-2].right > WIDEST_SPACE * max([piece.height for piece in row]):
        return False
    above, below = _neighbours(rows, number, -1), _neighbours(rows, number, 1)
    if _BULLET.fullmatch(marker) or (_COUNTER.fullmatch(marker) and row[1].wide):
        row = row[1:]
        if len(row) == 1:
            return all(len(other) <= 2 for other in above[:1] + below[:1]) or _BULLET.fullmatch(marker) is not None
    elif len(row) == 2 and row[1].text[0].isupper() and _SECTION_NUMBER.fullmatch(marker):
        # A bare number in the first or last row is the page's.
        inside = "." in marker or 0 < number < len(rows) - 1
        return inside and sum(len(other) > 1 and not other[0].wide for other in above[:2] + below[:2]) <= 1
    height = max([piece.height for piece in row])
    gaps = list(pairwise(row))
    is_caption = opens_caption(f"{row[0].text} {row[1].text}") and not row[-1].text[-1].isdigit()
    widest = height * (WIDEST_SPACE if len(gaps) > 1 or is_caption or not is_open(row[0].text) else LONE_SPACE)
    if row[-1].right - row[0].left < WIDE * height or any(b.left - a.right > widest for a, b in gaps):
        return False
    if is_caption:
        return True
    words = " ".join([piece.text for piece in row]).split()
    if sum([word[0].isalpha() and not word[0].isupper() for word in words]) < SMALL_WORDS * len(words):
        return False
    if any(a.text[-1].isdigit() and b.text[0].isdigit() for a, b in gaps):
        return False
    cells = sum(_aligned(a, b, above) + _aligned(a, b, below) >= 2 for a, b in gaps)
    return 2 * cells < len(gaps) and any(_is_covered(a, b, other) for other in above[:2] + below[:2] for a, b in gaps)


def _neighbours(rows: list[Row], number: int, step: int) -> list[Row]:
    """The next rows in one direction, as far as a wide blank."""
    found = [rows[number]]
    for index in range(number + step, number + step * (REACH + 1), step):
        if not 0 <= index < len(rows) or abs(rows[index][0].middle - found[-1][0].middle) > NEAR * found[0][0].height:
            break
        found.append(rows[index])
    return found[1:]


def _is_covered(a: Piece, b: Piece, row: Row) -> bool:
    """Whether a row has text over the middle of the gap between two pieces."""
    middle = (a.right + b.left) / 2
    return any(piece.left < middle < piece.right for piece in row)


def _aligned(a: Piece, b: Piece, rows: list[Row]) -> int:
    """How many rows have a piece that starts, ends or is centred with `b`, before one runs through the gap."""
    count, slack = 0, ALIGNED * b.height
    for row in rows:
        if any(piece.left < a.right and piece.right > b.left for piece in row):
            break
        count += any(
            abs(piece.left - b.left) < slack or abs(piece.left + piece.right - b.left - b.right) < slack
            for piece in row
        )
    return count
