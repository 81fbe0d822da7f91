import random
from collections import Counter

import pytest

from evaluation.metrics.letters import letters
from evaluation.planting.anchors import make_anchors
from evaluation.planting.conversion_faults import FAULTS, plant_faults

PAGE = """# Results

The mill was rebuilt in 1962 after a fire. Its crusher is fed by two belts from the lower adit. Water comes from a well.

|Hole|2001|2002|
|---|---|---|
|North|4.75|12|
|South|3.10|48|
"""
FOREIGN = [
    "Nobody on the island remembers a colder spring. The ferry stayed in harbour for most of the month of April."
]
PAGES = [
    "The shaft reached a depth of 412 metres before the winter closed the\nroad. Pumping went on for another season, "
    "although the company had",
    "little money left for fuel and wages. Samples from the lowest level were sent to the coast for assay.",
]


@pytest.mark.parametrize("seed", range(20))
def test_every_kind_of_fault_changes_what_the_page_says(seed):
    faults = dict(plant_faults(PAGE, FOREIGN, random.Random(seed)))
    assert faults == dict(plant_faults(PAGE, FOREIGN, random.Random(seed)))
    assert len(faults) == len(FAULTS) == 10
    for kind, page in faults.items():
        growth = len(letters(page)) - len(letters(PAGE))
        assert letters(page) != letters(PAGE)
        assert (growth < 0, growth > 0) == (kind.endswith("dropped"), kind.endswith(("added", "loop")))
        assert "|Hole|2001|2002|" in page or kind == "page_dropped"
    assert Counter(faults["cells_swapped"]) == Counter(PAGE)
    assert sum(old != new for old, new in zip(PAGE, faults["digit_changed"], strict=True)) == 1


def test_a_page_with_nothing_to_spoil_gets_no_fault():
    assert not list(plant_faults("# Appendix\n\n12\n", FOREIGN, random.Random(0)))


@pytest.mark.parametrize("seed", range(20))
def test_true_anchors_stand_where_they_say_and_false_ones_do_not(seed):
    anchors = make_anchors(PAGES, 5, random.Random(seed))
    assert {"right", "wrong_page", "spans_pages", "digit_changed"} <= {anchor.kind for anchor in anchors}
    for anchor in anchors:
        quote = letters(anchor.quote)
        assert (quote in letters("".join(PAGES))) == (not anchor.kind.endswith("changed"))
        assert (quote in letters(PAGES[anchor.cited_page - 1])) == (anchor.kind == "right")
        assert (quote in letters(PAGES[anchor.page - 1])) == (anchor.kind in ("right", "wrong_page"))
