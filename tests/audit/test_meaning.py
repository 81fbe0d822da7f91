"""Paraphrase against invention."""

import numpy as np
import pytest
from audit_pages import MARKDOWN, PAGE, audit, changed

from pdfassay.engines import embeddings
from pdfassay.errors import MissingToolError
from pdfassay.settings.audit import AuditSettings

SENTENCE = "Repairs were carried out at the north yard and took 12 weeks."
REWORDED = "The northern shipyard did the repair work over 12 weeks."
INVENTED = "A travelling circus entertained local children for 12 weeks."


def all_alike(texts):
    return np.ones((len(texts), 1), np.float32)


def none_alike(texts):
    return np.eye(len(texts), dtype=np.float32)


def verdict_on(sentence, embed):
    return audit(changed(MARKDOWN, SENTENCE, sentence), [PAGE], embed=embed)[0]


def test_likeness_decides():
    alike, unlike, unasked = (verdict_on(REWORDED, embed) for embed in (all_alike, none_alike, None))
    assert (alike.status, alike.reason, alike.overlap.cosine) == ("Review", "paraphrase", 1)
    assert (unlike.status, unlike.overlap.cosine) == ("Fail", 0)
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
