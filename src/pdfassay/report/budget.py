"""What is most useful to show, for a report that cannot hold the text and image of everything flagged."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.page.reasons import NUMBER_DAMAGE, Reason
from pdfassay.report.records import View
from pdfassay.report.status import DOUBTFUL, QUARANTINED, UNCHECKED, Indexes, Standing, positions

T = TypeVar("T")

# These make wrong facts, where a damaged word only makes a search miss.
GRAVE_DAMAGE = (
    *NUMBER_DAMAGE,
    Reason.MERGED_COLUMNS,
    Reason.BROKEN_TABLE,
    Reason.DOUBTFUL_ORDER,
    Reason.DOUBTFUL_TABLE,
    Reason.WRONG_GLYPH,
    Reason.LOST_CONTENT,
)
AUDIT_STATUSES = ["Fail", "Review", "Pass"]  # a page that passed may have notes


class Case(NamedTuple):
    """A flagged page, or one converter's version of a page."""

    document: str
    page: int
    converter: str | None = None
    file: str | None = None  # the conversion


def choose_cases(standing: Standing, audited: pa.Table, most: int) -> tuple[list[Case], int]:
    """As many as the budget allows, most useful first, and how many were wanted. Quarantined pages come first."""
    flagged, faulty = flagged_pages(standing), _audited_pages(standing, audited)
    quarantined = int((standing.states == QUARANTINED).sum())
    pages = page_cases(standing, flagged[:most])
    others = _alternate(pages[quarantined:], _audit_cases(audited, faulty[:most]))
    return list(islice(chain(pages[:quarantined], others), most)), len(flagged) + len(faulty)


def order_views(standing: Standing, cases: Sequence[Case], crops: Sequence[View]) -> list[View]:
    """The images of those cases and of the failed anchors, most useful first."""
    lengths, quarantined = pdf_lengths(standing), int((standing.states == QUARANTINED).sum())

    def views(cases: Sequence[Case]) -> list[View]:
        # A conversion can have pages that its PDF lacks.
        return [View(case.document, case.page) for case in cases if case.page <= lengths.get(case.document, 0)]

    return list(dict.fromkeys(chain(views(cases[:quarantined]), _alternate(crops, views(cases[quarantined:])))))


def pdf_lengths(standing: Standing) -> dict[str, int]:
    pdfs = standing.documents.select(["document", "pages"]).filter(pc.equal(standing.documents["kind"], "pdf"))
    return dict(zip(pdfs["document"].to_pylist(), pdfs["pages"].fill_null(0).to_pylist(), strict=True))


def flagged_pages(standing: Standing) -> Indexes:
    """Rows of the pages table, most useful first."""
    rows = standing.flagged()
    states, grave = standing.states[rows], standing.has_damage(GRAVE_DAMAGE)[rows]
    tiers = np.select([states == QUARANTINED, states == DOUBTFUL, grave], [0, 1, 2], 3)
    confidences = standing.pages["confidence"].fill_null(0).to_numpy()[rows].astype(np.int64)
    order = in_turns(standing.owners[rows], 101 * tiers + confidences)
    # An unchecked page has no trouble to point at, so it comes after every other.
    groups = np.select([states == QUARANTINED, states == UNCHECKED], [0, 2], 1)
    return rows[order[np.argsort(groups[order], kind="stable")]]


def in_turns(groups: Indexes, gravity: Indexes) -> Indexes:
    """An order with each group's gravest member, then each one's next, so that no one report takes the whole budget.

    Gravity 0 is the gravest.
    """
    grouped = np.lexsort((gravity, groups))
    turns = np.arange(len(groups)) - np.searchsorted(groups[grouped], groups[grouped])
    return grouped[np.lexsort((gravity[grouped], turns))]


def page_cases(standing: Standing, rows: Indexes) -> list[Case]:
    return [Case(**row) for row in standing.pages.select(["document", "page"]).take(rows).to_pylist()]


def _audited_pages(standing: Standing, audited: pa.Table) -> Indexes:
    """Rows of audit_pages that have findings, most useful first."""
    rows = np.flatnonzero(audited["findings"].fill_null(0).to_numpy() > 0)
    gravity = np.asarray(pc.index_in(audited["status"], pa.array(AUDIT_STATUSES)).fill_null(0), np.int64)[rows]
    order = in_turns(positions(audited["document"], standing.documents)[rows], gravity)
    # Every failure comes before any page that is only to be reviewed.
    return np.asarray(rows[order[np.argsort(gravity[order], kind="stable")]], np.int64)


def _audit_cases(audited: pa.Table, rows: Indexes) -> list[Case]:
    return [Case(**row) for row in audited.select(list(Case._fields)).take(rows).to_pylist()]


def failed_anchors(anchors: pa.Table) -> list[int]:
    """The rows of the failed anchors that point at a place on a page, most useful first."""
    rows = pc.indices_nonzero(
        pc.and_(pc.not_equal(anchors["status"], "verified"), anchors["box_left"].is_valid()).combine_chunks()
    )
    # A quote that only cites the wrong page can be mended without a look at the print.
    return list(rows.take(pc.sort_indices(pc.equal(anchors["status"].take(rows), "wrong_page"))).to_pylist())


def _alternate(*queues: Iterable[T]) -> Iterator[T]:
    """One from each in turn, so that each kind of trouble gets its share."""
    return (item for item in chain.from_iterable(zip_longest(*queues)) if item is not None)
