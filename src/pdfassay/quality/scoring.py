"""The verdict on a reading of a page. Text layers, OCR and supplied text all go through the same functions."""

from collections.abc import Iterator, Sequence

import numpy as np

from pdfassay.quality import signals
from pdfassay.quality.context import Context, read_document
from pdfassay.quality.kinds import Kind
from pdfassay.quality.locate import damaged_kinds, locate_damage, scrambled_passages, shows_misreading
from pdfassay.quality.signals import INK_SLACK, Check, Origin, grade
from pdfassay.quality.tally import Tally, tally_page
from pdfassay.quality.vocabulary import accept_user_words, accept_vocabulary
from pdfassay.quality.word_error import fitted_estimator
from pdfassay.records.pages import Reading, Surface
from pdfassay.records.scores import Ink, Score
from pdfassay.settings.scoring import ScoringSettings
from pdfassay.text.language_scripts import UNSPACED, impossible_characters, unspaced_words

__all__ = ["Context", "build_context", "score_document", "score_reading"]

# Typesetting does not misread. Where no more of a typeset page's words are strange, they are the author's.
_AUTHORS_OWN = 0.08
# The word rate that passes, and the one that earns full marks. Every page is granted a few known words.
_WORD_RATE, _FULL_WORD_RATE, _GRANTED_WORDS = 0.5, 0.9, 4
# Where there is no word list: the share of tokens, or of characters in a script without spaces, that may be junk.
_MOST_JUNK, _MOST_IMPOSSIBLE = 0.15, 0.04
# Fewer words than this in the body of an unrendered page may be only a stamp, or a heading over outlines.
_STAMP_WORDS, _HEADING_WORDS = 25, 6
# A smaller picture on a page without text is a logo.
_PICTURE = 0.03
_FULL_YIELD, _FULL_COVERAGE, _FULL_OCR_CONFIDENCE = 0.85, 0.95, 96


def build_context(readings: Sequence[Reading], settings: ScoringSettings, user_words: frozenset[str]) -> Context:
    return read_document([reading.text for reading in readings], settings, user_words)[0]


def score_reading(reading: Reading, surface: Surface | None, context: Context, ink: Ink | None = None) -> Score:
    return _score(reading, surface, tally_page(reading.text, context.language), context, ink)


def score_document(
    readings: Sequence[Reading],
    surfaces: Sequence[Surface | None],
    settings: ScoringSettings,
    user_words: frozenset[str],
) -> Iterator[Score]:
    """As `build_context` and then `score_reading` for each page, in half the time."""
    context, tallies = read_document([reading.text for reading in readings], settings, user_words)
    for reading, surface, tally in zip(readings, surfaces, tallies, strict=True):
        yield _score(reading, surface, tally, context, None)


def _score(reading: Reading, surface: Surface | None, tally: Tally, context: Context, ink: Ink | None) -> Score:
    if not tally.tokens:
        return _empty(surface, context, ink)
    settings, origin = context.settings, signals.origin_of(reading, surface)
    score = Score("GOOD", False, _count_words(tally), context.language)
    checks = _judge_words(score, reading, tally, context, origin)
    checks += _judge_page(score, reading, surface, tally, origin, settings, ink)
    score.confidence, failures = signals.combine(checks, origin)
    if score.confidence < settings.min_confidence or "word_errors" in failures:
        score.quality, score.quarantined = "BAD", True
        failures = failures or ["low_confidence"]
    score.reasons[:0] = failures
    return score


def _empty(surface: Surface | None, context: Context, ink: Ink | None) -> Score:
    """A page that could not be read is quarantined. One with nothing to read is not."""
    unread = False
    if surface is None:
        reason = "no_text_supplied"
    elif ink is not None:
        unread = (ink.characters or 0) > INK_SLACK or (ink.characters is None and ink.share > 0)
        reason = "unread_print" if unread else "blank" if surface.scanned or _is_bare(surface) else "no_print"
    else:
        unread = not _is_bare(surface)
        reason = (
            "blank"
            if not unread
            else "no_text_layer"
            if surface.image_ratio >= _PICTURE or surface.scanned
            else "text_in_outlines"
        )
    nothing = 0.0 if unread else None
    return Score("EMPTY", unread, 0, context.language, char_yield=nothing, spatial_coverage=nothing, reasons=[reason])


def _is_bare(surface: Surface) -> bool:
    return not (surface.scanned or surface.drawn or surface.image_ratio >= _PICTURE)


def _count_words(tally: Tally) -> int:
    runs = list(filter(UNSPACED.search, tally.tokens)) if tally.counts[Kind.FOREIGN] else []
    return tally.words + max(0, unspaced_words("".join(runs)) - len(runs)) if runs else tally.words


def _judge_words(score: Score, reading: Reading, tally: Tally, context: Context, origin: Origin) -> list[Check]:
    """Fill in the noise measures, the word rate, the estimate and the located damage."""
    if context.user_words:
        accept_user_words(tally, context.user_words)
    listed = tally.known + tally.unknown
    # Words of a script without spaces are missing from the tally's own count.
    foreign = tally.counts[Kind.FOREIGN] + score.words - tally.words
    measured = listed > foreign or (not foreign and tally.counts[Kind.CORRUPTED_NUMERAL] > 0)
    score.junk_rate = tally.junk / score.words if score.words else None
    if measured and listed:
        score.oov_rate = tally.unknown / listed
    accept_vocabulary(tally, context.vocabulary)
    scrambled = scrambled_passages(tally)
    checks = []
    if measured:
        score.word_rate = tally.known / listed if listed else None
        rate = (tally.known + _GRANTED_WORDS) / (listed + _GRANTED_WORDS)
        score.est_word_error = _estimate(tally, origin, rate, scrambled)
        checks.append(Check("words", grade(score.est_word_error, 1, context.settings.max_word_error, 0), "word_errors"))
        checks.append(Check("words", grade(rate, 0, _WORD_RATE, _FULL_WORD_RATE), "unknown_words"))
    elif foreign:
        score.reasons.append("no_word_list")
    if foreign:
        checks.append(Check("words", _grade_shapes(reading.text, tally, score.words, origin), "junk_text"))
    kinds = damaged_kinds(tally, origin, score.est_word_error or 0)
    score.corrupted_numerals = sum(
        tally.counts[kind] for kind in kinds & {Kind.CORRUPTED_NUMERAL, Kind.DOUBTFUL_NUMERAL}
    )
    score.damage = locate_damage(reading, tally, kinds, scrambled)
    return checks


def _estimate(tally: Tally, origin: Origin, word_rate: float, scrambled: set[int]) -> float:
    counts = tally.counts
    if origin == "typeset" and word_rate >= _WORD_RATE and not shows_misreading(tally):
        strange = sum(counts[Kind.UNKNOWN : Kind.MALFORMED])
        if strange <= _AUTHORS_OWN * tally.known + _GRANTED_WORDS:
            return min(1.0, (counts[Kind.UNPRINTABLE] + counts[Kind.CORRUPTED_NUMERAL] + len(scrambled)) / tally.words)
    return float(fitted_estimator()(np.array([counts], np.float64))[0])


def _grade_shapes(text: str, tally: Tally, words: int, origin: Origin) -> float:
    """What can be said of words in any language."""
    junk = tally.counts[Kind.MALFORMED] + (tally.counts[Kind.SPECK] if origin != "typeset" else 0)
    by_tokens = grade(junk / (words + _GRANTED_WORDS), 1, _MOST_JUNK, 0)
    if text.isascii():
        return by_tokens
    impossible = impossible_characters(text) / (signals.count_characters(text) + INK_SLACK)
    return min(by_tokens, grade(impossible, 0.5, _MOST_IMPOSSIBLE, 0))


def _judge_page(
    score: Score,
    reading: Reading,
    surface: Surface | None,
    tally: Tally,
    origin: Origin,
    settings: ScoringSettings,
    ink: Ink | None,
) -> list[Check]:
    """Fill in the four signals that do not depend on the language."""
    score.printable_ratio = signals.printable_ratio(reading.text, tally)
    score.char_yield = signals.char_yield(reading, surface, origin, ink)
    score.spatial_coverage = signals.spatial_coverage(reading, surface, origin, ink)
    score.ocr_confidence = signals.ocr_confidence(reading)
    checks = [
        Check(
            "printable_ratio",
            grade(score.printable_ratio, 0, settings.min_printable_ratio, 1),
            "unprintable_characters",
        )
    ]
    little_print = ink is not None and ink.characters is not None and ink.characters <= 2 * INK_SLACK
    if score.char_yield is not None and not (little_print and origin != "typeset"):
        checks.append(
            Check("char_yield", grade(score.char_yield, 0, settings.min_char_yield, _FULL_YIELD), "low_char_yield")
        )
    if score.spatial_coverage is not None and not little_print:
        covered = grade(score.spatial_coverage, 0, settings.min_spatial_coverage, _FULL_COVERAGE)
        if covered < signals.PASS_MARK and origin == "typeset" and ink is not None and score.words >= _HEADING_WORDS:
            score.reasons.append("unread_figure_text")
        else:
            checks.append(Check("spatial_coverage", covered, "low_spatial_coverage"))
    if score.ocr_confidence is not None:
        sure = grade(score.ocr_confidence, 0, settings.min_ocr_confidence, _FULL_OCR_CONFIDENCE)
        checks.append(Check("ocr_confidence", sure, "low_ocr_confidence"))
    if not score.words:
        checks.append(Check("char_yield", 0, "no_words"))
    if surface is not None and reading.source == "text_layer" and score.words < settings.min_words:
        if ink is None and (surface.scanned or surface.drawn or surface.image_ratio >= 0.3):
            needed = _STAMP_WORDS if surface.scanned else _HEADING_WORDS
            found = signals.words_in_body(reading, surface, score.words)
            reason = "text_in_outlines" if surface.drawn and not surface.scanned else "stamp_only"
            if found < needed:
                checks.append(Check("spatial_coverage", signals.PASS_MARK / 2 * found / needed, reason))
        if surface.scanned:
            score.reasons.append("few_words")
    return checks
