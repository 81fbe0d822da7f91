"""Checking a model's text against OCR before it is served. A model writes fluently what it cannot see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from pdfassay.arrays import Span
from pdfassay.ocr.records import Candidate
from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason
from pdfassay.text.keyed import text_key
from pdfassay.text.negations import negations
from pdfassay.text.normalise import normalise
from pdfassay.text.quantities import find_quantities

# Words of this length that OCR read with this confidence are on the page.
SURE, SURE_LENGTH = 90, 4
LIKELY = 50
# Given so many such words, a reading with less than this share of them is of another page, or of a part of this one.
ENOUGH_SURE, SURE_SHARE = 10, 0.7
# Two texts are alike from this likeness of 100 up.
ALIKE = 70
# So many letters and digits on each side of a number say where it stands.
BESIDE = 8


def check_model_output(reading: Reading, witnesses: Sequence[Reading], min_support: float) -> Candidate | None:
    """None if the witnesses contradict it. What none of them confirms is damage, and too much of that quarantines."""
    if any(_lacks_sure_words(reading.text, witness) for witness in witnesses):
        return None
    confirmed = {line for witness in witnesses for line in _confirmed_lines(reading, witness)}
    lines = [
        Damage.at(Reason.DAMAGED_LINE, reading, *reading.span_of_lines(number))
        for number, line in enumerate(reading.lines, 1)
        if text_key(line) and (number not in confirmed or "[illegible]" in line)
    ]
    support = 1 - sum(len(text_key(line.text)) for line in lines) / max(len(text_key(reading.text)), 1)
    unchecked = support < min_support or not witnesses
    reasons = (Reason.MODEL_UNCONFIRMED,) if unchecked else ()
    return Candidate(reading, None, reasons, (*lines, *_unconfirmed_numbers(reading, witnesses)), unchecked)


def _lacks_sure_words(text: str, witness: Reading) -> bool:
    if witness.confidences is None:
        return False
    words = (text_key(witness.text[start:end]) for start, end in witness.spans[witness.confidences >= SURE].tolist())
    sure, key = [word for word in words if len(word) >= SURE_LENGTH], text_key(text)
    return len(sure) >= ENOUGH_SURE and sum(word in key for word in sure) < SURE_SHARE * len(sure)


def _confirmed_lines(reading: Reading, witness: Reading) -> Iterator[int]:
    """The lines that the witness has something like, with no fewer negations. Each of its words confirms only once."""
    unused = normalise(witness.text, casefold=True).text
    for number, line in sorted(enumerate(reading.lines, 1), key=lambda pair: -len(pair[1])):
        own = normalise(line.replace("|", " "), casefold=True).text
        found = (
            fuzz.partial_ratio_alignment(own, unused, score_cutoff=ALIKE) if len(unused) >= 0.7 * len(own) > 0 else None
        )
        if found and negations(own) <= negations(unused[max(found.dest_start - BESIDE, 0) : found.dest_end + BESIDE]):
            unused = unused[: found.dest_start] + unused[found.dest_end :]
            yield number


def _unconfirmed_numbers(reading: Reading, witnesses: Sequence[Reading]) -> Iterator[Damage]:
    """A number is confirmed by the same number in the same place, and not by one elsewhere on the page."""
    seen = defaultdict(list)
    for witness in witnesses:
        for value, span, beside in _numbers(witness.text):
            # The model is a reader of its own, so OCR's number need only be likely.
            if witness.confidences is None or (witness.confidences[witness.words_in(*span)] >= LIKELY).all():
                seen[value].append(beside)
    for value, span, beside in _numbers(reading.text):
        sides = (pair for theirs in seen[value] for pair in zip(beside, theirs, strict=True))
        if not any(ours == theirs or fuzz.ratio(ours, theirs) >= ALIKE for ours, theirs in sides):
            yield Damage.at(Reason.UNCONFIRMED_NUMBER, reading, *span)


def _numbers(text: str) -> Iterator[tuple[str, Span, tuple[str, str]]]:
    """Each number's bound and value, its span, and what stands before and after it."""
    for quantity in find_quantities(text):
        start, end = quantity.number_span
        before, after = text_key(text[max(start - 20 * BESIDE, 0) : start]), text_key(text[end : end + 20 * BESIDE])
        yield quantity.bound + quantity.value, (start, end), (before[-BESIDE:], after[:BESIDE])
