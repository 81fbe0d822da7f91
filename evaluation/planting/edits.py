"""Small edits that make a text say something else."""

import random
import re

SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])")


def replace_match(text: str, match: re.Match[str], replacement: str) -> str:
    return text[: match.start()] + replacement + text[match.end() :]


def change_digit(text: str, rng: random.Random) -> str | None:
    """One digit of a number that has several. It never becomes 0, which could read as padding."""
    digits = list(re.finditer(r"(?<=[0-9])[0-9]|[0-9](?=[0-9])", text))
    if not digits:
        return None
    digit = rng.choice(digits)
    return replace_match(text, digit, rng.choice("123456789".replace(digit[0], "")))


def sentences_of(paragraph: str, fewest_words: int) -> list[str]:
    """The whole sentences, each a substring of the paragraph."""
    pieces = SENTENCE_END.split(paragraph.strip())
    return [one for one in pieces if len(one.split()) >= fewest_words and one[0].isupper() and one[-1] in ".?!"]
