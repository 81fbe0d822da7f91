"""Dividing a page's lines into blocks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from pdfassay.page.model import Block, Reading, Role
from pdfassay.text.captions import opens_caption

# A longer paragraph that opens with a label has run into the text below it.
CAPTION_LINES = 8
PROSE_WORDS = 9  # in a full line of prose


def make_blocks(lines: Sequence[str], known: Iterable[Block]) -> list[Block]:
    """The `known` blocks, which ascend, and paragraphs and captions for the lines between them."""
    blocks: list[Block] = []
    done = 0
    for first, last, role, _ in known:
        if role == Role.TABLE and opens_caption(lines[first - 1]) and not opens_caption(lines[last - 1]):
            first += 1  # A caption with a tab after its label looks like a row. In a list of figures, each row does.
        blocks += _paragraphs(lines, done, first - 1)
        blocks.append(Block(first + (not lines[first - 1]), last, role))
        done = last
    return [*blocks, *_paragraphs(lines, done, len(lines))]


def with_roles(reading: Reading, roles: Mapping[int, Role]) -> Reading:
    """The reading with these lines in blocks of these roles."""
    if not roles:
        return reading
    blocks: list[Block] = []
    for block in reading.blocks:
        numbers = range(block.first_line, block.last_line + 1)
        if not roles.keys().isdisjoint(numbers):
            blocks += group_lines(reading.lines, {line: (0, roles.get(line, block.role)) for line in numbers})
        else:
            blocks.append(block)
    return reading.with_blocks(blocks)


def group_lines(lines: Sequence[str], keys: Mapping[int, tuple[object, Role]]) -> Iterator[Block]:
    """A block for each run of lines with the same key, without the blank lines at its ends."""
    for (_, role), run in groupby(keys, keys.__getitem__):
        if filled := [number for number in run if lines[number - 1].strip()]:
            yield Block(filled[0], filled[-1], role)


def _paragraphs(lines: Sequence[str], start: int, stop: int) -> Iterator[Block]:
    """The blocks of lines[start:stop]. Each ends at a blank line, or where a caption opens."""
    first, role = 0, Role.PARAGRAPH
    for number, line in enumerate([*lines[start:stop], ""], start + 1):
        is_blank = not line or line.isspace()
        is_caption = not is_blank and opens_caption(line) and not (first and _runs_on(lines[number - 2]))
        if first and (is_blank or is_caption):
            if role == Role.CAPTION and number - first > CAPTION_LINES:
                yield Block(first, first, role)
                first, role = first + 1, Role.PARAGRAPH
            yield Block(first, number - 1, role)
            first = 0
        if not first and not is_blank:
            first, role = number, Role.CAPTION if is_caption else Role.PARAGRAPH


def _runs_on(line: str) -> bool:
    """Whether a line of prose stops after a word in mid-sentence, so that a label on the next line is only cited."""
    last = line.rstrip().rpartition(" ")[2]
    return len(line.split()) >= PROSE_WORDS and last.isalpha() and last.islower() and not opens_caption(line)
