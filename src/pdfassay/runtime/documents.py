"""An input file and what became of it."""

from dataclasses import dataclass
from typing import Literal

from pdfassay.errors import Status

Kind = Literal["pdf", "text", "chunks"]


@dataclass(slots=True)
class Document:
    document: str
    file: str  # relative to the data folder, for people; Job.path gives the file itself
    kind: Kind
    sha256: str | None = None
    status: Status = "ok"
    error: str | None = None
    pages: int | None = None
    title: str | None = None
    producer: str | None = None
    path: bytes = b""  # `file` as the file system spells it
    size: int = 0
    ctime_ns: int = 0
    twin: bytes | None = None  # for supplied text, the path of the PDF of the same name
    unmarked_pages: int = 0  # pages that the markers of supplied text skip
