"""Which document an anchor means. People name it with or without folders and an extension, in any case."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from pdfassay.runtime.documents import Document

_EXTENSION = re.compile(r"\.(?:pdf|txt|jsonl?|md)$", re.IGNORECASE)
# Folders that say what kind of file it is, not which one.
_KIND_FOLDERS = frozenset(("data", "pdfs", "pdf", "texts", "text", "txt", "results", "corpus"))
_MOST_LISTED = 5


class DocumentNames:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._exact: dict[str, str] = {}
        self._by_stem: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            self._exact.setdefault(document.file, document.document)
            self._exact[document.document] = document.document
            for stem in {_parts(document.file)[-1], document.document.rpartition("/")[2].casefold()}:
                self._by_stem[stem].append(document)
        self.resolve = cache(self._resolve)

    def _resolve(self, name: str) -> tuple[str | None, str | None]:
        """The document, or else why there is none."""
        if name in self._exact:
            return self._exact[name], None
        parts = _parts(name)
        extension = _EXTENSION.search(name)
        whole = self._by_stem.get(parts[-1] + extension[0].casefold(), []) if extension else []
        named = {document.document: document for document in (*self._by_stem.get(parts[-1], []), *whole)}
        if not named and parts[-1].isdecimal():
            # A spreadsheet drops the zeros of 00417.
            stems = [stem for stem in self._by_stem if stem.lstrip("0") == parts[-1]]
            named = {document.document: document for stem in stems for document in self._by_stem[stem]}
        fits = {key: fit for key, document in named.items() if (fit := _fit(name, parts, document))}
        best = sorted(key for key, fit in fits.items() if fit == max(fits.values()))
        if len(best) == 1:
            return best[0], None
        if best:
            return None, f"“{name}” may be any of {', '.join(best[:_MOST_LISTED])}. Add the folder."
        near = process.extractOne(parts[-1], list(self._by_stem), scorer=Indel.normalized_similarity, score_cutoff=0.7)
        hint = f" Did you mean {self._by_stem[near[0]][0].document}?" if near else ""
        return None, f"No document is named “{name}”.{hint}"


def _parts(name: str) -> list[str]:
    plain = _EXTENSION.sub("", unicodedata.normalize("NFC", name).casefold())
    return [part for part in re.split(r"[\\/]", plain) if part not in ("", ".", "..")] or [plain]


def _fit(name: str, parts: list[str], document: Document) -> tuple[int, bool, bool] | None:
    """How well a name fits a document with the same stem. None if it names another of the corpus's folders."""
    ours = [part for part in parts[:-1] if part not in _KIND_FOLDERS][::-1]
    theirs = [part for part in _parts(document.file)[:-1] if part not in _KIND_FOLDERS][::-1]
    shared = min(len(ours), len(theirs))
    if ours[:shared] != theirs[:shared]:
        return None
    same_case = _EXTENSION.sub("", document.file).endswith(_EXTENSION.sub("", name).rpartition("/")[2])
    # The served text of report.pdf is report.txt, so an extension only breaks a tie.
    return shared, same_case, document.file.casefold().endswith(name.casefold().rpartition("/")[2])
