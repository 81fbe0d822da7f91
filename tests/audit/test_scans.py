"""Against OCR, the conversion is blamed only once the reference has been doubted."""

import re

import pytest
from audit_pages import MARKDOWN, PAGE, as_markdown, changed, compare_page, found, reference

from pdfassay.audit.reference import Witness
from pdfassay.audit.settings import AuditSettings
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


def outcome(markdown, page, **settings):
    verdict = compare_page(markdown, page, AuditSettings(**settings))
    return verdict.status, verdict.reason


@pytest.mark.parametrize(("word", "misread"), [("harbour", "harhonr"), ("The", "Tbe"), ("hull", "hul]")])
def test_a_plain_misreading_passes_only_once_the_print_was_asked(word, misread):
    page = changed(PAGE, word, misread)
    assert found(MARKDOWN, scan(page, PAGE)) == ("Pass", [])
    assert outcome(MARKDOWN, scan(page, page, sureness=0.1)) == ("Pass", "not_compared")
    assert outcome(MARKDOWN, scan(page)) == ("Review", "changed_word")


def test_an_unsure_word_does_not_excuse_another():
    page = scan(PAGE, PAGE, confidences={"north": 60})
    assert found(changed(MARKDOWN, "north", "south"), page) == ("Fail", [("changed_word", "north", "south")])
    assert outcome(changed(MARKDOWN, "north", "south"), scan(changed(PAGE, "north", "nortb"), PAGE))[0] == "Review"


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


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("north yard", "north<sup>a</sup> yard"),
        ("14° yard", "14<sup>e</sup> yard"),
        ("cafe yard", "café yard"),
        ("llie yard", "Ilie yard"),
    ],
)
def test_what_is_too_fine_for_the_readers_is_no_plain_pass(read, written):
    text, markdown = changed(PAGE, "north yard", read), changed(MARKDOWN, "north yard", written)
    assert outcome(markdown, scan(text, text)) == ("Pass", "not_compared")
    assert compare_page(markdown, scan(text, text)).unchecked == ["scan", "unclear_print"]
    assert outcome(markdown, scan(text, text), audit_raise_notes=True) == ("Review", "not_compared")


@pytest.mark.parametrize(
    ("read", "written"),
    [("105", "1O5"), ("10", "10<sup>5</sup>"), ("105", "$10^{5}$"), ("F,", "F<sub>1</sub>"), ("Island", "lsland")],
)
def test_fine_print_that_changes_a_value_or_spoils_a_word_is_raised(read, written):
    text = changed(PAGE, "388", read)
    assert outcome(changed(MARKDOWN, "388", written), scan(text, text))[0] != "Pass"


def test_print_that_neither_side_has_is_no_plain_pass():
    assert outcome(MARKDOWN, scan(PAGE, PAGE, coverage=0.99)) == ("Pass", None)
    assert outcome(MARKDOWN, scan(PAGE, PAGE, coverage=0.8)) == ("Pass", "not_compared")
    assert compare_page(MARKDOWN, scan(PAGE, PAGE, coverage=0.8)).unchecked == ["scan", "unread_print"]


def answering(page, answer):
    page.witness = Witness(lambda box, candidates: answer(candidates), lambda: None)
    return page


@pytest.mark.parametrize("chance", [0.01, 0.9])
def test_a_value_is_not_found_by_suggesting_it_to_the_readers(chance):
    def obliging(candidates):
        first = candidates[0] if candidates else ""
        return PrintVerdict([chance * (text == "0") for text in candidates], first, chance * (first == "0"))

    page = answering(scan(changed(PAGE, "1.5", "-")), obliging)
    assert outcome(changed(MARKDOWN, "1.5", "0"), page)[0] == "Review"


def test_a_box_without_ink_settles_nothing():
    page = answering(scan(PAGE, source="text_layer"), lambda texts: PrintVerdict([0] * len(texts), "", 0))
    assert outcome(changed(MARKDOWN, "388", "-388"), page) == ("Review", "sign_or_point")
    page = answering(scan(PAGE, source="text_layer"), lambda texts: PrintVerdict([0] * len(texts), "", 0))
    page.damage = [Damage.at(Reason.UNCONFIRMED_NUMBER, page.reading, PAGE.index("12"), PAGE.index("12") + 2)]
    assert outcome(MARKDOWN, page) == ("Review", "not_compared")


def test_a_word_of_one_letter_is_no_speck():
    text = changed(PAGE, "the north yard", "a north yard")
    assert found(changed(MARKDOWN, "the north yard", "north yard"), scan(text, text)) == (
        "Fail",
        [("omission", "a", "")],
    )


@pytest.mark.parametrize("read", ["   ", "1.6"])
def test_a_cell_that_ocr_missed_or_misread_must_be_in_its_column(read):
    shown = changed(PAGE, "388        7,245       1.5", " " * 23 + "1.5")
    page, right = scan(changed(shown, "1.5", read), shown), changed(MARKDOWN, "388 | 7,245 | 1.5", " | | 1.5")
    assert found(right, page) == ("Pass", [])
    assert outcome(changed(right, " | | 1.5", "1.5 | | "), page)[0] == "Review"


TICKED = """Landing      Lit    Ramp   Steps
North quay   v      v      v
Mill steps   v             v"""


@pytest.mark.parametrize("read", [TICKED, TICKED[:-1]])
def test_ticks_are_compared_with_the_print(read):
    page = scan(read, TICKED)
    markdown = as_markdown(TICKED.replace("v             v", "v   -   v")).replace("v", "✓")
    assert found(markdown, page) == ("Pass", [])
    for wrong in ("✓ | ✓ | ✓", "✓ | ✓ | -"):
        assert outcome(changed(markdown, "✓ | - | ✓", wrong), page)[0] != "Pass"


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
    assert found(changed(MARKDOWN, "12", "13"), scan(PAGE, PAGE, state="unsure", confidences={"12": 40}))[0] == "Review"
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


def test_the_misread_half_of_a_broken_word_is_weighed_alone():
    shown = changed(PAGE, "carried\nout", "under-\ntaken")
    page, markdown = scan(changed(shown, "taken at", "token at"), shown), changed(MARKDOWN, "carried out", "undertaken")
    assert found(markdown, page) == ("Pass", [])
    assert found(changed(markdown, "undertaken", "undertaker"), scan(shown, shown))[0] == "Fail"


def test_a_speck_elsewhere_is_no_match_for_a_word_of_one_letter():
    text = f"{PAGE}\n\na"
    page = scan(text, text, confidences={"a": 30})
    assert found(changed(MARKDOWN, "took 12", "took a 12"), page) == ("Fail", [("changed_word", "", "a")])


@pytest.mark.parametrize(("reading", "status"), [("took12weeks", "Pass"), ("took-12weeks", "Fail"), ("112", "Fail")])
def test_a_copied_number_may_be_read_with_its_neighbours(reading, status):
    page = answering(scan(PAGE, source="text_layer"), lambda texts: PrintVerdict([0] * len(texts), reading, 0.99))
    page.damage = [Damage.at(Reason.UNCONFIRMED_NUMBER, page.reading, PAGE.index("12"), PAGE.index("12") + 2)]
    assert outcome(MARKDOWN, page)[0] == status


@pytest.mark.parametrize(("shown", "written"), [("97", "-97"), ("-97", "97"), ("9.7", "97"), ("97%", "97")])
def test_a_value_that_ocr_missed_is_found_only_with_its_sign_and_point(shown, written):
    page = scan(changed(PAGE, "97 ", "   "), changed(PAGE, "97 ", shown.ljust(3)))
    assert found(changed(MARKDOWN, "97", shown), page) == ("Pass", [])
    assert found(changed(MARKDOWN, "97", written), page)[0] == "Review"


def test_a_dash_is_no_tick_although_the_readers_have_nothing_better():
    page = answering(
        scan(changed(PAGE, "1.5", "-")), lambda texts: PrintVerdict([0.01 * (one == "v") for one in texts], "v", 0.01)
    )
    assert outcome(changed(MARKDOWN, "1.5", "✓"), page) == ("Review", "changed_mark")


@pytest.mark.parametrize(("enlarged", "status"), [("2", "Pass"), ("3", "Review"), ("", "Review")])
def test_a_mark_that_may_be_a_raised_figure_is_read_alone(enlarged, status):
    page = answering(
        scan(changed(PAGE, "4.5 mm", "4.5 mm’")),
        lambda texts: PrintVerdict([0, 0.99], "mm’", 0.99) if texts else PrintVerdict([], enlarged, 0.99),
    )
    assert outcome(changed(MARKDOWN, "4.5 mm", "4.5 mm<sup>2</sup>"), page)[0] == status


@pytest.mark.parametrize(
    ("read", "written", "chance", "status"),
    [
        ("Fl", "F1", 0.35, "Pass"),
        ("Fl", "F1", 0.05, "Review"),
        ("F7", "F1", 0.35, "Review"),
        ("17", "12", 0.35, "Review"),
    ],
)
def test_readers_that_waver_excuse_a_word_and_no_number(read, written, chance, status):
    page = answering(
        scan(changed(PAGE, "north", read)), lambda texts: PrintVerdict([chance, 0.6][: len(texts)], read, 0.6)
    )
    assert outcome(changed(MARKDOWN, "north", written), page)[0] == status


def test_two_real_words_that_the_print_cannot_tell_apart_are_raised():
    assert outcome(changed(MARKDOWN, "north", "forth"), scan(PAGE, PAGE, sureness=0.1)) == ("Review", "changed_word")


def test_a_digit_is_not_matched_to_a_letter_elsewhere_that_ocr_took_for_one():
    shown = changed(changed(PAGE, "north", "Th1"), "Seven of", "Seven J of")
    page = scan(changed(changed(shown, "Th1", "ThI"), "Seven J", "Seven 1"), shown)
    assert found(as_markdown(shown), page) == ("Pass", [])


def test_quotation_marks_that_ocr_took_for_a_number_are_no_lost_text():
    page = scan(changed(PAGE, "the north", "the 66 north"), changed(PAGE, "the north", "the ,, north"))
    assert found(MARKDOWN, page) == ("Pass", [])
