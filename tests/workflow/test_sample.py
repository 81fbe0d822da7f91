"""A first run shows everything that pdfassay finds."""

import json

import pyarrow.parquet as pq
import pytest
from make_sample import make_sample
from runs import ROOT

from pdfassay.text.markers import marked_numbers

# Users' programs rely on these.
COLUMNS = {
    "documents": "document sha256 status error pages pdfinfo_pages page_count_ok words words_per_page junk_rate "
    "corrupted_numerals oov_rate confidence good_pages bad_pages empty_pages ocr_pages quarantined_pages "
    "figure_pages merged_pages rank",
    "pages": "document page printed_page source words junk_rate corrupted_numerals oov_rate est_word_error char_yield "
    "printable_ratio word_rate spatial_coverage ocr_confidence confidence quality quarantined figure_page reasons",
    "line_lengths": "document bin_start lines",
    "damage": "document page first_line last_line kind text",
    "anchors": "id document page quote status match found_page spans_pages occurrences handle suggestion",
    "figures": "id figure second_occurrence image_reading usable",
    "audit_pages": "converter document page status reason image_ratio recall precision chrf cosine",
    "audit_findings": "converter document page kind source_text markdown_text",
}


@pytest.mark.parametrize("name", COLUMNS)
def test_published_columns(sample, name):
    schema = pq.read_schema(sample.results / "tables" / f"{name}.parquet")
    assert set(COLUMNS[name].split()) <= set(schema.names)
    assert schema.metadata[b"pdfassay_format"] == b"1"
    assert (sample.results / "tables" / f"{name}.csv").read_text().startswith(f'"{schema.names[0]}"')


def test_documents_are_ranked_and_counted(sample):
    documents = sample.table("documents").set_index("document")
    assert documents.index[-2:].tolist() == ["typescript", "failed-download"]
    assert documents["rank"].dropna().tolist() == [1, 2, 3, 4]
    counts = ["pages", "pdfinfo_pages", "markers", "empty_pages", "figure_pages"]
    assert documents.loc["harrow-creek", counts].tolist() == [4, 4, 4, 1, 1]
    assert documents.merged_pages.dropna().to_dict() == dict.fromkeys(documents.index[:4], 0) | {
        "harrow-creek-merged": 1
    }


def test_served_text_keeps_columns_and_tables(sample):
    text = (sample.results / "text" / "harrow-creek.txt").read_text()
    assert marked_numbers(text) == [1, 2, 3, 4]
    assert text.index("little timber is needed") < text.index("The ore is a mixture")
    assert ["DDH-02", "310", "4.75", "2.6"] in [line.split() for line in text.splitlines()]
    assert "Draft figures" not in text
    lines = sum(bool(line.strip()) for line in text.splitlines()) - 4
    assert sample.table("line_lengths").query("document == 'harrow-creek'").lines.sum() == lines


def test_scans_are_read_only_where_needed(sample):
    pages = sample.table("pages").query("document == 'mill-record'")
    assert pages.source.tolist() == ["ocr", "ocr", "text_layer"]
    assert "The cost of milling was 2.35 dollars" in (sample.results / "text" / "mill-record.txt").read_text()


def test_anchor_verdicts(sample):
    assert dict(sample.table("anchors")[["id", "status"]].to_numpy()) == {
        "right": "verified",
        "crosses-a-page": "verified",
        "cites-the-printed-number": "wrong_page",
        "wrong-digit": "not_found",
        "on-a-scan": "verified",
        "on-a-damaged-numeral": "damaged",
        "in-merged-columns": "damaged",
    }


def test_a_wrong_digit_is_the_only_difference_named(sample):
    assert sample.table("anchors").set_index("id").differences["wrong-digit"] == "“1,350” → “1,250”"


def test_audit_finds_each_planted_fault_and_no_other(sample):
    findings = sample.table("audit_findings")
    assert set(findings.converter) == {"careless"}
    assert sorted(findings.kind) == ["changed_number", "changed_word", "hallucination", "omission"]


def test_the_summary_names_every_failure(sample):
    for name in ("failed-download.pdf", "wrong-digit", "careless/harrow-creek"):
        assert name in sample.outcome.output.partition("Failed:")[2]


def test_results_record_what_made_them(sample):
    run = json.loads((sample.results / "run.json").read_text())
    assert run["settings"]["quality"] == "standard"
    assert {"pymupdf", "pdfinfo", "readers"} <= run["versions"].keys()
    assert len(run["inputs"]["anchors/anchors.csv"]) == 64


def test_the_sample_is_what_its_script_makes(tmp_path):
    make_sample(tmp_path)
    made = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(made) == 8
    for path in made:
        kept = (ROOT / "data" / path.relative_to(tmp_path)).read_bytes()
        # The bytes of a PDF change with the version of MuPDF.
        assert path.suffix == ".pdf" or kept == path.read_bytes()


def test_a_figure_is_confirmed_although_its_unit_breaks_across_lines(sample):
    figures = sample.table("figures").query("id == 'right'").set_index("figure")
    assert figures.loc["4.75", ["usable", "second_page", "image_reading"]].tolist() == [True, 2, "4.75"]
