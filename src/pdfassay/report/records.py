"""What the HTML report draws."""

from dataclasses import dataclass
from typing import NamedTuple


class View(NamedTuple):
    """A page to draw, or a part of it."""

    document: str
    page: int
    clip: tuple[float, float, float, float] | None = None


@dataclass(slots=True)
class Drawing:
    """A view as a PNG file, or why there is none."""

    png: bytes
    area: list[float]  # left, top, right and bottom of what it shows, in points
    error: str | None = None
