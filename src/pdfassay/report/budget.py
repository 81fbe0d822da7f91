"""What is most useful to show, for a report that cannot hold the text and image of everything flagged."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.page.reasons import Reason
from pdfassay.report.records import View
from pdfassay.report.status import DOUBTFUL, QUARANTINED, UNCHECKED, Indexes, Standing, positions

T = TypeVar("T")

# These make wrong facts, where a damaged word only makes a search miss.
GRAVE_DAMAGE = (
    Reason.CORRUPTED_NUMERAL,
    Reason.UNCONFIRMED_NUMBER,
    Reason.MERGED_COLUMNS,
    Reason.BROKEN_TABLE,
    Reason.LOST_CONTENT,
)
AUDIT_STATUSES = ["Fail", "Review", "Pass"]  # a page that passed may have notes
# What a crop shows around a quote, in points: about two lines, and for a short quote the words beside it.
CROP_ABOVE, CROP_BESIDE, CROP_WIDTH = 26, 12, 340
BOX_COLUMNS = ("box_left", "box_top", "box_right", "box_bottom")


class Case(NamedTuple):
    """A flagged page, or one converter's version of a page."""

    document: str
    page: int
    converter: str | None = None
    file: str | None = None  # the conversion


@dataclass(slots=True)
class Choice:
    """Everything is in order of use."""

    flagged: Indexes  # rows of the pages table
    wanted_cases: int
    cases: list[Case]  # as many as the budget allows
    crops: dict[int, View]  # by row of the anchors table
    views: list[View]  # of those cases and crops


def choose(standing: Standing, audited: pa.Table, anchors: pa.Table, most_cases: int) -> Choice:
    flagged, faulty = flagged_pages(standing), _audited_pages(standing, audited)
    queues = page_cases(standing, flagged[:most_cases]), _audit_cases(audited, faulty[:most_cases])
    cases, crops = list(islice(_alternate(*queues), most_cases)), _anchor_crops(anchors)
    pdfs = standing.documents.select(["document", "pages"]).filter(pc.equal(standing.documents["kind"], "pdf"))
    lengths = dict(zip(pdfs["document"].to_pylist(), pdfs["pages"].fill_null(0).to_pylist(), strict=True))
    # A conversion can have pages that its PDF lacks.
    pictured = [View(case.document, case.page) for case in cases if case.page <= lengths.get(case.document, 0)]
    views = list(dict.fromkeys(_alternate(crops.values(), pictured)))
    return Choice(flagged, len(flagged) + len(faulty), cases, crops, views)


def flagged_pages(standing: Standing) -> Indexes:
    """Rows of the pages table, most useful first."""
    rows = standing.flagged()
    states, grave = standing.states[rows], standing.has_damage(GRAVE_DAMAGE)[rows]
    tiers = np.select([states == QUARANTINED, states == DOUBTFUL, grave], [0, 1, 2], 3)
    confidences = standing.pages["confidence"].fill_null(0).to_numpy()[rows].astype(np.int64)
    order = in_turns(standing.owners[rows], 101 * tiers + confidences)
    # An unchecked page has no trouble to point at, so it comes after every other.
    return rows[order[np.argsort(states[order] == UNCHECKED, kind="stable")]]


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


def _anchor_crops(anchors: pa.Table) -> dict[int, View]:
    """By row, for the failed anchors that point at a place on a page."""
    rows = pc.indices_nonzero(
        pc.and_(pc.not_equal(anchors["status"], "verified"), anchors["box_left"].is_valid()).combine_chunks()
    )
    # A quote that only cites the wrong page can be mended without a look at the print.
    rows = rows.take(pc.sort_indices(pc.equal(anchors["status"].take(rows), "wrong_page")))
    crops = {}
    located = anchors.select(["document", "box_page", *BOX_COLUMNS]).take(rows).to_pylist()
    for row, anchor in zip(rows.to_pylist(), located, strict=True):
        left, top, right, bottom = (anchor[name] for name in BOX_COLUMNS)
        beside = max(CROP_BESIDE, (CROP_WIDTH - (right - left)) / 2)
        clip = (left - beside, top - CROP_ABOVE, right + beside, bottom + CROP_ABOVE)
        crops[row] = View(anchor["document"], anchor["box_page"], clip)
    return crops


def _alternate(*queues: Iterable[T]) -> Iterator[T]:
    """One from each in turn, so that each kind of trouble gets its share."""
    return (item for item in chain.from_iterable(zip_longest(*queues)) if item is not None)
