"""Noise measures, the estimate and located damage."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from quality.prose import ENGLISH, FRENCH, THAI, misread, placed, scan, score_page, score_pages, scrambled

from pdfassay.page.model import Reading
from pdfassay.page.reasons import Reason
from pdfassay.quality.judge import judge_for
from pdfassay.quality.scoring import build_context, score_reading
from pdfassay.settings import load_settings
from pdfassay.text.lexicon import is_known
from pdfassay.text.tokens import split_tokens, token_spans

KINDS = ["supplied", "typeset", "scan"]
JARGON = """Sulphide-bearing granodiorite in DDH-01 and OL1204 assayed 2.5g/t Au, 41.91% Fe2O3 and 310 ppm Cu.
The colour of the metasediments (Smith et al., 1998a) is grey; see www.example.org/maps or J. Zabulun.
CaCO3 NaCl 87Sr/86Sr δ18O 18O O2 25x25m 1.5e-3 km2 3rd 1920s NTS O24.1 No.5 e.g. mRNA McLean x=y+1 h_i,j,k"""


def damage(text: str, kind: str = "supplied") -> list[tuple[str, str]]:
    return [(found.kind, found.text) for found in score_page(text, kind).damage]


@pytest.mark.parametrize("kind", KINDS)
def test_jargon_identifiers_and_formulas_are_not_damage(kind):
    score = score_page(f"{ENGLISH}\n{JARGON}", kind)
    assert (score.quality, score.damage, score.corrupted_numerals, score.junk_rate) == ("GOOD", [], 0, 0)
    assert score.est_word_error < 0.01


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("numeral", ["41.9l", "l920", "19I2", "1O5", "1,2OO", "O.5", "5OO", "1920-l925", "195O"])
def test_corrupted_numerals_are_counted_and_located(kind, numeral):
    text = f"{ENGLISH}\nIt gave (${numeral}) in all."
    score = score_page(text, kind)
    (found,) = score.damage
    assert (score.corrupted_numerals, found.kind, found.first_line) == (1, "corrupted_numeral", 9)
    assert text[found.start : found.end] == found.text == numeral


@pytest.mark.parametrize("label", ["10l", "52I", "20I5", "I204", "3S.4"])
def test_a_label_that_could_be_a_numeral_counts_only_after_ocr(label):
    assert [score_page(f"{ENGLISH} {label}", kind).corrupted_numerals for kind in KINDS] == [0, 0, 1]


def test_ligatures_mapped_to_one_letter_are_damage_throughout_a_typeset_document():
    pages = (f"{ENGLISH} A diferent ofice.", f"{ENGLISH} The frst conlict was cost-efective, said Griffin.")
    first, second = score_pages(*pages, kind="typeset")
    assert [found.text for found in first.damage] == ["diferent", "ofice"]
    assert [found.text for found in second.damage] == ["frst", "conlict", "cost-efective"]
    assert second.est_word_error > first.est_word_error > 0


def test_one_word_that_lacks_a_letter_is_the_authors_slip():
    assert damage(f"{ENGLISH} A diferent office, and a diferent clerk.", "typeset") == []


@pytest.mark.parametrize(
    ("column", "kind", "lost"),
    [
        ("2.5 3.1 15 0.8 4.0", "scan", ["15"]),
        ("2.5 3.1 15 0.8 4.0", "typeset", []),
        ("1976 112.5 103.1 110.8 104.0", "scan", []),
        ("2.5 3.15 15 0.8 4.0", "scan", []),
        ("2.5 3.1 0.8 4.0 100", "scan", []),
        ("12 31 2.5 18 40", "scan", []),
    ],
)
def test_a_scanned_number_that_lacks_the_point_of_its_column_is_listed(column, kind, lost):
    table = "\n".join(f"Station north  {value:>6}  7" for value in column.split())
    assert damage(f"{ENGLISH}\n{table}", kind) == [("unconfirmed_number", number) for number in lost]


def test_junk_and_unknown_words_are_shares_of_the_words():
    score = score_page("the minE was bcdfg and McLean saw 12 Mr ppm")
    assert (score.words, score.junk_rate, score.oov_rate) == (10, pytest.approx(0.2), pytest.approx(2 / 7))


def test_the_estimate_follows_the_true_share_of_wrong_words():
    for rate in (0, 0.01, 0.04, 0.1, 0.3):
        text = misread(ENGLISH, rate)
        truth = sum(a != b for a, b in zip(text.split(), ENGLISH.split(), strict=True)) / len(ENGLISH.split())
        score = score_page(text)
        assert score.est_word_error == pytest.approx(truth, abs=0.02 + truth / 2)
        assert score.quarantined == (score.confidence < 80) == (truth > 0.075)


def test_the_limits_are_settings():
    text = misread(ENGLISH, 0.04)
    assert score_page(text).reasons == ["word_errors"]
    assert score_page(text, max_word_error=0.5).quality == "GOOD"
    assert score_page(text, min_confidence=0).quarantined
    assert score_page(misread(ENGLISH, 0.01), min_confidence=99.5).reasons == ["low_confidence"]


@pytest.mark.parametrize("wrong", ["tbe", "cornpany", "t,he", "0f", "sh0w", "tHe"])
def test_a_misread_word_is_listed(wrong):
    assert damage(f"{ENGLISH} {wrong}.") == [("damaged_word", wrong)]


def test_an_authors_slips_are_not_listed_but_text_typeset_from_ocr_is():
    assert damage(f"{ENGLISH} recieve teh cornpany ofthe", "typeset") == []
    assert damage(f"{ENGLISH} It was com pleted and m apped for anom alies.", "typeset") == []
    found = damage(
        ENGLISH.replace("which", "wbich").replace("company", "cornpany").replace("heavy", "heavv"), "typeset"
    )
    assert [text for _, text in found] == ["cornpany", "wbich", "heavv"]


def test_hyphenation_and_ligatures_make_no_unknown_words():
    text = ENGLISH.replace("regular", "regu-\n   lar").replace("examined", "exam\u00ad\nined") + " ﬁnally"
    assert score_page(text).oov_rate == 0
    (found,) = score_page(f"{ENGLISH} cornpa-\n  ny").damage
    assert (found.text, found.first_line, found.last_line) == ("cornpa-\n  ny", 8, 9)


@pytest.mark.parametrize("kind", KINDS)
def test_a_scrambled_line_is_located_on_a_sound_page(kind):
    line = scrambled("Samples taken across the vein show the richest ground")
    score = score_page("\n".join([ENGLISH, ENGLISH, line, ENGLISH, ENGLISH]), kind)
    assert not score.quarantined
    assert [(found.kind, found.first_line, found.text) for found in score.damage] == [("damaged_line", 17, line)]


def test_an_unmapped_glyph_is_damage_unless_it_is_a_bullet():
    assert damage(f"{ENGLISH}\n\ufffd the e\ufffdect is \ufffd 5 \uf0b7\n  \ufffdSamples", "typeset") == [
        ("damaged_word", "e\ufffdect"),
        ("damaged_word", "\ufffd"),
    ]


def test_words_that_fell_apart_into_letters_fail():
    assert score_page(" ".join(ENGLISH.replace(" ", ""))).quarantined


@pytest.mark.parametrize("kind", KINDS)
def test_tables_and_dot_leaders_are_sound(kind):
    rows = [f"DDH-{n:02}  Zone {n} .  .  .  . .  {n * 37.3:.1f}   {n * 1234:,}   -   Y  N" for n in range(30)]
    score = score_page("\n".join(["Hole   Zone   Depth (m)   Tonnes   Au g/t", *rows]), kind)
    assert (score.quality, score.damage) == ("GOOD", [])


def test_a_documents_recurring_words_are_learnt_and_its_misreadings_are_not():
    page = f"{ENGLISH} qanaiyaq tbe"
    alone, among_others = score_page(page), score_pages(page, page, page)[0]
    assert alone.oov_rate == among_others.oov_rate
    assert alone.word_rate < among_others.word_rate < 1
    assert [found.text for found in among_others.damage] == ["tbe"]


def test_the_users_words_are_known():
    text = f"{ENGLISH} Qanaiyaq's wbich-bearing xqzt 41.9l"
    score = score_page(text, words=("qanaiyaq", "wbich", "xqzt", "41.9l"))
    assert (score.oov_rate, score.junk_rate, score.corrupted_numerals, score.damage) == (0, 0, 0, [])


def test_is_known():
    asked = [("Colour", "en"), ("tbe", "en"), ("galerie", "fr"), ("word", "th"), ("word", None)]
    assert [is_known(*question) for question in asked] == [True, False, True, None, None]


def test_a_score_does_not_depend_on_what_was_scored_before():
    pages = [misread(ENGLISH, 0.03), JARGON, FRENCH]
    judge_for.cache_clear()
    first = score_pages(*pages)
    score_pages(misread(FRENCH, 0.1), JARGON * 3, words=("tbe",))
    context = pickle.loads(pickle.dumps(build_context(list(map(placed, pages)), load_settings({}), frozenset())))
    assert first == score_pages(*pages) == [score_reading(Reading(page, "supplied"), None, context) for page in pages]


PIECES = [
    *[
        "the",
        "mine",
        "tbe",
        "41.9l",
        "10l",
        "x",
        "'",
        "-",
        ".",
        ".",
        "�",
        "\x01",
        "\xad",
        "\u200b",
        "́",
        "\uf0b7",
        "ß",
        "İ",
        "ﬁ",
        "½",
        "²",
        "矿",
        "׳",
        "ـ",
        "(cid:3)",
    ]
]
TEXTS = st.lists(st.sampled_from([*PIECES, " ", " ", "\n", "-\n", THAI]) | st.text(max_size=4), max_size=40)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS.map("".join), st.sampled_from(["", ENGLISH + "\n"]), st.sampled_from([*KINDS, "ocr"]))
def test_any_text_gets_a_consistent_score(text, opening, kind):
    text = opening + text
    assert len(split_tokens(text)) == len(token_spans(text))
    if kind == "ocr":
        reading = placed(text, "ocr", confidence=40)
        score = score_reading(reading, scan(), build_context([reading], load_settings({}), frozenset()))
    else:
        score = score_page(text, kind)
    shares = [score.junk_rate, score.oov_rate, score.est_word_error, score.word_rate, score.printable_ratio]
    assert all(share is None or 0 <= share <= 1 for share in [*shares, score.char_yield, score.spatial_coverage])
    assert set(score.reasons) <= set(Reason)
    assert score.quality == "EMPTY" or (score.quality == "BAD") == score.quarantined == (score.confidence < 80)
    for found in score.damage:
        assert text[found.start : found.end] == found.text != ""
        assert found.first_line == text.count("\n", 0, found.start) + 1
