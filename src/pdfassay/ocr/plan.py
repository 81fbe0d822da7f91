"""Which pages are looked at again, and which regions of them are read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.ocr.boxes import areas, grow, into_lines, joined, line_boxes
from pdfassay.ocr.records import Survey
from pdfassay.ocr.settings import RecoverySettings
from pdfassay.ocr.survey import LITTLE_PRINT, has_print, measure_ink, read_share
from pdfassay.page.model import Page, Reading
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.text.lexicon import ENGLISH, is_known
from pdfassay.text.quantities import numbers_in
from pdfassay.text.tokens import core_of, split_tokens

TOO_LITTLE = frozenset(
    {Reason.STAMP_ONLY, Reason.TEXT_IN_OUTLINES, Reason.UNREAD_PICTURE, Reason.FEW_WORDS, Reason.NO_WORD_LIST}
)
# With fewer words than this beside them, a page's curves may be its text, set in outlines.
FEW_WORDS = 30
# Any longer page in a scrambled font fails its score.
UNPROVEN_WORDS = 10
# Strips and tiles of one picture count together, but bullets and rules do not. In points.
SMALLEST_IMAGE_SIDE = 8
# A scan whose layer covers less of its print than this is read whole.
MOSTLY_COVERED = 0.7
FEW_MARKS = 8
# In characters. A shorter run of print that a layer lacks is mostly dirt.
SHORTEST_WORD = 4


class Route(NamedTuple):
    """whole: read the page. check: keep its layer, and read what it lacks. parts: look only at images and bad lines."""

    name: Literal["whole", "check", "parts"]
    why: str


@dataclass(frozen=True, slots=True)
class Region:
    """A part of a page to read: what is `only`, and not under `masks`."""

    # page: all of it. layer: a scan's layer is checked word by word. sample: the print of a short, odd layer.
    # lines: the layer's damaged lines. lacking: print that the layer may lack.
    purpose: Literal["page", "layer", "sample", "lines", "lacking"]
    masks: Boxes | None = None
    only: Boxes | None = None


def route(page: Page, score: Score, settings: RecoverySettings, found: Survey | None = None) -> Route | None:
    """None for a page that needs no picture. The survey of a scan's ink can only send more of it to be read."""
    surface = page.surface
    if surface is None or any(damage.kind == Reason.MISSING_PAGE for damage in page.damage):
        return None
    if score.quality != "GOOD" or score.quarantined:
        # A caption under a chart is exact, and OCR of the whole page could only spoil it.
        if score.words and TOO_LITTLE.issuperset(score.reasons) and not surface.scanned:
            return Route("check", "it may show more than its few words")
        if not is_exact(page):
            return Route("whole", f"its layer is {score.quality}: {', '.join(score.reasons)}")
    if surface.scanned:
        if (score.est_word_error or 0) >= settings.reread_word_error:
            return Route("whole", f"{score.est_word_error:.1%} of its layer's words seem wrong")
        if len(numbers_in(page.reading.text)) > settings.reread_number_share * score.words:
            return Route("whole", "it is a scan with many numbers")
        if found and (has_no_print_under(page.reading, found) or _covered(page.reading, found) < MOSTLY_COVERED):
            return Route("whole", "its layer does not lie on its print")
        return Route("check", "it is a scan with a sound layer")
    if surface.drawn and score.words < FEW_WORDS:
        return Route("check", "its shapes may be text in outlines")
    if damaged_lines(page, score) or _is_unproven(page, score):
        return Route("parts", "some of its words may not be what is printed")
    return Route("parts", "it has large images") if len(_large_images(page, settings.min_image_share)) else None


def plan(page: Page, score: Score, way: Route, settings: RecoverySettings, found: Survey | None) -> list[Region]:
    """The regions to read. `found` is the survey of a scan."""
    if way.name == "whole":
        return [Region("page")]
    layer, regions = page.reading, [Region("layer")] if is_scan(page) and len(page.reading.boxes) else []
    doubted = list(range(1, len(layer.lines) + 1)) if _is_unproven(page, score) else []
    if places := line_boxes(layer, doubted or damaged_lines(page, score)):
        regions.append(Region("sample" if doubted else "lines", only=np.vstack(list(places.values()))))
    words = grow(layer.boxes, 1, 1)
    if way.name == "parts":
        images = joined(_large_images(page, settings.min_image_share))
        return regions + [Region("lacking", words, image[None]) for image in images]
    if found is None:
        return [*regions, Region("lacking", words)]
    missed = read_share(found, layer.boxes) < 0.3
    lacked = found.characters[missed]
    if found.type_size and (lacked.sum() >= LITTLE_PRINT or (lacked >= SHORTEST_WORD).any()):
        lines = into_lines(found.runs[missed], 2 * found.type_size)
        regions.append(Region("lacking", words, grow(lines, 3 * found.type_size, found.type_size / 2)))
    return regions


def is_scan(page: Page) -> bool:
    return page.surface is not None and page.surface.scanned


def is_exact(page: Page) -> bool:
    """Whether every glyph of a typeset page was proved against the print, so that OCR could only spoil its text."""
    return (
        page.surface is not None
        and page.surface.proof == "proved"
        and not is_scan(page)
        and bool(page.reading.text.strip())
    )


def has_no_print_under(layer: Reading, found: Survey) -> bool:
    """Whether a layer has words where the scan shows no print, as when a tool has read the holes of a binding."""
    return len(layer.spans) >= FEW_MARKS and not has_print(found)


def damaged_lines(page: Page, score: Score) -> list[int]:
    """The lines of a layer that OCR may mend."""
    found = (damage for damage in score.damage if damage.kind == Reason.DAMAGED_LINE and not is_exact(page))
    return sorted(
        {n for one in found if one.first_line for n in range(one.first_line, (one.last_line or one.first_line) + 1)}
    )


def _covered(layer: Reading, found: Survey) -> float:
    covered = measure_ink(found, layer).covered
    return 1.0 if covered is None else covered


def _is_unproven(page: Page, score: Score) -> bool:
    """Whether a page has too few words to tell a scrambled font from names, most of them in no dictionary."""
    if score.words > UNPROVEN_WORDS or is_scan(page) or is_exact(page) or Reason.NO_WORD_LIST in score.reasons:
        return False
    words = [token for token in split_tokens(page.reading.text) if sum(not mark.isdigit() for mark in token) > 2]
    return 2 * sum(bool(is_known(core_of(word), score.language or ENGLISH)) for word in words) <= len(words) > 0


def _large_images(page: Page, min_share: float) -> Boxes:
    surface = page.surface
    if surface is None or surface.scanned or not len(surface.images) or surface.image_ratio < min_share:
        return no_boxes()
    sides = surface.images[:, 2:] - surface.images[:, :2]
    # A picture cut into strips has many of one width.
    same_width = np.unique(np.rint(sides[:, 0]), return_inverse=True)[1]
    large = np.bincount(same_width, areas(surface.images))[same_width] >= min_share * surface.width * surface.height
    return surface.images[large & (sides[:, 0] >= SMALLEST_IMAGE_SIDE)]
