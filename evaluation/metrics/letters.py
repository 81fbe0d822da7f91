"""The form in which metrics compare text. It is not pdfassay's normaliser, which is under test."""

import re
import unicodedata


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def letters(text: str) -> str:
    """Folded, and without spaces, punctuation and markup."""
    return re.sub(r"[\W_]+", "", fold(text))
