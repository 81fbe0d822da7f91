"""With sentence embeddings: how alike a page and its conversion are in meaning, and paraphrase against invention."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.stream import Stream
from pdfassay.audit.comparing.tiling import FIRM, Range
from pdfassay.audit.comparing.wording import numbers
from pdfassay.audit.conversions.markup import displayed
from pdfassay.text.negations import negations

# Gives each text a vector of length 1.
Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_SENTENCE_END = re.compile(r"[.!?]['\"”’)]?\s|[。！？\x1e\x1f]|\n\s*\n")
# Where no sentence ends within this many characters, as in Thai, that much is taken for one.
_REACH = 200


def page_cosine(source: Stream, markdown: Stream, embed: Embed) -> float | None:
    if not source.key or not markdown.key:
        return None
    if source.key == markdown.key:
        return 1.0
    return _cosine(displayed(source.text), displayed(markdown.text), embed)


def paraphrases(
    source: Stream, markdown: Stream, differences: list[Difference], embed: Embed, least_cosine: float
) -> list[Difference]:
    """The differences in sentences that are reworded but mean the same, with every number and negation kept."""
    by_sentence = defaultdict(list)
    for difference in differences:
        by_sentence[_sentence(markdown, difference.markdown)].append(difference)
    found = []
    for sentence, group in by_sentence.items():
        lost, added = sum(one.lost for one in group), sum(one.added for one in group)
        # Text that is only added or only lost rewords nothing, and one word for another may be its opposite.
        if min(lost, added) < FIRM or max(lost, added) > 3 * min(lost, added):
            continue
        spans = [_sentence(source, one.source) for one in group if one.lost]
        theirs = displayed(source.text[min(spans)[0] : max(end for _, end in spans)])
        ours = displayed(markdown.text[slice(*sentence)])
        same_facts = numbers(theirs) == numbers(ours) and negations(theirs) == negations(ours)
        if same_facts and _cosine(theirs, ours, embed) >= least_cosine:
            found += group
    return found


def _sentence(stream: Stream, span: Range) -> Range:
    left, right = stream.span(*span)
    start = max(0, left - _REACH)
    start = max((end.end() for end in _SENTENCE_END.finditer(stream.text, start, left)), default=start)
    end = _SENTENCE_END.search(stream.text, right, right + _REACH)
    return start, end.end() if end else min(len(stream.text), right + _REACH)


def _cosine(one: str, other: str, embed: Embed) -> float:
    first, second = embed([one, other])
    return float(np.clip(first @ second, -1, 1))
