"""Reading the user's reviews file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pdfassay.errors import InputError
from pdfassay.inputs.locators import parse_page
from pdfassay.inputs.sheets import SHEET_SUFFIXES, Row, read_rows
from pdfassay.runtime.decisions import Review

DECISIONS: dict[str, Literal["accept", "quarantine"]] = {
    "accept": "accept",
    "accepted": "accept",
    "quarantine": "quarantine",
    "quarantined": "quarantine",
}


def read_reviews(paths: Iterable[Path]) -> list[Review]:
    """A row that cannot be understood stops the run: passing over it could serve a page that the user rejected."""
    reviews: dict[tuple[str, int, str | None], Review] = {}
    for path in paths:
        for document, page, row, where in page_rows(path, ("decision",)):
            decision, fingerprint, note = (row.cells.get(name, "") for name in ("decision", "fingerprint", "note"))
            if decision.casefold() not in DECISIONS:
                raise InputError(f"{where}: the decision is {decision!r}, not accept or quarantine.")
            review = Review(document, page, DECISIONS[decision.casefold()], fingerprint.lower() or None, note or None)
            if reviews.setdefault((document, page, review.fingerprint), review).decision != review.decision:
                raise InputError(f"{where}: an earlier row says the opposite of this page.")
    return [replace(review, position=number) for number, review in enumerate(reviews.values(), 1)]


def page_rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, int, Row, str]]:
    """The rows of a table about pages: each one's document, page, row, and place for a message."""
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise InputError(f"{path.name} cannot be read as a table. Save it as one of {', '.join(SHEET_SUFFIXES)}.")
    if path.is_file() and not path.stat().st_size:
        raise InputError(f"{path.name} is empty, as after a failed export. Restore it, or delete it.")
    for row in read_rows(path, ("document", "page", *columns)):
        where, page = f"{path.name}, {row.where}", row.cells.get("page", "")
        if not row.cells.get("document"):
            raise InputError(f"{where}: the document is missing.")
        if not (number := page_number(page)):
            raise InputError(f"{where}: the page is {page!r}, not a number from 1.")
        yield row.cells["document"], number, row, where


def page_number(cell: str) -> int | None:
    """The one PDF page that a cell names, in any spelling that an anchor may use."""
    cited = parse_page(cell)
    return cited.first if cited and cited.last is None else None


def table_files(data: Path, name: str) -> list[Path]:
    """The files that a run reads as the table of this name, in any case and format."""
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in name)
    return sorted(path for path in data.glob(f"{pattern}.*") if path.stem.lower() == name and path.is_file())
