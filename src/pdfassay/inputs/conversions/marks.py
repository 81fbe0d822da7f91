"""The page marks that converters put in Markdown and text."""

import re
from dataclasses import dataclass


@dataclass(slots=True)
class Section:
    """A stretch of a conversion, and the page that the converter says it is from."""

    text: str
    first_line: int = 1
    page: int | None = None


_NUMBER = r"(\d{1,6})"
# Each numbered mark: its pattern, the number of the first page, and whether it stands after its page.
_NUMBERED = [
    (re.compile(pattern, re.I | re.M), first, after)
    for pattern, first, after in (
        (rf"<!--\s{{0,9}}(?:start of )?page[\s:_=-]{{0,3}}{_NUMBER}(?:\s(?:of|/)\s\d+)?\s{{0,9}}-->", 1, False),
        (rf"<section\s+id=[\"']page[-_]{_NUMBER}[\"']\s{{0,9}}/?>", 1, False),
        (rf"^\{{{_NUMBER}\}}-{{48}}", 0, False),
        (rf"--- end of page={_NUMBER} ---", 0, True),
        (rf"--- end of page\.page_number={_NUMBER} ---", 1, True),
        (rf"^(?:={{2,9}}|-{{2,9}}) ?page {_NUMBER} ?(?:={{2,9}}|-{{2,9}})[ \t]*$", 1, False),
    )
]
_BREAK = re.compile(r"\f|<--- Page Split --->|<!--\s{0,9}page[ _-]?break\s{0,9}-->", re.I)
_RULE = re.compile(r"^---[ \t]*$", re.M)


def split_at_marks(text: str, pages: int | None = None) -> list[Section]:
    """Cut a file at the kind of mark that it uses most. `pages` is the PDF's count, where known."""
    marks, first, after = max(
        ((list(pattern.finditer(text)), first, after) for pattern, first, after in _NUMBERED),
        key=lambda found: len(found[0]),
    )
    if marks:
        numbers = [int(mark[1]) for mark in marks]
        shift = 1 if 0 in numbers else 1 - first
        labels: list[int | None] = [number + shift for number in numbers]
        return _cut(text, marks, [*labels, None] if after else [None, *labels])
    marks = list(_BREAK.finditer(text))
    if not marks:
        # A rule is a page mark only if the count comes out right.
        marks = list(_RULE.finditer(text))
        if not marks or len(marks) + 1 != pages:
            return [Section(text)]
    sections = _cut(text, marks, list(range(1, len(marks) + 2)))
    return sections if sections[-1].text.strip() else sections[:-1]


def _cut(text: str, marks: list[re.Match[str]], labels: list[int | None]) -> list[Section]:
    starts = [0, *(mark.end() for mark in marks)]
    ends = [*(mark.start() for mark in marks), len(text)]
    sections = []
    line, counted = 1, 0
    for start, end, label in zip(starts, ends, labels, strict=True):
        line, counted = line + text.count("\n", counted, start), start
        if label is not None or text[start:end].strip():
            sections.append(Section(text[start:end], line, label))
    return sections
