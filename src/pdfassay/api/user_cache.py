"""What the commands for single files have read, kept in the user's cache folder so that no page is read twice."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from pdfassay.engines.mupdf.pages import PASSWORDS
from pdfassay.engines.mupdf.protection import needs_password
from pdfassay.errors import DocumentError
from pdfassay.runtime.files import PARTIAL_PREFIX, sha256_of, write_atomically
from pdfassay.runtime.job import Job

VARIABLE = "PDFASSAY_CACHE"
MOST_BYTES = 1 << 30
_OFF = ("off", "0", "false", "no")
_SHA256 = "[0-9a-f]" * 64


class CacheUse(NamedTuple):
    folder: Path | None  # None where the cache is turned off
    documents: int
    bytes: int


def cache_folder() -> Path | None:
    """It has a folder for each document, named by its checksum."""
    chosen = os.environ.get(VARIABLE, "")
    if chosen.lower() in _OFF:
        return None
    return (Path(chosen).absolute() if chosen else user_cache_path("pdfassay")) / "pdfassay-readings"


def user_cache(clear: bool = False) -> CacheUse:
    """What the cache of the functions for single files holds or, with `clear`, held."""
    folder = cache_folder()
    sizes = _sizes(folder) if folder else {}
    for document in sizes if clear else ():
        shutil.rmtree(document)
    return CacheUse(folder, len(sizes), sum(sizes.values()))


@contextmanager
def reusing_readings(job: Job, pdfs: Iterable[Path]) -> Iterator[None]:
    """Lend a scratch run what is kept of its PDFs, and keep what it has read, also if it is interrupted.

    A cache that cannot be read or written only costs time.
    """
    folder, checksums = cache_folder(), []
    if folder and _is_private(folder):
        checksums = [sha256 for path in pdfs if (sha256 := _checksum_if_open(job, path))]
        for sha256 in checksums:
            _copy_entries(folder / sha256, job.results.cache / sha256)
    try:
        yield
    finally:
        if folder and checksums:
            for sha256 in checksums:
                _copy_entries(job.results.cache / sha256, folder / sha256)
            _trim(folder)


def _is_private(folder: Path) -> bool:
    """Make the folder if need be. One that is another user's is never used."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if folder.stat().st_uid != os.getuid():
            return False
        folder.chmod(0o700)
    except OSError:
        return False
    return True


def _checksum_if_open(job: Job, path: Path) -> str | None:
    """None for a PDF that needs a password, or that cannot be read. Without passwords, no locked file yields text."""
    try:
        if path.stat().st_size > job.settings.max_file_mb * 2**20:
            return None
        if os.environ.get(PASSWORDS) and job.call(needs_password, path):
            return None
        return sha256_of(path)
    except (OSError, DocumentError):
        return None


def _copy_entries(source: Path, target: Path) -> None:
    """All but records of failure, since a page that timed out in one call deserves another try in the next."""
    with suppress(OSError):
        for entry in source.iterdir():
            if "failed" not in entry.name and not entry.name.startswith(PARTIAL_PREFIX):
                content, copy = entry.read_bytes(), target / entry.name
                if not copy.is_file() or copy.read_bytes() != content:
                    write_atomically(copy, content)
        os.utime(target)


def _trim(folder: Path) -> None:
    """Drop the documents that were used longest ago, until the cache is within its limit."""
    with suppress(OSError):
        sizes = _sizes(folder)
        total = sum(sizes.values())
        for document in sorted(sizes, key=lambda document: document.stat().st_mtime)[:-1]:
            if total > MOST_BYTES:
                shutil.rmtree(document)
                total -= sizes[document]


def _sizes(folder: Path) -> dict[Path, int]:
    return {
        document: sum(entry.stat().st_size for entry in document.iterdir()) for document in folder.glob(f"{_SHA256}/")
    }
