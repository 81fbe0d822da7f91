"""The histogram of line lengths. Merged columns show as a second peak near double the first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage

BIN = 10
# Shorter lines are headings, cells and the ends of paragraphs, which say nothing about a column's width.
SHORTEST_PEAK = 20
# Two columns side by side, with or without a gutter of spaces.
DOUBLE = (1.7, 2.6)
# A second peak holds this share of the first one's lines, and twice those of the dip between the two.
SECOND_SHARE = 0.15
FEWEST_LINES = 5


@dataclass(slots=True)
class LineLengths:
    bins: dict[int, int]  # lines by bin start, ascending
    median: float | None
    peak: int | None  # start of the bin of a full line
    second_peak: int | None  # start of the bin of a peak near double that


def measure_pages(pages: Sequence[ServedPage]) -> LineLengths:
    """Tables, lists and small print make second peaks too, so one counts only if merged lines stand in it."""
    merged = [
        len(line.strip())
        for page in pages
        for damage in page.damage
        if damage.kind == Reason.MERGED_COLUMNS and damage.first_line
        for line in page.reading.lines[damage.first_line - 1 : damage.last_line]
    ]
    lengths = measure_lines(page.reading.text for page in pages)
    second = lengths.second_peak
    if second and sum(length >= second - BIN for length in merged) < SECOND_SHARE * lengths.bins[second]:
        return LineLengths(lengths.bins, lengths.median, _by_height(lengths.bins)[0], None)
    return lengths


def measure_lines(texts: Iterable[str]) -> LineLengths:
    """Measure the lines that are not blank, without their indent."""
    lengths: Counter[int] = Counter()
    for text in texts:
        lengths.update(map(len, map(str.strip, text.split("\n"))))
    del lengths[0]
    bins: Counter[int] = Counter()
    for length in sorted(lengths):
        bins[length - length % BIN] += lengths[length]
    return LineLengths(dict(bins), _median(lengths), *_peaks(bins))


def _median(lengths: Counter[int]) -> float | None:
    if not lengths:
        return None
    ordered = sorted(lengths)
    reached = list(zip(ordered, accumulate(lengths[length] for length in ordered), strict=True))
    total = lengths.total()
    low = next(length for length, count in reached if 2 * count >= total)
    high = next(length for length, count in reached if 2 * count > total)
    return (low + high) / 2


def _by_height(bins: dict[int, int]) -> list[int]:
    """The bins that may hold full lines, tallest first."""
    return sorted([start for start in bins if start >= SHORTEST_PEAK] or bins, key=bins.__getitem__, reverse=True)


def _peaks(bins: Counter[int]) -> tuple[int | None, int | None]:
    """The first peak and its double. Either may be the taller, since most of a document can be merged."""
    if not bins:
        return None, None
    tallest, *others = _by_height(bins)
    for other in others:
        first, second = sorted((tallest, other))
        if (
            DOUBLE[0] <= (second + BIN / 2) / (first + BIN / 2) <= DOUBLE[1]
            and bins[other] >= max(SECOND_SHARE * bins[tallest], FEWEST_LINES, bins[other - BIN], bins[other + BIN])
            and bins[other] >= 2 * min(bins[start] for start in range(first, second, BIN))
        ):
            return first, second
    return tallest, None
