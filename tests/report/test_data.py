"""Verdicts, the order of the budget, and the form in which tables reach the script."""

import json
import math
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.audit.records import AuditFinding
from pdfassay.inputs.conversions.marks import Section
from pdfassay.report import budget
from pdfassay.report.columns import encode_object
from pdfassay.report.evidence import MAX_CHARACTERS, markdown_lines
from pdfassay.report.status import assess, verdicts

seeded = settings(derandomize=True, deadline=None, max_examples=60)
GOOD = {"quality": "GOOD", "quarantined": False, "reasons": "", "words": 300, "est_word_error": 0.0, "confidence": 99.0}
PAGES = {
    "G": GOOD,
    "S": GOOD,
    "U": GOOD | {"est_word_error": None},
    "Q": GOOD | {"quality": "BAD", "quarantined": True},
    "B": GOOD | {"quality": "BAD"},
    "A": GOOD | {"quality": "BAD", "reasons": "word_errors; accepted_by_user"},
    "E": GOOD | {"quality": "EMPTY", "words": 0, "est_word_error": None},
}


def standing_of(strips, **columns):
    """Documents a, b, ... whose pages should come out in these states."""
    named = dict(zip("abcdef", strips, strict=False))
    pages = [{"document": name, "page": n, **PAGES[s]} for name in named for n, s in enumerate(named[name], 1)]
    spots = [(name, n) for name in named for n, state in enumerate(named[name], 1) if state == "S"]
    damage = [pa.record_batch({"document": [name], "page": [n], "kind": [f"kind{n}"]}) for name, n in spots]
    rows = [{"document": name, "status": "ok", "error": None, "page_count_ok": True} | columns for name in named]
    schema = pa.schema({"document": "string", "status": "string", "error": "string", "page_count_ok": "bool"})
    return assess(pa.Table.from_pylist(rows[::-1], schema), pa.Table.from_pylist(pages), damage)


def test_every_page_gets_its_state():
    strips = ["GSUQ", "", "BAESS"]
    assert standing_of(strips).strips() == strips


@pytest.mark.parametrize(
    ("strip", "columns", "verdict"),
    [
        ("GEA", {}, "ready"),
        ("G", {"page_count_ok": None}, "ready"),
        ("GS", {}, "care"),
        ("U", {}, "care"),
        ("G", {"error": "A chunk does not parse."}, "care"),
        ("GGGGQ", {}, "care"),
        ("GGGEEQ", {}, "unusable"),
        ("EE", {}, "unusable"),
        ("G", {"page_count_ok": False}, "unusable"),
        ("G", {"status": "crashed"}, "failed"),
    ],
)
def test_verdict_on_a_report(strip, columns, verdict):
    assert verdicts(standing_of([strip], **columns), 0.2) == [verdict]


@pytest.mark.parametrize(("other", "verdict"), [("unread_figure_text", "ready"), ("damaged_word", "care")])
def test_the_labels_of_a_map_do_not_call_for_care(other, verdict):
    sound = standing_of(["G"])
    damage = pa.record_batch({"document": ["a", "a"], "page": [1, 1], "kind": ["figure_labels", other]})
    assert verdicts(assess(sound.documents, sound.pages.drop_columns("damage"), [damage]), 0.2) == [verdict]


def test_quarantined_pages_come_first_then_every_report_gets_a_turn_and_unchecked_pages_come_last():
    standing = standing_of(["SQQ", "U", "GS"])
    cases = budget.page_cases(standing, budget.flagged_pages(standing))
    assert [case[:2] for case in cases] == [("a", 2), ("a", 3), ("c", 2), ("a", 1), ("b", 1)]


@seeded
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3))))
def test_turns_are_fair(members):
    groups, gravity = np.array(members, np.int64).reshape(-1, 2).T
    order = budget.in_turns(groups, gravity).tolist()
    assert sorted(order) == list(range(len(members)))
    taken, turns = Counter(), []
    for index in order:
        turns.append((taken[groups[index]], gravity[index]))
        taken[groups[index]] += 1
    assert turns == sorted(turns)


def decoded(values, kind):
    # Sliced, as the parts are.
    table = pa.table({"x": pa.array([None, *values], kind)})[1:]
    column = json.loads(encode_object(table=table), parse_constant=pytest.fail)["table"]["columns"]["x"]
    if isinstance(column, dict):
        return [None if index is None else column["values"][index] for index in column["indexes"]]
    return column or [None] * len(values)


@seeded
@given(st.lists(st.none() | st.sampled_from(["", "a"]) | st.text()), st.lists(st.none() | st.booleans()))
def test_text_and_flags_survive_encoding(texts, flags):
    assert decoded(texts, pa.string()) == texts
    assert decoded(flags, pa.bool_()) == flags


@seeded
@given(st.lists(st.none() | st.floats(-1e12, 1e12) | st.sampled_from([math.nan, math.inf, 1e-9, 0.999999])))
def test_numbers_survive_encoding_and_none_becomes_all_or_nothing(numbers):
    for given_number, found in zip(numbers, decoded(numbers, pa.float64()), strict=True):
        if given_number is None or not math.isfinite(given_number):
            assert found is None
        else:
            assert found == pytest.approx(given_number, abs=1e-4)
            assert (found in (0, 1)) == (given_number in (0, 1))


def finding_on(line):
    return AuditFinding("c", "d", 1, "omission", "Fail", "", "", "", "", None, "d.md", line, None, None, None, None)


def test_markdown_is_found_by_line_where_the_page_mark_is_wrong():
    sections = [Section("one\ntwo\n", 1, 1), Section("\nthree\n", 3, 2)]
    assert markdown_lines(sections, 1, [finding_on(4)], by_line=True) == [(4, "three")]
    assert markdown_lines(sections, 1, [finding_on(None)], by_line=True) == [(1, "one"), (2, "two")]


def test_unmarked_or_huge_markdown_is_cut_to_the_findings():
    lines = markdown_lines([Section("text\n" * 5000)], 7, [finding_on(900)], by_line=True)
    assert [number for number, _ in lines] == list(range(888, 913))
    ((_, text),) = markdown_lines([Section("x" * 10**6 + "\nmore")], 1, [finding_on(1)], by_line=True)
    assert len(text) == MAX_CHARACTERS + 1
