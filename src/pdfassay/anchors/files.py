"""Users' files of anchors: reading them, and writing their corrected copies."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from pdfassay.anchors.locators import parse_locator, parse_page
from pdfassay.anchors.records import Anchor, AnchorCheck, Citation
from pdfassay.errors import InputError
from pdfassay.inputs.sheets import RECORD_SUFFIXES, Row, cell_text, read_records, read_rows, rows_in
from pdfassay.runtime.spreadsheet import csv_bytes

MAX_FILE_MB = 200
# Several pages of text.
MAX_QUOTE_CHARACTERS = 20_000

_REQUIRED = ("document", "quote")
_OTHER_NAMES = {
    "id": "anchor_id anchor evidence_id question_id qid key",
    "document": "doc document_name document_id doc_id doc_name file filename file_name source_file pdf report source",
    "page": "pdf_page page_number page_no page_num pages pg p",
    "quote": "quotation quote_text exact_quote excerpt passage snippet evidence text",
    "handle": "search_handle",
}
_ALIASES = {alias: key for key, aliases in _OTHER_NAMES.items() for alias in aliases.split()}
_SEPARATOR_OF_NOTES = "; "


@dataclass(slots=True)
class _Citing:
    """A rubric's evidence record, and where in its locator the page of one of its quotes stands."""

    record: dict[str, Any]
    mention: tuple[int, int] | None


@dataclass(slots=True)
class AnchorFile:
    name: str  # relative to the anchors folder
    anchors: list[Anchor] = field(default_factory=list)
    # One for each anchor, from a table or from a rubric. A file that cannot be read has neither.
    rows: list[Row] = field(default_factory=list)
    citing: list[_Citing | None] = field(default_factory=list)
    rubric: list[object] = field(default_factory=list)


def read_anchor_file(path: Path, name: str) -> AnchorFile:
    """What cannot be understood, a record or the whole file, is an anchor with a `problem`."""
    file = AnchorFile(name)
    try:
        if path.is_file() and path.stat().st_size > MAX_FILE_MB << 20:
            raise InputError(f"{path.name} is larger than {MAX_FILE_MB} MB. Split it.")
        if path.is_file() and not path.stat().st_size:
            raise InputError(f"{path.name} is empty.")
        if path.suffix.lower() not in RECORD_SUFFIXES:
            file.rows = read_rows(path, _REQUIRED, _ALIASES, lenient=True)
        elif any(map(_has_evidence, _questions(values := read_records(path)))):
            file.rubric = values
            _read_rubric(file)
        else:
            file.rows = rows_in(values, _REQUIRED, _ALIASES)
    except InputError as error:
        file.anchors = [Anchor(name, name, problem=str(error))]
    file.anchors += [_table_anchor(row, name) for row in file.rows]
    return file


def corrected_copy(file: AnchorFile, checks: Sequence[AnchorCheck]) -> tuple[str, bytes] | None:
    """The name and content of the file with right pages and working handles. A rubric is JSON, a table CSV."""
    if not file.rubric and not file.rows:
        return None
    suffix = ".json" if file.rubric else ".csv"
    name = file.name if file.name.lower().endswith(suffix) else file.name + suffix
    return name, _corrected_rubric(file, checks) if file.rubric else _corrected_table(file, checks)


def _table_anchor(row: Row, name: str) -> Anchor:
    page, handle = row.cells.get("page", ""), row.cells.get("handle") or None
    citation = parse_page(page)
    anchor = Anchor(
        row.cells.get("id") or f"{name}, {row.where}",
        name,
        row.cells.get("document") or None,
        citation or Citation(),
        row.cells.get("quote") or handle,
        handle,
    )
    problem = row.problem or _problem(anchor) or (None if citation else f"“{page}” is no page number or range.")
    return replace(anchor, problem=f"{name}, {row.where}: {problem}") if problem else anchor


def _problem(anchor: Anchor) -> str | None:
    if not anchor.quote or not any(map(str.isalnum, anchor.quote)):
        return "It holds no quote."
    if len(anchor.quote) > MAX_QUOTE_CHARACTERS:
        return f"Its quote is longer than {MAX_QUOTE_CHARACTERS:,} characters."
    return None if anchor.document else "It names no document."


def _questions(values: list[object]) -> Iterator[object]:
    for value in values:
        listed = value.get("questions", [value]) if isinstance(value, dict) else value
        yield from listed if isinstance(listed, list) else [listed]


def _has_evidence(question: object) -> bool:
    evidence = question.get("evidence") if isinstance(question, dict) else None
    return isinstance(evidence, list) and any(isinstance(record, dict) and "locator" in record for record in evidence)


def _read_rubric(file: AnchorFile) -> None:
    """The second record of question Q1 is the anchor Q1.2. If it holds several quotes, they are Q1.2.1 and so on."""
    for number, question in enumerate(_questions(file.rubric), 1):
        fields = question if isinstance(question, dict) else {"evidence": [question]}
        evidence = fields.get("evidence") or []
        for position, record in enumerate(evidence if isinstance(evidence, list) else [evidence], 1):
            identifier = f"{cell_text(fields.get('id')) or number}.{position}"
            for anchor, citing in _rubric_anchors(record, Anchor(identifier, file.name)):
                file.anchors.append(anchor)
                file.citing.append(citing)


def _rubric_anchors(record: object, blank: Anchor) -> Iterator[tuple[Anchor, _Citing | None]]:
    if not isinstance(record, dict):
        yield replace(blank, problem=f"It is no evidence record: {cell_text(record)[:80]}"), None
        return
    source, locator, notes = (cell_text(record.get(key)) for key in ("source", "locator", "notes"))
    blank.document = source or None
    entries = parse_locator(locator, notes) if len(locator + notes) <= 2 * MAX_QUOTE_CHARACTERS else []
    if not entries:
        yield replace(blank, problem=f"No quote was found in the notes or in the locator “{locator[:200]}”."), None
    for number, entry in enumerate(entries, 1):
        identifier = f"{blank.id}.{number}" if len(entries) > 1 else blank.id
        anchor = replace(blank, id=identifier, citation=entry.citation, quote=entry.quote, handle=entry.handle)
        yield replace(anchor, problem=_problem(anchor)), _Citing(record, entry.mention)


def _right_page(check: AnchorCheck) -> str | None:
    """Only where the anchor should cite another page than it does."""
    return str(check.found_page) if check.found_page not in (None, check.page) else None


def _corrected_table(file: AnchorFile, checks: Sequence[AnchorCheck]) -> bytes:
    headers: dict[str, str] = {}
    for row in file.rows:
        headers = {**headers, **row.headers}
    headers = {key: header for key, header in headers.items() if header or any(r.cells.get(key) for r in file.rows)}
    headers |= {key: key for key in ("document", "page", "quote", "handle") if key not in headers}
    columns = {key: [row.cells.get(key, "") for row in file.rows] for key in headers}
    for index, check in enumerate(checks):
        columns["page"][index] = _right_page(check) or columns["page"][index]
        columns["handle"][index] = check.handle or columns["handle"][index]
        if file.rows[index].problem:
            # Its cells may be cut short, and must not verify once they stand in a well-formed file.
            columns["quote"][index] = ""
    # Headers are the user's text too, so they are written as a row, with its guard against formulas.
    table = pa.table({str(n): [headers[key], *cells] for n, (key, cells) in enumerate(columns.items())})
    return csv_bytes(table).partition(b"\n")[2]


def _corrected_rubric(file: AnchorFile, checks: Sequence[AnchorCheck]) -> bytes:
    """The schema allows no new key, so pages change in the locator and handles go into the notes."""
    by_record: dict[int, list[tuple[_Citing, AnchorCheck]]] = {}
    for citing, check in zip(file.citing, checks, strict=True):
        if citing and check.found_page:
            by_record.setdefault(id(citing.record), []).append((citing, check))
    for entries in by_record.values():
        _correct_record(entries[0][0].record, [(citing.mention, check) for citing, check in entries])
    content = json.dumps(
        file.rubric[0] if len(file.rubric) == 1 else file.rubric, ensure_ascii=False, indent=2, default=str
    )
    return content.encode(errors="replace") + b"\n"


def _correct_record(record: dict[str, Any], entries: list[tuple[tuple[int, int] | None, AnchorCheck]]) -> None:
    locator, notes = cell_text(record.get("locator")), cell_text(record.get("notes"))
    for mention in sorted({mention for mention, _ in entries if mention}, reverse=True):
        checks = [check for own, check in entries if own == mention]
        if any(map(_right_page, checks)):
            pages = sorted({check.found_page or 0 for check in checks})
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
