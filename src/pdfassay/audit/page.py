"""The verdict on one page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from pdfassay.audit.comparing.alignment import SYMBOL_LETTERS, align_words, overlaps
from pdfassay.audit.comparing.differences import Difference, find_differences
from pdfassay.audit.comparing.order import misplaced
from pdfassay.audit.comparing.overlap import chrf_and_jaccard
from pdfassay.audit.comparing.punctuation import changed_punctuation
from pdfassay.audit.comparing.stream import SEGMENT
from pdfassay.audit.comparing.tiling import FIRM, Tiling
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH
from pdfassay.audit.converted import Converted
from pdfassay.audit.judging.doubt import PASSAGE, Doubt
from pdfassay.audit.judging.excuses import Excuses
from pdfassay.audit.judging.findings import classify, make_finding, shortened
from pdfassay.audit.judging.margins import outer_lines
from pdfassay.audit.judging.meaning import Embed, page_cosine, paraphrases
from pdfassay.audit.reference import Reference
from pdfassay.records.audit import Finding, FindingKind, Overlap, Severity, Verdict
from pdfassay.settings.audit import AuditSettings

# Longer than any printed rule or row of dots.
_SYMBOL_LOOP = re.compile(r"([^\s\x1c-\x1f0-9A-Za-z]{1,3} ?)\1{400,}")
_MAX_FINDINGS = 200
_SEVERITIES = get_args(Severity)


@dataclass(slots=True)
class _Fault:
    difference: Difference
    kind: FindingKind
    reason: str
    severity: Severity = "Fail"


def audit_page(
    number: int,
    reference: Reference,
    converted: Converted,
    tiling: Tiling,
    settings: AuditSettings,
    embed: Embed | None,
) -> Verdict:
    """`tiling` is from align_passages."""
    source, markdown = reference.stream, converted.stream
    if reference.state == "missing":
        return Verdict(number, "Skipped", "no_reference", reassigned=converted.reassigned)
    align_words(tiling, converted.formulas)
    doubt = Doubt(reference, markdown, settings)
    faults = list(_uncovered(reference, converted, tiling, doubt, settings))
    if embed:
        reworded = paraphrases(
            source, markdown, [fault.difference for fault in faults], embed, settings.paraphrase_cosine
        )
        for fault in faults:
            if fault.difference in reworded:
                fault.severity, fault.reason = "Review", "paraphrase"
    faults = _joined(faults, reference)
    lost, added = sum(fault.difference.lost for fault in faults), sum(fault.difference.added for fault in faults)
    faults += _covered(reference, converted, tiling, doubt, settings)
    faults.sort(key=lambda fault: (_SEVERITIES.index(fault.severity), -fault.difference.lost - fault.difference.added))
    findings = [
        make_finding(reference, converted, fault.difference, fault.kind, fault.severity, fault.reason)
        for fault in faults[:_MAX_FINDINGS]
    ]
    findings += _symbol_loops(reference, converted)
    shared = tiling.source_free.count(0)
    overlap = Overlap(
        shared / (shared + lost) if shared + lost else None,
        shared / (shared + added) if shared + added else None,
        *chrf_and_jaccard(source.key, markdown.key),
        page_cosine(source, markdown, embed) if embed else None,
    )
    verdict = Verdict(number, "Pass", None, overlap, findings, converted.reassigned)
    if findings:
        worst = min(findings, key=lambda finding: _SEVERITIES.index(finding.severity))
        verdict.status, verdict.reason = "Pass" if worst.severity == "Note" else worst.severity, worst.reason
    if reference.state == "weak" and verdict.status != "Fail":
        verdict.status, verdict.reason = "Review", "weak_reference"
    findings.sort(key=lambda finding: finding.markdown_line or 0)
    return verdict


def _uncovered(
    reference: Reference, converted: Converted, tiling: Tiling, doubt: Doubt, settings: AuditSettings
) -> Iterator[_Fault]:
    source, markdown = reference.stream, converted.stream
    excuses = Excuses(reference, converted)
    for difference in filter(None, map(excuses.remainder, find_differences(tiling))):
        fault = _Fault(difference, *classify(source, markdown, difference))
        if not markdown.key:
            fault.reason = "dropped_page"
        elif reference.state == "blank":
            fault.kind, fault.reason = "hallucination", "text_on_blank_page"
        if reference.state == "weak":
            if difference.lost and difference.added and doubt.is_misread(difference):
                continue
            # However badly a page was read, it is not empty.
            evident = fault.reason == "dropped_page" and difference.lost > 10 * PASSAGE
            fault.severity = "Fail" if evident else "Review"
        elif fault.kind != "repetition" and (reference.errs or _is_damaged(reference, difference)):
            if (severity := doubt.weigh(difference)) is None:
                continue
            fault.severity = severity
        if fault.reason == "invented_text" and SEGMENT in (
            markdown.seams[difference.markdown[0]],
            markdown.seams[difference.markdown[1]],
        ):
            if not reference.errs and reference.may_have_pictures and doubt.is_on_image(difference):
                continue
            if reference.picture_share >= settings.audit_image_ratio:
                fault.severity, fault.reason = "Review", "may_describe_picture"
        elif fault.reason == "dropped_text" and _is_in_picture(reference, difference):
            fault.severity, fault.reason = "Review", "picture_text_dropped"
        elif fault.reason == "dropped_text" and reference.alone and _is_outer(reference, difference):
            fault.severity, fault.reason = "Review", "may_be_running_head"
        elif fault.reason == "changed_accent":
            fault.severity = "Review"  # text layers lose stacked accents
        if _is_symbol(converted, difference):
            fault.severity, fault.reason = "Review", "changed_symbol"
        yield fault


def _covered(
    reference: Reference, converted: Converted, tiling: Tiling, doubt: Doubt, settings: AuditSettings
) -> Iterator[_Fault]:
    """Faults among the characters that both sides have."""
    tiles = tiling.tiles()
    weak = reference.state == "weak"
    for reason, difference in changed_punctuation(tiling, tiles):
        severity: Severity | None
        if reason == "joined_at_line_end" or (
            reason == "split_by_cell" and converted.is_heading(difference.markdown[0])
        ):
            # Dehyphenation and column borders are formatting, but a reader may be misled by these.
            severity = "Review" if settings.audit_raise_notes else "Note"
        else:
            severity = "Review" if weak else doubt.weigh_punctuation(difference) if reference.errs else "Fail"
        if severity:
            yield _Fault(difference, "changed_number", reason, severity)
    for reason, difference in misplaced(reference, converted, tiles):
        yield _Fault(difference, "misplaced", reason, "Review" if weak else "Fail")


def _is_damaged(reference: Reference, difference: Difference) -> bool:
    """Whether a sound text layer has glyphs without characters at this place."""
    source, (start, end) = reference.stream, difference.source
    around = source.before(start) + source.slice(start, end) + source.before(end)
    return bool(difference.added and UNKNOWN_GLYPH.search(around)) and difference.added < PASSAGE


def _is_in_picture(reference: Reference, difference: Difference) -> bool:
    box, surface = reference.box(*difference.source), reference.surface
    if box is None or surface is None:
        return False
    lines = reference.stream.pieces(*difference.source, SEGMENT)
    if difference.lost > len(lines) * PASSAGE or not reference.stream.is_segment(*difference.source):
        return False  # prose, and not labels
    images = surface.images
    inside = (images[:, 0] <= box[0]) & (images[:, 1] <= box[1]) & (images[:, 2] >= box[2]) & (images[:, 3] >= box[3])
    return reference.figure_page or (not surface.scanned and bool(inside.any()))


def _is_outer(reference: Reference, difference: Difference) -> bool:
    source, (start, end) = reference.stream, difference.source
    return source.is_segment(start, end) and {source.line(start), source.line(end - 1)} <= outer_lines(reference)


def _is_symbol(converted: Converted, difference: Difference) -> bool:
    """Text layers name the letters of formulas unreliably. Digits they get right."""
    markdown = converted.stream
    words = [markdown.key[slice(*word)] for word in markdown.pieces(*difference.markdown)]
    return (
        overlaps(converted.formulas, *difference.markdown)
        and difference.lost < FIRM
        and bool(words)
        and all(len(word) <= SYMBOL_LETTERS and not word.isdigit() for word in words)
    )


def _joined(faults: list[_Fault], reference: Reference) -> list[_Fault]:
    """One finding for a passage, although a word or two in it happen to match."""
    joined: list[_Fault] = []
    for fault in faults:
        last = joined[-1] if joined else None
        if last and last.severity == fault.severity and _adjoin(last, fault):
            larger = max(last, fault, key=lambda one: one.difference.lost + one.difference.added)
            first, second = last.difference, fault.difference
            both = Difference((first.source[0], second.source[1]), (first.markdown[0], second.markdown[1]))
            joined[-1] = _Fault(both, larger.kind, larger.reason, fault.severity)
        else:
            joined.append(fault)
    return joined


def _adjoin(one: _Fault, other: _Fault) -> bool:
    if {"changed_number", "repetition"} & {one.kind, other.kind} or "negation" in (one.reason, other.reason):
        return False
    first, second = one.difference, other.difference
    return 0 <= second.source[0] - first.source[1] < FIRM and 0 <= second.markdown[0] - first.markdown[1] < FIRM


def _symbol_loops(reference: Reference, converted: Converted) -> Iterator[Finding]:
    """A model stuck on `_` or `.` adds no letter, so the tiles cannot show it."""
    for loop in _SYMBOL_LOOP.finditer(converted.stream.text):
        if not any(map(str.isalnum, loop[1])) and loop[1] * 200 not in reference.reading.text:
            line = converted.file_line(loop.start())
            yield Finding("repetition", "Fail", "repeated_text", "", shortened(loop[0]), markdown_line=line)
