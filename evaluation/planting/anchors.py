"""True and false anchors, made from the sentences of a document as `pdftotext -layout` gives it."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from evaluation.metrics.letters import letters
from evaluation.planting.edits import SENTENCE_END, change_digit, replace_match, sentences_of

FEWEST_WORDS, MOST_WORDS = 10, 50
# A wide gap shows columns or a table. A hyphen at the end of a line may or may not be the word's own.
NOT_PROSE = re.compile(r"\S {3,}\S")
BROKEN_WORD = re.compile(r"[-\xad]\n")
LONG_WORD = re.compile(r"\b[a-z]{6,}\b")


@dataclass
class Anchor:
    kind: str
    quote: str
    page: int  # on which the sentence starts
    cited_page: int


def make_anchors(pages: list[str], count: int, rng: random.Random) -> list[Anchor]:
    """Up to `count` of each kind. A true quote stands once in the document, and a changed one nowhere."""
    whole = letters("".join(pages))
    blocks = [re.split(r"\n\s*\n", page.strip()) for page in pages]
    within, across = (
        [
            (page, " ".join(sentence.split()))
            for page, sentence in sentences
            if FEWEST_WORDS <= len(sentence.split()) <= MOST_WORDS
            and not BROKEN_WORD.search(sentence)
            and whole.count(letters(sentence)) == 1
        ]
        for sentences in (sentences_within(blocks), sentences_across(blocks))
    )
    vocabulary = sorted({word for _, sentence in within for word in LONG_WORD.findall(sentence)})
    anchors = [Anchor("spans_pages", sentence, page, page) for page, sentence in across]
    for page, sentence in within:
        anchors.append(Anchor("right", sentence, page, page))
        if others := [other for other in range(1, len(pages) + 1) if 1 <= abs(other - page) <= 3]:
            anchors.append(Anchor("wrong_page", sentence, page, rng.choice(others)))
        changes = {"digit_changed": change_digit(sentence, rng), "word_changed": change_word(sentence, vocabulary, rng)}
        anchors += [Anchor(kind, new, page, page) for kind, new in changes.items() if new and letters(new) not in whole]
    rng.shuffle(anchors)
    kinds = sorted({anchor.kind for anchor in anchors})
    return [chosen for kind in kinds for chosen in [anchor for anchor in anchors if anchor.kind == kind][:count]]


def sentences_within(pages: list[list[str]]) -> Iterator[tuple[int, str]]:
    for page, blocks in enumerate(pages, 1):
        for block in blocks:
            if not NOT_PROSE.search(block):
                yield from ((page, sentence) for sentence in sentences_of(block, FEWEST_WORDS))


def sentences_across(pages: list[list[str]]) -> Iterator[tuple[int, str]]:
    """Sentences that are open at the foot of a page, and go on in lower case at the top of the next."""
    for page, (earlier, later) in enumerate(pairwise(pages), 1):
        opening, closing = SENTENCE_END.split(earlier[-1].strip())[-1], SENTENCE_END.split(later[0].strip())[0]
        if re.search(r"[a-z,]$", opening) and closing[:1].islower() and not NOT_PROSE.search(f"{opening}\n{closing}"):
            yield from ((page, sentence) for sentence in sentences_of(f"{opening}\n{closing}", FEWEST_WORDS))


def change_word(sentence: str, vocabulary: list[str], rng: random.Random) -> str | None:
    words = list(LONG_WORD.finditer(sentence))
    return replace_match(sentence, rng.choice(words), rng.choice(vocabulary)) if words else None
