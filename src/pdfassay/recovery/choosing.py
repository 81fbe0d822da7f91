"""Choosing the reading of a page that is served. All are scored by the same functions."""

from dataclasses import replace

from rapidfuzz.distance import Indel

from pdfassay.quality.scoring import Context, score_reading
from pdfassay.records.pages import Page, Reading
from pdfassay.records.recovery import Candidate, Examination, Recovery
from pdfassay.records.scores import Score

# A reading must have this much less of the page wrong or missing than a scan's own layer. Less is within the
# error of the scores.
SCAN_MARGIN = 0.02
# A digital layer is exact unless its fonts are broken, and then it is far worse than OCR.
DIGITAL_MARGIN = 0.1
# Ink is counted so roughly that a yield or a coverage this high is complete.
COMPLETE = 0.9
# Where OCR finds this share of a digital layer's characters, the layer is what is printed, however odd its words.
AGREEMENT = 0.9


def likeliest(examination: Examination, scanned: bool) -> Reading:
    """The reading to learn a document's language and vocabulary from, before any can be scored."""
    layer = examination.layer.reading
    read = [other.reading for other in examination.others if other.reading.text.strip()]
    return read[0] if read and (scanned or not _confirms(read[0], layer)) else layer


def choose(page: Page, examination: Examination, context: Context) -> Recovery:
    def scored(candidate: Candidate) -> tuple[Candidate, Score]:
        score = score_reading(candidate.reading, page.surface, context, candidate.ink)
        listed = {(damage.start, damage.end) for damage in score.damage}
        damage = [found for found in candidate.damage if found.start is None or (found.start, found.end) not in listed]
        return candidate, replace(
            score,
            quarantined=score.quarantined or candidate.unchecked,
            reasons=score.reasons + candidate.reasons,
            damage=score.damage + damage,
        )

    best = layer = scored(examination.layer)
    scanned = page.surface is not None and page.surface.scanned
    others = [scored(other) for other in examination.others if other.reading.text.strip()]
    if others and (scanned or not any(_confirms(other.reading, page.reading) for other, _ in others)):
        rival = max(others, key=lambda pair: _merit(pair[1]))
        if _beats(rival[1], layer[1], scanned):
            best = rival
    candidate, score = best
    reasons = score.reasons + examination.reasons
    if best is not layer and page.reading.text.strip():
        reasons.append("layer_replaced")
    if examination.pictured:
        reasons = ["no_print" if reason == "blank" else reason for reason in reasons]
    score = replace(score, reasons=list(dict.fromkeys(reasons)), damage=score.damage + examination.damage)
    changed = best is not layer or examination.mended
    return Recovery(page.document, page.page, score, candidate.reading if changed else None)


def _merit(score: Score) -> tuple[bool, float]:
    """Whether it passes, and about what share of the page's words it has right."""
    found = min(share / COMPLETE for share in (score.char_yield, score.spatial_coverage, COMPLETE) if share is not None)
    if score.est_word_error is None:
        return not score.quarantined, (score.confidence or 0.0) / 100
    return not score.quarantined, found * (1 - score.est_word_error)


def _beats(rival: Score, layer: Score, scanned: bool) -> bool:
    if not layer.words:
        return True
    if rival.quarantined and not layer.quarantined:
        return False
    if layer.quarantined and not rival.quarantined:
        return True
    return _merit(rival)[1] - _merit(layer)[1] >= (SCAN_MARGIN if scanned else DIGITAL_MARGIN)


def _confirms(read: Reading, layer: Reading) -> bool:
    """In whatever order either has its words. OCR may find more than the layer holds only by a little."""
    ours, theirs = ("".join(sorted(reading.text.split())) for reading in (read, layer))
    return bool(theirs) and Indel.normalized_similarity(ours, theirs, score_cutoff=AGREEMENT) > 0
