"""Finding a page's tables, and the row and column of each cell."""

from pdfassay.layout.tables.blocks import with_tables
from pdfassay.layout.tables.continued import mark_continued
from pdfassay.layout.tables.find import find_tables

__all__ = ["find_tables", "mark_continued", "with_tables"]
