"""Each difference that no excuse covers, with its kind and severity."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from pdfassay.audit.comparing.chemical_symbols import changed_symbols
from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, Difference, find_differences
from pdfassay.audit.comparing.order import prose_out_of_order
from pdfassay.audit.comparing.quantities import changed_quantities
from pdfassay.audit.comparing.regrouping import apart_from_pictures, by_printed_line, with_cells_paired
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits
from pdfassay.audit.judging.allowed import Excuses
from pdfassay.audit.judging.disputes import settle_case, settle_copy, settle_signs, settle_words
from pdfassay.audit.judging.findings import Fault, classify
from pdfassay.audit.judging.lesser_faults import lesser_fault, starts_or_ends_a_line
from pdfassay.audit.judging.second_look import SecondLook
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import FindingKind, Severity
from pdfassay.audit.reference import Reference
from pdfassay.audit.tables.faults import table_faults
from pdfassay.text.alignment import overlaps

# However badly a page was read, this many characters show that it is not empty.
_EVIDENT = 10 * PASSAGE


def unmatched_faults(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Faults in what only one side has."""
    reference, excuses = page.reference, Excuses(page)
    for difference in _unexcused(page, excuses):
        fault = Fault(difference, *classify(page, difference))
        if not difference.added and reference.is_pictured(*difference.source):
            nothing_else = not page.markdown.key and difference.lost > _EVIDENT
            yield Fault(difference, "omission", AuditReason.PICTURE_TEXT_DROPPED, "Review" if nothing_else else "Note")
            continue
        if not page.markdown.key:
            fault.reason = AuditReason.DROPPED_PAGE
        elif reference.state == "blank" and (reference.scanned or not reference.may_have_pictures):
            fault.kind, fault.reason = "hallucination", AuditReason.TEXT_ON_BLANK_PAGE
        severity = _severity(fault, reference, look)
        if severity is None:
            continue
        fault.severity = severity
        if severity == "Note":
            fault.reason = AuditReason.RESPELLED_WORD
        elif _is_printed_in_picture(fault, page, look):
            continue
        elif lesser := lesser_fault(page, excuses, fault):
            fault.severity, fault.reason = lesser
        yield fault


def _unexcused(page: Comparison, excuses: Excuses) -> Iterator[Difference]:
    """What no excuse covers, in parts small enough for the print to be asked about them."""
    differences = (part for whole in find_differences(page.tiling) for part in apart_from_pictures(page, whole))
    left = list(filter(None, map(excuses.remainder, differences)))
    for difference in with_cells_paired(page, left) if page.reference.is_ocr else left:
        parts = by_printed_line(page, difference) if page.reference.may_be_wrong(*difference.source) else [difference]
        yield from parts if parts == [difference] else filter(None, map(excuses.remainder, parts))


def _is_printed_in_picture(fault: Fault, page: Comparison, look: SecondLook) -> bool:
    """Whether extra text is in a picture of the page, which the text layer knows nothing of."""
    is_extra = fault.reason == AuditReason.INVENTED_TEXT and starts_or_ends_a_line(page.converted, fault.difference)
    has_unread_pictures = not page.reference.is_ocr and page.reference.may_have_pictures
    return is_extra and has_unread_pictures and look.is_on_image(fault.difference)


def _severity(fault: Fault, reference: Reference, look: SecondLook) -> Severity | None:
    """By how far the reference can be trusted at this place. None where it is the one in the wrong."""
    difference = fault.difference
    if fault.reason == AuditReason.DROPPED_PAGE and difference.lost > _EVIDENT:
        return "Fail"
    if fault.kind == "repetition" and reference.state != "weak":
        return "Fail"
    in_doubt = reference.may_be_wrong(*difference.source) or _is_damaged(reference, difference)
    return settle_words(look, difference) if in_doubt else "Fail"


def matched_faults(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Faults among the characters that both sides have."""
    reference, changed = page.reference, changed_quantities(page.tiling, page.tiles)
    for reason, difference in changed:
        # A space between digits may come from letter spacing, and a raised figure may be a footnote's.
        severity: Severity | None = "Review" if reason == AuditReason.JOINED_NUMBERS else "Fail"
        if reason != AuditReason.SPLIT_BY_CELL and reference.may_be_wrong(*difference.source):
            severity = settle_signs(look, difference)
        if severity:
            yield Fault(difference, "changed_number", reason, severity)
    yield from _copied_misreadings(page, look)
    for difference in changed_symbols(page.tiling, page.tiles):
        if severity := settle_case(look, difference) if reference.may_be_wrong(*difference.source) else "Fail":
            yield Fault(difference, "changed_word", AuditReason.CHANGED_CASE, severity)
    numbers = [difference.markdown for _, difference in changed]
    for reason, difference in (*prose_out_of_order(page), *table_faults(page)):
        if reason == AuditReason.STACKED_VALUES:
            yield Fault(difference, "misplaced", reason, "Note")
        elif reason == AuditReason.TABLE_AS_PROSE:
            yield Fault(difference, "misplaced", reason, "Review")
        elif not overlaps(numbers, *difference.markdown):
            yield Fault(difference, "misplaced", reason, "Review" if reference.state == "weak" else "Fail")


def _copied_misreadings(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Where the reference is damaged, to agree with it proves nothing."""
    reference, in_page_order = page.reference, sorted(page.tiles, key=attrgetter("source"))
    for (start, end), rival in reference.suspect_words.items() if page.tiles else ():
        tile = in_page_order[bisect_right(in_page_order, start, key=attrgetter("source")) - 1]
        is_number = bool(digits(reference.keyed.key[start:end]))
        is_copied = tile.source <= start < end <= tile.source_end
        if (
            is_copied
            and (is_number or not reference.is_our_reading(start, end))
            and (severity := settle_copy(look, (start, end), rival))
        ):
            shift = tile.markdown - tile.source
            kind: FindingKind = "changed_number" if is_number else "changed_word"
            yield Fault(
                Difference((start, end), (start + shift, end + shift)), kind, AuditReason.COPIED_MISREADING, severity
            )


def _is_damaged(reference: Reference, difference: Difference) -> bool:
    """Whether a sound text layer has glyphs without characters at this place."""
    source, (start, end) = reference.keyed, difference.source
    around = source.before(start) + source.slice(start, end) + source.before(end)
    return bool(difference.added and UNKNOWN_GLYPH.search(around)) and difference.added < PASSAGE
