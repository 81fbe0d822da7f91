"""Quotes whose every character is on the page, but which are cut so that they state something else.

`0.5 g/t` is not what `<0.5 g/t` says, nor `is ... economic` what `is not economic` says.
"""

import re
from itertools import chain, pairwise
from statistics import fmean

from pdfassay.anchors.body import Pages, body_text, opens_in_lower_case, places_between, runs_on, text_at
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import CLOSING_STOP, Match
from pdfassay.anchors.table_values import misleading_in_table
from pdfassay.arrays import Span
from pdfassay.page.model import Block, Reading, Role
from pdfassay.page.reasons import Unchecked
from pdfassay.page.served import ServedPage
from pdfassay.text.lexicon import ENGLISH, is_known
from pdfassay.text.negations import has_condition, has_reversal, qualifier_after, qualifier_before
from pdfassay.text.sentences import SENTENCE_END, is_open
from pdfassay.text.unspaced import UNSPACED

_CUT = "\0"  # where a part of the quote starts or ends, within its line
_REACH, _SENTENCE_REACH = 60, 300
_WORDS_SHOWN = 4
_SPACE = "[ \xa0\u2009\u202f]"
_LETTER = r"[^\W\d_]"
_HYPHEN = "[-‐‑]"
_AT_EITHER_END = (
    rf"\w{_HYPHEN}{_CUT}\w|\w{_CUT}{_HYPHEN}\w",  # non-economic, DH-12
    rf"\d[–‒−'’٫^]{_CUT}\d|\d{_CUT}[–‒−'’٫^]-?\d",  # 10–15, 1'500, 10^6
)
_OPENS_BADLY = re.compile(
    "|".join(
        (
            *_AT_EITHER_END,
            rf"(?:[<>≤≥±−]{_SPACE}?[$€£]?|[A-Za-z]){_CUT}[$€£.]?\d",  # <0.5, B3
            rf"(?<!\w)[-–](?:{_CUT}[$€£]|[$€£]{_CUT})\d",
            rf"(?i:\b(?:un|non|anti|sub){_CUT}{_LETTER}{{5}})",
        )
    )
)
_CLOSES_BADLY = re.compile(
    "|".join(
        (
            *_AT_EITHER_END,
            rf"\d{_CUT}(?:[A-Za-z%‰]|{_SPACE}(?:thousand|[mb]illion)\b)",  # 5M, 5 million
            rf"\d{_SPACE}?{_LETTER}{{1,3}}{_CUT}(?:/{_LETTER}|[23²³]\b)",  # 5 g/t, 12 km²
            rf"n{_CUT}['’]t\b",
        )
    )
)
_CLAUSE_END = re.compile(r"[,;.!?)](?!\d)|\n\s*\n")
_WORD = re.compile(f"{_LETTER}+")
# Of the words of an English sentence, names and jargon included. Other languages share many short words with it.
_KNOWN_SHARE = 0.75


def misleading_cut(match: Match, pages: Pages) -> str | None:
    """In plain words, the first cut that changes what the passage says."""
    causes = chain(
        (_misleading_skip(before[-1], after[0], pages) for before, after in pairwise(match.covered)),
        (_misleading_ends(part, places, pages) for part, places in zip(match.parts, match.covered, strict=True)),
        [misleading_in_table(match, pages), _false_stop(match, pages)],
    )
    return next(filter(None, causes), None)


def unchecked_outside(match: Match, pages: Pages) -> list[Unchecked]:
    """What the rest of the quote's sentence may do to its meaning. Only a reader can tell, so it refuses nothing."""
    first, last = match.covered[0][0], match.covered[-1][-1]
    # The end of a sentence shows only with what stands on both its sides.
    opening, ending = text_at([first], pages)[:1], text_at([last], pages)[-2:]
    before = SENTENCE_END.split(_leading_up_to(first, pages, _SENTENCE_REACH) + opening)[-1][:-1]
    after = SENTENCE_END.split(ending + _going_on_from(last, pages, _SENTENCE_REACH))[0][len(ending) :]
    skipped = (text_at(places_between(one[-1], other[0], pages), pages) for one, other in pairwise(match.covered))
    left_out = " ".join([before, *skipped, after])
    in_its_clauses = _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(ending[-1] + after)[0][1:]
    if has_condition(left_out) or any(map(has_reversal, in_its_clauses)):
        return [Unchecked.SENTENCE_QUALIFIED]
    if _WORD.search(left_out) and not _is_english(" ".join([left_out, *match.parts]), pages[first.page]):
        return [Unchecked.PARTIAL_SENTENCE]
    return []


def _is_english(sentence: str, page: ServedPage) -> bool:
    """A document in English may hold passages that are not."""
    words = _WORD.findall(sentence)
    return page.score.language == ENGLISH and fmean(bool(is_known(word, ENGLISH)) for word in words) >= _KNOWN_SHARE


def _misleading_ends(part: str, places: list[Place], pages: Pages) -> str | None:
    first, last = places[0], places[-1]
    # A match leaves out a dash at either end of the quote.
    if not part.startswith(("-", "−", "–")) and (whole := _cut_apart(pages[first.page], first.start, _OPENS_BADLY)):
        return f"it starts inside “{whole}”"
    if not part.endswith(("-", "−", "–")) and (whole := _cut_apart(pages[last.page], last.end, _CLOSES_BADLY)):
        return f"it ends inside “{whole}”"
    if words := qualifier_before(_leading_up_to(first, pages), part):
        return f"it leaves out “{words}” before it"
    if words := qualifier_after(part, _going_on_from(last, pages)):
        return f"it leaves out “{words}” after it"
    return None


def _false_stop(match: Match, pages: Pages) -> str | None:
    """A quote may close with a stop of its own only where the page at least pauses."""
    rest = _going_on_from(match.places[-1], pages).split()[:_WORDS_SHOWN]
    if CLOSING_STOP in match.liberties and rest and rest[0][0].isalnum():
        return f"it differs by a closing stop, where the sentence goes on with “{' '.join(rest)}”"
    return None


def _passage_around(reading: Reading, at: int) -> list[Span]:
    """The cell, or else the block, that holds an offset. Words outside it do not qualify those inside.

    A paragraph that a column's end, a figure or wide spacing has broken comes with its other parts.
    """
    line = reading.line_at(at)
    if reading.is_row(line):
        return [next((cell for cell in reading.cells_of(line) if cell[0] <= at < cell[1]), (at, at + 1))]
    if not (own := reading.block_of(line)):
        return [(at, at + 1)]
    blocks = [block for block in reading.blocks if block.role == own.role == Role.PARAGRAPH] or [own]
    first = last = blocks.index(own)
    while first and _goes_on(reading, blocks[first - 1], blocks[first]):
        first -= 1
    while last + 1 < len(blocks) and _goes_on(reading, blocks[last], blocks[last + 1]):
        last += 1
    return [reading.span_of_lines(block.first_line, block.last_line) for block in blocks[first : last + 1]]


def _goes_on(reading: Reading, before: Block, after: Block) -> bool:
    return is_open(reading.lines[before.last_line - 1]) and opens_in_lower_case(reading, after.first_line)


def _leading_up_to(place: Place, pages: Pages, reach: int = _REACH) -> str:
    page, earlier = pages[place.page], pages.get(place.page - 1)
    parts = (span for span in _passage_around(page.reading, place.start) if span[0] <= place.start)
    before = " ".join(page.reading.text[start : min(end, place.start)] for start, end in parts)[-reach:]
    if earlier and len(body_text(page, 0, place.start)) < reach and runs_on(earlier.reading, page.reading):
        return f"{body_text(earlier)[-reach:]} {before}"
    return before


def _going_on_from(place: Place, pages: Pages, reach: int = _REACH) -> str:
    page, later = pages[place.page], pages.get(place.page + 1)
    parts = (span for span in _passage_around(page.reading, place.end - 1) if span[1] >= place.end)
    after = " ".join(page.reading.text[max(start, place.end) : end] for start, end in parts)[:reach]
    if later and len(body_text(page, place.end)) < reach and runs_on(page.reading, later.reading):
        return f"{after} {body_text(later)[:reach]}"
    return after


def _cut_apart(page: ServedPage, at: int, pattern: re.Pattern[str]) -> str | None:
    """The word or quantity that a cut at this place divides."""
    text = page.reading.text
    if text[max(at - 2, 0) : at + 2].replace(" ", "", 1).isalpha() and " " in text[max(at - 1, 0) : at + 1]:
        return None  # between two words, as most cuts are
    around = text[max(at - _REACH, 0) : at] + _CUT + text[at : at + _REACH]
    found = pattern.search(around)
    if not found or (UNSPACED.search(found[0]) and not any(map(str.isdigit, found[0]))):
        return None
    before, after = re.split(r"\s", around[: found.start()])[-1], re.split(r"\s", around[found.end() :])[0]
    return (before + found[0] + after).replace(_CUT, "")


def _misleading_skip(before: Place, after: Place, pages: Pages) -> str | None:
    skipped = text_at(places_between(before, after, pages), pages)
    first, second = pages[before.page].reading, pages[after.page].reading
    ending, opening = first.text[before.end - 1], second.text[after.start]
    clauses = _CLAUSE_END.split(skipped)
    # A negation in a clause of its own, as in "The ore, which is not oxidised, is rich", turns nothing that is quoted.
    if has_reversal(clauses[-1]) or (ending.isalnum() and has_reversal(" ".join(clauses[0].split()[:1]))):
        return "its ellipsis skips a negation, or a word such as “hardly”"
    if ending.isalpha() and opening.isdigit() and skipped.lstrip()[:1].isdigit() and SENTENCE_END.search(skipped):
        return "its ellipsis puts another sentence's number in the place of one"
    if (
        ending.isdigit()
        and opening.isalpha()
        and skipped.rstrip()[-1:].isdigit()
        and not first.is_row(first.line_at(before.end - 1))
    ):
        return "its ellipsis gives a number what follows another"
    return None
