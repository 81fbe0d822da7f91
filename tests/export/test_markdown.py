import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout.made_pages import words_of
from markdown_it import MarkdownIt

from pdfassay.export.markdown.chunks import cut_into_chunks
from pdfassay.export.markdown.document import join_markdown, page_markdown
from pdfassay.export.markdown.passages import passages_by_page
from pdfassay.layout.arrange import lay_out
from pdfassay.page.model import Block, Damage, Reading, Role, pack_blocks
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.page.tables import Cell, Table

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def page(*blocks, damaged=(), quarantined=False):
    """Each block is a paragraph's text, (role, level, text), or a table's rows with SPAN for a spanned cell."""
    text, made, tables = "", [], []
    for block in blocks:
        text += "\n\n" if text else ""
        first = text.count("\n") + 1
        if isinstance(block, list):
            role, level, cells = Role.TABLE, 0, []
            for row, values in enumerate(block):
                text += "\n" if row else ""
                for column, value in enumerate(values):
                    if value not in ("", "SPAN"):
                        span = 1 + (values[column + 1 : column + 2] == ["SPAN"])
                        cells.append(Cell(row, column, 1, span, not row, value, [(len(text), len(text) + len(value))]))
                        text += f"{value}  "
            tables.append(Table.of(cells, first, first + len(block) - 1))
        else:
            role, level, content = (Role.PARAGRAPH, 0, block) if isinstance(block, str) else block
            text += content
        made.append(Block(first, text.count("\n") + 1, role, level))
    reading = Reading(text, "text_layer", block_lines=pack_blocks(made))
    spans = [(text.index(word), text.index(word) + len(word)) for word in damaged]
    damage = [Damage.at(Reason.UNCONFIRMED_NUMBER, reading, *span) for span in spans]
    score = Score("GOOD", quarantined, 1, "en", reasons=[Reason.WORD_ERRORS] if quarantined else [])
    return ServedPage("a", 1, reading, None, score, damage, None, False, tables=tables)


def markdown(one):
    return page_markdown(one, passages_by_page([one])[0])


def chunks(*pages, size=2000):
    for number, one in enumerate(pages, 1):
        one.page = number
    return cut_into_chunks("a", [one for own in passages_by_page(pages) for one in own], size)


def shown(text):
    return unescape(re.sub("<[^>]*>", " ", RENDERER.render(text))).split()


@pytest.mark.parametrize(
    ("lines", "flowing"),
    [
        ("the inter-\nnational rule", "the international rule"),
        ("a lead-\nzinc vein", "a lead-zinc vein"),
        ("in 1920-\n1925 and", "in 1920-1925 and"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("non-\nIndian land", "non-Indian land"),
        ("soft\xad\nware", "software"),
        ("was -\n5 then", "was - 5 then"),
        ("矿石\n品位", "矿石品位"),
        ("<0.5 g/t R&D [3] a_b $5", "<0.5 g/t R&D [3] a_b $5"),
    ],
)
def test_a_paragraph_is_reflowed(lines, flowing):
    assert markdown(page(lines)) == flowing


def test_a_page_has_its_structure_and_no_running_head():
    blocks = [
        (Role.FURNITURE, 0, "Survey 12"),
        (Role.HEADING, 2, "Ore"),
        (Role.LIST, 1, "• gold"),
        (Role.LIST, 2, "• fine"),
    ]
    table = [["Hole", "Grade"], ["A", "1.5"], ["B", ""]]
    assert markdown(
        page(*blocks, table, (Role.FOOTNOTE, 0, "1 Dry."), (Role.WATERMARK, 0, "DRAFT"), damaged=["1.5"])
    ) == (
        "## Ore\n\n- gold\n    - fine\n\n| Hole | Grade |\n| --- | --- |\n| A | <mark>1.5</mark> |\n| B |  |\n\n"
        "<small>1 Dry.</small>"
    )


def test_a_table_with_spans_is_html():
    assert markdown(page([["Hole", "Grade", "SPAN"], ["A", "<b>", ""]])) == (
        '<table>\n<tr><th>Hole</th><th colspan="2">Grade</th></tr>\n'
        "<tr><td>A</td><td>&lt;b&gt;</td><td></td></tr>\n</table>"
    )


def test_a_renderer_cannot_renumber_a_list():
    items = [(Role.LIST, 1, f"{number}. ore") for number in (3, 4, 7)]
    assert markdown(page(*items)) == "3. ore\n4. ore\n- 7\\. ore"


def test_a_quarantined_page_gives_a_notice_in_place_of_its_text():
    text = join_markdown([markdown(page("Tbe gracle", quarantined=True)), ""])
    assert re.fullmatch(r"<!-- Page 1 -->\n\n> \*\*This page is quarantined.*wrong\.\n\n<!-- Page 2 -->\n", text)


MARKUP = st.sampled_from(
    [*"*_`#>-+=|~[]()<!&\\$:.1a ", "<b>", "<!-- Page 2 -->", "&amp;", "1. ", "[a](b)", "---", "[x]"]
)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(
    st.lists(MARKUP, max_size=8).map("".join).map(str.strip).filter(bool),
    st.sampled_from([Role.PARAGRAPH, Role.HEADING, Role.FOOTNOTE, Role.FIGURE, Role.FORMULA]),
)
def test_text_stays_text(text, role):
    assert shown(markdown(page((role, 1, text)))) == text.split()
    assert shown(markdown(page([["a", "b"], [text, "c"]]))) == ["a", "b", *text.split(), "c"]
    twice = markdown(page((role, 1, f"{text} 1\n9 {text}"), damaged=["9"]))
    assert shown(twice) == [*text.split(), "1", "9", *text.split()]
    assert "<!--" not in twice


def test_dollar_signs_on_both_sides_of_a_mark_open_no_formula():
    assert markdown(page("$5 or 7 or $9", damaged=["7"])) == r"\$5 or <mark>7</mark> or \$9"


def test_chunks_follow_headings_and_keep_doubtful_text_apart():
    first = page((Role.HEADING, 1, "Ore"), (Role.HEADING, 2, "Gold"), "It is rich.", "It ran 7.5 oz.", damaged=["7.5"])
    second = page((Role.HEADING, 2, "Lead"), "The vein was", (Role.FOOTNOTE, 0, "1 Dry."))
    found = chunks(first, second, page("not worked."), page((Role.HEADING, 1, "Zlnc"), quarantined=True), page("End."))
    assert [(one.headings, one.first_page, one.last_page, one.text, one.reasons) for one in found] == [
        (["Ore", "Gold"], 1, 1, "# Ore\n\n## Gold\n\nIt is rich.", []),
        (["Ore", "Gold"], 1, 1, "It ran <mark>7.5</mark> oz.", ["unconfirmed_number"]),
        (["Ore", "Lead"], 2, 3, "## Lead\n\nThe vein was not worked.\n\n<small>1 Dry.</small>", []),
        (["Ore", "Lead"], 4, 4, "# Zlnc", ["word_errors"]),
        (["Ore", "Lead"], 5, 5, "End.", []),
    ]
    assert [one.trusted for one in found] == [True, False, True, False, True]
    assert len({one.id for one in found}) == len(found)


def test_a_long_table_repeats_its_caption_and_headings():
    rows = [[f"H{number}", f"{number}.5"] for number in range(20)]
    found = chunks(page((Role.CAPTION, 0, "Table 1. Assays"), [["Hole", "Grade"], *rows], damaged=["13.5"]), size=120)
    assert all(one.text.startswith("Table 1. Assays\n\n| Hole | Grade |\n") and len(one.text) <= 120 for one in found)
    assert [word for one in found for word in shown(one.text)[5:]] == [word for row in rows for word in row]
    assert [shown(one.text)[5:] for one in found if not one.trusted] == [["H13", "13.5"]]


def test_doubtful_headings_make_every_row_doubtful():
    found = chunks(page([["Hole", "1920"], *([f"H{n}", "5"] for n in range(20))], damaged=["1920"]), size=100)
    assert len(found) > 1
    assert not any(one.trusted for one in found)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.lists(st.sampled_from(["ore ", "Vein. ", "12 ", "rich\n"]), min_size=1, max_size=150), max_size=4))
def test_chunks_fit_and_hold_every_word_once(paragraphs):
    texts = ["".join(words).strip() for words in paragraphs]
    found = chunks(page(*texts), size=100)
    assert all(len(one.text) <= 100 for one in found)
    assert "".join(word for one in found for word in shown(one.text)) == "".join(" ".join(texts).split())


def test_words_beside_a_table_are_not_lost():
    one = page([["Hole", "Grade", "Axis"], ["A", "1.5", ""]])
    (table,) = one.tables
    (label,) = (cell for cell in table.cells if cell.text == "Axis")
    one.tables = [Table.of([cell for cell in table.cells if cell is not label], 1, 2)]
    one.tables[0].beside = np.array(label.spans, np.int32)
    assert shown(markdown(one)) == ["Hole", "Grade", "A", "1.5", "Axis"]
    assert shown(chunks(one)[0].text) == shown(markdown(one))


def test_the_parts_of_a_fraction_stay_one_above_the_other():
    reading = lay_out(words_of([(85, 0, "1"), (50, 9, "P <"), (100, 9, "(a+b)"), (85, 18, "3")]), "text_layer")
    one = replace(page(), reading=reading.with_blocks([Block(1, 3, Role.FORMULA)]))
    assert unescape(markdown(one)).split("\n") == ["<pre>", "         1", "P <         (a+b)", "         3", "</pre>"]
