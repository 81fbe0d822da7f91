"""Finding the language, and judging text that has no word list."""

import codecs

import pytest
from quality.prose import CHINESE, ENGLISH, FRENCH, GERMAN, SWAHILI, THAI, misread, score_page, score_pages, scrambled


@pytest.mark.parametrize(("text", "language"), [(ENGLISH, "en"), (FRENCH, "fr"), (GERMAN, "de")])
def test_a_listed_language_is_measured_however_damaged(text, language):
    sound = score_page(text)
    assert (sound.language, sound.quality, sound.damage) == (language, "GOOD", [])
    assert sound.est_word_error < 0.01
    for rate in (0.05, 0.1, 0.2):
        scores = score_pages(*(misread(text, rate, seed) for seed in range(5)))
        assert {(score.language, score.quarantined) for score in scores} == {(language, True)}


@pytest.mark.parametrize(("text", "language"), [(SWAHILI, "und"), (THAI, "th"), (CHINESE, "zh")])
def test_a_language_without_a_list_is_unmeasured_and_not_bad(text, language):
    score = score_page(text)
    assert (score.language, score.quality, score.reasons) == (language, "GOOD", ["no_word_list"])
    assert (score.est_word_error, score.oov_rate, score.word_rate, score.damage) == (None, None, None, [])
    assert score.words >= 20


@pytest.mark.parametrize(
    "text",
    [
        *(scrambled(ENGLISH, seed) for seed in range(8)),
        codecs.encode(ENGLISH, "rot13"),
        ENGLISH[::-1],
        "".join(chr(ord(c) - 29) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(0x3B1 + ord(c) % 24) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(0x5B00 + ord(c) * 7) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(ord(c) + 128) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(0xE000 + ord(c)) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(0xF000 + ord(c)) if c.isalpha() else c for c in ENGLISH),
        "".join(chr(0x430 + ord(c) * 5 % 32) if c.isalpha() else c for c in ENGLISH),
        "".join(f"(cid:{ord(c)})" if c.isalpha() else c for c in ENGLISH),
    ],
    ids=lambda text: ascii(text[:6]),
)
def test_a_scrambled_font_is_not_taken_for_a_language(text):
    for kind in ("supplied", "typeset"):
        assert score_page(text, kind).quality == "BAD"
        assert [score.quality for score in score_pages(ENGLISH, text, ENGLISH, kind=kind)] == ["GOOD", "BAD", "GOOD"]
    assert score_pages(SWAHILI, SWAHILI, SWAHILI, SWAHILI, text)[-1].quality == "BAD"


def test_damage_shows_in_a_language_without_a_list():
    assert "junk_text" in score_page(THAI.replace("ื", "ืื").replace("้", " ้")).reasons
    damaged = "\n".join(misread(SWAHILI, 0.1, seed) for seed in range(3))
    assert "look_alike_words" in score_pages(*[SWAHILI] * 30, damaged, language="sw")[-1].reasons


@pytest.mark.parametrize("other", [FRENCH, GERMAN, SWAHILI, THAI, CHINESE], ids=lambda text: text[:6])
def test_a_page_in_another_language_than_its_document_is_sound(other):
    score = score_pages(ENGLISH, ENGLISH, other, ENGLISH)[2]
    assert (score.language, score.quality, score.damage) == ("en", "GOOD", [])


def test_a_page_of_several_languages_is_measured_in_all():
    assert score_page(f"{ENGLISH}\n{FRENCH}\n{GERMAN}").est_word_error < 0.01
    assert score_page(f"{ENGLISH}\n{misread(FRENCH, 0.1)}").quarantined


def test_the_language_can_be_set():
    assert score_page(ENGLISH, language="fr").language == "fr"
