"""Settings of Markdown and chunks."""

from pydantic import Field

from pdfassay.section import Section


class ChunkSettings(Section):
    """Cutting documents into chunks."""

    chunk_size: int = Field(2000, ge=100, description="Characters in a chunk. A token is about four.")
