"""Each difference that no excuse covers, with its kind and severity."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from pdfassay.audit.comparing.chemical_symbols import changed_symbols
from pdfassay.audit.comparing.differences import Difference, find_differences
from pdfassay.audit.comparing.order import misplaced
from pdfassay.audit.comparing.quantities import changed_quantities
from pdfassay.audit.comparing.tables import table_faults
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits
from pdfassay.audit.judging.allowed import Excuses
from pdfassay.audit.judging.disputes import PASSAGE, Arbiter
from pdfassay.audit.judging.findings import classify
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import FindingKind, Severity
from pdfassay.audit.reference import Reference, centred_in
from pdfassay.audit.settings import AuditSettings
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.layout.margins import outer_lines
from pdfassay.page.model import Role
from pdfassay.page.reasons import Reason
from pdfassay.text.alignment import SYMBOL_LETTERS, overlaps
from pdfassay.text.keyed import SEGMENT, keyed_text
from pdfassay.text.tiling import FIRM, Tile, Tiling

# However badly a page was read, this many characters show that it is not empty.
_EVIDENT = 10 * PASSAGE
_UNSEEN = (Reason.HIDDEN_TEXT, Reason.STACKED_TEXT)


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
        elif fault.reason == AuditReason.CHANGED_WORD and excuses.is_furniture(difference.source):
            fault.severity, fault.reason = "Note", AuditReason.MISSPELT_RUNNING_HEAD
        elif unseen := _unseen_text(reference, converted, difference):
            fault.severity, fault.reason = "Note", unseen
        elif fault.reason == AuditReason.INVENTED_TEXT and SEGMENT in (
            markdown.boundaries[at] for at in difference.markdown
        ):
            if not reference.is_ocr and reference.may_have_pictures and arbiter.is_on_image(difference):
                continue
            if reference.picture_share >= settings.audit_image_ratio:
                fault.severity, fault.reason = "Review", AuditReason.MAY_DESCRIBE_PICTURE
        elif not difference.added and excuses.is_set_aside(difference.source):
            fault.severity, fault.reason = "Review", AuditReason.TEXT_SET_ASIDE
        elif reason := _reason_to_review(fault, reference, converted):
            is_logo = reason == AuditReason.PICTURE_TEXT_DROPPED and _is_lettering(
                source.key[slice(*difference.source)]
            )
            fault.severity, fault.reason = "Note" if is_logo else "Review", reason
        yield fault


def _in_parts(
    reference: Reference, excuses: Excuses, arbiter: Arbiter, differences: Iterable[Difference]
) -> Iterator[Difference]:
    """What no excuse covers, in parts small enough for the print to be asked about them."""
    for difference in filter(None, map(excuses.remainder, differences)):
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
    return arbiter.settle(difference) if in_doubt or _is_reread(reference, difference) else "Fail"


def _reason_to_review(fault: Fault, reference: Reference, converted: ConvertedPage) -> AuditReason | None:
    if _is_symbol(converted, fault.difference):
        return AuditReason.CHANGED_SYMBOL
    if fault.reason == AuditReason.CHANGED_ACCENT:  # text layers lose stacked accents
        return fault.reason
    if fault.reason != AuditReason.DROPPED_TEXT:
        return None
    if _is_in_picture(reference, fault.difference):
        return AuditReason.PICTURE_TEXT_DROPPED
    return AuditReason.MAY_BE_RUNNING_HEAD if reference.alone and _is_outer(reference, fault.difference) else None


def _unseen_text(reference: Reference, converted: ConvertedPage, difference: Difference) -> AuditReason | None:
    """Extra text that the converter did not invent: the PDF holds it, although no reader sees it."""
    if difference.lost or reference.is_ocr:
        return None
    markdown, (start, end) = converted.keyed, difference.markdown
    words = [markdown.key[slice(*word)] for word in markdown.pieces(start, end)]
    unseen = keyed_text(" ".join(one.text for one in reference.damage if one.kind in _UNSEEN))
    is_held = all(markdown.key[slice(*line)] in unseen.key for line in markdown.pieces(start, end, SEGMENT))
    # Of covered words only the count is known. So many at the top or the bottom are taken for a covered running head.
    covered = sum(
        int(one.text.split()[0])
        for one in reference.damage
        if one.kind == Reason.COVERED_TEXT and one.first_line is None
    )
    unknown = Counter(words) - Counter(unseen.key[slice(*word)] for word in unseen.pieces(0, len(unseen.key)))
    is_head = markdown.is_segment(start, end) and (start == 0 or end == len(markdown.key))
    if is_held or (is_head and unknown.total() <= covered):
        return AuditReason.HIDDEN_TEXT
    # Labels on maps and slides are printed twice over for a halo or a shadow.
    added, source = markdown.key[start:end], reference.keyed
    place = source.key.find(added)
    if place < 0 or not 1 < len(added) <= 2 * PASSAGE or not reference.may_have_pictures:
        return None
    left, right = source.widened(place, place + len(added), SEGMENT)
    is_label = right - left <= min(2 * len(added), 2 * PASSAGE) and markdown.key.count(added) <= 2 * source.key.count(
        added
    )
    in_table = any(row[0][0] < end and start < row[-1][1] for row in converted.rows)
    return AuditReason.DOUBLED_LABEL if is_label and not in_table else None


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


def _is_reread(reference: Reference, difference: Difference) -> bool:
    return reference.is_pictured(*difference.source) and difference.lost > 0


def _is_in_picture(reference: Reference, difference: Difference) -> bool:
    numbers = range(reference.line(difference.source[0]), reference.line(difference.source[1] - 1) + 1)
    if {reference.reading.role_of(line) for line in numbers} <= {Role.FIGURE, None}:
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
