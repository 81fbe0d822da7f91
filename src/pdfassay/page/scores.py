"""The verdict on one reading of a page. What cannot be measured is None."""

from dataclasses import dataclass, field, replace
from typing import Literal

from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason

Quality = Literal["GOOD", "BAD", "EMPTY"]


@dataclass(slots=True)
class Score:
    quality: Quality
    quarantined: bool
    words: int
    language: str | None = None  # the document's, as an ISO 639-1 code
    junk_rate: float | None = None
    corrupted_numerals: int | None = None
    oov_rate: float | None = None
    est_word_error: float | None = None
    char_yield: float | None = None
    printable_ratio: float | None = None
    word_rate: float | None = None
    spatial_coverage: float | None = None
    ocr_confidence: float | None = None
    confidence: float | None = None
    reasons: list[Reason] = field(default_factory=list)
    damage: list[Damage] = field(default_factory=list)

    def distrusted(self) -> "Score":
        """Quarantined for a cause that the signals cannot see. Their high confidence would mislead."""
        if self.quality == "GOOD":
            return replace(self, quality="BAD", quarantined=True, confidence=None)
        return replace(self, quarantined=True)


@dataclass(slots=True)
class PageScore:
    document: str
    page: int
    score: Score


@dataclass(slots=True)
class Ink:
    """What a render of the page showed."""

    share: float  # of the page that is text-like ink
    covered: float | None = None  # share of that ink under the reading's word boxes
    characters: float | None = None  # an estimate of how many characters the ink holds
