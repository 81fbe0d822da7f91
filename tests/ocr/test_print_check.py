"""Weighing texts against the print at a box."""

import pymupdf
import pytest
from PIL import Image

from pdfassay.ocr.print_check import weigh

HTML = "The dip is -45 at 1,250 feet, with 10<sup>6</sup> cells in 12.5% of them.<br>Lead is ≤10 and it is 20°C here."


def weigher(corpus, name):
    corpus.recover()
    job = corpus.job()
    return lambda box, *candidates: weigh(job, job.documents()[name], 1, box, candidates, "en")


def test_signs_points_and_exponents_count_even_outside_the_box(corpus):
    pdf = pymupdf.Document()
    page = pdf.new_page(width=420, height=200)
    page.insert_htmlbox(page.rect + (30, 30, -30, -20), HTML)  # noqa: RUF005
    corpus.add("page", pdf)
    check = weigher(corpus, "page")
    for searched, printed, *others in [
        ("45", "−45", "45", "-46"),
        ("1,250", "(1,250)", "1,280", "1.250", "1250"),
        ("106", "10⁶", "106", "10°", "10"),
        ("12.5%", "12.5%", "125%", "12.5"),
        ("≤10", "≤10", "<10", "10"),
        ("20°C", "20°C", "200C"),
        ("Lead is", "lead is", "head is"),
    ]:
        first, *rest = page.search_for(searched)
        box = tuple(first | rest[0] if rest and searched == "106" else first)
        assert check(box, printed).probabilities[0] > 0.8, printed
        assert all(check(box, other).probabilities[0] < 0.25 for other in others), printed
    assert check(tuple(page.search_for("1,250")[0])).reading == "1,250"
    left, top, right, bottom = page.search_for("cells")[0]
    drop = 0.4 * (bottom - top)
    assert check((left, top + drop, right, bottom + drop)).reading == "cells"
    assert check((200, 150, 240, 162), "12").probabilities == [0]


@pytest.mark.parametrize("turn", [180, 94])
def test_a_turned_scan_is_looked_at_the_right_way_up(corpus, turn):
    corpus.add_scans("scan", corpus.picture().rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
    reading = corpus.recover()["scan", 1].reading
    start = reading.text.index("1,250")
    check = weigher(corpus, "scan")
    right, wrong = check(reading.box_of(start, start + 5), "1,250", "1,280").probabilities
    assert (right > 0.9, wrong < 0.01) == (True, True)
    before = corpus.cached("crop")
    assert check(reading.box_of(start, start + 5), "1,350").reading == "1,250"
    assert corpus.cached("crop") == before


def test_typeset_print_that_runs_up_the_page(corpus):
    pdf = pymupdf.Document()
    page = corpus.typeset(pdf, corpus.lines)
    page.insert_text((340, 180), "Depth 1,896 feet", rotate=90)
    corpus.add("page", pdf)
    assert weigher(corpus, "page")(tuple(page.search_for("1,896")[0]), "1,896").probabilities[0] > 0.9
