"""What a run came to."""

from dataclasses import dataclass


@dataclass(slots=True)
class Summary:
    totals: list[str]
    notes: list[str]  # worth a look, but no failure
    failures: list[str]  # each names a document, page count, anchor or audited page
