"""Headings, paragraphs, lists, footnotes and the labels of figures."""

import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout.made_pages import LEFT, RIGHT, TABLE, blank_page, layer_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.lines import place_lines
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.structure import describe
from pdfassay.page.model import Role, Surface, Words
from pdfassay.page.plain import from_plain_text


class Sheet:
    """A page that is filled from the top, in type of 10 points."""

    def __init__(self, **surface):
        self.surface, self.words, self.y, self.count = Surface(600, 800, **surface), [], 130, 0

    def line(self, text, x=50, size=10, bold=False, skip=0):
        self.y += skip + 1.2 * size
        self.count += 1
        for word in text.split():
            self.words.append((word, (x, self.y - size, x + size * len(word) / 2, self.y), self.count, bold))
            x += size * (len(word) / 2 + 0.3)
        return self

    def text(self, text, indent=0, hang=0, skip=0, size=10):
        for number, line in enumerate(textwrap.wrap(text, 80)):
            self.line(line, 50 + (hang if number else indent), size, skip=0 if number else skip)
        return self

    def table(self, rows):
        for number, row in enumerate(rows):
            self.y += 12 + 12 * (not number)
            for place, cell in enumerate(row):
                self.line(cell, 50 + 80 * place, skip=-12)
        return self

    def reading(self):
        text, boxes, lines, bold = zip(*self.words, strict=True)
        words = Words(list(text), np.array(boxes, np.float32), np.array(lines, np.int32), bold=np.array(bold, np.int32))
        return lay_out(words, "text_layer")


def blocks(*pages):
    """Role, level and first word. A page is a Sheet, or supplied text."""
    readings = [page.reading() if isinstance(page, Sheet) else from_plain_text(page, "supplied") for page in pages]
    found = describe(readings, [getattr(page, "surface", None) for page in pages], StructureSettings())
    return [
        " ".join([role.name.lower() + str(level or ""), one.reading.lines[first - 1].split()[0]])
        for one in found
        for first, _, role, level in one.reading.blocks
    ]


def test_an_indent_opens_a_paragraph_and_so_does_a_short_last_line():
    full = "The pits were dug along each traverse before any rock was seen in the wooded west."
    page = Sheet().text(LEFT[:155] + " It was late.").line(full).text(RIGHT, indent=10).text(LEFT)
    assert blocks(page)[-2:] == ["paragraph Work", "paragraph The"]


def test_a_sentence_that_ends_with_its_line_ends_no_paragraph():
    line = "The pits were dug along each traverse before any rock was seen in the wooded west."
    assert blocks(Sheet().line(line).line(line[:-8] + ".").line(line)) == ["paragraph The"]


def test_references_with_hanging_indents():
    entry = "Abel, K., 1961, The terraces of the upper valley and their gravels, with notes on the dykes: Survey Bull."
    page = Sheet().text(entry, hang=15).text("Birch" + entry[4:], hang=15)
    assert blocks(page) == ["paragraph Abel,", "paragraph Birch,"]


def test_double_spacing_parts_no_sentence():
    page = Sheet().text(LEFT)
    for number, line in enumerate(textwrap.wrap(RIGHT[:190], 70)):
        page.line(line, skip=12 if number else 20)
    assert blocks(page) == ["paragraph The", "paragraph Work"]


def test_levels_follow_numbers_and_then_type():
    first = Sheet().line("1.0 Summary", bold=True, size=14).text(LEFT).line("1.1 Access", bold=True, skip=12).text(LEFT)
    second = Sheet().line("Glossary", bold=True, size=14).text(RIGHT).line("2.1.3 Veins and dykes", skip=12).text(RIGHT)
    found = [block for block in blocks(first, second) if block.startswith("heading")]
    assert found == ["heading1 1.0", "heading2 1.1", "heading1 Glossary", "heading3 2.1.3"]


def test_levels_without_numbers():
    page = Sheet()
    for title, size in (("Geology", 13), ("Granite", 11), ("Veins", 11), ("Mining", 13)):
        page.line(title, size=size, skip=10).text(LEFT)
    assert blocks(page)[::2] == ["heading1 Geology", "heading2 Granite", "heading2 Veins", "heading1 Mining"]


@pytest.mark.parametrize(
    "line", ["Dear Sirs,", "Geology ........ 12", "x = 4 + Depth", "The samples were then sent away.", "12.5 14.0 Au"]
)
def test_bold_type_alone_makes_no_heading(line):
    assert blocks(Sheet().text(LEFT).line(line, bold=True, skip=12).text(RIGHT, skip=12))[1].startswith("paragraph")


def test_on_a_scan_capitals_show_a_heading_and_the_layers_fonts_do_not():
    page = Sheet(scanned=True).text(LEFT).line("Seen from the ridge", size=12, bold=True, skip=12).text(RIGHT, skip=12)
    page.line("WESTERN SLOPES", skip=12).text(RIGHT, skip=12).line("Later work", size=14, skip=12).text(LEFT, skip=12)
    assert blocks(page)[1::2] == ["paragraph Seen", "heading1 WESTERN", "heading1 Later"]


def test_a_title_may_be_long():
    page = Sheet()
    for line in ("Report of the", "field season in", "the upper valley", "and on its ridges"):
        page.line(line, size=16)
    assert blocks(page.text(LEFT, skip=20)) == ["heading1 Report", "paragraph The"]


def test_each_item_of_a_list_is_a_block_with_its_level():
    page = Sheet().line("The party made the following finds:").text("1. " + LEFT, hang=13)
    page.line("• granite", 70).line("• dykes", 70).text("2. " + RIGHT, hang=13).text(LEFT, skip=12)
    assert blocks(page) == ["paragraph The", "list1 1.", "list2 •", "list2 •", "list1 2.", "paragraph The"]


def test_a_number_or_a_label_that_a_sentence_runs_into_opens_nothing():
    line = "The pits were dug along each traverse before any rock was seen, as is shown in"
    page = Sheet().line(line).line("Figure 3. " + line[:-22] + "as in figure").line("4. " + line[:-14] + ".")
    assert blocks(page) == ["paragraph The"]


@pytest.mark.parametrize(("size", "skip", "role"), [(8, 400, "footnote"), (10, 400, "paragraph"), (8, 30, "paragraph")])
def test_footnotes_are_small_and_at_the_foot(size, skip, role):
    page = Sheet().text(LEFT).line("1 The ford was lost in a flood.", size=size, skip=skip)
    assert blocks(page.line("2 The pits have since caved in.", size=size))[1:] == [f"{role} 1", f"{role} 2"]


def test_a_note_under_a_table():
    page = (
        Sheet()
        .text(LEFT)
        .table(TABLE)
        .line("* Grades are uncut, and in grams a tonne, as they were first given.", skip=20)
    )
    assert blocks(page.text(RIGHT, skip=12))[1:3] == ["table Hole", "footnote *"]


def labelled(page, count):
    for number in range(count):
        page.line(f"Ridge {number}", 50 + 170 * (number % 3), skip=10)
    return page


def test_labels_beside_a_caption_are_one_figure_and_the_next_heading_is_kept():
    page = labelled(Sheet().text(LEFT), 4).line("Figure 2. The valley", skip=12)
    page.line("Veins", bold=True, skip=20).text(RIGHT)
    assert blocks(page) == ["paragraph The", "figure Ridge", "caption Figure", "heading1 Veins", "paragraph Work"]


@pytest.mark.parametrize(("count", "found"), [(13, True), (8, False)])
def test_labels_without_a_caption_must_be_many(count, found):
    assert ("figure Ridge" in blocks(labelled(Sheet(drawn=True).text(LEFT).text(RIGHT), count).text(LEFT))) == found


def test_the_strokes_of_a_drawing_on_a_scan():
    page = Sheet(scanned=True).text(LEFT)
    for scrap in ("/ 02 ,", "\\", "I *", "%-", "d,", "_/ o"):
        page.line(scrap, skip=10)
    assert blocks(page.text(RIGHT, skip=10)) == ["paragraph The", "figure /", "paragraph Work"]


def test_a_label_on_a_picture_and_a_heading_on_a_banner():
    page = Sheet(images=np.array([(40, 195, 500, 400), (40, 415, 500, 450)], np.float32)).text(LEFT)
    page.line("Camp", skip=100).line("Veins", bold=True, skip=120).text(RIGHT, skip=12)
    assert blocks(page)[1:3] == ["figure Camp", "heading1 Veins"]


def test_a_table_above_a_figures_caption_stays_a_table():
    page = Sheet().text(LEFT).table(TABLE).line("Figure 2. The valley", skip=12)
    assert blocks(page.text(RIGHT, skip=12))[1] == "table Hole"


def test_a_bold_font_in_a_pdf_makes_a_heading():
    page = blank_page()
    page.insert_text((50, 200), "Work on the slopes", fontname="hebo")
    page.insert_text((50, 214), textwrap.fill(RIGHT, 80))
    layer = layer_of(page)
    (found,) = describe([lay_out(layer.words, "text_layer")], [layer.surface], StructureSettings())
    assert [block.role for block in found.reading.blocks] == [Role.HEADING, Role.PARAGRAPH]


@pytest.mark.parametrize(
    ("words", "bold", "is_heading"), [(6, False, True), (13, False, False), (20, True, True), (26, True, False)]
)
def test_the_longest_heading(words, bold, is_heading):
    page = Sheet().text(LEFT).text(RIGHT)
    for number, line in enumerate(textwrap.wrap(" ".join(["Valley"] * words), 95)):
        page.line(line, bold=bold, skip=0 if number else 12)
    assert ("heading1 Valley" in blocks(page.text(RIGHT, skip=12))) == is_heading


@pytest.mark.parametrize(("size", "role"), [(10.4, "paragraph"), (10.9, "heading1")])
def test_how_much_larger_a_heading_is(size, role):
    page = Sheet().text(LEFT).line("Work on the slopes", size=size, skip=12).text(RIGHT, skip=12)
    assert blocks(page)[1] == f"{role} Work"


def test_levels_end_at_six():
    assert blocks(Sheet().line("1.2.3.4.5.6.7 Veins", bold=True).text(LEFT))[0] == "heading6 1.2.3.4.5.6.7"


@pytest.mark.parametrize(("pages", "role"), [(3, "marginal"), (6, "heading1")])
def test_a_bold_line_in_the_margin_is_a_heading_where_a_running_head_would_have_repeated(pages, role):
    first = Sheet().line("Geology", bold=True, skip=-90).text(LEFT, skip=90)
    others = [Sheet().text(f"{'ABCDE'[n]}{RIGHT[n * 7 :]}") for n in range(pages - 1)]
    assert blocks(first, *others)[0] == f"{role} Geology"


def test_a_line_well_short_of_the_margin_ends_its_paragraph_without_a_stop():
    assert blocks(Sheet().text(LEFT[:75] + " " + LEFT[:35]).text(RIGHT)) == ["paragraph The", "paragraph Work"]
    assert blocks(Sheet().text(LEFT[:75] + " " + LEFT[:62]).text(RIGHT)) == ["paragraph The"]


def test_a_picture_behind_the_whole_page_holds_no_labels():
    page = Sheet(images=np.array([(0, 0, 600, 800)], np.float32)).text(LEFT).text(RIGHT)
    assert blocks(page.line("Camp", skip=30))[-1] == "paragraph Camp"


def test_supplied_text():
    prose = textwrap.fill(LEFT, 70)
    text = f"3.2 Field Work\n\n{prose}\n    {prose}\n\n- granite\n- dykes\n\n*Lost in a flood.\n"
    assert blocks(text) == ["heading2 3.2", "paragraph The", "paragraph The", "list1 -", "list1 -", "footnote *Lost"]


LINES = st.sampled_from(
    ["", "1. Geology", "• a", "Figure 1. Map", "* note", "a  b  c", "7", LEFT[:70], LEFT[4:74], "  X"]
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.tuples(LINES, st.integers(0, 3), st.booleans()), min_size=1, max_size=25), st.booleans())
def test_every_line_is_in_one_block(lines, boxed):
    page = Sheet(scanned=True).line("Top")
    for text, step, bold in lines:
        page.line(text, 50 + 40 * step, 8 + step, bold, 6 * step)
    reading = page.reading() if boxed else from_plain_text("\n".join(text for text, *_ in lines), "supplied")
    (found,) = describe([reading], [page.surface if boxed else None], StructureSettings())
    filled = [number for number, line in enumerate(reading.lines, 1) if line.strip()]
    assert [number for number in found.reading.lines_of(*Role) if number in filled] == filled


def test_a_displayed_formula_is_parted_from_the_sentence_around_it():
    page = Sheet().text(LEFT + " It is").line("a + b", 240).line("x = (3)", 200).line("2", 250).text(RIGHT.lower())
    assert blocks(page) == ["paragraph The", "formula a", "paragraph work"]


@pytest.mark.parametrize(
    ("line", "indent", "is_formula"),
    [
        ("(n = 12, p ≤ 0.05).", 15, False),
        ("n = 12", 30, True),
        ("n = 12 (4)", 0, True),
        ("grade = 1.2 x + 3.4 y + 5.6 z", 30, True),
        ("where n = 12 (4)", 30, False),
    ],
)
def test_a_formula_has_few_words_and_stands_apart(line, indent, is_formula):
    found = blocks(Sheet().text(LEFT).line(line, 50 + indent).text(RIGHT))
    assert any(block.startswith("formula") for block in found) == is_formula


def test_prose_does_not_go_on_from_the_scraps_of_a_drawing():
    page = Sheet(scanned=True).text(LEFT).line("", skip=12)
    for scrap in ("/02", "d2", "I", "*/", "d,", "%-", "x3"):
        page.line(scrap, 50)
    assert blocks(page.text(RIGHT.lower())) == ["paragraph The", "figure /02", "paragraph work"]


def test_a_list_of_long_numbers_on_a_scan_is_no_drawing():
    page = Sheet(scanned=True).text(LEFT)
    for number in range(7):
        page.line(f"1924-07-1{number}/3", skip=10)
    assert not any(block.startswith("figure") for block in blocks(page.text(RIGHT, skip=10)))


@pytest.mark.parametrize(("length", "is_long"), [(35, False), (50, True)])
def test_a_line_of_prose_has_many_characters(length, is_long):
    assert place_lines(from_plain_text("x" * length, "supplied"), False)[1].is_long == is_long


@pytest.mark.parametrize(("slope", "is_turned"), [(0.12, False), (0.25, True)])
def test_a_steep_line_is_turned_and_a_skewed_one_is_not(slope, is_turned):
    reading = Sheet().line(LEFT[:40]).reading()
    reading.boxes[:, 1::2] += slope * reading.boxes[:, :1]
    assert place_lines(reading, True)[1].is_turned == is_turned


FULL = "The pits were dug along each traverse before any rock was seen in the wooded west."


@pytest.mark.parametrize(("spaces", "count"), [(1, 1), (2, 2), (14, 2), (24, 1)])
def test_an_indent_is_more_than_a_stray_space_and_less_than_a_centred_lines(spaces, count):
    assert len(blocks(f"{FULL}\n{' ' * spaces}{FULL[:50]}")) == count


@pytest.mark.parametrize(("short", "count"), [(6, 1), (10, 2)])
def test_a_sentence_ends_its_paragraph_where_the_next_word_had_ample_room(short, count):
    assert len(blocks(f"{FULL}\n{FULL[: -short - 1]}.\n{FULL}")) == count


def test_a_few_lines_of_prose_give_the_size_of_the_text_among_many_small_words():
    page = Sheet().text(LEFT).line("Seen from the ridge", skip=12)
    for number in range(30):
        page.line(f"see pit no. {number}", size=7, skip=0 if number else 12)
    assert blocks(page)[1] == "paragraph Seen"


@pytest.mark.parametrize(("size", "role"), [(12, "paragraph"), (16, "heading1")])
def test_only_a_title_in_large_type_may_be_longer_than_other_headings(size, role):
    assert blocks(Sheet().text("Valley " * 30, size=size).text(LEFT, skip=20).text(RIGHT))[0] == f"{role} Valley"


@pytest.mark.parametrize(("characters", "is_long"), [(12, False), (24, True)])
def test_a_line_of_broad_characters_is_prose_by_its_width(characters, is_long):
    reading = Sheet().line("銅" * characters).reading()
    reading.boxes[0, 2] = 50 + 10 * characters
    assert place_lines(reading, True)[1].is_long == is_long


def test_two_lines_beside_a_caption_are_no_labels():
    page = labelled(Sheet().text(LEFT), 2).line("Figure 2. The valley", skip=12)
    assert "figure Ridge" not in blocks(page.text(RIGHT, skip=12))


def test_a_picture_of_half_the_page_holds_labels():
    page = Sheet(images=np.array([(20, 200, 580, 700)], np.float32)).text(LEFT)
    assert blocks(page.line("Camp", skip=200))[-1] == "figure Camp"


def test_a_line_that_is_half_bold_is_not_bold():
    reading = Sheet().line("Work upon west side").reading()
    reading.bold[:2] = 1
    assert not place_lines(reading, True)[1].bold


def test_one_or_two_long_lines_do_not_give_the_size_of_the_text():
    page = Sheet().line("Veins", size=14).line(FULL[:50], size=14, skip=12).line(FULL[10:60], size=14)
    for number in range(30):
        page.line(f"see pit no. {number}", skip=0 if number else 12)
    assert blocks(page)[0] == "heading1 Veins"
