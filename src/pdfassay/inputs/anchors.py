"""Reading users' files of anchors: tables, and Groundtruth rubrics."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pdfassay.errors import InputError
from pdfassay.inputs.locators import Citation, parse_locator
from pdfassay.inputs.page_columns import Kind, PossiblePage, columns, number_columns, row_pages
from pdfassay.inputs.sheets import RECORD_SUFFIXES, Row, cell_text, read_records, read_rows, record_row, rows_in

MAX_FILE_MB = 200
# Several pages of text.
MAX_QUOTE_CHARACTERS = 20_000

_REQUIRED = ("document", "quote")
_OTHER_NAMES = {
    "id": "anchor_id anchor evidence_id question_id qid key",
    "document": "doc document_name document_id doc_id doc_name file filename file_name source_file pdf report source",
    "quote": "quotation quote_text exact_quote excerpt passage snippet evidence text",
    "handle": "search_handle",
    "row": "row_label row_name row_heading row_header row_title table_row cell_row",
    "column": "col column_heading column_label column_name column_header column_title col_heading col_label col_name "
    "col_header table_column table_col cell_column",
}
_ALIASES = {alias: key for key, aliases in _OTHER_NAMES.items() for alias in aliases.split()}


@dataclass(slots=True)
class Anchor:
    """An anchor as its author gave it."""

    id: str
    file: str  # relative to the anchors folder
    document: str | None = None
    citation: Citation = field(default_factory=Citation)
    quote: str | None = None
    handle: str | None = None
    problem: str | None = None  # why the record cannot be understood
    row: str | None = None  # for a value in a table, the label of its row and the heading of its column
    column: str | None = None
    possible_pages: list[PossiblePage] = field(default_factory=list)


@dataclass(slots=True)
class RubricEntry:
    """A rubric's evidence record, and where in its locator the page of one of its quotes stands."""

    record: dict[str, Any]
    mention: tuple[int, int] | None


@dataclass(slots=True)
class AnchorFile:
    name: str  # relative to the anchors folder
    anchors: list[Anchor] = field(default_factory=list)
    # One for each anchor, from a table or from a rubric. A file that cannot be read has neither.
    rows: list[Row] = field(default_factory=list)
    entries: list[RubricEntry | None] = field(default_factory=list)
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
    file.anchors += _table_anchors(file.rows, name)
    return file


def anchors_from_records(records: Iterable[object], defaults: Mapping[str, object], first: int = 1) -> list[Anchor]:
    """One anchor for each quote or record that a program gives, numbered from `first`. It need name no document."""
    rows = [
        record_row(f"record {number}", {"quote": record} if isinstance(record, str) else record, _REQUIRED, _ALIASES)
        for number, record in enumerate(records, first)
    ]
    for number, row in enumerate(rows, first):
        has_page = any(row.cells[key] for kind in (Kind.PAGE, Kind.PRINTED) for key in columns(row, kind))
        for key, value in {"id": number, **defaults}.items():
            if value is not None and not row.cells.get(key) and not (key == "page" and has_page):
                row.cells[key], row.headers[key] = cell_text(value), key
    return list(_table_anchors(rows, ""))


def _table_anchors(rows: Sequence[Row], name: str) -> Iterator[Anchor]:
    """`name` is that of the file, if there is one."""
    numbers = number_columns(rows)
    for row in rows:
        handle, quote = row.cells.get("handle") or None, row.cells.get("quote")
        anchor = Anchor(row.cells.get("id") or f"{name}, {row.where}", name, row.cells.get("document") or None)
        anchor.quote, anchor.handle = quote or handle, handle
        anchor.row, anchor.column = row.cells.get("row") or None, row.cells.get("column") or None
        problem = row.problem or _problem(anchor)
        try:
            anchor.citation, anchor.possible_pages = row_pages(row, numbers)
        except InputError as error:
            problem = problem or str(error)
        anchor.problem = f"{name}, {row.where}: {problem}" if name and problem else problem
        yield anchor


def _problem(anchor: Anchor) -> str | None:
    if not anchor.quote or not any(map(str.isalnum, anchor.quote)):
        return "It holds no quote."
    if len(anchor.quote) > MAX_QUOTE_CHARACTERS:
        return f"Its quote is longer than {MAX_QUOTE_CHARACTERS:,} characters."
    return None if anchor.document or not anchor.file else "It names no document."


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
            for anchor, entry in _rubric_anchors(record, Anchor(identifier, file.name)):
                file.anchors.append(anchor)
                file.entries.append(entry)


def _rubric_anchors(record: object, blank: Anchor) -> Iterator[tuple[Anchor, RubricEntry | None]]:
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
        yield replace(anchor, problem=_problem(anchor)), RubricEntry(record, entry.mention)
