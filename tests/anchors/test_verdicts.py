import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from served import check, page, verdict

from pdfassay.anchors.handles import HandleCounter, best_handle
from pdfassay.inputs.locators import Citation
from pdfassay.page.model import Damage
from pdfassay.page.reasons import DAMAGE_NAMES, Reason

QUOTE = "The ore averaged 41.9 per cent copper in the upper level."
OTHER = "Nothing is known of the lower workings."


def test_a_wrong_page_names_the_nearest_right_one():
    result = check(QUOTE, QUOTE, OTHER, OTHER, QUOTE, cited=3)
    assert (result.status, result.found_page, result.occurrences) == ("wrong_page", 4, 2)
    assert result.cited_printed_page is False


@pytest.mark.parametrize(("printed", "cited"), [("1", Citation(1)), ("xii", Citation(label="XII"))])
def test_a_cited_printed_number_is_noticed(printed, cited):
    result = check(QUOTE, OTHER, QUOTE, page(QUOTE, printed=printed), cited=cited)
    assert (result.status, result.found_page, result.cited_printed_page) == ("wrong_page", 3, True)
    assert "printed" in result.reason


@pytest.mark.parametrize("cited", [Citation(), Citation(1, 2)])
def test_the_page_may_be_missing_or_a_range(cited):
    result = check(QUOTE, OTHER, QUOTE, cited=cited)
    assert (result.status, result.found_page) == ("verified", 2)


@pytest.mark.parametrize("cited", [1, 7, None, 99])
def test_a_missing_quote_gets_the_nearest_passage_and_the_differing_words(cited):
    result = check(QUOTE.replace("41.9", "47.9").replace("upper", "top"), *[OTHER] * 6, f"{OTHER} {QUOTE}", cited=cited)
    assert (result.status, result.found_page, result.box_page, result.occurrences) == ("not_found", None, 7, 0)
    assert (result.suggestion, result.differences) == (QUOTE, "“47.9” → “41.9”; “top” → “upper”")


def test_nothing_unlike_the_quote_is_suggested():
    assert check(QUOTE, OTHER).suggestion is None
    assert "no text" in check(QUOTE, "").reason


def test_a_quarantined_page_never_verifies():
    assert check(QUOTE, page(QUOTE, quarantined=True)).status == "quarantined"
    assert check(QUOTE, page("Tbe 0re avcraged", quarantined=True)).status == "quarantined"
    assert check(QUOTE, "The ore averaged 41.9", page(QUOTE[22:], quarantined=True)).status == "quarantined"
    assert check(QUOTE, page(OTHER, quarantined=True), QUOTE).status == "wrong_page"


@pytest.mark.parametrize("kind", DAMAGE_NAMES)
def test_damage_counts_only_under_the_quote(kind):
    text = f"{OTHER}\n{QUOTE}"
    assert check(QUOTE, page(text, damage=[Damage(kind, "x", 2, 2)])).status == "damaged"
    assert check(QUOTE, page(text, damage=[Damage(kind, "x", 1, 1), Damage(kind, "x")])).status == "verified"
    word = Damage(kind, "41.9", 2, 2, text.index("41.9"), text.index(" per"))
    assert check("averaged 41.9", page(text, damage=[word])).status == "damaged"
    assert check("the upper level", page(text, damage=[word])).status == "verified"


def test_a_sound_occurrence_is_preferred_to_a_damaged_one():
    result = check(QUOTE, page(QUOTE, damage=[Damage(Reason.BROKEN_CHUNK, "", 1, 1)]), QUOTE, cited=None)
    assert (result.status, result.found_page) == ("verified", 2)


@pytest.mark.parametrize(
    ("quote", "cited", "crosses"),
    [("The mill is idle.", 1, False), ("The ore was rich", 1, True), ("of water", 2, True), ("It is sold", 2, False)],
)
def test_a_sentence_that_crosses_a_page_is_flagged(quote, cited, crosses):
    pages = page("The mill is idle. The ore was rich but\n7", furniture=[2]), "lay under ten feet of water. It is sold."
    result = check(quote, *pages, cited=cited)
    assert (result.spans_pages, result.sentence_spans_pages) == (False, crosses)


@pytest.mark.parametrize("filler", ["\n", " said by all who worked there to be "])
def test_the_handle_is_the_piece_that_is_rarest_in_the_corpus(filler):
    text = f"The ore of the upper level was{filler}rich in copper."
    candidates = verdict(text.replace("\n", " "), text).handles
    counter = HandleCounter(candidates)
    for corpus_text in (text, text.replace("copper", "zinc")):
        counter.add(corpus_text)
    handle = best_handle(candidates, counter.counts)
    assert handle.endswith("rich in copper.") and counter.counts[handle] == 1


@settings(derandomize=True, deadline=None)
@given(st.text("ab -=\n5é", max_size=150))
def test_every_handle_works_with_grep(middle):
    text = f"-3 {middle} z"
    handles = verdict(text, text).handles
    assert handles
    for handle in handles:
        assert handle in text and "\n" not in handle and handle == handle.strip()
        assert len(handle) <= 60 and handle[0] not in "-="


@pytest.mark.parametrize(("handle", "ok"), [("41.9 per cent", True), ("cent copper", False), ("lower workings", False)])
def test_a_given_handle_must_be_on_one_line_of_the_page(handle, ok):
    assert check(QUOTE, QUOTE.replace(" copper", "\ncopper"), OTHER, handle=handle).given_handle_ok is ok


@pytest.mark.parametrize(
    ("text", "quote", "qualified"),
    [
        ("None of the holes in the north cut ore.", "cut ore", True),
        ("If the vein holds at depth, the mine will pay.", "the mine will pay", True),
        ("The mine will pay unless the price falls.", "The mine will pay", True),
        ("The mine, if it is drained, will pay.", "The mine ... will pay", True),
        ("Gold was found in none of the holes.", "Gold was found", True),
        ("The mine will pay, not the mill.", "The mine will pay,", False),
        ("The mine will pay. If not, it closes.", "The mine will pay.", False),
        ("Nobody knew if it would. The mine will pay", "The mine will pay", False),
        ("It is not large, but the mine will pay.", "the mine will pay", False),
        ("None of the holes in the north cut ore.", "None of the holes in the north cut ore.", False),
    ],
)
def test_a_negation_or_condition_outside_the_quote_is_named(text, quote, qualified):
    result = check(quote, text)
    assert (result.status, "sentence_qualified" in (result.unchecked or "")) == ("verified", qualified)


@pytest.mark.parametrize(
    ("language", "text", "quote", "partial"),
    [
        ("pl", "Brak dowodów na złoto w rudzie.", "złoto w rudzie", True),
        ("fi", "Kultaa ei löytynyt malmista.", "löytynyt malmista", True),
        ("fi", "Näyte otettiin. Kultaa ei löytynyt malmista. Työ päättyi.", "Kultaa ei löytynyt malmista", False),
        ("en", "Kultaa ei löytynyt malmista.", "löytynyt malmista", True),
        ("en", "Gold was found in the granodiorite.", "found in the granodiorite", False),
    ],
)
def test_part_of_a_sentence_in_another_language_is_named(language, text, quote, partial):
    served = page(text)
    served.score.language = language
    result = check(quote, served)
    assert (result.status, "partial_sentence" in result.unchecked) == ("verified", partial)


@pytest.mark.parametrize(
    ("text", "quote", "status"),
    [
        ("The crew did not\n\nfind any gold.", "find any gold", "not_found"),
        ("The crew did not\n\nFigure 2. The shaft\n\nfind any gold.", "find any gold", "not_found"),
        ("The grade was 5 per cent\n\nor less.", "was 5 per cent", "not_found"),
        ("The first crew did not.\n\nwe found gold.", "we found gold", "verified"),
        ("Why not\n\nGold was found.", "Gold was found", "verified"),
    ],
)
def test_a_negation_or_bound_reaches_across_the_end_of_a_column(text, quote, status):
    assert check(quote, text).status == status
