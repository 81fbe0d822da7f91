"""Asking the print about a difference: which box to look at, and which texts to weigh there."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from pdfassay.arrays import Box, Boxes
from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.findings import quoted
from pdfassay.inputs.conversions.markup import displayed
from pdfassay.ocr.print_check import PrintVerdict
from pdfassay.text.keyed import SEGMENT, KeyedText, text_key
from pdfassay.text.tiling import FIRM, Range

# The print shows a text from this probability, and proves it from that.
LIKELY, PROVED = 0.5, 0.9
# Similarity, of 100, from which a reading is taken to hold a passage.
_HOLDS = 85


class Odds(NamedTuple):
    """The probability that the print says each side's text, and that it says a third thing."""

    converted: float
    reference: float
    other: float
    reading: str  # the likeliest of all

    @property
    def favour_conversion(self) -> bool:
        return self.converted > max(self.reference, self.other)

    def show(self, written: str) -> bool:
        """Whether the stretch of print has these words in it."""
        return self.converted >= LIKELY or _holds(text_key(self.reading), text_key(written))


class Question(NamedTuple):
    """The whole printed words around a difference, as each side has them."""

    box: Box
    written: str
    printed: str


class SecondLook:
    """The questions of one conversion about one page. Each gets None once they have used up `audit_max_crops`."""

    def __init__(self, page: Comparison) -> None:
        self.page, self._questions_left = page, page.settings.audit_max_crops

    def question(self, difference: Difference) -> Question | None:
        """None unless the reference has the place on one line."""
        (start, end), (at, stop) = difference.source, difference.markdown
        reference, source, markdown = self.page.reference, self.page.source, self.page.markdown
        left, right = start, end
        if not difference.lost or not difference.added:
            # What only one side has is weighed with its neighbours.
            left -= source.boundaries[start] != SEGMENT
            right += source.boundaries[end] != SEGMENT
        spans = reference.reading.spans[reference.words(left, right)]
        if right == left or not len(spans) or reference.line(left) != reference.line(right - 1):
            return None
        left, right = source.starts.searchsorted([spans[0][0], spans[-1][1]]).tolist()
        before, after = source.key[left:start], source.key[end:right]
        if markdown.key.endswith(before, 0, at) and markdown.key.startswith(after, stop):
            written = _word_at(markdown, (at - len(before), stop + len(after)))
        else:
            written = " ".join((source.slice(left, start), quoted(markdown, (at, stop)), source.slice(end, right)))
        box = reference.box(left, right)
        return Question(box, written, reference.printed(left, right)) if box else None

    def ask(self, difference: Difference) -> Odds | None:
        """Weigh both sides' versions of a place."""
        if (question := self.question(difference)) is None:
            return None
        box, written, printed = question
        odds = self.weigh(box, written, printed)
        if odds and odds.converted < LIKELY and difference.added > difference.lost + 1:
            # OCR may have stopped short of the word's end.
            room = next((gap for gap in self._gaps_on_line(box) if gap[0] >= box[2]), None)
            wider = (
                room
                and room[0] - box[2] < box[3] - box[1]
                and self.weigh((*box[:2], room[2], box[3]), written, printed)
            )
            if wider and wider.show(written):
                return wider._replace(converted=1)
        return odds

    def weigh(self, box: Box, written: str, printed: str) -> Odds | None:
        """Case, and the brackets, quotes and punctuation at the ends, play no part."""
        if (verdict := self._look(box, (written, printed))) is None:
            return None
        (converted, reference), likeliest = verdict.probabilities, verdict.reading_probability
        return Odds(converted, reference, likeliest * (likeliest > max(converted, reference)), verdict.reading)

    def read(self, box: Box) -> str | None:
        """What the readers make of a box unprompted, with its case and punctuation."""
        verdict = self._look(box, ())
        return verdict.reading if verdict and verdict.reading_probability >= LIKELY else None

    def _look(self, box: Box, texts: tuple[str, ...]) -> PrintVerdict | None:
        witness = self.page.reference.witness
        if witness is None or not self._questions_left:
            return None
        self._questions_left -= 1
        return witness.weigh(box, texts)

    def is_on_image(self, difference: Difference) -> bool:
        """Whether OCR of the whole page, pictures included, holds text that the reference lacks."""
        markdown = self.page.markdown
        if self.page.keys(difference)[1] in self.page.source.key:
            return False
        lines = markdown.pieces(*difference.markdown, SEGMENT)
        return all(_holds(self._page_key, markdown.key[slice(*line)]) for line in lines)

    @cached_property
    def _page_key(self) -> str:
        witness = self.page.reference.witness
        return text_key(witness.page() or "") if witness else ""

    def was_overlooked(self, difference: Difference) -> bool:
        """Whether the print has what the conversion adds, in a place where the reference has nothing."""
        if self.page.reference.reading.source != "ocr" and self.is_on_image(difference):
            return True
        written = _word_at(self.page.markdown, difference.markdown)
        odds = (self.weigh(box, written, "") for box in self._gaps(difference))
        # The readers know few of the letters of formulas, so for one of those any print will do.
        is_symbol = difference.added == 1 and not self.page.keys(difference)[1].isascii()
        return any(one and (one.show(written) or (is_symbol and len(one.reading) == 1)) for one in odds)

    def _gaps(self, difference: Difference) -> Iterator[Box]:
        """Where what a conversion adds may be printed: beside the words around it, or between their lines.

        Words may be anywhere on those lines, since OCR reads the levels of a table's head in no fixed order.
        """
        page, reference, (start, end) = self.page, self.page.reference, difference.source
        before = reference.box(start - 1, start) if start else None
        after = reference.box(end, end + 1) if end < len(page.source.key) else None
        following = [gap for gap in self._gaps_on_line(before) if gap[0] >= before[2]] if before else []
        preceding = [gap for gap in self._gaps_on_line(after) if gap[2] <= after[0]] if after else []
        yield from dict.fromkeys(following[:1] + preceding[-1:])
        if before and after and after[1] - before[3] > before[3] - before[1]:
            boxes = reference.reading.boxes
            yield float(boxes[:, 0].min()), before[3], float(boxes[:, 2].max()), after[1]
        if not digits(page.keys(difference)[1]) and page.converted.is_in_table(*difference.markdown):
            yield from dict.fromkeys(gap for word in (after, before) if word for gap in self._gaps_on_line(word))

    def _gaps_on_line(self, word: Box) -> list[Box]:
        """The stretches level with a word in which the reference has no letter or digit, from left to right."""
        boxes, surface = self._lettered_boxes, self.page.reference.surface
        height, middle = word[3] - word[1], (word[1] + word[3]) / 2
        level = sorted(boxes[(boxes[:, 1] < middle) & (boxes[:, 3] > middle)][:, ::2].tolist())
        starts = [0, *(right for _, right in level)]
        ends = [*(left for left, _ in level), surface.width if surface else 0]
        gaps = ((start + height / 4, end - height / 4) for start, end in zip(starts, ends, strict=True))
        return [(left, word[1], right, word[3]) for left, right in gaps if right - left > height / 2]

    @cached_property
    def _lettered_boxes(self) -> Boxes:
        reading = self.page.reference.reading
        first, stop = self.page.source.starts.searchsorted(reading.spans.T)
        return np.asarray(reading.boxes[stop > first])


def _word_at(keyed: KeyedText, span: Range) -> str:
    """A range of the key with the symbols that touch it. For an empty range, the symbols that stand there."""
    if span[0] == span[1]:
        return displayed(keyed.before(span[0])).replace("|", "")
    leading, trailing = (re.split(r"\s+", keyed.before(at)) for at in span)
    lead = leading[-1] if len(leading) > 1 or not span[0] else ""
    trail = trailing[0] if len(trailing) > 1 or span[1] == len(keyed.key) else ""
    return displayed(lead + keyed.slice(*span) + trail)


def _holds(reading: str, passage: str) -> bool:
    if len(passage) < FIRM or len(reading) < len(passage) * _HOLDS / 100:
        return passage in reading
    found = fuzz.partial_ratio_alignment(passage, reading, score_cutoff=_HOLDS)
    return found is not None and digits(passage) in digits(reading[max(0, found.dest_start - 2) : found.dest_end + 2])
