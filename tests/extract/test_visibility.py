"""What a reader sees of a page: covers, overlays, forms and other scripts."""

import pymupdf
import pytest
from extract.made_pdfs import extracted, line, with_prose, with_unicode
from layout.made_pages import LEFT, blank_page, column

from pdfassay.page.model import Role

pytestmark = pytest.mark.parametrize("prove", [False, True], ids=["fast", "standard"])
BLACK = {"color": None, "fill": (0, 0, 0)}


def sentence(text="settled for 85,000 dollars after a hearing"):
    page = blank_page()
    page.insert_text((72, 100), text)
    return page


@pytest.mark.parametrize("beneath", [False, True])
@pytest.mark.parametrize("rotation", [0, 90])
def test_text_in_a_black_box_is_neither_served_nor_quoted(beneath, rotation, prove, tmp_path):
    page = sentence()
    page.draw_rect(page.search_for("85,000 dollars")[0] + (0, 3, 0, -1), overlay=not beneath, **BLACK)
    page.set_rotation(rotation)
    result = extracted(page, tmp_path, prove)
    assert (result.text, result.listed) == ("settled for after a hearing", [("covered_text", "2 covered words")])


def test_what_shows_of_a_partly_covered_number_is_listed(prove, tmp_path):
    page = sentence()
    page.draw_rect(page.search_for(",000")[0], **BLACK)
    result = extracted(page, tmp_path, prove)
    assert result.text == "settled for 85 dollars after a hearing"
    assert result.listed == [("covered_text", "1 covered word"), ("covered_text", "85")]


def test_text_under_a_transparent_picture_is_served(prove, tmp_path):
    page, clear = sentence(), pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 8, 8), True)
    clear.set_rect(clear.irect, (60, 60, 0, 60))
    page.insert_image((60, 80, 300, 120), pixmap=clear, keep_proportion=False)
    assert extracted(page, tmp_path, prove).text == "settled for 85,000 dollars after a hearing"


@pytest.mark.parametrize("in_picture", [False, True])
def test_the_layer_of_a_redacted_scan_keeps_the_secret(in_picture, prove, tmp_path):
    source, page = sentence(), blank_page()
    secret = source.search_for("85,000")[0]
    if in_picture:
        source.draw_rect(secret, **BLACK)
    page.insert_image(page.rect, pixmap=source.get_pixmap(dpi=100))
    page.insert_text((72, 100), "settled for 85,000 dollars after a hearing", render_mode=3)
    if not in_picture:
        page.draw_rect(secret, **BLACK)
    # quality=fast draws no scan.
    assert ("85,000" in extracted(page, tmp_path, prove).text) is (in_picture and not prove)


@pytest.mark.parametrize("unseen", ["3 Tr (AA) Tj 0 Tr", "1 g (AA) Tj 0 g"])
def test_invisible_glyphs_do_not_join_a_word(unseen, prove, tmp_path):
    result = extracted(line(f"(FEES.) Tj {unseen} (The fee) Tj"), tmp_path, prove)
    assert (result.text, result.listed) == ("FEES. The fee", [("hidden_text", "AA")])


@pytest.mark.parametrize("how", ["line", "bar", "annotation"])
def test_struck_out_words_are_set_apart(how, prove, tmp_path):
    page = sentence("A holder shall not keep twelve twenty animals")
    for word in ("not", "twelve"):
        box = page.search_for(word)[0]
        if how == "annotation":
            page.add_strikeout_annot(box)
        elif how == "line":
            page.draw_line((box.x0, 97), (box.x1, 97), width=0.5)
        else:
            page.draw_rect((box.x0, 96.7, box.x1, 97.3), **BLACK)
    page.add_underline_annot(page.search_for("twenty")[0])
    result = extracted(page, tmp_path, prove)
    assert (result.text, result.words_of(Role.STRUCK_OUT)) == ("A holder shall keep twenty animals", ["not", "twelve"])


def test_a_grid_line_strikes_nothing_out(prove, tmp_path):
    page = sentence("peak flow")
    page.draw_line((40, 97), (300, 97), width=0.5)
    assert extracted(page, tmp_path, prove).text == "peak flow"


@pytest.mark.parametrize(
    ("style", "role"),
    [
        ({"color": (0.8, 0.8, 0.8), "fontsize": 50}, Role.WATERMARK),
        ({"fill_opacity": 0.2, "fontsize": 50}, Role.WATERMARK),
        ({"color": (0.8, 0, 0), "fontsize": 30}, Role.STAMP),
    ],
)
def test_text_across_the_page_is_set_apart(style, role, prove, tmp_path):
    page = with_prose(blank_page())
    page.insert_text((150, 340), "COPY 17", **style)
    result = extracted(page, tmp_path, prove)
    assert (result.text, result.words_of(role)) == (LEFT, ["COPY", "17"])


def test_a_pale_title_is_no_watermark_and_an_annotation_is_a_stamp(prove, tmp_path):
    page = with_prose(blank_page())
    page.insert_text((72, 250), "Survey", color=(0.8, 0.8, 0.8), fontsize=50)
    page.add_stamp_annot((300, 600, 500, 650), pymupdf.STAMP_Draft)
    result = extracted(page, tmp_path, prove)
    assert (result.text, result.words_of(Role.STAMP)) == (f"Survey {LEFT}", ["DRAFT"])


@pytest.mark.parametrize(("x", "step"), [(40, 1), (400, 1), (40, 5)])
def test_margin_line_numbers_are_set_apart(x, step, prove, tmp_path):
    page, lines = blank_page(), column(f"{LEFT} {LEFT} {LEFT}", 72, 100)
    for number, (left, y, words) in enumerate(lines, 1):
        page.insert_text((left, y), words, fontsize=10)
        if number % step == 0:
            page.insert_text((x, y), str(number), fontsize=10)
    result = extracted(page, tmp_path, prove)
    assert result.text == f"{LEFT} {LEFT} {LEFT}"
    assert result.words_of(Role.LINE_NUMBER) == [str(n) for n in range(step, len(lines) + 1, step)]


def test_a_transcripts_title_page_has_its_line_numbers_set_apart(prove, tmp_path):
    lines = [
        "IN THE COURT",
        "A. KNOWLES,",
        "Petitioner",
        "",
        "The matter came on for oral",
        "argument before the court at one",
    ]
    page = blank_page()
    for number, words in enumerate([*lines, "", ""], 1):
        page.insert_text((40, 80 + 24 * number), str(number), fontsize=10)
        page.insert_text((72, 80 + 24 * number), words, fontsize=10)
    assert extracted(page, tmp_path, prove).text == " ".join(filter(None, lines))


@pytest.mark.parametrize("row", ["Samples were taken from the ridge", "grey granite with dykes" + " " * 12 + "4.5"])
def test_the_numbers_of_a_list_or_a_table_stay(row, prove, tmp_path):
    page = blank_page()
    for number in range(1, 10):
        page.insert_text((40, 100 + 14 * number), str(number))
        page.insert_text((72, 100 + 14 * number), row)
    assert extracted(page, tmp_path, prove).text.startswith(f"1 {row.split()[0]}")


def test_check_boxes_are_read(prove, tmp_path):
    page = blank_page()
    for x, label in ((100, "Yes"), (145, "No")):
        box = pymupdf.Widget()
        box.field_type, box.field_name, box.field_value = pymupdf.PDF_WIDGET_TYPE_CHECKBOX, label, label == "No"
        box.rect = pymupdf.Rect(x, 90, x + 12, 102)
        page.add_widget(box)
        page.insert_text((x + 15, 100), label)
    assert extracted(page, tmp_path, prove).text == "☐ Yes ☒ No"


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({"Collection": "<</View /D>>"}, "A portfolio of attached files, which were not read: well.pdf"),
        ({"AcroForm": "<</XFA [] /Fields []>>", "NeedsRendering": "true"}, "An XFA form"),
        ({"AcroForm": "<</XFA [] /Fields [<<>>]>>"}, None),
        ({}, None),
    ],
)
def test_a_page_that_stands_in_for_the_content_says_so(entries, expected, prove, tmp_path):
    page = with_prose(blank_page())
    page.parent.embfile_add("well.pdf", b"%PDF-")
    for key, value in entries.items():
        page.parent.xref_set_key(page.parent.pdf_catalog(), key, value)
    listed = [(kind, text[: len(expected or "")]) for kind, text in extracted(page, tmp_path, prove).listed]
    assert listed == ([("placeholder", expected)] if expected else [])


def test_a_number_that_two_layers_read_differently_is_listed(prove, tmp_path):
    page, picture = blank_page(), pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
    picture.clear_with(250)
    page.insert_image(page.rect, pixmap=picture, keep_proportion=False)
    for depth in ("413", "418"):
        for x, y, words in column(f"{LEFT} It reached {depth} metres.", 72, 100):
            page.insert_text((x, y), words, fontsize=10, render_mode=3)
    doubted = [(found.text, found.alternative) for found in extracted(page, tmp_path, prove).score.damage]
    assert doubted == [("413", "418")]


def test_a_letterspaced_number_stays_whole(prove, tmp_path):
    assert extracted(line("3 Tc (TOTAL COST 4,250 IN 2019) Tj"), tmp_path, prove).text == "TOTAL COST 4,250 IN 2019"


def test_columns_of_japanese_are_read_downwards_from_the_right(prove, tmp_path):
    page, columns = blank_page(), ["調査隊は六月に谷へ入り", "井戸の深さは三十五", "である"]
    for number, text in enumerate(columns):
        for row, character in enumerate(text):
            page.insert_text((350 - 22 * number, 80 + 13 * row), character, fontname="japan", fontsize=13)
    assert extracted(page, tmp_path, prove).text.split() == columns


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("(a \\(cb ba\\) c) Tj", "ג (אב בג) א"),
        ("(a \\)cb ba\\( c) Tj", "ג (אב בג) א"),
        ("(a \\(47 ba\\) c) Tj", "ג (אב 47) א"),
        ("(cba \\(47\\) cba) Tj", "אבג (47) אבג"),
        ("(cba 3 001 cba) Tj", "אבג 3 001 אבג"),
        ("(dxe) Tj", "خلال"),
        ("(dxfe) Tj", "خالال"),
    ],
)
def test_right_to_left_brackets_thousands_and_ligatures(operators, expected, prove, tmp_path):
    letters = {"a": "05d0", "b": "05d1", "c": "05d2", "d": "0644", "e": "062e", "f": "0627", "x": "06440627"}
    assert extracted(with_unicode(letters, operators), tmp_path, prove).text == expected


@pytest.mark.parametrize("turn", [0, 90])
def test_a_sideways_page_with_shapes_says_that_they_were_not_read(turn, prove, tmp_path):
    page = blank_page()
    page.insert_text((200, 400), "The vein is nine feet wide", rotate=turn)
    page.draw_line((50, 500), (300, 500))
    assert extracted(page, tmp_path, prove).page.surface.turned == bool(turn)
