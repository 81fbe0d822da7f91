"""Users' text files and tables, as they save them."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pdfassay.errors import InputError
from pdfassay.inputs.yaml_text import load_yaml

RECORD_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".yml")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, *RECORD_SUFFIXES)
SEPARATORS = ",;\t|"
# Titles and notes above a header take a few rows.
HEADER_WITHIN_ROWS = 100
# The apostrophe that our own CSV files put before a would-be formula.
FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@])")

Aliases = Mapping[str, str]  # other names of columns, the most wanted first


@dataclass(slots=True)
class Row:
    where: str  # such as "row 4", for messages
    cells: dict[str, str]  # by column_key
    headers: dict[str, str] = field(default_factory=dict)  # each key as the file spells it
    problem: str | None = None  # why the cells cannot be trusted
    not_text: set[str] = field(default_factory=set)  # the keys of numbers, dates and the like, whose spelling is lost


def read_text(path: Path) -> str:
    """UTF-8, with or without a byte-order mark, and any kind of line end."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


@lru_cache(maxsize=1024)
def column_key(header: str) -> str:
    """`Page No.`, `pageNo` and `page_no` name the same column."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", header).casefold()).strip("_")


def read_rows(
    path: Path, required: Collection[str], aliases: Aliases | None = None, lenient: bool = False
) -> list[Row]:
    """The rows below a header that has every required column, on every sheet. Empty rows are passed over.

    A malformed row is an InputError or, if `lenient`, a row with a `problem`.
    """
    suffix, aliases = path.suffix.lower(), aliases or {}
    if suffix in RECORD_SUFFIXES:
        rows = rows_in(read_records(path), required, aliases)
    else:
        read = _workbook_rows if suffix in WORKBOOK_SUFFIXES else _delimited_rows
        found = read(path, required, aliases)
        if found is None:
            raise InputError(f"{path.name} has no header with the columns {', '.join(required)}.")
        rows = found
    for row in rows:
        if row.problem and not lenient:
            raise InputError(f"{path.name}, {row.where}: {row.problem}")
    return rows


def read_records(path: Path) -> list[object]:
    """The values in a JSON, JSONL or YAML file. A line of JSONL that does not parse is there as its ValueError."""
    text, suffix = _unfenced(path), path.suffix.lower()
    try:
        return load_yaml(text) if suffix in (".yaml", ".yml") else [json.loads(text)] if text.strip() else []
    except ValueError as error:
        if suffix in (".jsonl", ".ndjson") or _is_one_record_a_line(text, error):
            return [json_line(line) for line in text.split("\n") if line.strip()]
        raise InputError(f"{path.name} does not parse: {error}.{_json_hint(text, error)}") from None
    except RecursionError:
        raise InputError(f"{path.name} is nested too deeply.") from None


def rows_in(values: Iterable[object], required: Collection[str], aliases: Aliases) -> list[Row]:
    """Rows from what `read_records` gave."""
    records = enumerate((record for value in values for record in _records_in(value, required, aliases)), 1)
    return [record_row(f"record {n}", record, required, aliases) for n, record in records if record or record == {}]


def record_row(where: str, record: object, required: Collection[str], aliases: Aliases) -> Row:
    if isinstance(record, Mapping):
        fields = _flattened(record, {*required, *aliases})
        return _row(where, _keys(list(fields), aliases), list(fields.values()))
    if isinstance(record, ValueError):
        return Row(where, {}, problem=f"It is not valid JSON: {record}.")
    return Row(where, {}, problem=f"It has no named fields: {cell_text(record)[:80]}")


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | dict):
        # One level only: YAML's aliases can make a small file stand for a vast structure.
        items = value.values() if isinstance(value, dict) else value
        return ", ".join("…" if isinstance(item, list | dict) else cell_text(item) for item in items)
    return "" if value is None else encodable(str(value)).strip()


def encodable(text: str) -> str:
    """JSON can escape half of a surrogate pair, which UTF-8 cannot hold."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _unfenced(path: Path) -> str:
    """Without the code fence that a table pasted from a chat keeps. Line numbers stay."""
    text = read_text(path)
    return re.sub(r"```\w*", "", text, count=1).rstrip().removesuffix("```") if text.lstrip()[:3] == "```" else text


def _is_one_record_a_line(text: str, error: ValueError) -> bool:
    return isinstance(error, json.JSONDecodeError) and error.msg == "Extra data" and text.lstrip()[:2] == '{"'


def _json_hint(text: str, error: ValueError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return ""
    if text.startswith(("#", "//", "/*"), error.pos):
        return " JSON has no comments."
    return (
        " Remove the comma before it."
        if text.startswith(("]", "}"), error.pos) and text[: error.pos].rstrip().endswith(",")
        else ""
    )


def json_line(line: str) -> object:
    """The value on a line of JSONL, or else its ValueError."""
    try:
        return json.loads(line.rstrip().removesuffix(","))
    except ValueError as error:
        return ValueError(f"{error.msg} at column {error.colno}") if isinstance(error, json.JSONDecodeError) else error
    except RecursionError:
        return ValueError("nested too deeply")


def _records_in(value: object, required: Collection[str], aliases: Aliases) -> Sequence[object]:
    """A list of records, one record, lists under a key, records by their id, or a table by columns."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    nested = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    if set(required) <= _keys(list(map(str, nested)), aliases).keys() and len(nested) == len(value):
        columns = {key: item if isinstance(item, dict) else dict(enumerate(item)) for key, item in nested.items()}
        indexes = dict.fromkeys(index for column in columns.values() for index in column)
        return [{key: column.get(index) for key, column in columns.items()} for index in indexes]
    if set(required) <= _keys(list(map(str, value)), aliases).keys():
        return [value]
    lists = [item for item in nested.values() if isinstance(item, list) and any(isinstance(r, dict) for r in item)]
    if lists:
        return [record for records in lists for record in records]
    return [{"id": key, **item} for key, item in nested.items() if isinstance(item, dict)] or [value]


def _flattened(record: Mapping[object, object], wanted: Collection[str]) -> dict[str, object]:
    """A record with the fields of its inner records beside its own, as `metadata.page`."""
    fields: dict[str, object] = {}
    for name, value in record.items():
        if isinstance(value, dict) and value and column_key(str(name)) not in wanted:
            fields |= {f"{name}.{inner}": item for inner, item in value.items()}
        else:
            fields[str(name)] = value
    return fields


def _keys(headers: Sequence[str], aliases: Aliases) -> dict[str, str]:
    """A distinct key for each column, in order, with its header."""
    keys = [column_key(header) for header in headers]
    for alias, key in aliases.items():
        if alias in keys and key not in keys:
            keys[keys.index(alias)] = key
    return {
        key if key and key not in keys[:index] else f"{key}#{index + 1}": cell_text(header)
        for index, (key, header) in enumerate(zip(keys, headers, strict=True))
    }


def _row(where: str, headers: dict[str, str], values: Sequence[object]) -> Row:
    texts = [cell_text(value) for value in values]
    not_text = {key for key, value in zip(headers, values, strict=False) if not isinstance(value, str | None)}
    return Row(where, dict(zip(headers, texts + [""] * len(headers), strict=False)), headers, not_text=not_text)


def _header(
    grid: Iterable[Sequence[object]], required: Collection[str], aliases: Aliases
) -> tuple[int, dict[str, str]] | None:
    for index, cells in zip(range(HEADER_WITHIN_ROWS), grid, strict=False):
        headers = _keys([cell_text(cell) for cell in cells], aliases)
        if set(required) <= headers.keys():
            return index, headers
    return None


def _holds_data(row: Row) -> bool:
    """Not empty, and not the header again, as where tables were pasted together."""
    return bool(row.problem) or (any(row.cells.values()) and row.cells != row.headers)


def _delimited_rows(path: Path, required: Collection[str], aliases: Aliases) -> list[Row] | None:
    lines = io.StringIO(_unfenced(path)).readlines()
    for separator in SEPARATORS:
        top = (cells for _, cells, _ in _split(lines[:HEADER_WITHIN_ROWS], separator))
        if header := _header(top, required, aliases):
            index, headers = header
            # Padding at the end of the header names no column.
            width = max(position for position, name in enumerate(headers.values(), 1) if name)
            rows = []
            for line, cells, problem in list(_split(lines, separator, width))[index + 1 :]:
                row = _row(f"line {line}", headers, [FORMULA_GUARD.sub("", cell) for cell in cells])
                if any(map(str.strip, cells[width:])):
                    problem = f"It has more cells than the header. Put quotation marks around text with {separator!r}."
                row.problem = problem
                rows.append(row)
            return list(filter(_holds_data, rows))
    return None if any(map(str.strip, lines)) else []


def _split(lines: list[str], separator: str, width: int = 0) -> Iterator[tuple[int, list[str], str | None]]:
    """Each record with its line. A stray quotation mark costs its own line, and swallows no other."""
    at = 0
    while at < len(lines):
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            yield at + 1, next(reader), None
            at += reader.line_num
        except csv.Error:
            # Typed by hand: a space after a closing mark, or text that merely opens with a quoted word.
            tidy = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', lines[at])
            if tidy != lines[at] and (again := next(_split([tidy], separator, width)))[2] is None:
                yield at + 1, again[1], None
            else:
                cells = lines[at].rstrip("\n").split(separator)
                balanced = len(cells) == width and not any(cell.count('"') % 2 for cell in cells)
                yield at + 1, cells, None if balanced else "A quotation mark is not closed, or not doubled."
            at += 1


def _workbook_rows(path: Path, required: Collection[str], aliases: Aliases) -> list[Row] | None:
    rows: list[Row] | None = None
    for name, grid in read_sheets(path):
        if header := _header(grid, required, aliases):
            index, headers = header
            below = enumerate(grid[index + 1 :], index + 2)
            found = (_row(f"sheet {name}, row {number}", headers, cells) for number, cells in below)
            rows = [*(rows or []), *filter(_holds_data, found)]
    return rows


def read_sheets(path: Path) -> Iterator[tuple[str, list[list[object]]]]:
    """Each sheet of a workbook, with its name."""
    from python_calamine import CalamineError, CalamineWorkbook

    knows_merges = path.suffix.lower() != ".ods"
    try:
        workbook = CalamineWorkbook.from_path(path)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=knows_merges)
            grid: list[list[object]] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
            # A cell merged down a column holds for each of its rows.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if knows_merges else []:
                for row in grid[top + 1 : bottom + 1]:
                    row[left : left + 1] = grid[top][left : left + 1]
            yield name, grid
    except (CalamineError, OSError) as error:
        raise InputError(f"{path.name} cannot be read as a workbook: {error}.") from None
