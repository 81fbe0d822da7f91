"""A user's own verdict on a page. It stands apart so that a run without reviews need not load the readers."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Review:
    document: str
    page: int
    decision: Literal["accept", "quarantine"]
    fingerprint: str | None  # of the words that the user looked at
    note: str | None
    position: int = 0  # among all reviews
    unmatched: bool = False  # no document has its name, so any may be the one that it means
    sha256: str | None = None  # of the document that last had the name
