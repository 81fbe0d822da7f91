"""The published tables in a few lines, with every failed document and page by name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.page.reasons import REASON_SEPARATOR, Reason
from pdfassay.runtime.summary import Summary

# A list of anchors, audited documents or quarantined documents stops after this many. The tables have the rest.
MOST_NAMED = 10
# A reader failed on the page. That is remembered, so the user must hear of it in every run.
READER_FAULTS = (
    Reason.OCR_CRASHED,
    Reason.OCR_TIMED_OUT,
    Reason.OCR_TOO_LARGE,
    Reason.PAGE_NOT_DRAWN,
    Reason.VISION_FAILED,
)


def summarise(tables: Mapping[str, pa.Table], withdrawn: Sequence[str] = ()) -> Summary:
    """`withdrawn` names the documents that were served before and are not now."""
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
        *_withdrawal_notes(withdrawn, documents),
        *_reader_faults(pages, tables["damage"]),
        *_quarantine_notes(pages),
        *_unchecked_notes(pages, anchors),
        *_audit_notes(audited, tables["audit_findings"]),
        *(
            f"Review of {r['document']} page {r['page']} not applied: {r['message']}"
            for r in _rows(tables["reviews"], pc.field("status") != "applied")
        ),
        *(
            f"Correction of {r['document']} page {r['page']} is not needed: {r['message']}"
            for r in _rows(tables["corrections"], pc.field("status") == "not_needed")
        ),
    ]
    failures = [
        *(f"{r['file']}: {r['status']}. {r['error']}" for r in _rows(documents, pc.field("status") != "ok")),
        *(f"{r['file']}: page count. {r['page_count_error']}" for r in _rows(documents, ~pc.field("page_count_ok"))),
        *(
            f"Correction of {r['document']} page {r['page']} not applied: {r['message']}"
            for r in _rows(tables["corrections"], ~pc.field("status").isin(["applied", "not_needed"]))
        ),
        *_anchor_failures(anchors),
        *_audit_failures(audited),
    ]
    return Summary(totals, notes, failures)


def page_ranges(pages: Iterable[int]) -> str:
    """As in "1-3, 7"."""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(sorted(set(pages))), lambda at: at[1] - at[0]))
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _rows(table: pa.Table, condition: pc.Expression) -> list[dict[str, Any]]:
    return list(table.filter(condition).to_pylist())


def _tally(name: str, column: pa.ChunkedArray) -> str:
    return f"{name}: {len(column):,}" + (f" ({_counted(Counter(column.to_pylist()))})" if len(column) else "")


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {value}" for value, count in counts.most_common())


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


def _pages_by_document(*tables: pa.Table) -> dict[str, list[int]]:
    by_document = defaultdict(list)
    for table in tables:
        for row in table.select(["document", "page"]).to_pylist():
            by_document[row["document"]].append(row["page"])
    return by_document


def _withdrawal_notes(withdrawn: Sequence[str], documents: pa.Table) -> list[str]:
    present = set(documents["document"].to_pylist())
    groups = {
        "cannot be read now": sorted(present.intersection(withdrawn)),
        "no longer in the corpus": sorted(set(withdrawn) - present),
    }
    return [
        f"Served before, but {why}: {_some(names)}. The earlier text is in withdrawn/text/."
        for why, names in groups.items()
        if names
    ]


def _reader_faults(pages: pa.Table, damage: pa.Table) -> list[str]:
    lines = []
    for fault in READER_FAULTS:
        by_reason = pages.filter(pc.match_substring_regex(pages["reasons"], rf"\b{fault}\b"))
        for name, numbers in _pages_by_document(by_reason, damage.filter(pc.field("kind") == fault.value)).items():
            lines.append(f"{name} page {page_ranges(numbers)}: {fault}. {fault.explanation}")
    return lines


def _quarantine_notes(pages: pa.Table) -> list[str]:
    by_document = _pages_by_document(pages.filter(pages["quarantined"]))
    worst = sorted(by_document, key=lambda name: -len(by_document[name]))
    notes = [f"Quarantined in {name}: page {page_ranges(by_document[name])}" for name in worst[:MOST_NAMED]]
    if len(worst) > MOST_NAMED:
        notes.append(f"{len(worst) - MOST_NAMED:,} more documents have quarantined pages.")
    return notes


def _unchecked_notes(pages: pa.Table, anchors: pa.Table) -> list[str]:
    notes = []
    for name, rows in (("Pages", pages), ("Verified anchors", anchors.filter(pc.field("status") == "verified"))):
        cells = rows["unchecked"].drop_null().to_pylist()
        kinds = Counter(kind for cell in cells for kind in cell.split(REASON_SEPARATOR))
        if kinds:
            notes.append(f"{name} with something `unchecked`: {len(cells):,} ({_counted(kinds)}).")
    return notes


def _audit_notes(audited: pa.Table, findings: pa.Table) -> list[str]:
    counts = {
        "Audited pages to review": len(audited.filter(pc.field("status") == "Review")),
        "Audit notes, such as a misspelt running head, that leave their page at Pass": len(
            findings.filter(pc.field("severity") == "Note")
        ),
    }
    notes = [f"{what}: {count:,}. See audit_findings." for what, count in counts.items() if count]
    if partly := len(audited.filter((pc.field("status") == "Pass") & pc.field("unchecked").is_valid())):
        notes.append(f"Audited pages that pass with something `unchecked`: {partly:,}. See audit_pages.")
    return notes


def _anchor_failures(anchors: pa.Table) -> list[str]:
    by_status = defaultdict(list)
    for row in _rows(anchors.select(["id", "status"]), pc.field("status") != "verified"):
        by_status[row["status"]].append(str(row["id"]))
    return [f"Anchors {status}: {_some(ids)}" for status, ids in sorted(by_status.items())]


def _audit_failures(audited: pa.Table) -> list[str]:
    rows = _rows(audited.select(["converter", "document", "page", "status", "reason"]), pc.field("status") == "Fail")
    lines = []
    for (converter, document), group in groupby(rows, lambda row: (row["converter"], row["document"])):
        failed = list(group)
        pages = page_ranges(row["page"] for row in failed if row["page"] is not None)
        lines.append(
            f"Audit of {converter}/{document}: Fail" + (f" on page {pages}" if pages else f". {failed[0]['reason']}")
        )
    if len(lines) > MOST_NAMED:
        lines[MOST_NAMED:] = [f"The audit failed for {len(lines) - MOST_NAMED:,} more conversions. See audit_pages."]
    return lines
