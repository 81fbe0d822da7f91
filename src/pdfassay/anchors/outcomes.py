"""Whether each figure of an anchor is usable, once the corpus and the page image have been consulted."""

from collections.abc import Mapping
from typing import NamedTuple

from pdfassay.anchors.figures import Figure, Sighting
from pdfassay.anchors.records import FigureCheck, ImageCheck
from pdfassay.anchors.verdicts import Verdict, add_reason
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import NUMBER


class ImageResult(NamedTuple):
    check: ImageCheck
    reading: str | None = None
    error: str | None = None


def check_figures(
    verdict: Verdict, sightings: Mapping[Figure, Sighting], images: Mapping[Figure, ImageResult]
) -> list[FigureCheck]:
    """The anchor's rows of the figures table. A figure that the image contradicts makes the anchor damaged."""
    check = verdict.check
    if check.found_page is None:
        numbers = NUMBER.findall(fold_text(check.quote or ""))
        reason = f"The anchor is {check.status}."
        return [
            FigureCheck(check.id, number, check.file, check.document, reason=reason, anchor_number=check.anchor_number)
            for number in numbers
        ]
    results = [(figure, images.get(figure, ImageResult("skipped"))) for figure in verdict.figures]
    for figure, image in results:
        if image.check == "disagrees":
            check.status = "quarantined" if check.status == "quarantined" else "damaged"
            add_reason(check, _image_trouble(figure, image) or "")
    rows = []
    for figure, image in results:
        row = FigureCheck(check.id, figure.text, check.file, check.document, figure.place.page, figure in sightings)
        if second := sightings.get(figure):
            row.second_document, row.second_page, row.second_text = second.document, second.page, second.text
        row.anchor_number = check.anchor_number
        row.image_check, row.image_reading = image.check, image.reading
        reasons = (
            _image_trouble(figure, image),
            None if check.status == "verified" else f"The anchor is {check.status}.",
            None if second else "It has no second occurrence in a matching context.",
        )
        row.reason = " ".join(filter(None, reasons)) or None
        row.usable = row.reason is None
        rows.append(row)
    return rows


def _image_trouble(figure: Figure, image: ImageResult) -> str | None:
    return {
        "disagrees": f"The text has {figure.text} where the page image shows {image.reading}.",
        "unsure": "The page image could not be read with confidence.",
        "failed": f"The page image could not be checked: {image.error}",
    }.get(image.check)
