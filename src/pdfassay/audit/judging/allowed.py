"""Differences that are no fault: running heads, picture descriptions, spanned cells, marks and spellings."""

from functools import lru_cache

from rapidfuzz import fuzz

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.marks import is_mark, is_spelling
from pdfassay.inputs.conversions.markup import ITALIC_LINE
from pdfassay.layout.margins import PAGE_NUMBER, outer_lines
from pdfassay.page.model import Role
from pdfassay.text.keyed import SEGMENT, text_key
from pdfassay.text.tiling import FIRM, Range

# Similarity, of 100, from which the Markdown has its own version of a running head and has not dropped it.
_VERSION = 60
# Share of the page from which an image is more than a logo, so that a line in italics may describe it.
_FIGURE = 0.03
_LABEL_WORDS = 4


def unexcused(page: Comparison, difference: Difference) -> Difference | None:
    """What is left of a difference once the excusable is taken off its ends."""
    if is_mark(page, difference) or is_spelling(page, difference):
        return None
    theirs, ours = page.keys(difference)
    unrepeated = (word for word in page.markdown.pieces(*difference.markdown) if word not in page.spanned)
    if page.spanned and theirs == "".join(page.markdown.key[slice(*word)] for word in unrepeated):
        return None
    are_numbers = bool(digits(theirs)) and ours.isdigit() and len(theirs) <= len(ours) + 2
    if (are_numbers or fuzz.ratio(theirs, ours) >= _VERSION) and not is_description(page, difference.markdown):
        return difference
    lost = [line for line in page.source.pieces(*difference.source, SEGMENT) if not _may_be_dropped(page, line)]
    added = [line for line in page.markdown.pieces(*difference.markdown, SEGMENT) if not _may_be_added(page, line)]
    left = Difference(_hull(lost, difference.source), _hull(added, difference.markdown))
    return left if (lost or added) and not is_mark(page, left) else None


def is_furniture(page: Comparison, span: Range) -> bool:
    return {page.reference.line(span[0]), page.reference.line(span[1] - 1)} <= page.furniture


def is_set_aside(page: Comparison, span: Range) -> bool:
    """Whether the conversion has these words of the page in a comment or in a picture's description."""
    source, asides = page.source, _asides_key(page.converted.asides)
    return all(
        (end - start >= FIRM or source.is_segment(start, end)) and source.key[start:end] in asides
        for start, end in source.pieces(*span, SEGMENT)
    )


def is_description(page: Comparison, span: Range) -> bool:
    """Wholly in brackets or in italics, and with nothing of the page in it."""
    reference = page.reference
    if span[0] == span[1] or not reference.may_have_pictures:
        return False
    has_figure = reference.picture_share >= _FIGURE or bool(reference.surface and reference.surface.drawn)
    (left, right), key = page.markdown.span(*span), page.markdown.key[slice(*span)]
    return any(
        found.start() <= left and right <= found.end() and ("\n" in found[0] or key == text_key(found[0]))
        for found in page.converted.descriptions
        if has_figure or not found[0].startswith(ITALIC_LINE)
    )


def _may_be_dropped(page: Comparison, span: Range) -> bool:
    """Readers of the Markdown never see what is set aside, so it may be a head, a caption or a label only."""
    if is_furniture(page, span) or _is_matched_in_furniture(page, span):
        return True
    if not is_set_aside(page, span):
        return False
    reference, line = page.reference, page.reference.line(span[0])
    is_label = reference.may_have_pictures and len(reference.reading.lines[line - 1].split()) <= _LABEL_WORDS
    is_caption = reference.role_at(span[0]) == Role.CAPTION
    return is_label or is_caption or line in outer_lines(reference.reading, reference.surface)


def _is_matched_in_furniture(page: Comparison, span: Range) -> bool:
    """Whether the conversion has these words, but they were matched to the same ones in a dropped running head."""
    words, unmatched = page.source.key[slice(*span)], page.tiling.source_free
    for start, end in map(page.reference.range_of_lines, page.furniture):
        at = page.source.key.find(words, start, end)
        is_dropped = 2 * unmatched.count(1, start, end) > end - start
        if at >= 0 and is_dropped and not any(unmatched[at : at + len(words)]) and not words.isdigit():
            return True
    return False


def _may_be_added(page: Comparison, span: Range) -> bool:
    return (
        span in page.converted.labels
        or is_description(page, span)
        or _is_overlooked_page_number(page, span)
        or page.spanned.issuperset(page.markdown.pieces(*span))
    )


def _is_overlooked_page_number(page: Comparison, span: Range) -> bool:
    """OCR often misses a number that stands alone at the top or the foot."""
    markdown = page.markdown
    is_number = markdown.is_segment(*span) and PAGE_NUMBER.fullmatch(markdown.key[slice(*span)]) is not None
    is_at_an_end = span[0] == 0 or span[1] == len(markdown.key)
    return page.reference.is_ocr and is_number and is_at_an_end and not page.converted.is_in_table(*span)


@lru_cache(2)
def _asides_key(asides: str) -> str:
    """The pages of a file without marks all have the same."""
    return text_key(asides)


def _hull(pieces: list[Range], whole: Range) -> Range:
    return (pieces[0][0], pieces[-1][1]) if pieces else (whole[0], whole[0])
