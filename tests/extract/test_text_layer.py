import zlib

import pymupdf
import pytest
from extract.made_pdfs import line, with_unicode
from layout.made_pages import LEFT, RIGHT, blank_page, column, drawn, flat, layer_of, served

from pdfassay.engines.mupdf.pages import read_pages
from pdfassay.text.lexicon import is_one_word

RAISE, LOWER, BACK = "/helv 7 Tf 4 Ts", "/helv 7 Tf -2 Ts", "/helv 11 Tf 0 Ts"


def hidden(page):
    return [found.text for found in layer_of(page).damage if found.kind == "hidden_text"]


def add_picture(page, area=None):
    picture = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
    picture.clear_with(250)
    page.insert_image(area or page.rect, pixmap=picture, keep_proportion=False)


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (f"(10) Tj {RAISE} (2) Tj", "10²"),
        (f"(5x10) Tj {RAISE} (-7) Tj {BACK} ( m) Tj", "5x10⁻⁷ m"),
        (f"(in 1998.) Tj {RAISE} (12) Tj", "in 1998.¹²"),
        (f"{RAISE} (1) Tj {BACK} (3.18) Tj", "¹3.18"),
        (f"(101) Tj {LOWER} (2) Tj", "101₂"),
        (f"(3) Tj {RAISE} (1) Tj {BACK} (/) Tj /helv 7 Tf (4) Tj", "3 1/4"),
        ("(3) Tj /helv 7 Tf (1/4) Tj", "3 1/4"),
        (f"(Fe) Tj {LOWER} (2) Tj {BACK} (O) Tj {LOWER} (3) Tj", "Fe2O3"),
        ("[(12) -200 (34)] TJ", "12 34"),
        ("[(1234) 450 (56)] TJ", "1234 56"),
        ("[(it is m) -170 (inimal at best)] TJ", "it is minimal at best"),
        ("1.9 Tc (ANNUAL REPORT) Tj", "ANNUAL REPORT"),
        ("[(no)-170(spaces)-170(drawn)] TJ", "no spaces drawn"),
        ("[(B\xa8) 440 (orse)] TJ", "Börse"),
        ("(1920-) Tj 0 -13 Td (1925) Tj", "1920-\n1925"),
    ],
)
def test_words_and_numbers_end_where_a_reader_sees_them_end(operators, expected):
    assert served(line(operators)) == expected


@pytest.mark.parametrize(
    "operators",
    [
        "[(1) 530 (1) 26 (1) 530 (1) 26 (0) 530 (0)] TJ",
        "(110) Tj 0.3 0.3 Td (110) Tj",
        "[(11) 1090 (11) 22 (0) 534 (0)] TJ",
    ],
)
def test_doubled_glyphs_appear_once(operators):
    assert served(line(operators)) == "110"


def test_a_second_ocr_layer_is_left_out_and_its_other_readings_are_listed():
    page = blank_page()
    add_picture(page)
    for shift, text in ((0, LEFT), (0.8, LEFT.replace("granite", "granlte"))):
        for x, y, words in column(text, 72 + shift, 100 + shift):
            page.insert_text((x, y), words, fontsize=10, render_mode=3)
    layer = layer_of(page)
    assert " ".join(layer.words.text) == LEFT
    assert [(found.kind, found.text) for found in layer.damage] == [("stacked_text", "granlte,")]


@pytest.mark.parametrize(
    "options",
    [{"color": (1, 1, 1)}, {"render_mode": 3}, {"fill_opacity": 0}, {"point": (72, -50)}, {"point": (900, 200)}],
)
def test_unseen_text_is_left_out_and_listed(options):
    page = blank_page()
    page.insert_text((72, 100), "seen")
    page.insert_text(**{"point": (72, 200), "text": "not seen 41.9", **options})
    assert (served(page), hidden(page)) == ("seen", ["not seen 41.9"])


def test_text_that_a_crop_box_cuts_off_is_listed():
    page = blank_page()
    page.insert_text((72, 100), "seen")
    page.insert_text((72, 800), "proof mark")
    page.set_cropbox((0, 0, 500, 700))
    assert (served(page), hidden(page)) == ("seen", ["proof mark"])


@pytest.mark.parametrize(("panel", "ink", "seen"), [(0, 1, True), (0, 0, False), (0.9, 0, True), (1, 1, False)])
def test_text_on_a_panel_needs_contrast(panel, ink, seen):
    page = blank_page()
    page.draw_rect((60, 80, 300, 120), color=None, fill=[panel] * 3)
    page.insert_text((72, 100), "grade", color=[ink] * 3)
    assert (served(page), hidden(page)) == (("grade", []) if seen else ("", ["grade"] if panel else []))


def test_a_figure_that_was_blanked_out_and_retyped_is_the_new_one():
    page = blank_page()
    page.insert_text((72, 100), "41.91")
    page.draw_rect((60, 80, 300, 120), color=None, fill=(1, 1, 1))
    page.insert_text((74, 101), "47.91")
    assert (served(page), [found.kind for found in layer_of(page).damage]) == ("47.91", ["covered_text"])


def test_highlighted_text_is_seen():
    page = blank_page()
    page.insert_text((72, 100), "grade")
    page.add_highlight_annot((60, 80, 300, 120))
    assert served(page) == "grade"


@pytest.mark.parametrize("beneath", [False, True])
def test_an_ocr_layer_is_not_hidden_text(beneath):
    page = blank_page()
    if not beneath:
        add_picture(page)
    page.insert_text((72, 100), "old report", render_mode=0 if beneath else 3)
    if beneath:
        add_picture(page)
    layer = layer_of(page)
    assert (layer.words.text, layer.damage, layer.surface.scanned) == (["old", "report"], [], True)


def test_a_picture_behind_typeset_text_is_no_scan_but_one_under_a_stamp_is():
    for text, scanned in ((LEFT + RIGHT, False), ("Received 4 May", True)):
        page = blank_page()
        add_picture(page)
        page.insert_textbox((72, 72, 500, 500), text)
        assert layer_of(page).surface.scanned is scanned


def test_overlapping_images_count_once():
    page = blank_page()
    for top in (0, page.rect.height / 4):
        add_picture(page, (0, top, page.rect.width, top + page.rect.height / 4 * 2))
    surface = layer_of(page).surface
    assert (len(surface.images), surface.image_ratio) == (2, pytest.approx(0.75))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_rotated_pages_read_the_same_and_boxes_are_where_a_viewer_shows_them(rotation):
    page = blank_page()
    for x, y, words in column(LEFT, 50, 100) + column(RIGHT, 260, 100):
        page.insert_text((x, y), words, fontsize=10)
    page.set_rotation(rotation)
    assert flat(served(page)) == f"{LEFT} {RIGHT}"
    expected = page.search_for("The")[0] * page.rotation_matrix
    assert layer_of(page).words.boxes[0].tolist() == pytest.approx(tuple(expected), abs=3)


def test_form_fields_and_annotations_are_served():
    page = blank_page()
    page.insert_text((72, 100), "Name")
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "name", "Granite"
    field.rect, field.text_fontsize = pymupdf.Rect(150, 88, 300, 104), 11
    page.add_widget(field)
    page.add_freetext_annot((72, 200, 300, 230), "checked")
    assert served(page).split() == ["Name", "Granite", "checked"]


def test_half_characters_and_controls_are_never_served():
    page = with_unicode({"a": "d800", "b": "d835dc00", "c": "ffff"}, "(xax b c) Tj")
    assert served(page) == "x\ufffdx \U0001d400 \ufffd"
    assert layer_of(page).surface.unmapped_glyphs == 2


def test_a_glyph_without_a_character_is_not_guessed():
    page = line("(a4) Tj")
    page.parent.xref_set_key(page.get_fonts()[0][0], "Encoding", "<</Differences [97 /unheardof]>>")
    assert served(page) == "\ufffd4"


@pytest.mark.parametrize(
    "operators", ["(cba 47 ed) Tj", "50 0 Td [(d) 1112 (e) 2224 (47) 1946 (a) 1112 (b) 1056 (c)] TJ"]
)
def test_hebrew_reads_the_same_whichever_way_it_is_stored(operators):
    page = with_unicode(dict(zip("abcde", ["05d0", "05d1", "05d2", "05d3", "05d4"], strict=True)), operators)
    assert flat(served(page)) == "דה 47 אבג"


def test_thai_marks_stay_in_their_word_once():
    page = with_unicode({"a": "0e19", "b": "0e48", "c": "0e27"}, "[(a) 556 (b) 556 (b) -300 (c)] TJ")
    assert served(page) == "น่ว"


CONTENT = b"".join(b"BT /helv 11 Tf 72 %d Td (line %d) Tj ET\n" % (12 * n, n * n) for n in range(1, 60))
DEFLATED = zlib.compress(CONTENT)


def faults(page):
    page = pymupdf.Document(stream=page.parent.tobytes())[0]
    return [found.text.split(": ")[1] for found in layer_of(page).damage if found.kind == "lost_content"]


@pytest.mark.parametrize(
    ("stream", "encoding", "expected"),
    [
        (DEFLATED, "/FlateDecode", []),
        (DEFLATED[:200], "/FlateDecode", ["premature end"]),
        (DEFLATED[:-4] + b"....", "/FlateDecode", ["zlib error"]),
        (b"\x80\x0b\xff\xff\xff\xff", "/LZWDecode", ["read error"]),
        (CONTENT, "/Unheard", ["unknown filter"]),
        (CONTENT + b"/Missing Do", "null", ["syntax errors"]),
        (CONTENT + b") nonsense", "null", ["syntax errors"]),
    ],
    ids=range(7),
)
def test_each_warning_of_a_stream_that_cannot_be_decoded_is_recognised(stream, encoding, expected):
    page = line("(kept) Tj")
    page.parent.update_stream(page.get_contents()[0], stream, compress=False)
    page.parent.xref_set_key(page.get_contents()[0], "Filter", encoding)
    assert faults(page) == expected


@pytest.mark.parametrize(("contents", "expected"), [("[{} 0 R 1 0 R]", "part"), ("1 0 R", "is not a stream")])
def test_content_that_is_no_stream_is_reported(contents, expected):
    page = line("(kept) Tj")
    page.parent.xref_set_key(page.xref, "Contents", contents.format(page.get_contents()[0]))
    assert faults(page) == [f"content stream {expected}"]


@pytest.mark.parametrize("outlines", [True, False])
def test_a_page_of_text_in_outlines_is_drawn_and_a_ruled_page_is_not(outlines):
    page = blank_page()
    if outlines:
        page.insert_textbox((72, 72, 500, 500), LEFT)
        page = pymupdf.Document("pdf", pymupdf.Document("svg", page.get_svg_image().encode()).convert_to_pdf())[0]
    else:
        for row in range(60):
            page.draw_rect((72, 72 + 10 * row, 300, 80 + 10 * row))
    layer = layer_of(page)
    assert (layer.words.text, layer.surface.drawn) == ([], outlines)


@pytest.mark.parametrize("matrix", ["1 0 0.3 1", "0 1 -1 0.3", "0.8 0.6 -0.6 0.8", "-1 0 0 -1"])
def test_slanted_and_turned_words_end_where_they_do_upright(matrix):
    page = drawn(f"BT /helv 11 Tf {matrix} 300 400 Tm [(no) -170 (spaces) -170 (12) -170 (34)] TJ ET")
    assert layer_of(page).words.text == ["no", "spaces", "12", "34"]


def test_images_are_located_without_being_encoded(monkeypatch):
    page = blank_page()
    add_picture(page, (10, 20, 30, 40))
    blocks, rawdict = [], pymupdf.TextPage.extractRAWDICT
    monkeypatch.setattr(pymupdf.TextPage, "extractRAWDICT", lambda text: blocks.append(rawdict(text)) or blocks[-1])
    assert layer_of(page).surface.images.tolist() == [[10, 20, 30, 40]]
    assert blocks[0]["blocks"] == []


def test_a_font_that_misstates_its_height_keeps_its_spaces():
    page = blank_page()
    page.insert_font("own", fontbuffer=pymupdf.Font("cjk").buffer)
    page.insert_text((72, 100), "安徽安利合成革股份有限公司年度报告 股票", fontname="own")
    pdf = page.parent
    (descriptor,) = (xref for xref in range(1, pdf.xref_length()) if "Ascent" in pdf.xref_get_keys(xref))
    pdf.xref_set_key(descriptor, "Ascent", "220")
    pdf.xref_set_key(descriptor, "Descent", "-36")
    assert served(page) == "安徽安利合成革股份有限公司年度报告 股票"


def test_a_drop_capital_begins_its_word():
    page = drawn("BT /helv 36 Tf 72 674 Td (T) Tj /helv 11 Tf 25 26 Td (he party) Tj 0 -13 Td (set out) Tj ET")
    assert served(page) == "The party\nset out"


def test_a_word_drawn_in_parts_and_out_of_turn_is_one_word():
    page = blank_page()
    for before, part in (("The bud", "get of 19"), ("", "The bud"), ("The budget of 19", "97 ")):
        page.insert_text((72 + pymupdf.get_text_length(before), 100), part)
        page.insert_text((72, 300 + 20 * len(before)), "x")
    assert served(page).split("\n")[0] == "The budget of 1997"


@pytest.mark.parametrize(
    ("torn", "expected"),
    [
        ("com|pleted", "completed"),
        ("onl|y,", "only,"),
        ("in|to", "in to"),
        ("data|base", "data base"),
        ("1|9", "1 9"),
    ],
)
def test_a_hole_with_no_space_drawn_is_closed_only_within_a_word(torn, expected):
    left, right = torn.split("|")
    page = line(f"[(the work of that year was {left}) -400 ({right} by then)] TJ")
    (layer,) = read_pages(page.parent, [1], is_one_word)
    assert " ".join(layer.words.text) == f"the work of that year was {expected} by then"


def test_a_sideways_word_is_no_copy_of_an_upright_one():
    page = blank_page()
    page.insert_text((200, 303), "years")
    page.insert_text((303, 226), "years", rotate=90)
    assert layer_of(page).words.text == ["years", "years"]


@pytest.mark.parametrize(("width", "expected"), [(250, "." * 8), (500, "\ufffd" * 8)])
def test_narrow_unmapped_glyphs_in_a_row_are_a_leader(width, expected):
    page = line(f"({LEFT[:90]}) Tj 0 -12 Td ({LEFT[:90]}) Tj 0 -12 Td (Total ) Tj <{'01' * 8}> Tj ( 12) Tj")
    font = page.get_fonts()[0][0]
    for key, value in (("FirstChar", "1"), ("LastChar", "126"), ("Widths", f"[{width} {'400 ' * 125}]")):
        page.parent.xref_set_key(font, key, value)
    page.parent.xref_set_key(font, "Encoding", "<</Differences [1 /leader]>>")
    assert layer_of(page).words.text[-3:] == ["Total", expected, "12"]
