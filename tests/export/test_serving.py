import pytest

from pdfassay.export.final_text import serve
from pdfassay.export.rows import document_row
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.scores import PageScore, Score
from pdfassay.page.served import ServedPage
from pdfassay.runtime.documents import Document
from pdfassay.settings import Settings


def page(score, text="the text"):
    return ServedPage("a", 1, Reading(text, "supplied"), None, score, [], None, False)


def test_a_report_adds_up_from_its_pages():
    scores = [
        Score("GOOD", False, 300, confidence=100, junk_rate=0),
        Score("BAD", True, 100, confidence=50, junk_rate=0.2),
        Score("EMPTY", True, 0),
        Score("EMPTY", False, 0),
    ]
    row = document_row(Document("a", "pdfs/a.pdf", "pdf"), [page(score) for score in scores], 100)
    assert (row.confidence, row.words_per_page, row.quarantined_pages, row.oov_rate) == (75, 100, 2, None)
    assert (row.junk_rate, row.legibility) == pytest.approx((0.05, 100 / 3))


@pytest.mark.parametrize("kind", ["missing_page", "lost_content", "placeholder"])
def test_a_page_with_text_lost_is_quarantined_and_never_blank(kind):
    extracted = Page("a", 1, Reading("", "supplied"), None, [Damage(kind, "")])
    (served,) = serve([extracted], [PageScore("a", 1, Score("EMPTY", False, 0, reasons=["blank"]))], [], Settings())
    assert (served.score.quarantined, served.score.reasons) == (True, [kind])
