"""Aligning readers' words and choosing among them. The recogniser's lattices are made up."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.engines.recogniser import Alphabet, Lattice
from pdfassay.ocr.line_reading import LineReading, comparable
from pdfassay.ocr.second_reading import settled
from pdfassay.ocr.slots import Slot, Vote, split_line, with_parted_numbers
from pdfassay.ocr.voting import elect, ranked, weigh_slots
from pdfassay.ocr.words import no_words, without_overruns, without_stacks
from pdfassay.page.model import Words
from pdfassay.quality.word_probability import TRUSTED_NUMBER, TRUSTED_WORD


def line(text, left=0, top=0, rivals=None):
    """A lattice that is sure of a text, but for `rivals`: a character and its probability by position."""
    rivals = rivals or {}
    alphabet = Alphabet.of(["", *sorted({" ", *text, *(rival for rival, _ in rivals.values())})])
    rows = np.zeros((2 * len(text), len(alphabet.names)), np.float32)
    rows[1::2, 0] = 1
    for at, character in enumerate(text):
        rival, chance = rivals.get(at, (" ", 1e-4))
        rows[2 * at, alphabet.codes[rival]] = chance
        rows[2 * at, alphabet.codes[character]] += 1 - chance
    places = left + 2 * np.arange(len(rows), dtype=np.float32) + 1
    return LineReading(Lattice(rows, len(rows), alphabet), places, (left, top, left + 4 * len(text), top + 12))


def slot(seen, other=None, reader="tesseract", **place):
    reading = line(seen, **place)
    return Slot(reading.box, (Vote(reader, other, 0.9),) if other else (), reading)


def choices(*slots):
    return [ranked(one, own, "en") for one, own in zip(slots, weigh_slots(slots, "en"), strict=True)]


def parted(seen, other):
    votes = [Vote("tesseract", word, 0.9) for word in other.split()]
    return [
        (one.line.text.replace(" ", ""), *(vote.text for vote in one.votes))
        for one in split_line(line(seen), [votes], "en")
    ]


@pytest.mark.parametrize(
    ("seen", "other", "slots"),
    [
        ("bywalls of", "by wa1ls ot", [("by", "by"), ("walls", "wa1ls"), ("of", "ot")]),
        ("completed", "com pleted", [("completed", "com pleted")]),
        ("48 , 288", "48, 288", [("48,288", "48, 288")]),
        ("at 10, 200 feet", "at 10, 200 feet", [("at", "at"), ("10,", "10,"), ("200", "200"), ("feet", "feet")]),
        ("are specified", "ee ie Ee nn", [("are", "e"), ("specified", "e ie Ee nn")]),
        ("the 7 veins", "the veins", [("the", "the"), ("7",), ("veins", "veins")]),
    ],
)
def test_words_are_aligned_however_the_readers_part_them(seen, other, slots):
    assert parted(seen, other) == slots


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("ab1,. ", max_size=14).filter(str.strip), st.text("ab1,. ", max_size=14))
def test_alignment_loses_no_character_of_either_reader(seen, other):
    slots = parted(seen, other)
    assert "".join(one[0] for one in slots) == seen.replace(" ", "")
    assert "".join(text for one in slots for text in one[1:]).replace(" ", "") == other.replace(" ", "")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("(−45),", "-45", True),
        ("9·934", "9.934", True),
        ("45", "-45", False),
        (".5", "5", False),
        ("10²", "102", False),
    ],
)
def test_only_what_changes_a_value_tells_readings_apart(one, other, same):
    assert (comparable(one) == comparable(other)) == same


def test_a_layers_minus_sign_confirms_a_hyphen_and_disputes_a_number_without_one():
    [right], [wrong] = (choices(slot(seen, "−45", "layer")) for seen in ("-45", "45"))
    assert (right[0].text, right[0].probability >= TRUSTED_NUMBER) == ("-45", True)
    assert wrong[0].probability < TRUSTED_NUMBER


@pytest.mark.parametrize("other", [None, "1,280"])
def test_a_number_that_no_second_reader_has_is_not_trusted(other):
    assert choices(slot("1,250", other))[0][0].probability < TRUSTED_NUMBER


def test_a_word_list_chooses_among_what_the_print_may_say_and_adds_nothing():
    faint, clear = choices(slot("whioh", "whioh", rivals={3: ("c", 0.05)}), slot("whioh", "whioh", top=20))
    assert (faint[0].text, "which" in [choice.text for choice in clear]) == ("which", False)


def column(*texts, **rivals):
    return [slot(text, text, top=14 * row, rivals=rivals.get(f"row{row}")) for row, text in enumerate(texts)]


def test_a_columns_format_chooses_the_mark_and_adds_no_point():
    found = choices(*column("9.934", "9.918", "9-912", "9.908", "9902", "9.888", row2={1: (".", 0.2)}))
    assert [own[0].text for own in found] == ["9.934", "9.918", "9.912", "9.908", "9902", "9.888"]
    assert found[4][0].probability < TRUSTED_NUMBER < found[3][0].probability


def test_a_total_chooses_among_readings_and_never_makes_one_up():
    [*_, faint] = choices(*column("1,210", "1,293"), slot("2,508", top=28, rivals={4: ("3", 0.2)}))
    [*_, clear] = choices(*column("1,210", "1,293", "2,508"))
    assert (faint[0].text, "2,503" in [choice.text for choice in clear]) == ("2,503", False)


def served(*slots):
    return elect(slots, choices(*slots), no_words())[0]


def test_a_sign_that_both_readers_doubt_stays_in_its_line_but_dirt_apart_from_it_goes():
    sentence = [slot("equal", "equal"), slot("with", "with", left=23)]
    sign, dirt = (slot("Y", "%", left=left, rivals={0: ("X", 0.45)}) for left in (42, 200))
    words = served(*sentence, sign, dirt)
    assert words.boxes[:, 0].tolist() == [0, 23, 42]
    assert words.confidences[2] < 100 * TRUSTED_WORD


def test_print_that_two_crops_reach_is_served_once():
    assert served(slot("mine", "mine"), slot("mine", "'", left=1), slot("mine", "mine", left=20)).text == ["mine"] * 2


def test_a_greek_symbol_is_not_made_a_word():
    assert "On" not in [choice.text for choice in choices(slot("θn", "6,", rivals={0: ("O", 0.05)}))[0]]


def test_a_box_that_runs_over_the_next_word_ends_before_it():
    boxes = np.array([(0, 0, 40, 9), (28, 0, 41, 9), (39, 0, 60, 9), (0, 12, 20, 21)], np.float32)
    words = Words(["under", "it,", "and", "so"], boxes, np.array([0, 0, 0, 1], np.int32))
    assert without_overruns(words).boxes[:, 2].tolist() == [28, 41, 60, 20]


def test_a_letter_that_looks_like_a_digit_is_not_trusted_in_a_column_of_numbers():
    numbers = [slot(text, text, top=14 * row) for row, text in enumerate(["7", "9", "6", "4"])]
    for letter, trusted in (("a", False), ("x", True)):
        assert (choices(*numbers, slot(letter, letter, top=56))[-1][0].probability >= TRUSTED_WORD) == trusted
    assert choices(*numbers, slot("a", "a", left=90))[-1][0].probability >= TRUSTED_WORD
    assert choices(*numbers, slot("d", "4", top=56, rivals={0: ("a", 0.3)}))[-1][0].text == "4"


def test_a_misread_digit_unit_or_power_is_held_against_the_print_however_sure():
    doubted = ["(l),", "lA", "(Ib)", "kg/m’", "(cm?)"]
    text = ["equation", *doubted, "and", "l'eau", "Ibis", "line", "him?"]
    layer = Words(text, np.zeros((len(text), 4), np.float32), np.zeros(len(text), np.int32))
    assert [word for word, sure in zip(text, settled(layer, None), strict=True) if not sure] == doubted


@pytest.mark.parametrize(
    ("first", "second", "gap", "trusted"),
    [
        ("2,", "500,000.00", 6, False),
        ("1,900,", "000.00", 6, False),
        ("2,", "500,000", 40, True),
        ("4,", "1952", 6, True),
    ],
)
def test_the_pieces_of_a_number_that_a_comma_has_parted_are_not_trusted(first, second, gap, trusted):
    slots = with_parted_numbers([slot(first, first), slot(second, second, left=4 * len(first) + gap)])
    assert [own[0].probability >= TRUSTED_NUMBER for own in choices(*slots)] == [trusted] * 2


def test_a_column_of_numbers_that_was_read_as_a_line_is_dropped_but_a_turned_label_stays():
    text = ["Depth", "below", "00", "01", "9", "of", "it"]
    boxes = [
        (0, 40, 8, 70),
        (0, 5, 8, 35),
        (90, 40, 96, 48),
        (90, 28, 96, 36),
        (90, 16, 96, 24),
        (20, 0, 28, 8),
        (32, 0, 40, 8),
    ]
    words = Words(
        text, np.array(boxes, np.float32), np.array([0, 0, 1, 1, 1, 2, 2], np.int32), np.full(7, 90, np.float32)
    )
    assert without_stacks(words).text == ["Depth", "below", "of", "it"]


def test_a_long_unknown_word_needs_two_readers():
    word = "Verwaltungsgebiihrenordnung"
    assert [own[0].probability >= TRUSTED_WORD for own in choices(slot(word), slot(word, word, top=40))] == [
        False,
        True,
    ]
