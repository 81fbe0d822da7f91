"""Each difference that no excuse covers, with its kind and severity."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from pdfassay.audit.comparing.chemical_symbols import changed_symbols
from pdfassay.audit.comparing.differences import Difference, find_differences
from pdfassay.audit.comparing.order import misplaced
from pdfassay.audit.comparing.quantities import changed_quantities
from pdfassay.audit.comparing.tables import rows_run_together, table_faults
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits
from pdfassay.audit.judging.allowed import Excuses
from pdfassay.audit.judging.disputes import PASSAGE, Arbiter
from pdfassay.audit.judging.findings import classify
from pdfassay.audit.judging.lesser_faults import lesser_fault, starts_or_ends_a_line
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import FindingKind, Severity
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.text.alignment import overlaps
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.tiling import Tile, Tiling

# However badly a page was read, this many characters show that it is not empty.
_EVIDENT = 10 * PASSAGE


@dataclass(slots=True)
class Fault:
    difference: Difference
    kind: FindingKind
    reason: AuditReason
    severity: Severity = "Fail"


def uncovered_faults(
    reference: Reference, converted: ConvertedPage, tiling: Tiling, arbiter: Arbiter, settings: AuditSettings
) -> Iterator[Fault]:
    """Faults in what only one side has."""
    source, markdown = reference.keyed, converted.keyed
    excuses = Excuses(reference, converted, tiling)
    differences = (part for whole in find_differences(tiling) for part in _apart_from_pictures(reference, whole))
    for difference in _in_parts(reference, excuses, arbiter, differences):
        fault = Fault(difference, *classify(source, markdown, difference))
        if not difference.added and reference.is_pictured(*difference.source):
            nothing_else = not markdown.key and difference.lost > _EVIDENT
            yield Fault(difference, "omission", AuditReason.PICTURE_TEXT_DROPPED, "Review" if nothing_else else "Note")
            continue
        if not markdown.key:
            fault.reason = AuditReason.DROPPED_PAGE
        elif reference.state == "blank" and (reference.scanned or not reference.may_have_pictures):
            fault.kind, fault.reason = "hallucination", AuditReason.TEXT_ON_BLANK_PAGE
        severity = _severity(fault, reference, arbiter)
        if severity is None:
            continue
        fault.severity = severity
        if severity == "Note":
            fault.reason = AuditReason.RESPELLED_WORD
        elif _is_printed_in_picture(fault, reference, converted, arbiter):
            continue
        elif lesser := lesser_fault(reference, converted, excuses, difference, fault.reason, settings):
            fault.severity, fault.reason = lesser
        yield fault


def _is_printed_in_picture(fault: Fault, reference: Reference, converted: ConvertedPage, arbiter: Arbiter) -> bool:
    """Whether extra text is in a picture of the page, which the text layer knows nothing of."""
    is_extra = fault.reason == AuditReason.INVENTED_TEXT and starts_or_ends_a_line(converted, fault.difference)
    return is_extra and not reference.is_ocr and reference.may_have_pictures and arbiter.is_on_image(fault.difference)


def _in_parts(
    reference: Reference, excuses: Excuses, arbiter: Arbiter, differences: Iterable[Difference]
) -> Iterator[Difference]:
    """What no excuse covers, in parts small enough for the print to be asked about them."""
    left = list(filter(None, map(excuses.remainder, differences)))
    for difference in arbiter.regrouped(left) if reference.is_ocr else left:
        parts = arbiter.parts(difference) if reference.may_be_wrong(*difference.source) else [difference]
        yield from parts if parts == [difference] else filter(None, map(excuses.remainder, parts))


def _apart_from_pictures(reference: Reference, difference: Difference) -> list[Difference]:
    """Lost lines of pictures and lost lines of body text, as differences of their own."""
    if reference.reading.reader is None or difference.lost <= 2 * difference.added:
        return [difference]
    lines = reference.keyed.pieces(*difference.source, SEGMENT)
    runs = [list(run) for _, run in groupby(lines, lambda line: reference.is_pictured(*line))]
    nothing = (difference.markdown[0],) * 2
    parts = [Difference((run[0][0], run[-1][1]), nothing) for run in runs]
    body = next((part for part in parts if not reference.is_pictured(*part.source)), parts[0])
    body.markdown = difference.markdown
    return parts


def _severity(fault: Fault, reference: Reference, arbiter: Arbiter) -> Severity | None:
    """By how far the reference can be trusted at this place. None where it is the one in the wrong."""
    difference = fault.difference
    if fault.reason == AuditReason.DROPPED_PAGE and difference.lost > _EVIDENT:
        return "Fail"
    if fault.kind == "repetition" and reference.state != "weak":
        return "Fail"
    in_doubt = reference.may_be_wrong(*difference.source) or _is_damaged(reference, difference)
    return arbiter.settle(difference) if in_doubt else "Fail"


def covered_faults(reference: Reference, converted: ConvertedPage, tiling: Tiling, arbiter: Arbiter) -> Iterator[Fault]:
    """Faults among the characters that both sides have."""
    tiles = tiling.tiles()
    changed = changed_quantities(tiling, tiles)
    for reason, difference in changed:
        # A space between digits may come from letter spacing, and a raised figure may be a footnote's.
        severity: Severity | None = "Review" if reason == AuditReason.JOINED_NUMBERS else "Fail"
        if reason != AuditReason.SPLIT_BY_CELL and reference.may_be_wrong(*difference.source):
            severity = arbiter.settle_signs(difference)
        if severity:
            yield Fault(difference, "changed_number", reason, severity)
    yield from _copied_misreadings(reference, tiles, arbiter)
    # OCR cannot tell the case of most letters that make a symbol.
    for difference in () if reference.is_ocr else changed_symbols(tiling, tiles):
        yield Fault(difference, "changed_word", AuditReason.CHANGED_CASE)
    for difference in rows_run_together(reference, converted, tiles):
        yield Fault(difference, "misplaced", AuditReason.TABLE_AS_PROSE, "Review")
    numbers = [difference.markdown for _, difference in changed]
    for reason, difference in (*misplaced(reference, converted, tiles), *table_faults(reference, converted, tiles)):
        if reason == AuditReason.STACKED_VALUES:
            yield Fault(difference, "misplaced", reason, "Note")
        elif not overlaps(numbers, *difference.markdown):
            yield Fault(difference, "misplaced", reason, "Review" if reference.state == "weak" else "Fail")


def _copied_misreadings(reference: Reference, tiles: list[Tile], arbiter: Arbiter) -> Iterator[Fault]:
    """Where the reference is damaged, to agree with it proves nothing."""
    in_page_order = sorted(tiles, key=attrgetter("source"))
    for (start, end), rival in reference.suspect_words.items() if tiles else ():
        tile = in_page_order[bisect_right(in_page_order, start, key=attrgetter("source")) - 1]
        is_number = bool(digits(reference.keyed.key[start:end]))
        is_copied = tile.source <= start < end <= tile.source_end
        if (
            is_copied
            and (is_number or not reference.is_our_reading(start, end))
            and (severity := arbiter.settle_copy((start, end), rival))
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
