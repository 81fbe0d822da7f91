"""What layout must know about writing systems."""

import re
from collections.abc import Sequence

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LETTER = re.compile(r"[^\W\d_]")
LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and RIGHT_TO_LEFT.search(text) is not None


def mostly_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > len(LETTER.findall(text))


def reading_order(words: Sequence[str], backward: bool) -> list[int]:
    """The order to read words in that stand side by side, given from the side where the page's lines start.

    A run of words that goes against the page's direction is reversed, with the numbers and signs inside it.
    """
    order = list(range(len(words)))
    start = end = -1
    for i, word in enumerate([*words, "א" if backward else "a"]):
        if LETTER.search(word) is None:
            # A number that follows such a run goes with it.
            if backward and start >= 0 and end == i and LETTER_OR_DIGIT.search(word):
                end = i + 1
        elif has_right_to_left(word) != backward:
            start, end = (i if start < 0 else start), i + 1
        elif start >= 0:
            order[start:end] = reversed(order[start:end])
            start = -1
    return order
