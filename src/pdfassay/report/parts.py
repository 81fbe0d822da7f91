"""The published tables, cut into the pieces that the report's script asks for."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.page.reasons import REASON_SEPARATOR, Reason
from pdfassay.report.budget import flagged_pages
from pdfassay.report.columns import Json, encode_object
from pdfassay.report.status import ACCEPTED, Indexes, Standing, positions, tally, verdicts

# The first screen has these for every report. The others come with a report's own part.
OVERVIEW_COLUMNS = [
    *("document", "status", "error", "page_count_error", "rank", "pages", "words_per_page", "confidence"),
    *("est_word_error", "quarantined_pages", "ocr_pages", "title"),
]
DETAIL_COLUMNS = [
    *("file", "kind", "producer", "language", "words", "junk_rate", "oov_rate", "pdfinfo_pages"),
    *("figure_pages", "merged_pages", "median_line", "line_peak", "second_line_peak"),
]
PAGE_COLUMNS = [
    *("document", "page", "printed_page", "source", "words", "est_word_error", "confidence", "quality"),
    *("quarantined", "figure_page", "reasons", "fingerprint", "unchecked"),
]
# What is read of each further table.
COLUMNS = {
    "line_lengths": ["document", "bin_start", "lines"],
    "traps": [
        *("document", "hyphenated_words", "soft_hyphens", "ligatures", "crossing_sentences", "printed_page_offset"),
        "damaged_numerals",
    ],
    "corrections": ["document", "page", "old", "new", "status", "message"],
    "reviews": ["document", "page", "decision", "status", "message"],
    "anchors": [
        *("id", "file", "document", "page", "quote", "status", "reason", "normalisations", "found_page", "handle"),
        *("given_handle_ok", "suggestion", "box_page", "box_left", "box_top", "box_right", "box_bottom"),
        *("last_page", "anchor_number", "unchecked"),
    ],
    "figures": ["anchor_number", "figure", "usable", "reason", "image_check"],
    "audit_pages": [
        *("converter", "document", "page", "status", "reason"),
        *("recall", "precision", "findings", "file", "error", "unchecked"),
    ],
    "audit_documents": ["converter", "document", "status", "reason", "pages", "passed", "review", "failed", "skipped"],
    "converters": None,
}
BY_DOCUMENT = ("line_lengths", "traps", "audit_pages")
# A part holds this many pages, under a megabyte. A document's own row weighs as much as a few.
PART_PAGES, DOCUMENT_WEIGHT = 8000, 3


def overview_table(standing: Standing, traps: pa.Table, max_quarantined: float) -> pa.Table:
    numerals = traps["damaged_numerals"].take(pc.index_in(standing.documents["document"], traps["document"]))
    kinds = np.zeros(len(standing.documents), np.int64)
    np.bitwise_or.at(kinds, standing.owners, standing.pages["damage"].to_numpy())
    return (
        standing.documents.select(OVERVIEW_COLUMNS)
        .append_column("verdict", pa.array(verdicts(standing, max_quarantined), pa.string()))
        .append_column("strip", pa.array(standing.strips(), pa.string()))
        .append_column("damage", pa.array(standing.spots()))
        .append_column("damaged_numerals", numerals)
        # A search looks in these two.
        .append_column("all_damage", pa.array(kinds))
        .append_column("reasons", pa.array(_reasons(standing), pa.string()))
    )


def _reasons(standing: Standing) -> list[str]:
    """For each document, those of all its pages."""
    found: list[set[str]] = [set() for _ in range(len(standing.documents))]
    pairs = pa.table({"owner": standing.owners, "reasons": standing.pages["reasons"]})
    for row in pairs.filter(pc.field("reasons") != "").group_by(pairs.column_names).aggregate([]).to_pylist():
        found[row["owner"]].update(row["reasons"].split(REASON_SEPARATOR))
    return [REASON_SEPARATOR.join(sorted(own)) for own in found]


def part_starts(standing: Standing) -> list[int]:
    """The first document of each part."""
    weights = standing.starts[:-1] + DOCUMENT_WEIGHT * np.arange(len(standing.documents))
    return list(np.flatnonzero(np.diff(weights // PART_PAGES, prepend=-1)).tolist())


def document_parts(standing: Standing, tables: Mapping[str, pa.Table], firsts: list[int]) -> Iterator[Json]:
    grouped = {name: _by_document(tables[name], standing) for name in BY_DOCUMENT}
    details = standing.documents.select(DETAIL_COLUMNS)
    pages = standing.pages.drop_columns(["document", "page", "quality", "quarantined"])
    for first, end in pairwise([*firsts, len(details)]):
        yield encode_object(
            documents=details[first:end],
            pages=pages[standing.starts[first] : standing.starts[end]],
            **{name: table[slice(*np.searchsorted(owners, [first, end]))] for name, (table, owners) in grouped.items()},
        )


def _by_document(table: pa.Table, standing: Standing) -> tuple[pa.Table, Indexes]:
    """In the order of the documents, with each name replaced by its place among them."""
    owners = positions(table["document"], standing.documents)
    order = np.argsort(owners, kind="stable")
    return table.drop_columns("document").take(order).append_column("owner", pa.array(owners[order])), owners[order]


def listed_pages(standing: Standing) -> Json:
    """The flagged pages, most useful first, then the figure pages and those that a person decided or corrected."""
    flagged = flagged_pages(standing)
    edited = pc.match_substring_regex(standing.pages["reasons"], f"{Reason.CORRECTED_BY_USER}|{Reason.TYPED_BY_USER}")
    others = np.asarray(pc.or_(standing.pages["figure_page"], edited), np.bool_) | (standing.states == ACCEPTED)
    rows = np.concatenate([flagged, np.setdiff1d(np.flatnonzero(others), flagged)])
    pages = standing.pages.select(["page", "confidence", "reasons", "damage", "figure_page"]).take(rows)
    return encode_object(pages=pages.append_column("owner", pa.array(standing.owners[rows])))


def counts(tables: Mapping[str, pa.Table]) -> dict[str, object]:
    """What the first screen says of anchors and conversions, before their parts are loaded."""
    anchors, audited = tables["anchors"], tables["audit_pages"]
    skipped = pc.equal(audited["status"], "Skipped")
    bad_handles = pc.and_(pc.equal(anchors["status"], "verified"), pc.invert(anchors["given_handle_ok"]))
    return {
        "anchors": tally(anchors["status"]),
        "bad_handles": pc.sum(bad_handles, min_count=0).as_py(),
        "figures": len(tables["figures"]),
        "usable_figures": pc.sum(tables["figures"]["usable"], min_count=0).as_py(),
        "audited": tally(audited["status"]),
        "skipped": tally(audited["reason"].filter(skipped)).most_common(),
    }
