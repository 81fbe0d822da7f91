"""The verdict on one page."""

import re
from collections.abc import Iterator
from typing import get_args

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.overlap import chrf_and_jaccard
from pdfassay.audit.judging.faults import matched_faults, unmatched_faults
from pdfassay.audit.judging.findings import Fault, Ruling, make_finding, shortened
from pdfassay.audit.judging.meaning import Embed, page_cosine, paraphrases
from pdfassay.audit.judging.second_look import SecondLook
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import AuditStatus, Finding, FindingKind, Overlap, Severity, Verdict
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.audit.unchecked import not_checked
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.paging import AlignedPage
from pdfassay.text.tiling import FIRM, Tiling

# Longer than any printed rule or row of dots.
_SYMBOL_LOOP = re.compile(r"([^\s\x1c-\x1f0-9A-Za-z]{1,3} ?)\1{400,}")
_MAX_FINDINGS = 200
_SEVERITIES = get_args(Severity)
# The least that one fault takes from a page. A wrong fact costs more than a missing one, and a misspelling little.
_HARM: dict[FindingKind, float] = {
    "changed_number": 0.4,
    "misplaced": 0.4,
    "hallucination": 0.3,
    "omission": 0.2,
    "repetition": 0.2,
    "changed_word": 0.1,
}
_CERTAINTY: dict[Severity, float] = {"Fail": 1, "Review": 0.5, "Note": 0}


def audit_page(aligned: AlignedPage, reference: Reference, settings: AuditSettings, embed: Embed | None) -> Verdict:
    number, converted, tiling = aligned
    if reference.state == "missing":
        return Verdict(number, "Skipped", AuditReason.NO_REFERENCE, reassigned=converted.reassigned)
    page = Comparison(reference, converted, tiling, settings)
    look = SecondLook(page)
    faults = list(unmatched_faults(page, look))
    faults = _joined(_with_paraphrases(page, faults, embed) if embed else faults)
    overlap = _overlap(tiling, [fault.difference for fault in faults if fault.severity != "Note"], embed)
    faults += matched_faults(page, look)
    for fault in faults:
        if fault.severity == "Note" and settings.audit_raise_notes:
            fault.severity = "Review"
    faults.sort(key=lambda fault: (_SEVERITIES.index(fault.severity), -fault.difference.lost - fault.difference.added))
    findings = [*_symbol_loops(reference, converted), *(make_finding(page, fault) for fault in faults[:_MAX_FINDINGS])]
    status, reason = _status(findings, page)
    findings.sort(key=lambda finding: finding.markdown_line or 0)
    harm, unchecked = _harm(faults, tiling, status), not_checked(page, faults)
    return Verdict(number, status, reason, overlap, findings, converted.reassigned, harm, unchecked)


def _with_paraphrases(page: Comparison, faults: list[Fault], embed: Embed) -> list[Fault]:
    failed = [fault.difference for fault in faults if fault.severity == "Fail"]
    reworded = paraphrases(page.source, page.markdown, failed, embed, page.settings.paraphrase_cosine)
    ruling = Ruling("Review", AuditReason.PARAPHRASE)
    return [fault.ruled(ruling) if fault.difference in reworded else fault for fault in faults]


def _harm(faults: list[Fault], tiling: Tiling, status: AuditStatus) -> float:
    """The share of the page's worth that is gone. Each fault takes its share of what the others leave."""
    if status == "Fail" and not (faults and faults[0].severity == "Fail"):
        return _HARM["repetition"]  # a loop of symbols
    left, size = 1.0, max(len(tiling.source.key), 1)
    for fault in faults:
        share = min(1, max(fault.difference.lost, fault.difference.added) / size)
        left *= 1 - _CERTAINTY[fault.severity] * max(_HARM[fault.kind], share)
    return round(1 - left, 4)


def _status(worst_first: list[Finding], page: Comparison) -> tuple[AuditStatus, AuditReason | None]:
    worst, reference = worst_first[0] if worst_first else None, page.reference
    if reference.state == "weak" and not (worst and worst.severity == "Fail"):
        return "Review", AuditReason.WEAK_REFERENCE
    if worst is None and reference.has_unread_print:
        return "Review" if page.settings.audit_raise_notes else "Pass", AuditReason.NOT_COMPARED
    if worst is None:
        return "Pass", None
    return "Pass" if worst.severity == "Note" else worst.severity, worst.reason


def _overlap(tiling: Tiling, faulty: list[Difference], embed: Embed | None) -> Overlap:
    """Recall and precision leave out what was excused. chrF does not."""
    shared = tiling.source_free.count(0)
    lost, added = sum(one.lost for one in faulty), sum(one.added for one in faulty)
    return Overlap(
        shared / (shared + lost) if shared + lost else None,
        shared / (shared + added) if shared + added else None,
        *chrf_and_jaccard(tiling.source.key, tiling.markdown.key),
        page_cosine(tiling, embed) if embed else None,
    )


def _joined(faults: list[Fault]) -> list[Fault]:
    """One finding for a passage, although a word or two in it happen to match."""
    joined: list[Fault] = []
    for fault in faults:
        last = joined[-1] if joined else None
        if last and last.severity == fault.severity and _adjoin(last, fault):
            larger = max(last, fault, key=lambda one: one.difference.lost + one.difference.added)
            first, second = last.difference, fault.difference
            both = Difference((first.source[0], second.source[1]), (first.markdown[0], second.markdown[1]))
            joined[-1] = Fault(both, larger.kind, larger.reason, fault.severity)
        else:
            joined.append(fault)
    return joined


def _adjoin(one: Fault, other: Fault) -> bool:
    if {"changed_number", "repetition"} & {one.kind, other.kind} or AuditReason.NEGATION in (one.reason, other.reason):
        return False
    first, second = one.difference, other.difference
    return 0 <= second.source[0] - first.source[1] < FIRM and 0 <= second.markdown[0] - first.markdown[1] < FIRM


def _symbol_loops(reference: Reference, converted: ConvertedPage) -> Iterator[Finding]:
    """A model stuck on `_` or `.` adds no letter, so the tiles cannot show it."""
    for loop in _SYMBOL_LOOP.finditer(converted.keyed.text):
        if not any(map(str.isalnum, loop[1])) and loop[1] * 200 not in reference.reading.text:
            line = converted.file_line(loop.start())
            yield Finding("repetition", "Fail", AuditReason.REPEATED_TEXT, "", shortened(loop[0]), markdown_line=line)
