"""Users' text files and tables, as they save them."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from pdfassay.errors import InputError

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".yaml", ".yml")
SEPARATORS = ",;\t|"


@dataclass(slots=True)
class Row:
    where: str  # such as "line 4", for messages
    cells: dict[str, str]  # by column_key


def read_text(path: Path) -> str:
    """UTF-8, with or without a byte-order mark, and any kind of line end."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


def column_key(header: object) -> str:
    """`Page No.` and `page_no` name the same column."""
    return re.sub(r"[\W_]+", "_", str(header).casefold()).strip("_")


def read_rows(path: Path, required: Collection[str]) -> list[Row]:
    """The rows below the first header that has every required column. Empty rows are passed over."""
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl", ".yaml", ".yml"):
        return [_row(f"record {number}", record.items()) for number, record in enumerate(_records(path), 1)]
    for grid in _workbook(path) if suffix == ".xlsx" else _delimited(path):
        for index, header in enumerate(grid):
            if set(required) <= set(map(column_key, header)):
                below = enumerate(grid[index + 1 :], index + 2)
                rows = [_row(f"row {number}", zip(header, cells, strict=False)) for number, cells in below]
                return [row for row in rows if any(row.cells.values())]
    raise InputError(f"{path.name} has no header with the columns {', '.join(required)}.")


def _row(where: str, cells: Iterable[tuple[object, object]]) -> Row:
    return Row(where, {column_key(name): _cell_text(value) for name, value in cells})


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()


def _delimited(path: Path) -> Iterator[list[list[object]]]:
    text = read_text(path)
    for separator in SEPARATORS:
        try:
            yield [list(row) for row in csv.reader(io.StringIO(text), delimiter=separator)]
        except csv.Error as error:
            raise InputError(f"{path.name} cannot be read as a table: {error}.") from None


def _workbook(path: Path) -> Iterator[list[list[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_path(path)
        for name in workbook.sheet_names:
            yield [list(row) for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)]
    except (CalamineError, OSError) as error:
        raise InputError(f"{path.name} cannot be read as a workbook: {error}.") from None


def _records(path: Path) -> list[Mapping[object, object]]:
    text, suffix = read_text(path), path.suffix.lower()
    try:
        if suffix == ".jsonl":
            records = [json.loads(line) for line in text.split("\n") if line.strip()]
        else:
            records = json.loads(text) if suffix == ".json" else yaml.load(text, yaml.BaseLoader) or []
    except (ValueError, yaml.YAMLError) as error:
        raise InputError(f"{path.name} does not parse: {error}") from None
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError(f"{path.name} must hold a list of records.")
    return records
