"""Writing files so that a reader sees the old content or the new, never a part."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL_PREFIX = ".pdfassay-partial-"


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a path to write. It takes the place of `path` only if the block ends well.

    `scratch` is a folder on the same file system, for a caller that sweeps up what a kill leaves behind.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / f"{PARTIAL_PREFIX}{os.getpid()}-{secrets.token_hex(4)}"
    try:
        yield partial
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def write_atomically(path: Path, content: bytes, scratch: Path | None = None) -> None:
    with replacing(path, scratch) as partial:
        partial.write_bytes(content)


def remove(path: Path) -> None:
    """Delete a file if it is there, and the folders that this leaves empty."""
    with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
        path.unlink()
    with suppress(OSError):  # Stops at the first folder that holds anything.
        os.removedirs(path.parent)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
