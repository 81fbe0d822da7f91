"""The words that a conversion is held against, and how far they can be trusted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Box, Boxes, Span
from pdfassay.ocr.print_check import PrintVerdict
from pdfassay.page.model import Damage, Reading, Role, Surface, WordSource
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage
from pdfassay.text.keyed import KeyedText, keyed_text
from pdfassay.text.tiling import Range

# An unsure page has doubtful words, and a weak one may also lack some of its print.
# A blank page is known to hold nothing. Of a missing one, nothing is known.
State = Literal["sound", "unsure", "weak", "blank", "missing"]

_MISREAD_WORDS = (Reason.UNCONFIRMED_NUMBER, Reason.CORRUPTED_NUMERAL, Reason.DAMAGED_WORD)
_MISREAD_LINES = (Reason.DAMAGED_LINE, Reason.DOUBTFUL_TABLE, Reason.FIGURE_LABELS)
# A page that is quarantined with no other reasons or notes has all its print read, though not surely.
_UNSURE_WORDS = {
    *(Reason.WORD_ERRORS, Reason.DOUBTFUL_NUMBERS, Reason.LOW_OCR_CONFIDENCE, Reason.UNCONFIRMED_NUMBERS),
    *(Reason.LAYER_REPLACED, Reason.PARTLY_REREAD, Reason.NO_WORD_LIST, Reason.FEW_WORDS),
}
# Share of a scan's print. Rules and specks make up the rest.
_READ_IN_FULL = 0.95


@dataclass(frozen=True, slots=True)
class Witness:
    """A second look at the page's image. Each function returns None where the page cannot be read."""

    weigh: Callable[[Box, tuple[str, ...]], PrintVerdict | None]  # these texts against the print in a box
    page: Callable[[], str | None]  # all of it, pictures too


@dataclass
class Reference:
    reading: Reading
    state: State = "sound"
    language: str | None = None
    surface: Surface | None = None
    image_ratio: float | None = None
    figure_page: bool = False
    coverage: float | None = None  # share of a scan's print that was read
    damage: list[Damage] = field(default_factory=list)
    witness: Witness | None = None
    held_text: Callable[[], str] = str  # all that the PDF holds for the page, shown or not; empty if that is not known
    alone: bool = False  # the document has too few pages for running heads to show by repeating

    @cached_property
    def keyed(self) -> KeyedText:
        return keyed_text(self.reading.text, self.reading.cells)

    @property
    def scanned(self) -> bool:
        return self.surface is not None and self.surface.scanned

    @property
    def is_ocr(self) -> bool:
        """Whether the page as a whole may have been read from an image, and so has mistakes of its own."""
        if self.reading.source == "corrected":
            return False
        return (self.reading.source != "text_layer" and self.reading.word_sources is None) or self.scanned

    @property
    def may_have_pictures(self) -> bool:
        return self.surface is None or self.surface.drawn or len(self.surface.images) > 0

    @property
    def picture_share(self) -> float:
        """As image_ratio, but the scan of a page of text is no picture."""
        return 1.0 if self.figure_page else 0.0 if self.scanned else self.image_ratio or 0.0

    def words(self, start: int, end: int) -> slice:
        """The reading's words that a range of the key touches."""
        return self.reading.words_in(*self._span(start, end))

    def box(self, start: int, end: int) -> Box | None:
        """None for supplied text, which has no boxes."""
        return self.reading.box_of(*self._span(start, end))

    def printed(self, start: int, end: int) -> str:
        """The whole words that a range of the key touches, with their signs and punctuation."""
        spans = self.reading.spans[self.words(start, end)]
        return self.reading.text[spans[0, 0] : spans[-1, 1]] if len(spans) else self.keyed.slice(start, end)

    def line(self, at: int) -> int:
        """The line, from 1, that holds a character of the key."""
        return self.reading.line_at(self._span(at, at + 1)[0])

    def role_at(self, at: int) -> Role | None:
        return self.reading.role_of(self.line(at))

    def range_of_lines(self, first: int, last: int | None = None) -> Range:
        """The part of the key that one line, or several, hold."""
        start, end = self.keyed.starts.searchsorted(self.reading.span_of_lines(first, last)).tolist()
        return start, end

    def _span(self, start: int, end: int) -> Span:
        """An empty range stands for the character before it."""
        if not self.keyed.key:
            return 0, 0
        last = min(max(end, 1), len(self.keyed.key))
        return self.keyed.span(min(start, last - 1), last)

    def is_our_reading(self, start: int, end: int) -> bool:
        """Whether our OCR read a range, and not the PDF's own layer."""
        sources = self.reading.word_sources
        if sources is None:
            return self.reading.source == "ocr"
        return bool((sources[self.words(start, end)] != WordSource.LAYER).any())

    def damaged_by(self, *kinds: Reason) -> list[tuple[Range, Damage]]:
        """The located damage of these kinds, with its range of the key."""
        found = [(span, one) for one in self.damage if one.kind in kinds and (span := one.span(self.reading))]
        ranges = self.keyed.starts.searchsorted([span for span, _ in found]).tolist()
        return [((start, end), one) for (start, end), (_, one) in zip(ranges, found, strict=True)]

    @cached_property
    def suspect_words(self) -> dict[Range, str]:
        """The words that are probably not what the page shows, each with another reading of it, if there is one."""
        if not self.is_ocr:
            return {span: one.alternative or "" for span, one in self.damaged_by(Reason.WRONG_GLYPH)}
        words = {word: "" for span, _ in self.damaged_by(*_MISREAD_LINES) for word in self.keyed.pieces(*span)}
        return words | {span: one.alternative or "" for span, one in self.damaged_by(*_MISREAD_WORDS)}

    @cached_property
    def _doubtful_glyphs(self) -> list[Range]:
        return [span for span, _ in self.damaged_by(Reason.WRONG_GLYPH, Reason.UNPROVED_GLYPH, Reason.UNREAD_INK)]

    def may_be_wrong(self, start: int, end: int) -> bool:
        """Whether the text at a range was read from an image, or has glyphs that are in doubt."""
        if end > start and self.reading.is_typed(*self.keyed.span(start, end)):
            return False
        if self.is_ocr or self.state == "weak" or (end > start and self.is_our_reading(start, end)):
            return True
        return any(left <= end and start <= right for left, right in self._doubtful_glyphs)

    @property
    def has_unread_print(self) -> bool:
        """Whether the page may have print, such as handwriting, that the reference lacks."""
        is_patchy = self.scanned and self.coverage is not None and self.coverage < _READ_IN_FULL
        return self.state in ("weak", "unsure") or is_patchy

    @cached_property
    def lettered_boxes(self) -> Boxes:
        """Of the words that have a letter or a digit."""
        first, stop = self.keyed.starts.searchsorted(self.reading.spans.T)
        return np.asarray(self.reading.boxes[stop > first])

    def is_pictured(self, start: int, end: int) -> bool:
        """Whether OCR read all of a range from a picture on a page that is no scan."""
        words = self._pictured[self.words(start, end)]
        return len(words) > 0 and bool(words.all())

    @cached_property
    def _pictured(self) -> NDArray[np.bool_]:
        reading, surface = self.reading, self.surface
        if surface and not surface.scanned and reading.word_sources is not None:
            return np.equal(reading.word_sources, WordSource.ADDED)
        # A page that is nothing but pictures has its body text in them.
        if surface and not surface.scanned and reading.reader and surface.glyphs:
            return centred_in(reading.boxes, surface.images)
        return np.zeros(0, bool)


def reference_of(page: ServedPage, witness: Witness | None = None) -> Reference:
    surface = page.surface
    reference = Reference(
        page.reading,
        language=page.score.language,
        surface=surface,
        image_ratio=surface.image_ratio if surface else None,
        figure_page=page.figure_page,
        coverage=page.score.spatial_coverage,
        damage=page.damage,
        witness=witness,
    )
    if page.score.quarantined or page.score.quality == "BAD":
        # A conversion that agrees with our OCR is a second reader of it.
        is_unsure = page.reading.source == "ocr" and _UNSURE_WORDS.issuperset(page.score.reasons)
        reference.state = "unsure" if is_unsure else "weak"
    if not any(map(str.isalnum, page.reading.text)):
        reference.state = "blank" if surface and reference.state == "sound" else "missing"
    return reference


def centred_in(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.array([((others[:, :2] <= centre) & (centre <= others[:, 2:])).all(axis=1).any() for centre in centres])
