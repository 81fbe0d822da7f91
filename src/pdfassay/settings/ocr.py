"""How Tesseract reads a page or a crop."""

from typing import Literal

from pydantic import Field

from pdfassay.settings.section import Section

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
