"""Paraphrase against invention."""

import numpy as np
import pytest
from audit_pages import MARKDOWN, PAGE, audit, changed

from pdfassay.audit.settings import AuditSettings
from pdfassay.engines import embeddings
from pdfassay.errors import MissingToolError
from pdfassay.text.spelled_numbers import spelled_numbers

SENTENCE = "Repairs were carried out at the north yard and took 12 weeks."
REWORDED = "The northern shipyard did the repair work over 12 weeks."
INVENTED = "A travelling circus entertained local children for 12 weeks."


def all_alike(text):
    return np.ones(1, np.float32)


def none_alike(text):
    vector = np.random.default_rng(list(text.encode())).standard_normal(4096, np.float32)
    return vector / np.linalg.norm(vector)


def verdict_on(sentence, embed):
    return audit(changed(MARKDOWN, SENTENCE, sentence), [PAGE], embed=embed)[0]


def test_likeness_decides():
    alike, unlike, unasked = (verdict_on(REWORDED, embed) for embed in (all_alike, none_alike, None))
    assert (alike.status, alike.reason, alike.overlap.cosine) == ("Review", "paraphrase", 1)
    assert unlike.status == "Fail"
    assert 0.2 < unlike.overlap.cosine < 0.8
    assert (unasked.status, unasked.overlap.cosine) == ("Fail", None)


@pytest.mark.parametrize(
    "sentence",
    [
        changed(REWORDED, "12", "13"),
        changed(REWORDED, "did", "did not do"),
        changed(SENTENCE, "north", "south"),
        f"{SENTENCE} The shipyard did the repair work.",
        "",
    ],
)
def test_likeness_excuses_no_number_negation_addition_or_loss(sentence):
    assert verdict_on(sentence, all_alike).status == "Fail"


@pytest.mark.parametrize(
    ("printed", "faithful", "unfaithful"),
    [
        ("took 12 weeks", "lasted 12 weeks", "lasted 12 months"),
        ("took twelve weeks", "lasted twelve weeks", "lasted thirteen weeks"),
        ("took until June", "lasted until June", "lasted until July"),
        ("cost 4 million", "came to 4 million", "came to 4 billion"),
        ("cost £400", "came to £400", "came to $400"),
        ("drew 5 mW", "needed 5 mW", "needed 5 MW"),
        ("were not cheap but quick", "proved not cheap but quick", "proved cheap but not quick"),
        ("ended in 1976 at last", "finished in 1976 eventually", "finished in 1967 eventually"),
    ],
)
def test_a_paraphrase_keeps_its_quantities_and_what_it_denies(printed, faithful, unfaithful):
    page = changed(PAGE, "took 12 weeks", printed)
    for ending, status in ((faithful, "Review"), (unfaithful, "Fail")):
        markdown = changed(MARKDOWN, SENTENCE, f"The northern shipyard did the repair work, which {ending}.")
        assert audit(markdown, [page], embed=all_alike)[0].status == status


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("Forty-two of the fourteenth plenty", ["forty", "two", "fourteenth"]),
        ("quatre-vingts ans et soixante jours", ["quatre", "vingts", "soixante"]),
        ("dreiundzwanzig Tonnen", ["dreiundzwanzig"]),
        ("doscientos cuarenta y tres", ["doscientos", "cuarenta", "tres"]),
        ("двадцать пять тысяч тонн", ["двадцать", "пять", "тысяч"]),
        ("แร่สามร้อยตัน 共三百吨", ["สาม", "ร้อย", "三", "百"]),
    ],
)
def test_numbers_in_words(text, spelled):
    assert spelled_numbers(text) == spelled


def test_text_that_the_conversion_copies_is_embedded_once():
    asked = []

    def embed(text):
        asked.append(text)
        return none_alike(text)

    verdict_on(INVENTED, embed)
    assert sum("Salt marsh" in text for text in asked) == 1


def test_cosine_falls_with_the_share_that_is_lost():
    prose, table = MARKDOWN.rsplit("\n\n", 1)
    whole, most, little = (audit(text, [PAGE], embed=none_alike)[0].overlap.cosine for text in (MARKDOWN, prose, table))
    assert 1 == whole > most > little


def test_a_rewording_may_lose_the_start_of_its_sentence():
    assert verdict_on("The north yard finished all the repair work and took 12 weeks.", all_alike).status == "Review"


@pytest.mark.parametrize("added", ["", "A circus came to town. Children loved it."])
def test_a_lost_or_invented_sentence_does_not_hide_beside_a_reworded_one(added):
    printed = "Passengers were taken round by road in the meantime. The water stood at"
    page = changed(PAGE, printed, f"Fares were refunded. {printed}")
    markdown = changed(MARKDOWN, "Passengers were taken round by road", f"{added} Travellers went overland by bus")
    assert audit(markdown, [page], embed=all_alike)[0].status == "Fail"


@pytest.mark.parametrize(
    ("printed", "written"),
    [
        ("significantly", "insignificantly"),
        ("strengthened", "deteriorated"),
        ("revolutionary mathematical", "revoluctionary matthematical"),
    ],
)
def test_one_long_word_for_another_or_a_misspelling_is_no_paraphrase(printed, written):
    page, markdown = (changed(text, "north", word) for text, word in ((PAGE, printed), (MARKDOWN, written)))
    assert audit(markdown, [page], embed=all_alike)[0].status == "Fail"


def test_a_missing_package_names_the_install_command(monkeypatch):
    monkeypatch.setattr(embeddings, "find_spec", lambda name: None)
    with pytest.raises(MissingToolError, match=r'pip install ".\[high\]"'):
        embeddings.check_embeddings(AuditSettings())


def test_a_folder_without_a_model(tmp_path, monkeypatch):
    monkeypatch.setattr(embeddings, "find_spec", lambda name: True)
    with pytest.raises(MissingToolError, match=r"must hold tokenizer\.json"):
        embeddings.check_embeddings(AuditSettings(embedding_model=str(tmp_path)))


def test_a_real_model():
    model = "Xenova/all-MiniLM-L6-v2"
    try:
        embeddings.check_embeddings(AuditSettings(embedding_model=model))
    except MissingToolError as error:
        pytest.skip(str(error))
    reworded, invented = (verdict_on(text, embeddings.load_embedder(model).embed) for text in (REWORDED, INVENTED))
    assert (reworded.status, invented.status) == ("Review", "Fail")
    assert 0.9 < invented.overlap.cosine < reworded.overlap.cosine < 1
