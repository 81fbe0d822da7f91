"""Where every page and report stands: the few verdicts that the report's colours and headline rest on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pdfassay.page.reasons import Reason

Indexes = NDArray[np.int64]

# A page's state is one letter, so that a report's strip of pages is a short string.
QUARANTINED, DOUBTFUL, SPOTTED, UNCHECKED, ACCEPTED, GOOD, EMPTY = b"QBSUAGE"
FLAGGED = (QUARANTINED, DOUBTFUL, SPOTTED, UNCHECKED)
IN_FIGURES = {Reason.FIGURE_LABELS, Reason.UNREAD_FIGURE_TEXT}


@dataclass(slots=True)
class Standing:
    documents: pa.Table  # sorted by name
    pages: pa.Table  # in the same order, with the kinds of damage on each as the bits of `damage`
    starts: Indexes  # document i has the rows of pages from starts[i] to starts[i + 1]
    owners: Indexes  # the document of each page
    states: NDArray[np.uint8]
    kinds: list[str]  # of damage, by bit

    def flagged(self) -> Indexes:
        return np.flatnonzero(np.isin(self.states, FLAGGED))

    def has_damage(self, kinds: Iterable[str]) -> NDArray[np.bool_]:
        bits = sum(1 << self.kinds.index(kind) for kind in kinds if kind in self.kinds)
        found: NDArray[np.bool_] = self.pages["damage"].to_numpy() & bits != 0
        return found

    def only_figures(self) -> NDArray[np.bool_]:
        """The pages that are sound but for the labels of their maps and charts."""
        return (self.states == SPOTTED) & ~self.has_damage(set(self.kinds) - IN_FIGURES)

    def spots(self) -> Indexes:
        """For each document, the kinds of damage on its pages that are otherwise good."""
        masks, spotted = np.zeros(len(self.documents), np.int64), self.states == SPOTTED
        np.bitwise_or.at(masks, self.owners[spotted], self.pages["damage"].to_numpy()[spotted])
        return masks

    def strips(self) -> list[str]:
        letters = self.states.tobytes().decode()
        return [letters[start:end] for start, end in pairwise(self.starts.tolist())]


def assess(documents: pa.Table, pages: pa.Table, damage: Iterable[pa.RecordBatch]) -> Standing:
    """From the published tables. Damage comes in batches, since a corpus of poor scans has millions of rows."""
    documents = documents.sort_by("document").combine_chunks()
    owners = positions(pages["document"], documents)
    starts = np.searchsorted(owners, np.arange(len(documents) + 1))
    masks, kinds = np.zeros(len(pages), np.int64), list[str]()
    for batch in damage:
        coded = batch["kind"].dictionary_encode()
        kinds += [kind for kind in coded.dictionary.to_pylist() if kind not in kinds]
        bits = np.array([1 << kinds.index(kind) for kind in coded.dictionary.to_pylist()], np.int64)
        rows = starts[positions(batch["document"], documents)] + batch["page"].to_numpy() - 1
        np.bitwise_or.at(masks, rows, bits[coded.indices.to_numpy()])
    pages = pages.append_column("damage", pa.array(masks))
    return Standing(documents, pages, starts, owners, _states(pages), kinds)


def positions(names: pa.Array | pa.ChunkedArray, documents: pa.Table) -> Indexes:
    """The row of each name among the documents, or -1."""
    found = pc.index_in(names, documents["document"].combine_chunks()).fill_null(-1)
    return np.asarray(found, np.int64)


def _states(pages: pa.Table) -> NDArray[np.uint8]:
    first_that_holds = {
        QUARANTINED: pages["quarantined"],
        ACCEPTED: pc.match_substring_regex(pages["reasons"], f"{Reason.ACCEPTED_BY_USER}|{Reason.TYPED_BY_USER}"),
        DOUBTFUL: pc.equal(pages["quality"], "BAD"),
        SPOTTED: pc.not_equal(pages["damage"], 0),
        EMPTY: pc.equal(pages["quality"], "EMPTY"),
        UNCHECKED: pages["est_word_error"].is_null(),
    }
    conditions = [np.asarray(holds, np.bool_) for holds in first_that_holds.values()]
    return np.select(conditions, list(first_that_holds), GOOD).astype(np.uint8)


def verdicts(standing: Standing, max_quarantined: float) -> list[str]:
    """For each report: failed, unusable, care or ready."""
    documents = standing.documents

    def count(chosen: NDArray[np.bool_]) -> Indexes:
        return np.bincount(standing.owners[chosen], minlength=len(documents))

    filled, quarantined = count(standing.states != EMPTY), count(standing.states == QUARANTINED)
    with_text = count((standing.states != QUARANTINED) & (standing.pages["words"].to_numpy() > 0))
    # Where the count is wrong, no page number in the text can be relied on.
    miscounted = ~np.asarray(documents["page_count_ok"].fill_null(True), np.bool_)
    first_that_holds = {
        "failed": np.asarray(pc.not_equal(documents["status"], "ok"), np.bool_),
        "unusable": (with_text == 0) | (quarantined / np.maximum(filled, 1) > max_quarantined) | miscounted,
        "care": (count(np.isin(standing.states, FLAGGED) & ~standing.only_figures()) > 0)
        | np.asarray(documents["error"].is_valid(), np.bool_),
    }
    return list(np.select(list(first_that_holds.values()), list(first_that_holds), "ready").tolist())


def tally(column: pa.ChunkedArray) -> Counter[str]:
    return Counter({row["values"]: row["counts"] for row in column.value_counts().to_pylist()})
