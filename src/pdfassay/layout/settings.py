"""Running heads, merged columns, broken tables and figure pages."""

from pydantic import Field

from pdfassay.section import Section


class StructureSettings(Section):
    """Running heads, merged columns, broken tables and figure pages."""

    head_margin: float = Field(
        0.13, ge=0, le=0.5, description="Share of the page, from each edge, in which running heads and footers stand."
    )
    head_similarity: float = Field(
        80, ge=50, le=100, description="How alike, 0 to 100, two misread copies of a running head must be."
    )
    figure_page_words: int = Field(60, ge=0, description="A page with a picture and no more words is a figure page.")
    figure_page_image_ratio: float = Field(
        0.15, ge=0, le=1, description="Share of a page that images must cover to count as a picture."
    )
    merged_column_lines: int = Field(4, ge=2, description="Fewest lines that are reported as merged columns.")
    broken_table_rows: int = Field(3, ge=2, description="Fewest rows that are reported as a broken table.")
