"""Which way up, and with which model, a picture is read. The engine is a stand-in that reads one line."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pytest

from pdfassay.engines.tesseract import Script
from pdfassay.ocr.first_reading import first_reading
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.sheet import Sheet
from pdfassay.ocr.survey import survey
from pdfassay.page.model import Words

SCALE = 250 / 72


def spread(text, width, height, confidence):
    words = text.split()
    edges = np.linspace(0, width, len(words) + 1)
    boxes = np.array([(left, 0, right, height) for left, right in pairwise(edges)], np.float32)
    return Words(words, boxes, np.zeros(len(words), np.int32), np.full(len(words), confidence, np.float32))


@dataclass
class Engine:
    answer: object  # takes the picture and the model, and gives a text and a confidence
    installed: frozenset = frozenset({"eng", "ell"})
    asked: list = field(default_factory=list)

    def read(self, image, languages, shape, dpi):
        self.asked.append(languages)
        text, confidence = self.answer(image, languages)
        return spread(text, *image.shape[::-1], confidence)

    def detect_script(self, image, dpi):
        self.asked.append("osd")
        return Script("Greek", 2, 0)


def read(corpus, engine, **surveyed):
    pixels = np.asarray(corpus.picture(corpus.lines[:1]))[120:200]
    found = replace(survey(pixels, SCALE), **surveyed)
    picture = Picture.of(pixels, SCALE).levelled(90 * found.sideways)
    return first_reading(Sheet(picture, found.type_size, engine, "eng"), found, "common")[1]


@pytest.mark.parametrize(("greek", "models"), [("η φλέβα έχει βόρεια διεύθυνση", "ell+eng"), ("10 ο 12 ο 7", "eng")])
def test_another_model_wins_by_its_own_script_and_not_by_digits(corpus, greek, models):
    engine = Engine(lambda _, model: (greek, 95) if model.startswith("ell") else ("l0 O l2 O 7", 55))
    assert read(corpus, engine).languages == models


def test_worn_english_is_not_tried_in_other_scripts(corpus):
    engine = Engine(lambda *_: ("Tbe main vein strikes nortb and dips steeply", 60))
    read(corpus, engine)
    assert set(engine.asked) == {"eng"}


def test_a_page_that_only_looks_sideways_is_read_upright(corpus):
    engine = Engine(lambda image, _: (corpus.lines[0], 95) if image.shape[1] > 3 * len(image) else ("er fet Me", 30))
    scan = read(corpus, engine, sideways=True)
    assert (" ".join(scan.words.text), round(scan.angle) % 360) == (corpus.lines[0], 0)
