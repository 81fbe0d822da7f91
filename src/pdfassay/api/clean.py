"""Freeing what a results folder keeps for documents that have left its corpus."""

import re
import shutil
from contextlib import nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pdfassay.errors import InputError
from pdfassay.runtime.files import remove
from pdfassay.runtime.inventory import read_hashes, read_inventory, withdrawn
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import Results, text_file

SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True, slots=True)
class Leftover:
    document: str | None  # None for the readings of a file's former content
    path: str  # a folder of cached readings or a withdrawn text, relative to the results folder
    bytes: int


def clean(results: str | PathLike[str], *, delete: bool = False) -> list[Leftover]:
    """List the cached readings and withdrawn texts that the corpus no longer needs. With `delete`, remove them.

    Those of a document that is still in the corpus stay, even while it cannot be read.
    """
    folder = Results(Path(results))
    if not folder.inventory.exists() and not folder.table("documents").exists():
        raise InputError(f"{results} is not the results folder of a finished run.")
    with lock_results(folder) if delete else nullcontext():
        leftovers = _leftovers(folder)
        for path in [folder.root / leftover.path for leftover in leftovers] if delete else []:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                remove(path)
    return leftovers


def _leftovers(results: Results) -> list[Leftover]:
    documents = read_inventory(results).documents
    if not documents:
        return []  # Without a record of the corpus, nothing is known to have left it.
    needed = {entry.sha256 for entry in documents.values() if entry.state != "gone"}
    # A run that was stopped has read files that the inventory does not list yet.
    needed.update(*(read_hashes(path).values() for path in results.all_hashes()))
    names = {entry.sha256: name for name, entry in documents.items()}
    leftovers = [
        Leftover(names.get(folder.name), results.name_of(folder), sum(file.stat().st_size for file in folder.iterdir()))
        for folder in sorted(results.cache.glob("*"))
        if SHA256.fullmatch(folder.name) and folder.name not in needed
    ]
    for name in withdrawn(results, (name for name, entry in documents.items() if entry.state == "gone")):
        path = results.withdrawn / text_file(name)
        leftovers.append(Leftover(name, results.name_of(path), path.stat().st_size))
    return leftovers
