"""What a document's pages are made of, and where their layout was lost."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pdfassay.records.pages import Damage, Reading, Surface
from pdfassay.settings.structure import StructureSettings


@dataclass(slots=True)
class Structure:
    furniture: list[int] = field(default_factory=list)
    printed_page: str | None = None
    figure_page: bool = False
    damage: list[Damage] = field(default_factory=list)


def describe(
    readings: Sequence[Reading], surfaces: Sequence[Surface | None], settings: StructureSettings
) -> list[Structure]:
    return [Structure() for _ in readings]
