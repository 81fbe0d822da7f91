"""A difference as a finding: its kind, both texts, and where each stands."""

import re

from rapidfuzz import fuzz

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import Finding, FindingKind, Severity
from pdfassay.audit.reference import Reference
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.markup import displayed
from pdfassay.text.keyed import SEGMENT, KeyedText, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.sentences import SENTENCE_END
from pdfassay.text.tiling import FIRM, Range

# Up to this many characters on each side, a difference is a matter of words and not of passages.
_WORDS = 2 * FIRM
# Similarity, of 100, from which longer texts are still versions of each other.
_VERSIONS = 70
# Share of added text that must stand elsewhere on the page for it to be a repetition.
_REPEATED = 0.75
_MAX_TEXT = 2000
_CONTEXT = 40
_LEADING = re.compile(r"[-−–‐<>≤≥±$€£¥₹฿(\[“\"]{0,2}\.?$")
_TRAILING = re.compile(r"[%‰°.)\]”\"]{0,2}")
_THAI_LEADING_VOWELS = tuple("เแโใไ")


def classify(source: KeyedText, markdown: KeyedText, difference: Difference) -> tuple[FindingKind, AuditReason]:
    """The kind, and the reason."""
    theirs, ours = source.key[slice(*difference.source)], markdown.key[slice(*difference.markdown)]
    if len(ours) - len(theirs) >= FIRM and _is_repeated(ours, source.key):
        return "repetition", AuditReason.REPEATED_TEXT
    small = max(len(theirs), len(ours)) <= _WORDS
    versions = theirs and ours and (small or fuzz.ratio(theirs, ours) >= _VERSIONS)
    numeric = (digits(theirs) and digits(ours)) or max(len(theirs), len(ours)) < FIRM
    if versions and numeric and digits(theirs) != digits(ours):
        return "changed_number", AuditReason.CHANGED_DIGITS
    if without_accents(theirs) == without_accents(ours):
        return "changed_word", AuditReason.CHANGED_ACCENT
    if (
        small
        and negations(_with_context(source, difference.source))
        != negations(_with_context(markdown, difference.markdown))
        and _in_a_line(markdown, difference.markdown)
    ):
        return "changed_word", AuditReason.NEGATION
    if versions:
        return "changed_word", AuditReason.CHANGED_WORD
    if len(ours) < FIRM and not theirs and not digits(ours) and _in_a_line(markdown, difference.markdown):
        return "changed_word", AuditReason.ADDED_WORD
    if 2 * len(ours) > len(theirs):
        return "hallucination", AuditReason.REPLACED_TEXT if len(theirs) >= FIRM else AuditReason.INVENTED_TEXT
    return "omission", AuditReason.DROPPED_TEXT


def _in_a_line(keyed: KeyedText, span: Range) -> bool:
    return not keyed.is_segment(*span)


def _with_context(keyed: KeyedText, span: Range) -> str:
    """Enough to hold a negation of which only a part differs, as the t of can't."""
    return keyed.slice(*keyed.widened(max(0, span[0] - 2), min(len(keyed.key), span[1] + 2)))


def _is_repeated(added: str, page: str) -> bool:
    chunks = [added[at : at + FIRM] for at in range(0, min(len(added), _MAX_TEXT) - FIRM + 1, FIRM)]
    return sum(chunk in page or added.count(chunk, 0, 2 * _MAX_TEXT) > 1 for chunk in chunks) >= _REPEATED * len(chunks)


def make_finding(
    reference: Reference,
    converted: ConvertedPage,
    difference: Difference,
    kind: FindingKind,
    severity: Severity,
    reason: AuditReason,
) -> Finding:
    source, markdown = reference.keyed, converted.keyed
    theirs, ours = difference.source, difference.markdown
    if not difference.added:
        shift = _best_shift(source, theirs)
    else:
        shift = 0 if difference.lost else _best_shift(markdown, ours)
    theirs, ours = _shifted(theirs, shift, source), _shifted(ours, shift, markdown)
    left, right = markdown.span(*ours)
    return Finding(
        kind,
        severity,
        reason,
        source_text=quoted(source, theirs),
        markdown_text=quoted(markdown, ours),
        context=shortened(displayed(markdown.text[max(0, left - _CONTEXT) : min(right, left + _CONTEXT) + _CONTEXT])),
        source_line=reference.line(theirs[0] if difference.lost else max(0, theirs[0] - 1)) if source.key else None,
        markdown_line=converted.file_line(left),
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
