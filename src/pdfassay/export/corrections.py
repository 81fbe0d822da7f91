"""Applying users' corrections to pages. One that no longer applies is named, and never dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pdfassay.arrays import Span
from pdfassay.export.records import CorrectionRow
from pdfassay.page.blocks import with_roles
from pdfassay.page.model import Role
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.page.retyping import with_passage
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.runtime.decisions import Correction
from pdfassay.text.markers import make_servable
from pdfassay.text.quantities import find_quantities
from pdfassay.text.unspaced import UNSPACED

_HEADING_MARK = re.compile(r" {0,3}#{1,6} +")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*---)[-:| ]+")


@dataclass(slots=True)
class Corrector:
    """Applies the corrections of one document, and keeps what became of them."""

    corrections: Sequence[Correction]
    rows: list[CorrectionRow] = field(default_factory=list)
    # The text of a page before each of its corrections. A person's own changes make no review lapse.
    earlier_texts: dict[int, list[str]] = field(default_factory=dict)

    def __call__(self, pages: Sequence[ServedPage]) -> None:
        for correction in self.corrections:
            if correction.page <= len(pages):
                page = pages[correction.page - 1]
                self.earlier_texts.setdefault(page.page, []).append(page.reading.text)
                self.rows.append(replace(_apply(correction, page), document=page.document))


def unmet_correction(correction: Correction) -> CorrectionRow:
    """The row of a correction that met no page."""
    return replace(_row(correction), status="unknown_page", message="No such document and page was read.")


def find_passage(text: str, passage: str, before: str = "", after: str = "") -> list[Span]:
    """Where a passage stands, whatever its spacing. It never opens or closes inside a word or a number."""
    lead, own, tail = (r"\s+".join(map(re.escape, part.split())) for part in (before, passage, after))
    spans = {found.span(1) for found in re.finditer(rf"(?={lead}\s*({own})\s*{tail})", text)}
    numbers = [quantity.number_span for quantity in find_quantities(text)] if spans else []

    def cuts(at: int) -> bool:
        pair = text[max(at - 1, 0) : at + 1]
        in_word = len(pair) == 2 and pair.isalnum() and not UNSPACED.search(pair)
        return in_word or any(start < at < end for start, end in numbers)

    return sorted(span for span in spans if not any(map(cuts, span)))


def _apply(correction: Correction, page: ServedPage) -> CorrectionRow:
    new, row = make_servable(correction.new), _row(correction)
    if correction.old is None:
        _type_page(page, new)
        return row
    text, context = page.reading.text, (correction.before, correction.after)
    places = find_passage(text, correction.old, *context)
    if len(places) > 1:
        advice = "Put the words around the one that is meant in the columns `before` and `after`."
        return replace(row, status="ambiguous", message=f"“{correction.old}” stands {len(places)} times. {advice}")
    if not places:
        if new.strip() and len(find_passage(text, new, *context)) == 1:
            return replace(row, status="not_needed", message=f"The page now has “{new}”, and no “{correction.old}”.")
        return replace(row, status="not_found", message=f"“{correction.old}” is not on the page.")
    page.reading, page.damage = with_passage(page.reading, page.damage, places[0], new)
    page.reading = replace(page.reading, text=make_servable(page.reading.text))
    page.score = replace(page.score, reasons=list(dict.fromkeys([*page.score.reasons, Reason.CORRECTED_BY_USER])))
    return row


def _type_page(page: ServedPage, markdown: str) -> None:
    """Only the marks of headings and the rule under a table's headings are Markdown. All else is text."""
    lines = [line.rstrip() for line in markdown.strip("\n").split("\n") if not _TABLE_RULE.fullmatch(line)]
    headings = {number: Role.HEADING for number, line in enumerate(lines, 1) if _HEADING_MARK.match(line)}
    for number in headings:
        lines[number - 1] = _HEADING_MARK.sub("", lines[number - 1], 1)
    text = "\n".join(lines).rstrip()
    reading = with_roles(from_plain_text(text, "corrected"), headings)
    page.reading, page.damage = replace(reading, typed=np.array([(0, len(text))], np.int32)), []
    page.tables, words = [], len(text.split())
    page.score = Score("GOOD" if words else "EMPTY", False, words, page.score.language, reasons=[Reason.TYPED_BY_USER])


def _row(correction: Correction) -> CorrectionRow:
    old, new = correction.old, correction.new if correction.old else None
    return CorrectionRow(
        correction.document, correction.page, old, new, "applied", None, correction.note, correction.position
    )
