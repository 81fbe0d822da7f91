import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.text.quantities import find_quantities, numbers_in, parse_quantity


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1920-25", ["1920", "25"]),
        ("at −45 and –3.5", ["-45", "-3.5"]),
        ("WFY-001, 5%-10%", ["001", "5", "10"]),
        ("about .5 of No.5", [".5", "5"]),
        ("10⁻⁹ and 1.5e-3", ["10⁻⁹", "1.5e-3"]),
    ],
)
def test_a_text_has_these_numbers(text, numbers):
    assert numbers_in(text) == [quantity.number for quantity in find_quantities(text)] == numbers


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("<0.5 g/t", ("<", "", "0.5", "g/t")),
        ("−$1,500.50", ("", "$", "-1500.50", "")),
        ("(12 %)", ("", "", "12", "%")),
        ("<= .5 mW,", ("≤", "", "0.5", "mW")),
        ("1 250 000", ("", "", "1250000", "")),
        ("29·95", ("", "", "29.95", "")),
        ("12 km²", ("", "", "12", "km2")),
        ("50 µg", ("", "", "50", "μg")),
        ("±3º", ("±", "", "3", "°")),
    ],
)
def test_a_quantity_has_these_parts(text, parts):
    quantity = parse_quantity(text)
    assert (quantity.bound, quantity.currency, quantity.value, quantity.unit) == parts


@pytest.mark.parametrize("text", ["", "ore", "12 14", "B3", "5 of", "1920-25"])
def test_other_text_is_no_quantity(text):
    assert parse_quantity(text) is None


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789 .,-−<$%²ﬁmg/\n", max_size=30))
def test_quantities_do_not_overlap_and_hold_every_number(text):
    found = find_quantities(text)
    edges = [edge for one in found for edge in (one.span[0], *one.number_span, one.span[1])]
    assert edges == sorted(edges)
    outside = "".join(c for at, c in enumerate(text) if not any(a <= at < b for a, b in (one.span for one in found)))
    assert not any(map(str.isdecimal, outside))
