"""Fingerprints, which tie a review to the words that the user looked at."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.results import Results, text_file
from pdfassay.text.markers import OUR_MARKER

# Consonants only, so that no spreadsheet takes a fingerprint for a number or a date.
LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")
LENGTH = 12


def fingerprint(text: str) -> str:
    """The same for texts with the same words in the same order, however they are spaced."""
    return _digest(" ".join(text.split()))


@dataclass
class Fingerprints:
    """Tells whether a review's fingerprint is that of a page of one document.

    Format 1 took the fingerprint of the text with its spacing. Where that text is at hand, as it is now or as the
    results folder last served it, the folder records the fingerprint of its words, which outlasts any new layout.
    """

    results: Results
    document: str

    def matches(self, given: str, page: int, text: str) -> bool:
        if given == fingerprint(text):
            return True
        record = self._record(given)
        for seen in (text, self._served_before.get(page, "")):
            if given == _digest(seen):
                write_atomically(record, fingerprint(seen).encode(), self.results.scratch)
        return record.is_file() and record.read_bytes() == fingerprint(text).encode()

    def _record(self, given: str) -> Path:
        return self.results.private / "fingerprints" / _digest(given)

    @cached_property
    def _served_before(self) -> dict[int, str]:
        path = self.results.root / text_file(self.document)
        parts = OUR_MARKER.split(path.read_text("utf-8", "replace")) if path.is_file() else []
        return {int(page): text[1:].removesuffix("\n") for page, text in zip(parts[1::2], parts[2::2], strict=True)}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:LENGTH].translate(LETTERS)
