import random
from collections import Counter

import pytest
from rapidfuzz.distance import Levenshtein

from evaluation.metrics.anchor_accuracy import anchor_accuracy
from evaluation.metrics.cell_adjacency import adjacency_relations
from evaluation.metrics.cell_placement import placements
from evaluation.metrics.character_error_rate import character_errors
from evaluation.metrics.intact_rows import row_is_intact
from evaluation.metrics.passage_order import in_order, match_starts
from evaluation.metrics.token_recall import count_numbers, count_words
from evaluation.published import remove_damage


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("The vein strikes\nnorth and dips steeply west.", True),
        ("The vein strikes nortb and dips steeply west.", True),
        ("The vein is cut strikes north and dips steeply west.", False),
        ("and dips steeply west. The vein strikes north", False),
        ("and dips steeply west. The vein strikes north and dips steeply west", True),
        ("", False),
    ],
)
def test_passage_order(text, passes):
    assert in_order("The vein strikes north", "and dips steeply west", text, 1) is passes


def test_approximate_search_agrees_with_trying_every_substring():
    rng = random.Random(0)
    for _ in range(200):
        passage, text = ("".join(rng.choices("abc", k=length)) for length in (5, rng.randrange(15)))
        ends = range(len(text) + 1)
        near = {start for start in ends for end in ends if Levenshtein.distance(passage, text[start:end]) <= 2}
        assert set(match_starts(passage, text, 2)) == near


@pytest.mark.parametrize(
    ("text", "intact"),
    [("DDH 01   4.75", True), ("|DDH 01|4.75|", True), ("DDH 01 4.75", False), ("DDH 01\n  4.75", False)],
)
def test_intact_rows(text, intact):
    assert row_is_intact(["DDH 01", "4.75"], text) is intact


def test_character_errors_ignore_case_and_layout():
    assert character_errors([("tbe  ore", "The ore."), ("", "Gold")]) == (5, 10)


def test_words_and_numbers_are_counted_as_a_person_keys_them():
    assert count_words("A con-\ncession, the THE") == Counter(concession=1, the=2)
    assert count_numbers("1,250 1250, 29·85 and 12 4,75") == Counter({"1250": 2, "29.85": 1, "4,75": 1})


def test_adjacency_skips_empty_cells_and_follows_spans():
    grid = [(0, 0, 3, "Grade"), (1, 0, 1, "Au"), (1, 1, 1, ""), (1, 2, 1, "Ag")]
    cells = [
        {"page": 1, "table": 1, "row": row, "column": column, "row_span": 1, "column_span": span, "text": text}
        for row, column, span, text in grid
    ]
    expected = [(1, "row", "au", "ag"), (1, "column", "grade", "au"), (1, "column", "grade", "ag")]
    assert adjacency_relations(cells) == Counter(expected)


def test_a_false_anchor_that_verifies_and_a_missing_verdict_both_count_as_wrong():
    labels = [{"id": kind, "kind": kind, "page": 2} for kind in ("right", "wrong_page", "digit_changed")]
    verdicts = [{"id": name, "status": "verified", "found_page": 2} for name in ("right", "wrong_page")]
    row = anchor_accuracy(labels, verdicts)
    assert (row["All verdicts right"], row["False anchors verified"]) == ("33.3% (1/3)", "50.0% (1/2)")


def test_listed_damage_is_not_trusted():
    damage = [{"first_line": 1, "last_line": 1, "text": "120"}, {"first_line": 2, "last_line": 3, "text": "two"}]
    assert remove_damage("4,120 120 7\ntwo 1\nthree\nfour", damage).split() == ["4,120", "7", "four"]


def test_a_cell_is_placed_by_its_label_and_its_heading():
    def cells(*rows):
        spans = {"table": 1, "row_span": 1, "column_span": 1}
        return [
            spans | {"row": row, "column": column, "text": text, "is_heading": not row}
            for row, texts in enumerate(rows)
            for column, text in enumerate(texts)
        ]

    true = cells(["Hole", "Au", "Ag"], ["A", "1", "2"], ["B", "3", "4"])
    found = cells(["Hole", "Au", "Ag"], ["A", "3", "2"], ["B", "4", ""])
    assert [cell["text"] for cell, is_right in placements(found, true) if not is_right] == ["3", "4"]
