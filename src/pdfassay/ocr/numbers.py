"""Numbers that one reading has and no other confirms. No word list can show a wrong one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from pdfassay.ocr.boxes import covered_share, grow
from pdfassay.ocr.records import Candidate
from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason
from pdfassay.text.keyed import text_key
from pdfassay.text.normalise import fold
from pdfassay.text.quantities import NUMBER

# So many characters on each side of a number say where it stands, from this likeness of 100 up.
BESIDE, ALIKE = 8, 70
# A number is missing from a layer if OCR is this sure of it, and the layer's words cover less than this share of it.
SURE, OUTSIDE = 90, 0.1


def list_unconfirmed(candidate: Candidate, numbers: Sequence[Damage]) -> Candidate:
    candidate.damage += numbers
    candidate.reasons += [Reason.UNCONFIRMED_NUMBERS] * bool(numbers)
    candidate.unconfirmed = len(numbers)
    return candidate


def hold_against(layer: Candidate, read: Reading) -> None:
    """List the numbers of a scan's layer that OCR does not find, and those that OCR is sure of and the layer lacks."""
    list_unconfirmed(layer, list(unconfirmed_numbers(layer.reading.text, [read])))
    if read.confidences is None or not len(layer.reading.boxes):
        return
    outside = (read.confidences >= SURE) & (covered_share(read.boxes, grow(layer.reading.boxes, 2, 2)) < OUTSIDE)
    words = (read.text[start:end] for start, end in read.spans[outside].tolist())
    if lacking := [word for word in words if len(word) > 1 and NUMBER.fullmatch(word)]:
        layer.damage.append(Damage(Reason.UNREAD_FIGURE_TEXT, " ".join(lacking)))
        layer.reasons.append(Reason.UNREAD_FIGURE_TEXT)
        layer.unconfirmed += len(lacking)


def disputed_numbers(read: Reading, layer: Reading) -> list[Damage]:
    """OCR's numbers that the layer gives otherwise, provided that the layer's digits are sound on the whole."""
    ours, theirs = list(NUMBER.finditer(read.text)), set(NUMBER.findall(layer.text))
    if not ours or 2 * sum(number[0] in theirs for number in ours) < len(ours):
        return []
    return [number_damage(read.text, *number.span()) for number in ours if number[0] not in theirs]


def number_damage(text: str, start: int, end: int) -> Damage:
    line = text.count("\n", 0, start) + 1
    return Damage(Reason.UNCONFIRMED_NUMBER, text[start:end], line, line, start, end)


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
        before = text_key(folded.text[max(start - 20 * BESIDE, 0) : start])[-BESIDE:]
        yield found[0], folded.span(start, end), (before, text_key(folded.text[end : end + 20 * BESIDE])[:BESIDE])


def _same_place(ours: str, theirs: str) -> bool:
    return ours == theirs or fuzz.ratio(ours, theirs) >= ALIKE
