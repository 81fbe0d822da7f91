"""A person's decisions: each is written to their files at once, and shown before a run has applied it."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pdfassay.arrays import Span
from pdfassay.errors import InputError
from pdfassay.export.corrections import Corrector, find_passage
from pdfassay.export.fingerprints import fingerprint
from pdfassay.export.reviews import REASONS
from pdfassay.inputs.corrections import MAX_PAGE_BYTES, read_corrections
from pdfassay.inputs.reviews import page_number, read_reviews, table_files
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage
from pdfassay.runtime.decisions import Correction
from pdfassay.server.edition import Edition, PageKey
from pdfassay.server.user_files import Change, Sheet, edit_table, typed_files, typed_folder, write_file

Verdict = Literal["accept", "quarantine"]

REVIEW_COLUMNS = ("document", "page", "decision", "fingerprint")
CORRECTION_COLUMNS = ("document", "page", "old", "new", "before", "after")
# Words on each side that may be needed to tell a passage from others like it.
CONTEXT_SIZES = (1, 2, 4, 8, 16, 32, 64)
LABEL_LENGTH = 24


@dataclass(frozen=True, slots=True)
class Step:
    label: str
    earlier: ServedPage
    change: Change


class Decisions:
    """The pages of an edition as the decisions made since have left them. Not for several threads at once."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.count = 0  # of decisions and undoings
        self.steps: list[Step] = []
        self.changed: dict[PageKey, tuple[int, ServedPage]] = {}  # each with the count at its last change

    def page(self, document: str, number: int) -> ServedPage:
        key = document, number
        return self.changed[key][1] if key in self.changed else self.edition.page(*key)

    def page_as_seen(self, document: str, number: int, seen: str) -> ServedPage:
        """`seen` is the fingerprint of the text that the person had before them."""
        page = self.page(document, number)
        if fingerprint(page.reading.text) != seen:
            raise InputError("The page's text has changed since it was shown. Reload, and look at it again.")
        return page

    def move_to(self, edition: Edition, applied: int) -> None:
        """Take the results of a run that started after the first `applied` decisions."""
        self.edition.discard()
        self.edition = edition
        self.changed = {key: entry for key, entry in self.changed.items() if entry[0] > applied}

    def review(self, page: ServedPage, verdict: Verdict) -> None:
        """The page's earlier rows get the new verdict, since a quarantine holds for as long as its row is there."""
        cells = {"decision": verdict, "fingerprint": fingerprint(page.reading.text)}
        paths = table_files(self._data, "reviews")
        read_reviews(paths)  # Nothing is added to a file that would stop the run.

        def edit(sheet: Sheet) -> None:
            for path in set(paths) - {sheet.path}:
                for other in read_reviews([path]):
                    holds = other.decision == "quarantine" or other.fingerprint == cells["fingerprint"]
                    if other.decision != verdict and holds and self._is_about(page, other.document, other.page):
                        raise InputError(f"{path.name} says the opposite of this page. Remove that row first.")
            own = [row for row in sheet.rows() if self._is_about(page, row[1]["document"], page_number(row[1]["page"]))]
            for record, old in own:
                sheet.update(record, old, {"document": old["document"], "page": old["page"], **cells})
            if not own:
                sheet.append({"document": page.document, "page": str(page.page), **cells})

        change = edit_table(self._data, "reviews", REVIEW_COLUMNS, edit)
        self._record(f"{verdict} page {page.page}", page, _reviewed(page, verdict), change)

    def correct(self, page: ServedPage, span: Span, old: str, new: str) -> None:
        text = page.reading.text
        if not old.strip() or text[span[0] : span[1]] != old:
            raise InputError("The passage has moved since it was shown. Reload, and look at it again.")
        correction = _unambiguous(page, span, new)
        later = _corrected(page, [correction])
        read_corrections(self._data, self._correction_tables())
        cells = {name: str(getattr(correction, name)) for name in CORRECTION_COLUMNS}
        change = edit_table(self._data, "corrections", CORRECTION_COLUMNS, lambda sheet: sheet.append(cells))
        label = f"confirm {_short(old)}" if new.split() == old.split() else f"{_short(old)} → {_short(new)}"
        self._record(label, page, later, change)

    def type_page(self, page: ServedPage, text: str) -> None:
        content = text.rstrip().encode() + b"\n"
        if len(content) > MAX_PAGE_BYTES:
            raise InputError(f"The text is larger than {MAX_PAGE_BYTES >> 20} MB, which is more than one page.")
        # A run applies the page's rows after the typed text.
        rows = read_corrections(self._data, self._correction_tables())
        own = [row for row in rows if self._is_about(page, row.document, row.page)]
        later = _corrected(page, [Correction(page.document, page.page, None, text), *own])
        if Reason.QUARANTINED_BY_USER in page.score.reasons:
            later = _reviewed(later, "quarantine")
        self._record(f"typing page {page.page}", page, later, write_file(self._typed_file(page), content))

    def undo(self) -> None:
        if not self.steps:
            raise InputError("There is nothing to undo.")
        step = self.steps[-1]
        try:
            step.change.undo()
        except InputError:
            # It can never be undone now, and must not stand in the way of the earlier steps.
            self.steps.pop()
            raise
        self.steps.pop()
        self._show(step.earlier)

    @property
    def _data(self) -> Path:
        return self.edition.settings.data

    def _record(self, label: str, earlier: ServedPage, later: ServedPage, change: Change) -> None:
        self.steps.append(Step(label, earlier, change))
        self._show(later)

    def _show(self, page: ServedPage) -> None:
        self.count += 1
        self.changed[page.document, page.page] = self.count, page

    def _is_about(self, page: ServedPage, document: str, number: int | None) -> bool:
        return number == page.page and self.edition.names.resolve(document)[0] == page.document

    def _correction_tables(self) -> list[str]:
        return [path.name for path in table_files(self._data, "corrections")]

    def _typed_file(self, page: ServedPage) -> Path:
        """The file that the page has already, whatever the user named it, or else a new one."""
        for path in typed_files(self._data):
            if str(page.page) in path.stem:
                for typed in read_corrections(self._data, [path.relative_to(self._data).as_posix()]):
                    if self._is_about(page, typed.document, typed.page):
                        return path
        return typed_folder(self._data) / page.document / f"{page.page}.md"


def correctable(text: str, span: Span) -> Span:
    """The span without outer spaces or, where it cuts a word or a number, out to the spaces around it."""
    passage = text[span[0] : span[1]]
    if not passage.strip():
        return span
    start, end = span[1] - len(passage.lstrip()), span[0] + len(passage.rstrip())
    head, tail = re.split(r"\s", text[:start])[-1], re.split(r"\s", text[end:], maxsplit=1)[0]
    if (head or tail) and (start, end) not in find_passage(text, passage):
        return start - len(head), end + len(tail)
    return start, end


def _unambiguous(page: ServedPage, span: Span, new: str) -> Correction:
    """A correction of this span and no other, with enough of the words around it."""
    text = page.reading.text
    start, end = correctable(text, span)
    # The person has vouched only for what they were shown.
    if start < span[0] or end > span[1]:
        raise InputError("The passage starts or ends inside a word or a number. Select all of it.")
    before, after = text[:start].split(), text[end:].split()
    for size in CONTEXT_SIZES:
        context = " ".join(before[-size:]), " ".join(after[:size])
        if find_passage(text, text[start:end], *context) == [(start, end)]:
            return Correction(page.document, page.page, text[start:end], new.strip(), *context)
    raise InputError("The passage cannot be told from others on the page. Select more of it, or type the whole page.")


def _corrected(page: ServedPage, corrections: Sequence[Correction]) -> ServedPage:
    later = copy(page)
    Corrector([replace(correction, page=1) for correction in corrections])([later])
    return later


def _reviewed(page: ServedPage, verdict: Verdict) -> ServedPage:
    reasons = [*(reason for reason in page.score.reasons if reason not in REASONS.values()), REASONS[verdict]]
    return replace(page, score=replace(page.score, quarantined=verdict == "quarantine", reasons=reasons))


def _short(text: str) -> str:
    words = " ".join(text.split()) or "nothing"
    return words if len(words) <= LABEL_LENGTH else f"{words[:LABEL_LENGTH]}…"
