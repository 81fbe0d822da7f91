import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.layout.arrange import lay_out
from pdfassay.page.blocks import with_roles
from pdfassay.page.edits import Patch, patched, with_words
from pdfassay.page.model import Block, Damage, Role, Words, WordSource
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason

PAGE = """The samples were taken in the second week of the dry season

Map 3. Where the samples were taken

Alpha      granite     grey
Beta       basalt      black
Gamma      red shale   red"""


def printed(text, roles=None):
    """The text as layout sets it out from boxes, with letters 5 points wide."""
    found = [
        (word, (5 * at, 14 * line, 5 * (at + len(word)), 14 * line + 10), line)
        for line, content in enumerate(text.split("\n"))
        for at in range(len(content))
        if content[at] != " " and content[at - 1 : at] in ("", " ")
        for word in [content[at:].split()[0]]
    ]
    words, boxes, lines = zip(*found, strict=True)
    overlays = None if roles is None else np.array([roles.get(word, Role.PARAGRAPH) for word in words], np.int32)
    angles = np.zeros(len(words), np.float32)
    return lay_out(
        Words(list(words), np.array(boxes, np.float32), np.array(lines, np.int32), angles=angles, roles=overlays),
        "text_layer",
    )


def is_whole(reading):
    filled = [number for number, line in enumerate(reading.lines, 1) if line.strip()]
    in_blocks = [number for number in reading.lines_of(*Role) if reading.lines[number - 1].strip()]
    assert in_blocks == filled
    assert {line for block in reading.blocks for line in block[:2]} <= set(filled)
    for line, cells in reading.rows.items():
        assert len(cells) > 1
        assert "".join(reading.cell_texts(line)).replace(" ", "") == "".join(
            reading.lines[line - 1].replace("|", "").split()
        )
    return True


@pytest.mark.parametrize("reading", [printed(PAGE), from_plain_text(PAGE, "supplied")], ids=["boxes", "text"])
def test_a_page_keeps_its_blocks_and_cells(reading):
    assert reading.blocks == [Block(1, 1, Role.PARAGRAPH), Block(3, 3, Role.CAPTION), Block(5, 7, Role.TABLE)]
    assert reading.cell_texts(7) == ["Gamma", "red shale", "red"]
    assert [reading.is_row(line) for line in (1, 2, 6)] == [False, False, True]


def test_the_two_spaces_after_a_typed_sentence_part_no_cells():
    reading = from_plain_text("The well was dry.  It was filled in.\nWater rose.  The pump ran.", "supplied")
    assert not reading.rows
    assert reading.blocks == [Block(1, 2, Role.PARAGRAPH)]


def test_overlays_follow_the_text_in_blocks_of_their_own():
    reading = printed("DRAFT\nThe grade is low high here", {"DRAFT": Role.WATERMARK, "low": Role.STRUCK_OUT})
    assert reading.text.split() == ["The", "grade", "is", "high", "here", "low", "DRAFT"]
    assert [block.role for block in reading.blocks] == [Role.PARAGRAPH, Role.STRUCK_OUT, Role.WATERMARK]


def test_a_span_has_one_box_for_each_line():
    reading = printed("alpha beta\ngamma delta")
    assert reading.boxes_by_line(7, 14) == [(30, 0, 50, 10), (0, 14, 25, 24)]
    assert reading.box_of(7, 14) == (0, 0, 50, 24)
    assert reading.boxes_by_line(5, 6) == []
    assert Damage(Reason.DAMAGED_LINE, "", 2, 2).span(reading) == (11, 22)
    assert Damage(Reason.HIDDEN_TEXT, "").span(reading) is None


def test_a_mended_row_stays_in_its_table_and_its_words_say_where_they_came_from():
    patches = [Patch(6, printed("Beta       gabbro      black"), True), Patch(2, printed("A label"))]
    reading = patched(printed(PAGE), patches)
    assert is_whole(reading)
    assert reading.blocks[1:] == [Block(2, 2, Role.PARAGRAPH), Block(4, 4, Role.CAPTION), Block(6, 8, Role.TABLE)]
    assert reading.cell_texts(7) == ["Beta", "gabbro", "black"]
    sources = dict(zip(reading.text.split(), reading.word_sources.tolist(), strict=True))
    assert [sources[word] for word in ("Alpha", "gabbro", "label")] == list(WordSource)


def test_cells_follow_a_word_that_changes_its_length():
    page = printed(PAGE)
    words = page.text.split()
    reading = with_words(page, {words.index("granite"): "granodiorite", words.index("shale"): "mud"})
    assert [reading.cell_texts(line)[1] for line in (5, 6, 7)] == ["granodiorite", "basalt", "red mud"]
    assert [reading.text[start:end] for start, end in reading.spans] == reading.text.split()


PIECES = st.sampled_from(["ore", "12", "Table 1.", "dry.", "It", " ", " ", "  ", "    ", "\n", "\n", "\n\n"])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(PIECES | st.sampled_from("|\t"), max_size=40).map("".join), st.sets(st.integers(1, 8)))
def test_every_line_of_any_text_is_in_one_block(text, heads):
    reading = from_plain_text(text, "supplied")
    assert is_whole(reading)
    assert is_whole(with_roles(reading, dict.fromkeys(heads, Role.FURNITURE)))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(PIECES, max_size=60).map("".join).filter(str.strip))
def test_every_line_that_layout_writes_is_in_one_block(text):
    assert is_whole(printed(text))
