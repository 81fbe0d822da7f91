"""A page as it is served: the best reading, with its verdict and structure."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pdfassay.arrays import Span
from pdfassay.page.model import Damage, Reading, Source, Surface
from pdfassay.page.scores import Score
from pdfassay.page.tables import Table


@dataclass(slots=True)
class ServedPage:
    document: str
    page: int
    reading: Reading
    surface: Surface | None
    score: Score
    damage: list[Damage]  # all of it: from extraction, scoring and structure
    printed_page: str | None
    figure_page: bool
    tables: list[Table] = field(default_factory=list)

    @property
    def source(self) -> Source:
        return "corrected" if len(self.reading.typed) else self.reading.source

    @property
    def located_damage(self) -> list[tuple[Span, Damage]]:
        """The damage that has a place in the text, each after its span."""
        return [(span, damage) for damage in self.damage if (span := damage.span(self.reading))]

    def damage_in(self, start: int, end: int) -> list[tuple[Span, Damage]]:
        """That of it which a span touches."""
        return [(span, damage) for span, damage in self.located_damage if span[0] < end and start < span[1]]


def document_language(pages: Iterable[ServedPage]) -> str | None:
    """That of a document, which its empty pages do not record."""
    return next((page.score.language for page in pages if page.score.language), None)
