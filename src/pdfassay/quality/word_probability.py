"""What follows from the probability that OCR gives each word: the page's expected error, and the doubtful words."""

from collections.abc import Iterator, Sequence

from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason

# A number or a word under this probability is listed as damage.
TRUSTED_NUMBER, TRUSTED_WORD = 0.97, 0.7


def expected_errors(reading: Reading) -> tuple[float, float]:
    """How many of a reading's words are expected to be wrong, and how many of those are numbers. Marks do not count."""
    wrong = [
        (1 - chance, any(map(str.isdigit, word))) for word, chance, _ in _words(reading) if any(map(str.isalnum, word))
    ]
    return sum(error for error, _ in wrong), sum(error for error, is_number in wrong if is_number)


def doubtful_words(reading: Reading, alternatives: Sequence[str] = ()) -> Iterator[Damage]:
    """Damage for each word that is not likely enough. `alternatives` has another reading of each word, or ""."""
    for index, (word, chance, span) in enumerate(_words(reading)):
        is_number = any(map(str.isdigit, word))
        if chance < (TRUSTED_NUMBER if is_number else TRUSTED_WORD):
            kind = Reason.UNCONFIRMED_NUMBER if is_number else Reason.DAMAGED_WORD
            yield Damage.at(kind, reading, *span, (alternatives[index] or None) if alternatives else None)


def _words(reading: Reading) -> Iterator[tuple[str, float, tuple[int, int]]]:
    if reading.confidences is not None:
        for (start, end), confidence in zip(reading.spans.tolist(), reading.confidences.tolist(), strict=True):
            yield reading.text[start:end], confidence / 100, (start, end)
