"""Extraction as the main process sees it. Only the workers that run these tasks load MuPDF and the layout code."""

import json
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from pdfassay.extract.settings import TextMode
from pdfassay.runtime.documents import Kind
from pdfassay.settings.run import LimitSettings

# Enough to repay opening the file, and few enough that one long PDF keeps every core busy.
PART_PAGES = 200


@dataclass(slots=True)
class Header:
    """What every part knows about its whole document."""

    pages: int
    title: str | None = None
    producer: str | None = None
    encrypted: bool = False
    unmarked_pages: int = 0
    error: str | None = None  # of a chunk file that was read although it does not parse


def header_of(part: pa.Table) -> Header:
    return Header(**json.loads(part.schema.metadata[b"header"]))


def extract_part(
    path: Path, kind: Kind, first: int, mode: TextMode, limits: LimitSettings, prove: bool = False
) -> pa.Table:
    from pdfassay.extract.parts import read_part

    return read_part(path, kind, first, mode, limits, prove)


def check_password(path: Path) -> None:
    from pdfassay.engines.mupdf.pages import open_pdf

    open_pdf(path).close()
