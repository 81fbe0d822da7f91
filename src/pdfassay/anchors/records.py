"""The published verdicts on anchors and on their figures."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

AnchorStatus = Literal[
    "verified", "wrong_page", "not_found", "quarantined", "damaged", "unknown_document", "unreadable"
]
ImageCheck = Literal["agrees", "disagrees", "unsure", "failed", "no_image", "skipped"]


class Place(NamedTuple):
    """A range of characters in the served text of a page."""

    page: int
    start: int
    end: int


class QuotedWords(NamedTuple):
    """Whole words of one served line, and what an anchor has in their place."""

    place: Place
    quoted: str


@dataclass(slots=True)
class AnchorCheck:
    """A row of the anchors table."""

    id: str
    document: str | None
    page: int | None
    quote: str | None
    status: AnchorStatus
    file: str
    reason: str | None = None
    match: Literal["verbatim", "normalised"] | None = None
    normalisations: str | None = None
    found_page: int | None = None
    last_page: int | None = None
    spans_pages: bool | None = None
    sentence_spans_pages: bool | None = None
    cited_printed_page: bool | None = None
    occurrences: int | None = None
    handle: str | None = None
    handle_occurrences: int | None = None
    given_handle: str | None = None
    given_handle_ok: bool | None = None
    suggestion: str | None = None
    differences: str | None = None
    # Where the match starts or, without one, the suggestion. In points from the top left of the page.
    box_page: int | None = None
    box_left: float | None = None
    box_top: float | None = None
    box_right: float | None = None
    box_bottom: float | None = None
    row: str | None = None
    column: str | None = None
    cited_page_quarantined: bool | None = None
    anchor_number: int | None = None  # its row in this table, from 1. Unlike the id, it is never shared
    unchecked: str | None = None


@dataclass(slots=True)
class FigureCheck:
    """A row of the figures table."""

    id: str
    figure: str
    file: str
    document: str | None
    page: int | None = None
    second_occurrence: bool | None = None  # None where the quote itself was not found
    second_document: str | None = None
    second_page: int | None = None
    second_text: str | None = None
    image_check: ImageCheck = "skipped"
    image_reading: str | None = None
    usable: bool = False
    reason: str | None = None
    anchor_number: int | None = None
