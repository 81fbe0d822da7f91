"""Which document each file under markdown/ belongs to, and so which shard audits it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pdfassay.runtime.corpus import InputFile, Source, storable
from pdfassay.runtime.shards import shard_names, shard_of

# Where a converter wrote several files for one document, the earliest of these is audited.
EXTENSIONS = ("md", "markdown", "mmd", "json", "jsonl", "txt", "html")
# The converter of files that lie in markdown/ itself.
UNNAMED = "markdown"
# In a stamp, the size of a file that belongs to no document. It is never read, so its changes do not matter.
_ORPHAN = -2

Role = Literal["conversion", "ocr", "images"]
_ADA_FILES: dict[str, Role] = {"google_ocr.json": "ocr", "extracted_images_metadata.json": "images"}
# What Marker and MinerU write beside a conversion.
_BY_PRODUCT = re.compile(r"_(?:meta|middle|model|content_list_v2)\.json$", re.I)
# What MinerU calls a conversion, in a folder that has the document's name.
_FIXED_NAMES = ("full", "markdown", "structured_content", "middle_json")
_DECORATION = re.compile(r"(?:_split(?:_md)?|_content_list|\.pdf)$|(?:^|(?<=/))prep_", re.I)


class Conversion(NamedTuple):
    converter: str
    document: str  # for an orphan, the name that its path spells
    file: InputFile
    role: Role
    orphan: bool


def conversions_by_shard(files: list[InputFile], sources: list[Source], shards: int) -> dict[str, list[InputFile]]:
    """Every shard also gets a folder entry for each converter, so that it can tell which documents were left out."""
    conversions = find_conversions(files, (source.document for source in sources))
    converters = sorted({one.converter for one in conversions if one.role == "conversion"})
    folders = [InputFile(f"markdown/{converter}/", 0, 0, 0) for converter in converters]
    by_shard = {shard: list(folders) for shard in shard_names(shards)} if conversions else {}
    for one in conversions:
        by_shard[shard_of(one.document, shards)].append(
            InputFile(one.file.path, _ORPHAN, 0, 0) if one.orphan else one.file
        )
    return by_shard


def converters_of(files: list[InputFile]) -> list[str]:
    """For a shard's files."""
    return [file.path.split("/")[1] for file in files if file.path.endswith("/")]


def find_conversions(files: list[InputFile], documents: Iterable[str]) -> list[Conversion]:
    """Sorted by converter and document, with the file to audit first."""
    files = [file for file in files if _extension(file) in EXTENSIONS and not _BY_PRODUCT.search(file.path)]
    names = _Names(documents if files else ())
    conversions = []
    for file in files:
        folders = storable(file.path).split("/")[1:]
        role = _ADA_FILES.get(folders[-1].lower(), "conversion")
        converter = folders[0] if len(folders) > 1 else UNNAMED
        if role == "conversion":
            name = "/".join(folders[1:] or folders).rpartition(".")[0]
        else:
            name = "/".join(folders[1:-1] or folders[:-1])
        document = None if file.size == _ORPHAN else names.document_of(name)
        conversions.append(Conversion(converter, document or name, file, role, document is None))
    return sorted(
        conversions,
        key=lambda one: (*one[:2], EXTENSIONS.index(_extension(one.file)), len(one.file.path), one.file.path),
    )


def _extension(file: InputFile) -> str:
    return file.path.rpartition(".")[2].lower()


class _Names:
    def __init__(self, documents: Iterable[str]) -> None:
        self._exact = set(documents)
        self._by_path, self._by_stem = defaultdict(list), defaultdict(list)
        for document in self._exact:
            self._by_path[_folded(document)].append(document)
            self._by_stem[_folded(document).rpartition("/")[2]].append(document)

    def document_of(self, name: str) -> str | None:
        """By its path, then as converters decorate it, then by the file's name alone. None where that is ambiguous."""
        if name in self._exact:
            return name
        bare = _folded(_DECORATION.sub("", name))
        *folders, stem = bare.split("/")
        # Marker writes <document>/<document>.md, and MinerU <document>/auto/<document>.md or <document>/full.md.
        own_folder = "/".join(
            folders[: folders.index(stem) + 1] if stem in folders else folders if stem in _FIXED_NAMES else ()
        )
        candidates = [self._by_path.get(path) for path in (_folded(name), bare, own_folder)]
        if not folders or "/" not in (own_folder or "/"):
            candidates.append(self._by_stem.get(own_folder or stem))
        found = next(filter(None, candidates), [])
        return found[0] if len(found) == 1 else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
