"""The script that fits est_word_error."""

import json

import calibrate
from quality.prose import ENGLISH, FRENCH, misread

from pdfassay.text.markers import join_pages


def test_it_fits_a_labelled_corpus_and_holds_out_each_source(tmp_path, capsys):
    (tmp_path / "texts").mkdir()
    labels = []
    for name, text, seed in [("a", ENGLISH, 0), ("b", ENGLISH, 50), ("c", FRENCH, 0)]:
        pages = [misread(text, number / 100, seed + number) for number in range(12)]
        (tmp_path / "texts" / f"{name}.txt").write_text(join_pages(pages), "utf-8")
        for number, page in enumerate(pages, 1):
            wrong = sum(a != b for a, b in zip(page.split(), text.split(), strict=True))
            labels.append({"document": name, "page": number, "word_error": wrong / len(text.split())})
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))

    calibrate.main([str(tmp_path)])

    summary, fitted, held_out, weights = capsys.readouterr().out.split("\n", 3)
    assert summary.startswith("36 labelled pages of 2 source texts")
    assert float(fitted.split()[3].rstrip(";")) < 0.04
    assert held_out.startswith("Each source left out")
    assert set(json.loads(weights)) == {"noise", "support", "power"}
