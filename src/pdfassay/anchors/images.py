"""What fresh readings of the page image say about a figure in the text."""

import re
from collections.abc import Iterable

from pdfassay.records.anchors import ImageCheck
from pdfassay.text.normalise import fold_text
from pdfassay.text.numbers import GROUPED_NUMBER


def compare_readings(
    figure: str, word: str, readings: Iterable[tuple[str, float]], least_confidence: float
) -> tuple[ImageCheck, str | None]:
    """Take readings of the word that holds the figure, each with its confidence, only until one agrees.

    The image disagrees when at least two confident readings show the same other number, and none shows the figure.
    """
    expected = _numbers(word)
    contrary: list[tuple[list[str], str]] = []
    best: tuple[float, str | None] = (-1, None)
    for text, confidence in readings:
        seen = _numbers(text)
        if _shows(figure, expected, seen):
            return "agrees", figure
        best = max(best, (confidence, text.strip() or None), key=lambda reading: reading[0])
        if confidence >= least_confidence and _contradicts(expected, seen):
            contrary.append((seen, text.strip()))
    for seen, text in contrary:
        if sum(other == seen for other, _ in contrary) > 1:
            at = expected.index(figure) if figure in expected and len(seen) == len(expected) else None
            return "disagrees", text if at is None else seen[at]
    return "unsure", best[1]


def _numbers(text: str) -> list[str]:
    return GROUPED_NUMBER.findall(fold_text(text))


def _shows(figure: str, expected: list[str], seen: list[str]) -> bool:
    """In 1-2 read as 2-2, the 2 agrees and the 1 does not."""
    if len(seen) != len(expected) or figure not in expected:
        return figure in seen and seen.count(figure) >= expected.count(figure)
    return all(_same(figure, theirs) for ours, theirs in zip(expected, seen, strict=True) if ours == figure)


def _same(ours: str, theirs: str) -> bool:
    return ours.replace(" ", "") == theirs.replace(" ", "")


def _contradicts(expected: list[str], seen: list[str]) -> bool:
    """OCR confidently drops or mistakes points, commas, signs and whole digits, so those prove nothing."""
    ours, theirs = (re.sub(r"\D", "", "".join(numbers)) for numbers in (expected, seen))
    return len(ours) == len(theirs) and ours != theirs
