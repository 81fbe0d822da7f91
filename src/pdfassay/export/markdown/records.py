"""Rows of the tables of blocks and chunks."""

from dataclasses import dataclass

from pdfassay.page.reasons import Reason, Unchecked


@dataclass(slots=True)
class BlockRow:
    document: str
    page: int
    block: int
    role: str
    level: int | None
    first_line: int
    last_line: int
    left: float | None
    top: float | None
    right: float | None
    bottom: float | None
    trusted: bool


@dataclass(slots=True)
class PageBox:
    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class Chunk:
    id: str
    document: str
    first_page: int
    last_page: int
    headings: list[str]  # from the outermost
    text: str
    trusted: bool
    reasons: list[Reason]
    boxes: list[PageBox]
    unchecked: list[Unchecked]
