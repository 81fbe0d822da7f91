"""Finding the input files and naming the documents. File names never enter Snakemake's graph."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pdfassay.errors import InputError, SettingsError
from pdfassay.runtime.documents import Kind

INPUT_FOLDERS = ("pdfs", "texts", "anchors", "markdown", "wordlists", "corrections")
TEXT_KINDS: dict[str, Kind] = {"txt": "text", "json": "chunks", "jsonl": "chunks"}
# What file systems allow in one name, less the extension that the served text gets.
NAME_BYTES = 251


class InputFile(NamedTuple):
    """A file as it was when the run began. A link to nothing has the size -1."""

    path: str  # relative to the data folder, with "/"
    size: int
    mtime_ns: int
    ctime_ns: int


class Source(NamedTuple):
    document: str
    kind: Kind
    file: InputFile
    twin: InputFile | None = None  # for supplied text, the PDF of the same name


class Corpus(NamedTuple):
    sources: list[Source]  # by document name
    others: dict[str, list[InputFile]]  # anchors, markdown, wordlists, reviews, corrections and hazards
    strays: list[str]  # PDFs that lie beside pdfs/ and so are not read


def scan_corpus(data: Path, results: Path) -> Corpus:
    """A data folder without pdfs/ is itself searched for PDFs."""
    if not data.is_dir():
        raise SettingsError(f"Setting 'data' names {data}, which is not a folder.")
    top = {entry.name.lower(): entry.name for entry in sorted(_entries(str(data)), key=lambda entry: entry.name)}
    folders = {name: f"{top[name]}/" for name in INPUT_FOLDERS if name in top and (data / top[name]).is_dir()}
    _check_apart(data, results, [data / folder for folder in folders.values()])
    found = {name: list(_walk(f"{data}/", folder, results)) for name, folder in folders.items()}
    if "pdfs" not in folders:
        # Converters copy the PDF into their output, which makes it no document of its own.
        theirs = tuple(folder for name, folder in folders.items() if name == "markdown")
        found["pdfs"] = [file for file in _walk(f"{data}/", "", results) if not file.path.startswith(theirs)]
    others = {name: list(filter(_is_users_own, found.get(name, []))) for name in INPUT_FOLDERS[2:]}
    for name in ("reviews", "corrections", "hazards"):
        files = [describe_file(data, top[key]) for key in sorted(top) if key.rpartition(".")[0] == name]
        others[name] = [*others.get(name, []), *files]
    pdfs = _sources(found["pdfs"], folders.get("pdfs", ""), {"pdf": "pdf"})
    texts = _sources(found.get("texts", []), folders.get("texts", ""), TEXT_KINDS)
    strays = [name for key, name in top.items() if key.endswith(".pdf") and "pdfs" in folders]
    return Corpus(_with_distinct_names(pdfs, texts), others, strays)


def describe_file(data: Path | str, path: str) -> InputFile:
    try:
        stat = os.stat(f"{data}/{path}")  # noqa: PTH116 (pathlib would triple the time of a scan)
    except OSError:
        return InputFile(path, -1, 0, 0)
    return InputFile(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


def storable(path: str) -> str:
    """A name whose bytes are not UTF-8 shows them as \\xNN."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def _check_apart(data: Path, results: Path, folders: list[Path]) -> None:
    ours = results.resolve()
    if ours == data.resolve() or any(ours.is_relative_to(folder.resolve()) for folder in folders):
        raise SettingsError(f"Setting 'results' names {results}, which holds input. Choose another folder.")
    if any(data.resolve().is_relative_to(ours / name) for name in ("text", "markdown", "stages", "tables", "report")):
        raise SettingsError(f"Setting 'data' names {data}, which lies where results are written.")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be listed: {error.strerror}.") from None


def _walk(data: str, folder: str, results: Path, above: tuple[Path, ...] = ()) -> Iterator[InputFile]:
    """Links are followed, except back to a folder that we are inside."""
    real = Path(data + folder).resolve()
    if real == results.resolve() or any(outer.is_relative_to(real) for outer in above):
        return
    for entry in sorted(_entries(data + folder), key=lambda entry: entry.name):
        if not (Path(entry.path).is_dir() if entry.is_symlink() else entry.is_dir()):
            yield describe_file(data, folder + entry.name)
        elif entry.name not in (".git", ".snakemake", ".venv", "__MACOSX"):
            yield from _walk(data, f"{folder}{entry.name}/", results, (*above, real))


def _is_users_own(file: InputFile) -> bool:
    """Not the hidden files and lock files that desktops and office programs leave."""
    name = file.path.rpartition("/")[2]
    return not name.startswith((".", "~$")) and name.lower() not in ("thumbs.db", "desktop.ini")


def _sources(files: list[InputFile], folder: str, kinds: dict[str, Kind]) -> list[Source]:
    sources = []
    for file in files:
        stem, dot, extension = file.path.removeprefix(folder).rpartition(".")
        if dot and (kind := kinds.get(extension.lower())):
            # A file called ".pdf" has no name but its extension.
            name = stem if stem.rpartition("/")[2] else f"{stem}.{extension}"
            sources.append(Source(_fitting(storable(name)), kind, file))
    # Of files that would share a name, the first keeps it.
    return sorted(sources, key=lambda source: (source.kind == "chunks", source.file.path.swapcase()))


def _with_distinct_names(pdfs: list[Source], texts: list[Source]) -> list[Source]:
    """A file whose name is taken keeps its extension, as in `report.txt` beside the PDF `report`."""
    wanted = {source.document for source in (*pdfs, *texts)}
    folders = {name[:end] for name in wanted if "/" in name for end, char in enumerate(name) if char == "/"}
    twins = {source.document: source.file for source in reversed(pdfs)}
    named: dict[str, Source] = {}
    for source in (*pdfs, *texts):
        name = source.document
        while name in named or f"{name}.txt" in folders or (name != source.document and name in wanted):
            name = _fitting(f"{name}.{source.file.path.rpartition('.')[2]}")
        twin = twins.get(source.document) if source.kind == "text" else None
        named[name] = Source(name, source.kind, source.file, twin)
    return [named[name] for name in sorted(named)]


def _fitting(name: str) -> str:
    return name if len(name.encode()) <= NAME_BYTES else "/".join(map(_shortened, name.split("/")))


def _shortened(part: str) -> str:
    if len(part.encode()) <= NAME_BYTES:
        return part
    ending = f"~{hashlib.sha256(part.encode()).hexdigest()[:8]}"
    return part.encode()[: NAME_BYTES - len(ending)].decode(errors="ignore") + ending
