"""The signals that need no language, and pages with little or no text."""

from dataclasses import replace

import numpy as np
import pytest
from quality.prose import ENGLISH, FRENCH, placed, scan, typeset

from pdfassay.page.model import Reading
from pdfassay.page.scores import Ink
from pdfassay.quality.scoring import build_context, score_reading
from pdfassay.settings import load_settings

CHARACTERS = len("".join(ENGLISH.split()))
DRAWING = replace(typeset(), drawn=True)
PHOTOGRAPH = replace(typeset(), images=np.array([[0, 0, 600, 400]], np.float32), image_ratio=0.5)
STAMP = "Digitized by the county library in 2019 and free for any use"


def score(reading, surface, ink=None):
    return score_reading(reading, surface, build_context([], load_settings({}), frozenset()), ink)


@pytest.mark.parametrize(
    ("surface", "ink", "reason", "quarantined"),
    [
        (typeset(), None, "blank", False),
        (None, None, "no_text_supplied", False),
        (scan(), None, "no_text_layer", True),
        (PHOTOGRAPH, None, "no_text_layer", True),
        (DRAWING, None, "text_in_outlines", True),
        (scan(), Ink(0.0), "blank", False),
        (PHOTOGRAPH, Ink(0.0), "no_print", False),
        (scan(), Ink(0.04, 0.0, 900), "unread_print", True),
    ],
)
def test_a_blank_page_is_told_from_an_unread_one(surface, ink, reason, quarantined):
    found = score(Reading("", "text_layer"), surface, ink)
    assert (found.quality, found.reasons, found.quarantined) == ("EMPTY", [reason], quarantined)
    assert (found.confidence, found.est_word_error, found.printable_ratio) == (None, None, None)


@pytest.mark.parametrize(
    ("surface", "reason"), [(scan(), "stamp_only"), (DRAWING, "text_in_outlines"), (PHOTOGRAPH, "unread_picture")]
)
def test_a_stamp_or_running_head_does_not_vouch_for_an_unrendered_page(surface, reason):
    found = score(placed(STAMP, top=770), surface)
    assert (found.quality, found.quarantined, found.reasons[0]) == ("BAD", True, reason)
    assert score(placed(ENGLISH), surface).quality == "GOOD"


def test_a_long_stamp_in_the_margin_is_still_a_stamp():
    assert "stamp_only" in score(placed(ENGLISH, top=760), scan()).reasons


def test_a_render_shows_whether_a_few_words_are_all_there_is():
    assert score(placed(STAMP), scan(), Ink(0.001, 1.0, 50)).reasons == ["few_words"]
    found = score(placed(STAMP), scan(), Ink(0.05, 0.02, 2000))
    assert found.reasons == ["low_char_yield", "low_spatial_coverage", "few_words"]
    assert found.char_yield == pytest.approx(49 / 2000)


def test_a_layer_that_lies_beside_the_print_fails():
    assert score(placed(ENGLISH), scan(), Ink(0.05, 0.2, CHARACTERS)).reasons == ["low_spatial_coverage"]
    assert score(placed(ENGLISH, top=5000), typeset(ENGLISH)).reasons == ["low_spatial_coverage"]


def test_labels_in_a_figure_do_not_condemn_the_prose_beside_it():
    found = score(placed(ENGLISH), PHOTOGRAPH, Ink(0.05, 0.3, 3 * CHARACTERS))
    assert (found.quality, found.reasons) == ("GOOD", ["unread_figure_text"])


def test_what_was_not_measured_is_null():
    signals = ("char_yield", "printable_ratio", "word_rate", "spatial_coverage", "ocr_confidence", "confidence")
    pages = [
        score(placed(ENGLISH), typeset(ENGLISH)),
        score(placed(ENGLISH), scan()),
        score(Reading(ENGLISH, "supplied"), None),
        score(placed(ENGLISH, "ocr", confidence=100), scan(), Ink(0.05, 1.0, CHARACTERS)),
    ]
    assert [[getattr(page, name) for name in signals] for page in pages] == [
        [1, 1, 1, 1, None, 100],
        [None, 1, 1, None, None, 100],
        [None, 1, 1, None, None, 100],
        [1, 1, 1, 1, 100, 100],
    ]
    assert score(Reading("12 345 6.7", "supplied"), None).est_word_error is None


def test_unmapped_glyphs_lower_the_yield_and_the_printable_ratio():
    text = ENGLISH.replace("e", "\ufffd")
    found = score(placed(text), typeset(text))
    assert found.char_yield == found.printable_ratio == pytest.approx(1 - ENGLISH.count("e") / CHARACTERS)
    assert "unprintable_characters" in found.reasons


def test_marks_alone_are_not_a_sound_page():
    assert score(placed("+%- #"), typeset("+%- #")).reasons == ["no_words"]


def test_ocr_of_a_document_without_text_is_judged_in_its_own_language():
    assert score(placed(FRENCH, "ocr"), scan()).est_word_error < 0.01


def test_the_estimate_follows_the_probabilities_of_the_words_where_there_are_any():
    text = "Surveyed with Qanaiyaq Paalaaq Mashkenode and Shagawa during the summer"
    sure, unsure = (score(placed(text, "ocr", confidence=confidence), scan()) for confidence in (99, 55))
    assert (sure.est_word_error, unsure.est_word_error) == pytest.approx((0.01, 0.45))
    assert (sure.quality, unsure.reasons) == ("GOOD", ["word_errors", "low_ocr_confidence"])


@pytest.mark.parametrize("heading", ["Mean rainfall at each station in millimetres", ""])
def test_a_table_of_unsure_or_unconfirmed_numbers_is_quarantined(heading):
    text = f"{heading} {' '.join(f'{n}.5' for n in range(10, 40))}".strip()
    sure, unsure = (placed(text, "ocr", confidence=confidence) for confidence in (99, 78))
    assert (score(sure, scan()).quality, score(sure, scan()).damage) == ("GOOD", [])
    unconfirmed = score_reading(
        replace(sure, confidences=None), scan(), build_context([sure], load_settings({}), frozenset()), None, 15
    )
    for doubtful in (score(unsure, scan()), unconfirmed):
        assert (doubtful.quarantined, "doubtful_numbers" in doubtful.reasons) == (True, True)


def test_one_name_does_not_condemn_a_title():
    assert score(Reading("The Qanaiyaq mine", "supplied"), None).quality == "GOOD"
