"""A document's own words. Jargon and names recur on its sound pages, and damage seldom repeats itself."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pdfassay.quality.judge import judge_for
from pdfassay.quality.kinds import JUNK, Kind
from pdfassay.quality.ligatures import shows_lost_ligatures
from pdfassay.quality.tally import Tally, selection
from pdfassay.text.lexicon import ENGLISH, LISTED_LANGUAGES
from pdfassay.text.tokens import parts_of, term_of

# How often a word must recur.
_RECURRENCES: dict[int, int] = {
    Kind.CAPITALS: 2,
    Kind.NAME: 2,
    Kind.UNKNOWN: 2,
    Kind.NEAR_WORD: 3,
    Kind.MISREAD_NAME: 3,
    Kind.MISREAD: 3,
    Kind.MALFORMED: 3,
    Kind.SCRAP: 3,
    Kind.RUN_TOGETHER: 5,
}
_LEARNABLE = selection(_RECURRENCES)
# OCR makes the same scraps on every dirty page, so they are variables or abbreviations only on a spotless one.
_LEARNABLE_IN_NOISE = selection(_RECURRENCES.keys() - {Kind.SCRAP})
_SPOTLESS = 0.01
_SUSPECT = selection(range(Kind.CAPITALS, Kind.NUMBER))
# A scrambled font repeats its words too, so nothing is learnt from a page with more noise than this.
_MOST_NOISE = 0.2
# OCR repeats a misreading too, but not just one or two, and then it misreads short words such as `the` as well.
_MOST_LOOK_ALIKES, _SHORTEST_LOOK_ALIKE = 3, 5
_INITIALS = re.compile(r"(?:[A-Z]\.-?){1,3}[,;]?|[A-Z]{1,3}[,.]")


class Vocabulary(NamedTuple):
    terms: frozenset[str]
    loses_ligatures: bool


def learn_vocabulary(tallies: Iterable[Tally], language: str | None) -> Vocabulary:
    seen: Counter[str] = Counter()
    learnt: set[str] = set()
    look_alikes: set[str] = set()
    for tally in tallies:
        if sum(tally.counts[Kind.SCRAP : Kind.CORRUPTED_NUMERAL]) > _MOST_NOISE * (tally.known + tally.unknown):
            continue
        spots = tally.counts[Kind.SPECK] + sum(tally.counts[Kind.NEAR_WORD : Kind.MALFORMED])
        for position in tally.positions(_LEARNABLE if spots <= _SPOTLESS * tally.words else _LEARNABLE_IN_NOISE):
            term = term_of(tally.tokens[position])
            seen[term] += 1
            if seen[term] >= _RECURRENCES[tally.kinds[position]]:
                (look_alikes if tally.kinds[position] == Kind.MISREAD else learnt).add(term)
    if len(look_alikes) <= _MOST_LOOK_ALIKES and all(len(term) >= _SHORTEST_LOOK_ALIKE for term in look_alikes):
        learnt |= look_alikes
    language = language or ENGLISH
    return Vocabulary(frozenset(learnt), language in LISTED_LANGUAGES and shows_lost_ligatures(seen, language))


def accept_user_words(tally: Tally, user_words: frozenset[str]) -> None:
    """Make terms of the listed words, also where they are hyphenated or stand in a compound with known words."""
    judge = judge_for(tally.languages)
    for position in tally.positions(_SUSPECT):
        token = tally.tokens[position]
        term = term_of(token)
        if (
            term in user_words
            or term.replace("-", "") in user_words
            or (all(part in user_words or judge[part] <= Kind.ATTESTED for part in parts_of(term)) and "-" in term)
        ):
            tally.junk -= judge[token] >= JUNK
            tally.change(position, Kind.TERM)


def accept_vocabulary(tally: Tally, vocabulary: frozenset[str]) -> None:
    """Make terms of the document's own words, and of surnames, which initials give away."""
    tokens = tally.tokens
    for position in tally.positions(_LEARNABLE):
        if term_of(tokens[position]) in vocabulary or (
            tally.kinds[position] == Kind.NAME
            and any(map(_INITIALS.fullmatch, tokens[max(position - 1, 0) : position + 2]))
        ):
            tally.change(position, Kind.TERM)
