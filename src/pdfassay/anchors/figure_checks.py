"""Whether each figure of an anchor is usable, once the corpus and the page image have been consulted."""

from collections.abc import Mapping

from pdfassay.anchors.figures import Figure, SecondOccurrence
from pdfassay.anchors.print_checks import ImageResult, Images, describe_result
from pdfassay.anchors.records import AnchorCheck, FigureCheck
from pdfassay.anchors.verdicts import Verdict
from pdfassay.text.quantities import numbers_in


def check_figures(verdict: Verdict, seconds: Mapping[Figure, SecondOccurrence], images: Images) -> list[FigureCheck]:
    """The rows of the figures table for a settled verdict."""
    check = verdict.check
    refusal = None if check.status == "verified" else f"The anchor is {check.status}."
    if check.found_page is None:
        return [_row(check, number, refusal) for number in numbers_in(check.quote or "")]
    rows = []
    for figure in verdict.figures:
        claim, second = verdict.claim_at(figure.place), seconds.get(figure)
        image = images.get(claim, ImageResult("skipped")) if claim else ImageResult("no_image")
        reasons = (
            describe_result(claim, image) if claim and image.check != "skipped" else None,
            refusal,
            None if second else "It has no second occurrence in a matching context, copies of its sentence aside.",
        )
        row = _row(check, figure.text, " ".join(filter(None, reasons)) or None)
        row.page, row.second_occurrence, row.image_check = figure.place.page, second is not None, image.check
        row.image_reading = (
            figure.text
            if image.check == "agrees"
            else _counterpart(figure.text, claim.quoted if claim else None, image.reading)
        )
        if second:
            row.second_document, row.second_page, row.second_text = second.document, second.page, second.text
        rows.append(row)
    return rows


def _row(check: AnchorCheck, figure: str, reason: str | None) -> FigureCheck:
    return FigureCheck(
        check.id,
        figure,
        check.file,
        check.document,
        usable=not reason,
        reason=reason,
        anchor_number=check.anchor_number,
    )


def _counterpart(figure: str, quoted: str | None, reading: str | None) -> str | None:
    """The number of a reading that stands where the figure does, or else the whole reading."""
    ours, theirs = numbers_in(quoted or ""), numbers_in(reading or "")
    return theirs[ours.index(figure)] if figure in ours and len(ours) == len(theirs) else reading
