"""Auditing a whole conversion, and the same for callers that hold only readings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pdfassay.audit.comparing.alignment import align
from pdfassay.audit.converted import Converted
from pdfassay.audit.judging.meaning import Embed
from pdfassay.audit.page import audit_page
from pdfassay.audit.placing.assignment import assign_pages
from pdfassay.audit.placing.carry_over import move_strays
from pdfassay.audit.placing.shingles import Landmarks
from pdfassay.audit.records import Verdict
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.markup import ROW_END, displayed, plain_text
from pdfassay.page.model import Reading
from pdfassay.text.tiling import Tiling

# Page marks allowed beyond ten for each page. A model in a loop can write millions.
_SPARE_SECTIONS = 10_000
_LINE_END = re.compile(f"{ROW_END}\n?|\n")


@dataclass(slots=True)
class _Pair:
    number: int
    reference: Reference
    converted: Converted
    tiling: Tiling


def audit_document(
    sections: list[Section], landmarks: Landmarks, settings: AuditSettings, embed: Embed | None = None
) -> Iterator[Verdict]:
    """A verdict for every page of the PDF, and for any further page that the conversion has text on.

    Raises InputError where the Markdown passes a limit.
    """
    for pair in _paired(sections, landmarks, settings):
        verdict = audit_page(pair.number, pair.reference, pair.converted, pair.tiling, settings, embed)
        if pair.number <= len(landmarks.references):
            yield verdict
        elif verdict.findings:
            for finding in verdict.findings:
                finding.reason = verdict.reason = "no_such_page"
            yield verdict


def compare_page(markdown: str, reference: Reference | Reading, settings: AuditSettings | None = None) -> Verdict:
    """One page's Markdown against one reading. The verdict has the findings, recall and precision."""
    settings = settings or AuditSettings()
    reference = Reference(reference) if isinstance(reference, Reading) else reference
    plain = plain_text(markdown, settings.max_markdown_nesting)
    pair = _pair(1, reference, Converted([Section(plain.text)], plain.asides))
    return audit_page(1, reference, pair.converted, pair.tiling, settings, None)


def markdown_by_page(
    text: str, suffix: str, readings: Sequence[Reading], settings: AuditSettings | None = None
) -> dict[int, str]:
    """A conversion file as plain text per page, with ` | ` between cells. `readings` has one entry for each page.

    Raises InputError where the file cannot be read.
    """
    settings = settings or AuditSettings()
    references = [Reference(reading, "sound" if reading.text.strip() else "missing") for reading in readings]
    sections = read_sections(text, suffix, settings.max_markdown_nesting, len(readings))
    return {
        pair.number: "\n".join(map(displayed, _LINE_END.split(pair.converted.keyed.text.strip())))
        for pair in _paired(sections, Landmarks(references), settings)
        if pair.number <= len(readings) and pair.converted.keyed.key
    }


def _pair(number: int, reference: Reference, converted: Converted) -> _Pair:
    return _Pair(number, reference, converted, align(reference.keyed, converted.keyed, converted.formulas))


def _paired(sections: list[Section], landmarks: Landmarks, settings: AuditSettings) -> Iterator[_Pair]:
    references = landmarks.references
    if len(sections) > _SPARE_SECTIONS + 10 * len(references):
        raise InputError(f"it has {len(sections)} page marks, and the PDF has {len(references)} pages")
    plain = [(section, plain_text(section.text, settings.max_markdown_nesting)) for section in sections]
    if sum(len(text.text) for _, text in plain) > (limit := settings.max_markdown_characters):
        raise InputError(f"it holds more than {limit} characters of text (max_markdown_characters)")
    assigned = assign_pages(plain, landmarks)
    last = None
    for number in sorted({*assigned, *range(1, len(references) + 1)}):
        reference = (
            references[number - 1] if number <= len(references) else Reference(Reading("", "text_layer"), "blank")
        )
        pair = _pair(number, reference, assigned.pop(number, Converted()))
        if last:
            last, pair = _settled(last, pair, forward=True)
            pair, last = _settled(pair, last, forward=False)
            yield last
        last = pair
    if last:
        yield last


def _settled(here: _Pair, there: _Pair, forward: bool) -> tuple[_Pair, _Pair]:
    if here.reference.state == "missing":
        return here, there
    moved = move_strays(here.converted, here.tiling, there.converted, there.tiling, forward)
    if moved is None:
        return here, there
    return _pair(here.number, here.reference, moved[0]), _pair(there.number, there.reference, moved[1])
