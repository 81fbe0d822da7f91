import json

from quality.prose import ENGLISH, FRENCH, misread

from evaluation.__main__ import main
from evaluation.bench import write_file


def test_word_error_is_fitted_with_each_source_left_out(tmp_path, capsys):
    labels = []
    for name, text, seed in [("a", ENGLISH, 0), ("b", ENGLISH, 50), ("c", FRENCH, 0)]:
        pages = [misread(text, number / 100, seed + number) for number in range(12)]
        write_file(tmp_path / "damage" / "texts" / f"{name}.txt", "\f".join(pages))
        for number, page in enumerate(pages, 1):
            wrong = sum(a != b for a, b in zip(page.split(), text.split(), strict=True))
            labels.append({"document": name, "page": number, "word_error": wrong / len(text.split())})
    write_file(tmp_path / "damage" / "labels.jsonl", "\n".join(map(json.dumps, labels)))

    assert main(["fit", str(tmp_path), "word_error", f"--work={tmp_path / 'work'}", "--cores=1", "--set=shards=1"]) == 0

    fitted, held_out = (line.split(" | ") for line in capsys.readouterr().out.strip().splitlines()[-2:])
    assert "36 labelled pages" in fitted[0] and float(fitted[1]) < 0.04
    assert "Each of 2 source texts" in held_out[0]
    assert set(json.loads((tmp_path / "work" / "word_error.json").read_text())) == {"noise", "support", "power"}
