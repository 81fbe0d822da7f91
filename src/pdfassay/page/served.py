"""A page as it is served: the best reading, with its verdict and structure."""

from dataclasses import dataclass, field

from pdfassay.page.model import Damage, Reading, Role, Surface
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
    def furniture(self) -> list[int]:
        """The lines that are running heads, footers or the printed page number."""
        return self.reading.lines_of(Role.FURNITURE)
