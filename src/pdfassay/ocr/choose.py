"""Choosing the reading of a page that is served. All are scored by the same functions."""

from dataclasses import replace
from typing import NamedTuple

from pdfassay.ocr.compare import letter_agreement, word_agreement
from pdfassay.ocr.plan import FEW_WORDS, is_scan
from pdfassay.ocr.records import Candidate, Examination, Recovery
from pdfassay.page.model import Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.quality.scoring import Context, score_reading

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


def likeliest(page: Page, examination: Examination) -> Reading:
    """The reading to learn a document's language and vocabulary from, before any can be scored."""
    for other in examination.others:
        if is_scan(page) or letter_agreement(other.reading.text, page.reading.text) < SAME_LETTERS:
            return other.reading
    return page.reading


def choose(page: Page, examination: Examination, context: Context) -> Recovery:
    def scored(candidate: Candidate) -> _Scored:
        score = score_reading(candidate.reading, page.surface, context, candidate.ink, candidate.unconfirmed)
        listed = {(damage.start, damage.end) for damage in score.damage}
        score.damage += [one for one in candidate.damage if one.start is None or (one.start, one.end) not in listed]
        score.quarantined |= candidate.unchecked
        score.reasons += candidate.reasons
        return _Scored(candidate, score)

    layer = scored(examination.layer)
    if examination.mended and ((mended := scored(examination.mended)).passes or not layer.passes):
        layer = mended
    others = [scored(other) for other in examination.others if other.reading.text.strip()]
    best = layer
    confirmed = not is_scan(page) and any(_confirms(other, layer) for other in others)
    if layer.passes:
        others = [other for other in others if not _is_the_same(other, layer)]
    if not confirmed:
        for rival in others:
            margin = SCAN_MARGIN if is_scan(page) or best is not layer else DIGITAL_MARGIN
            best = rival if _beats(rival, best, margin) else best
    reasons = best.score.reasons + examination.reasons
    if best is not layer and page.reading.text.strip():
        reasons.append(Reason.LAYER_REPLACED)
    if confirmed and not layer.passes and Reason.UNPRINTABLE_CHARACTERS not in reasons:
        reasons.append(Reason.LAYER_CONFIRMED)
    if best.candidate.unchecked:
        reasons = [reason for reason in reasons if reason not in (Reason.BLANK, Reason.NO_PRINT)]
    elif examination.pictured:
        reasons = [Reason.NO_PRINT if reason == Reason.BLANK else reason for reason in reasons]
    if best.candidate.reading.reader not in (None, "tesseract"):
        reasons = [reason for reason in reasons if reason != Reason.MISSING_OCR_LANGUAGE]
    score = replace(best.score, reasons=list(dict.fromkeys(reasons)), damage=best.score.damage + examination.damage)
    score = score.distrusted() if best.candidate.unchecked else score
    changed = best.candidate is not examination.layer
    return Recovery(page.document, page.page, score, best.candidate.reading if changed else None)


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
