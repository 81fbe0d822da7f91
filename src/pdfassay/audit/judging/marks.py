"""Letters and digits that differ although both sides print the same: the marks of lists and notes, and spellings."""

import re
import unicodedata
from collections import Counter

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, Difference
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits
from pdfassay.page.model import Role
from pdfassay.text.alignment import SYMBOL_LETTERS, overlaps
from pdfassay.text.keyed import SEGMENT, text_key, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.tiling import FIRM

_LIST_MARK = re.compile(r"[ \t]*(?:\(?\w{1,3}[.)]|[a-zØ§])(?:[ \t]|$)", re.M)
_BULLET = re.compile(r"(?:^|\n)[ \t]*[-*+•] +\W*$")
_PRINTED_BULLET = re.compile("(?:^|\n) *[•·\u2190-\u21ff\u25a0-\u27bf] +$")
_NUMBERED_ITEM = re.compile(r"\d{1,3}[.)] ")
_LIST_INDENT = 40
_RAISED = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ,")
_FOOTNOTE_MARK = re.compile(r"\w{1,2}(?:,\w{1,2})*")
# What a footnote's mark follows. After a number, a unit or a symbol, a raised figure is an exponent.
_FOOTNOTED = re.compile(r"(?:[^\W\d_]{4}|[^\W\d_]{3}[.,;:)\"”’]{1,3}|\d{4}[.,;:)]{1,2}|[%\]”]\.?)\Z")
_LOOSE_ACCENT = re.compile("[¨´`ˆ˜¸ˇ˘˙˚˝¯]")
_AS_LETTERS = str.maketrans("∑∏∈∅", "ΣΠεØ")
# The most letters that one glyph stands for.
_LIGATURE = 3


def is_mark(page: Comparison, difference: Difference) -> bool:
    """Whether all that differs is the mark of an item or a footnote, or the sign of a formula."""
    if not difference.added:
        return any(test(page, difference) for test in (_is_formula_sign, _is_lost_item_mark, _is_footnote_mark))
    is_label = difference.lost <= SYMBOL_LETTERS and difference.markdown in page.converted.labels
    return is_label or (not difference.lost and _stands_for_bullet(page, difference))


def _is_formula_sign(page: Comparison, lost: Difference) -> bool:
    """Fonts for formulas give their sums, roots and brackets the codes of letters."""
    at = lost.markdown[0]
    are_letters = len(page.source.pieces(*lost.source)) == lost.lost and page.keys(lost)[0].isalpha()
    return are_letters and overlaps(page.converted.formulas, at - 1, at + 1)


def _is_lost_item_mark(page: Comparison, lost: Difference) -> bool:
    """Whether the conversion has a bullet for an item's number or letter."""
    source, (left, right) = page.source, page.source.span(*lost.source)
    if lost.lost > SYMBOL_LETTERS or source.boundaries[lost.source[0]] != SEGMENT:
        return False
    mark = _LIST_MARK.match(source.text, source.text.rfind("\n", 0, left) + 1)
    return bool(mark and mark.end() >= right and _BULLET.search(page.markdown.before(lost.markdown[0])[-_LIST_INDENT:]))


def _stands_for_bullet(page: Comparison, added: Difference) -> bool:
    """Whether the conversion has a number for the page's bullet, or the letter that is one in a symbol font."""
    markdown, at, printed = page.markdown, added.markdown[0], page.source.before(added.source[0])
    if markdown.boundaries[at] != SEGMENT or not printed.strip(" \n.:;,"):
        return False
    if page.keys(added)[1].isdigit():
        return bool(_NUMBERED_ITEM.match(markdown.text, markdown.starts[at]))
    return added.added == 1 and bool(_PRINTED_BULLET.search(printed))


def _is_footnote_mark(page: Comparison, lost: Difference) -> bool:
    """The mark that refers to a footnote, or the one that opens the note."""
    source, (left, right) = page.source, page.source.span(*lost.source)
    if not _FOOTNOTE_MARK.fullmatch(mark := source.text[left:right]):
        return False
    reading, line, is_raised = page.reference.reading, page.reference.line(lost.source[0]), set(mark) <= _RAISED
    if not source.text[reading.line_starts[line - 1] : left].strip():
        block = reading.block_of(line)
        opens_note = block is not None and (block.role, block.first_line) == (Role.FOOTNOTE, line)
        return (is_raised or (opens_note and mark.isdigit())) and source.key[lost.source[1] :][:1].isalpha()
    has_note = mark[0].isdigit() and re.search(rf"(?m)^ *{mark.split(',')[0]} ?[A-Z]", source.text[right:])
    return bool((is_raised or has_note) and _FOOTNOTED.search(source.text[max(0, left - FIRM) : left]))


def is_spelling(page: Comparison, difference: Difference) -> bool:
    """Whether the two print the same, as far as the text layer can tell."""
    if max(difference.lost, difference.added) > PASSAGE:
        return False
    (theirs, ours), (printed, written) = page.keys(difference), page.texts_with_signs(difference)
    if _LOOSE_ACCENT.search(printed + written) and without_accents(theirs) == without_accents(ours):
        return True
    if text_key(printed.translate(_AS_LETTERS)) == text_key(written.translate(_AS_LETTERS)):
        return True
    # Thai fonts draw one vowel in two parts, which text layers double, reorder, or half replace with a space.
    if _in_parts(theirs) == _in_parts(ours.replace("ำ", "า") if " า" in printed else ours):
        return True
    if (theirs, ours) == ("า", "") and page.source.key[difference.source[0] - 1] == "ำ":
        return True
    # A glyph without a character may be any letter, mark or ligature.
    unknown = len(UNKNOWN_GLYPH.findall(printed))
    if not unknown or digits(theirs + ours) or negations(printed) != negations(written):
        return False
    shown, meant = Counter(_in_parts(theirs)), Counter(_in_parts(ours))
    return shown <= meant and (meant - shown).total() <= _LIGATURE * unknown


def _in_parts(key: str) -> list[str]:
    """Thai letters and marks in no order. Any other text stays one piece for each character, in its order."""
    parts = list(unicodedata.normalize("NFKC", key))
    return sorted(parts) if "ํ" in parts and len(parts) <= 6 else parts
