import random
import string

import pymupdf
import pytest
from extract.made_pdfs import extracted, line, map_font, with_prose, with_unicode
from layout.made_pages import LEFT, blank_page, drawn

from pdfassay.engines.mupdf.fonts import Font
from pdfassay.engines.mupdf.trace import trace_glyphs
from pdfassay.extract.proof.glyphs import Outcome, judge

# Its Latin letters are not among the templates.
UNSEEN = pymupdf.Font("cjk")


def lying(text, claims, font=UNSEEN):
    """A line in an embedded font, whose glyphs for some characters are mapped to others."""
    page = blank_page()
    page.insert_font("own", fontbuffer=font.buffer)
    page.insert_text((72, 100), text, fontname="own")
    mapping = {chr(font.has_glyph(ord(one))): claims.get(one, one).encode("utf-16-be").hex() for one in set(text)}
    return with_prose(map_font(page, mapping, digits=4))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("a loss of −750 and ±3", {"−": "2", "±": "6"}),
        ("given 50 μg a day", {"μ": "m"}),
        ("it was 7.25 or −4", {".": " ", "−": " "}),
        ("it was 7.25 or −4", {".": "\u200b", "−": "\0"}),
        ("at 28°C for ≤4 days", {"°": "8", "≤": "<"}),
        ("South 245 18.2 379", dict(zip("2451837", "6895271", strict=True))),
        ("Ten of them", {"T": "4"}),
        ("Kept 42 bags", {"K": "\uf04b", "4": "\ufffd", "b": "中"}),
    ],
)
def test_a_font_that_lies_is_corrected(text, claims, tmp_path):
    result = extracted(lying(text, claims, pymupdf.Font("tiit")), tmp_path)
    assert (result.text, result.listed, result.page.surface.proof) == (f"{text} {LEFT}", [], "proved")


def test_a_font_unlike_any_template_is_corrected_too(tmp_path):
    result = extracted(lying("Wages 84,200 ±5", {"8": "6", "4": "9", "W": "E", "±": "7"}), tmp_path)
    assert result.text == f"Wages 84,200 ±5 {LEFT}"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_ligature_that_is_mapped_to_one_letter_gets_both(rotation, tmp_path):
    page = lying("di\ufb00erent", {"\ufb00": "f"}, pymupdf.Font("tiro"))
    page.set_rotation(rotation)
    assert "different" in extracted(page, tmp_path).text.split()


def test_look_alikes_are_told_apart_by_their_neighbours(tmp_path):
    result = extracted(lying("silt and sole hotel 205", {"l": "x", "o": "k", "0": "7"}, pymupdf.Font("helv")), tmp_path)
    assert result.text.startswith("silt and sole hotel 205")


def test_every_use_of_a_glyph_that_cannot_be_read_is_listed(tmp_path):
    result = extracted(lying("at 1井5 and 井0 m", {"井": "7"}), tmp_path)
    assert result.listed == [("wrong_glyph", "175"), ("wrong_glyph", "70")]
    assert result.page.surface.proof == "partly"


def test_a_page_of_such_glyphs_is_quarantined(tmp_path):
    result = extracted(lying("井戸 深井 戸井 " * 4, dict(zip("井戸深", "ate", strict=True))), tmp_path)
    assert result.score.quarantined and "wrong_glyph" in result.score.reasons


def test_sound_glyphs_of_an_unseen_font_are_proved_and_swapped_ones_never():
    font, shuffle = Font(UNSEEN.this), random.Random(1)
    characters = string.ascii_letters + string.digits + ".,-+<>%$"
    assert {judge(font.draw_text(one), one).outcome for one in characters} == {Outcome.PROVED}
    for drawn_as, claim in (shuffle.sample("23456789abdefghk.,+<>", 2) for _ in range(40)):
        verdict = judge(font.draw_text(drawn_as), claim)
        assert verdict.outcome != Outcome.PROVED and (verdict.outcome != Outcome.CORRECTED or verdict.seen == drawn_as)


def test_a_space_is_not_taken_for_the_glyph_that_shares_its_place(tmp_path):
    result = extracted(with_unicode({" ": "00a0"}, "(30,000) Tj -9 0 Td ($) Tj 9 0 Td ( ) Tj"), tmp_path)
    assert (result.text, result.listed) == ("$ 30,000", [])


@pytest.mark.parametrize("rotation", [0, 90])
def test_each_glyph_is_traced_in_its_own_font_among_clipping_stroked_and_invisible_text(rotation):
    page = line("q 7 Tr (ab) Tj ET Q BT /helv 11 Tf 72 680 Td 3 Tr (cd) Tj 2 Tr (ef) Tj 0 Tr")
    page.insert_text((72, 200), "gh", fontname="cour")
    page.set_rotation(rotation)
    trace = trace_glyphs(page, {})
    text = "".join(map(chr, trace.codes))
    assert text == "abefefgh"
    assert trace.font.tolist() == [0] * 6 + [1] * 2
    assert trace.glyph.tolist() == [trace.fonts[font].glyph_of(one) for font, one in zip(trace.font, text, strict=True)]
    assert trace.origins[-2].tolist() == pytest.approx(list(pymupdf.Point(72, 200) * page.rotation_matrix))


def test_a_run_proves_unless_it_is_fast(project):
    lying("a loss of −750", {"−": "2"}, pymupdf.Font("tiro")).parent.save(project.pdfs / "loss.pdf")
    for quality, proof, number in (("fast", "unproved", "2750"), ("standard", "proved", "−750")):
        project.run_here(quality=quality)
        assert project.table("pages").proof.tolist() == [proof]
        assert f"a loss of {number}" in (project.results / "text" / "loss.txt").read_text()


def test_capitals_may_stand_for_small_letters(tmp_path):
    result = extracted(lying("REPORT", {one: one.lower() for one in "REPOT"}), tmp_path)
    assert (result.text[:6], result.listed) == ("report", [])


def test_a_tick_in_a_symbol_font_is_no_digit(tmp_path):
    page = blank_page()
    page.insert_text((72, 100), "3", fontname="zadb")
    page.insert_text((90, 100), "Paid")
    assert extracted(map_font(page, {"3": "0033"}), tmp_path).text == "✓ Paid"


def test_a_glyph_that_draws_nothing_is_not_served(tmp_path):
    result = extracted(lying("code 300218", {" ": "\ufffd"}), tmp_path)
    assert (result.text[:11], result.listed) == ("code 300218", [])
    assert extracted(lying("FEES. The", {" ": "A"}), tmp_path).text.startswith("FEES. The")


@pytest.mark.parametrize(("actual", "shown"), [("48,000", "62,000"), ("no", "nothing"), ("", "400"), ("5", "-5")])
def test_actual_text_gives_way_to_the_print(actual, shown, tmp_path):
    page = line(f"(it is ) Tj /Span <</ActualText ({actual})>> BDC ({shown}) Tj EMC ( now) Tj")
    assert extracted(page, tmp_path).text == f"it is {shown} now"


def test_actual_text_is_kept_and_proved_where_a_font_maps_nothing(tmp_path):
    result = extracted(with_unicode({"7": "fffd"}, "(a ) Tj /Span <</ActualText (7)>> BDC (7) Tj EMC"), tmp_path)
    assert (result.text, result.page.surface.proof) == ("a 7", "proved")


def test_proved_text_is_not_judged_by_its_words(tmp_path):
    page = blank_page()
    for row in range(12):
        page.insert_text((72, 100 + 14 * row), f"2O97l{row} qtz cpy vnlt 1 1a xln brxx 2% py, sph gn", fontname="cour")
    proved, unproved = extracted(page, tmp_path), extracted(page, tmp_path, prove=False)
    assert (proved.page.surface.proof, proved.score.quality, proved.listed) == ("proved", "GOOD", [])
    assert (unproved.page.surface.proof, unproved.score.quality) == ("unproved", "BAD")


def test_words_that_could_not_be_checked_are_still_judged_by_their_spelling(tmp_path):
    source, page = blank_page(), with_prose(blank_page())
    source.insert_text((72, 100), "41.91")
    area = source.search_for("41.91")[0] + (-20, -30, 60, 30)
    page.insert_image(area, pixmap=source.get_pixmap(dpi=200, clip=area))
    page.insert_text((72, 100), "41.9l", render_mode=3)
    page.insert_text((72, 200), "17.2l")
    result = extracted(page, tmp_path)
    assert (result.page.surface.proof, result.listed) == ("partly", [("corrupted_numeral", "41.9l")])


def test_a_script_without_templates_is_left_alone(tmp_path):
    page = blank_page()
    page.insert_htmlbox((72, 72, 500, 200), "การสำรวจ บ่อน้ำ")
    result = extracted(page, tmp_path)
    assert result.page.reading.text == extracted(page, tmp_path, prove=False).page.reading.text
    assert (result.page.surface.proof, result.page.surface.doubts) == ("unproved", [])


def around(shape, after="4,820"):
    """A line with a hole of 8 points at x = 100."""
    return drawn(f"BT /helv 11 Tf 78 700 Td (was) Tj 30 0 Td ({after} pounds) Tj ET {shape}")


def test_a_drawn_minus_is_read(tmp_path):
    assert extracted(around("101.5 702.8 5.5 0.7 re f"), tmp_path).text == "was −4,820 pounds"


def test_a_drawn_point_is_read(tmp_path):
    page = drawn("BT /helv 11 Tf 100 700 Td (7 25 m) Tj ET 107.1 700 1.15 1.15 re f")
    assert extracted(page, tmp_path).text == "7.25 m"


def test_a_mark_that_cannot_be_read_is_listed(tmp_path):
    result = extracted(around("1 j 101 699 m 107 708 l 103 706 l 107 699 l 101 704 l S"), tmp_path)
    assert (result.listed, result.page.surface.proof) == ([("unread_ink", "4,820")], "partly")


@pytest.mark.parametrize(
    "shape",
    [
        "101.5 702.8 5.5 0.7 re f 101.2 650 0.7 100 re f",  # the tick of an axis
        "1 0 0 rg 101.5 702.8 5.5 0.7 re f",  # the key of a legend
        "104 697 0.4 13 re f",  # a table's rule
        "101.5 702.8 5.5 0.7 re f BT /helv 7 Tf 102 705 Td (1) Tj 0 -8 Td (2) Tj ET",  # a fraction
    ],
)
def test_other_drawn_lines_are_no_signs(shape, tmp_path):
    result = extracted(around(shape), tmp_path)
    assert "4,820" in result.text.split() and result.listed == []


def in_outlines(page, point, text):
    source = blank_page()
    source.insert_text(point, text, fontname="tibo")
    outlines = pymupdf.Document("pdf", pymupdf.Document("svg", source.get_svg_image().encode()).convert_to_pdf())
    page.show_pdf_page(page.rect, outlines)


def test_a_line_in_outlines_is_read_and_listed(tmp_path):
    page = blank_page()
    page.insert_text((72, 100), "The wells were tested in the spring of that year.")
    page.insert_text((72, 130), "A second test is planned for the coming season.")
    in_outlines(page, (72, 115), "The water is not fit to drink.")
    result = extracted(page, tmp_path)
    assert "year. The water is not fit to drink. A second" in result.text
    assert result.listed == [("unproved_glyph", word) for word in ["The", "water", "is", "not", "fit", "to", "drink."]]


def test_a_picture_of_a_new_number_takes_the_place_of_the_old(tmp_path):
    new, page = blank_page(), blank_page()
    new.insert_text((72, 100), "fixed at 1,750 dollars")
    page.insert_text((72, 100), "fixed at 1,200 dollars")
    area = page.search_for("1,200")[0]
    page.insert_image(area, pixmap=new.get_pixmap(dpi=300, clip=area), keep_proportion=False)
    result = extracted(page, tmp_path)
    assert result.text == "fixed at 1,750 dollars"
    assert result.listed == [("covered_text", "1 covered word"), ("unproved_glyph", "1,750")]


@pytest.mark.parametrize(("round_", "expected"), [(False, "☐ Yes ☒ No"), (True, "○ Yes ◉ No")])
def test_drawn_boxes_are_read_with_their_ticks(round_, expected, tmp_path):
    page = blank_page()
    for x, label in ((100, "Yes"), (145, "No")):
        (page.draw_oval if round_ else page.draw_rect)((x, 91, x + 10, 101), width=0.7)
        page.insert_text((x + 15, 100), label)
    assert extracted(page, tmp_path).text == "Yes No"
    if round_:
        page.draw_circle((150, 96), 2, fill=(0, 0, 0))
    else:
        page.draw_polyline([(147, 96), (149, 99), (153, 93)], width=1, closePath=False)
    assert extracted(page, tmp_path).text == expected


@pytest.mark.parametrize("prove", [True, False])
@pytest.mark.parametrize("point", ["(.) Tj", "/Span <</ActualText (.)>> BDC (.) Tj EMC"])
def test_a_point_that_is_mapped_to_a_space_and_a_point_parts_no_number(tmp_path, point, prove):
    page = with_unicode({".": "0020002e"}, f"(of 11,062) Tj {point} (6 with p = ) Tj {point} (05 in all) Tj")
    assert extracted(page, tmp_path, prove).text == "of 11,062.6 with p = .05 in all"


def test_a_line_break_in_actual_text_is_a_space(tmp_path):
    page = line("(murder and) Tj /Span <</ActualText <FEFF000A>>> BDC ( ) Tj EMC (arson) Tj")
    assert extracted(page, tmp_path).text == "murder and arson"


@pytest.mark.parametrize("prove", [True, False])
def test_a_hyphen_that_is_mapped_to_a_soft_one_is_soft_only_where_it_breaks_a_word(tmp_path, prove):
    page = with_unicode({"-": "00ad"}, "(dips -45 in 1920-) Tj 0 -13 Td (25 on a lead-zinc de-) Tj 0 -13 Td (posit) Tj")
    assert extracted(page, tmp_path, prove).text == "dips -45 in 1920- 25 on a lead-zinc de\xad posit"


def test_a_space_that_takes_no_room_parts_numbers_but_no_letters(tmp_path):
    page = line("[(the in) 278 ( ) (fluence of 12) 278 ( ) (34 holes)] TJ")
    assert extracted(page, tmp_path).text == "the influence of 12 34 holes"


def test_a_small_raised_decimal_is_a_number_of_its_own(tmp_path):
    page = line("(at 12.14) Tj /helv 7 Tf 3 Ts (-0.11) Tj /helv 11 Tf 0 Ts ( or 10) Tj /helv 7 Tf 3 Ts (-6) Tj")
    assert extracted(page, tmp_path).text == "at 12.14 -0.11 or 10⁻⁶"
