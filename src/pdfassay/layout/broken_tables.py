"""Finding tables whose cells can no longer be told apart, from the text alone."""

import re

from pdfassay.layout.merges import Range, runs

NUMBER = re.compile(r"[-+−–<>($€£*]{0,2}(?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?[%)*]{0,2}")
TWO_NUMBERS = re.compile(r" (?<=[\d%)] )[-−<($]?\.?\d")
GROUPED = re.compile(r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?")  # one number, as in 1 250 000
ROW_NUMBERS = 3  # rows of only two numbers must be twice as many, and end with them
SKIPPED = 2  # lines of labels between two rows
STACKED_CELLS = 4  # times the fewest rows: lines of one number each, where a table was given cell by cell
POURED_NUMBERS = 20  # in one line, where a table lost its rows too


def find_broken_tables(text: str, lines: list[str], fewest: int, from_boxes: bool) -> list[Range]:
    """In text that was laid out `from_boxes`, numbers one below the other are so on the page too."""
    found: list[Range] = []
    # Dropping the padding of tables first makes the search much quicker.
    if len(TWO_NUMBERS.findall(text.replace("    ", "\t"))) >= fewest:
        counts = {number: count for number, line in enumerate(lines) if (count := _run_together(line))}
        for run in runs(list(counts), SKIPPED):
            full = sum(counts[number] >= ROW_NUMBERS for number in run)
            poured = max(counts[number] for number in run) >= POURED_NUMBERS
            if full >= fewest or (not from_boxes and (poured or len(run) >= 2 * fewest)):
                found.append((run[0], run[-1]))
    if not from_boxes:
        cells = [number for number, line in enumerate(lines) if NUMBER.fullmatch(line.strip())]
        found += [(run[0], run[-1]) for run in runs(cells, SKIPPED + 1) if _is_stack(lines, run, fewest)]
    return sorted(found)


def _run_together(line: str) -> int:
    """How many numbers a line of mostly numbers has with only single spaces between them, or 0."""
    if not TWO_NUMBERS.search(line) or "|" in line or "\t" in line:
        return 0
    longest = max(
        (cell.split() for cell in line.split("  ") if not GROUPED.fullmatch(cell.strip())), key=len, default=[]
    )
    numbers = [NUMBER.fullmatch(word) is not None and not word.endswith(",") for word in longest]
    count = sum(numbers)
    tabular = all(numbers[-2:]) or (count >= ROW_NUMBERS and 3 * count >= len(longest))
    return count if count >= 2 and tabular and 2 * len(longest) > len(line.split()) else 0


def _is_stack(lines: list[str], run: list[int], fewest: int) -> bool:
    """The ticks of an axis and the numbers of lines go in even steps. A table's cells do not."""
    if len(run) < STACKED_CELLS * fewest:
        return False
    values = [int(re.sub(r"\D", "", lines[number])[:18]) for number in run]
    even = sum(b - a == c - b != 0 for a, b, c in zip(values, values[1:], values[2:], strict=False))
    return 2 * even < len(run)
