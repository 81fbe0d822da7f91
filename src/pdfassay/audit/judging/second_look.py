"""Asking the print about a difference: which box to look at, and which texts to weigh there."""

import re
from typing import NamedTuple

from pdfassay.arrays import Box
from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.judging.findings import quoted
from pdfassay.inputs.conversions.markup import displayed
from pdfassay.ocr.print_check import PrintVerdict
from pdfassay.text.keyed import SEGMENT, KeyedText, text_key
from pdfassay.text.normalise import fold_text
from pdfassay.text.tiling import Range

# The print shows a text from this probability, and proves it from that.
LIKELY, PROVED = 0.5, 0.9
# From this one, the readers cannot tell it from the other side's. A wrong word gets far less.
_POSSIBLE = 0.25


class Odds(NamedTuple):
    """The probability that the print says each side's text, and that it says a third thing."""

    converted: float
    reference: float
    other: float
    other_reading: str  # that third thing, if it is likelier than both

    @property
    def show_conversion(self) -> bool:
        return self.converted >= LIKELY

    @property
    def favour_conversion(self) -> bool:
        return self.converted > max(self.reference, self.other)

    @property
    def allow_conversion(self) -> bool:
        return self.favour_conversion or self.converted >= _POSSIBLE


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
            written = word_at(markdown, (at - len(before), stop + len(after)))
        else:
            written = " ".join((source.slice(left, start), quoted(markdown, (at, stop)), source.slice(end, right)))
        box = reference.box(left, right)
        return Question(box, written, reference.printed(left, right)) if box else None

    def ask(self, difference: Difference) -> Odds | None:
        """Weigh both sides' versions of a place."""
        question = self.question(difference)
        return self.weigh(*question) if question else None

    def weigh(self, box: Box, written: str, printed: str) -> Odds | None:
        """Case, and the brackets, quotes and punctuation at the ends, play no part."""
        if (verdict := self._look(box, (written, printed))) is None:
            return None
        (converted, reference), likeliest = verdict.probabilities, verdict.reading_probability
        if likeliest <= max(converted, reference):
            return Odds(converted, reference, 0, "")
        if (key := text_key(written)).isalpha() and key == text_key(verdict.reading) != text_key(printed):
            return Odds(likeliest, reference, 0, "")  # the conversion's words, with other punctuation between them
        return Odds(converted, reference, likeliest, verdict.reading)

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


def word_at(keyed: KeyedText, span: Range) -> str:
    """A range of the key with the symbols that touch it. For an empty range, the symbols that stand there."""
    if span[0] == span[1]:
        return displayed(keyed.before(span[0])).replace("|", "")
    leading, trailing = (re.split(r"\s+", keyed.before(at)) for at in span)
    lead = leading[-1] if len(leading) > 1 or not span[0] else ""
    trail = trailing[0] if len(trailing) > 1 or span[1] == len(keyed.key) else ""
    return displayed(lead + keyed.slice(*span) + trail)


def is_part_of(word: str, reading: str) -> bool:
    """Whether a reading has a word as it stands, sign and unit too, with others beside it that a wide box took in."""
    alone = rf"(?<![\w+<>≤≥-])(?<!\d[.,])(?!(?<=\.)\d){re.escape(fold_text(word))}(?!(?<=\w)([\w%°]|[.,]\d))"
    return bool(re.search(alone, fold_text(reading)))
