"""Words and numbers as multisets, for transcripts of forms and tables, which fix no reading order."""

import re
from collections import Counter

from evaluation.metrics.letters import fold

LINE_END_HYPHEN = re.compile(r"[¬-]\s*\n\s*")
WORD = re.compile(r"[^\W\d_]+")
NUMBER = re.compile(r"\d+(?:[.,]+\d+)*")
THOUSANDS_COMMA = re.compile(r",(\d\d\d)\b")
RAISED_POINTS = str.maketrans(dict.fromkeys("·‧∙•", "."))
# Shorter tokens are found by chance.
FEWEST_LETTERS, FEWEST_DIGITS = 2, 3


def count_words(text: str) -> Counter[str]:
    words = WORD.findall(LINE_END_HYPHEN.sub("", fold(text)))
    return Counter(word for word in words if len(word) >= FEWEST_LETTERS)


def count_numbers(text: str) -> Counter[str]:
    numbers = (THOUSANDS_COMMA.sub(r"\1", number) for number in NUMBER.findall(fold(text).translate(RAISED_POINTS)))
    return Counter(number for number in numbers if len(re.findall(r"\d", number)) >= FEWEST_DIGITS)


def recalled(truth: Counter[str], reading: Counter[str]) -> int:
    return sum(min(count, reading[token]) for token, count in truth.items())
