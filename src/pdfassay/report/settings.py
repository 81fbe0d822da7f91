"""The HTML report."""

from pydantic import Field

from pdfassay.section import Section


class ReportSettings(Section):
    """The HTML report."""

    report_images: int = Field(
        100, ge=0, description="Images of flagged pages and failed anchors, most useful first. quality=fast draws none."
    )
    report_pages: int = Field(
        500, ge=0, description="Flagged and audited pages whose text the report holds, most useful first."
    )
    report_image_pixels: int = Field(1400, ge=400, le=5000, description="The longer side of a page's image.")
    report_image_timeout: float = Field(20, gt=0, description="Seconds allowed for drawing one image.")
    report_max_quarantined: float = Field(
        0.2, ge=0, le=1, description="A report with a larger share of its non-blank pages quarantined is not usable."
    )
