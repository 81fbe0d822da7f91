"""Finding a page's tables, and the row and column of each cell."""

from pdfassay.layout.tables.find import find_tables

__all__ = ["find_tables"]
