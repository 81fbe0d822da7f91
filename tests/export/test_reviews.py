import hashlib

import pytest
from pdfs import write_pdf

from pdfassay.errors import InputError
from pdfassay.export.fingerprints import LETTERS, fingerprint
from pdfassay.export.reviews import apply_reviews
from pdfassay.inputs.reviews import read_reviews
from pdfassay.page.model import Reading
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.runtime.decisions import Review
from pdfassay.runtime.documents import Document
from pdfassay.runtime.results import Results

TEXT = "The main vein strikes north and dips steeply towards the western ridge of the valley."


@pytest.fixture
def reviewed(tmp_path):
    """Applies (decision, fingerprint) pairs to a page, and gives whether it is quarantined, with their statuses."""
    results = Results(tmp_path)
    results.scratch.mkdir(parents=True)

    def apply(text, *rows, quarantined=True):
        page = ServedPage("a", 1, Reading(text, "supplied"), None, Score("BAD", quarantined, 2), [], None, False)
        reviews = [Review("a", 1, *row, None, position) for position, row in enumerate(rows, 1)]
        outcomes = apply_reviews(reviews, Document("a", "a.pdf", "pdf"), [page], results, {})
        return page.score.quarantined, [row.status for row in outcomes]

    return apply


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ("3 14 tons", (False, ["applied"])),
        ("  3     14\n\ntons", (False, ["applied"])),
        ("314 tons", (True, ["lapsed"])),
        ("14 3 tons", (True, ["lapsed"])),
        (None, (True, ["no_fingerprint"])),
    ],
)
def test_an_acceptance_holds_for_the_words_that_were_seen(reviewed, seen, expected):
    assert reviewed("3 14 tons", ("accept", seen and fingerprint(seen))) == expected


@pytest.mark.parametrize("seen", [None, "the text", "an earlier text"])
def test_a_quarantine_holds_whatever_the_text(reviewed, seen):
    assert reviewed("the text", ("quarantine", seen and fingerprint(seen)), quarantined=False) == (True, ["applied"])


def test_only_a_later_acceptance_of_other_words_lifts_a_quarantine(reviewed):
    accept, earlier = ("accept", fingerprint("new")), ("quarantine", fingerprint("old"))
    assert reviewed("new", earlier, accept) == (False, ["lapsed", "applied"])
    assert reviewed("new", accept, earlier) == (True, ["lapsed", "applied"])
    assert reviewed("new", ("quarantine", None), accept) == (True, ["applied", "lapsed"])


@pytest.mark.parametrize("at_hand", ["served before", "served now"])
def test_a_fingerprint_of_format_1_outlasts_a_new_layout(reviewed, tmp_path, at_hand):
    old = "  Hole    Depth\nA       12"
    review = "accept", hashlib.sha256(old.encode()).hexdigest()[:12].translate(LETTERS)
    served = tmp_path / "text" / "a.txt"
    served.parent.mkdir()
    served.write_text(f"=== page 1 ===\n{old}\n=== page 2 ===\n" if at_hand == "served before" else "")
    assert reviewed(old if at_hand == "served now" else "Hole Depth A 12", review) == (False, ["applied"])
    served.unlink()
    assert reviewed("Hole  Depth\nA  12", review) == (False, ["applied"])
    assert reviewed("Hole  Depth\nA  13", review) == (True, ["lapsed"])


def test_a_quarantine_follows_its_file_to_a_new_name(project):
    write_pdf(project.pdfs / "a.pdf", [TEXT])
    write_pdf(project.pdfs / "other.pdf", [TEXT.replace("north", "south")])
    (project.data / "reviews.csv").write_text("document,page,decision\na.pdf,1,quarantine\n")
    project.run_here(shards=4)
    (project.pdfs / "a.pdf").rename(project.pdfs / "renamed.pdf")
    assert not any("not applied" in note for note in project.run_here(shards=4).notes)
    assert project.table("pages").set_index("document").quarantined.to_dict() == {"other": False, "renamed": True}
    assert project.table("reviews")[["document", "status"]].to_numpy().tolist() == [["renamed", "applied"]]


def test_in_a_new_results_folder_it_follows_the_words(project):
    (project.data / "texts").mkdir()
    for name, text in {"renamed": TEXT, "other": TEXT.replace("north", "south")}.items():
        (project.data / "texts" / f"{name}.txt").write_text(text)
    (project.data / "reviews.csv").write_text(f"document,page,decision,fingerprint\na,1,quarantine,{fingerprint(TEXT)}")
    project.run_here()
    assert project.table("pages").set_index("document").quarantined.to_dict() == {"other": False, "renamed": True}


def test_a_reviews_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_bytes("\ufeffMy reviews;;\r\nDocument;Page;Decision\r\n;;\r\na;3;Quarantine\r\n".encode())
    assert read_reviews([path]) == [Review("a", 3, "quarantine", None, None, 1)]


@pytest.mark.parametrize("page", ["1207", "1,207", "1\xa0207", "1207.0", "p. 1207"])
def test_a_page_as_a_spreadsheet_spells_it(tmp_path, page):
    (path := tmp_path / "reviews.csv").write_text(f"document;page;decision\na;{page};quarantine", "utf-8")
    assert [review.page for review in read_reviews([path])] == [1207]


def test_a_failed_export_lifts_no_quarantine(tmp_path):
    (path := tmp_path / "reviews.csv").touch()
    with pytest.raises(InputError, match="is empty"):
        read_reviews([path])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,three,accept", "not a number"),
        ("a,3-5,quarantine", "not a number"),
        ("a,0,accept", "not a number"),
        ("a,3,maybe", "not accept or"),
        ("a,3,accept\na,3,quarantine", "opposite"),
    ],
)
def test_an_unclear_review_is_never_passed_over(tmp_path, rows, message):
    (tmp_path / "reviews.csv").write_text(f"document,page,decision\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_reviews([tmp_path / "reviews.csv"])
