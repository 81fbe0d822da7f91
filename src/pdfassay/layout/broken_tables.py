"""Finding tables whose cells can no longer be told apart, from the text alone."""

import re
from functools import lru_cache

from pdfassay.layout.merges import Range, runs
from pdfassay.page.model import Reading
from pdfassay.text.quantities import parse_quantity

TWO_NUMBERS = re.compile(r" (?<=[\d%)] )[-−<($]?\.?\d")
LONGEST_NUMBER = 40  # characters
ROW_NUMBERS = 3  # rows of only two numbers must be twice as many, and end with them
SKIPPED = 2  # lines of labels between two rows
STACKED_CELLS = 4  # times the fewest rows: lines of one number each, where a table was given cell by cell
POURED_NUMBERS = 20  # in one line, where a table lost its rows too


def find_broken_tables(reading: Reading, lines: list[str], fewest: int) -> list[Range]:
    """`lines` are the reading's, with furniture blanked."""
    # In text that was laid out from boxes, numbers one below the other are so on the page too.
    from_boxes = reading.mode == "auto"
    found: list[Range] = []
    # Dropping the padding of tables first makes the search much quicker.
    if len(TWO_NUMBERS.findall(reading.text.replace("    ", "\t"))) >= fewest:
        numeric = (number for number, line in enumerate(lines) if TWO_NUMBERS.search(line))
        counts = {number: count for number in numeric if (count := _run_together(reading.cell_texts(number + 1)))}
        for run in runs(list(counts), SKIPPED):
            full = sum(counts[number] >= ROW_NUMBERS for number in run)
            poured = max(counts[number] for number in run) >= POURED_NUMBERS
            if full >= fewest or (not from_boxes and (poured or len(run) >= 2 * fewest)):
                found.append((run[0], run[-1]))
    if not from_boxes:
        cells = [number for number, line in enumerate(lines) if _is_number(line.strip())]
        found += [(run[0], run[-1]) for run in runs(cells, SKIPPED + 1) if _is_stack(lines, run, fewest)]
    return sorted(found)


@lru_cache(maxsize=1 << 12)
def _is_number(text: str) -> bool:
    """A date, a time or an ordinal is no value of a table."""
    quantity = parse_quantity(text.lstrip("+")) if len(text) <= LONGEST_NUMBER else None
    return quantity is not None and quantity.unit in ("", "%") and not {"/", ":"} & set(text)


def _run_together(cells: list[str]) -> int:
    """How many numbers the longest cell of a line has, if it is mostly numbers and most of the line. Otherwise 0."""
    longest = max((cell.split() for cell in cells if not _is_number(cell)), key=len, default=[])
    numbers = [_is_number(word) and not word.endswith(",") for word in longest]
    count = sum(numbers)
    tabular = all(numbers[-2:]) or (count >= ROW_NUMBERS and 3 * count >= len(longest))
    return count if count >= 2 and tabular and 2 * len(longest) > sum(len(cell.split()) for cell in cells) else 0


def _is_stack(lines: list[str], run: list[int], fewest: int) -> bool:
    """The ticks of an axis and the numbers of lines go in even steps. A table's cells do not."""
    if len(run) < STACKED_CELLS * fewest:
        return False
    values = [int(re.sub(r"\D", "", lines[number])[:18]) for number in run]
    even = sum(b - a == c - b != 0 for a, b, c in zip(values, values[1:], values[2:], strict=False))
    return 2 * even < len(run)
