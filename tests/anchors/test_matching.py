import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from served import check, page

from pdfassay.page.model import Role
from pdfassay.text.quantities import NUMBER


@pytest.mark.parametrize(
    ("quote", "text", "named"),
    [
        ("ore was rich", "The ore was rich.", None),
        ("The ore was rich", "Here the ore was rich.", "first capital"),
        ("the ore was rich.", "The ore was rich, they say.", "closing stop, first capital"),
        ("-3 degrees", "at -3 degrees", None),
        ("ore was rich", "The ore  was\nrich.", "whitespace"),
        ("international", "inter-\nnational", "hyphenation"),
        ("steady-state flow", "steady-\nstate flow", "hyphenation"),
        ("inter- national", "international", "hyphenation"),
        ("mineral", "min\xad\neral", "soft hyphens"),
        ("the first", "the ﬁrst", "ligatures"),
        ('the "Hope" mine', "the “Hope” mine", "quotation marks"),
        ("“ore was rich”", "The ore was rich.", "quotation marks"),
        ("1920-1925", "1920–1925", "dashes"),
        ("ore--rich", "ore—rich", "dashes"),
        ("5 m", "5\xa0m", "non-breaking spaces"),
        ("12 km2", "12 km²", "character forms"),
        ("with m inor pyrite", "with minor pyrite", "whitespace"),
        ("dips to the west", "dips to the we st", "whitespace"),
        ("The ore ... rich", "The ore of the upper level was rich.", "ellipsis"),
        ("The ore […] rich…", "The ore of the upper level was rich.", "ellipsis"),
        ("ร้อยละ 5 ของ", "คิดเป็นร้อย ละ 5 ของทั้งหมด", "whitespace"),
    ],
)
def test_the_same_text_verifies_and_says_how(quote, text, named):
    result = check(quote, text)
    assert (result.status, result.normalisations) == ("verified", named)
    assert result.match == ("normalised" if named else "verbatim")


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("grade 105", "grade 1.05"),
        ("41.9", "141.95"),
        ("was 41.9", "was 41.95"),
        ("was 41", "was 41.95"),
        ("5 g/t", "0.5 g/t"),
        ("5 g/t", "only .5 g/t"),
        ("500 tons", "1,500 tons"),
        ("500 tons", "of 1 500 tons"),
        ("of 1", "of 1½ tons"),
        ("2 inch", "1/2 inch"),
        ("3 degrees", "at -3 degrees"),
        ("3 degrees", "at −3 degrees"),
        ("at 3 degrees", "at \xad3 degrees"),
        ("-3 degrees", "at 3 degrees"),
        ("- 3 degrees", "at 3 degrees"),
        ("from 5-3", "from 5--3"),
        ("19201925", "1920-\n1925"),
        ("314", "3 1 4"),
        ("102 m", "10² m"),
        ("was notable", "was not able"),
        ("is now here", "is nowhere"),
        ("to resign", "to re-sign"),
        ("significant gold", "insignificant gold"),
        ("significant gold", "in-\nsignificant gold"),
        ("wide 5 m", "wide 5 mm"),
        ("5 mg", "5 Mg"),
        ("mg per litre", "Mg per litre"),
        ("Co was high", "co was high"),
        ("The ore was Rich", "The ore was rich"),
        ("The grade was 41.", "The grade was 41.9"),
        ("The ore was rich!", "The ore was rich."),
        ("rich ... The ore", "The ore was rich."),
        ("ore ... 1.9", "The ore ran 41.9"),
    ],
)
def test_another_number_or_word_never_verifies(quote, text):
    assert check(quote, text).status == "not_found"


ROWS = "Hole  From  To  Grade\nDH-1  10  20  4.5\nDH-2  30  40  0.2"


@pytest.mark.parametrize(
    ("quote", "text", "said"),
    [
        ("0.5 g/t", "<0.5 g/t", "starts inside “<0.5”"),
        ("$5 million", "a result of -$5 million", "starts inside “-$5”"),
        ("15 m wide", "10–15 m wide", "starts inside “10–15”"),
        ("economic ore", "sub-economic ore", "starts inside “sub-economic”"),
        ("silicified rock", "unsilicified rock", "starts inside “unsilicified”"),
        ("was 5", "was 5%", "ends inside “5%”"),
        ("was 5", "was 5 million tons", "ends inside “5 million”"),
        ("ran 5 g", "ran 5 g/t", "ends inside “5 g/t”"),
        ("of 12 km", "of 12 km²", "ends inside “12 km²”"),
        ("hole DH-1", "hole DH-1A", "ends inside “DH-1A”"),
        ("we can", "we can’t", "ends inside “can’t”"),
        ("The ore is ... economic", "The ore is not economic.", "skips a negation"),
        ("The ore is ... rich", "The ore is not, they say, rich.", "skips a negation"),
        ("DH-1 ... 0.2", ROWS, "joins two rows"),
        ("Alpha ... basalt", "Hole  Rock\nAlpha  granite\nBeta  basalt", "joins two rows"),
        ("grade of ... 9 g/t", "A grade of 2 g/t. The other has 9 g/t.", "another sentence's number"),
        ("The ore is ... economic", "The ore is hardly economic.", "such as “hardly”"),
        ("holds ... 5 per cent", "It holds less than 5 per cent.", "leaves out “less than” before"),
        ("5 per cent of copper", "It holds up to\n5 per cent of copper.", "leaves out “up to” before"),
        ("holds ... 5 per cent", "It holds less than about 5 per cent.", "“less than about”"),
        ("The ore is ... economic", "The ore is almost economic.", "leaves out “almost”"),
        ("find any gold", "The party did not find any gold.", "leaves out “not” before"),
        ("found in the shaft", "Gold has not yet been found in the shaft.", "“not yet been”"),
        ("gold was found", "No significant gold was found.", "“no significant”"),
        ("the vein continues", "There is no evidence that the vein continues.", "“no evidence that”"),
        ("holds 5 per cent", "It holds 5 per cent or less.", "leaves out “or less” after"),
        ("Das Erz lohnt", "Das Erz lohnt nicht.", "“nicht” after"),
        ("The ore is rich.", "The ore is rich only in places.", "closing stop, where the sentence goes on with “only"),
        ("for 5 ... m", "for 5 km and 3 m", "what follows another"),
    ],
)
def test_a_cut_that_changes_the_meaning_is_named(quote, text, said):
    result = check(quote, text)
    assert (result.status, result.occurrences) == ("not_found", 0)
    assert said in result.reason
    assert result.suggestion


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("rich ore", "the vein—rich ore—was lost"),
        ("ran 5", "ran 5 g/t"),
        ("rich but deep", "It is not only rich but deep."),
        ("5 was dry", "Shaft No. 5 was dry."),
        ("the river", "It runs under the river."),
        ("gold is found", "Whether or not gold is found"),
        ("Gold is rare.", "Silver is not.\nGold is rare."),
        ("5 per cent", "Over  5 per cent\nUnder  3 per cent"),
        ("0.5 g/t", "from <0.5 g/t to 0.5 g/t"),
        ("The ore ... is rich", "The ore, which is not oxidised, is rich."),
        ("DH-1 ... 4.5", ROWS),
        ("DH-1 10 ... DH-2 30", ROWS),
        ("ผู้โดยสาร", "ผู\uf70bโดยสาร"),
    ],
)
def test_a_harmless_cut_verifies(quote, text):
    assert check(quote, text).status == "verified"


def test_an_ellipsis_skips_only_so_far():
    text = "The ore " + "and more " * 20 + "was rich."
    assert check("The ore ... was rich", text, ellipsis_skip=200).status == "verified"
    assert check("The ore ... was rich", text, ellipsis_skip=100).status == "not_found"


def test_an_ellipsis_takes_a_later_middle_part_if_the_first_is_too_far_from_the_end():
    assert check("one ... two ... end", "one two and two and so on end", ellipsis_skip=8).status == "verified"


def test_a_running_head_may_be_left_out_or_quoted():
    pages = ("The vein was traced for\n12", "ANNUAL REPORT\n300 feet to the north.")
    pages = (page(pages[0], furniture=[2]), page(pages[1], furniture=[1]))
    result = check("traced for 300 feet", *pages)
    assert (result.status, result.found_page, result.last_page, result.spans_pages) == ("verified", 1, 2, True)
    assert "running heads" in result.normalisations
    assert check("traced for\n12\n=== page 2 ===\nANNUAL REPORT\n300 feet", *pages).status == "verified"
    assert check("ANNUAL REPORT", *pages, cited=2).match == "verbatim"


@pytest.mark.parametrize(
    "pages",
    [
        (page("The vein was traced for\nReport 1", roles={2: Role.MARGINAL}), "some miles north."),
        ("The vein was traced for\n\n1 See the appendix.", "some miles north."),
        ("The vein was traced for", "Figure 2. The mine.\n\nsome miles north."),
        ("The vein was traced for", page("PLATE IV", figure=True), "some miles north."),
        ("The vein of the mine was traced for\n\nFigure 2. The mine.\n\nsome miles north.",),
    ],
)
def test_a_sentence_is_followed_past_an_interruption(pages):
    result = check("was traced for some miles north", *pages)
    assert (result.status, result.last_page) == ("verified", len(pages))
    assert "interruption" in result.normalisations


@pytest.mark.parametrize(
    "pages",
    [
        ("The vein was traced for\nno more than", "some miles north."),
        ("The vein was traced for", "no more than\n\nsome miles north."),
        ("The vein was traced for", "no more than", "some miles north."),
        ("The vein of the mine was traced for\n\nno more than\n\nsome miles north.",),
    ],
)
def test_running_text_is_never_passed_over(pages):
    assert check("was traced for some miles north", *pages).status == "not_found"


def test_overlays_neither_break_a_true_quote_nor_support_a_false_one():
    pages = page("The fee is\n\n150 dollars\n\nDRAFT", roles={3: Role.STRUCK_OUT, 5: Role.WATERMARK}), "200 dollars."
    assert check("The fee is 200 dollars.", *pages).status == "verified"
    assert check("The fee is 150 dollars", *pages).status == "not_found"
    struck = check("150 dollars", *pages)
    assert struck.status == "not_found" and "struck-out" in struck.reason


def test_the_search_for_common_words_is_bounded_and_starts_on_the_cited_page():
    pages = ["the top of the hill and " * 100] * 40
    result = check("the ... of ... the", *pages, cited=30)
    assert (result.status, result.found_page, result.occurrences) == ("verified", 30, None)
    assert "too common" in check("the ... of ... The", *pages).reason


def test_a_negation_is_seen_across_a_page_break():
    assert (
        "“not” before" in check("find any gold", "The party that went north did not", "find any gold.", cited=2).reason
    )


@pytest.mark.parametrize(
    ("quote", "text", "said"),
    [
        (
            "500 tons were shipped",
            "In all 1 500 tons were shipped.",
            "longer number or word: “500 tons were shipped” → “1 500 tons",
        ),
        ("The ore was Rich", "The ore was rich", "only in case"),
        ("The ore ran 12.4 here", "The ore ran -124 here", "differs: “12.4” → “-124”"),
        ("The ore was not rich here", "The ore was rich here", "“not” → nothing"),
    ],
)
def test_a_refusal_names_the_difference(quote, text, said):
    assert said in check(quote, text).reason


SCRAPS = st.lists(st.sampled_from(["1", "2", "05", ".", ",", "-", " ", "\n", "ore", "\xad", "ﬁ", "²"]), max_size=12)


@settings(derandomize=True, deadline=None)
@given(SCRAPS.map("".join), SCRAPS.map("".join))
def test_a_page_verifies_its_own_text(first, second):
    text = f"Begin {first} and {second} end"
    result = check(text, text)
    assert (result.status, result.match) == ("verified", "verbatim")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("12.,"), *[st.sampled_from(["", " ", "-", "-\n", " -"])] * 2), max_size=5))
def test_texts_that_differ_only_in_gaps_verify_only_with_equal_numbers(parts):
    quote, text = ("Begin " + "".join(part[side] + part[0] for part in parts) + " end" for side in (1, 2))
    assert check(quote, text).status == "not_found" or NUMBER.findall(quote) == NUMBER.findall(text)
