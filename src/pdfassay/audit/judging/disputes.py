"""Where the reference may itself be wrong, as on a scan, the print decides between it and the conversion.

Each function gives the ruling on one kind of difference, or None where the reference is the one in the wrong.
"""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, SAME_PRINT, Difference
from pdfassay.audit.comparing.regrouping import differing_half
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.findings import FAIL, NOT_COMPARED, REVIEW, Ruling
from pdfassay.audit.judging.ocr_words import are_words, is_meant, is_read_twice, is_sure
from pdfassay.audit.judging.overlooked import may_be_symbol, shows_small_type, was_overlooked
from pdfassay.audit.judging.second_look import LIKELY, PROVED, Odds, SecondLook, is_part_of
from pdfassay.audit.judging.too_fine import has_small_letters, is_small_type, is_too_fine, look_alike
from pdfassay.audit.reasons import AuditReason
from pdfassay.ocr.line_reading import comparable
from pdfassay.text.keyed import keyed_text, text_key, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import parse_quantity

# Arrows, operators, shapes and ticks, which OCR takes for letters.
_SYMBOL = re.compile("[*×°†‡•\u2190-\u27bf]")
# What changes a quantity, but plays no part in weighing: feet and inches, the bracket of a loss, milli and mega.
_UNWEIGHED = re.compile(r"""(?<=\d)['"]|\((?=\D?\d)|(?<![A-Za-z])[mM]""")
# The readers tell these from their capitals by size alone.
_SAME_SHAPE = frozenset("cosuvwxz")
# So many letters are not found within a line by chance.
_NO_CHANCE = 4


def settle_words(look: SecondLook, difference: Difference) -> Ruling | None:
    """A difference in letters or digits. A whole passage is no misreading, so it is not weighed."""
    page = look.page
    if _sure_characters(page, difference) - difference.added >= PASSAGE:
        return FAIL
    if not difference.added:
        return _settle_loss(look, difference)
    if difference.added - difference.lost >= PASSAGE:
        return None if was_overlooked(look, difference) else REVIEW if page.reference.has_unread_print else FAIL
    odds = look.ask(differing_half(page, difference))
    if odds and odds.show_conversion:
        return None if _is_in_its_cell(page, difference) else Ruling("Review", AuditReason.WRONG_COLUMN)
    return _settle_change(page, difference, odds) if difference.lost else _settle_addition(look, difference, odds)


def _settle_addition(look: SecondLook, difference: Difference, odds: Odds | None) -> Ruling | None:
    """A few words that only the conversion has."""
    page, written = look.page, look.page.keys(difference)[1]
    # Their place is known only if the page has both their neighbours side by side.
    is_placed = page.tiling.beside(difference.markdown) == difference.source
    is_disproved = is_placed and odds is not None and odds.reference >= PROVED
    if not is_disproved and was_overlooked(look, difference):
        return None
    if is_small_type(page, difference):
        return None if shows_small_type(look, difference) else REVIEW if digits(written) else NOT_COMPARED
    is_likeliest = odds is not None and odds.favour_conversion
    if _is_wording(page, difference) and (is_likeliest or may_be_symbol(look, difference)):
        return NOT_COMPARED
    return _disproved(page, difference) if is_disproved else REVIEW


def _settle_change(page: Comparison, difference: Difference, odds: Odds | None) -> Ruling:
    """Words in the place of others, which the print does not plainly show."""
    if is_too_fine(page, difference):
        return NOT_COMPARED
    if odds and _is_wording(page, difference) and (note := _note_on_wording(page, difference, odds)):
        return note
    if odds and odds.reference >= PROVED:
        # Extra words that the box does not show may be printed outside it.
        is_elsewhere = difference.added > 2 * difference.lost and page.reference.has_unread_print
        return REVIEW if is_elsewhere else _disproved(page, difference)
    is_long = min(_sure_characters(page, difference), difference.added) >= PASSAGE
    return FAIL if is_long and fuzz.ratio(*page.keys(difference)) < SAME_PRINT else REVIEW


def _note_on_wording(page: Comparison, difference: Difference, odds: Odds) -> Ruling | None:
    """A note, where what the readers saw speaks for the conversion's words, if not for certain."""
    (theirs, ours), shown, language = page.keys(difference), keyed_text(odds.other_reading), page.reference.language
    # OCR's box may be too high or too wide, and take in other words.
    is_among = len(ours) >= max(len(theirs) - 1, _NO_CHANCE) and ours in shown.key and theirs not in shown.key
    if odds.allow_conversion or is_among:
        return NOT_COMPARED
    if not (_are_near(theirs, ours) and are_words(page.markdown, difference.markdown, language)):
        return None
    # The conversion has real words, a few letters apart from what was read. So that should be no real word.
    if odds.other >= PROVED:
        return None if ours not in shown.key and are_words(shown, (0, len(shown.key)), language) else NOT_COMPARED
    if are_words(page.source, difference.source, language):
        return None
    is_misprint = odds.reference >= LIKELY and not look_alike(theirs, ours)
    return Ruling("Note", AuditReason.RESPELLED_WORD) if is_misprint else NOT_COMPARED


def _disproved(page: Comparison, difference: Difference) -> Ruling:
    """The readers prove nothing by a look-alike, or by a word that they doubted on a page that they read badly."""
    is_doubted = _sure_characters(page, difference) < difference.lost and page.reference.state in ("weak", "unsure")
    theirs, ours = page.keys(difference)
    return REVIEW if is_doubted or (theirs != ours and look_alike(theirs, ours)) else FAIL


def _settle_loss(look: SecondLook, difference: Difference) -> Ruling | None:
    """OCR reads specks, rules, pictures and symbols as text, which a conversion is right to lack."""
    page = look.page
    words = page.source.pieces(*difference.source)
    meant = [word for word in words if is_meant(page, word) and not is_read_twice(page.reference, word)]
    if not meant:
        return None
    has_symbol = _SYMBOL.search(page.markdown.before(difference.markdown[0]))
    if has_symbol and all(end - start <= 2 and not page.source.key[start].isdigit() for start, end in meant):
        return None
    odds = look.ask(difference)
    if odds is None:
        return REVIEW
    if odds.favour_conversion:
        return None
    sure = [is_sure(page, word) for word in meant]
    if odds.reference >= PROVED and all(sure):
        return FAIL
    return REVIEW if odds.reference >= LIKELY or any(sure) or not _is_wording(page, difference) else NOT_COMPARED


def settle_signs(look: SecondLook, difference: Difference) -> Ruling | None:
    """A difference in the signs, points and units of a number."""
    page = look.page
    is_unit = page.source.before(difference.source[1]).startswith(tuple("°º\"'”’"))
    if is_unit and has_small_letters(page, difference.markdown[1]):
        return NOT_COMPARED
    question, odds = look.question(difference), look.ask(difference)
    if question is None or odds is None:
        return REVIEW
    if not odds.show_conversion:
        return _disproved(page, difference) if odds.reference >= PROVED else REVIEW
    written, printed = _unweighed(question.written), _unweighed(question.printed)
    if written == printed or (odds.favour_conversion and not written):
        return None
    reading = look.read(question.box)
    shown = None if reading is None else _unweighed(reading)
    return None if shown == written else FAIL if shown == printed else REVIEW


def _unweighed(text: str) -> list[str]:
    return _UNWEIGHED.findall(fold_text(text).replace("''", '"'))


def settle_case(look: SecondLook, difference: Difference) -> Ruling | None:
    """A chemical symbol in other capitals."""
    printed, written = look.page.texts(difference)
    question = look.question(difference)
    reading = (question and look.read(question.box)) or ""
    if printed[1:] in reading and written[1:] not in reading:
        return FAIL
    differing = {theirs.lower() for theirs, ours in zip(printed, written, strict=True) if theirs != ours}
    return None if written in reading and not differing <= _SAME_SHAPE else REVIEW


def settle_copy(look: SecondLook, copied: Difference, rival: str) -> Ruling | None:
    """A damaged word of the reference whose letters and digits the conversion has just the same."""
    # A converter can copy a layer, but not our OCR. Then it is a second reader, and only values get a third.
    is_second_reader = look.page.reference.is_our_reading(*copied.source)
    question = look.question(copied)
    is_value = question and parse_quantity(question.written) and not has_small_letters(look.page, copied.markdown[1])
    if is_second_reader and not is_value:
        return None
    odds = look.weigh(question.box, question.written, rival) if question else None
    if question is None or odds is None or not (odds.converted or odds.reference or odds.other):
        return None if is_second_reader else Ruling("Review", AuditReason.NOT_COMPARED)
    # The readers may take in the words beside it, and leave out the spaces.
    line = look.page.reference.reading.lines[look.page.reference.line(copied.source[0]) - 1]
    is_as_read = comparable(question.printed) in comparable(odds.other_reading) in comparable(line)
    if odds.favour_conversion or is_as_read or is_part_of(question.written, odds.other_reading):
        return None
    is_proved = max(odds.reference, odds.other) >= PROVED
    if is_second_reader:
        return REVIEW if is_proved else None
    shown = text_key(odds.other_reading or rival)
    return FAIL if is_proved and not look_alike(shown, text_key(question.written)) else REVIEW


def _is_in_its_cell(page: Comparison, difference: Difference) -> bool:
    """A cell that OCR misread is matched to nothing, so the check of its table does not see where it stands."""
    box = page.reference.box(*difference.source)
    return not (box and difference.lost) or page.part_in_cell(difference.markdown, box) is not None


def _sure_characters(page: Comparison, difference: Difference) -> int:
    return sum(end - start for start, end in page.source.pieces(*difference.source) if is_sure(page, (start, end)))


def _is_wording(page: Comparison, difference: Difference) -> bool:
    """Whether no number and no negation is at stake. OCR has digits for letters, and Fl for F1."""
    (theirs, ours), (printed, written) = page.keys(difference), page.texts(difference)
    has_number = any(map(parse_quantity, [*printed.split(), *written.split()]))
    return (
        not has_number and (not digits(ours) or look_alike(theirs, ours)) and negations(printed) == negations(written)
    )


def _are_near(theirs: str, ours: str) -> bool:
    """Whether two keys are a few letters apart."""
    theirs, ours = without_accents(theirs), without_accents(ours)
    reach = max(2, max(len(theirs), len(ours)) // 2)
    return len(theirs) <= len(ours) + 1 and Levenshtein.distance(theirs, ours) <= reach
