"""What converters do to a page without getting it wrong."""

import re
from dataclasses import replace

import numpy as np
import pytest
from audit_pages import MARKDOWN, PAGE, TABLE, as_markdown, audit, changed, compare_page, found, reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import InputError
from pdfassay.inputs.conversions.markup import plain_text
from pdfassay.page.blocks import with_roles
from pdfassay.page.model import Damage, Role, Surface, WordSource
from pdfassay.page.reasons import Reason

DESCRIPTION = "A white boat lies beside a stone pier under a cloudy sky"


def with_picture(ratio):
    surface = Surface(612, 792, np.array([[72, 400, 540, 700]], np.float32), ratio)
    return reference(surface=surface, image_ratio=ratio)


@pytest.mark.parametrize(
    ("page", "markdown"),
    [
        ("Annual report\nThe har-\nbour board met twice", "# **Annual** report\n\n> The _harbour_ board `met` twice"),
        ("Smith & Sons sold ﬁve boats", "Smith &amp; Sons&nbsp;sold five <u>boats</u>"),
        (
            "See the timetable for more",
            'See the [timetable](https://example.org/a_(b) "Times") for [more][1]\n\n[1]: /x',
        ),
        ("as shown [1][2] before", "as shown [1][2] before"),
        ("The toll rose.*\n* In 1921.", "The toll rose.[^1]\n\n[^1]: In 1921."),
        ("an area of 12 km² in 2010.8", "an area of 12 km<sup>2</sup> in 2010.<sup>8</sup>"),
        ("it cost $5 and then $6, or 10% more", "it cost $5 and then $6, or $10\\%$ more"),
        ("where α = 12.5 and sin x2 ≤ 1", r"where \(\alpha = 1 2 . 5\) and $$\sin x^{2} \leq 1$$"),
        ("      a\ny =\n      b2", r"$y = \frac{a}{b^2}$"),
        ("if a < b and c > d then", "if a < b and c > d then"),
        ("• oars\n• ropes\no lamps", "1. oars\n2. ropes\n   - lamps"),
        ("a total of 1,250 and 2 500", "a total of 1250 and 2,500"),
        ("Fares\nAdult  Child\n12     6", "| Fares | Fares |\n|---|---|\n| Adult | Child |\n| 12 | 6 |"),
        (
            "Cross-    Mean wait\nings      in minutes\n12        6",
            "|Crossings|Mean wait<br>in minutes|\n|-|-|\n|12|6|",
        ),
        ("The board met", "---\nprimary_language: en\nis_table: False\n---\n```markdown\nThe board met\n```"),
        ("Figure 2. The old slipway", "![Figure 2. The old slipway](slip.png)"),
        ("a 7½ inch pipe at 20℃ in 4㎡", r"a 7 1/2 inch pipe at $20^{\circ}$C in 4 m<sup>2</sup>"),
        ("by Börsch and others", "by B¨orsch and others"),
        ("the e\ufffdect of ice", "the effect of ice"),
        ("ผู\uf70bโดยสารจ านวน ๑๒ คน", "ผู้โดยสารจำนวน 12 คน"),
    ],
)
def test_no_alarm(page, markdown):
    assert found(markdown, reference(page)) == ("Pass", [])


def test_html_tables():
    rows = "".join(
        f"<tr>\n<td class='n'>{'</td><td>'.join(re.split('  +', row))}</td></tr>" for row in TABLE.split("\n")
    )
    assert found(f"<table>{rows}</table>", reference(TABLE)) == ("Pass", [])
    assert found(f"<table>{rows}</table>".replace("388", "338"), reference(TABLE))[0] == "Fail"


def test_running_heads_may_be_dropped_or_kept_but_not_changed():
    page = reference(f"Harbour Board Report 1921\n\n{PAGE}\n\n17", furniture=[1])
    assert found(MARKDOWN, page) == found(f"{MARKDOWN}\n\nHarbour Board Report 1921\n\n17", page) == ("Pass", [])
    assert found(f"Harbour Board Report 1927\n\n{MARKDOWN}", page) == ("Fail", [("changed_number", "1921", "1927")])


def test_a_lone_page_cannot_show_whether_a_dropped_title_was_a_running_head():
    text = f"Harbour Board Report\n\n{PAGE}"
    assert [found(MARKDOWN, reference(text, alone=alone))[0] for alone in (True, False)] == ["Review", "Fail"]
    assert found(MARKDOWN, reference(f"40    Harbour Board Report\n\n{PAGE}")) == ("Pass", [])


@pytest.mark.parametrize(
    "form",
    [
        "![{}](boat.png)",
        "![{}]",
        "[Photo: {}]",
        "*{}*",
        "Image /page/0/Picture/3 description: {}",
        '<img src="a.png" alt="{}">',
    ],
)
def test_descriptions_are_set_aside(form):
    assert found(f"{MARKDOWN}\n\n{form.format(DESCRIPTION)}", with_picture(0.05)) == ("Pass", [])


def test_italics_describe_nothing_on_a_page_without_pictures():
    assert found(f"{MARKDOWN}\n\n*{DESCRIPTION}*")[0] == "Fail"


def test_extra_text_beside_large_pictures_is_review_but_lost_text_fails():
    extra = f"{MARKDOWN}\n\n{DESCRIPTION}."
    assert [found(extra, with_picture(ratio))[0] for ratio in (0.14, 0.15)] == ["Fail", "Review"]
    assert (
        found(changed(extra, "Passengers were taken round by road in the meantime.", ""), with_picture(0.5))[0]
        == "Fail"
    )
    assert found(changed(MARKDOWN, "is safe", "is not safe"), with_picture(0.5))[0] == "Fail"


@pytest.mark.parametrize(
    ("page", "markdown", "reason"),
    [
        (
            reference(damage=[Damage("hidden_text", "Draft, do not cite")]),
            f"{MARKDOWN}\n\nDraft, do not cite",
            "hidden_text",
        ),
    ],
)
def test_notes_are_listed_and_raised_on_request(page, markdown, reason):
    verdict = compare_page(markdown, page)
    assert (verdict.status, verdict.reason, [one.severity for one in verdict.findings]) == ("Pass", reason, ["Note"])
    assert found(markdown, page, audit_raise_notes=True)[0] == "Review"


def test_a_value_cut_by_a_cell_fails():
    assert found(changed(MARKDOWN, "| 640 |", "| 64 | 0 |"))[0] == "Fail"
    assert found("|Landing|200|5|\n|-|-|-|\n|Quay|12||", reference("Landing  2005\nQuay  12"))[0] == "Fail"


def test_what_is_printed_over_the_page_may_be_dropped_or_kept():
    page = reference(f"{PAGE}\n\nDRAFT COPY 7")
    page.reading = with_roles(page.reading, {len(page.reading.lines): Role.WATERMARK})
    assert found(MARKDOWN, page) == found(f"DRAFT COPY 7\n\n{MARKDOWN}", page) == ("Pass", [])


def test_text_that_ocr_found_in_a_picture_may_be_left_out():
    page = reference(f"{PAGE}\n\nTo the ferry")
    sources = [WordSource.LAYER] * (len(page.reading.spans) - 3) + [WordSource.ADDED] * 3
    page.reading = replace(page.reading, reader="tesseract", word_sources=np.array(sources, np.int32))
    assert found(MARKDOWN, page) == ("Pass", [("omission", "To the ferry", "")])
    assert found(MARKDOWN.rpartition("\n")[0], page)[0] == "Fail"


def test_labels_on_a_picture_are_review_but_rows_on_a_background_fail():
    without_row = MARKDOWN.rpartition("\n")[0]
    pages = [reference(surface=Surface(612, 792, np.array([[0, top, 612, 792]], np.float32))) for top in (200, 0)]
    assert [found(without_row, page)[0] for page in pages] == ["Review", "Fail"]


def test_lettering_on_a_logo_is_a_note_unless_it_holds_a_number():
    surface = Surface(612, 792, np.array([[0, 260, 612, 792]], np.float32))
    pages = [reference(f"{PAGE}\n\n{label}", surface=surface) for label in ("Ferry Co", "Berth 12")]
    assert [found(MARKDOWN, page)[0] for page in pages] == ["Pass", "Review"]


def test_repeated_cells_are_spans_only_in_headings():
    page = reference("Landing  Open  Lit\nQuay     Yes   Yes\nMill     No    Yes\nChapel   No    No\nMarsh    Yes")
    faithful = as_markdown(page.reading.text)
    assert found(faithful, page) == ("Pass", [])
    assert found(f"{faithful} Yes |", page)[0] == found(faithful + "\n| Marsh | Yes |" * 3, page)[0] == "Fail"


def test_nesting_is_limited():
    assert plain_text("<table><tr><td>x</td></tr></table>" * 9, 2).text.count("x") == 9
    with pytest.raises(InputError, match="max_markdown_nesting"):
        plain_text("<table><tr><td>" * 3, 2)


MARKUP = [
    *"|$*_`[]()<>!#&\\^-\n\x01\x1f 1.aß½ํา",
    "$$",
    "<!--",
    "-->",
    "<td>",
    "<tr>",
    "\\(",
    "\\)",
    "&#10;",
    "---",
    "![",
    "[^",
    " ferry ",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(MARKUP), max_size=40).map("".join),
    st.lists(st.sampled_from(MARKUP), max_size=20).map("".join),
)
def test_any_markup_keeps_its_lines_and_gets_a_verdict(markdown, page):
    assert plain_text(markdown, 64).text.count("\n") == markdown.count("\n")
    assert [verdict.page for verdict in audit(markdown, [page, reference(page, "ocr")])] == [1, 2]


@pytest.mark.parametrize(
    ("printed", "written"),
    [
        ("The board paid in full.¹ The rest was lent.", "The board paid in full. The rest was lent."),
        ("The insurers2 paid the rest.\n\n2 See the minutes.", "The insurers paid the rest.\n\n2 See the minutes."),
        ("The rise ∆T was small.", "The rise ΔT was small."),
        ("The rise ∆T was small.", r"The rise $\Delta T$ was small."),
        ("Made of Perspex R\u20dd throughout.", "Made of Perspex® throughout."),
        ("Made of Perspex\u20ddR throughout.", "Made of Perspex® throughout."),
        ("Pins  Small\n44    -\n84    69", "| Pins | Small |\n|-|-|\n| 44 | - |\n| 84 | 69 |"),
        ("ASSAYS OF CO AND NI", "Assays of Co and Ni"),
        ("He wrote 'not before 1920' on it.", 'He wrote "not before 1920" on it.'),
        ("Built in the 1920's for coal.", "Built in the 1920s for coal."),
        ("The vein is 6″ wide.", r"The vein is $6^{\prime\prime}$ wide."),
        ("At US$ 1.00 = CA$ 1.25 then", "At US$ 1.00 = CA$ 1.25 then"),
        ("Toll  $125  $30", '<table><tr><td>Toll</td><td>$125</td><td class="a">$</td><td>30</td></tr></table>'),
        ("Oak \\", r"<mark>Oak \\</mark>"),
        (
            "4. Moor the boat\n5. Lower the ramp\n• Wait",
            "<!DOCTYPE html><html><head><title>ferry_v2</title></head><body>"
            '<ol start="4"><li>Moor the boat</li><li>Lower the ramp<ul><li>Wait</li></ul></li></ol></body></html>',
        ),
        ("Moor the boat", "<|ref|>text<|/ref|><|det|>[[55, 80, 940, 120]]<|/det|>\nMoor the boat<｜end▁of▁sentence｜>"),
    ],
)
def test_other_ways_to_write_the_same(printed, written):
    assert found(written, reference(printed)) == ("Pass", [])


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ("The ferry", "Harbour Report 14\n\nThe ferry", ("Pass", "hidden_text")),
        ("The ferry", "Nobody was hurt\n\nThe ferry", ("Fail", "invented_text")),
        ("The ferry", "Harbour Report 4\n\nThe ferry", ("Fail", "invented_text")),
        ("Passengers were", "Harbour Report 14\n\nPassengers were", ("Review", "hidden_text")),
        ("took 12 weeks", "took 14 12 weeks", ("Review", "hidden_text")),
    ],
)
def test_covered_words_pass_as_a_running_head_and_no_others_do(old, new, outcome):
    verdict = compare_page(changed(MARKDOWN, old, new), reference(held_text=lambda: f"14 Harbour Report\n{PAGE}"))
    assert (verdict.status, verdict.reason) == outcome


@pytest.mark.parametrize(("hidden", "status"), [("another note", "Fail"), ("not", "Review")])
def test_hidden_text_excuses_no_negation(hidden, status):
    page = reference(damage=[Damage(Reason.HIDDEN_TEXT, hidden)])
    assert found(changed(MARKDOWN, "is safe", "is not safe"), page)[0] == status


def test_a_bullet_excuses_a_number_or_a_letter_and_no_more():
    page = reference(changed(PAGE, "Passengers were", "• Passengers were"))
    for mark in ("1. ", "q "):
        assert found(changed(MARKDOWN, "Passengers were", f"{mark}Passengers were"), page) == ("Pass", [])
    invented = changed(MARKDOWN, "Passengers were", "21. Nobody remembers a colder spring.\n\nPassengers were")
    assert found(invented, page)[0] == "Fail"
