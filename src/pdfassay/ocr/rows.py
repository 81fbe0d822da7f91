"""Tesseract often reads a table column by column. Its cells are put back into their rows."""

from dataclasses import replace

import numpy as np

from pdfassay.ocr.components import enclose, group
from pdfassay.page.model import Words

# In heights of a letter. A newspaper's column is wider than a cell, and no space in it as wide as a gap between two.
WIDEST_CELL, CELL_GAP = 26, 5
# Half of the cells in some column of a table are narrower than this. The items of two lists side by side are not.
USUAL_CELL = 10
# So many short lines, one under another, are a column of cells, and no ends of paragraphs.
FEWEST_CELLS = 3


def in_rows(words: Words, type_size: float) -> Words:
    """Lines must be numbered from 0. A cell joins the line to its left,
    if that is one cell or several, or if its own column holds numbers.
    """
    if not words.text:
        return words
    left, top, right, bottom = enclose(words.boxes, words.lines.astype(np.intp)).T
    short, middle = right - left < WIDEST_CELL * type_size, (top + bottom) / 2
    stacked = short[1:] & short[:-1] & (np.diff(middle) > 0) & (left[1:] < right[:-1]) & (right[1:] > left[:-1])
    columns = np.concatenate([[0], np.cumsum(~stacked)])
    is_cell = np.bincount(columns)[columns] >= FEWEST_CELLS
    digits, letters = (
        np.bincount(words.lines, [sum(map(kind, word)) for word in words.text]) for kind in (str.isdigit, str.isalpha)
    )
    numeric = (np.bincount(columns, digits) > np.bincount(columns, letters))[columns]
    gaps = (words.boxes[1:, 0] - words.boxes[:-1, 2] > CELL_GAP * type_size) & (np.diff(words.lines) == 0)
    parted = np.bincount(words.lines[1:], gaps, len(left)) > 0
    narrow = (np.bincount(columns, right - left < USUAL_CELL * type_size) >= np.bincount(columns) / 2)[columns]
    pairs = []
    for line in np.flatnonzero(is_cell):
        level = (np.abs(middle - middle[line]) < 0.6 * type_size) & (right <= left[line])
        if level.any():
            neighbour = np.flatnonzero(level)[np.argmax(right[level])]
            if (is_cell[neighbour] and narrow[[neighbour, line]].any()) or numeric[line] or parted[neighbour]:
                pairs.append((neighbour, line))
    if not pairs:
        return words
    rows = group(len(left), *np.array(pairs).T)[words.lines]
    order = np.lexsort((left[words.lines], rows))
    return replace(words.take(order), lines=rows[order].astype(np.int32))
