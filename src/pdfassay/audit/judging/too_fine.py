"""Differences that OCR cannot settle, however sure it is: accents, small raised type, and letters of one shape."""

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.ocr_words import are_words
from pdfassay.inputs.conversions.latex import SMALL_TYPE
from pdfassay.text.keyed import text_key, without_accents
from pdfassay.text.normalise import fold_text
from pdfassay.text.tokens import AS_DIGITS

_STROKES = str.maketrans("I", "l")
_SMALL_LETTERS = 2


def is_too_fine(page: Comparison, difference: Difference) -> bool:
    """Whether the sides differ only in what the readers cannot see, and no value is at stake."""
    (theirs, ours), language = page.keys(difference), page.reference.language
    printed, written = (text_key(text.translate(_STROKES)) for text in page.texts(difference))
    if printed == written and not digits(ours):
        spoils_word = not are_words(page.markdown, difference.markdown, language)
        return not (spoils_word and are_words(page.source, difference.source, language))
    return without_accents(theirs) == without_accents(ours) != ours


def look_alike(theirs: str, ours: str) -> bool:
    """Whether the readers may have taken one key for the other, as they do O for 0 and n for π."""
    printed, written = (key.translate(AS_DIGITS).upper().translate(AS_DIGITS) for key in (theirs, ours))
    return printed == written or (len(ours) == 1 and not ours.isascii())


def has_small_letters(page: Comparison, at: int) -> bool:
    """Whether the conversion goes on with an ordinal's ending or a footnote's mark, which OCR drops or reads as °."""
    return SMALL_TYPE in page.markdown.before(at) and page.markdown.key[at : at + 1].isalpha()


def is_small_type(page: Comparison, difference: Difference) -> bool:
    """Whether the conversion adds a raised or lowered letter, or a figure that OCR took for a mark after a word."""
    at, (before, after) = difference.source[0], map(page.markdown.before, difference.markdown)
    if has_small_letters(page, difference.markdown[0]) and difference.added <= _SMALL_LETTERS:
        return True
    strays = set(fold_text(page.source.before(at))) - set(fold_text(before + after)) - set(" \n-")
    return difference.added == 1 and page.source.key[at - 1 : at].isalpha() and bool(strays)
