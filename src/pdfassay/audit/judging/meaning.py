"""With sentence embeddings: how alike a page and its conversion are in meaning, and paraphrase against invention."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from operator import itemgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from pdfassay.audit.comparing.differences import Difference
from pdfassay.inputs.conversions.markup import CELL, ROW_END, displayed
from pdfassay.text.keyed import SEGMENT, KeyedText
from pdfassay.text.negations import negated
from pdfassay.text.quantities import YEAR, find_quantities
from pdfassay.text.sentences import SENTENCE_END
from pdfassay.text.spelled_numbers import spelled_numbers
from pdfassay.text.tiling import FIRM, Range, Tiling

Vector: TypeAlias = NDArray[np.float32]
# Gives a text a vector of length 1.
Embed = Callable[[str], Vector]

# Letters and digits. A model costs more for each token of a shorter text, and one difference spoils more of a longer.
_PASSAGE = 120
# Likeness, of 100, from which words are spellings of each other.
_SAME_SPELLING = 75
# Letters of the word after a number that stand for its unit, in a language whose units are not listed.
_UNIT_LETTERS = 3
_SENTENCE_END = re.compile(f"{SENTENCE_END.pattern}|[。！？{CELL}{ROW_END}]")
# Where no sentence ends within this many characters, as in Thai, that much is taken for one.
_REACH = 200


def page_cosine(tiling: Tiling, embed: Embed) -> float | None:
    """A page's vector is the sum of its passages', by length. A passage that both sides have is embedded once."""
    source, markdown = tiling.source, tiling.markdown
    if not source.key or not markdown.key:
        return None
    if source.key == markdown.key:
        return 1.0
    passages = _passages(source, 0, len(source.key))
    vectors = [_weighted(source, passage, embed) for passage in passages]
    ours, reached = [], 0
    for (start, end), vector in _copies(tiling, passages, vectors):
        ours += [vector, *(_weighted(markdown, own, embed) for own in _passages(markdown, reached, start))]
        reached = end
    ours += [_weighted(markdown, own, embed) for own in _passages(markdown, reached, len(markdown.key))]
    return _cosine(np.sum(vectors, axis=0), np.sum(ours, axis=0))


def _passages(keyed: KeyedText, start: int, end: int) -> list[Range]:
    """Whole lines, as few as make a passage."""
    cuts = [start]
    for _, line_end in keyed.pieces(start, end, SEGMENT):
        if line_end - cuts[-1] >= _PASSAGE or line_end == end:
            cuts.append(line_end)
    return list(pairwise(cuts))


def _copies(tiling: Tiling, passages: list[Range], vectors: list[Vector]) -> Iterator[tuple[Range, Vector]]:
    """Where the Markdown has a passage of the page unbroken, with its vector. In the Markdown's order."""
    for tile in tiling.tiles():
        shift = tile.markdown - tile.source
        first, last = (
            bisect_left(passages, (tile.source, 0)),
            bisect_right(passages, tile.source_end, key=itemgetter(1)),
        )
        for (start, end), vector in zip(passages[first:last], vectors[first:last], strict=True):
            yield (start + shift, end + shift), vector


def _weighted(keyed: KeyedText, passage: Range, embed: Embed) -> Vector:
    return (passage[1] - passage[0]) * embed(displayed(keyed.slice(*passage)))


def paraphrases(
    source: KeyedText, markdown: KeyedText, differences: list[Difference], embed: Embed, least_cosine: float
) -> list[Difference]:
    """The differences in sentences that are reworded but mean the same, with every number and negation kept."""
    by_sentence = defaultdict(list)
    for difference in differences:
        start, end = difference.markdown
        if (
            not difference.added
            and end < len(markdown.key)
            and _SENTENCE_END.search(source.before(difference.source[0]) + source.slice(*difference.source)[:1])
        ):
            end += 1  # Lost words that open a sentence belong with what follows.
        by_sentence[_sentence(markdown, (start, end))].append(difference)
    found = []
    for sentence, group in by_sentence.items():
        lost = [source.key[slice(*word)] for one in group for word in source.pieces(*one.source)]
        added = [markdown.key[slice(*word)] for one in group for word in markdown.pieces(*one.markdown)]
        if not _is_rewording(lost, added):
            continue
        spans = [_sentence(source, one.source) for one in group if one.lost]
        texts = source.text[min(spans)[0] : max(end for _, end in spans)], markdown.text[slice(*sentence)]
        # A sentence that is lost or invented must not pass as part of its reworded neighbour.
        if len({len(_SENTENCE_END.findall(text.strip())) for text in texts}) > 1:
            continue
        theirs, ours = map(displayed, texts)
        if _facts(theirs) == _facts(ours) and _cosine(embed(theirs), embed(ours)) >= least_cosine:
            found += group
    return found


def _is_rewording(lost: list[str], added: list[str]) -> bool:
    """Not text that is only added or only lost, nor a misspelling, nor one word for another, perhaps its opposite."""
    theirs, ours = "".join(lost), "".join(added)
    fewer, more = sorted((len(theirs), len(ours)))
    return FIRM <= fewer >= more / 3 and len(lost) + len(added) > 2 and fuzz.ratio(theirs, ours) < _SAME_SPELLING


def _facts(text: str) -> tuple[list[str], ...]:
    """What embeddings are blind to: sentences that differ only in these are as alike as paraphrases are."""
    quantities = []
    for one in find_quantities(text):
        following = "" if YEAR.fullmatch(one.digits) else text[one.span[1] :].lstrip(" -")[:_UNIT_LETTERS]
        unit = one.unit or "".join(takewhile(str.isalpha, following))
        quantities.append(one.bound + one.currency + one.value + unit)
    return quantities, spelled_numbers(text), negated(text)


def _sentence(keyed: KeyedText, span: Range) -> Range:
    left, right = keyed.span(*span)
    start = max(0, left - _REACH)
    start = max((end.end() for end in _SENTENCE_END.finditer(keyed.text, start, left + 1)), default=start)
    end = _SENTENCE_END.search(keyed.text, right, right + _REACH)
    return start, end.end() if end else min(len(keyed.text), right + _REACH)


def _cosine(one: Vector, other: Vector) -> float:
    return float(np.clip(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)), -1, 1))
