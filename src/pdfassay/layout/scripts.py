"""What layout must know about writing systems."""

import re
from collections.abc import Sequence

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LETTER = re.compile(r"[^\W\d_]")


def has_letters(text: str) -> bool:
    return LETTER.search(text) is not None


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and RIGHT_TO_LEFT.search(text) is not None


def mostly_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > len(LETTER.findall(text))


def reading_order(words: Sequence[str], backward: bool) -> list[int]:
    """The order to read words in that stand side by side, given from the side where their line starts.

    A run of words that goes against the line's direction is reversed, with the numbers and signs inside it.
    """
    order = list(range(len(words)))
    start = end = -1
    for i, word in enumerate([*words, "א" if backward else "a"]):
        if not has_letters(word):
            continue
        if has_right_to_left(word) != backward:
            if start < 0:
                # A number to the right of Latin words is theirs, as in Route 66.
                start = i - (backward and i > 0 and words[i - 1][0].isdigit() and not has_letters(words[i - 1]))
            end = i + 1
        elif start >= 0:
            order[start:end] = reversed(order[start:end])
            start = -1
    return order
