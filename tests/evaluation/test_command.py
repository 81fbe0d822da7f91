import json
from pathlib import Path

import pandas as pd
import pytest
from pdfs import PROSE, write_pdf

from evaluation import figures, fits
from evaluation.__main__ import main, module_names
from evaluation.bench import write_file
from evaluation.markdown import marked_names


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(*arguments, status=0):
        options = [f"--work={tmp_path / 'work'}", "--cores=1", "--set=shards=1"]
        assert main([str(tmp_path), *options, *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def test_the_page_of_benchmarks_has_a_place_for_every_figure():
    page = (Path(__file__).parents[2] / "docs" / "benchmarks.md").read_text("utf-8")
    known = {*module_names(figures), *(f"{model}_fit" for model in module_names(fits))}
    assert sorted(marked_names(page)) == sorted(known - {"ada"})


def test_measured_tables_are_replaced_and_the_others_kept(tmp_path, evaluate):
    write_pdf(tmp_path / "order" / "pdfs" / "a.pdf", ["The vein strikes north and dips steeply west."])
    pair = {"document": "a", "before": "The vein strikes", "after": "dips steeply west", "max_diffs": 1}
    pairs = [pair, pair | {"before": pair["after"], "after": pair["before"]}]
    write_file(tmp_path / "order" / "labels.jsonl", "\n".join(map(json.dumps, pairs)))
    page, rest = tmp_path / "page.md", "<!-- end -->\nProse.\n<!-- figure: traps -->\nkept\n<!-- end -->\n"
    page.write_text(f"<!-- figure: reading_order -->\nstale\n{rest}")

    assert "traps was not measured: there is no" in evaluate("--write", page, status=1).err

    text = page.read_text()
    assert "| pdfassay | 50.0% (1/2) |" in text and text.count("50.0% (1/2)") >= 3
    assert "stale" not in text and text.endswith(rest)


def test_existing_results_are_scored_without_a_run(tmp_path, evaluate):
    place = {"document": "a", "page": 1, "table": 1, "row": 0, "row_span": 1, "column_span": 1}
    cells = [place | {"column": column, "text": text} for column, text in enumerate(["Au", "4.75", "12"])]
    write_file(tmp_path / "tables" / "cells.jsonl", "\n".join(map(json.dumps, cells)))
    published = tmp_path / "old" / "tables" / "tables"
    published.mkdir(parents=True)
    pd.DataFrame(cells[:2]).assign(is_heading=False, unchecked=[None, "guessed_cell"]).to_parquet(
        published / "cells.parquet"
    )
    assert (
        "| 1 | 2 | 1.000 | 0.500 | 0.667 | 0 of 1 | 0 of 1 |"
        in evaluate("table_cells", "--results", tmp_path / "old").out
    )


def test_an_unknown_figure_is_refused(evaluate, capsys):
    with pytest.raises(SystemExit):
        evaluate("order")
    assert "reading_order" in capsys.readouterr().err


def test_faults_are_planted_in_unlabelled_conversions(tmp_path, evaluate):
    write_pdf(tmp_path / "audit" / "pdfs" / "mill.pdf", PROSE)
    markdown = "".join(f"<!-- Page {number} -->\n{text}\n" for number, text in enumerate(PROSE, 1))
    write_file(tmp_path / "audit" / "markdown" / "faithful" / "mill.md", markdown)
    assert "| 100.0% (12/12) | 0.0% (0/3) |" in evaluate("planted_faults").out


def test_anchors_are_made_from_unlabelled_pdfs(tmp_path, evaluate):
    write_pdf(tmp_path / "digital" / "pdfs" / "mill.pdf", PROSE)
    output = evaluate("planted_anchors", "--set=quality=fast").out
    assert "| All verdicts right | 100.0% (" in output and "| False anchors verified | 0.0% (0/" in output


def test_the_benchmark_of_ada(tmp_path, evaluate):
    texts = [PROSE[0], PROSE[1][: len(PROSE[1]) // 2], f"{PROSE[2]} Nobody on the island remembers a colder spring."]
    keys = [{"source_file": "mill_split.json", "page_id": str(page)} for page in (1, 2, 3)]
    classes = ["Normal", "ISSUE-Omission", "ISSUE-Hallucination"]
    files = {
        "Raw/prep_mill/google_ocr.json": [{"page_id": page, "full_text": text} for page, text in enumerate(PROSE, 1)],
        "Raw/prep_mill/extracted_images_metadata.json": [{"page_id": 3, "coordinates": [0, 0, 3000, 2000]}],
        "synthetic/benchmark_input.json": [key | {"md_text": text} for key, text in zip(keys, texts, strict=True)],
        "synthetic/ground_truth.json": [key | {"dataset_class": kind} for key, kind in zip(keys, classes, strict=True)],
    }
    for name, value in files.items():
        write_file(tmp_path / "ada" / "set" / name, json.dumps(value))
    output = evaluate("ada").out
    assert "| Fail | 100.0% (1/1) | 50.0% (1/2) |" in output
    assert "| Fail or Review | 100.0% (2/2) | 100.0% (2/2) |" in output
