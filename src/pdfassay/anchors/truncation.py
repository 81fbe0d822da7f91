"""Quotes whose every character is on the page, but which are cut so that they state something else.

`0.5 g/t` is not what `<0.5 g/t` says, nor `is ... economic` what `is not economic` says.
"""

import re
from itertools import pairwise

from pdfassay.anchors.body import Pages, places_between, text_at
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import Match
from pdfassay.page.served import ServedPage
from pdfassay.text.negations import negations
from pdfassay.text.sentences import SENTENCE_END
from pdfassay.text.unspaced import UNSPACED

_CUT = "\0"  # where a part of the quote starts or ends, within its line
_REACH = 40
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


def misleading_cut(match: Match, pages: Pages) -> str | None:
    """In plain words, the first cut that changes what the passage says."""
    for part, places in zip(match.parts, match.covered, strict=True):
        (first, start, _), (last, _, end) = places[0], places[-1]
        # A match leaves out a dash at either end of the quote.
        if not part.startswith(("-", "−", "–")) and (whole := _cut_apart(pages[first], start, _OPENS_BADLY)):
            return f"it starts inside “{whole}”"
        if not part.endswith(("-", "−", "–")) and (whole := _cut_apart(pages[last], end, _CLOSES_BADLY)):
            return f"it ends inside “{whole}”"
    skips = (_misleading_skip(before[-1], after[0], pages) for before, after in pairwise(match.covered))
    return next(filter(None, skips), None)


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
    left, resumed = first.line_at(before.end - 1), second.line_at(after.start)
    clauses = _CLAUSE_END.split(skipped)
    # A negation in a clause of its own, as in "The ore, which is not oxidised, is rich", turns nothing that is quoted.
    if negations(clauses[-1]) or (ending.isalnum() and negations(" ".join(clauses[0].split()[:1]))):
        return "its ellipsis skips a negation"
    changes_row = (before.page, left) != (after.page, resumed) and first.is_row(left) and second.is_row(resumed)
    if changes_row and any(map(str.isalnum, second.text[second.line_starts[resumed - 1] : after.start])):
        return "its ellipsis joins two rows of a table"
    if ending.isalpha() and opening.isdigit() and skipped.lstrip()[:1].isdigit() and SENTENCE_END.search(skipped):
        return "its ellipsis puts another sentence's number in the place of one"
    if ending.isdigit() and opening.isalpha() and skipped.rstrip()[-1:].isdigit() and not first.is_row(left):
        return "its ellipsis gives a number what follows another"
    return None
