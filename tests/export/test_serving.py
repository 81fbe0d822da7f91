import pytest

from pdfassay.errors import InputError
from pdfassay.export.final_text import serve
from pdfassay.export.reviews import apply_reviews, fingerprint
from pdfassay.export.rows import document_row
from pdfassay.inputs.review_records import Review
from pdfassay.inputs.reviews import read_reviews
from pdfassay.page.model import Damage, Page, Reading
from pdfassay.page.scores import PageScore, Score
from pdfassay.page.served import ServedPage
from pdfassay.runtime.documents import Document
from pdfassay.settings import Settings


def page(score, text="the text"):
    return ServedPage("a", 1, Reading(text, "supplied"), None, score, [], None, False)


@pytest.mark.parametrize(
    ("decision", "seen", "before", "status", "after"),
    [
        ("accept", "the text", True, "applied", False),
        ("accept", "an earlier text", True, "lapsed", True),
        ("accept", None, True, "no_fingerprint", True),
        ("quarantine", None, False, "applied", True),
        ("quarantine", "an earlier text", False, "lapsed", False),
    ],
)
def test_a_review_holds_for_the_text_that_was_seen(decision, seen, before, status, after):
    served = page(Score("BAD", before, 2))
    (row,) = apply_reviews([Review("a", 1, decision, seen and fingerprint(seen), None)], [served])
    assert (row.status, served.score.quarantined) == (status, after)
    assert status == "applied" or fingerprint("the text") in row.message


def test_a_review_of_no_page_is_reported():
    assert apply_reviews([Review("a", 2, "quarantine", None, None)], [])[0].status == "unknown_page"


def test_a_reviews_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_bytes("\ufeffMy reviews;;\r\nDocument;Page;Decision\r\n;;\r\na;3;Quarantine\r\n".encode())
    assert read_reviews([path]) == [Review("a", 3, "quarantine", None, None)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [("a,three,accept", "not a number"), ("a,3,maybe", "not accept or"), ("a,3,accept\na,3,quarantine", "opposite")],
)
def test_an_unclear_review_is_never_passed_over(tmp_path, rows, message):
    (tmp_path / "reviews.csv").write_text(f"document,page,decision\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_reviews([tmp_path / "reviews.csv"])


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


@pytest.mark.parametrize("kind", ["missing_page", "lost_content"])
def test_a_page_with_text_lost_is_quarantined_and_never_blank(kind):
    extracted = Page("a", 1, Reading("", "supplied"), None, [Damage(kind, "")])
    (served,) = serve([extracted], [PageScore("a", 1, Score("EMPTY", False, 0, reasons=["blank"]))], [], Settings())
    assert (served.score.quarantined, served.score.reasons) == (True, [kind])
