"""Quotes against scans: with the image's answers given, and with real pictures."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pdfs import PROSE, write_scan
from served import page, verdict

import pdfassay
from pdfassay.anchors.claims import Need
from pdfassay.anchors.figure_checks import check_figures
from pdfassay.anchors.figures import SecondOccurrence
from pdfassay.anchors.print_checks import ImageResult, judge_reading, settle
from pdfassay.page.model import Damage, Surface
from pdfassay.page.reasons import Reason


def boxed(text, surface=None, source="ocr", typed=(), **options):
    """A page whose words have boxes."""
    served = page(text, **options)
    spans = np.array([word.span() for word in re.finditer(r"\S+", text)], np.int32)
    fields = {"spans": spans, "boxes": np.ones((len(spans), 4), np.float32), "typed": np.array(typed).reshape(-1, 2)}
    served.reading, served.surface = replace(served.reading, source=source, **fields), surface
    return served


def settled(judged, check, reading=None):
    images = {claim: ImageResult(check, reading) for one in judged.outcomes for claim in one.claims}
    return settle(judged, images)


@pytest.mark.parametrize(
    ("quote", "text", "claims"),
    [
        ("was rich", "The ore was rich", []),
        ("ran 41.9 per cent at 35 + 4", "It ran 41.9 per cent at 35 + 4 m", ["41.9 per cent", "35 + 4"]),
        ("lead is < 10 ppm", "The lead is < 10 ppm.", ["< 10 ppm."]),
        ("The ore of the mine was rich", "Tbe ore of the rnine was rich.", ["The", "mine"]),
        ("The ore of the mine was rich", "The ore of~the mine was rich", ["of the"]),
        ("The ore of the mine was rich", "The ore of the mine was not rich", ["was rich"]),
        ("The mine was not very rich", "The mine was very rich", ["not very"]),
        ("the mine ran 0.083 in all", "so the mine ran 0.088 in all, they say", ["0.083"]),
        ("the mineral was quite rich", "tbe min-\neral was quite rich", ["the"]),
        ("The ore of the mine ... was very rich.", "Tbe ore of the mine, they say, was very ricb.", ["The", "rich."]),
    ],
)
def test_what_the_image_is_asked(quote, text, claims):
    judged = verdict(quote, boxed(text))
    assert judged.check.status == "verified"
    assert [claim.quoted for claim in judged.deciding_claims] == claims


@pytest.mark.parametrize("answer", ["unsure", "disagrees", "failed", "skipped"])
def test_a_number_on_a_scan_that_the_image_does_not_bear_out_is_not_verified(answer):
    check = settled(verdict("ran 0.083", boxed("It ran 0.083")), answer, "-0.083").check
    assert check.status == "damaged" and "0.083" in check.reason


def test_a_slip_is_verified_only_by_the_image_and_blamed_on_our_text():
    def judged():
        return verdict("The mine ran 41.9 per cent", boxed("The mine ran 47.9 per cent"))

    passed = settled(judged(), "agrees")
    assert (passed.check.status, passed.check.normalisations) == ("verified", "OCR slip")
    assert "Our text is wrong" in passed.check.reason and [figure.text for figure in passed.figures] == ["41.9"]
    assert [settled(judged(), answer).check.status for answer in ("unsure", "disagrees", "skipped")] == [
        "not_found"
    ] * 3


@pytest.mark.parametrize(
    ("quote", "served"),
    [
        ("The mine ran 41.9 per cent", boxed("The mine ran 47.9 per cent", quarantined=True)),
        ("The mine ran 41.9 per cent", boxed("The mine ran 47.9 per cent", source="text_layer")),
        ("find any gold in the mine", boxed("They did not find any gokl in the mine")),
        ("500 tons came from the mine", boxed("In all 1 500 tons came frorn the mine")),
        ("The mine was rich", boxed("The rnine was rich", damage=[Damage(Reason.MERGED_COLUMNS, "", 1, 1)])),
    ],
)
def test_what_no_image_can_pass(quote, served):
    assert settled(verdict(quote, served), "agrees").check.status != "verified"


def test_in_a_broken_table_only_words_that_stand_side_by_side_are_put_to_the_image():
    table = boxed("9.901 9.905     9.908\n9.840 9.856", damage=[Damage(Reason.BROKEN_TABLE, "", 1, 2)])
    table.reading.boxes[:] = [(0, 0, 5, 2), (6, 0, 11, 2), (16, 0, 21, 2), (0, 3, 5, 5), (6, 3, 11, 5)]
    assert [claim.quoted for claim in verdict("9.901 9.905", table).deciding_claims] == ["9.901", "9.905"]
    for quote in ("9.905 9.908", "9.908 9.840", "9.901 ... 9.908"):
        assert verdict(quote, table).check.status == "damaged"


def test_how_much_is_asked_of_the_image():
    doubt = Damage(Reason.UNCONFIRMED_NUMBER, "41.9", 1, 1, 4, 8, "47.9")
    pages = (
        boxed("ran 41.9", Surface(9, 9, proof="proved"), "text_layer"),
        boxed("ran 41.9", Surface(9, 9, proof="unproved"), "text_layer"),
        boxed("ran 41.9", Surface(9, 9, scanned=True), "text_layer"),
        boxed("ran 41.9", damage=[doubt]),
    )
    assert [verdict("ran 41.9", served).claims[0].need for served in pages] == list(Need)
    assert verdict("ran 41.9", boxed("ran 41.9", Surface(9, 9, scanned=True), "corrected", [(4, 8)])).claims == []


@pytest.mark.parametrize(
    ("quoted", "served", "probability", "reading", "expected"),
    [
        ("41.9", "41.9", 0.9, "41.9", "agrees"),
        ("41.9", "47.9", 0.9, "41.9", "unsure"),
        ("41.9", "47.9", 0.99, "41.9", "agrees"),
        ("314", "3 l4", 0.99, "3 14", "unsure"),
        ("Mg", "mg", 0.99, "mg", "unsure"),
        ("rich!", "rich,", 0.99, "rich,", "unsure"),
    ],
)
def test_a_slip_needs_more_than_agreement(quoted, served, probability, reading, expected):
    (claim,) = verdict(f"It is said to be {quoted} at the mine", boxed(f"It is said to be {served} at the mine")).claims
    assert judge_reading(claim, probability, reading, probability, 0.8).check == expected


@pytest.mark.parametrize(
    ("reading", "expected"), [("1.5 μg", "disagrees"), ("-1.5 mg", "disagrees"), ("1,5 mg", "unsure"), ("mg", "unsure")]
)
def test_what_contradicts_typeset_text(reading, expected):
    (claim,) = verdict("1.5 mg", boxed("1.5 mg", Surface(9, 9), "text_layer")).claims
    assert judge_reading(claim, 0.001, reading, 0.9, 0.8).check == expected


@pytest.mark.parametrize(
    ("answer", "status", "usable"),
    [("agrees", "verified", True), ("unsure", "verified", False), ("disagrees", "damaged", False)],
)
def test_a_typeset_figure_is_usable_if_the_image_agrees(answer, status, usable):
    judged = settled(verdict("ran 41.9", boxed("ran 41.9", Surface(9, 9), "text_layer")), answer, "47.9")
    seconds = {judged.figures[0]: SecondOccurrence("report", 2, "")}
    (row,) = check_figures(judged, seconds, {judged.claims[0]: ImageResult(answer, "47.9")})
    assert (judged.check.status, row.usable, row.image_reading) == (status, usable, "41.9" if usable else "47.9")


def test_a_real_scan_answers_to_its_print_and_not_to_its_layer(tmp_path):
    printed = "The concentrate assayed 41.9 per cent copper.\nThe change was -0.083 in the first year."
    layer = printed.replace("41.9", "47.9").replace("-0", " 0")
    scan = write_scan(tmp_path / "scan.pdf", [f"{printed}\n{PROSE[0]}"], [f"{layer}\n{PROSE[0]}"])
    quotes = {
        "concentrate assayed 41.9 per cent": True,
        "concentrate assayed 47.9 per cent": False,
        "concentrate assayed 44.9 per cent": False,
        "The change was -0.083 in the first": True,
        "The change was 0.083 in the first": False,
    }
    (tmp_path / "a.csv").write_text("document,page,quote\n" + "".join(f"scan,1,{quote}\n" for quote in quotes))
    checks = pdfassay.verify_anchors(tmp_path / "a.csv", scan).anchors
    assert dict(zip(checks.quote, checks.status == "verified", strict=True)) == quotes


def test_a_layer_that_stands_beside_its_print_is_followed_along_the_line(tmp_path):
    line = "The tank pressure of 20 atmospheres was held for 35 minutes."
    scan = write_scan(tmp_path / "scan.pdf", [f"{line}\n{PROSE[0]}"], [f"      {line.replace('35', '20')}\n{PROSE[0]}"])
    (tmp_path / "a.csv").write_text("document,quote\nscan,pressure of 20 atmospheres\nscan,held for 20 minutes\n")
    assert (pdfassay.verify_anchors(tmp_path / "a.csv", scan).anchors.status == "verified").tolist() == [True, False]
