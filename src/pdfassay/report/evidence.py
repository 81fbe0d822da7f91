"""What the report shows beside a page's image: the served text with its trouble, or a conversion with its findings."""

from collections.abc import Iterable, Sequence
from typing import Any

from pdfassay.audit.records import AuditFinding
from pdfassay.inputs.conversions.marks import Section
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage

Evidence = dict[str, Any]

# A dense page has a third of this. The rest of a longer one is in the text file.
MAX_CHARACTERS = 30_000
MAX_TROUBLE = 300
MAX_FINDINGS = 100
# Of text that is not served, such as a hidden layer.
MAX_QUOTED = 600
# A longer stretch of Markdown is more than one page, so only the lines around the findings are shown.
PAGE_LINES, CONTEXT_LINES = 200, 12


def page_evidence(page: ServedPage) -> Evidence:
    """Trouble has boxes only where the page was read with its words."""
    reading, trouble = page.reading, []
    # Stray words come last, so that on a page full of them a bad number is still listed.
    for damage in sorted(page.damage, key=lambda damage: damage.kind == Reason.DAMAGED_WORD)[:MAX_TROUBLE]:
        place = damage.span(reading)
        boxes = reading.boxes_by_line(*place) if place else []
        text = damage.text if len(damage.text) <= MAX_QUOTED else f"{damage.text[:MAX_QUOTED]}…"
        trouble.append([damage.kind, text, damage.first_line, damage.last_line, place, list(map(rounded, boxes))])
    return {
        "text": reading.text[:MAX_CHARACTERS],
        "cut": len(reading.text) > MAX_CHARACTERS,
        "trouble": trouble,
        "unlisted": len(page.damage) - len(trouble),
    }


def audit_evidence(findings: Sequence[AuditFinding], lines: list[tuple[int, str]]) -> Evidence:
    gravest_first = sorted(findings, key=lambda finding: ("Fail", "Review", "Note").index(finding.severity))
    listed = [_finding(finding) for finding in gravest_first[:MAX_FINDINGS]]
    return {"findings": listed, "unlisted": len(findings) - len(listed), "lines": lines}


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
