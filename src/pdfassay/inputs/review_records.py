"""A user's own verdict on a page."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Review:
    document: str
    page: int
    decision: Literal["accept", "quarantine"]
    fingerprint: str | None  # of the text that the user looked at
    note: str | None
