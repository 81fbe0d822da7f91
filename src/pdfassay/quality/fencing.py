"""Fencing off a ruined table or figure, so that the sound prose beside it is not quarantined."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pdfassay.page.model import Block, Damage, Reading, Role
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.quality.scoring import Context, build_context, score_reading
from pdfassay.quality.settings import ScoringSettings

# Failures that come from the words themselves, which may all stand in one block.
_OF_WORDS = frozenset(
    {
        Reason.WORD_ERRORS,
        Reason.DOUBTFUL_NUMBERS,
        Reason.UNKNOWN_WORDS,
        Reason.JUNK_TEXT,
        Reason.UNPRINTABLE_CHARACTERS,
        Reason.LOW_OCR_CONFIDENCE,
        Reason.LOW_CONFIDENCE,
    }
)
# A page with any reason beyond these and the above keeps its quarantine.
_NOTES = frozenset(
    {
        Reason.FEW_WORDS,
        Reason.NO_WORD_LIST,
        Reason.UNREAD_FIGURE_TEXT,
        Reason.LAYER_REPLACED,
        Reason.PARTLY_REREAD,
        Reason.UNCONFIRMED_NUMBERS,
    }
)
_KINDS = {Role.TABLE: Reason.DOUBTFUL_TABLE, Role.FIGURE: Reason.FIGURE_LABELS}
# Fewer words prove too little about themselves, unless they are the caption of a figure that fills the page.
FEWEST_WORDS = 30
# Of max_word_error. A page has failed once, so what is left of it must pass with room to spare.
SPARE = 2 / 3


def fence_off(pages: Sequence[ServedPage], settings: ScoringSettings, user_words: frozenset[str]) -> None:
    """Lift the quarantine of a document's pages that pass without their tables and figures, and list those as damage.

    Blocks are chosen by their role, never by their score: on a page that is bad all over, some always pass by luck.
    """
    fenceable = [page for page in pages if _may_be_fenced(page)]
    if fenceable:
        context = build_context([page.reading for page in pages], settings, user_words)
        for page in fenceable:
            _fence(page, context)
    for page in pages:
        page.damage = [_as_labels(damage, page.reading) for damage in page.damage]


def _may_be_fenced(page: ServedPage) -> bool:
    reasons = set(page.score.reasons)
    fails_by_words = page.score.quarantined and not reasons.isdisjoint(_OF_WORDS) and reasons <= _OF_WORDS | _NOTES
    return fails_by_words and any(block.role in _KINDS for block in page.reading.blocks)


def _fence(page: ServedPage, context: Context) -> None:
    reading = page.reading
    blocks = [block for block in reading.blocks if block.role in _KINDS]
    rest = _score_without(page, blocks, context)
    is_figure = all(block.role == Role.FIGURE for block in blocks) and bool(reading.lines_of(Role.CAPTION))
    if rest.quality != "GOOD" or rest.est_word_error is None or not (rest.words >= FEWEST_WORDS or is_figure):
        return
    if rest.est_word_error > SPARE * context.settings.max_word_error:
        return
    reasons = [Reason.FENCED_OFF, *(reason for reason in page.score.reasons if reason in _NOTES)]
    page.score = replace(page.score, quality="GOOD", quarantined=False, confidence=rest.confidence, reasons=reasons)
    fences = [
        Damage(_KINDS[role], " ".join(reading.lines[first - 1].split()), first, last) for first, last, role, _ in blocks
    ]
    page.damage = sorted(page.damage + fences, key=lambda damage: damage.first_line or 0)


def _score_without(page: ServedPage, blocks: list[Block], context: Context) -> Score:
    """The blocks are blanked, so that the other words keep their spans."""
    whole = page.reading
    fenced = {line for block in blocks for line in range(block.first_line, block.last_line + 1)}
    kept = ~np.isin(whole.word_lines, list(fenced))
    rest = Reading(
        "\n".join(" " * len(line) if number in fenced else line for number, line in enumerate(whole.lines, 1)),
        whole.source,
        spans=whole.spans[kept],
        boxes=whole.boxes[kept],
        confidences=None if whole.confidences is None else whole.confidences[kept],
        word_sources=None if whole.word_sources is None else whole.word_sources[kept],
    )
    unconfirmed = sum(one.kind == Reason.UNCONFIRMED_NUMBER and one.first_line not in fenced for one in page.damage)
    # The page's count of glyphs would show the blanked ones as lost.
    return score_reading(rest, page.surface and replace(page.surface, glyphs=0), context, None, unconfirmed)


def _as_labels(damage: Damage, reading: Reading) -> Damage:
    """Damage within a figure keeps its place, under a kind that says how little of the report it concerns."""
    block = reading.block_of(damage.first_line) if damage.first_line else None
    inside = block and block.role == Role.FIGURE and (damage.last_line or 0) <= block.last_line
    return replace(damage, kind=Reason.FIGURE_LABELS) if inside else damage
