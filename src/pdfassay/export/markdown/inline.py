"""Spans of a page's text as one line of Markdown or HTML, in which text stays text and damage is marked."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from pdfassay.arrays import Span
from pdfassay.export.markdown.reflow import Reflow
from pdfassay.page.model import Reading
from pdfassay.page.trust import Trust

# Only what could open markup is escaped, so that <0.5, R&D, [3] and a_b can still be searched for.
_MARKUP = re.compile(r"[\\`*|~$<&\]_]")
_ACTIVE = re.compile(r"[\\`*|~]|<(?![\d\s.=])|&(?=#?\w+;)|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])")
_OPENS_BLOCK = re.compile(r"[#>]|[-+=](?=[-=\s]|\Z)|\[[ xX]\]|\d{1,9}(?=[.)](?:\s|\Z))")
_MARK, _UNMARK = "\x02", "\x03"  # no served text holds control codes


@dataclass(frozen=True, slots=True)
class Inline:
    """Writes parts of one page."""

    reading: Reading
    trust: Trust
    reflow: Reflow

    def markdown(self, spans: list[Span]) -> str:
        return self.written(spans, escape)

    def cells(self, start: int, end: int) -> list[Span]:
        """A span of the text as its lines, and rows as their cells."""
        reading = self.reading
        lines = range(reading.line_at(start), reading.line_at(end - 1) + 1)
        cells = [cell for line in lines for cell in reading.cells_of(line) if cell[0] < end and cell[1] > start]
        return [(max(left, start), min(right, end)) for left, right in cells]

    def written(self, spans: list[Span], escaped: Callable[[str], str]) -> str:
        """Each span lies within one line."""
        runs = [
            ("".join([text for text, _ in run]), damaged) for damaged, run in groupby(self._runs(spans), itemgetter(1))
        ]
        # It is escaped as one text, since markup may open in one run and close in another.
        text = escaped("".join([f"{_MARK}{text}{_UNMARK}" if damaged else text for text, damaged in runs]))
        return text.replace(_MARK, "<mark>").replace(_UNMARK, "</mark>")

    def _runs(self, spans: list[Span]) -> Iterator[tuple[str, bool]]:
        """The text in stretches, each with whether it is damaged."""
        text = self.reading.text
        for (start, end), following in zip(spans, [*spans[1:], None], strict=False):
            cut, joint = self._joint((start, end), following) if following else (0, "")
            done, stop = start, end - cut
            for left, right in self.trust.damaged_parts((start, stop)):
                if left > done:
                    yield text[done:left], False
                if right > done:
                    yield text[max(left, done) : right], True
                    done = right
            if done < stop:
                yield text[done:stop], False
            if following:
                yield joint, done == stop and bool(self.trust.damaged_parts((following[0], following[0] + 1)))

    def _joint(self, before: Span, after: Span) -> tuple[int, str]:
        text = self.reading.text
        if text.find("\n", before[1], after[0]) >= 0:
            return self.reflow.joint(text[before[0] : before[1]], text[after[0] : after[1]])
        # Two cells of a line, of which 12 and 500 must not read as 12 500.
        return 0, "\u2003" if text[before[1] - 1].isdigit() and text[after[0]].isdigit() else " "


def escape(text: str) -> str:
    """Text that no Markdown renderer takes for markup within a line."""
    if not _MARKUP.search(text):
        return text
    # With only a backslash, a printed comment would still be found by a search for the marks of pages.
    text = _ACTIVE.sub(r"\\\g<0>", text).replace("\\<!--", "&lt;!--")
    # Many renderers take what stands between two dollar signs for a formula.
    return text.replace("$", r"\$") if text.count("$") > 1 else text


def escape_html(text: str) -> str:
    return html.escape(text, quote=False) if "<" in text or ">" in text or "&" in text else text


def as_paragraph(line: str) -> str:
    """A line of escaped text that does not open a heading, quotation, list or rule."""
    if not (opening := _OPENS_BLOCK.match(line)):
        return line
    at = opening.end() if opening[0].isdigit() else 0
    return f"{line[:at]}\\{line[at:]}"
