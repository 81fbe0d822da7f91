"""An input file and what became of it."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "encrypted", "corrupt", "timed_out", "crashed", "too_large"]
Kind = Literal["pdf", "text", "chunks"]


@dataclass(slots=True)
class Document:
    document: str
    file: str  # relative to the data folder
    kind: Kind
    sha256: str | None = None
    status: Status = "ok"
    error: str | None = None
    pages: int | None = None
    title: str | None = None
    producer: str | None = None
