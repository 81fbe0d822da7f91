import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layout.made_pages import LEFT, RIGHT, TABLE, column, table, words_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.edges import edge_lines
from pdfassay.layout.line_lengths import measure_lines, measure_pages
from pdfassay.layout.margins import marginal_lines, outer_lines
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
        (["1. Aims", "2. Methods", "3. Results"], [None] * 3),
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


def prose_pages(count):
    """Pages that share no line."""
    return [f"{letter * 30}\n{letter * 40}\n{letter * 50}\n{letter * 60}" for letter in "abcdefghij"[:count]]


@pytest.mark.parametrize(
    ("head", "other", "expected"),
    [
        ("Survey\nOf the valley\nOpen file\nDraft copy\nFor review", None, ["Survey", "Of the valley", "Open file"]),
        (LEFT[:300], None, [LEFT[:300]]),
        (LEFT + LEFT[:150], None, []),
        ("Survey   Valley   Draft   June", None, ["Survey   Valley   Draft   June"]),
        ("Hole   From   To   Gold   Lead   Zinc", None, []),
        ("VALLEY SURVEY", "VALLEY SURVFY", ["VALLEY SURVEY"]),
        ("ANNEX C", "ANNEX D", []),
    ],
    ids=["five lines", "long", "a paragraph", "four cells", "a table's headings", "misread", "short and different"],
)
def test_which_repeated_lines_are_a_running_head(head, other, expected):
    assert (
        furniture([f"{top}\n{body}" for top, body in zip((head, other or head), prose_pages(2), strict=True)])[0]
        == expected
    )


@pytest.mark.parametrize(("distance", "expected"), [(4, ["Valley survey"]), (6, [])])
def test_a_running_head_repeats_within_a_few_pages(distance, expected):
    texts = [f"Valley survey\n{body}" if n in (0, distance) else body for n, body in enumerate(prose_pages(8))]
    assert furniture(texts)[0] == expected


@pytest.mark.parametrize(("distance", "expected"), [(3, "11"), (5, None)])
def test_a_page_number_is_vouched_for_within_a_few_pages(distance, expected):
    texts = [f"{body}\n\n{11 + n}" if n in (0, distance) else body for n, body in enumerate(prose_pages(8))]
    assert supplied(*texts)[0].printed_page == expected


@pytest.mark.parametrize("foot", ["- 1 S -", "Survey   l5"])
def test_a_misread_page_number_is_a_short_line_or_a_word_at_an_end(foot):
    texts = [f"{body}\n\n{number}" for body, number in zip(prose_pages(3), ("14", foot, "16"), strict=True)]
    assert supplied(*texts)[1].printed_page == "15"


def placed(head, y, body_y=300):
    return lay_out(words_of([*table([[line] for line in head], 50, y), *column(LEFT, 50, body_y, 70)]), "text_layer")


@pytest.mark.parametrize(("lines", "y", "count"), [(8, 2, 6), (2, 150, 2), (3, 150, 0)])
def test_a_head_is_a_few_lines_in_the_margin_or_fewer_that_a_blank_sets_off(lines, y, count):
    assert len(edge_lines(placed(["Survey"] * lines, y), Surface(600, 800), 0.13)[0]) == count


@pytest.mark.parametrize(("pages", "is_furniture"), [(2, False), (4, True)])
def test_outside_the_margin_a_typeset_head_must_be_on_most_pages(pages, is_furniture):
    readings = [placed(["Survey" if n < pages else "abcdef"[n] * 9], 150) for n in range(6)]
    first = describe(readings, [Surface(600, 800)] * 6, StructureSettings())[0]
    assert (1 in first.reading.lines_of(Role.FURNITURE)) == is_furniture


@pytest.mark.parametrize(("y", "lines"), [(55, {1}), (85, set())])
def test_a_head_that_does_not_repeat_stands_well_inside_the_margin(y, lines):
    assert marginal_lines(placed(["Survey"], y), Surface(600, 800), 0.13) == lines


@pytest.mark.parametrize(
    ("head", "gap", "count"),
    [(["Survey"] * 4, 7, 4), (["Survey"] * 6, 7, 0), (["Survey"], 3, 0), (["x" * 50], 7, 1), (["x" * 80], 7, 0)],
)
def test_outer_lines_are_few_short_and_set_apart(head, gap, count):
    assert len(outer_lines(placed(head, 100, 99 + 12 * len(head) + gap), Surface(600, 800))) == count


@pytest.mark.parametrize(
    ("labels", "caption", "ratio", "expected"),
    [(250, True, 0.3, True), (400, True, 0.3, False), (100, False, 0.6, True), (100, False, 0.3, False)],
)
def test_a_map_may_have_many_labels_if_it_is_large_or_has_a_caption(labels, caption, ratio, expected):
    reading = from_plain_text("Camp\n" * labels + "Figure 4. The valley" * caption, "text_layer")
    assert describe([reading], [Surface(600, 800, image_ratio=ratio)], StructureSettings())[0].figure_page is expected


def merged_lines(rights, drift=0, between=0):
    """Left lines that run on, each beside one of these, with so many lines of the left column alone between them."""
    rows = [f"{'and the party went up the':{40 + drift * (n % 2)}}{right}" for n, right in enumerate(rights)]
    return [kind for kind, *_ in found(("\nand on" * between + "\n").join(rows))]


RUNNING, OPENING = "and the water had fallen", "Then the water had fallen"


@pytest.mark.parametrize(
    ("rights", "options", "is_merged"),
    [
        (["considerably weathered granite"] * 6, {}, True),
        (["considerably weathered"] * 6, {}, False),
        ([RUNNING, OPENING, OPENING] * 2, {}, True),
        ([RUNNING, *[OPENING] * 5], {}, False),
        ([RUNNING] * 6, {"drift": 4}, True),
        ([RUNNING] * 6, {"drift": 8}, False),
        ([RUNNING] * 6, {"between": 3}, True),
        ([RUNNING] * 6, {"between": 5}, False),
    ],
)
def test_merged_columns_are_lines_of_prose_that_run_on_beside_a_steady_gutter(rights, options, is_merged):
    assert merged_lines(rights, **options) == ["merged_columns"] * is_merged


@pytest.mark.parametrize(("lines", "is_merged"), [(30, True), (60, False)])
def test_a_few_seams_in_a_long_text_are_no_merge(lines, is_merged):
    seam = "animals so a camp was made below the great ter- across without loss and the slopes are gentle"
    whole = "animals so a camp was made below the great terrace without loss and the slopes are gentle"
    assert bool(found("\n".join([seam] * 3 + [whole] * (lines - 3)))) == is_merged


@pytest.mark.parametrize(("labels", "is_broken"), [(2, True), (4, False)])
def test_a_broken_table_may_have_a_few_labels_between_its_rows(labels, is_broken):
    assert bool(found(("\nNorth" * labels + "\n").join(map(" ".join, TABLE[1:])))) == is_broken


@pytest.mark.parametrize(("count", "is_broken"), [(12, False), (30, True)])
def test_a_table_that_was_poured_into_one_line_is_quoted_by_its_start(count, is_broken):
    line = " ".join(f"{n * n}.1250075" for n in range(count))
    quoted = [damage.text for damage in supplied(line)[0].damage]
    assert [line.startswith(text) and len(text) < len(line) for text in quoted] == [True] * is_broken


@pytest.mark.parametrize(("digits", "is_broken"), [(30, True), (60, False)])
def test_a_list_of_long_keys_is_no_table(digits, is_broken):
    assert bool(found("\n".join(str(7 ** (100 + n))[:digits] for n in range(15)))) == is_broken


@pytest.mark.parametrize(
    ("counts", "peaks"),
    [
        ({15: 20, 25: 6, 95: 2}, (20, None)),
        ({44: 50, 91: 10}, (40, 90)),
        ({44: 50, 91: 6}, (40, None)),
        ({44: 10, 91: 3}, (40, None)),
    ],
)
def test_a_peak_is_of_full_lines_and_a_second_one_of_many(counts, peaks):
    lengths = measure_lines("x" * length for length, count in counts.items() for _ in range(count))
    assert (lengths.peak, lengths.second_peak) == peaks


@pytest.mark.parametrize(
    "text",
    ["\n".join(f"Hole {name} 12.5 {n}.25" for n, name in enumerate("ABCD")), "\n".join(f"{n * n}.5" for n in range(8))],
    ids=["rows of two numbers", "a stack"],
)
def test_a_few_numbers_in_a_list_are_no_broken_table(text):
    assert found(text) == []


@pytest.mark.parametrize(("number", "printed"), [("1204", "1204"), ("1924", None)])
def test_a_number_alone_at_the_foot_is_the_pages_unless_it_may_be_a_year(number, printed):
    assert supplied(f"{BODIES[0]}\n\n{number}")[0].printed_page == printed
