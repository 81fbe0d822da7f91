"""The numbers that bills, transcripts and manuscripts print beside their lines."""

from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Floats
from pdfassay.page.model import Role, Words

Indexes = NDArray[np.intp]

STEPS = {1: 6, 5: 4}  # how numbers may count up, and the fewest that make a margin
# In heights of the type.
MARGIN_WIDTH = 2.0
CELL_GAP = 1.5
# Shares of the numbered lines. A numbered list or table has no lines that run on, or has cells.
RUNNING_ON, WITH_CELLS = 0.25, 0.3
LINE_WORDS = 5  # in a quarter of the lines, since a title page has many short ones


def with_line_numbers(words: Words) -> Words:
    """Give their role to the words that count up in the left or the right margin, beside running text."""
    if not words.text:
        return words
    left, top, right, bottom = words.boxes.T
    width = MARGIN_WIDTH * (bottom - top)
    margins = right < left.min() + width, left > right.max() - width
    if not any(_counting(words, in_margin.nonzero()[0]) for in_margin in margins):
        return words
    # A condensed transcript sets several numbered pages side by side.
    numbers = np.array([i for i in right.argsort().tolist() if _may_count(words.text[i])])
    columns = np.split(numbers, (np.diff(right[numbers]) > width[numbers[1:]] / 2).nonzero()[0] + 1)
    runs = [run for column in columns for run in _counting(words, column)]
    starts = np.array([left[run].min() for run in runs])
    found = [run for run in runs if _numbers_prose(words, run, starts)]
    if not found:
        return words
    roles = np.zeros(len(words.text), np.int32) if words.roles is None else words.roles.copy()
    roles[np.concatenate(found)] = Role.LINE_NUMBER
    return replace(words, roles=roles)


def _may_count(word: str) -> bool:
    return len(word) < 5 and word.isdecimal()


def _counting(words: Words, column: Indexes) -> list[Indexes]:
    """The runs of these words that count up evenly, from the top down."""
    numbers = np.array([i for i in column.tolist() if _may_count(words.text[i])], np.intp)
    if len(numbers) < min(STEPS.values()):
        return []
    numbers = numbers[words.boxes[numbers, 1].argsort(kind="stable")]
    runs, start = [], 0
    for step, same in groupby(np.diff([int(words.text[i]) for i in numbers.tolist()]).tolist()):
        end = start + len(list(same))
        if end - start + 1 >= STEPS.get(step, np.inf):
            runs.append(numbers[start : end + 1])
        start = end
    return runs


def _numbers_prose(words: Words, numbers: Indexes, starts: Floats) -> bool:
    """Whether the lines beside these numbers are running text. Other such runs start at `starts`."""
    left, top, right, bottom = words.boxes.T
    middle, height = (top + bottom) / 2, float(np.median(bottom[numbers] - top[numbers]))
    others = (middle > top[numbers[0]] - height / 2) & (middle < bottom[numbers[-1]])
    others[numbers] = False
    if (others & (left < right[numbers].max()) & (right > left[numbers].min())).any():
        return False
    own = others & (left > right[numbers].max()) & (right < starts[starts > right[numbers].max()].min(initial=np.inf))
    others = own if np.count_nonzero(own) >= len(numbers) else others
    lines = [(others & (abs(middle - middle[number]) < height / 2)).nonzero()[0] for number in numbers.tolist()]
    lines = [line[left[line].argsort()] for line in lines if len(line)]
    if not lines or np.quantile(list(map(len, lines)), 0.75) < LINE_WORDS:
        return False
    # The first gap may follow a speaker's name or the number of a clause.
    with_cells = sum((left[line[2:]] - right[line[1:-1]] > CELL_GAP * height).any() for line in lines)
    running_on = sum(words.text[line[0]][0].islower() for line in lines) + len(numbers) - len(lines)
    return bool(running_on >= RUNNING_ON * len(numbers) and with_cells <= WITH_CELLS * len(lines))
