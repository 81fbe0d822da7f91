"""Settings of OCR."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from pdfassay.section import Section

Driver = Literal["auto", "tesserocr", "pytesseract"]


class OcrSettings(Section):
    """How Tesseract reads a page or a crop."""

    ocr_language: str = Field(
        "auto",
        pattern=r"^[A-Za-z_/]+(\+[A-Za-z_/]+)*$",
        description="auto finds script and language from the page. Or Tesseract's names, such as deu or tha+eng.",
    )
    ocr_driver: Driver = Field(
        "auto", description="tesserocr runs Tesseract in process, which is faster. auto uses it where it is installed."
    )
    ocr_timeout: float = Field(300, gt=0, description="Seconds allowed for one reader on one page.")


CONVERSION = "markdown:"
ReaderName = Annotated[str, StringConstraints(pattern=rf"^(rapidocr|vision|{CONVERSION}[^/]+)$")]


class RecoverySettings(Section):
    """Re-reading damaged pages."""

    reread_word_error: float = Field(
        0.03, ge=0, le=1, description="A scan is read again if its text layer has this estimated share of wrong words."
    )
    reread_number_share: float = Field(
        0.15, ge=0, le=1, description="A scan is read again if more than this share of its layer's words are numbers."
    )
    min_image_share: float = Field(
        0.02,
        ge=0,
        le=1,
        description="On a sound digital page, text is looked for in images this share of it or larger.",
    )
    readers: list[ReaderName] = Field(
        ["vision"],
        description="For quality=high, the readers that follow OCR, in order, while a page stays quarantined: "
        "vision (only if vision_endpoint is set), and markdown:NAME for the conversions under markdown/NAME. "
        "rapidocr is part of every OCR, named or not.",
    )
    min_model_support: float = Field(
        0.6, ge=0, le=1, description="A model's reading is quarantined unless OCR bears out this share of it."
    )
    vision_endpoint: str | None = Field(
        None,
        description="The base URL that the vision reader sends pictures of pages to, such as "
        "http://localhost:11434/v1. Its key is read from the environment variable PDFASSAY_VISION_KEY.",
    )
    vision_model: str | None = Field(None, description="The model's name at that endpoint.")
    vision_pages: int = Field(
        100, ge=0, description="Pages that may be sent to the endpoint, over all runs into one results folder."
    )
    vision_timeout: float = Field(180, gt=0, description="Seconds to wait for one reply.")
    vision_retries: int = Field(3, ge=0, le=10, description="Further tries after a rate limit or a server's error.")
    vision_max_tokens: int = Field(8192, ge=1, description="Length of a reply. One that is cut short is never served.")

    @field_validator("readers", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        """So that `--config readers=rapidocr,vision` works."""
        return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value
