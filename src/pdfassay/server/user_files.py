"""Changing the user's reviews and corrections files, so that everything else in them stays as it was."""

import csv
import io
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pdfassay.errors import InputError
from pdfassay.inputs.reviews import page_rows, table_files
from pdfassay.inputs.sheets import FORMULA_GUARD, HEADER_WITHIN_ROWS, SEPARATORS, column_key
from pdfassay.runtime.files import PARTIAL_PREFIX, replacing

Cells = dict[str, str]  # by column_key
# A row as it was, or None for a new one, and as it is now.
RowChange = tuple[Cells | None, Cells]

# The formats that can be written back as they were, with the separator of a new file.
WRITABLE = {".csv": ",", ".tsv": "\t"}
BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True, slots=True)
class Change:
    """What was done to one file, and all that it takes to undo that."""

    path: Path
    before: bytes | None  # None where there was no file
    after: bytes
    rows: Sequence[RowChange] = ()

    def undo(self) -> None:
        """Where the user has edited the file since, only the rows of this change are put back."""
        now = _content(self.path)
        if now == self.after:
            _swap(self.path, now, self.before)
            return
        sheet = Sheet.parse(self.path, now, list(self.rows[0][1])) if self.rows and now else None
        if sheet is None or not all(sheet.revert(*change) for change in self.rows):
            raise InputError(f"What was saved in {self.path.name} has been edited since, and is left as it is.")
        _swap(self.path, now, sheet.content())


@dataclass(slots=True)
class Record:
    values: list[str]
    text: str | None = None  # as the file has it, until it is changed


@dataclass(slots=True)
class Sheet:
    """A delimited file, record by record."""

    path: Path
    records: list[Record]
    header: int  # its place among the records
    separator: str
    line_end: str
    mark: str
    changes: list[RowChange] = field(default_factory=list)

    @classmethod
    def parse(cls, path: Path, content: bytes | None, columns: Sequence[str]) -> "Sheet | None":
        """None if it has no header that this could write under."""
        text = (content or b"").decode(errors="replace")
        if not text.removeprefix(BYTE_ORDER_MARK).strip():
            # Without the mark, Excel reads UTF-8 as something else.
            return cls(path, [Record([*columns, "note"])], 0, WRITABLE[path.suffix.lower()], "\n", BYTE_ORDER_MARK)
        if text.encode() != content:
            return None
        mark, line_end = BYTE_ORDER_MARK * text.startswith(BYTE_ORDER_MARK), re.search(r"\r\n?|\n", text)
        for separator in SEPARATORS:
            records = list(_records(text.removeprefix(mark), separator))
            for index, record in enumerate(records[:HEADER_WITHIN_ROWS]):
                if {"document", "page"} <= set(map(column_key, record.values)):
                    return cls(path, records, index, separator, line_end[0] if line_end else "\n", mark)
        return None

    def rows(self) -> list[tuple[Record, Cells]]:
        """The records under the header, each with its cells as a run reads them."""
        keys, found = self._keys(), []
        for record in self.records[self.header + 1 :]:
            values = [FORMULA_GUARD.sub("", re.sub(r"\r\n?", "\n", value)).strip() for value in record.values]
            if any(values) and record.values != self.records[self.header].values:
                # Of two columns with one name, the first counts.
                found.append((record, dict(reversed(list(zip(keys, values + [""] * len(keys), strict=False))))))
        return found

    def append(self, cells: Cells) -> None:
        self.records.append(Record([]))
        self._fill(self.records[-1], cells)
        self.changes.append((None, cells))

    def update(self, record: Record, old: Cells, new: Cells) -> None:
        self._fill(record, {key: value for key, value in new.items() if value != old.get(key)})
        self.changes.append(({key: old.get(key, "") for key in new}, new))

    def revert(self, old: Cells | None, new: Cells) -> bool:
        """Whether the row was still there."""
        for record, cells in reversed(self.rows()):
            if all(cells.get(key, "") == value for key, value in new.items()):
                if old is None:
                    self.records = [other for other in self.records if other is not record]
                else:
                    self._fill(record, old)
                return True
        return False

    def content(self) -> bytes:
        lines = (record.text or self.separator.join(map(self._quoted, record.values)) for record in self.records)
        return (
            self.mark + "".join(line if line.endswith(("\n", "\r")) else line + self.line_end for line in lines)
        ).encode()

    def _keys(self) -> list[str]:
        return list(map(column_key, self.records[self.header].values))

    def _fill(self, record: Record, cells: Cells) -> None:
        if missing := [key for key, value in cells.items() if value and key not in self._keys()]:
            self.records[self.header] = Record([*self.records[self.header].values, *missing])
        keys = self._keys()
        record.values, record.text = record.values + [""] * (len(keys) - len(record.values)), None
        for key in cells.keys() & keys:
            record.values[keys.index(key)] = _guarded(cells[key])

    def _quoted(self, value: str) -> str:
        is_plain = value == value.strip() and not re.search(f'["\r\n{re.escape(self.separator)}]', value)
        return value if is_plain else '"' + value.replace('"', '""') + '"'


def typed_folder(data: Path) -> Path:
    return next((path for path in data.iterdir() if path.name.lower() == "corrections"), data / "corrections")


def typed_files(data: Path) -> list[Path]:
    """The whole pages, without what editors and an unfinished write leave beside them."""
    paths = typed_folder(data).rglob("*")
    return sorted(path for path in paths if path.is_file() and not re.search(r"^[.~]|~$", path.name))


def decision_files(data: Path) -> list[Path]:
    return [*table_files(data, "reviews"), *table_files(data, "corrections"), *typed_files(data)]


def remove_unfinished(data: Path) -> None:
    """Delete what a server that was killed in mid-write left beside the user's files."""
    for path in [*data.glob(f"{PARTIAL_PREFIX}*"), *typed_folder(data).rglob(f"{PARTIAL_PREFIX}*")]:
        path.unlink(missing_ok=True)


def edit_table(data: Path, name: str, columns: Sequence[str], edit: Callable[[Sheet], None]) -> Change:
    """Edit the first file of the table that can be written back faithfully, or else a new one beside the others."""
    present = table_files(data, name)
    taken = {path.suffix.lower() for path in present}
    for path in [*present, *(data / f"{name}{suffix}" for suffix in WRITABLE if suffix not in taken)]:
        if path.suffix.lower() in WRITABLE and (sheet := Sheet.parse(path, before := _content(path), columns)):
            edit(sheet)
            if _reads_back(sheet, columns):
                _swap(path, before, after := sheet.content())
                return Change(path, before, after, sheet.changes)
    raise InputError(f"No {name} file in {data} can be written without changing its other rows. Save it as plain CSV.")


def write_file(path: Path, content: bytes) -> Change:
    _swap(path, before := _content(path), content)
    return Change(path, before, content)


def _records(text: str, separator: str) -> Iterator[Record]:
    lines = io.StringIO(text, newline="").readlines()
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for values in reader:
            yield Record(values, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        yield Record([], "".join(lines[start:]))


def _guarded(value: str) -> str:
    """A spreadsheet must not run it, and a run must not take its own apostrophe for that guard."""
    if FORMULA_GUARD.match(value):
        return f" {value}"
    return f"'{value}" if FORMULA_GUARD.match(f"'{value}") else value


def _reads_back(sheet: Sheet, columns: Sequence[str]) -> bool:
    """Whether a run would read the rows that the sheet is meant to have."""
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, sheet.path.name)).write_bytes(sheet.content())
        try:
            read = [row.cells for _, _, row, _ in page_rows(copy, ())]
        except InputError:
            return False

    def values(rows: Sequence[Cells]) -> list[list[str]]:
        return [[cells.get(column, "") for column in columns] for cells in rows]

    written = values([new for _, new in sheet.changes])
    return values(read) == values([cells for _, cells in sheet.rows()]) and all(map(values(read).__contains__, written))


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _swap(path: Path, expected: bytes | None, content: bytes | None) -> None:
    """Replace a file in one step, keeping its permissions and any link to it. None stands for no file."""
    target = path.resolve()
    if content is None:
        target.unlink()
        return
    with replacing(target) as partial:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Results can be made again after a power cut, and decisions cannot.
        if _content(target) != expected:
            raise InputError(f"{path.name} was changed at the same moment. Try again.")
        if expected is not None:
            shutil.copymode(target, partial)
