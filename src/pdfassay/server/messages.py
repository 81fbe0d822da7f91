"""What the report's script may ask of the server."""

from pydantic import BaseModel, Field, NonNegativeInt

from pdfassay.server.decisions import Verdict
from pdfassay.server.doubts import Filter

# A longer correction is a whole page.
MAX_PASSAGE = 20_000
MAX_NUMBER = 10**9


class Nothing(BaseModel):
    pass


class OfDocument(BaseModel):
    document: str


class OfPage(OfDocument):
    page: int = Field(ge=1, le=MAX_NUMBER)


class OfConversion(OfPage):
    converter: str


class OfAnchor(BaseModel):
    row: int = Field(ge=0, le=MAX_NUMBER)
    edition: str


class OfQueue(BaseModel):
    show: Filter = "first"
    document: str | None = None
    start: NonNegativeInt = 0


class Decision(OfPage):
    fingerprint: str  # of the text that was on show


class NewReview(Decision):
    decision: Verdict


class NewCorrection(Decision):
    range: tuple[NonNegativeInt, NonNegativeInt]
    old: str = Field(max_length=MAX_PASSAGE)
    new: str = Field(max_length=MAX_PASSAGE)


class NewPage(Decision):
    text: str
