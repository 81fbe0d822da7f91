"""Choosing the reading of a page that is served. All are scored by the same functions."""

import logging
from dataclasses import replace
from typing import NamedTuple

from pdfassay.ocr.compare import letter_agreement, word_agreement
from pdfassay.ocr.plan import FEW_WORDS, is_scan
from pdfassay.ocr.records import Candidate, Readings, Recovery
from pdfassay.ocr.scans import READER
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.quality.scoring import Context, build_context, score_reading
from pdfassay.quality.stage import user_words
from pdfassay.quality.word_probability import TRUSTED_NUMBER
from pdfassay.runtime.job import Job

log = logging.getLogger(__name__)

# A reading must have this much less of the page wrong or missing than a scan's own layer. Less is within the
# error of the scores.
SCAN_MARGIN = 0.02
# A digital layer is exact unless its fonts are broken, and then it is far worse than OCR.
DIGITAL_MARGIN = 0.1
# Ink is counted so roughly that a yield or a coverage this high is complete.
COMPLETE = 0.9
# Where OCR finds this share of a digital layer's words, the layer is what is printed, however odd they are.
SAME_WORDS = 0.9
# Where no word list can show OCR's own mistakes, a digital layer stays if OCR finds this share of its letters.
SAME_LETTERS = 0.65
# Two sound readings of one scan agree this well. A layer that passes is not replaced for the few slips between them.
ALL_BUT_SLIPS = 0.985
# A reading that fails must have this many times the words of a short layer to replace it.
FAR_MORE = 4


class _Scored(NamedTuple):
    candidate: Candidate
    score: Score

    @property
    def name(self) -> str:
        reading = self.candidate.reading
        return "the layer" if reading.source == "text_layer" else reading.reader or reading.source

    @property
    def passes(self) -> bool:
        return not self.score.quarantined

    @property
    def merit(self) -> float:
        """About what share of the page's words it has right."""
        score = self.score
        if score.est_word_error is None:
            return (score.confidence or 0.0) / 100
        found = min(share for share in (score.char_yield, score.spatial_coverage, COMPLETE) if share is not None)
        return found / COMPLETE * (1 - score.est_word_error)


def choose_all(job: Job, pages: list[Page], read: list[Readings]) -> list[Recovery]:
    """`pages` are all of a document's, since its language and vocabulary may only now be known."""
    likeliest = {one.page: _likeliest(pages[one.page - 1], one) for one in read}
    context = build_context([likeliest.get(page.page, page.reading) for page in pages], job.settings, user_words(job))
    return [choose(pages[one.page - 1], one, context) for one in read]


def choose(page: Page, readings: Readings, context: Context) -> Recovery:
    """The layer stays unless another reading is clearly better."""
    layer = _scored(readings.layer, page, context)
    if readings.mended and ((mended := _scored(readings.mended, page, context)).passes or not layer.passes):
        layer = mended
    others = [_scored(other, page, context) for other in readings.others if other.reading.text.strip()]
    confirmed = not is_scan(page) and any(_confirms(other, layer) for other in others)
    # A scan's layer that lacks numbers is not kept for being as good on the rest.
    lacks_numbers = is_scan(page) and Reason.UNREAD_FIGURE_TEXT in layer.candidate.reasons
    best = layer
    for rival in () if confirmed else others:
        if best is layer and lacks_numbers:
            best = rival if _beats(rival, best, -SCAN_MARGIN) else best
        elif not (layer.passes and _is_the_same(rival, layer)):
            margin = SCAN_MARGIN if is_scan(page) or best is not layer else DIGITAL_MARGIN
            best = rival if _beats(rival, best, margin) else best
    merits = ", ".join(f"{one.name} {one.merit:.3f}" for one in (layer, *others))
    log.info("%s page %d: serving %s. Share of words right: %s.", page.document, page.page, best.name, merits)

    reading, reasons = best.candidate.reading, [*best.score.reasons, *readings.reasons]
    if best is not layer and page.reading.text.strip():
        reasons.append(Reason.LAYER_REPLACED)
    if confirmed and not layer.passes and Reason.UNPRINTABLE_CHARACTERS not in reasons:
        reasons.append(Reason.LAYER_CONFIRMED)
    if best.candidate.unchecked:
        reasons = [reason for reason in reasons if reason not in (Reason.BLANK, Reason.NO_PRINT)]
    elif readings.pictured:
        reasons = [Reason.NO_PRINT if reason == Reason.BLANK else reason for reason in reasons]
    if reading.reader not in (None, READER):
        reasons = [reason for reason in reasons if reason != Reason.MISSING_OCR_LANGUAGE]
    damage, is_layer = [*best.score.damage, *readings.damage], reading.text == page.reading.text
    if is_layer and reading.confidences is not None:
        damage += [one for one in page.damage if one.first_line]
    score = replace(best.score, reasons=list(dict.fromkeys(reasons)), damage=damage)
    score = score.distrusted() if best.candidate.unchecked else score
    return Recovery(page.document, page.page, score, None if is_layer and reading.confidences is None else reading)


def _likeliest(page: Page, readings: Readings) -> Reading:
    """The reading to learn a document's language and vocabulary from, before any can be scored."""
    for other in readings.others:
        if is_scan(page) or letter_agreement(other.reading.text, page.reading.text) < SAME_LETTERS:
            return other.reading
    return page.reading


def _scored(candidate: Candidate, page: Page, context: Context) -> _Scored:
    reading, listed = candidate.reading, candidate.damage
    unconfirmed = sum(damage.kind == Reason.UNCONFIRMED_NUMBER for damage in listed)
    score = score_reading(reading, page.surface, context, candidate.ink, unconfirmed)
    starts = {reading.words_in(one.start, one.start + 1).start for one in listed if one.start is not None}

    def stands(damage: Damage) -> bool:
        """An odd spelling is no damage where the print bears it out, and a word is listed once."""
        if reading.confidences is None or (span := damage.span(reading)) is None:
            return all(one.span(reading) != damage.span(reading) for one in listed)
        words = reading.words_in(*span)
        if damage.kind == Reason.DAMAGED_LINE:
            return 2 * len(starts.intersection(range(words.start, words.stop))) > words.stop - words.start
        is_lost_point = damage.kind == Reason.UNCONFIRMED_NUMBER
        return words.start not in starts and (
            is_lost_point or bool((reading.confidences[words] < 100 * TRUSTED_NUMBER).any())
        )

    reasons = [*score.reasons, *candidate.reasons, *([Reason.UNCONFIRMED_NUMBERS] if unconfirmed else [])]
    damage = [*filter(stands, score.damage), *listed]
    return _Scored(
        candidate, replace(score, reasons=reasons, damage=damage, quarantined=score.quarantined or candidate.unchecked)
    )


def _beats(rival: _Scored, present: _Scored, margin: float) -> bool:
    if not present.score.words:
        return bool(rival.score.words) or not present.candidate.reading.text
    if Reason.LAYER_CONTRADICTED in present.score.reasons:
        return bool(rival.score.words)
    if rival.passes != present.passes:
        return rival.passes and rival.merit - present.merit >= margin - SCAN_MARGIN
    # A few sound words are not given up for a few more that are no sounder.
    no_sounder = (rival.score.est_word_error or 0.0) >= (present.score.est_word_error or 0.0)
    few = present.score.words < FEW_WORDS and rival.score.words < FAR_MORE * present.score.words
    if no_sounder and few and not rival.passes:
        return False
    return rival.merit - present.merit >= margin


def _is_the_same(read: _Scored, layer: _Scored) -> bool:
    texts = ("".join(filter(str.isalnum, one.candidate.reading.text)) for one in (read, layer))
    return letter_agreement(*texts) >= ALL_BUT_SLIPS


def _confirms(read: _Scored, layer: _Scored) -> bool:
    texts = read.candidate.reading.text, layer.candidate.reading.text
    if read.score.est_word_error is None:
        return letter_agreement(*texts) >= SAME_LETTERS
    return word_agreement(*texts) >= SAME_WORDS
