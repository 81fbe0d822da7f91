"""The recover stage with the real Tesseract."""

import codecs
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from rapidfuzz import fuzz

from pdfassay.engines.readiness import check_readers
from pdfassay.engines.tesseract_install import find_tesseract
from pdfassay.errors import MissingToolError
from pdfassay.ocr.plan import route
from pdfassay.ocr.progress import Progress
from pdfassay.ocr.rereading import read_page
from pdfassay.page.model import Damage, Page, Reading, Surface
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.settings import load_settings

THAI = "ประชาชนทุกคนควรได้รับการศึกษาและการดูแลจากรัฐบาลอย่างเท่าเทียมกันในทุกจังหวัดของประเทศ"
FRENCH = [
    "Le filon principal se dirige vers le nord et plonge à l'ouest.",
    "Il a été suivi sur toute la crête, où sa largeur est très",
    "variable. Les épontes sont fermes, et il ne faut que peu de",
    "bois pour les maintenir dans les galeries déjà creusées.",
]


def text_of(recovery):
    assert set(recovery.score.reasons) <= set(Reason)
    return [" ".join(line.split()) for line in recovery.reading.text.split("\n") if line]


def place_of(reading, word):
    return reading.boxes[[reading.text[start:end] for start, end in reading.spans].index(word)]


@pytest.mark.parametrize("driver", ["tesserocr", "pytesseract"])
def test_either_driver_reads_a_scan_upside_down_with_boxes_on_the_page(corpus, driver):
    if not find_spec(driver):
        pytest.skip(f"needs {driver}")
    corpus.add_scans("scan", corpus.picture().rotate(180))
    found = corpus.recover(ocr_driver=driver)["scan", 1]
    assert text_of(found) == corpus.lines
    assert (found.reading.source, found.reading.reader, found.score.quality) == ("ocr", "tesseract+rapidocr", "GOOD")
    box = place_of(found.reading, "1,250")
    assert box == pytest.approx((189, 133, 213, 142), abs=5)


def test_turned_skewed_negative_and_huge_scans(corpus):
    picture = corpus.picture()
    turned = [picture.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255) for turn in (90, 272, -7)]
    corpus.add_scans("odd", *turned, ImageOps.invert(picture))
    corpus.add_scans("huge", picture, scale=10)
    assert [text_of(found) for found in corpus.recover().values()] == [corpus.lines] * 5


def test_a_ruled_table_with_leaders_keeps_every_cell_in_its_row(corpus):
    rows = [["Upper", "12.5", "-45", "8"], ["Middle", "7.25", "-60", "31"], ["Lower", "104", "-90", "27"]] * 2
    with pymupdf.Document() as pdf:
        page = corpus.typeset(pdf, [])
        for y, row in zip(range(50, 170, 20), rows, strict=True):
            page.insert_text((72, y), ". " * 10)
            for x, cell in zip((36, 150, 210, 270), row, strict=True):
                page.insert_text((x, y), cell)
                page.draw_line((x - 5, y - 14), (x - 5, y + 6), width=0.6)
            page.draw_line((31, y + 6), (320, y + 6), width=0.6)
        pixels = page.get_pixmap(dpi=250, colorspace=pymupdf.csGRAY)
    corpus.add_scans("table", Image.frombytes("L", (pixels.width, pixels.height), pixels.samples))
    assert text_of(corpus.recover()["table", 1]) == [" ".join(row) for row in rows]


def test_bullets_are_neither_letters_nor_part_of_the_number_after_them(corpus):
    items = ["3 holes were drilled in the main vein", "Each of them was logged on the site", "12 samples were taken"]
    with pymupdf.Document() as pdf:
        page = corpus.typeset(pdf, [])
        for y, item in zip((50, 66, 82), items, strict=True):
            page.draw_rect((36, y - 5, 40, y - 1), fill=0, width=0)
            page.insert_text((46, y), item)
        pixels = page.get_pixmap(dpi=250, colorspace=pymupdf.csGRAY)
    picture = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
    corpus.add_scans("list", picture, picture.rotate(180))
    assert [text_of(found) for found in corpus.recover().values()] == [[f"• {item}" for item in items]] * 2


def test_blank_picture_and_unreadable_pages_are_told_apart(corpus):
    blank, photo = Image.new("L", (1250, 700), 230), Image.new("L", (1250, 700), 255)
    ImageDraw.Draw(photo).ellipse((300, 100, 900, 600), fill=40)
    smeared = corpus.picture().effect_spread(9).filter(ImageFilter.GaussianBlur(1.5))
    corpus.add_scans("scan", blank, photo, smeared)
    scores = [found.score for found in corpus.recover(ocr_language="eng").values()]
    assert [(score.reasons, score.quarantined) for score in scores[:2]] == [(["blank"], False), (["no_print"], False)]
    assert scores[2].quarantined


def test_a_layer_over_a_blank_scan_does_not_pass(corpus):
    corpus.add_scans("scan", Image.new("L", (1250, 700), 255), layer=corpus.lines)
    score = corpus.recover()["scan", 1].score
    assert (score.quarantined, score.reasons[-1]) == (True, "layer_without_print")
    assert (score.quality, score.confidence) == ("BAD", None)


def test_a_sound_layer_stays_a_ruined_one_goes_and_a_short_one_is_completed(corpus):
    ruined = [line.replace("e", "c").replace("n", "ri") for line in corpus.lines]
    corpus.add_scans("sound", corpus.picture(), layer=corpus.lines)
    corpus.add_scans("ruined", corpus.picture(), layer=ruined)
    corpus.add_scans("short", corpus.picture(), layer=corpus.lines[:3])
    corpus.add_scans("stamped", corpus.picture(), layer=[*[""] * 9, "Digitised by the library"])
    found = corpus.recover()
    sound = found["sound", 1]
    assert (sound.reading.source, sound.reading.reader, text_of(sound)) == ("text_layer", None, corpus.lines)
    assert (sound.score.spatial_coverage, sound.score.damage) == (pytest.approx(1, abs=0.05), [])
    assert [text_of(found[name, 1]) for name in ("ruined", "short", "stamped")] == [corpus.lines] * 3
    assert found["ruined", 1].score.reasons == ["layer_replaced"]
    assert (found["short", 1].reading.source, "partly_reread" in found["short", 1].score.reasons) == (
        "text_layer",
        True,
    )


def test_the_numbers_of_a_scanned_table_are_held_against_the_page(corpus):
    names = ("north", "south", "east", "west")
    rows = [f"Station {name}     {n}2.5     {n}48     {n}9.75" for n, name in enumerate(names, 1)]
    lines = [*corpus.lines, *rows]
    layers = {"right": lines, "slip": [line.replace("248", "243") for line in lines]}
    layers["wrong"] = [line.replace("48", "43").replace("2.5", "2.6").replace(".75", ".15") for line in lines]
    layers["short"] = [line.replace("348", "      ") for line in lines]
    for name, layer in layers.items():
        corpus.add_scans(name, corpus.picture(lines), layer=layer)
    found = corpus.recover()
    for name in layers:
        assert (text_of(found[name, 1]), found[name, 1].score.damage) == (
            [" ".join(line.split()) for line in lines],
            [],
        )
    right, slip = found["right", 1], found["slip", 1]
    assert (right.reading.source, right.score.quality, right.reading.reader) == ("text_layer", "GOOD", None)
    assert (slip.reading.source, "partly_reread" in slip.score.reasons) == ("text_layer", True)


def test_a_line_of_one_word_that_a_sound_layer_lacks_is_added(corpus):
    printed = [*corpus.lines, "", "Latitude"]
    corpus.add_scans("scan", corpus.picture(printed), layer=corpus.lines)
    assert text_of(corpus.recover()["scan", 1]) == [*corpus.lines, "Latitude"]


def test_one_wrong_digit_in_a_sound_layer_is_corrected_from_the_print(corpus):
    corpus.add_scans("scan", corpus.picture(), layer=[line.replace("1,250", "1,280") for line in corpus.lines])
    found = corpus.recover()["scan", 1]
    assert (text_of(found), found.reading.word_sources.sum(), found.score.quality) == (corpus.lines, 1, "GOOD")


def test_a_fluent_layer_of_other_words_than_the_print_does_not_stay(corpus):
    other = ["Several people visited the harbour during the winter months,"] * 4
    corpus.add_scans("print", corpus.picture(), layer=other)
    corpus.add_scans("smear", corpus.picture().effect_spread(9).filter(ImageFilter.GaussianBlur(1.5)), layer=other)
    found = corpus.recover(ocr_language="eng")
    assert (text_of(found["print", 1]), found["smear", 1].score.quality) == (corpus.lines, "BAD")


def test_signs_and_exponents_are_read(corpus):
    html = (
        "The lake holds 10<sup>6</sup> litres, and its mean depth is 35 ± 4 metres.<br>Lead is ≤10 parts in a billion."
    )
    corpus.add_scans("scan", corpus.picture(html=html))
    text = corpus.recover()["scan", 1].reading.text
    assert [part for part in ("10⁶", "35 ± 4", "≤10") if part not in text] == [], text


@pytest.mark.parametrize("heading", [None, "Phone", "Annual Report"])
def test_a_font_that_maps_letters_wrongly_is_read_from_the_page(corpus, heading):
    pdf, lines = pymupdf.Document(), [heading] if heading else corpus.lines
    font = corpus.typeset(pdf, lines).get_fonts()[0][0]
    letters = "abcdefghijklmnopqrstuvwxyz"
    pairs = " ".join(f"<{ord(letter):02x}> <{ord(codecs.encode(letter, 'rot13')):04x}>" for letter in letters)
    table = pdf.get_new_xref()
    pdf.update_object(table, "<<>>")
    ranges = "1 begincodespacerange <00> <ff> endcodespacerange"
    pdf.update_stream(table, f"begincmap {ranges} 26 beginbfchar {pairs} endbfchar endcmap".encode())
    pdf.xref_set_key(font, "ToUnicode", f"{table} 0 R")
    corpus.add("scrambled", pdf)
    # The proof of its glyphs may have mended the layer, which leaves nothing for OCR.
    found = corpus.recover().get(("scrambled", 1))
    [page] = corpus.job().read("extract", "pages", Page)
    assert (found.reading if found else page.reading).lines == lines
    assert not found or found.score.quality == "GOOD"


def test_proved_text_is_never_read_again_however_odd_it_looks():
    reading, settings = Reading("qzx vrk tlp " * 20, "text_layer"), load_settings({})
    score = Score("BAD", True, 60, reasons=[Reason.UNKNOWN_WORDS], damage=[Damage(Reason.DAMAGED_LINE, "", 1, 1)])
    pages = (Page("odd", 1, reading, Surface(600, 800, proof=proof)) for proof in ("proved", "partly"))
    assert [way and way.name for way in (route(page, score, settings) for page in pages)] == [None, "whole"]


def test_a_page_of_a_few_unknown_words_keeps_them_if_they_are_printed(corpus):
    pdf = pymupdf.Document()
    for line in ("Zabulun Qorvexa", "- 12 -", "x + y = 7%"):
        corpus.typeset(pdf, [line])
    corpus.add("names", pdf)
    assert not [one for one in corpus.recover().values() if one.reading or one.score.quarantined]


def test_text_in_an_image_joins_a_digital_page_and_a_photograph_is_not_read(corpus):
    pdf, inside = (
        pymupdf.Document(),
        ["Water for the mill is taken from the creek,", "which gives 140 gallons a minute."],
    )
    noise = np.random.default_rng(0).integers(0, 255, (12, 50), np.uint8)
    corpus.typeset(pdf, corpus.lines)
    for image in (corpus.picture(inside).crop((0, 100, 1250, 350)), Image.fromarray(noise).resize((1250, 250))):
        corpus.paste(corpus.typeset(pdf, corpus.lines), image, (0, 115, 360, 187))
    corpus.add("report", pdf)
    found = corpus.recover()
    assert [key for key, one in found.items() if one.reading or one.score.quarantined] == [("report", 2)]
    assert text_of(found["report", 2]) == corpus.lines + inside
    assert [path.name.split("-")[1] for path in corpus.cached("engines")] == ["2"]
    assert "1" not in [path.name.split("-")[1] for path in corpus.cached("ink")]


def test_script_and_language_come_from_the_page(corpus, needs_models):
    needs_models("tha", "fra", "osd")
    corpus.add_scans("thai", corpus.picture(html=f"{THAI[:44]}<br>{THAI[44:]}"))
    corpus.add_scans("french", corpus.picture(FRENCH))
    found = corpus.recover()
    assert found["thai", 1].score.language == "th"
    assert fuzz.ratio(text_of(found["thai", 1])[0], THAI[:44]) > 93
    assert (found["french", 1].score.language, text_of(found["french", 1])[1:]) == ("fr", FRENCH[1:])


def test_no_english_is_served_for_a_language_that_is_not_installed(corpus, environment, needs_models, capfd):
    needs_models("osd")
    (models := corpus.folder / "models").mkdir()
    for name in ("eng", "osd"):
        (models / f"{name}.traineddata").symlink_to(find_tesseract().models / f"{name}.traineddata")
    environment(TESSDATA_PREFIX=models)
    corpus.add_scans("thai", corpus.picture(html=f"{THAI[:44]}<br>{THAI[44:]}<br>" * 2))
    corpus.add_scans("french", corpus.picture(FRENCH))
    corpus.add_scans("layer", corpus.picture(FRENCH), layer=[line.replace("i", "1") for line in FRENCH])
    found = corpus.recover()
    assert [(one.reading, one.score.quarantined) for one in found.values()] == [(None, True)] * 3
    assert all("missing_ocr_language" in one.score.reasons for one in found.values())
    told = capfd.readouterr().err
    assert (told.count("install tesseract-ocr-fra"), told.count("install tesseract-ocr-tha")) == (1, 1)
    with pytest.raises(MissingToolError, match="tesseract-ocr-chi-sim"):
        check_readers(corpus.job(ocr_language="eng+chi_sim").settings)


def test_no_page_is_read_twice(corpus):
    corpus.add_scans("scan", corpus.picture())
    assert not corpus.recover()["scan", 1].score.quarantined
    before = corpus.cached("engines")
    assert corpus.recover(min_ocr_confidence=99.99, reread_word_error=0.5, ocr_timeout=99)["scan", 1].score.quarantined
    for finished in corpus.cached("scan"):
        finished.unlink()  # as a change to the code would outdate it
    job = corpus.job()
    assert read_page(job, job.documents()["scan"], 1, "en").text.split("\n") == corpus.lines
    assert corpus.cached("engines") == before
    assert len(before) == 1


@pytest.mark.parametrize(("fault", "reason"), [("kill -SEGV $$", "ocr_crashed"), ("exec sleep 60", "ocr_timed_out")])
def test_a_failing_tesseract_costs_its_page_and_is_tried_again_on_request(corpus, environment, fault, reason):
    broken, program = corpus.folder / "broken", corpus.folder / "tesseract"
    real = shutil.which(find_tesseract().program)
    program.write_text(f'#!/bin/sh\ncase "$*" in *--psm*) [ -e "{broken}" ] && {fault};; esac\nexec "{real}" "$@"\n')
    program.chmod(0o755)
    environment(PATH=f"{corpus.folder}{os.pathsep}{os.environ['PATH']}")
    corpus.add_scans("scan", corpus.picture(corpus.lines[:1]))
    hangs = reason == "ocr_timed_out"
    config = {"ocr_driver": "pytesseract", "ocr_timeout": 1 if hangs else 300}
    broken.touch()
    for _ in range(2):
        score = corpus.recover(**config)["scan", 1].score
        assert (score.quarantined, score.reasons[-1], score.damage[0].kind) == (True, reason, reason)
        broken.unlink(missing_ok=True)
    again = {"ocr_timeout": 300} if hangs else {"retry": True}
    assert text_of(corpus.recover(**config | again)["scan", 1]) == corpus.lines[:1]


def test_fast_reads_nothing_and_loads_no_reader(corpus):
    corpus.add_scans("scan", corpus.picture())
    assert (corpus.recover(quality="fast"), corpus.cached("ink")) == ({}, {})
    code = "import sys, pdfassay.ocr.stage, pdfassay.engines.readiness; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"tesserocr", "pytesseract", "rapidocr", "cv2", "onnxruntime"}.intersection(loaded)


def test_time_left_counts_only_pages_that_took_work():
    progress = Progress({"0-of-2"}, pages=1300, done=100, worked=40)
    assert progress.line(20) == "OCR: 100 of 1,300 pages, about 10 min left"


def test_time_left_covers_the_shards_that_have_not_begun():
    progress = Progress({"1-of-3"}, {"1-of-3", "2-of-3", "3-of-3"}, pages=1300, done=300, worked=60)
    assert progress.line(20) == "OCR: 300 of about 3,900 pages, about 20 min left"
