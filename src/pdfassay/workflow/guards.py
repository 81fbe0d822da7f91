"""Refusing a run that would cost the user work, before anything is changed."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pdfassay.errors import InputError, SettingsError
from pdfassay.runtime.corpus import Corpus, describe_file
from pdfassay.runtime.files import sha256_of
from pdfassay.runtime.inventory import Entry, read_inventory
from pdfassay.runtime.ledger import Ledger, all_ledgers
from pdfassay.runtime.results import Results, markdown_file, text_file
from pdfassay.settings import Settings

# Fewer documents than this may go at once without a question, as long as one is left.
MANY = 10


def check_nothing_is_lost(settings: Settings, corpus: Corpus, targets: Iterable[Path | str]) -> None:
    results = Results(settings.results)
    inventory = read_inventory(results)
    served = {name: entry for name, entry in inventory.documents.items() if entry.state == "served"}
    if not settings.allow_missing:
        same_folder = inventory.data in (None, str(settings.data.resolve()))
        # The PDFs count by themselves too, since their folder may be a mount or a link of its own.
        pdfs = {name: entry for name, entry in served.items() if entry.kind == "pdf"}
        for expected in [served] if len(pdfs) == len(served) else [served, pdfs]:
            _check_corpus_is_there(settings, corpus, expected, same_folder)
    wanted = [text_file(source.document) for source in corpus.sources if source.document not in served]
    if not _has_lost_ledgers(results):
        if (results.root / "markdown").exists():
            wanted += [markdown_file(source.document) for source in corpus.sources]
        copies = (file.path.partition("/")[2].rpartition(".")[0] for file in corpus.others["anchors"])
        wanted += [f"anchors/{name}.{kind}" for name in copies for kind in ("csv", "json")]
        wanted += [results.name_of(Path(target)) for target in targets]
    _check_nothing_is_overwritten(results, wanted)


def _check_corpus_is_there(settings: Settings, corpus: Corpus, expected: dict[str, Entry], same_folder: bool) -> None:
    """Refuse if none of the expected documents is left, or if many are gone and they are more than half."""
    missing = set(expected)
    tolerated = min(len(expected) - 1, max(MANY - 1, len(expected) // 2))
    found = _still_there(settings.data, corpus, expected, same_folder)
    while missing and len(missing) > tolerated:
        if (name := next(found, None)) is None:
            raise InputError(
                f"{len(missing):,} of the {len(expected):,} documents that {settings.results} holds, such as "
                f"{min(missing)!r}, are missing from {settings.data} or cannot be opened. Nothing was changed.\n"
                "If a drive is not mounted or a link is dead, mend that and run again.\n"
                "For another corpus, choose another folder for the setting 'results'.\n"
                "If you removed them on purpose, run once with the setting allow_missing=true."
            )
        missing.discard(name)


def _still_there(data: Path, corpus: Corpus, expected: dict[str, Entry], same_folder: bool) -> Iterator[str]:
    """The expected documents that are found: by name in the folder that they came from, or else by content."""
    others = []
    for source in corpus.sources:
        if source.file.size > 0 and os.access(f"{data}/{source.file.path}", os.R_OK):
            if same_folder and source.document in expected:
                yield source.document
            else:
                others.append(data / source.file.path)
    by_content: dict[str | None, list[str]] = {}
    for name, entry in expected.items():
        by_content.setdefault(entry.sha256, []).append(name)
    for path in others:
        with suppress(OSError):
            yield from by_content.pop(sha256_of(path), [])


def _has_lost_ledgers(results: Results) -> bool:
    """Whether the folder is the work of earlier runs, but lacks the record of some files that they wrote."""
    if not results.ledgers.exists():
        return results.stamps.exists() or (results.run.is_file() and b'"format_version"' in results.run.read_bytes())
    return not all(Ledger(results, job.parent.name, job.stem).names() for job in results.stamps.glob("*/*"))


def _check_nothing_is_overwritten(results: Results, wanted: list[str]) -> None:
    unrecorded = set(wanted).difference(*(ledger.names() for ledger in all_ledgers(results)))
    if unknown := [name for name in unrecorded if describe_file(results.root, name).size >= 0]:
        raise SettingsError(
            f"The run would overwrite {results.root / min(unknown)}, which it has no record of writing. "
            "Move that file, or choose another folder for the setting 'results'."
        )
