"""What the report shows beside a page's image: the served text with its trouble, or a conversion with its findings."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from pdfassay.audit.records import AuditFinding
from pdfassay.inputs.conversions.marks import Section
from pdfassay.layout.upright import quarter_turns
from pdfassay.page.model import Damage, Reading, Words
from pdfassay.page.served import ServedPage
from pdfassay.report.markdown_view import finding_range, tables_in
from pdfassay.report.passages import Crop

Evidence = dict[str, Any]

# A dense page has a third of this. The rest of a longer one is in the text file.
MAX_CHARACTERS = 30_000
MAX_FINDINGS = 100
# Of text that is not served, such as a hidden layer.
MAX_QUOTED = 600
# A longer stretch of Markdown is more than one page, so only the lines around the findings are shown.
PAGE_LINES, CONTEXT_LINES = 200, 12


def page_evidence(page: ServedPage, most_characters: int | None = MAX_CHARACTERS) -> Evidence:
    """All the trouble in the text that is shown. It has boxes only where the page was read with its words."""
    reading = page.reading
    text = reading.text[:most_characters]
    places = [damage_evidence(damage, reading) for damage in page.damage]
    shown = [place for place in places if not place["range"] or place["range"][0] <= len(text)]
    return {
        "text": text,
        "cut": len(text) < len(reading.text),
        "places": sorted(shown, key=lambda place: place["range"] or (len(text), 0)),
        "unlisted": len(places) - len(shown),
        "typed": reading.typed.tolist(),
        "turns": turns_to_upright(reading),
    }


def damage_evidence(damage: Damage, reading: Reading) -> Evidence:
    span = damage.span(reading)
    return {
        "kind": damage.kind,
        "text": damage.text if len(damage.text) <= MAX_QUOTED else f"{damage.text[:MAX_QUOTED]}…",
        "alternative": damage.alternative,
        "lines": [damage.first_line, damage.last_line],
        "range": span,
        "boxes": list(map(rounded, reading.boxes_by_line(*span))) if span else [],
    }


def turns_to_upright(reading: Reading) -> int:
    """The clockwise quarter turns that make most of a page's words read level."""
    if not len(reading.boxes):
        return 0
    words = [reading.text[start:end] for start, end in reading.spans.tolist()]
    turns = quarter_turns(Words(words, reading.boxes, reading.word_lines.astype(np.int32)))
    return 0 if turns is None else -int(np.bincount(turns).argmax()) % 4


def crop_evidence(crop: Crop, image: Evidence | None) -> Evidence:
    boxes = {"lines": list(map(rounded, crop.lines)), "faults": list(map(rounded, crop.faults))}
    return {"page": crop.view.page, "clip": rounded(crop.view.clip or ()), "image": image, **boxes}


def audit_evidence(findings: Sequence[AuditFinding], lines: list[tuple[int, str]]) -> Evidence:
    gravest_first = sorted(findings, key=lambda finding: ("Fail", "Review", "Note").index(finding.severity))
    text = "\n".join(line for _, line in lines)
    starts = accumulate((len(line) + 1 for _, line in lines), initial=0)
    spans = {number: (start, start + len(line)) for (number, line), start in zip(lines, starts, strict=False)}
    places = []
    for finding in gravest_first[:MAX_FINDINGS]:
        line = spans.get(finding.markdown_line or 0)
        span = line and finding_range(text, line, finding.markdown_text, finding.context)
        places.append(_finding(finding) | {"range": span})
    return {
        "text": text,
        "numbers": list(spans),
        "tables": tables_in(text),
        "places": places,
        "unlisted": len(findings) - len(places),
    }


def _finding(finding: AuditFinding) -> Evidence:
    edges = [edge for edge in (finding.left, finding.top, finding.right, finding.bottom) if edge is not None]
    shown = ("kind", "severity", "reason", "source_text", "markdown_text", "context", "markdown_line")
    return {name: getattr(finding, name) for name in shown} | {"boxes": [rounded(edges)] if edges else []}


def markdown_lines(
    sections: Sequence[Section], page: int, findings: Sequence[AuditFinding], by_line: bool
) -> list[tuple[int, str]]:
    """A page's part of a conversion, as numbered lines. `by_line` says that lines count through the whole file."""
    wanted = {finding.markdown_line for finding in findings if finding.markdown_line}
    lines: list[tuple[int, str]] = []
    for section in sections:
        first, last = section.first_line, section.first_line + section.text.rstrip().count("\n")
        if any(first <= line <= last for line in wanted) if by_line and wanted else section.page == page:
            lines += enumerate(section.text.rstrip().split("\n"), first)
    if len(lines) > PAGE_LINES and wanted:
        near = {line + step for line in wanted for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
        lines = [(number, text) for number, text in lines if number in near]
    kept, room = list[tuple[int, str]](), MAX_CHARACTERS
    for number, text in lines:
        if room > 0 and (kept or text.strip()):
            kept.append((number, text if len(text) <= room else f"{text[:room]}…"))
            room -= len(text) + 1
    return kept


def rounded(box: Iterable[float]) -> list[float]:
    return [round(edge, 1) for edge in box]
