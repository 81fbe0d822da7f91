import json

import pytest
from benchmark import compare
from benchmark_accuracy import measure
from pdfs import write_pdf

PAIR = {"document": "a", "before": "The vein strikes north", "after": "and dips steeply west"}
ROW = {"document": "a", "cells": ["DDH 01", "4.75"]}


@pytest.mark.parametrize(
    ("label", "text", "value"),
    [
        (PAIR, "The vein strikes\nnorth and dips steeply west.", 1),
        (PAIR, "and dips steeply west. The vein strikes north", 0),
        (PAIR, "", 0),
        (ROW, "DDH 01   4.75", 1),
        (ROW, "|DDH 01|4.75|", 1),
        (ROW, "DDH 01 4.75", 0),
        (ROW, "DDH 01\n  4.75", 0),
        ({"document": "a", "page": 1, "truth": "The ore."}, "tbe  ore", 1 / 6),
    ],
)
def test_measures(label, text, value):
    assert list(measure([label], {"a": text}).values()) == [value]


def test_a_comparison_prints_a_row_for_each_tool(tmp_path, capsys):
    write_pdf(tmp_path / "data" / "a.pdf", ["The vein strikes north and dips steeply west."])
    (tmp_path / "data" / "labels.jsonl").write_text(json.dumps(PAIR))
    compare(tmp_path / "data", ["pdftotext"], 1, tmp_path)
    assert capsys.readouterr().out.count("pairs in order 1.0000") == 2
