"""Running heads and footers: lines at a page's edge that the pages around it repeat."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfassay.layout.edges import EdgeLine
from pdfassay.layout.page_numbers import PageNumber
from pdfassay.text.captions import has_label
from pdfassay.text.normalise import letters_and_digits

REACH = 4  # pages either side. Heads alternate, and a plate may come between.
USUAL = 0.5  # share of the pages that must have a typeset line for it to count outside the margins
MOST_CELLS = 4  # a line with more heads a table, not a page
SPECK = 3  # a line of no more letters and digits may be dirt, and does not end the furniture
SHORTEST_FUZZY = 8  # characters


def find_furniture(
    edges: Sequence[list[list[EdgeLine]]],
    numbers: Sequence[PageNumber | None],
    inexact: Sequence[bool],
    similarity: float,
) -> list[list[int]]:
    """The furniture's line numbers on each page. `inexact` says which pages may have been misread."""
    keys = [
        [
            [
                letters_and_digits(number.rest if number and number.line.number == line.number else line.text)
                for line in end
            ]
            for end in ends
        ]
        for ends, number in zip(edges, numbers, strict=True)
    ]
    pages: defaultdict[str, set[int]] = defaultdict(set)
    for page, (head, foot) in enumerate(keys):
        for key in head + foot:
            pages[key].add(page)

    furniture = []
    for page, number in enumerate(numbers):
        found = {number.line.number} if number else set()
        near = [other for other in range(max(page - REACH, 0), min(page + REACH + 1, len(keys))) if other != page]
        for side, end in enumerate(edges[page]):
            strangers = 0
            for line, key in zip(end, keys[page][side], strict=True):
                if line.number in found or (len(key) <= SPECK and not key.isalpha()) or len(key) < 2:
                    continue
                repeated = not pages[key].isdisjoint(near)
                if not repeated and inexact[page] and _may_be_misread(key):
                    others = (other for neighbour in near for other in keys[neighbour][side])
                    repeated = any(_alike(key, other, similarity) for other in others)
                if (
                    repeated
                    and not _is_content(line)
                    and (line.in_margin or (not strangers and (inexact[page] or len(pages[key]) >= USUAL * len(keys))))
                ):
                    found.add(line.number)
                elif len(key) > SPECK:
                    strangers += 1
                    if strangers > 1:
                        break
        furniture.append(sorted(found))
    return furniture


def _is_content(line: EdgeLine) -> bool:
    return has_label(line.cells[0]) or len(line.cells) > MOST_CELLS


def _may_be_misread(key: str) -> bool:
    """Rows of figures resemble each other without being the same line."""
    return len(key) >= SHORTEST_FUZZY and 3 * sum(map(str.isdigit, key)) < len(key)


def _alike(key: str, other: str, similarity: float) -> bool:
    """Whether two lines differ only as OCR makes them: by stray characters, not by a word."""
    if not fuzz.ratio(key, other, score_cutoff=similarity):
        return False
    return all(
        max(edit.src_end - edit.src_start, edit.dest_end - edit.dest_start) <= SPECK
        for edit in Levenshtein.opcodes(key, other)
        if edit.tag != "equal"
    )
