"""The character error rate, on letters and digits."""

from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from evaluation.metrics.letters import letters


def character_errors(pages: Iterable[tuple[str, str]]) -> tuple[int, int]:
    """The edits that turn each reading into its transcript, and the length of the transcripts."""
    pairs = [(letters(reading), letters(transcript)) for reading, transcript in pages]
    return sum(Levenshtein.distance(*pair) for pair in pairs), sum(len(transcript) for _, transcript in pairs)
