"""A copy of a user's file of anchors, with the right pages and working handles."""

import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from pdfassay.anchors.records import AnchorCheck
from pdfassay.inputs.anchors import AnchorFile, RubricEntry
from pdfassay.inputs.page_columns import Kind, columns
from pdfassay.inputs.sheets import cell_text
from pdfassay.runtime.spreadsheet import csv_bytes
from pdfassay.text.terminal import plain_json

_SEPARATOR_OF_NOTES = "; "


def corrected_copy(file: AnchorFile, checks: Sequence[AnchorCheck]) -> tuple[str, bytes] | None:
    """The name and content of the file with right pages and working handles. A rubric is JSON, a table CSV."""
    if not file.rubric and not file.rows:
        return None
    suffix = ".json" if file.rubric else ".csv"
    name = file.name if file.name.lower().endswith(suffix) else file.name + suffix
    return name, _corrected_rubric(file, checks) if file.rubric else _corrected_table(file, checks)


def _right_page(check: AnchorCheck) -> str | None:
    """Only where the anchor should cite another page than it does.

    A quarantined page's text may hold a quote by chance, or lack one that is printed there, so it moves nothing.
    """
    is_sure = check.status != "quarantined" and not check.cited_page_quarantined
    return str(check.found_page) if is_sure and check.found_page not in (None, check.page) else None


def _corrected_table(file: AnchorFile, checks: Sequence[AnchorCheck]) -> bytes:
    headers: dict[str, str] = {}
    for row in file.rows:
        headers = {**headers, **row.headers}
    headers = {key: header for key, header in headers.items() if header or any(r.cells.get(key) for r in file.rows)}
    rows = [dict(row.cells) for row in file.rows]
    for cells, row, anchor, check in zip(rows, file.rows, file.anchors, checks, strict=True):
        page_keys = columns(row, Kind.PAGE)
        if page := _right_page(check):
            cells |= dict.fromkeys(page_keys or ["page"], page)
            cells |= dict.fromkeys(columns(row, Kind.LAST), str(check.last_page))
        elif not page_keys:
            # Left empty, the new column would hide from the next run the column that may hold the page.
            doubted = anchor.possible_pages[0].citation.first if anchor.possible_pages else None
            cells["page"] = str(check.page or doubted or "")
        cells["handle"] = check.handle or cells.get("handle", "")
        if row.problem:
            # Its cells may be cut short, and must not verify once they stand in a well-formed file.
            cells["quote"] = ""
    headers |= {key: key for key in ("document", "quote") if key not in headers}
    headers |= {key: key for cells in rows for key in cells if key in ("page", "handle") and key not in headers}
    # Headers are the user's text too, so they are written as a row, with its guard against formulas.
    table = pa.table({key: [header, *(cells.get(key, "") for cells in rows)] for key, header in headers.items()})
    return csv_bytes(table, header=False)


def _corrected_rubric(file: AnchorFile, checks: Sequence[AnchorCheck]) -> bytes:
    """The schema allows no new key, so pages change in the locator and handles go into the notes."""
    by_record: dict[int, list[tuple[RubricEntry, AnchorCheck]]] = {}
    for entry, check in zip(file.entries, checks, strict=True):
        if entry and check.found_page:
            by_record.setdefault(id(entry.record), []).append((entry, check))
    for entries in by_record.values():
        _correct_record(entries[0][0].record, [(entry.mention, check) for entry, check in entries])
    content = json.dumps(
        file.rubric[0] if len(file.rubric) == 1 else file.rubric, ensure_ascii=False, indent=2, default=str
    )
    return plain_json(content).encode() + b"\n"


def _correct_record(record: dict[str, Any], entries: list[tuple[tuple[int, int] | None, AnchorCheck]]) -> None:
    locator, notes = cell_text(record.get("locator")), cell_text(record.get("notes"))
    for mention in sorted({mention for mention, _ in entries if mention}, reverse=True):
        checks = [check for own, check in entries if own == mention]
        if any(map(_right_page, checks)):
            pages = sorted({int(_right_page(check) or check.page or 0) for check in checks})
            cited = f"{pages[0]}-{pages[-1]}" if len(pages) > 1 else str(pages[0])
            record["locator"] = locator = locator[: mention[0]] + cited + locator[mention[1] :]
    if entries[0][0] is None and (page := _right_page(entries[0][1])):
        record["locator"] = f"=== page {page} === {locator}".rstrip()
    for _, check in entries:
        if check.handle and not check.given_handle_ok:
            if check.given_handle and check.given_handle in notes and check.given_handle not in (check.quote or ""):
                notes = notes.replace(check.given_handle, check.handle)
            else:
                notes = f"{notes}{_SEPARATOR_OF_NOTES if notes else ''}search handle: “{check.handle}”"
            record["notes"] = notes
