"""Finding columns that were read straight across, from the text alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median

from pdfassay.layout.line_lengths import BIN, DOUBLE, measure_lines
from pdfassay.page.model import Reading

Range = tuple[int, int]  # first and last line, from 0

# Each of these starts with a fixed character, which makes searching a whole page quick.
GAP_IN_SENTENCE = re.compile(r"  (?=[^\W\d_A-Z])")
# A word broken at the end of the left column. In "pre- and post-war" none is.
BROKEN_WORD = re.compile(r"-(?<=[^\W\d_A-Z]{2}-) (?!(?:and|or|to|und|oder|bzw|et|ou|en|of|och|og|y|e|o)\b)\w")
# Words that cannot follow each other in English, but meet where one column's line ends and another's begins.
CLASH = re.compile(
    r"\b(?:(?:the|an|its|their)\s(?:the|a|an|of|and|in|to|is|are|was|were|for|with|that|by|on|as|or|from|at|be|it|this|which|we|has|have)"
    r"|(?:of|with|from|by|for|at|into)\s(?:of|is|are|was|were|with|from|by|for|be|has|have|we)"
    r"|(?:and|or)\s(?:and|or)|(?:the|an|of|and|to|in|with|for|by|is|are)\s(?:This|These|In|It|We|However|There))(?![\w-])"
)
# A sentence that ends, and a small letter after it. Abbreviations are shorter.
STOP_AND_GO = re.compile(r"\.(?<=[a-zà-ÿ]{5}\.)(?<!approx\.) [a-zà-ÿ]{2}")
RUNNING_LINE = re.compile(r"(?m)^ *(\S(?:(?!  ).){24,}[a-zà-ÿ,-])$(?=\n *[a-zà-ÿ])")
SEAMS = (BROKEN_WORD, STOP_AND_GO, CLASH)

LINE_WORDS = 3  # in a column's line, at least
SHORTEST_MERGED = 60  # characters
SKIPPED = 3  # lines in succession within a merged stretch where one column is blank
RUNNING_SHARE = 0.25  # of a column's lines start with a small letter; a table's cells start with capitals
DRIFT = 5  # characters that a gutter moves from line to line
LINES_PER_SEAM = 12
LONG_RUN = 8  # lines of double length that are evidence by themselves


def column_width(texts: Iterable[str]) -> float | None:
    """The length of a column's line, in a document whose running lines have a second peak near double that."""
    lengths = measure_lines({line for text in texts for line in RUNNING_LINE.findall(text)})  # a head counts once
    if lengths.peak is None or lengths.second_peak is None or 2 * (lengths.peak + BIN) <= SHORTEST_MERGED:
        return None
    return lengths.peak + BIN / 2


def find_merges(reading: Reading, lines: list[str], width: float | None, fewest: int, trusted: bool) -> list[Range]:
    """`lines` are the reading's, with furniture blanked. `width` is from column_width.

    `trusted` text was laid out from exact boxes, and needs plain evidence.
    """
    fewest *= 2 if trusted else 1
    found = list(_gapped(reading, lines, fewest)) if len(GAP_IN_SENTENCE.findall(reading.text)) >= fewest // 2 else []
    if not trusted or len(BROKEN_WORD.findall(reading.text)) > 1:
        found += _fused(lines, width, fewest)
    merged: list[Range] = []
    for first, last in sorted(found):
        if merged and first <= merged[-1][1] + SKIPPED:
            first, before = merged.pop()
            last = max(last, before)
        merged.append((first, last))
    return merged


def runs(numbers: list[int], skipped: int) -> Iterator[list[int]]:
    """Split ascending line numbers where more than `skipped` are missing."""
    start = 0
    for end in range(1, len(numbers) + 1):
        if end == len(numbers) or numbers[end] - numbers[end - 1] > skipped + 1:
            yield numbers[start:end]
            start = end


def _gapped(reading: Reading, lines: list[str], fewest: int) -> Iterator[Range]:
    """Rows whose cells are lines of prose."""
    pairs: dict[int, tuple[str, str]] = {}
    for row in reading.rows:
        line = lines[row - 1]
        for left, right in pairwise(cell for cell in reading.cell_texts(row) if line and len(cell) > 3):
            # Typists put two spaces after a sentence.
            if _is_prose(left) and _is_prose(right) and not (left[-1] in '.?!:;"”)' and f"{left}  {right}" in line):
                pairs[row - 1] = left, right
                break
    for run in runs(list(pairs), SKIPPED):
        running = [sum(_runs_on(pairs[number][side]) for number in run) for side in (0, 1)]
        # Beside a list of references only one side runs on.
        flowing = min(running) >= RUNNING_SHARE * len(run) or (len(run) >= LONG_RUN and 2 * max(running) > len(run))
        if len(run) >= fewest and flowing and _has_gutter(lines, run, pairs):
            yield run[0], run[-1]


def _has_gutter(lines: list[str], run: list[int], pairs: dict[int, tuple[str, str]]) -> bool:
    """Justified text has double spaces anywhere. A gutter keeps its place, and few lines run across it."""
    places = [lines[number].rfind(pairs[number][1]) for number in run]
    steady = sum(abs(a - b) <= DRIFT for a, b in pairwise(places))
    crossing = sum(
        number not in pairs and len(lines[number]) > place + 10 and "  " not in lines[number][place - 10 : place + 10]
        for place in [int(median(places))]
        for number in range(run[0], run[-1])
    )
    return 3 * steady >= 2 * (len(run) - 1) and 2 * crossing < len(run)


def _is_prose(cell: str) -> bool:
    if len(cell) > 12 and not cell.isascii() and " " not in cell:
        return cell[len(cell) // 2].isalpha()
    return len(cell) > 15 and cell.count(" ") >= LINE_WORDS - 1 and any(map(str.isalpha, cell.split()))


def _runs_on(cell: str) -> bool:
    return cell[0].isalpha() and not cell[0].isupper()


def _fused(lines: list[str], width: float | None, fewest: int) -> Iterator[Range]:
    """Long lines that have seams in the middle, or that are twice as long as is usual."""
    stripped = [line.strip() for line in lines]
    long = [number for number, line in enumerate(stripped) if len(line) >= SHORTEST_MERGED and _is_wordy(line)]
    for run in runs(long, SKIPPED):
        if len(run) < fewest:
            continue
        length = median(len(stripped[number]) for number in run)
        doubled = width is not None and DOUBLE[0] <= length / width <= DOUBLE[1]
        seams = sum(_has_seam(stripped[number]) for number in run)
        seams += sum(b == a + 1 and _breaks_badly(stripped[a], stripped[b]) for a, b in pairwise(run))
        # Text that truly spans the columns stands above them. Below them, its length is evidence enough.
        below = (
            width is not None
            and sum(0.7 * width < len(line) < 1.3 * width for line in stripped[max(run[0] - LONG_RUN, 0) : run[0]])
            > LONG_RUN / 2
        )
        by_length = doubled and len(run) >= LONG_RUN and (below or not _ends_like_paragraphs(stripped, run, length))
        if by_length or seams >= max(2 if doubled else 3, len(run) / LINES_PER_SEAM):
            full = [number for number in run if len(stripped[number]) > 0.75 * length]
            yield full[0], full[-1]


def _is_wordy(line: str) -> bool:
    return line.count("  ") < 4 and line.count(" ") > 6 and line.count(".") < 10


def _has_seam(line: str) -> bool:
    start, end = len(line) // 5, len(line) * 4 // 5
    return any(start < match.end() < end for pattern in SEAMS for match in pattern.finditer(line))


def _breaks_badly(line: str, following: str) -> bool:
    """Whether the next line cannot be what this one goes on with."""
    last, first = line.rpartition(" ")[2], following.partition(" ")[0]
    if last.endswith("-"):
        return last[-2:-1].islower() and first[:1].isupper() and first[1:2].islower()
    return bool(CLASH.fullmatch(f"{last} {first}") or STOP_AND_GO.search(f"{last} {first}"))


def _ends_like_paragraphs(lines: list[str], run: list[int], length: float) -> bool:
    """Text that truly spans the page, such as an abstract, ends its paragraphs with a short line and a full stop."""
    block = [line for line in lines[run[0] : run[-1] + 2] if line]
    short = [line for line in block if 0.3 * length < len(line) < 0.9 * length]
    return bool(short) and 2 * sum(line.endswith((".", ":", "。")) for line in short) >= len(short)
