"""Ten kinds of fault that converters make, planted in a clean page of Markdown.

Each function takes the page, paragraphs of other documents and a generator, and gives every place where it could act
as a pair of old and new text.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence

from evaluation.metrics.letters import letters
from evaluation.planting.edits import change_digit, replace_match, sentences_of

Edits = Iterator[tuple[str, str]]

SENTENCE_WORDS, PARAGRAPH_WORDS = 6, 20
LOOP_REPEATS = 5
CELL_BORDER = re.compile(r"(\||</?td>)")
AUXILIARY = re.compile(r"\b(?:is|are|was|were|has|have|had|will|would|can|could|should|may)\b(?= [a-z])(?! not?\b)")


def paragraphs_of(page: str) -> list[str]:
    """Lines of running prose."""
    lines = (line.strip() for line in page.split("\n") if not re.search(r"[|<]|^#", line))
    return [line for line in lines if len(line.split()) >= PARAGRAPH_WORDS and sentences_of(line, SENTENCE_WORDS)]


def prose_sentences(page: str) -> list[str]:
    return [sentence for paragraph in paragraphs_of(page) for sentence in sentences_of(paragraph, SENTENCE_WORDS)]


def body_rows(page: str) -> list[str]:
    """Rows of pipe tables, and of HTML without spans, that hold two numbers or more, headings aside."""
    rows = re.findall(r"^\|.*\|$(?!\n\|[-:| ]+$)|(?<=</tr>\n)<tr>(?:<td>[^<]*</td>)+</tr>$", page, re.MULTILINE)
    return [row for row in rows if len(number_cells(row)) > 1]


def number_cells(row: str) -> list[int]:
    return [index for index, cell in enumerate(CELL_BORDER.split(row)) if re.fullmatch(r"[\W_]*\d[\d\W_]*", cell)]


def page_dropped(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    if paragraphs_of(page) or body_rows(page):
        yield page, ""


def paragraph_dropped(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    return ((paragraph, "") for paragraph in paragraphs_of(page))


def sentence_dropped(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    return ((sentence, "") for sentence in prose_sentences(page))


def row_dropped(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    return ((f"\n{row}", "") for row in body_rows(page))


def paragraph_added(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    if foreign and letters(added := rng.choice(foreign)) not in letters(page):
        yield from ((paragraph, f"{paragraph}\n\n{added}") for paragraph in paragraphs_of(page))


def sentence_added(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    if foreign and letters(added := rng.choice(prose_sentences(rng.choice(foreign)))) not in letters(page):
        yield from ((sentence, f"{sentence} {added}") for sentence in prose_sentences(page))


def negation_added(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    for sentence in prose_sentences(page):
        yield from (
            (sentence, replace_match(sentence, verb, f"{verb[0]} not")) for verb in AUXILIARY.finditer(sentence)
        )


def digit_changed(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    for passage in prose_sentences(page) + body_rows(page):
        if changed := change_digit(passage, rng):
            yield passage, changed


def cells_swapped(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    for row in body_rows(page):
        cells, (first, second) = CELL_BORDER.split(row), rng.sample(number_cells(row), 2)
        if letters(cells[first]) != letters(cells[second]):
            cells[first], cells[second] = cells[second], cells[first]
            yield row, "".join(cells)


def loop(page: str, foreign: Sequence[str], rng: random.Random) -> Edits:
    return ((sentence, " ".join([sentence] * LOOP_REPEATS)) for sentence in prose_sentences(page))


FAULTS: list[Callable[[str, Sequence[str], random.Random], Edits]] = [
    page_dropped,
    paragraph_dropped,
    sentence_dropped,
    row_dropped,
    paragraph_added,
    sentence_added,
    negation_added,
    digit_changed,
    cells_swapped,
    loop,
]


def plant_faults(page: str, foreign: Sequence[str], rng: random.Random) -> Iterator[tuple[str, str]]:
    """Each kind that the page allows, in random order, with a copy of the page that has that one fault."""
    for fault in rng.sample(FAULTS, len(FAULTS)):
        if edits := list(fault(page, foreign, rng)):
            yield fault.__name__, page.replace(*rng.choice(edits), 1)
