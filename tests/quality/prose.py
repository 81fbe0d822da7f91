"""Passages written for these tests, and ways to damage them."""

import random
import string
from dataclasses import replace

import numpy as np

from pdfassay.page.model import Reading, Source, Surface
from pdfassay.page.plain import from_plain_text
from pdfassay.page.scores import Score
from pdfassay.quality.scoring import score_document
from pdfassay.settings import load_settings

ENGLISH = """The northern workings were opened in the spring, when the road over the pass was clear of snow.
A shaft was sunk on the larger of the two veins, and from it the miners drove three levels toward
the creek. The ore in the upper level was soft and easily broken, but it became harder with depth,
and the company found that the old mill could not treat it. Water entered the lowest level faster
than the pumps were able to lift it, so that work there stopped before the end of the second year.
Samples taken across the vein at regular intervals show that the richest ground lies near the fault,
where the rock has been crushed and later cemented by quartz. Nothing is known of the country beyond
the ridge, which is covered with heavy timber and has never been carefully examined by anyone."""
FRENCH = """Les travaux du nord ont été ouverts au printemps, lorsque la route du col était libre de neige.
Un puits a été creusé sur le plus grand des deux filons, et les mineurs ont ensuite percé trois galeries
vers la rivière. Le minerai du niveau supérieur était tendre, mais il devenait plus dur avec la profondeur,
et la société a constaté que son ancienne usine ne pouvait pas le traiter. L'eau entrait dans la galerie
plus vite que les pompes ne pouvaient la remonter, de sorte que le travail a cessé pour toujours dans
cette partie de la mine. Les échantillons montrent que le terrain le plus riche se trouve près de la faille."""
GERMAN = """Die nördlichen Gruben wurden im Frühjahr geöffnet, als die Straße über den Pass frei von Schnee war.
Auf dem größeren der beiden Gänge wurde ein Schacht angelegt, und von dort trieben die Bergleute drei Strecken
zum Bach. Das Erz war weich, aber es wurde mit der Tiefe härter, und die Gesellschaft stellte fest, dass sich
die alte Aufbereitungsanlage nicht dafür eignete. Das Wasser drang schneller ein, als die Pumpen es heben konnten."""
SWAHILI = """Wachimbaji walifungua mgodi wa kaskazini wakati barabara ya mlimani ilipokuwa imekauka kabisa.
Walichimba shimo refu karibu na mto, kisha wakatengeneza njia tatu kuelekea kwenye mwamba mkubwa.
Madini ya juu yalikuwa laini, lakini yalizidi kuwa magumu walipoendelea kushuka chini zaidi.
Kampuni iligundua kwamba mashine zake za zamani hazikuweza kusaga mawe hayo, hivyo kazi ilisimama.
Maji mengi yaliingia ndani kuliko pampu zilivyoweza kuyatoa, na watu wote wakarudi vijijini kwao."""
THAI = "เหมืองทางเหนือเปิดดำเนินการในฤดูร้อน เมื่อถนนข้ามภูเขาใช้การได้ คนงานขุดอุโมงค์สามสายไปทางลำธาร"
CHINESE = "北部的矿区在春天开始生产，当时山上的道路已经没有积雪。工人向河边开了三条通道，但是水来得太快。"

LOOK_ALIKES = dict(zip("aceilnhoturs", "oeclibbcfnta", strict=True))


def misread(text: str, rate: float, seed: int = 0) -> str:
    chance = random.Random(seed)
    return "".join(LOOK_ALIKES.get(letter, letter) if chance.random() < rate else letter for letter in text)


def scrambled(text: str, seed: int = 0) -> str:
    letters = "".join(random.Random(seed).sample(string.ascii_lowercase, 26))
    return text.translate(str.maketrans(string.ascii_letters, letters + letters.upper()))


def placed(text: str, source: Source = "text_layer", top: float = 200, confidence: float | None = None) -> Reading:
    """A reading with a small box for each word, in rows from `top` down."""
    spans, position = [], 0
    for word in text.split():
        start = text.index(word, position)
        spans.append((start, position := start + len(word)))
    corners = np.array([(100 + 20 * (n % 20), top + 2 * (n // 20)) for n in range(len(spans))], np.float32)
    boxes = np.hstack([corners, corners + 8]).reshape(-1, 4)
    confidences = None if confidence is None else np.full(len(spans), confidence, np.float32)
    return replace(
        from_plain_text(text, source),
        spans=np.array(spans, np.int32).reshape(-1, 2),
        boxes=boxes,
        confidences=confidences,
    )


def typeset(text: str = "") -> Surface:
    return Surface(600, 800, glyphs=len("".join(text.split())), unmapped_glyphs=text.count("\ufffd"))


def scan() -> Surface:
    return Surface(600, 800, np.array([[0, 0, 600, 800]], np.float32), 1.0, scanned=True)


def score_pages(*texts: str, kind: str = "supplied", words: tuple[str, ...] = (), **settings: object) -> list[Score]:
    readings = [Reading(text, "supplied") if kind == "supplied" else placed(text) for text in texts]
    surfaces = [None if kind == "supplied" else scan() if kind == "scan" else typeset(text) for text in texts]
    return list(score_document(readings, surfaces, load_settings(settings), frozenset(words)))


def score_page(text: str, kind: str = "supplied", words: tuple[str, ...] = (), **settings: object) -> Score:
    return score_pages(text, kind=kind, words=words, **settings)[0]
