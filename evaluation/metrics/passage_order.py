"""The reading-order test of the olmOCR bench: two passages are found whole, and in the given order."""

import numpy as np

from evaluation.metrics.letters import letters


def in_order(before: str, after: str, text: str, max_edits: int) -> bool:
    earlier, later = (match_starts(letters(passage), letters(text), max_edits) for passage in (before, after))
    return bool(earlier and later) and min(earlier) < max(later)


def match_starts(passage: str, text: str, max_edits: int) -> list[int]:
    """Where the text matches within `max_edits`, by Sellers's algorithm. It finds ends, so both are read backwards."""
    codes = np.frombuffer(text[::-1].encode("utf-32-le"), np.uint32)
    columns = np.arange(len(text) + 1)
    edits = np.zeros_like(columns)
    for row, character in enumerate(reversed(passage), 1):
        substituted_or_lost = np.minimum(edits[:-1] + (codes != ord(character)), edits[1:] + 1)
        edits = np.minimum.accumulate(np.append(row, substituted_or_lost) - columns) + columns
    # Some of a very short passage must really be there.
    return (len(text) - np.flatnonzero(edits <= min(max_edits, len(passage) - 1))).tolist()
