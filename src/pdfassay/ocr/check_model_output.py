"""Auditing a model's reading against OCR before it is served. A model writes fluently what it cannot see."""

from collections.abc import Sequence
from itertools import accumulate

from rapidfuzz import fuzz

from pdfassay.audit.document import compare_page
from pdfassay.audit.records import Verdict
from pdfassay.ocr.numbers import list_unconfirmed, unconfirmed_numbers
from pdfassay.ocr.records import Candidate
from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink
from pdfassay.text.keyed import text_key

# Words of this length that OCR read with this confidence are on the page.
SURE, SURE_LENGTH = 90, 4
# Given so many such words, a reading with less than this share of them is of another page, or of a part of this one.
ENOUGH_SURE, SURE_SHARE = 10, 0.7
# OCR bears out a line from this likeness of 100 up.
ALIKE = 70


def vouch(reading: Reading, witnesses: Sequence[Reading], ink: Ink | None, min_support: float) -> Candidate | None:
    """None if the witnesses contradict it. What none of them confirms is damage, and too much of that quarantines."""
    verdicts = [compare_page(reading.text, witness) for witness in witnesses]
    if any(_lacks_sure_words(reading.text, witness) for witness in witnesses) or _loops(verdicts):
        return None
    numbers = list(unconfirmed_numbers(reading.text, witnesses))
    lines = _unconfirmed_lines(reading.text, witnesses, verdicts)
    support = 1 - sum(len(text_key(line.text)) for line in lines) / max(len(text_key(reading.text)), 1)
    unchecked = support < min_support or not witnesses
    return list_unconfirmed(Candidate(reading, ink, [Reason.MODEL_UNCONFIRMED] * unchecked, lines, unchecked), numbers)


def _lacks_sure_words(text: str, witness: Reading) -> bool:
    if witness.confidences is None:
        return False
    words = (text_key(witness.text[start:end]) for start, end in witness.spans[witness.confidences >= SURE].tolist())
    sure, key = [word for word in words if len(word) >= SURE_LENGTH], text_key(text)
    return len(sure) >= ENOUGH_SURE and sum(word in key for word in sure) < SURE_SHARE * len(sure)


def _loops(verdicts: list[Verdict]) -> bool:
    return bool(verdicts) and all(any(one.kind == "repetition" for one in verdict.findings) for verdict in verdicts)


def _unconfirmed_lines(text: str, witnesses: Sequence[Reading], verdicts: list[Verdict]) -> list[Damage]:
    """Lines that no witness has anything like, and lines in which the audit against every witness finds a fault."""
    faulted = [
        {one.markdown_line for one in verdict.findings if one.severity == "Fail" or one.reason == "negation"}
        - {one.markdown_line for one in verdict.findings if one.kind in ("misplaced", "changed_number")}
        for verdict in verdicts
    ]
    keys, lines, found = [text_key(witness.text) for witness in witnesses], text.split("\n"), []
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    for number, (line, start) in enumerate(zip(lines, starts, strict=False), 1):
        own = text_key(line)
        held = [
            number not in faults and len(key) >= 0.7 * len(own) and fuzz.partial_ratio(own, key) >= ALIKE
            for key, faults in zip(keys, faulted, strict=True)
        ]
        if own and (not any(held) or "[illegible]" in line):
            found.append(Damage(Reason.DAMAGED_LINE, line, number, number, start, start + len(line)))
    return found
