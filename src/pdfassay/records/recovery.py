"""What re-reading made of a page."""

from dataclasses import dataclass

from pdfassay.records.pages import Reading
from pdfassay.records.scores import Score


@dataclass(slots=True)
class Recovery:
    """A row exists only for a page that was looked at again. Its score replaces the first one."""

    document: str
    page: int
    score: Score
    reading: Reading | None = None  # None where the text layer stays
