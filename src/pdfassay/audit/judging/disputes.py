"""Where the reference may itself be wrong, as on a scan, the print decides between it and the conversion.

Each function gives the severity of one kind of difference, or None where the reference is the one in the wrong.
"""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, SAME_PRINT, Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.ocr_words import are_words, is_meant, is_read_twice, is_sure
from pdfassay.audit.judging.second_look import LIKELY, PROVED, SecondLook
from pdfassay.audit.records import Severity
from pdfassay.text.keyed import without_accents
from pdfassay.text.negations import negations
from pdfassay.text.normalise import fold_text
from pdfassay.text.tiling import Range

# Arrows, operators, shapes and ticks, which OCR takes for letters.
_SYMBOL = re.compile("[*×°†‡•\u2190-\u27bf]")
# What changes a quantity, but plays no part in weighing: feet and inches, the bracket of a loss, milli and mega.
_UNWEIGHED = re.compile(r"""(?<=\d)['"]|\((?=\D?\d)|(?<![A-Za-z])[mM]""")
# The readers tell these from their capitals by size alone.
_SAME_SHAPE = frozenset("cosuvwxz")


def settle_words(look: SecondLook, difference: Difference) -> Severity | None:
    """A difference in letters or digits."""
    page, language = look.page, look.page.reference.language
    theirs, ours = page.keys(difference)
    sure = sum(end - start for start, end in page.source.pieces(*difference.source) if is_sure(page, (start, end)))
    if sure - difference.added >= PASSAGE:
        return "Fail"
    if not ours:
        return _settle_loss(look, difference)
    if difference.added - difference.lost >= PASSAGE:
        return None if look.was_overlooked(difference) else "Review" if page.reference.state == "weak" else "Fail"
    is_slip = _is_near(page, difference) and are_words(page.markdown, difference.markdown, language)
    if (is_slip and sure < difference.lost) or theirs == without_accents(ours):
        return None
    odds = look.ask(difference)
    if odds and odds.favour_conversion:
        return None
    if not theirs and (_is_read_as_punctuation(page, difference) or look.was_overlooked(difference)):
        return None
    if is_slip and not are_words(page.source, difference.source, language):
        return "Note" if odds and odds.reference >= LIKELY else None
    if odds and odds.reference >= PROVED:
        return "Fail"
    if is_slip and odds and odds.reference < LIKELY:
        return None
    is_unlike = min(sure, difference.added) >= PASSAGE and fuzz.ratio(theirs, ours) < SAME_PRINT
    return "Fail" if is_unlike else "Review"


def _settle_loss(look: SecondLook, difference: Difference) -> Severity | None:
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
        return "Review"
    if odds.favour_conversion:
        return None
    sure = [is_sure(page, word) for word in meant]
    if odds.reference >= PROVED and all(sure):
        return "Fail"
    return "Review" if odds.reference >= LIKELY or any(sure) else None


def settle_signs(look: SecondLook, difference: Difference) -> Severity | None:
    """A difference in the signs, points and units of a number."""
    question, odds = look.question(difference), look.ask(difference)
    if question is None or odds is None:
        return "Review"
    if odds.converted < max(odds.reference, odds.other):
        return "Fail" if odds.reference >= PROVED else "Review"
    written, printed = _unweighed(question.written), _unweighed(question.printed)
    if written == printed or (odds.favour_conversion and not written):
        return None
    reading = look.read(question.box)
    shown = None if reading is None else _unweighed(reading)
    return None if shown == written else "Fail" if shown == printed else "Review"


def _unweighed(text: str) -> list[str]:
    return _UNWEIGHED.findall(fold_text(text).replace("''", '"'))


def settle_case(look: SecondLook, difference: Difference) -> Severity | None:
    """A chemical symbol in other capitals."""
    printed, written = look.page.texts(difference)
    question = look.question(difference)
    reading = (question and look.read(question.box)) or ""
    if printed[1:] in reading and written[1:] not in reading:
        return "Fail"
    differing = {theirs.lower() for theirs, ours in zip(printed, written, strict=True) if theirs != ours}
    return None if written in reading and not differing <= _SAME_SHAPE else "Review"


def settle_copy(look: SecondLook, span: Range, rival: str) -> Severity | None:
    """A damaged word of the reference that the conversion has just the same."""
    reference = look.page.reference
    box = reference.box(*span)
    odds = look.weigh(box, reference.printed(*span), rival) if box else None
    if odds and max(odds.reference, odds.other) >= PROVED:
        return "Fail"
    if odds and odds.converted >= max(odds.reference, odds.other):
        return None
    # A converter can copy a layer, but not our OCR. With that, it is a second reader.
    return None if reference.is_our_reading(*span) else "Review"


def _is_near(page: Comparison, difference: Difference) -> bool:
    """Whether the two sides are a few letters apart, with no number or negation at stake."""
    theirs, ours = map(without_accents, page.keys(difference))
    printed, written = page.texts(difference)
    return (
        bool(theirs)
        and not digits(ours)
        and negations(printed) == negations(written)
        and Levenshtein.distance(theirs, ours) <= max(2, max(len(theirs), len(ours)) // 2)
    )


def _is_read_as_punctuation(page: Comparison, difference: Difference) -> bool:
    """Whether OCR has a stray mark after a word, where the conversion has a small raised or lowered character."""
    at = difference.source[0]
    written = "".join(page.markdown.before(place) for place in difference.markdown)
    strays = set(fold_text(page.source.before(at))) - set(fold_text(written)) - set(" \n-")
    return difference.added == 1 and page.source.key[at - 1 : at].isalpha() and bool(strays)
