"""Auditing conversions."""

from pydantic import Field

from pdfassay.section import Section


class AuditSettings(Section):
    """Auditing conversions."""

    audit_force_ocr: bool = Field(
        default=False,
        description="Audit against OCR on every page, with pictures masked, even where the text layer is sound.",
    )
    audit_image_ratio: float = Field(
        default=0.15,
        ge=0,
        le=1,
        description="Image coverage from which extra text may describe a picture and is only Review.",
    )
    audit_sure_confidence: float = Field(
        default=85, ge=0, le=100, description="OCR confidence from which a word counts as read for certain."
    )
    audit_raise_notes: bool = Field(
        default=False,
        description="Make a page Review for a note, such as a misspelt running head, or hidden text.",
    )
    audit_max_crops: int = Field(
        default=60, ge=0, description="Second readings of disputed places, per page and converter."
    )
    max_markdown_mb: float = Field(default=100, gt=0, description="Size of one conversion file.")
    max_markdown_characters: int = Field(
        default=20_000_000, ge=1, description="Text in one conversion, without its markup and embedded images."
    )
    max_markdown_nesting: int = Field(
        default=64, ge=1, le=256, description="Depth of nested HTML tables, or of nested blocks in a converter's JSON."
    )
    embedding_model: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="With quality=high: a sentence-embedding model in ONNX form, by Hugging Face name or as a folder.",
    )
    paraphrase_cosine: float = Field(
        default=0.7,
        ge=0,
        le=1,
        description="With quality=high: similarity from which reworded text is Review and not Fail.",
    )
