"""How words become text."""

from typing import Literal

from pydantic import Field

from pdfassay.section import Section

TextMode = Literal["auto", "layout", "raw"]


class LayoutSettings(Section):
    """How words become text."""

    text_mode: TextMode = Field(
        "auto", description="auto keeps both columns and tables. layout and raw serve the text of pdftotext."
    )
    text_modes: dict[str, TextMode] = Field({}, description="A text_mode for single documents, by name.")
