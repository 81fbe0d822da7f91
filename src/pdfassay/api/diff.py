"""What changed between two results folders."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from pdfassay.api.frames import File, read_table

COLUMNS = ["table", "document", "page", "item", "change", "old", "new"]


class Compared(NamedTuple):
    keys: list[str]
    verdict: str  # the column that describes a row which only one side has
    watched: list[str]
    item: str | None = None  # the key that is neither document nor page


COMPARED = {
    "documents": Compared(["document"], "status", ["status", "sha256", "pages", "page_count_ok"]),
    "pages": Compared(["document", "page"], "quality", ["fingerprint", "quality", "quarantined", "source"]),
    "anchors": Compared(["file", "id"], "status", ["status", "found_page", "handle"], "id"),
    "audit_pages": Compared(["converter", "document", "page"], "status", ["status"], "converter"),
}
CHANGE_NAMES = {"fingerprint": "text", "sha256": "file"}


def diff(old: File, new: File) -> pd.DataFrame:
    """One row for each change of a document, a page's text or verdict, an anchor or an audited page."""
    tables = {name: (read_table(old, name), read_table(new, name)) for name in COMPARED}
    # The pages of a document that came or went are not listed one by one.
    shared = set(tables["documents"][0]["document"]) & set(tables["documents"][1]["document"])
    rows = [
        row
        for name, sides in tables.items()
        for row in _changes(name, *sides)
        if name not in ("pages", "audit_pages") or row[1] in shared
    ]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"page": "Int64"})


def _changes(name: str, old: pd.DataFrame, new: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    compared = COMPARED[name]
    before, after = _by_key(old, compared), _by_key(new, compared)
    for key, row in (before | after).items():
        place = (name, row["document"], row.get("page"), row[compared.item] if compared.item else None)
        if key not in before:
            yield (*place, "added", None, row[compared.verdict])
        elif key not in after:
            yield (*place, "removed", row[compared.verdict], None)
        else:
            for column in compared.watched:
                values = before[key][column], row[column]
                if values[0] != values[1]:
                    yield (*place, CHANGE_NAMES.get(column, column), *(None if v is None else str(v) for v in values))


def _by_key(frame: pd.DataFrame, compared: Compared) -> dict[tuple[object, ...], dict[str, object]]:
    """Rows that share a key, such as anchors with one id, are paired in their order."""
    names = [name for name in dict.fromkeys(["document", "page", *compared.keys, *compared.watched]) if name in frame]
    values = frame[names].astype(object).where(frame[names].notna(), None)
    repeats = frame.groupby(compared.keys, dropna=False).cumcount()
    rows = (dict(zip(names, row, strict=True)) for row in values.itertuples(index=False))
    return {(*(row[key] for key in compared.keys), repeat): row for row, repeat in zip(rows, repeats, strict=True)}
