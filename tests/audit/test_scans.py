"""Against OCR, the conversion is blamed only once the reference has been doubted."""

import re

import pytest
from audit_pages import MARKDOWN, PAGE, changed, found, reference

from pdfassay.audit.document import compare_page
from pdfassay.audit.reference import Witness
from pdfassay.ocr.line_reading import comparable
from pdfassay.ocr.print_check import PrintVerdict
from pdfassay.page.model import Damage, Surface
from pdfassay.page.reasons import Reason


def scan(text=PAGE, shown=None, sureness=0.99, source="ocr", **fields):
    """A scan that was read as `text`, and whose print says `shown`, set line for line and word for word alike."""

    def weigh(box, candidates):
        line = shown.split("\n")[round((box[1] - 100) / 12)]
        words = (word for word in re.finditer(r"\S+", line) if box[0] < 72 + 3 * sum(word.span()) < box[2])
        printed = " ".join(word[0] for word in words)
        return PrintVerdict(
            [sureness * (comparable(text) == comparable(printed)) for text in candidates], printed, sureness
        )

    witness = Witness(weigh, lambda: None) if shown else None
    return reference(text, source, witness=witness, surface=Surface(612, 792, scanned=True), **fields)


@pytest.mark.parametrize(("word", "misread"), [("harbour", "harhonr"), ("The", "Tbe"), ("hull", "hul]")])
def test_plain_misreadings_need_no_second_look(word, misread):
    assert found(MARKDOWN, scan(changed(PAGE, word, misread))) == ("Pass", [])


def test_scraps_of_a_map_are_no_lost_text():
    assert found(MARKDOWN, scan(f"TTA\nANTIO  SALEF\n\n{PAGE}")) == ("Pass", [])
    assert found(MARKDOWN, scan(f"HARBOUR  PLAN\n\n{PAGE}"))[0] == "Review"


def test_specks_are_no_lost_text():
    assert found(MARKDOWN, scan(PAGE + "\n\nee wt 3", confidences={"ee": 20, "wt": 31, "3": 40})) == ("Pass", [])


@pytest.mark.parametrize(
    ("shown", "sureness", "status"),
    [("12", 0.99, "Pass"), ("17", 0.99, "Fail"), ("17", 0.6, "Review"), ("19", 0.99, "Review"), (None, 0, "Review")],
)
def test_the_print_settles_a_disputed_number(shown, sureness, status):
    assert found(MARKDOWN, scan(changed(PAGE, "12", "17"), shown and changed(PAGE, "12", shown), sureness))[0] == status


def test_each_misread_cell_of_a_row_is_settled_alone():
    page = scan(changed(PAGE, "388        7,245", "338        7,246"), PAGE)
    assert found(MARKDOWN, page) == ("Pass", [])
    assert found(changed(MARKDOWN, "7,245", "7,285"), page) == ("Review", [("changed_number", "7,246", "7,285")])


def test_a_word_or_a_cell_that_ocr_missed_is_looked_for_on_the_print():
    for missed in ("divers", "1.5"):
        text = changed(PAGE, missed, " " * len(missed))
        assert found(MARKDOWN, scan(text, PAGE)) == ("Pass", [])
        assert found(MARKDOWN, scan(text, text))[0] != "Pass"


@pytest.mark.parametrize(("read", "written"), [("4.5", "45 "), ("85%", "$85"), ("-45", " 45")])
def test_the_print_settles_signs_and_points(read, written):
    page, markdown = changed(PAGE, "4.5", read), changed(MARKDOWN, "4.5", written)
    assert found(markdown, scan(page, page))[0] == "Fail"
    assert found(markdown, scan(page, changed(PAGE, "4.5", written))) == ("Pass", [])


@pytest.mark.parametrize(
    ("read", "written"), [("45'", '45"'), ('45"', "45 "), ("(45)", " 45 "), ("4 mW", "4 MW"), ("Sn ", "SN ")]
)
def test_the_print_settles_case_brackets_and_feet_against_inches(read, written):
    page, markdown = changed(PAGE, "388 ", read.ljust(4)), changed(MARKDOWN, "388", written)
    assert found(markdown, scan(page, page))[0] == "Fail"
    assert found(markdown, scan(page, changed(PAGE, "388 ", written.ljust(4)))) == ("Pass", [])
    assert found(markdown, scan(page))[0] == "Review"


def test_readers_that_differ_on_the_size_of_a_letter_settle_nothing():
    page, markdown = changed(PAGE, "388", "CO "), changed(MARKDOWN, "388", "Co")
    assert found(markdown, scan(page, page))[0] == "Fail"
    assert found(markdown, scan(page, changed(PAGE, "388", "Co ")))[0] == "Review"


@pytest.mark.parametrize(("shown", "status"), [("12", "Pass"), ("17", "Fail"), (None, "Review")])
def test_agreeing_with_a_doubtful_layer_proves_nothing(shown, status):
    page = scan(PAGE, shown and changed(PAGE, "12", shown), source="text_layer")
    page.damage = [Damage.at(Reason.UNCONFIRMED_NUMBER, page.reading, PAGE.index("12"), PAGE.index("12") + 2)]
    assert found(MARKDOWN, page)[0] == status


def test_a_dropped_cell_of_a_few_letters_is_no_speck():
    page = changed(PAGE, "388", "Au ")
    assert found(changed(MARKDOWN, "388", ""), scan(page, page)) == ("Fail", [("omission", "Au", "")])


def test_a_lowered_figure_that_ocr_took_for_a_comma():
    page = changed(PAGE, "north yard", "F, yard")
    assert found(changed(MARKDOWN, "north yard", "F<sub>1</sub> yard"), scan(page, page)) == ("Pass", [])


def test_headings_that_ocr_missed_or_misread_are_found_on_their_line():
    page = changed(PAGE, "Crossings  Passengers  Delay", "           Passengers  De1ay")
    assert found(MARKDOWN, scan(page, PAGE)) == ("Pass", [])


def test_a_word_that_ocr_read_twice_is_not_lost():
    page = scan(changed(PAGE, "divers", "divers divers"))
    assert found(MARKDOWN, page)[0] == "Review"
    at = PAGE.split().index("divers")
    page.reading.boxes[at + 1] = page.reading.boxes[at]
    assert found(MARKDOWN, page) == ("Pass", [])


def test_a_mended_misprint_is_a_note():
    misprinted = changed(PAGE, "harbour", "harbuor")
    assert found(MARKDOWN, scan(misprinted, misprinted)) == ("Pass", [("changed_word", "harbuor", "harbour")])


def test_what_the_print_proves_fails_on_a_weak_page():
    assert found(changed(MARKDOWN, "12", "13"), scan(PAGE, PAGE, state="weak"))[0] == "Fail"
    assert found(MARKDOWN, scan(PAGE, PAGE, state="unsure")) == ("Pass", [])


def test_passages_fail_without_a_second_look():
    assert found(changed(MARKDOWN, "Passengers were taken round by road in the meantime.", ""), scan())[0] == "Fail"
    assert found(f"{MARKDOWN}\n\nNobody on the island remembers a colder spring.", scan())[0] == "Fail"


def test_second_readings_have_a_budget():
    page = scan(changed(PAGE, "12", "17"), PAGE)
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
