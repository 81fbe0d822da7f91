"""Why a page got no reading from the vision model. Each becomes a reason on that page, and the run goes on."""

from pdfassay.errors import PdfassayError


class VisionError(PdfassayError):
    """The endpoint gave no usable reply."""

    reason = "vision_failed"


class UnansweredError(VisionError):
    """The endpoint did not do the work, so the page does not count against the budget."""


class BudgetError(VisionError):
    """The page was not sent."""

    reason = "vision_budget_spent"
