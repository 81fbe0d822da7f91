import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout.made_pages import LEFT, RIGHT, TABLE, column, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.line_lengths import measure_lines, measure_pages
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.structure import describe
from pdfassay.page.model import Damage, Reading, Role, Surface
from pdfassay.page.plain import from_plain_text
from pdfassay.page.served import ServedPage

LEFTS, RIGHTS = textwrap.wrap(LEFT, 44), textwrap.wrap(RIGHT, 44)
# Pages that share no line.
BODIES = [
    textwrap.fill(" ".join((LEFT + " " + RIGHT).split()[9 * n :]), 50 + 3 * n) + f" ({chr(97 + n) * 9})"
    for n in range(6)
]


def supplied(*texts):
    return describe([from_plain_text(text, "supplied") for text in texts], [None] * len(texts), StructureSettings())


def found(text, *others):
    return [(damage.kind, damage.first_line, damage.last_line) for damage in supplied(text, *others)[0].damage]


def furniture(texts):
    return [
        [text.split("\n")[line - 1] for line in page.reading.lines_of(Role.FURNITURE)]
        for text, page in zip(texts, supplied(*texts), strict=True)
    ]


def test_alternating_and_misread_heads():
    heads = ["12   GEOLOGY OF THE VALLEY", "THE WESTERN RIDGE   13", "14   GE0LOGY OF TIIE VALLEY"]
    heads += ["THE WESTERN RIDGE   l5", "16   GEOLOGY OF THE VALLEY", "THE WESTERN R1DGE   17"]
    texts = [f"{head}\n\n{body}\n\nOpen file report" for head, body in zip(heads, BODIES, strict=True)]
    assert furniture(texts) == [[head, "Open file report"] for head in heads]
    assert [page.printed_page for page in supplied(*texts)] == ["12", "13", "14", "15", "16", "17"]


@pytest.mark.parametrize(
    ("feet", "expected"),
    [
        (["ii", "iii", "iv"], ["ii", "iii", "iv"]),
        (["- 7 -", "", "- 9 -"], ["7", None, "9"]),
        (["A-1", "A-2", "A-3"], ["A-1", "A-2", "A-3"]),
        (["Page 4 of 90"], ["4"]),
        (["1998"], [None]),
        (["Figure 1", "Figure 2", "Figure 3"], [None] * 3),
    ],
)
def test_printed_page_numbers(feet, expected):
    pages = supplied(*(f"{body}\n\n{foot}" for body, foot in zip(BODIES, feet, strict=False)))
    assert [page.printed_page for page in pages] == expected


def test_rows_of_a_long_table_are_not_furniture():
    texts = [
        "\n".join(f"DDH-{n}{row}    {n}{row}.5    1{row}.0    0.{n}{row}" for row in range(9)) for n in range(1, 6)
    ]
    assert furniture(texts) == [[]] * 5


def test_only_lines_in_the_margin_are_furniture_where_boxes_are_known():
    pages = [
        [(50, 30, "Valley survey"), (50, 200, "Weather was fair"), *column(body, 50, 212), (300, 760, str(n + 3))]
        for n, body in enumerate(BODIES)
    ]
    readings = [lay_out(words_of(lines), "text_layer") for lines in pages]
    page = describe(readings, [Surface(600, 800)] * len(pages), StructureSettings())[1]
    assert [readings[1].text.split("\n")[line - 1] for line in page.reading.lines_of(Role.FURNITURE)] == [
        "Valley survey",
        "4",
    ]


@pytest.mark.parametrize(
    ("text", "surface", "expected"),
    [
        ("Figure 4. The upper valley", Surface(600, 800, image_ratio=0.5), True),
        ("North ridge\nCamp", Surface(600, 800, drawn=True), True),
        ("PLATE IV. The falls", Surface(600, 800, image_ratio=1, scanned=True), True),
        ("PART TWO", Surface(600, 800, image_ratio=1, scanned=True), False),
        ("", Surface(600, 800, image_ratio=1, scanned=True), False),
        ("PART TWO", Surface(600, 800, image_ratio=0.02), False),
        ("Figure 4. The upper valley\n" + textwrap.fill(LEFT + RIGHT, 80), Surface(600, 800, image_ratio=0.4), False),
    ],
)
def test_figure_pages(text, surface, expected):
    assert describe([from_plain_text(text, "text_layer")], [surface], StructureSettings())[0].figure_page is expected


@pytest.mark.parametrize("join", [lambda a, b: f"{a:50}{b}", lambda a, b: f"{a} {b}"], ids=["gutter", "one space"])
def test_a_page_that_is_clean_above_and_merged_below(join):
    merged = list(map(join, LEFTS, RIGHTS))
    [(kind, first, last)] = found("\n".join(LEFTS + RIGHTS + merged))
    assert (kind, first) == ("merged_columns", len(LEFTS + RIGHTS) + 1)
    assert len(LEFTS + RIGHTS + merged) - last in (0, 1)


def test_seams_show_a_merge_with_no_clean_text_to_compare():
    lines = [
        "The party reached the upper valley in the sum- Work on the western side began later, when the",
        "mer and found the river still too high for the water had fallen and supplies could be brought",
        "animals, so a camp was made below the great ter- across without loss. The slopes there are gentle",
        "race, from which they mapped the eastern ridges. and almost wholly wooded, and pits had to be dug",
    ]
    assert found("\n".join(lines)) == [("merged_columns", 1, 4)]


def test_an_abstract_over_two_columns_and_a_table_of_phrases_are_no_merge():
    abstract = textwrap.fill(f"{LEFT} {RIGHT}", 90)
    assert found("\n".join([abstract, "", *LEFTS, *RIGHTS])) == []
    assert (
        found("\n".join(f"Northern claim block no. {n}      Held under an option since {1990 + n}" for n in range(9)))
        == []
    )


def test_broken_tables():
    assert found("\n".join(map(" ".join, TABLE))) == [("broken_table", 2, 4)]
    assert found("\n".join(cell for row in TABLE + TABLE[1:] for cell in row)) == [("broken_table", 6, 28)]
    for separator in ("   ", " | ", "\t"):
        assert found("\n".join(map(separator.join, TABLE))) == []
    assert found("\n".join(f"Stope {n}    1 25{n} 000" for n in range(9))) == []
    assert found("\n".join(map(str, range(0, 200, 10)))) == []


def test_line_lengths():
    lengths = measure_lines(["\n".join(["x" * 44] * 10), "\n\n   " + "\n".join(["x" * 91] * 7 + ["x"])])
    assert (lengths.bins, lengths.median, lengths.peak, lengths.second_peak) == ({0: 1, 40: 10, 90: 7}, 44, 40, 90)
    assert measure_lines(["x" * 44]).second_peak is None
    assert measure_lines([""]).median is None


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.lists(st.sampled_from(["\n", " ", "  ", "1", "2", "²", "٣", "iv", "-", ".", "Page", *LEFTS[:2]])).map(
            "".join
        ),
        max_size=5,
    )
)
def test_any_text_is_described_by_lines_that_it_has(texts):
    for text, page in zip(texts, supplied(*texts), strict=True):
        lines = page.reading.lines_of(Role.FURNITURE) + [
            line for damage in page.damage for line in (damage.first_line, damage.last_line)
        ]
        assert all(text.split("\n")[line - 1].strip() for line in lines)


def test_a_second_peak_counts_only_where_columns_were_merged():
    def peaks(damage):
        reading = Reading("\n".join(["x" * 44] * 7 + ["x" * 91] * 10), "supplied")
        lengths = measure_pages([ServedPage("a", 1, reading, None, None, damage, None, False)])
        return lengths.peak, lengths.second_peak

    assert peaks([]) == (90, None)
    assert peaks([Damage("merged_columns", "x", 8, 17)]) == (40, 90)
