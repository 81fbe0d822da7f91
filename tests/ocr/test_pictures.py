"""Geometry and ink, without any OCR."""

import numpy as np
import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from pdfassay.engines.mupdf.render import MAX_PIXELS, capped_dpi, render
from pdfassay.engines.tesseract import parse_tsv
from pdfassay.ocr.cleanup import cleaned, smoothed, upright_rules
from pdfassay.ocr.components import find_blots, whiten
from pdfassay.ocr.look_alikes import with_printed_pronouns, with_printed_stops
from pdfassay.ocr.picture import Picture, move, rotation
from pdfassay.ocr.sheet import Sheet
from pdfassay.ocr.survey import measure_ink, survey
from pdfassay.page.model import Reading, Words

SEEDED = settings(derandomize=True, deadline=None, max_examples=60)


def surveyed(image):
    return survey(np.asarray(image.reduce(2)), 125 / 72)


@SEEDED
@given(st.sampled_from([0, 90, 180, 270]), st.floats(-15, 15), st.floats(0.5, 2), st.booleans())
def test_a_mark_keeps_its_place_through_every_change(quarter, skew, factor, turn_over):
    pixels = np.full((150, 200), 255, np.uint8)
    pixels[36:44, 146:154] = 0
    picture = Picture.of(pixels, 2, 10, 20).cropped(np.array([[20, 25, 105, 90]], np.float32)).levelled(quarter + skew)
    picture = (picture.levelled(180) if turn_over else picture).scaled(0.8 * factor, factor).framed(7, 3)
    box = move(picture.to_places(find_blots(picture.pixels < 128)[0]), rotation(picture.angle))[0]
    assert (box[:2] + box[2:]) / 2 == pytest.approx((85, 40), abs=1)


@pytest.mark.parametrize(("turn", "sideways", "skew"), [(0, False, 0), (-4, False, 4), (93, True, -3)])
def test_direction_size_and_amount_of_print(corpus, turn, sideways, skew):
    found = surveyed(corpus.picture().rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
    assert (found.sideways, found.skew) == (sideways, pytest.approx(skew, abs=0.3))
    assert found.type_size == pytest.approx(5.5, abs=1)
    assert found.characters.sum() == pytest.approx(len("".join(corpus.lines).replace(" ", "")), rel=0.25)


def test_grain_a_shadow_and_a_black_edge_are_no_print():
    paper = np.linspace(235, 170, 1200) + np.random.default_rng(0).normal(0, 6, (800, 1200))
    paper[:, :40] = 10
    found = surveyed(Image.fromarray(paper.clip(0, 255).astype(np.uint8)))
    assert (len(found.runs), found.other_share) == (0, pytest.approx(0, abs=1e-3))


def test_coverage_is_the_share_of_print_under_words(corpus):
    two_of_four_lines = np.array([[36, 42, 330, 52], [36, 57, 330, 67]], np.float32)
    reading = Reading("two lines", "ocr", boxes=two_of_four_lines)
    assert measure_ink(surveyed(corpus.picture()), reading).covered == pytest.approx(0.5, abs=0.12)


def test_rules_are_erased_and_print_is_not(corpus):
    plain = corpus.picture()
    ruled = plain.copy()
    ImageDraw.Draw(ruled).rectangle((90, 110, 1150, 400), outline=0, width=3)
    picture = Picture.of(np.asarray(ruled), 250 / 72)
    assert set((upright_rules(picture, 5.5)[:, 0] / 10).astype(int).tolist()) == {2, 33}
    assert np.count_nonzero((cleaned(picture, 5.5).pixels < 128) != (np.asarray(plain) < 128)) < 50


def test_an_image_drawn_as_blocks_is_interpolated_and_any_other_is_left_alone(corpus):
    fine = corpus.picture()
    coarse = fine.reduce(3)
    blocks, smooth = (np.asarray(coarse.resize(fine.size, how)) for how in (Image.NEAREST, Image.BICUBIC))
    assert np.abs(smoothed(Picture.of(blocks, 4)).pixels - smooth.astype(int)).mean() < 0.5
    assert np.abs(blocks - smooth.astype(int)).mean() > 1
    assert (smoothed(Picture.of(np.asarray(fine), 4)).pixels == np.asarray(fine)).all()


def test_dot_leaders_do_not_set_the_size_of_the_type(corpus):
    picture = corpus.picture([f"Norway{'.' * 70} 9"] * 6, fontsize=14, fontname="tibo")
    assert survey(np.asarray(picture), 250 / 72).type_size > 6


def test_a_render_shows_a_rotated_page_as_a_viewer_does():
    pdf = pymupdf.Document()
    page = pdf.new_page(width=100, height=200)
    page.draw_rect((0, 0, 10, 10), fill=0)
    page.set_rotation(90)
    assert render(pdf, 1, 72).shape == (100, 200)
    assert render(pdf, 1, 144, (191, 1, 199, 9)).max() == 0
    assert render(pdf, 1, 72, (300, 300, 400, 400), color=True).tolist() == [[[255] * 3]]


def test_the_largest_page_is_drawn_within_the_cap():
    assert (400 * capped_dpi(400 * 72, 400 * 72, 300)) ** 2 == pytest.approx(MAX_PIXELS)


@SEEDED
@given(st.lists(st.text(st.characters(exclude_categories=("C", "Z")), min_size=1), max_size=6))
def test_tsv_gives_back_any_word(texts):
    head = "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n"
    rows = "".join(f"5\t1\t1\t1\t{n // 2}\t1\t{n}\t2\t3\t4\t91.5\t{text}\n" for n, text in enumerate(texts))
    words = parse_tsv(head + "4\t1\t1\t1\t1\t0\t0\t0\t9\t9\t-1\t\n" + rows)
    assert (words.text, words.lines.tolist()) == (texts, [n // 2 for n in range(len(texts))])
    assert words.boxes.tolist() == [[n, 2, n + 3, 6] for n in range(len(texts))]


@pytest.mark.parametrize("factor", [0.5, 0.31, 0.12])
def test_a_shrunk_picture_keeps_its_places_and_its_thin_strokes(factor):
    pixels = np.full((401, 603), 255, np.uint8)
    pixels[100:300, 301:304] = 0
    small = Picture.of(pixels, 2).scaled(factor, factor)
    left, top, right, bottom = small.to_places(find_blots(small.pixels < 230)[0])[0]
    assert ((left + right) / 2, top, bottom) == pytest.approx((151, 50, 150), abs=0.6 / factor)


def test_the_halo_of_sharpening_is_not_taken_for_the_paper():
    pixels = np.full((96, 96), 190, np.uint8)
    pixels[:, 7::16], pixels[:, 8::16] = 255, 0
    assert np.median(whiten(pixels)) > 235


def test_a_rule_is_erased_where_a_digit_touches_it():
    pixels = np.full((300, 200), 255, np.uint8)
    pixels[10:290, 100:102] = pixels[140:151, 102:110] = 0
    row = cleaned(Picture.of(pixels, 1), 11).pixels[145]
    assert (row[100:102].min(), row[104:110].max()) == (255, 0)


@pytest.mark.parametrize("font", ["tiro", "cour", "helv"])
def test_a_comma_becomes_a_stop_only_where_the_ink_is_a_dot(font):
    pdf = pymupdf.Document()
    page = pdf.new_page(width=300, height=60)
    page.insert_text((10, 30), "hand. Water, Gray, slopes. etc. and", fontname=font)
    printed = page.get_text("words")
    boxes = np.array([word[:4] for word in printed], np.float32)
    words = Words([word[4].replace(".", ",") for word in printed], boxes, np.zeros(len(boxes), np.int32))
    sheet = Sheet(Picture.of(render(pdf, 1, 432), 6), 5.5, None, "eng")
    assert " ".join(with_printed_stops(words, sheet).text) == "hand. Water, Gray, slopes, etc, and"


def test_a_typewriters_heavy_stops_are_told_from_its_commas_and_are_no_bullets():
    pdf = pymupdf.Document()
    page, boxes = pdf.new_page(width=200, height=120), []
    for y, foot in ((20, 3.2), (40, 3.2), (60, 1.2), (80, 1.2)):
        page.insert_text((10, y), "water", fontname="cour")
        page.draw_oval((45, y - 1.8, 48, y + foot), fill=0, width=0)
        page.insert_text((60, y), "and the sand", fontname="cour")
        boxes += [(10, y - 7, 48, y + foot), (60, y - 7, 80, y)]
    text = ["water,", "and", "water,", "And", "water,", "And", "water,", "And"]
    words = Words(text, np.array(boxes, np.float32), np.arange(8, dtype=np.int32) // 2)
    sheet = Sheet(Picture.of(render(pdf, 1, 432), 6), 5.0, None, "eng")
    assert with_printed_stops(words, sheet).text[::2] == ["water,", "water,", "water.", "water."]
    assert not len(survey(render(pdf, 1, 144), 2).bullets)


def test_a_bar_becomes_an_i_only_where_the_ink_stands_on_the_baseline():
    pdf = pymupdf.Document()
    page = pdf.new_page(width=300, height=60)
    page.insert_text((10, 30), "then I know I'd not Index | annex", fontname="helv")
    printed = page.get_text("words")
    boxes = np.array([word[:4] for word in printed], np.float32)
    words = Words(["then", "|", "know", "|'d", "not", "Index", "|", "annex"], boxes, np.zeros(len(boxes), np.int32))
    sheet = Sheet(Picture.of(render(pdf, 1, 432), 6), 6.0, None, "eng")
    assert " ".join(with_printed_pronouns(words, sheet).text) == "then I know I'd not Index | annex"
