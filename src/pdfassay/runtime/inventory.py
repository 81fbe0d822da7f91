"""Every document that a results folder has ever held, and the text of those that it no longer serves."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from pdfassay.runtime.documents import Kind
from pdfassay.runtime.files import remove, write_atomically
from pdfassay.runtime.results import Results, text_file


class Entry(NamedTuple):
    """A document as the last finished run left it."""

    sha256: str | None  # the last that could be computed
    kind: Kind
    state: Literal["served", "unreadable", "gone"]


class Inventory(NamedTuple):
    data: str | None  # the data folder of the last finished run, where that is known
    documents: dict[str, Entry]


def known_checksums(results: Results) -> dict[str, str]:
    """The sha256 of every document that a finished run has seen, by name. Former names are included."""
    return {name: entry.sha256 for name, entry in read_inventory(results).documents.items() if entry.sha256}


def read_inventory(results: Results) -> Inventory:
    """Where the record is missing or damaged, the published table of documents stands in for it."""
    return _recorded(results) or Inventory(None, _published(results))


def seed_inventory(results: Results) -> None:
    """Write the record if it is missing, before a run replaces the table that stands in for it."""
    if _recorded(results) is None:
        _write(results, read_inventory(results))


def update_inventory(results: Results, data: Path) -> Inventory:
    """Take in the table of documents that was just published, and leave under text/ only what it calls served."""
    earlier = read_inventory(results).documents
    documents = {name: entry._replace(state="gone") for name, entry in earlier.items()}
    for name, entry in _published(results).items():
        documents[name] = entry if entry.sha256 else entry._replace(sha256=earlier.get(name, entry).sha256)
    for name, entry in documents.items():
        if entry.state != "served" and earlier.get(name, entry).state == "served":
            withdraw(results, text_file(name))
    served = {entry.sha256 for entry in documents.values() if entry.state == "served"}
    for name in withdrawn(results, documents):
        # It is served again, under this name or a new one.
        if documents[name].state != "unreadable" and documents[name].sha256 in served:
            remove(results.withdrawn / text_file(name))
    inventory = Inventory(str(data.resolve()), documents)
    _write(results, inventory)
    return inventory


def withdraw(results: Results, name: str) -> None:
    """Move a file out of the current results into withdrawn/. `name` is relative to the results folder."""
    path, kept = results.root / name, results.withdrawn / name
    if path.is_file():
        write_atomically(kept, path.read_bytes(), results.scratch)
        remove(path)


def withdrawn(results: Results, documents: Iterable[str]) -> list[str]:
    """Those of the documents whose earlier text lies in withdrawn/."""
    files = {path.relative_to(results.withdrawn).as_posix() for path in results.withdrawn.rglob("*.txt")}
    return [name for name in documents if text_file(name) in files] if files else []


def read_hashes(path: Path) -> dict[str, str]:
    """A JSON file of digests by name, such as one of `Results.hashes`. A missing or damaged file is an empty one."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _recorded(results: Results) -> Inventory | None:
    try:
        data, documents = json.loads(results.inventory.read_bytes())
        return Inventory(data, {name: Entry(*entry) for name, entry in documents.items()})
    except (OSError, ValueError, TypeError, AttributeError):
        return None


def _write(results: Results, inventory: Inventory) -> None:
    write_atomically(results.inventory, json.dumps(inventory).encode(), results.scratch)


def _published(results: Results) -> dict[str, Entry]:
    if not results.table("documents").is_file():
        return {}
    # Imported here, since Snakemake's start-up seldom needs Arrow and would take a fifth longer with it.
    import pyarrow as pa

    from pdfassay.runtime.parquet import read_table

    try:
        rows = read_table(results.table("documents"), ["document", "sha256", "kind", "pages"]).to_pylist()
        return {
            row["document"]: Entry(row["sha256"], row["kind"], "served" if row["pages"] else "unreadable")
            for row in rows
        }
    except (OSError, KeyError, pa.ArrowException):
        return {}
