"""The blocks of a document that say something, each with its Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdfassay.arrays import Span
from pdfassay.export.markdown.formulas import write_formula
from pdfassay.export.markdown.inline import Inline, as_paragraph
from pdfassay.export.markdown.reflow import Reflow
from pdfassay.export.markdown.tables import WrittenTable, write_table
from pdfassay.layout.margins import PAGE_NUMBER
from pdfassay.layout.paragraphs import BULLETS
from pdfassay.page.model import OVERLAYS, Block, Role
from pdfassay.page.served import ServedPage, document_language
from pdfassay.page.tables import Table
from pdfassay.page.trust import Trust
from pdfassay.text.normalise import letters_and_digits

DEEPEST_HEADING = 6
# A tick says something, so it stays. So does a dash before a number, which may be its sign.
_BULLET = re.compile(rf"\s*(?:(?![✓✔§])[{BULLETS}]\s*|[-–—*]\s+(?![\d.]))(?=\S)")
_NUMBERED = re.compile(r"(\d{1,9})[.)] ")


@dataclass(slots=True)
class Passage:
    """A block, or a table, as it is written."""

    page: ServedPage
    inline: Inline
    role: Role
    level: int
    span: Span
    markdown: str
    table: Table | None = None
    written: WrittenTable | None = None

    @property
    def text(self) -> str:
        return self.page.reading.text[self.span[0] : self.span[1]]


def passages_by_page(pages: Sequence[ServedPage]) -> list[list[Passage]]:
    """Running heads, page numbers and overlays are left out."""
    reflow = Reflow([page.reading.text for page in pages], document_language(pages))
    return [_numbered_truly(list(_passages(page, Inline(page.reading, Trust(page), reflow)))) for page in pages]


def join_passages(markdowns: Sequence[tuple[Role, str]]) -> str:
    """With a blank line between two passages, but none between the items of a list."""
    parts, previous = [], None
    for role, markdown in markdowns:
        parts += ["\n" if role == previous == Role.LIST else "\n\n", markdown]
        previous = role
    return "".join(parts[1:])


def _passages(page: ServedPage, inline: Inline) -> Iterator[Passage]:
    reading = page.reading
    for block in reading.blocks:
        span = reading.span_of_lines(block.first_line, block.last_line)
        tables = [one for one in page.tables if one.first_line <= block.last_line and block.first_line <= one.last_line]
        if not tables or block.role != Role.TABLE:
            if _says_something(block, reading.text[span[0] : span[1]]):
                yield Passage(page, inline, block.role, block.level, span, write_block(inline, block, span))
            continue
        # Other blocks may stand between the lines of a table, which is written where it starts.
        for table in (one for one in tables if one.first_line >= block.first_line):
            written, span = write_table(table, inline), reading.span_of_lines(table.first_line, table.last_line)
            yield Passage(page, inline, Role.TABLE, 0, span, written.markdown, table, written)
            for start, end in table.beside.tolist():
                text = as_paragraph(inline.markdown([(start, end)]))
                yield Passage(page, inline, Role.FIGURE, 0, (start, end), text)


def _says_something(block: Block, text: str) -> bool:
    if block.role == Role.MARGINAL:
        return not PAGE_NUMBER.fullmatch(letters_and_digits(text))
    return block.role != Role.FURNITURE and block.role not in OVERLAYS and bool(text.strip())


def write_block(inline: Inline, block: Block, span: Span) -> str:
    """The Markdown of a block that is no table, or of a part of it."""
    reading, (start, end) = inline.reading, span
    lines = range(reading.line_at(start), reading.line_at(end - 1) + 1)
    if block.role in (Role.FIGURE, Role.TABLE) or (block.role == Role.FORMULA and len(lines) > 1):
        # Labels, the parts of a fraction, and rows whose columns were not found mean nothing as running text.
        spans = [(max(left, start), min(right, end)) for left, right in map(reading.span_of_lines, lines)]
        if block.role == Role.FORMULA:
            return write_formula(inline, spans)
        return "  \n".join(filter(None, (as_paragraph(inline.markdown(inline.cells(*one))) for one in spans)))
    if block.role == Role.LIST and (bullet := _BULLET.match(reading.text, start, end)):
        start = bullet.end()
    text = inline.markdown(inline.cells(start, end))
    if block.role == Role.HEADING:
        # A renderer drops the number signs that end a heading.
        return "#" * min(max(block.level, 1), DEEPEST_HEADING) + " " + re.sub(r"#\Z", r"\\#", text)
    if block.role == Role.FOOTNOTE:
        return f"<small>{text}</small>"
    if block.role == Role.LIST and (number := _NUMBERED.match(text)):
        return number[0] + as_paragraph(text[number.end() :])
    return f"- {as_paragraph(text)}" if block.role == Role.LIST else as_paragraph(text)


def _numbered_truly(passages: list[Passage]) -> list[Passage]:
    """Indent nested items, and keep a renderer from counting on where the printed numbers do not."""
    expected: dict[int, int] = {}  # by depth, the number that a renderer would give the next item
    depth = 0
    for passage in passages:
        if passage.role != Role.LIST:
            expected, depth = {}, 0
            continue
        depth = min(max(passage.level, 1), depth + 1)
        expected = {level: number for level, number in expected.items() if level <= depth}
        number = _NUMBERED.match(passage.markdown)
        # A nested list must start at 1, or it reads as more of the item above.
        if number and int(number[1]) == expected.get(depth, int(number[1]) if depth == 1 else 1):
            expected[depth] = int(number[1]) + 1
        else:
            passage.markdown = f"- {as_paragraph(passage.markdown)}" if number else passage.markdown
            expected.pop(depth, None)
        passage.markdown = "    " * (depth - 1) + passage.markdown
    return passages
