"""Differences that have an innocent explanation, and so are Review or a note in place of Fail."""

from collections import Counter
from collections.abc import Iterable

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.allowed import is_furniture, is_set_aside
from pdfassay.audit.judging.findings import Fault, Ruling
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import Severity
from pdfassay.audit.reference import Reference, centred_in
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.layout.margins import outer_lines
from pdfassay.page.model import Role
from pdfassay.page.reasons import Reason
from pdfassay.text.alignment import SYMBOL_LETTERS, align, overlaps
from pdfassay.text.keyed import SEGMENT, keyed_text
from pdfassay.text.negations import negations
from pdfassay.text.tiling import FIRM

# Letters and digits of a running head that shows, which a hidden one may stand behind.
_RUNNING_HEAD = 80


def lesser_fault(page: Comparison, fault: Fault) -> Ruling | None:
    """The severity and the reason that a fault gets instead of its own, if any."""
    reference, converted, difference, reason = page.reference, page.converted, fault.difference, fault.reason
    if reason == AuditReason.CHANGED_WORD and is_furniture(page, difference.source):
        return Ruling("Note", AuditReason.MISSPELT_RUNNING_HEAD)
    if not difference.lost and not reference.is_ocr:
        if severity := _hidden_text_severity(reference, converted, difference):
            return Ruling(severity, AuditReason.HIDDEN_TEXT)
        if _is_doubled_label(reference, converted, difference):
            return Ruling("Note", AuditReason.DOUBLED_LABEL)
    if reason == AuditReason.INVENTED_TEXT and starts_or_ends_a_line(converted, difference):
        has_pictures = reference.picture_share >= page.settings.audit_image_ratio
        return Ruling("Review", AuditReason.MAY_DESCRIBE_PICTURE) if has_pictures else None
    if not difference.added and is_set_aside(page, difference.source):
        return Ruling("Review", AuditReason.TEXT_SET_ASIDE)
    if _is_symbol(converted, difference):
        return Ruling("Review", AuditReason.CHANGED_SYMBOL)
    if reason == AuditReason.CHANGED_ACCENT:  # text layers lose stacked accents
        return Ruling("Review", reason)
    if reason == AuditReason.DROPPED_TEXT and _is_in_picture(reference, difference):
        is_drawn = reference.surface is not None and not len(reference.surface.images)
        is_logo = _is_lettering(reference.keyed.key[slice(*difference.source)]) and not is_drawn
        return Ruling("Note" if is_logo else "Review", AuditReason.PICTURE_TEXT_DROPPED)
    if reason == AuditReason.DROPPED_TEXT and reference.alone and _is_outer(reference, difference):
        return Ruling("Review", AuditReason.MAY_BE_RUNNING_HEAD)
    return None


def starts_or_ends_a_line(converted: ConvertedPage, difference: Difference) -> bool:
    return any(converted.keyed.boundaries[at] == SEGMENT for at in difference.markdown)


def _hidden_text_severity(reference: Reference, converted: ConvertedPage, difference: Difference) -> Severity | None:
    """None unless the PDF holds each of the extra words, although no reader sees it."""
    markdown, (start, end) = converted.keyed, difference.markdown
    text = markdown.slice(start, end)
    is_apart = markdown.is_segment(start, end) and not converted.is_in_table(start, end)
    kinds = (Reason.HIDDEN_TEXT, Reason.STACKED_TEXT)
    if _is_among(text, (one.text for one in reference.damage if one.kind in kinds)):
        return "Review" if not is_apart and (digits(text) or negations(text)) else "Note"
    if not _is_among(text, (_words(reference.held_text()) - _words(reference.reading.text)).elements()):
        return None
    # What is covered or clipped was meant to go, and does no harm only as a running head.
    return "Note" if is_apart and min(start, len(markdown.key) - end) <= _RUNNING_HEAD else "Review"


def _is_among(text: str, words: Iterable[str]) -> bool:
    return not align(keyed_text("\n".join(words)), keyed_text(text)).markdown_gaps()


def _words(text: str) -> Counter[str]:
    keyed = keyed_text(text)
    return Counter(keyed.key[slice(*word)] for word in keyed.pieces(0, len(keyed.key)))


def _is_doubled_label(reference: Reference, converted: ConvertedPage, difference: Difference) -> bool:
    """Labels on maps and slides are printed twice over for a halo or a shadow."""
    source, markdown, (start, end) = reference.keyed, converted.keyed, difference.markdown
    added = markdown.key[start:end]
    place = source.key.find(added)
    if place < 0 or not 1 < len(added) <= 2 * PASSAGE or not reference.may_have_pictures:
        return False
    left, right = source.widened(place, place + len(added), SEGMENT)
    is_label = right - left <= min(2 * len(added), 2 * PASSAGE)
    is_doubled = markdown.key.count(added) <= 2 * source.key.count(added)
    return is_label and is_doubled and not converted.is_in_table(start, end)


def _is_figure_label(reference: Reference, difference: Difference) -> bool:
    lines = range(reference.line(difference.source[0]), reference.line(difference.source[1] - 1) + 1)
    return {reference.reading.role_of(line) for line in lines} - {None} == {Role.FIGURE}


def _is_in_picture(reference: Reference, difference: Difference) -> bool:
    if _is_figure_label(reference, difference):
        return True
    box, surface = reference.box(*difference.source), reference.surface
    if box is None or surface is None:
        return False
    lines = reference.keyed.pieces(*difference.source, SEGMENT)
    if difference.lost > len(lines) * PASSAGE or not reference.keyed.is_segment(*difference.source):
        return False  # prose, and not labels
    images = surface.images
    inside = (images[:, 0] <= box[0]) & (images[:, 1] <= box[1]) & (images[:, 2] >= box[2]) & (images[:, 3] >= box[3])
    # An image behind most of a page of text is its background.
    behind = centred_in(reference.reading.boxes, images).mean() > 0.5
    return reference.figure_page or (not surface.scanned and bool(inside.any()) and not behind)


def _is_lettering(key: str) -> bool:
    """A word or two without a number, as on a logo."""
    return len(key) < FIRM and key.isalpha()


def _is_outer(reference: Reference, difference: Difference) -> bool:
    source, (start, end) = reference.keyed, difference.source
    return source.is_segment(start, end) and {reference.line(start), reference.line(end - 1)} <= outer_lines(
        reference.reading, reference.surface
    )


def _is_symbol(converted: ConvertedPage, difference: Difference) -> bool:
    """Text layers name the letters of formulas unreliably. Digits they get right."""
    markdown = converted.keyed
    words = [markdown.key[slice(*word)] for word in markdown.pieces(*difference.markdown)]
    return (
        overlaps(converted.formulas, *difference.markdown)
        and difference.lost < FIRM
        and bool(words)
        and all(len(word) <= SYMBOL_LETTERS and not word.isdigit() for word in words)
    )
