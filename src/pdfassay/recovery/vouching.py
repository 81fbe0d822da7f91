"""Auditing a model's reading against OCR before it is served. A model writes fluently what it cannot see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rapidfuzz import fuzz

from pdfassay.audit.comparing.stream import key_of
from pdfassay.audit.document import compare_page
from pdfassay.records.audit import Verdict
from pdfassay.records.pages import Damage, Reading
from pdfassay.records.recovery import Candidate
from pdfassay.records.scores import Ink
from pdfassay.recovery.digital import number_damage
from pdfassay.settings.recovery import RecoverySettings
from pdfassay.text.normalise import fold
from pdfassay.text.numbers import NUMBER

# Words of this length that OCR read with this confidence are on the page.
SURE, SURE_LENGTH = 90, 4
# Given so many such words, a reading with less than this share of them is of another page, or of a part of this one.
ENOUGH_SURE, SURE_SHARE = 10, 0.7
# OCR bears out a line, or what stands beside a number, from this likeness of 100 up.
ALIKE = 70
# Characters on each side of a number that say where it stands.
BESIDE = 8


def vouch(
    reading: Reading, witnesses: Sequence[Reading], ink: Ink | None, settings: RecoverySettings
) -> Candidate | None:
    """None if the witnesses contradict it. What none of them confirms is damage, and too much of that quarantines."""
    verdicts = [compare_page(reading.text, witness) for witness in witnesses]
    if any(_lacks_sure_words(reading.text, witness) for witness in witnesses) or _loops(verdicts):
        return None
    numbers = list(unconfirmed_numbers(reading.text, witnesses))
    lines = _unconfirmed_lines(reading.text, witnesses, verdicts)
    support = 1 - sum(len(key_of(line.text)) for line in lines) / max(len(key_of(reading.text)), 1)
    candidate = with_unconfirmed(reading, ink, numbers, settings)
    candidate.damage[:0] = lines
    if support < settings.min_model_support or not witnesses:
        candidate.unchecked = True
        candidate.reasons.insert(0, "model_unconfirmed")
    return candidate


def with_unconfirmed(reading: Reading, ink: Ink | None, numbers: list[Damage], settings: RecoverySettings) -> Candidate:
    """No word list shows a wrong number, so a table of unconfirmed ones would score as flawless."""
    too_many = len(numbers) > settings.max_unconfirmed_numbers * len(reading.text.split())
    return Candidate(reading, ink, ["unconfirmed_numbers"] * bool(numbers), list(numbers), too_many)


def _lacks_sure_words(text: str, witness: Reading) -> bool:
    if witness.confidences is None:
        return False
    words = (key_of(witness.text[start:end]) for start, end in witness.spans[witness.confidences >= SURE].tolist())
    sure, key = [word for word in words if len(word) >= SURE_LENGTH], key_of(text)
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
    keys, lines, found = [key_of(witness.text) for witness in witnesses], text.split("\n"), []
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    for number, (line, start) in enumerate(zip(lines, starts, strict=False), 1):
        own = key_of(line)
        held = [
            number not in faults and len(key) >= 0.7 * len(own) and fuzz.partial_ratio(own, key) >= ALIKE
            for key, faults in zip(keys, faulted, strict=True)
        ]
        if own and (not any(held) or "[illegible]" in line):
            found.append(Damage("damaged_line", line, number, number, start, start + len(line)))
    return found


def unconfirmed_numbers(text: str, witnesses: Sequence[Reading]) -> Iterator[Damage]:
    """A number is confirmed by the same number in the same place, and not by one elsewhere on the page."""
    seen = defaultdict(list)
    for witness in witnesses:
        for number, _, beside in _numbers(witness.text):
            seen[number].append(beside)
    for number, span, (before, after) in _numbers(text):
        if not any(_same_place(before, left) or _same_place(after, right) for left, right in seen[number]):
            yield number_damage(text, *span)


def _numbers(text: str) -> Iterator[tuple[str, tuple[int, int], tuple[str, str]]]:
    folded = fold(text)
    for found in NUMBER.finditer(folded.text):
        start, end = found.span()
        before = key_of(folded.text[max(start - 20 * BESIDE, 0) : start])[-BESIDE:]
        yield found[0], folded.span(start, end), (before, key_of(folded.text[end : end + 20 * BESIDE])[:BESIDE])


def _same_place(ours: str, theirs: str) -> bool:
    return ours == theirs or fuzz.ratio(ours, theirs) >= ALIKE
