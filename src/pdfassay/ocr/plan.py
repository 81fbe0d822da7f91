"""Which pages are looked at again, and which parts of them are read."""

from typing import Literal

import numpy as np

from pdfassay.arrays import Boxes, no_boxes
from pdfassay.ocr.boxes import areas
from pdfassay.ocr.records import Survey
from pdfassay.ocr.settings import RecoverySettings
from pdfassay.page.model import Page
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.text.lexicon import ENGLISH, is_known
from pdfassay.text.quantities import NUMBER
from pdfassay.text.tokens import core_of, split_tokens

# whole: read the page. check: hold its layer against its ink, and read what is missing or damaged.
# numbers: check it, and read it whole for a second opinion on its numbers.
# parts: look only at its images and damaged lines.
Route = Literal["whole", "check", "numbers", "parts"]

TOO_LITTLE = frozenset(
    {Reason.STAMP_ONLY, Reason.TEXT_IN_OUTLINES, Reason.UNREAD_PICTURE, Reason.FEW_WORDS, Reason.NO_WORD_LIST}
)
# With fewer words than this beside them, a page's curves may be its text, set in outlines.
FEW_WORDS = 30
# Any longer page in a scrambled font fails its score.
UNPROVEN_WORDS = 10
# Strips and tiles of one picture count together, but bullets and rules do not. In points.
SMALLEST_IMAGE_SIDE = 8
# Less print than this, in characters, is a label or dirt.
LITTLE_PRINT = 20
# An image is a passage or a table, and no map or photograph, if this share of its ink is print, of so many characters.
MOSTLY_PRINT, SHORTEST_PASSAGE = 0.4, 40


def route(page: Page, score: Score, settings: RecoverySettings) -> Route | None:
    if page.surface is None or any(damage.kind == Reason.MISSING_PAGE for damage in page.damage):
        return None
    if score.quality != "GOOD" or score.quarantined:
        # A caption under a chart is exact, and OCR of the whole page could only spoil it.
        return "check" if is_only_short(score) and not page.surface.scanned else "whole"
    if page.surface.scanned and (score.est_word_error or 0) >= settings.reread_word_error:
        return "whole"
    if page.surface.scanned and len(NUMBER.findall(page.reading.text)) > settings.reread_number_share * score.words:
        return "numbers"
    if page.surface.scanned or (page.surface.drawn and score.words < FEW_WORDS):
        return "check"
    in_doubt = damaged_lines(score) or is_unproven(page, score) or len(large_images(page, settings.min_image_share))
    return "parts" if in_doubt else None


def is_unproven(page: Page, score: Score) -> bool:
    """Too few words to tell a scrambled font from names, and most of them in no dictionary."""
    if score.words > UNPROVEN_WORDS or is_scan(page) or Reason.NO_WORD_LIST in score.reasons:
        return False
    words = [token for token in split_tokens(page.reading.text) if sum(not mark.isdigit() for mark in token) > 2]
    return 2 * sum(bool(is_known(core_of(word), score.language or ENGLISH)) for word in words) <= len(words) > 0


def is_only_short(score: Score) -> bool:
    """The layer has words, and nothing is wrong with it but that the page may show more."""
    return bool(score.words) and TOO_LITTLE.issuperset(score.reasons)


def is_scan(page: Page) -> bool:
    return page.surface is not None and page.surface.scanned


def damaged_lines(score: Score) -> list[int]:
    """Counted from 1."""
    found = (damage for damage in score.damage if damage.kind == Reason.DAMAGED_LINE and damage.first_line)
    return sorted({n for d in found for n in range(d.first_line or 0, (d.last_line or d.first_line or 0) + 1)})


def large_images(page: Page, min_share: float) -> Boxes:
    surface = page.surface
    if surface is None or surface.scanned or not len(surface.images) or surface.image_ratio < min_share:
        return no_boxes()
    sides = surface.images[:, 2:] - surface.images[:, :2]
    # A picture cut into strips has many of one width.
    same_width = np.unique(np.rint(sides[:, 0]), return_inverse=True)[1]
    large = np.bincount(same_width, areas(surface.images))[same_width] >= min_share * surface.width * surface.height
    return surface.images[large & (sides[:, 0] >= SMALLEST_IMAGE_SIDE)]


def has_print(found: Survey) -> bool:
    return bool(found.characters.sum() >= LITTLE_PRINT)


def is_passage(found: Survey) -> bool:
    enough = found.characters.sum() >= SHORTEST_PASSAGE
    return bool(enough) and found.print_share >= MOSTLY_PRINT * (found.print_share + found.other_share)
