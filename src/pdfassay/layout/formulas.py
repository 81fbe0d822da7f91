"""Finding displayed formulas, whose lines mean nothing as running text."""

import re
from collections.abc import Iterator
from itertools import groupby

from pdfassay.layout.lines import Line
from pdfassay.layout.paragraphs import list_marker

WORDS = 0.3  # share of a formula's characters that are in words, at most
SET_IN = 2.0  # heights from the margin; the first line of a paragraph is indented less

EQUATION_NUMBER = re.compile(r"\(\d{1,2}(?:[-–.]\d{1,2})?[a-zA-Z]?\)\Z")
_RELATION = re.compile("[=≈≡≤≥∑∫]")
_WORD = re.compile(r"[^\W\d_A-Z]{4,}")


def split_formulas(lines: list[Line]) -> Iterator[tuple[list[Line], bool]]:
    """The lines of a block in runs, each with whether it is a formula."""
    if not _RELATION.search("".join([line.text for line in lines])):
        yield lines, False
        return
    margin = min([line.left for line in lines])
    runs = [(list(run), is_symbols) for is_symbols, run in groupby(lines, _is_symbols)]
    marked = [(run, is_symbols and _is_displayed(run, margin, len(runs) == 1)) for run, is_symbols in runs]
    for is_formula, group in groupby(marked, lambda pair: pair[1]):
        yield [line for run, _ in group for line in run], is_formula


def _is_symbols(line: Line) -> bool:
    in_words = sum(map(len, _WORD.findall(line.text)))
    return in_words <= WORDS * len(line.text.replace(" ", "")) and not list_marker(line.text)


def _is_displayed(run: list[Line], margin: float, alone: bool) -> bool:
    """A line of symbols within a paragraph, such as `(n = 12, p ≤ 0.05).`, is part of its sentence."""
    apart = any(line.left - margin > SET_IN * line.size or EQUATION_NUMBER.search(line.text) for line in run)
    return (alone or apart) and any(_RELATION.search(line.text) for line in run)
