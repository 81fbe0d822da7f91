"""A difference as a finding: its kind, both texts, and where each stands."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, VERSIONS, Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import Finding, FindingKind, Severity
from pdfassay.inputs.conversions.markup import displayed
from pdfassay.text.keyed import SEGMENT, KeyedText, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.sentences import SENTENCE_END
from pdfassay.text.tiling import FIRM, Range

# Share of added text that must stand elsewhere on the page for it to be a repetition.
_REPEATED = 0.75
_MAX_TEXT = 2000
_CONTEXT = 40
_LEADING = re.compile(r"[-−–‐<>≤≥±$€£¥₹฿(\[“\"]{0,2}\.?$")
_TRAILING = re.compile(r"[%‰°.)\]”\"]{0,2}")
_THAI_LEADING_VOWELS = tuple("เแโใไ")


class Ruling(NamedTuple):
    """A fault's severity, and the reason that it gets in place of its own, if any."""

    severity: Severity
    reason: AuditReason | None = None


FAIL, REVIEW, NOT_COMPARED = Ruling("Fail"), Ruling("Review"), Ruling("Note", AuditReason.NOT_COMPARED)


@dataclass(slots=True)
class Fault:
    difference: Difference
    kind: FindingKind
    reason: AuditReason
    severity: Severity = "Fail"

    def ruled(self, ruling: Ruling) -> "Fault":
        return Fault(self.difference, self.kind, ruling.reason or self.reason, ruling.severity)


def classify(page: Comparison, difference: Difference) -> tuple[FindingKind, AuditReason]:
    source, markdown, (theirs, ours) = page.source, page.markdown, page.keys(difference)
    in_a_line = not markdown.is_segment(*difference.markdown)
    if len(ours) - len(theirs) >= FIRM and _is_repeated(ours, source.key):
        return "repetition", AuditReason.REPEATED_TEXT
    small = max(len(theirs), len(ours)) <= PASSAGE
    versions = theirs and ours and (small or fuzz.ratio(theirs, ours) >= VERSIONS)
    numeric = (digits(theirs) and digits(ours)) or max(len(theirs), len(ours)) < FIRM
    if versions and numeric and digits(theirs) != digits(ours):
        return "changed_number", AuditReason.CHANGED_DIGITS
    if without_accents(theirs) == without_accents(ours):
        return "changed_word", AuditReason.CHANGED_ACCENT
    if (
        small
        and negations(_with_context(source, difference.source))
        != negations(_with_context(markdown, difference.markdown))
        and in_a_line
    ):
        return "changed_word", AuditReason.NEGATION
    if versions:
        return "changed_word", AuditReason.CHANGED_WORD
    if len(ours) < FIRM and not theirs and not digits(ours) and in_a_line:
        return "changed_word", AuditReason.ADDED_WORD
    if 2 * len(ours) > len(theirs):
        return "hallucination", AuditReason.REPLACED_TEXT if len(theirs) >= FIRM else AuditReason.INVENTED_TEXT
    return "omission", AuditReason.DROPPED_TEXT


def _with_context(keyed: KeyedText, span: Range) -> str:
    """Enough to hold a negation of which only a part differs, as the t of can't."""
    return keyed.slice(*keyed.widened(max(0, span[0] - 2), min(len(keyed.key), span[1] + 2)))


def _is_repeated(added: str, page: str) -> bool:
    chunks = [added[at : at + FIRM] for at in range(0, min(len(added), _MAX_TEXT) - FIRM + 1, FIRM)]
    return sum(chunk in page or added.count(chunk, 0, 2 * _MAX_TEXT) > 1 for chunk in chunks) >= _REPEATED * len(chunks)


def make_finding(page: Comparison, fault: Fault) -> Finding:
    reference, source, markdown, difference = page.reference, page.source, page.markdown, fault.difference
    theirs, ours = difference.source, difference.markdown
    if not difference.added:
        shift = _best_shift(source, theirs)
    else:
        shift = 0 if difference.lost else _best_shift(markdown, ours)
    theirs, ours = _shifted(theirs, shift, source), _shifted(ours, shift, markdown)
    left, right = markdown.span(*ours)
    return Finding(
        fault.kind,
        fault.severity,
        fault.reason,
        source_text=quoted(source, theirs),
        markdown_text=quoted(markdown, ours),
        context=shortened(displayed(markdown.text[max(0, left - _CONTEXT) : min(right, left + _CONTEXT) + _CONTEXT])),
        source_line=reference.line(theirs[0] if difference.lost else max(0, theirs[0] - 1)) if source.key else None,
        markdown_line=page.converted.file_line(left),
        box=reference.box(*theirs),
    )


def quoted(keyed: KeyedText, span: Range) -> str:
    """With the sign, bracket or unit that clings to it."""
    if span[0] == span[1]:
        return ""
    leading = _LEADING.search(keyed.before(span[0])[-3:])
    trailing = _TRAILING.match(keyed.before(span[1]))
    return shortened(
        displayed((leading[0] if leading else "") + keyed.slice(*span) + (trailing[0] if trailing else ""))
    )


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[: _MAX_TEXT - 1] + "…"


def _shifted(span: Range, shift: int, keyed: KeyedText) -> Range:
    return (span[0] + shift, span[1] + shift) if 0 <= span[0] + shift <= span[1] + shift <= len(keyed.key) else span


def _best_shift(keyed: KeyedText, span: Range) -> int:
    """A lost row that starts like the next can be cut out in several places. Take the one a person would."""
    key, (start, end) = keyed.key, span
    shifts = [0]
    for step in (-1, 1):
        shift, edge = 0, min(step, 0)
        while abs(shift) < _MAX_TEXT and start + shift + edge >= 0 and end + shift + edge < len(key):
            if key[start + shift + edge] != key[end + shift + edge]:
                break
            shift += step
            shifts.append(shift)
    return max(shifts, key=lambda shift: _neatness(keyed, start + shift) + _neatness(keyed, end + shift))


def _neatness(keyed: KeyedText, at: int) -> int:
    if not keyed.boundaries[at] or keyed.key[at - 1 : at] in _THAI_LEADING_VOWELS:
        return -4
    before = keyed.before(at)[:_CONTEXT]
    return (
        (keyed.boundaries[at] == SEGMENT)
        + ("\n" in before)
        + 2 * bool(SENTENCE_END.search(before + keyed.slice(at, min(at + 1, len(keyed.key)))) or at == len(keyed.key))
    )
