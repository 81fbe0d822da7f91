"""Where an anchor's passage stands in the print, and which of its words the quote does not have."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from pdfassay.anchors.nearest import suggest
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import DocumentSearch
from pdfassay.arrays import Box, Span
from pdfassay.page.model import Reading
from pdfassay.page.served import ServedPage
from pdfassay.report.records import View
from pdfassay.text.normalise import normalise

AnchorRow = Mapping[str, Any]

BOX_COLUMNS = ("box_left", "box_top", "box_right", "box_bottom")
# What a crop shows around a passage, in points: about two lines, and for a short one the words beside it.
CROP_ABOVE, CROP_BESIDE, CROP_WIDTH = 26, 12, 340
MAX_CROPS = 4
# The verdict has found the passage on these pages, so this only keeps a quote of a running head off the body.
LEAST_SIMILARITY = 60


class Crop(NamedTuple):
    """The part of a passage that stands in one column of one page."""

    view: View
    lines: list[Box]
    faults: list[Box]  # the words that are damaged, or differ from the quote


def pages_of(anchor: AnchorRow, pages: int) -> range:
    """The pages that an anchor's passage may touch, in a document of this many."""
    first = anchor["box_page"]
    return range(first, min(max(anchor["last_page"] or 0, first + 1), pages) + 1)


def places_of(anchor: AnchorRow, pages: Sequence[ServedPage]) -> list[Place]:
    """The ranges of text that the quote matches or, failing that, is nearest to."""
    passage = anchor["suggestion"] or anchor["quote"]
    found = suggest(DocumentSearch(pages, 0), passage, anchor["box_page"], LEAST_SIMILARITY)
    return found.places if found else []


def crops_of(anchor: AnchorRow, pages: Sequence[ServedPage]) -> list[Crop]:
    """Those with a fault are kept first, where a passage has more than MAX_CROPS parts."""
    by_number, places = {page.page: page for page in pages}, places_of(anchor, pages)
    words = [
        Place(page, *word.span())
        for page, start, end in places
        for word in re.compile(r"\S+").finditer(by_number[page].reading.text, start, end)
    ]
    differing = _differing(words, by_number, anchor["quote"]) if anchor["suggestion"] else []
    crops = []
    for number in dict.fromkeys(place.page for place in places):
        page = by_number[number]
        own = [place[1:] for place in places if place.page == number]
        faults = list(dict.fromkeys(span for place in own for span, _ in page.damage_in(*place)))
        faults += [word[1:] for word in differing if word.page == number]
        boxes = _line_boxes(page.reading, faults)
        for lines in _columns(_line_boxes(page.reading, own)):
            clip = _clip_around(lines)
            crops.append(Crop(View(page.document, number, clip), lines, [box for box in boxes if _inside(box, clip)]))
    if not crops and anchor["box_left"] is not None:
        lines = [tuple(anchor[name] for name in BOX_COLUMNS)]
        return [Crop(View(anchor["document"], anchor["box_page"], _clip_around(lines)), lines, [])]
    kept = sorted(crops, key=lambda crop: not crop.faults)[:MAX_CROPS]
    return [crop for crop in crops if crop in kept]


def _clip_around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    beside = max(CROP_BESIDE, (CROP_WIDTH - (max(rights) - min(lefts))) / 2)
    return min(lefts) - beside, min(tops) - CROP_ABOVE, max(rights) + beside, max(bottoms) + CROP_ABOVE


def differing_words(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """The words of each text that the other lacks. Quotation marks, dashes and line breaks compare as in an anchor."""
    texts = normalise(one), normalise(other)
    words = [list(re.finditer(r"\S+", text.text)) for text in texts]
    found: tuple[list[Span], list[Span]] = [], []
    for step in Indel.editops(*([word[0] for word in own] for own in words)):
        side, index = (0, step.src_pos) if step.tag == "delete" else (1, step.dest_pos)
        found[side].append(texts[side].span(*words[side][index].span()))
    return found


def _differing(words: list[Place], pages: Mapping[int, ServedPage], quote: str) -> list[Place]:
    """The served words that the quote lacks."""
    passage, offsets = "", []
    for page, start, end in words:
        text = pages[page].reading.text
        offsets.append(len(passage))
        # The line break lets a hyphenated word be joined.
        passage += text[start:end] + ("\n" if text[end : end + 1] in "\n" else " ")
    spans = differing_words(quote, passage)[1]
    return [word for word, at in zip(words, offsets, strict=True) if any(start <= at < end for start, end in spans)]


def _line_boxes(reading: Reading, spans: Sequence[Span]) -> list[Box]:
    return [box for span in spans for box in reading.boxes_by_line(*span)]


def _columns(lines: Sequence[Box]) -> Iterator[list[Box]]:
    """A line that stands above the one before it, or far below, starts another column."""
    column: list[Box] = []
    for box in lines:
        if column and not -CROP_ABOVE < box[1] - column[-1][1] < 3 * CROP_ABOVE:
            yield column
            column = []
        column.append(box)
    if column:
        yield column


def _inside(box: Box, clip: Box) -> bool:
    return box[0] < clip[2] and clip[0] < box[2] and box[1] < clip[3] and clip[1] < box[3]
