"""Each kind of fault is found, with the exact words."""

import pytest
from audit_pages import MARKDOWN, PAGE, PROSE, as_markdown, audit, changed, compare_page, found, reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.audit.comparing.overlap import chrf_and_jaccard
from pdfassay.page.blocks import with_roles
from pdfassay.page.model import Role

SENTENCE = "Repairs were carried out at the north yard and took 12 weeks."
INVENTED = "Nobody on the island remembers a colder spring."


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("12 weeks", "13 weeks", ("changed_number", "12", "13")),
        ("4.5 mm", "45 mm", ("changed_number", "4.5", "45")),
        ("4.5 mm", "0.45 mm", ("changed_number", "4.5", "0.45")),
        ("1,250", "1.250", ("changed_number", "1,250", "1.250")),
        ("1,250", "12.50", ("changed_number", "1,250", "12.50")),
        ("-3 degrees", "3 degrees", ("changed_number", "-3", "3")),
        ("| 97 |", "| -97 |", ("changed_number", "97", "-97")),
        ("| 0.5 |", "| <0.5 |", ("changed_number", "0.5", "<0.5")),
        ("| 54 | 640 |", "| 54640 | |", ("changed_number", "54 640", "54640")),
        ("| 640 |", "| 6400 |", ("changed_number", "640", "6400")),
        ("is safe", "is not safe", ("changed_word", "", "not")),
        ("is safe", "is unsafe", ("changed_word", "safe", "unsafe")),
        ("north yard", "south yard", ("changed_word", "north", "south")),
        ("safe only at", "safe at", ("omission", "only", "")),
        (SENTENCE, "", ("omission", SENTENCE, "")),
        ("| Mill steps | 388 | 7,245 | 1.5 |\n", "", ("omission", "Mill steps 388 7,245 1.5", "")),
        (SENTENCE, f"{SENTENCE} {INVENTED}", ("hallucination", "", INVENTED)),
        (SENTENCE, f"{SENTENCE} {SENTENCE} {SENTENCE}", ("repetition", "", f"{SENTENCE} {SENTENCE}")),
    ],
)
def test_one_fault_gives_one_finding(old, new, finding):
    assert found(changed(MARKDOWN, old, new)) == ("Fail", [finding])


def test_a_finding_has_its_line_and_box():
    (finding,) = compare_page(changed(MARKDOWN, "7,245", "7,246"), reference()).findings
    assert (finding.markdown_line, finding.source_line, finding.box) == (8, 12, (228, 232, 258, 242))
    assert "388 | 7,246 | 1.5" in finding.context


def test_values_in_the_wrong_row():
    swapped = MARKDOWN.replace("| 1.5 |", "| x |").replace("| 2.0 |", "| 1.5 |").replace("| x |", "| 2.0 |")
    assert found(swapped) == ("Fail", [("misplaced", "1.5", "2.0"), ("misplaced", "2.0", "1.5")])


@pytest.mark.parametrize(
    ("one", "other"), [("$1.1M", "$0.3M"), ("16 Mar 2012", "27 Mar 2012"), ("open in summer only", "shut for repairs")]
)
def test_any_cells_in_the_wrong_row(one, other):
    table = "Landing     Note\nNorth quay  {}\nMill steps  {}\nSalt marsh  none"
    status, findings = found(as_markdown(table.format(other, one)), reference(table.format(one, other)))
    assert (status, sorted(findings)) == ("Fail", sorted([("misplaced", one, other), ("misplaced", other, one)]))


@pytest.mark.parametrize(
    ("row", "result"), [("| | 7,245 |", ("Pass", [])), ("| 7,245 | |", ("Fail", [("misplaced", "7,245", "7,245")]))]
)
def test_a_value_under_the_wrong_heading(row, result):
    assert found(changed(MARKDOWN, "| 388 | 7,245 |", row), reference(changed(PAGE, "388", "   "))) == result


SPARSE = """Hole      From     To       Rock      Gold
North     12.5     14.0     basalt
South              31.5     granite   0.42
East      40.0              schist    1.85
West      7.5      9.25               0.06
Deep      118      126.5    gneiss"""
SPARSE_MARKDOWN = """| Hole | From | To | Rock | Gold |
|---|---|---|---|---|
| North | 12.5 | 14.0 | basalt |
| South | | 31.5 | granite | 0.42 |
| East | 40.0 | | schist | 1.85 |
| West | 7.5 | 9.25 | | 0.06 |
| Deep | 118 | 126.5 | gneiss | |"""


@pytest.mark.parametrize(
    ("old", "new", "astray"),
    [
        ("", "", []),
        ("| | 31.5 |", "| 31.5 | |", ["31.5"]),
        ("| | schist |", "| schist | |", ["schist"]),
        ("| | 31.5 | granite | 0.42 |", "| 31.5 | granite | 0.42 |", ["31.5", "granite", "0.42"]),
    ],
)
def test_cells_that_slide_in_a_table_without_a_full_row(old, new, astray):
    status, findings = found(changed(SPARSE_MARKDOWN, old, new), reference(SPARSE))
    assert (status, {ours for _, _, ours in findings}) == ("Fail" if astray else "Pass", set(astray))


def test_a_year_centred_over_the_columns_that_it_heads_is_not_astray():
    page = f"{'1976':>23}\n{SPARSE}"
    markdown = changed(SPARSE_MARKDOWN, "|---|---|---|---|---|\n", "")
    assert found(f"| | 1976 | | | |\n|-|-|-|-|-|\n{markdown}", reference(page)) == ("Pass", [])


def test_a_value_that_slips_into_an_empty_cell():
    page = changed(PAGE, "7,245       1.5", "7,245")
    markdown = changed(changed(MARKDOWN, "| 1.5 |", "| 2.0 |"), "1,102 | 2.0 |", "1,102 | |")
    status, findings = found(markdown, reference(page))
    assert (status, [(kind, ours) for kind, _, ours in findings]) == ("Fail", [("misplaced", "2.0")])


@pytest.mark.parametrize(
    "markdown",
    [
        changed(MARKDOWN, "| 388 | 7,245 |", "| 7,245 | 388 |"),
        changed(changed(MARKDOWN, "while five", "while seven"), "Seven of", "Five of"),
        changed(MARKDOWN, "is safe only at high", "is only safe at high"),
    ],
)
def test_words_that_change_places(markdown):
    status, findings = found(markdown)
    assert (status, {kind for kind, _, _ in findings}) == ("Fail", {"misplaced"})


def test_spliced_columns():
    left, right = (block.split("\n") for block in PROSE.split("\n\n"))
    spliced = " ".join(line for pair in zip(left, [*right, ""], strict=True) for line in pair)
    verdict = compare_page(spliced, reference(PROSE))
    assert (verdict.status, verdict.reason) == ("Fail", "spliced_columns")


@pytest.mark.parametrize(
    ("markdown", "page", "reason"),
    [
        ("", reference(), "dropped_page"),
        (INVENTED, reference("", state="blank"), "text_on_blank_page"),
        (MARKDOWN + "\n\n" + r"\_" * 900, reference(), "repeated_text"),
    ],
)
def test_faults_of_a_whole_page(markdown, page, reason):
    verdict = compare_page(markdown, page)
    assert (verdict.status, verdict.reason) == ("Fail", reason)


@pytest.mark.parametrize(
    ("page", "markdown", "finding"),
    [
        ("so that s(t) = 16t2 + 85 holds", "so that $s(t) = 16t^2 - 85$ holds", "changed_number"),
        ("so that s(t) = 16t2 + 85 holds", "so that $s(t) = 16t^3 + 85$ holds", "changed_number"),
        ("the rail is 7½ inches wide", "the rail is 7¼ inches wide", "changed_number"),
        ("significant at p < 0.05 in all", "significant at p > 0.05 in all", "changed_number"),
        ("between 249-251 m down the hole", "between 249251 m down the hole", "changed_number"),
        ("and so the crew can't land there", "and so the crew can land there", "changed_word"),
    ],
)
def test_signs_and_formulas(page, markdown, finding):
    status, findings = found(markdown, reference(page))
    assert (status, [kind for kind, _, _ in findings]) == ("Fail", [finding])


@pytest.mark.parametrize(
    ("printed", "written", "status"),
    [
        ("5%", "5", "Fail"),
        ("5", "5%", "Fail"),
        ("5%", "5‰", "Fail"),
        ("5°", "5'", "Fail"),
        ("$5", "€5", "Fail"),
        ("5 mW", "5 MW", "Fail"),
        ("10⁻³", "$10^{3}$", "Fail"),
        ("10-20", "10 20", "Fail"),
        ("1:2", "12", "Fail"),
        ("5 × 2", "5 + 2", "Fail"),
        ("249-\n251 m", "249251 m", "Fail"),
        ("2.5-\n3.5", "2.53.5", "Fail"),
        ("10²", "102", "Review"),
        ("7½", "71/2", "Review"),
        ("10 20", "1020", "Review"),
        ("10⁻³", "10<sup>-3</sup>", "Pass"),
        ("10¹²", "$10^{12}$", "Pass"),
        ("5 %", "**5**%", "Pass"),
        ("5º", r"$5^\circ$", "Pass"),
        ("5 MT", "5 mt", "Pass"),
        ("1/2", r"$\frac{1}{2}$", "Pass"),
        ("$1 million (= $ 1M)", "$1 million (= $ 1M)", "Pass"),
    ],
)
def test_what_stands_in_and_around_a_number(printed, written, status):
    sentence = "The board recorded {} for the north yard in that winter."
    assert found(sentence.format(written), reference(sentence.format(printed)))[0] == status


def test_accounts():
    page = reference("Fares  $  120\nTolls  (45)\nRents  30")
    assert found("|Fares|$120|\n|Tolls|$(45)|\n|Rents|$30|", page) == ("Pass", [])
    assert found("|Fares|$120|\n|Tolls|45|\n|Rents|30|", page) == ("Fail", [("changed_number", "(45)", "45")])


@pytest.mark.parametrize("form", ["<!-- {} -->", "![{}](page.png)"])
@pytest.mark.parametrize("hidden", [MARKDOWN, SENTENCE, "| Mill steps | 388 | 7,245 | 1.5 |"])
def test_body_text_that_is_set_aside_does_not_pass(form, hidden):
    verdict = compare_page(changed(MARKDOWN, hidden, form.format(hidden)), reference())
    assert (verdict.status, verdict.reason) == ("Review", "text_set_aside")


THAI = "เรือข้ามฟากหยุดให้บริการในเดือนมีนาคม\nการซ่อมแซมใช้เวลา ๑๒ สัปดาห์และท่าเรือเก่ายังใช้งานได้ตามปกติ"
CHINESE = "渡轮于三月停运，潜水员发现船体变薄。\n维修工作历时12周，旧码头在涨潮时是安全的。"


@pytest.mark.parametrize(
    ("page", "old", "new", "finding"),
    [
        (THAI, "๑๒", "๑๓", ("changed_number", "๑๒", "๑๓")),
        (THAI, "ใช้งานได้", "ใช้งานไม่ได้", ("changed_word", "", "ไม่")),
        (THAI, "ในเดือนมีนาคม", "", ("omission", "ในเดือนมีนาคม", "")),
        (CHINESE, "12", "72", ("changed_number", "12", "72")),
        (CHINESE, "是安全", "是不安全", ("changed_word", "", "不")),
        (CHINESE, "三月", "五月", ("changed_word", "三", "五")),
    ],
)
def test_scripts_without_spaces(page, old, new, finding):
    markdown = page.replace("\n", "").replace(" ", "")
    assert found(markdown, reference(page)) == ("Pass", [])
    assert found(changed(markdown, old, new), reference(page)) == ("Fail", [finding])


def test_recall_and_precision_fall_on_their_own_sides():
    lost = compare_page(changed(MARKDOWN, SENTENCE, ""), reference()).overlap
    added = compare_page(f"{MARKDOWN}\n\n{INVENTED}", reference()).overlap
    assert (lost.precision, added.recall) == (1, 1)
    assert lost.recall == pytest.approx(1 - 49 / sum(map(str.isalnum, PAGE)))
    assert added.precision < 1


def test_chrf_by_hand():
    # Precision and recall are both the mean of 2/3, 1/2 and 0.
    assert chrf_and_jaccard("abc", "abd") == (pytest.approx(7 / 18), 0)
    assert chrf_and_jaccard("", "") == (None, None)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from([at for at, character in enumerate(MARKDOWN) if character.isalnum()]), st.sampled_from("0479zq"))
def test_no_changed_character_passes(at, character):
    if MARKDOWN[at].lower() != character:
        assert found(MARKDOWN[:at] + character + MARKDOWN[at + 1 :])[0] == "Fail"


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.permutations(PAGE.split("\n\n")))
def test_blocks_may_come_in_any_order(blocks):
    assert found(as_markdown("\n\n".join(blocks))) == ("Pass", [])


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("The ferry ran in 1920", "1925 without a break."),
        ("About 300", "400 people crossed daily."),
        ("In all, 300", "400 people crossed daily."),
        ("It ran from Easter 1920", "21 without a break."),
        ("See the Harbour Journal, pp. 406", "415 for the rest."),
        ("It was filed under National Instrument 43", "101 last year."),
    ],
)
def test_a_range_fused_at_a_line_end_fails(start, end):
    verdict, findings = found(f"{MARKDOWN}\n\n{start}{end}", reference(f"{PAGE}\n\n{start}-\n{end}"))
    assert (verdict, [kind for kind, _, _ in findings]) == ("Fail", ["changed_number"])


@pytest.mark.parametrize("label", ["Figure 3.", "Map 3.", "Plate IV."])
def test_a_caption_in_the_margin_is_no_running_head(label):
    page = reference(PAGE + "\n" * 42 + f"{label} The north quay.")
    assert found(MARKDOWN, page) == ("Fail", [("omission", f"{label} The north quay.", "")])


@pytest.mark.parametrize(
    ("printed", "written", "reason"),
    [
        ("It held 12 ppm Co at most.", "It held 12 ppm CO at most.", "changed_case"),
        ("It gave off CO when hot.", "It gave off Co when hot.", "changed_case"),
        ("The vein is 6' wide here.", 'The vein is 6" wide here.', "changed_unit"),
        ("The vein is 6″ wide here.", "The vein is 6′ wide here.", "changed_unit"),
        ("The vein is 6' wide here.", "The vein is 6 wide here.", "changed_unit"),
        ("It won 85% of the lead.", "It won $85 of the lead.", "changed_unit"),
        ("It covers 40 km² of marsh.", "It covers 40 km of marsh.", "dropped_text"),
        ("The rise ∆T was small.", "The rise T was small.", "changed_word"),
    ],
)
def test_small_marks_that_make_another_fact(printed, written, reason):
    verdict = compare_page(written, reference(printed))
    assert (verdict.status, verdict.reason) == ("Fail", reason)


def test_dropped_labels_of_a_drawn_figure_are_review():
    page = reference(f"{PAGE}\n\nBerth 12")
    page.reading = with_roles(page.reading, {len(page.reading.lines): Role.FIGURE})
    assert found(MARKDOWN, page) == ("Review", [("omission", "Berth 12", "")])


def test_a_conversion_of_another_document_is_named():
    other = PAGE[::-1]
    assert [(one.status, one.reason) for one in audit(other, [PAGE, "Appendix"])] == [("Fail", "wrong_document")] * 2
    assert audit(f"{other}\n\n{MARKDOWN}", [PAGE])[0].reason == "invented_text"
    assert audit(" ".join(reversed(PAGE.split())), [PAGE])[0].reason != "wrong_document"


@pytest.mark.parametrize("text", ["1", "Fare"])
def test_invented_cells_do_not_excuse_each_other_as_a_span(text):
    assert found(f"{MARKDOWN}\n\n| {text} | {text} | {text} |\n|-|-|-|")[0] == "Fail"


@pytest.mark.parametrize("state", ["sound", "weak", "missing"])
def test_an_empty_conversion_fails_whatever_the_reference(state):
    page = reference("" if state == "missing" else "Berth 12", "ocr", state=state)
    assert [(one.status, one.harm) for one in audit("<!-- Page 1 -->\n", [page])] == [("Fail", 1)]
