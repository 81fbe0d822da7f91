"""What fresh readings of the page image say about a figure in the text."""

import re
from collections.abc import Iterable

from pdfassay.anchors.records import ImageCheck
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import SPACED_NUMBER

# One number, with nothing around it that OCR takes for a digit, as it does ≥, a range's dash or the letter O.
_PLAIN_WORD = re.compile(r"[(\[$€£]*-?[\d., ]+[%)\].,;:]*")
# Agreeing readings that it takes to show another digit, and to show more or fewer digits, points or signs.
_READINGS_FOR_A_DIGIT = 2
_READINGS_FOR_A_SHAPE = 3


def compare_readings(
    figure: str, word: str, readings: Iterable[tuple[str, float]], least_confidence: float
) -> tuple[ImageCheck, str | None]:
    """Take readings of the word that holds the figure, each with its confidence, only until one agrees.

    The image disagrees when confident readings repeatedly show the same other number.
    """
    expected = _numbers(word)
    contrary: list[list[str]] = []
    best: tuple[float, str | None] = (-1, None)
    for text, confidence in readings:
        seen, confident = _numbers(text), confidence >= least_confidence
        if _shows(figure, expected, seen):
            if confident or not contrary:
                return ("agrees", figure) if len(contrary) < _READINGS_FOR_A_DIGIT else ("unsure", best[1])
            continue
        best = max(best, (confidence, text.strip() or None), key=lambda reading: reading[0])
        contrary += [seen] if confident and seen else []
    for seen in contrary:
        needed = _readings_needed(word, expected, seen)
        if needed is not None and contrary.count(seen) >= needed:
            aligned = figure in expected and len(seen) == len(expected)
            return "disagrees", seen[expected.index(figure)] if aligned else " ".join(seen)
    return "unsure", best[1]


def _numbers(text: str) -> list[str]:
    return SPACED_NUMBER.findall(fold_text(text))


def _shows(figure: str, expected: list[str], seen: list[str]) -> bool:
    """In 1-2 read as 2-2, the 2 agrees and the 1 does not."""
    wanted, seen = figure.replace(" ", ""), [number.replace(" ", "") for number in seen]
    if len(seen) != len(expected) or figure not in expected:
        return seen.count(wanted) >= max(expected.count(figure), 1)
    return all(theirs == wanted for ours, theirs in zip(expected, seen, strict=True) if ours == figure)


def _readings_needed(word: str, expected: list[str], seen: list[str]) -> int | None:
    """None for the differences that OCR makes with confidence: a comma for a point, or a digit for a letter."""
    ours, theirs = (re.sub(r"\D", "", "".join(numbers)) for numbers in (expected, seen))
    if len(ours) == len(theirs) and ours != theirs:
        return _READINGS_FOR_A_DIGIT
    if len(expected) == len(seen) == 1 and _PLAIN_WORD.fullmatch(fold_text(word)):
        return _READINGS_FOR_A_SHAPE if expected[0].replace(",", ".") != seen[0].replace(",", ".") else None
    return None
