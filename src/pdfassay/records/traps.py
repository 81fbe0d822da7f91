"""What in a document's text will trip a search for a quote."""

from dataclasses import dataclass


@dataclass(slots=True)
class Traps:
    """A row of the traps table. Counts are None for a document that could not be read."""

    document: str
    pages: int | None = None
    words: int | None = None
    extraction: str | None = None  # each way that pages were read, with their number
    hyphenated_words: int | None = None
    soft_hyphens: int | None = None
    ligatures: int | None = None
    crossing_sentences: int | None = None
    running_head_pages: int | None = None
    printed_page_offset: int | None = None  # PDF page minus printed number, on most numbered pages
    damaged_numerals: int | None = None
    # Lists of pages, as in "3, 7-9".
    damaged_numeral_pages: str | None = None
    merged_column_pages: str | None = None
    broken_table_pages: str | None = None
    broken_chunk_pages: str | None = None
    quarantined_pages: str | None = None
    empty_pages: str | None = None
    figure_pages: str | None = None
