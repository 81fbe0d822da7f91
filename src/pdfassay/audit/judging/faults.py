"""Each difference that no excuse covers, with its kind and severity."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from pdfassay.audit.comparing.chemical_symbols import changed_symbols
from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, Difference, find_differences
from pdfassay.audit.comparing.order import prose_out_of_order
from pdfassay.audit.comparing.quantities import changed_quantities
from pdfassay.audit.comparing.regrouping import apart_from_pictures, by_printed_line, with_cells_paired
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits
from pdfassay.audit.judging.allowed import unexcused
from pdfassay.audit.judging.disputes import settle_case, settle_copy, settle_signs, settle_words
from pdfassay.audit.judging.findings import FAIL, REVIEW, Fault, Ruling, classify
from pdfassay.audit.judging.lesser_faults import lesser_fault, starts_or_ends_a_line
from pdfassay.audit.judging.overlooked import is_on_image, shows_ticks
from pdfassay.audit.judging.second_look import SecondLook
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import FindingKind
from pdfassay.audit.tables.faults import table_faults
from pdfassay.text.alignment import overlaps
from pdfassay.text.keyed import SEGMENT

# However badly a page was read, this many characters show that it is not empty.
_EVIDENT = 10 * PASSAGE


def unmatched_faults(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Faults in what only one side has."""
    reference = page.reference
    for difference in _differences(page):
        fault = Fault(difference, *classify(page, difference))
        if not difference.added and reference.is_pictured(*difference.source):
            nothing_else = not page.markdown.key and difference.lost > _EVIDENT
            yield Fault(difference, "omission", AuditReason.PICTURE_TEXT_DROPPED, "Review" if nothing_else else "Note")
            continue
        if not page.markdown.key:
            fault.reason = AuditReason.DROPPED_PAGE
        elif reference.state == "blank" and (reference.scanned or not reference.may_have_pictures):
            fault.kind, fault.reason = "hallucination", AuditReason.TEXT_ON_BLANK_PAGE
        ruling = _ruling(fault, look)
        if ruling and ruling.severity == "Note":
            yield fault.ruled(ruling)
        elif ruling and not _is_printed_in_picture(fault, page):
            yield fault.ruled(lesser_fault(page, fault) or ruling)


def _differences(page: Comparison) -> Iterator[Difference]:
    """What no excuse covers, in parts small enough for the print to be asked about them."""
    remainder = partial(unexcused, page)
    differences = (part for whole in find_differences(page.tiling) for part in apart_from_pictures(page, whole))
    left = list(filter(None, map(remainder, differences)))
    for difference in with_cells_paired(page, left) if page.reference.is_ocr else left:
        parts = by_printed_line(page, difference) if page.reference.may_be_wrong(*difference.source) else [difference]
        yield from parts if parts == [difference] else filter(None, map(remainder, parts))


def _is_printed_in_picture(fault: Fault, page: Comparison) -> bool:
    """Whether extra text is in a picture of the page, which the text layer knows nothing of."""
    is_extra = fault.reason == AuditReason.INVENTED_TEXT and starts_or_ends_a_line(page.converted, fault.difference)
    has_unread_pictures = not page.reference.is_ocr and page.reference.may_have_pictures
    return is_extra and has_unread_pictures and is_on_image(page, fault.difference)


def _ruling(fault: Fault, look: SecondLook) -> Ruling | None:
    """By how far the reference can be trusted at this place. None where it is the one in the wrong."""
    difference, reference = fault.difference, look.page.reference
    if fault.reason == AuditReason.DROPPED_PAGE and difference.lost > _EVIDENT:
        return FAIL
    if fault.kind == "repetition" and reference.state != "weak":
        return FAIL
    # A sound text layer may have glyphs without characters.
    is_damaged = 0 < difference.added < PASSAGE and UNKNOWN_GLYPH.search(look.page.texts_with_signs(difference)[0])
    return settle_words(look, difference) if is_damaged or reference.may_be_wrong(*difference.source) else FAIL


def matched_faults(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Faults among the characters that both sides have."""
    reference, changed = page.reference, changed_quantities(page.tiling, page.tiles)
    for reason, difference in changed:
        if ruling := _number_ruling(look, reason, difference):
            yield Fault(difference, "changed_number", reason).ruled(ruling)
    yield from _copied_misreadings(page, look)
    for difference in changed_symbols(page.tiling, page.tiles):
        if ruling := settle_case(look, difference) if reference.may_be_wrong(*difference.source) else FAIL:
            yield Fault(difference, "changed_word", AuditReason.CHANGED_CASE).ruled(ruling)
    for grid in page.grids:
        unseen = (row for row in grid.ticks.unread if not shows_ticks(look, grid, row.cell.rows.start))
        yield from (Fault(row.difference, "misplaced", AuditReason.CHANGED_MARK, "Review") for row in unseen)
    numbers = [difference.markdown for _, difference in changed]
    for reason, difference in (*prose_out_of_order(page), *table_faults(page)):
        if reason == AuditReason.STACKED_VALUES:
            yield Fault(difference, "misplaced", reason, "Note")
        elif reason in (AuditReason.TABLE_AS_PROSE, AuditReason.ROW_TORN_APART):
            yield Fault(difference, "misplaced", reason, "Review")
        elif not overlaps(numbers, *difference.markdown):
            yield Fault(difference, "misplaced", reason, "Review" if reference.state == "weak" else "Fail")


def _number_ruling(look: SecondLook, reason: AuditReason, difference: Difference) -> Ruling | None:
    """For a number whose digits agree."""
    in_doubt = look.page.reference.may_be_wrong(*difference.source)
    if reason == AuditReason.NOT_COMPARED:  # the conversion raises a figure, which neither OCR nor a layer may show
        return REVIEW
    if reason == AuditReason.JOINED_NUMBERS:
        # The space may be letter spacing. Weighing ignores spaces, but OCR is right about the gap between two cells.
        is_one_cell = len(look.page.source.pieces(*difference.source, SEGMENT)) == 1
        return None if in_doubt and is_one_cell and settle_signs(look, difference) is None else REVIEW
    return settle_signs(look, difference) if in_doubt and reason != AuditReason.SPLIT_BY_CELL else FAIL


def _copied_misreadings(page: Comparison, look: SecondLook) -> Iterator[Fault]:
    """Where the reference is damaged, to agree with it proves nothing."""
    reference, in_page_order = page.reference, sorted(page.tiles, key=attrgetter("source"))
    for (start, end), rival in reference.suspect_words.items() if page.tiles else ():
        tile = in_page_order[bisect_right(in_page_order, start, key=attrgetter("source")) - 1]
        shift = tile.markdown - tile.source
        copied = Difference((start, end), (start + shift, end + shift))
        if tile.source <= start < end <= tile.source_end and (ruling := settle_copy(look, copied, rival)):
            kind: FindingKind = "changed_number" if digits(page.keys(copied)[0]) else "changed_word"
            yield Fault(copied, kind, AuditReason.COPIED_MISREADING).ruled(ruling)
