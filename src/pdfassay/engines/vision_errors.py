"""Why a page got no reading from the vision model. Each becomes a reason on that page, and the run goes on."""

from pdfassay.errors import PdfassayError
from pdfassay.page.reasons import Reason


class VisionError(PdfassayError):
    """The endpoint gave no usable reply."""

    reason = Reason.VISION_FAILED


class UnansweredError(VisionError):
    """The endpoint did not do the work, so the page does not count against the budget."""


class BudgetError(VisionError):
    """The page was not sent."""

    reason = Reason.VISION_BUDGET_SPENT
