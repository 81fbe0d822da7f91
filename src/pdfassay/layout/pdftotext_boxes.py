"""Our boxes for text that poppler laid out."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice

import numpy as np

from pdfassay.page.model import Reading, Words
from pdfassay.page.plain import from_plain_text
from pdfassay.text.markers import with_newlines
from pdfassay.text.normalise import fold_text, fold_word

TOKEN = re.compile(r"\S+")
MOST_RIVALS = 50  # unused words of the same spelling that are weighed


def place_words(text: str, words: Words, mode: str) -> Reading:
    """Poppler's text as it is. A word of it that is not found among ours has no span."""
    text = with_newlines(text).rstrip("\n")
    found = list(TOKEN.finditer(text))
    tokens = [_plain(match[0]) for match in found]
    ours = [_plain(word) for word in words.text]
    boxes = words.boxes.tolist()
    unused: defaultdict[str, dict[int, None]] = defaultdict(dict)
    for index, word in enumerate(ours):
        unused[word][index] = None

    spans, placed = [], []
    last, rest = -1, ""  # our word that was matched last, and what poppler has yet to give of it
    for number, token in enumerate(tokens):
        if rest and rest.startswith(token):
            first, rest = last, rest[len(token) :]
        elif rivals := unused.get(token):
            first = last = _choose(rivals, last, ours, tokens[number + 1 : number + 2], boxes)
            rest = ""
        elif parts := _parts(token, ours, last + 1):
            first, last = last + 1, last + parts
            rest = "".join(ours[first : last + 1])[len(token) :]
        else:
            continue
        for index in range(first, last + 1):
            unused[ours[index]].pop(index, None)
        spans.append(found[number].span())
        left, top, right, bottom = zip(*boxes[first : last + 1], strict=True)
        placed.append((min(left), min(top), max(right), max(bottom)))
    return replace(
        from_plain_text(text, "text_layer", mode),
        spans=np.array(spans, np.int32).reshape(-1, 2),
        boxes=np.array(placed, np.float32).reshape(-1, 4),
    )


def _plain(word: str) -> str:
    """Poppler spells out ligatures, does not raise digits, and wraps right-to-left words in marks."""
    return fold_word(fold_text(word)) or word


def _choose(rivals: dict[int, None], last: int, ours: list[str], following: list[str], boxes: list[list[float]]) -> int:
    """The next of our words if it fits, or else the one that the same word follows and that stands nearest."""
    if last + 1 in rivals:
        return last + 1
    x, y = (boxes[last][2], boxes[last][1]) if last >= 0 else (0.0, 0.0)

    def distance(index: int) -> tuple[bool, float]:
        left, top = boxes[index][:2]
        return ours[index + 1 : index + 2] != following, 20 * abs(top - y) + abs(left - x)

    return min(islice(rivals, MOST_RIVALS), key=distance)


def _parts(token: str, ours: list[str], first: int) -> int:
    """How many of our words, from `first` on, it takes to spell a token that poppler joined or split, or 0."""
    spelled = ""
    for count, word in enumerate(ours[first : first + len(token)], 1):
        spelled += word
        if spelled.startswith(token):
            return count
        if not token.startswith(spelled):
            break
    return 0
