"""The published tables in a few lines, with every failure by name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.export.records import Summary

# Notes name this many documents. The tables have the rest.
NAMED_IN_NOTES = 10


def summarise(tables: Mapping[str, pa.Table]) -> Summary:
    documents, pages, anchors, audited = (tables[name] for name in ("documents", "pages", "anchors", "audit_pages"))
    totals = [_tally("Documents", documents["status"]), _tally("Pages", pages["quality"])]
    if len(pages):
        ocr, quarantined = (pc.sum(documents[name]).as_py() for name in ("ocr_pages", "quarantined_pages"))
        totals[-1] += f"; {ocr:,} read by OCR, {quarantined:,} quarantined"
    totals += [
        _tally(name, table["status"])
        for name, table in (("Anchors", anchors), ("Audited pages", audited))
        if len(table)
    ]
    notes = [
        *_quarantine_notes(pages),
        *_audit_notes(audited, tables["audit_findings"]),
        *(
            f"Review of {r['document']} page {r['page']} not applied: {r['message']}"
            for r in _rows(tables["reviews"], pc.field("status") != "applied")
        ),
    ]
    failures = [
        *(f"{r['file']}: {r['status']}. {r['error']}" for r in _rows(documents, pc.field("status") != "ok")),
        *(f"{r['file']}: page count. {r['page_count_error']}" for r in _rows(documents, ~pc.field("page_count_ok"))),
        *_anchor_failures(anchors),
        *_audit_lines(audited, "Fail"),
    ]
    return Summary(totals, notes, failures)


def page_ranges(pages: Iterable[int]) -> str:
    """As in "1-3, 7"."""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(sorted(set(pages))), lambda at: at[1] - at[0]))
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _rows(table: pa.Table, condition: pc.Expression) -> list[dict[str, Any]]:
    return list(table.filter(condition).to_pylist())


def _tally(name: str, column: pa.ChunkedArray) -> str:
    counts = ", ".join(f"{count:,} {value}" for value, count in Counter(column.to_pylist()).most_common())
    return f"{name}: {len(column):,}" + (f" ({counts})" if counts else "")


def _quarantine_notes(pages: pa.Table) -> list[str]:
    by_document = defaultdict(list)
    for row in _rows(pages.select(["document", "page", "quarantined"]), pc.field("quarantined")):
        by_document[row["document"]].append(row["page"])
    worst = sorted(by_document, key=lambda name: -len(by_document[name]))
    notes = [f"Quarantined in {name}: page {page_ranges(by_document[name])}" for name in worst[:NAMED_IN_NOTES]]
    if len(worst) > NAMED_IN_NOTES:
        notes.append(f"{len(worst) - NAMED_IN_NOTES:,} more documents have quarantined pages.")
    return notes


def _audit_notes(audited: pa.Table, findings: pa.Table) -> list[str]:
    counts = {
        "Audited pages to review": len(audited.filter(pc.field("status") == "Review")),
        "Audit notes, such as a range joined at a line end, that leave their page at Pass": len(
            findings.filter(pc.field("severity") == "Note")
        ),
    }
    return [f"{what}: {count:,}. See audit_findings." for what, count in counts.items() if count]


def _anchor_failures(anchors: pa.Table) -> list[str]:
    by_status = defaultdict(list)
    for row in _rows(anchors.select(["id", "status"]), pc.field("status") != "verified"):
        by_status[row["status"]].append(str(row["id"]))
    return [f"Anchors {status}: {', '.join(ids)}" for status, ids in sorted(by_status.items())]


def _audit_lines(audited: pa.Table, status: str) -> list[str]:
    rows = _rows(audited.select(["converter", "document", "page", "status", "reason"]), pc.field("status") == status)
    lines = []
    for (converter, document), group in groupby(rows, lambda row: (row["converter"], row["document"])):
        failed = list(group)
        pages = page_ranges(row["page"] for row in failed if row["page"] is not None)
        lines.append(
            f"Audit of {converter}/{document}: {status}"
            + (f" on page {pages}" if pages else f". {failed[0]['reason']}")
        )
    return lines
