import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout.made_pages import LEFT, RIGHT, TABLE, across, cells, column, flat, table, text_of, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.page.model import Words

TITLE = "Report of the field season in the upper valley and on both of its flanking ridges"
COLUMNS = column(LEFT, 50, 100) + column(RIGHT, 260, 100)
ORDERS = pytest.mark.parametrize("order", [list, across, lambda lines: lines[::-1]], ids=["down", "across", "up"])


@ORDERS
def test_columns_are_read_down_between_title_and_footer(order):
    lines = [(50, 70, TITLE), *COLUMNS, (50, 300, "17")]
    assert flat(text_of(order(lines))) == f"{TITLE} {LEFT} {RIGHT} 17"


@ORDERS
def test_three_columns(order):
    lines = [line for x, text in ((20, LEFT), (190, RIGHT), (360, LEFT)) for line in column(text, x, 100, 30)]
    assert flat(text_of(order(lines))) == f"{LEFT} {RIGHT} {LEFT}"


def test_a_running_head_over_the_right_column_is_not_read_between_the_columns():
    assert flat(text_of([*COLUMNS, (330, 60, "Field season")])) == f"Field season {LEFT} {RIGHT}"


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_keeps_its_rows_in_any_order(by_column):
    lines = table(TABLE, 50, 100)
    text = text_of(sorted(lines) if by_column else lines)
    assert cells(text) == TABLE
    assert len({line.rindex(row[-1]) for line, row in zip(text.split("\n"), TABLE, strict=True)}) == 1


def test_a_table_inside_a_column():
    text = text_of(column(LEFT, 50, 100) + table(TABLE, 50, 260, 45) + column(f"{RIGHT} {RIGHT}", 260, 100))
    assert flat(text) == f"{LEFT} {flat(' '.join(map(' '.join, TABLE)))} {RIGHT} {RIGHT}"
    assert [row for row in cells(text) if len(row) > 1] == TABLE


def test_a_gutter_does_not_run_on_into_a_table_below():
    text = text_of(COLUMNS + table(TABLE, 50, 280, 105))
    assert flat(text).startswith(f"{LEFT} {RIGHT}")
    assert cells(text)[-4:] == TABLE


def test_a_table_of_long_phrases_is_not_two_columns():
    rows = [[f"Northern claim block number {n}", f"Held under option until {1990 + n}"] for n in range(12)]
    assert cells(text_of(table(rows, 50, 100, 200))) == rows


def test_a_long_cell_moves_the_whole_next_column():
    rows = [["i i i i i i i i i i i i i i", "1.5"], ["Ore", "2.5"], ["Waste", "3.5"]]
    lines = text_of(table(rows, 50, 100, 125)).split("\n")
    assert len({line.index(".5") for line in lines}) == 1


def test_a_wrapped_label_joins_the_row_it_is_centred_on():
    lines = [*table(TABLE[:2], 50, 100, 80), (50, 130, "Lost core"), (50, 142, "Not assayed")]
    lines += [(130, 136, "3.0"), (210, 136, "4.0"), (290, 136, "0.00")]
    assert cells(text_of(lines))[-1] == ["Lost core Not assayed", "3.0", "4.0", "0.00"]


def test_a_label_between_two_rows_joins_no_numbers():
    lines = [*table([["", "1.0", "2.0"], ["", "3.0", "4.0"]], 50, 100), (50, 106, "Zone")]
    rows = cells(text_of(lines))
    assert [row[-2:] for row in rows if len(row) > 1] == [["1.0", "2.0"], ["3.0", "4.0"]]


def test_a_caption_at_the_top_of_a_column_does_not_split_a_sentence():
    caption = "Figure 3. The terrace below the falls"
    start, end = (
        LEFT + " Beyond the dykes the ground rises steeply and without a break to",
        "the foot of the pass. " + RIGHT,
    )
    lines = column(start, 50, 100) + column(caption, 260, 100, 40) + column(end, 260, 130)
    assert flat(text_of(lines)) == f"{start} {end} {caption}"


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 1.5, -3])
def test_turned_and_skewed_pages_with_ragged_boxes(degrees):
    words = words_of(COLUMNS + table(TABLE, 50, 280, 105))
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    corners = words.boxes[:, [0, 1, 2, 1, 0, 3, 2, 3]].reshape(-1, 4, 2) @ np.array([[cos, sin], [-sin, cos]])
    ragged = np.random.default_rng(1).uniform(-0.4, 0.4, words.boxes.shape)
    words.boxes = (np.hstack([corners.min(axis=1), corners.max(axis=1)]) + ragged + 500).astype(np.float32)
    text = lay_out(words, "ocr").text
    assert flat(text).startswith(f"{LEFT} {RIGHT}")
    assert cells(text)[-4:] == TABLE


def test_right_to_left_text_keeps_latin_words_and_numbers_in_order():
    assert text_of([(50, 100, "בעיר New York 47 שלום")]) == "שלום New York 47 בעיר"


def test_right_to_left_columns_start_on_the_right():
    lines = [(x, 100 + 12 * n, " ".join([word] * 7)) for x, word in ((260, "ראשון"), (20, "אחרון")) for n in range(6)]
    assert text_of(lines).split() == ["ראשון"] * 42 + ["אחרון"] * 42


def test_ocr_puts_no_spaces_into_unspaced_scripts_but_keeps_them_between_numbers():
    assert text_of([(50, 100, "รายงาน ประจำปี 25 65")]) == "รายงานประจำปี 25 65"


WORD = st.text("abcZ019.,-(שع字ก", min_size=1, max_size=30)
PLACE = st.tuples(st.integers(0, 30), st.integers(0, 30), st.integers(0, 150), st.integers(0, 30))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(WORD, PLACE, st.sampled_from([0, 0, 0, 90, -90, 180, 45])), max_size=60), st.booleans())
def test_no_word_is_lost_doubled_or_changed(entries, angled):
    boxes = np.array([(20 * x, 6 * y, 20 * x + w, 6 * y + h) for _, (x, y, w, h), _ in entries], np.float32).reshape(
        -1, 4
    )
    angles = np.array([angle for *_, angle in entries], np.float32) if angled else None
    index = np.arange(len(entries))
    check_words(
        Words([word for word, *_ in entries], boxes, (index // 3).astype(np.int32), index.astype(np.float32), angles)
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3), st.integers(0, 70)), min_size=1, max_size=6), st.booleans())
def test_no_word_is_lost_among_columns_and_tables(blocks, straight):
    lines = [
        line
        for prose, x, y in blocks
        for line in (column(LEFT, 200 * x, 6 * y) if prose else table(TABLE, 200 * x, 6 * y))
    ]
    words = words_of(across(lines) if straight else lines)
    words.confidences = np.arange(len(words.text), dtype=np.float32)
    check_words(words)


def check_words(words):
    """Each word's confidence is its index, which tells where it went."""
    reading = lay_out(words, "ocr")
    order = reading.confidences.astype(int).tolist() if words.text else []
    assert sorted(order) == list(range(len(words.text)))
    assert [reading.text[start:end] for start, end in reading.spans] == [words.text[i] for i in order]
    assert np.array_equal(reading.boxes, words.boxes[order])
    assert "".join(reading.text.split()) == "".join(words.text[i] for i in order)
    assert (reading.spans[1:, 0] >= reading.spans[:-1, 1]).all()
    assert reading.text == reading.text.rstrip()
    for (_, end), (start, _) in zip(reading.spans, reading.spans[1:], strict=False):
        assert start > end or not reading.text[end - 1 : end + 1].isdigit()


def test_a_wide_table_gets_no_more_padding_than_alignment_takes():
    assert text_of(table([["Hole", "Grade"], ["A", "3.21"]], 50, 100, 400)) == "Hole   Grade\nA      3.21"


def test_small_print_that_runs_on_into_the_next_column_is_no_footnote():
    words = words_of(
        column(LEFT, 50, 100) + column(LEFT[:-8], 50, 270) + column(RIGHT.lower(), 260, 100) + column(RIGHT, 260, 270)
    )
    small = np.arange(len(LEFT.split()), len(words.text) - len(RIGHT.split()))
    words.boxes[small, 3] -= 2
    assert lay_out(words, "text_layer").text.split() == words.text


def test_a_footnote_without_a_stop_does_not_run_on_into_the_next_column():
    first, note, second = LEFT[:-8], "Write to the author at the survey office or to the editor at", f"dykes. {RIGHT}"
    words = words_of(column(first, 50, 100) + column(note, 50, 260) + column(second, 260, 100))
    words.boxes[len(first.split()) :][: len(note.split()), 3] -= 1.2
    assert flat(lay_out(words, "text_layer").text) == f"{first} {second} {note}"


def test_a_short_caption_in_two_columns_is_read_column_by_column():
    lines = [line for _, _, line in column(LEFT, 0, 0)][:5]
    caption = [(50 + 200 * (n > 2), 50 + 12 * (n % 3), line) for n, line in enumerate(lines)]
    assert flat(text_of(caption)) == " ".join(lines)


@pytest.mark.parametrize("mention", ["(Fig. 4). The", "Table 2 shows that the"])
def test_a_column_that_opens_by_citing_a_figure_is_no_caption(mention):
    first, second = f"{mention} {RIGHT[9:]}", LEFT[:200]
    page = column(f"{LEFT} {LEFT}", 50, 50)[:-2] + column(first, 260, 50) + column(second, 260, 218)
    assert flat(text_of(page)) == " ".join(line for _, _, line in page)


def test_a_last_line_that_reaches_into_the_gutter_stays_in_its_column():
    left = [(50, 100 + 12 * n, f"left{n:02} " + "x" * (30 + (n == 11))) for n in range(12)]
    right = [(260, 100 + 12 * n, f"right{n:02} " + "y" * 30) for n in range(12)]
    # The gaps between the authors graze the left column's edge.
    authors = [(x, y, "A" * 20) for y in (30, 42) for x in (120, 236)]
    page = [*authors, (200, 70, "an address across the gutter"), *left, *right]
    assert flat(text_of(page)).endswith(" ".join(line for _, _, line in left + right))
