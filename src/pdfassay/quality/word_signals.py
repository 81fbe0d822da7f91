"""What a page's words say about it: the noise measures, the word rate, the estimate and the located damage."""

from pdfassay.page.model import Reading, Surface
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.quality.confidence import Check, Origin, grade, origin_of
from pdfassay.quality.context import Context
from pdfassay.quality.kinds import Kind
from pdfassay.quality.ligatures import lost_ligatures
from pdfassay.quality.locate import NUMERALS, damaged_kinds, locate_damage
from pdfassay.quality.lost_points import lost_points
from pdfassay.quality.passages import scrambled_passages, shows_misreading
from pdfassay.quality.proof import doubted_words, is_exact, unsettled
from pdfassay.quality.tally import Tally
from pdfassay.quality.vocabulary import accept_user_words, accept_vocabulary
from pdfassay.quality.word_error import certain_error, fitted_estimator
from pdfassay.quality.word_probability import expected_errors
from pdfassay.text.language_patterns import MOST_LOOK_ALIKES, look_alike_share
from pdfassay.text.language_scripts import UNSPACED_LETTER, impossible_characters, unspaced_words
from pdfassay.text.tokens import term_of

# Typesetting does not misread. Where no more of a typeset page's words are strange, they are the author's.
_AUTHORS_OWN = 0.08
# The word rate that passes, and the one that earns full marks.
_WORD_RATE, _FULL_WORD_RATE = 0.5, 0.9
# Every page is granted a few sound words, so that one name does not condemn a title page.
_GRANTED_WORDS = 4
# Of the numbers that two readers do not agree on, about this share is wrong in the better reading.
_WRONG_IF_UNCONFIRMED = 0.35
# Where there is no word list, this many specks stand for one wrong word.
_SPECKS_PER_WORD = 4


def check_words(
    score: Score, reading: Reading, surface: Surface | None, tally: Tally, context: Context, unconfirmed: int
) -> list[Check]:
    """Fill in the measures on `score`, and grade them. Spelling counts only where the print has not settled it."""
    checks = _check_spelling(score, reading, tally, context, origin_of(reading, surface), unconfirmed)
    doubted, exact = doubted_words(reading, surface), is_exact(reading, surface)
    wrong = {damage.start for damage in doubted if damage.kind == Reason.WRONG_GLYPH}
    if exact:
        score.damage = unsettled(reading, surface, score.damage)
        score.corrupted_numerals = sum(damage.kind == Reason.CORRUPTED_NUMERAL for damage in score.damage)
        score.reasons = [reason for reason in score.reasons if reason != Reason.NO_WORD_LIST]
        wrong |= {damage.start for damage in score.damage}
        checks, score.est_word_error = [], None
    if exact or wrong:
        error = min(len(wrong) / (score.words + _GRANTED_WORDS), 1)
        score.est_word_error = max(error, score.est_word_error or 0)
        checks.append(Check("words", grade(error, 1, context.settings.max_word_error, 0), Reason.WRONG_GLYPH))
    listed = {damage.start for damage in doubted}
    score.damage = [
        damage for damage in score.damage if damage.kind == Reason.DAMAGED_LINE or damage.start not in listed
    ]
    score.damage += doubted
    return checks


def _check_spelling(
    score: Score, reading: Reading, tally: Tally, context: Context, origin: Origin, unconfirmed: int
) -> list[Check]:
    if context.user_words:
        accept_user_words(tally, context.user_words)
    foreign = tally.counts[Kind.FOREIGN]
    if foreign and (runs := list(filter(UNSPACED_LETTER.search, tally.tokens))):
        more = max(0, unspaced_words("".join(runs)) - len(runs))
        score.words += more
        foreign += more
    looked_up = tally.known + tally.unknown
    measured = looked_up > foreign or (not foreign and tally.counts[Kind.CORRUPTED_NUMERAL] > 0)
    score.junk_rate = tally.junk / score.words if score.words else None
    score.oov_rate = tally.unknown / looked_up if measured and looked_up else None

    garbled = lost_ligatures(tally) if context.vocabulary.loses_ligatures else set()
    accept_vocabulary(tally, context.vocabulary.terms)
    # Words that were held against the print have their own probabilities, and spelling is part of those.
    checked = reading.confidences is not None
    pointless = list(lost_points(reading)) if origin in ("scan_layer", "ocr") else []
    wrong_words, wrong_numbers = expected_errors(reading)
    wrong_numbers += 0 if checked else _WRONG_IF_UNCONFIRMED * (unconfirmed + len(pointless))
    number_error = min(wrong_numbers / (score.words + _GRANTED_WORDS), 1)
    garbled |= scrambled_passages(tally)
    # Text that was typeset from OCR shows the misreadings of a scan.
    as_typed = origin == "typeset" and not shows_misreading(tally)
    limit, checks = context.settings.max_word_error, []
    if measured:
        score.word_rate = tally.known / looked_up if looked_up else None
        rate = (tally.known + _GRANTED_WORDS) / (looked_up + _GRANTED_WORDS)
        word_error = _estimate(tally, as_typed and rate >= _WORD_RATE, len(garbled))
        score.est_word_error = word_error + (1 - word_error) * number_error
        if checked:
            score.est_word_error = min(wrong_words / max(score.words, _GRANTED_WORDS), 1)
        checks.append(Check("words", grade(score.est_word_error, 1, limit, 0), Reason.WORD_ERRORS))
        checks.append(Check("words", grade(rate, 0, _WORD_RATE, _FULL_WORD_RATE), Reason.UNKNOWN_WORDS))
    elif foreign:
        score.reasons.append(Reason.NO_WORD_LIST)
    if number_error:
        checks.append(Check("words", grade(number_error, 1, limit, 0), Reason.DOUBTFUL_NUMBERS))
    if foreign:
        misshapen = _misshapen(reading.text, tally, as_typed) / (score.words + _GRANTED_WORDS)
        checks.append(Check("words", grade(misshapen, 1, limit, 0), Reason.JUNK_TEXT))
    if not tally.languages:
        look_alikes = look_alike_share(map(term_of, tally.tokens))
        checks.append(Check("words", grade(look_alikes, 0.25, MOST_LOOK_ALIKES, 0), Reason.LOOK_ALIKE_WORDS))

    kinds = damaged_kinds(origin, as_typed, score.est_word_error or 0)
    score.corrupted_numerals = sum(tally.counts[kind] for kind in kinds & NUMERALS)
    score.damage = locate_damage(reading, tally, kinds, garbled)
    listed = {damage.end for damage in score.damage}
    score.damage += [damage for damage in pointless if damage.end not in listed]
    return checks


def _estimate(tally: Tally, as_typed: bool, garbled: int) -> float:
    counts = tally.counts
    if as_typed and sum(counts[Kind.UNKNOWN : Kind.MALFORMED]) <= _AUTHORS_OWN * tally.known + _GRANTED_WORDS:
        return min(1.0, certain_error(counts) + garbled / tally.words)
    return fitted_estimator()(counts)


def _misshapen(text: str, tally: Tally, as_typed: bool) -> float:
    """How many words are wrong in any language."""
    specks = 0 if as_typed else tally.counts[Kind.SPECK] / _SPECKS_PER_WORD
    impossible = 0 if text.isascii() else impossible_characters(text)
    return tally.counts[Kind.MALFORMED] + tally.counts[Kind.UNPRINTABLE] + specks + impossible
