"""Against OCR, the conversion is blamed only once the reference has been doubted."""

import pytest
from audit_pages import MARKDOWN, PAGE, changed, found, reference

from pdfassay.audit.document import compare_page
from pdfassay.audit.reference import Witness


def scan(text=PAGE, crops=None, whole=None, **fields):
    """`crops` is what each second reading says, wherever it looks."""
    witness = Witness(lambda box, attempt: crops[attempt], lambda: whole) if crops else None
    return reference(text, "ocr", witness=witness, **fields)


@pytest.mark.parametrize(("word", "misread"), [("harbour", "harhonr"), ("The", "Tbe"), ("12", "l2"), ("hull", "hul]")])
def test_plain_misreadings_need_no_second_look(word, misread):
    assert found(MARKDOWN, scan(changed(PAGE, word, misread))) == ("Pass", [])


def test_scraps_of_a_map_are_no_lost_text():
    assert found(MARKDOWN, scan(f"TTA\nANTIO  SALEF\n\n{PAGE}")) == ("Pass", [])
    assert found(MARKDOWN, scan(f"HARBOUR  PLAN\n\n{PAGE}"))[0] == "Review"


def test_specks_are_no_lost_text():
    assert found(MARKDOWN, scan(PAGE + "\n\nee wt 3", confidences={"ee": 20, "wt": 31, "3": 40})) == ("Pass", [])


@pytest.mark.parametrize(
    ("crops", "confidence", "status"),
    [
        (["took 17 weeks", "took 12 weeks", "took 17 weeks"], 96, "Pass"),
        (["took 17 weeks"] * 3, 96, "Fail"),
        (["took 17 weeks"] * 3, 50, "Review"),
        (["took 1 weeks", "", "took l weeks"], 96, "Review"),
        (None, 96, "Review"),
    ],
)
def test_a_disputed_number_goes_to_second_readings(crops, confidence, status):
    assert found(MARKDOWN, scan(changed(PAGE, "12", "17"), crops, confidences={"17": confidence}))[0] == status


@pytest.mark.parametrize(("crop", "status"), [("is not safe", "Pass"), ("is safe", "Fail")])
def test_a_word_that_ocr_may_have_missed(crop, status):
    assert found(changed(MARKDOWN, "is safe", "is not safe"), scan(crops=[crop] * 3))[0] == status


@pytest.mark.parametrize(("crop", "status"), [("to 4.5 mm", "Pass"), ("to 4.5. mm", "Pass"), ("to 45 mm", "Fail")])
def test_a_point_that_ocr_may_have_missed(crop, status):
    assert found(MARKDOWN, scan(changed(PAGE, "4.5", "45"), [crop] * 3))[0] == status


def test_passages_fail_without_a_second_look():
    assert found(changed(MARKDOWN, "Passengers were taken round by road in the meantime.", ""), scan())[0] == "Fail"
    assert found(f"{MARKDOWN}\n\nNobody on the island remembers a colder spring.", scan())[0] == "Fail"


def test_second_readings_have_a_budget():
    page = scan(changed(PAGE, "12", "17"), ["took 12 weeks"] * 3)
    assert found(MARKDOWN, page, audit_max_crops=0)[0] == "Review"


@pytest.mark.parametrize(
    ("state", "markdown", "outcome"),
    [
        ("weak", MARKDOWN, ("Review", "weak_reference")),
        ("weak", changed(MARKDOWN, "12", "13"), ("Review", "weak_reference")),
        ("weak", "", ("Fail", "dropped_page")),
        ("missing", MARKDOWN, ("Skipped", "no_reference")),
        ("missing", "", ("Skipped", "no_reference")),
    ],
)
def test_a_poor_reference_never_passes(state, markdown, outcome):
    verdict = compare_page(markdown, scan(PAGE if state == "weak" else "", state=state))
    assert (verdict.status, verdict.reason) == outcome
