"""What users decided about pages. It stands apart so that a run without such files need not load their readers."""

from dataclasses import dataclass
from typing import Literal, TypeVar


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


@dataclass(frozen=True, slots=True)
class Correction:
    """New text for one passage of a page or, without `old`, for the whole page."""

    document: str
    page: int
    old: str | None
    new: str
    before: str = ""  # what stands before and after `old`, which tells it from others and is not vouched for
    after: str = ""
    note: str | None = None
    position: int = 0  # this and the rest as in Review
    unmatched: bool = False
    sha256: str | None = None


Decision = TypeVar("Decision", Review, Correction)
