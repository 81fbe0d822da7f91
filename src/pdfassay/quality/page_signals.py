"""The four signals that need no language, and whether a page with little or no text has more that was not read."""

import numpy as np

from pdfassay.page.model import Reading, Surface
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Ink, Score
from pdfassay.quality.confidence import PASS_MARK, Check, grade, origin_of
from pdfassay.quality.kinds import Kind
from pdfassay.quality.settings import ScoringSettings
from pdfassay.quality.tally import Tally
from pdfassay.text.tokens import unprintable_characters

# Full marks, allowing for how roughly ink is counted.
_FULL_YIELD, _FULL_COVERAGE, _FULL_OCR_CONFIDENCE = 0.85, 0.95, 96
# A smudge or a logo can pass for this many characters.
_INK_SLACK = 20
# Shares of a page. A smaller picture is a logo; a larger one may be all that the page has to say.
_SMALL_PICTURE, _LARGE_PICTURE = 0.03, 0.3
# Headers, footers and stamps stand outside this part of the page's width and height.
_BODY = 0.1, 0.9
# With fewer words in its body, a scan may carry only a stamp, and a picture or drawing has not even a caption.
_STAMP_WORDS, _CAPTION_WORDS = 25, 4


def score_empty(surface: Surface | None, language: str | None, ink: Ink | None) -> Score:
    """A page that could not be read is quarantined. One with nothing to read is not."""
    if surface is None:
        reason = Reason.NO_TEXT_SUPPLIED
    elif ink is not None and (ink.share > 0 if ink.characters is None else ink.characters > _INK_SLACK):
        reason = Reason.UNREAD_PRINT
    elif ink is None and (surface.scanned or surface.image_ratio >= _SMALL_PICTURE):
        reason = Reason.NO_TEXT_LAYER
    elif ink is None and surface.drawn:
        reason = Reason.TEXT_IN_OUTLINES
    else:
        reason = Reason.NO_PRINT if not surface.scanned and (surface.drawn or len(surface.images)) else Reason.BLANK
    unread = reason in (Reason.UNREAD_PRINT, Reason.NO_TEXT_LAYER, Reason.TEXT_IN_OUTLINES)
    read = 0.0 if unread else None
    return Score("EMPTY", unread, 0, language, char_yield=read, spatial_coverage=read, reasons=[reason])


def check_page(
    score: Score, reading: Reading, surface: Surface | None, tally: Tally, settings: ScoringSettings, ink: Ink | None
) -> list[Check]:
    """Fill in the signals on `score`, and grade them."""
    typeset = origin_of(reading, surface) == "typeset"
    characters = len(reading.text) - reading.text.count(" ") - reading.text.count("\n")
    unprintable = tally.counts[Kind.UNPRINTABLE] or tally.counts[Kind.LONE_GLYPH]
    score.printable_ratio = 1 - unprintable_characters(reading.text) / characters if unprintable else 1.0
    printable = grade(score.printable_ratio, 0, settings.min_printable_ratio, 1)
    checks = [Check("printable_ratio", printable, Reason.UNPRINTABLE_CHARACTERS)]
    if not score.words:
        checks.append(Check("words", 0, Reason.NO_WORDS))

    if typeset and surface is not None:
        _measure_glyphs(score, reading, surface, characters)
    elif ink is not None:
        score.char_yield = min(1.0, characters / ink.characters) if ink.characters else None
    if ink is not None and ink.covered is not None:
        score.spatial_coverage = ink.covered
    checks += _check_completeness(score, settings, ink, typeset)

    if reading.confidences is not None and len(reading.confidences):
        # Weighted by length, so that specks count for little.
        lengths = np.maximum(reading.spans[:, 1] - reading.spans[:, 0], 1)
        score.ocr_confidence = float(np.average(reading.confidences, weights=lengths))
        sure = grade(score.ocr_confidence, 0, settings.min_ocr_confidence, _FULL_OCR_CONFIDENCE)
        checks.append(Check("ocr_confidence", sure, Reason.LOW_OCR_CONFIDENCE))

    if surface is not None and reading.source == "text_layer":
        if ink is None:
            checks += _check_unrendered(reading, surface, score.words)
        if surface.scanned and score.words < settings.min_words:
            score.reasons.append(Reason.FEW_WORDS)
    return checks


def _measure_glyphs(score: Score, reading: Reading, surface: Surface, characters: int) -> None:
    """A typeset page's print is its glyphs. Each should become a character, and have a place on the page."""
    if surface.glyphs:
        score.char_yield = min(surface.glyphs - surface.unmapped_glyphs, characters) / surface.glyphs
    if len(reading.boxes):
        left, top, right, bottom = reading.boxes.T
        astray = (np.minimum(right, bottom) <= 0) | (left >= surface.width) | (top >= surface.height)
        score.spatial_coverage = 1 - int(np.count_nonzero(astray)) / len(astray)


def _check_completeness(score: Score, settings: ScoringSettings, ink: Ink | None, typeset: bool) -> list[Check]:
    def beyond_slack(share_read: float) -> bool:
        return ink is None or ink.characters is None or (1 - share_read) * ink.characters > _INK_SLACK

    checks = []
    if score.char_yield is not None and (typeset or beyond_slack(score.char_yield)):
        value = grade(score.char_yield, 0, settings.min_char_yield, _FULL_YIELD)
        checks.append(Check("char_yield", value, Reason.LOW_CHAR_YIELD))
    if score.spatial_coverage is not None and beyond_slack(score.spatial_coverage):
        value = grade(score.spatial_coverage, 0, settings.min_spatial_coverage, _FULL_COVERAGE)
        if value < PASS_MARK and typeset and ink is not None and score.words >= _STAMP_WORDS:
            score.reasons.append(Reason.UNREAD_FIGURE_TEXT)  # the labels of a map do not make the prose beside it wrong
        else:
            checks.append(Check("spatial_coverage", value, Reason.LOW_SPATIAL_COVERAGE))
    return checks


def _check_unrendered(reading: Reading, surface: Surface, words: int) -> list[Check]:
    """Nobody has looked at the picture or the shapes, so the text must be too much to be a stamp or a running head."""
    if surface.scanned:
        needed, reason = _STAMP_WORDS, Reason.STAMP_ONLY
    elif surface.image_ratio >= _LARGE_PICTURE:
        needed, reason = _CAPTION_WORDS, Reason.UNREAD_PICTURE
    elif surface.drawn:
        needed, reason = _CAPTION_WORDS, Reason.TEXT_IN_OUTLINES
    else:
        return []
    in_body = float(words)
    if len(reading.boxes):
        centres = (reading.boxes[:, :2] + reading.boxes[:, 2:]) / (2 * surface.width, 2 * surface.height)
        in_body *= float(((centres > _BODY[0]) & (centres < _BODY[1])).all(axis=1).mean())
    return [Check("spatial_coverage", PASS_MARK / 2 * in_body / needed, reason)] if round(in_body) < needed else []
