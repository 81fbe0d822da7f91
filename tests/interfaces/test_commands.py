"""The command line, the API and the workflow agree."""

import json
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner
from pdfs import PROSE, write_pdf, write_scan
from PIL import Image
from runs import ROOT

import pdfassay
from pdfassay.cli.main import main
from pdfassay.cli.output import records
from pdfassay.errors import DocumentError, InputError, SettingsError
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import Results

DATA = ROOT / "data"
SURVEY, SCAN = DATA / "pdfs" / "harrow-creek.pdf", DATA / "pdfs" / "mill-record.pdf"


@pytest.fixture(scope="module", autouse=True)
def _scans_are_read_once(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PDFASSAY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def command(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def as_json(*arguments, code=0):
    return json.loads(command(*arguments, "--json", code=code).stdout)


def published(sample, name, where):
    return records(pdfassay.read_table(sample.results, name).query(where))


def without(rows, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in rows]


def test_pages_agree(sample):
    expected = published(sample, "pages", "document in ('harrow-creek', 'mill-record')")
    analysis = pdfassay.analyze([SURVEY, SCAN])
    assert without(records(analysis.pages), "text") == expected
    assert as_json("analyze", SURVEY, SCAN)["pages"] == expected
    assert [page.text for page in pdfassay.extract(SURVEY)] == analysis.pages.text.tolist()[:4]
    assert command("extract", SCAN).stdout == (sample.results / "text" / "mill-record.txt").read_text()
    assert command("extract", SCAN, "--markdown").stdout == (sample.results / "markdown" / "mill-record.md").read_text()


def test_anchors_agree(sample):
    files = [SURVEY, SCAN, *(DATA / "texts").iterdir()]
    verdicts = as_json("verify", DATA / "anchors" / "anchors.csv", *files, code=1)["anchors"]
    assert verdicts == records(pdfassay.verify_anchors(DATA / "anchors" / "anchors.csv", files).anchors)
    expected = published(sample, "anchors", "id == id")
    assert [(row["id"], row["status"], row["found_page"]) for row in verdicts] == [
        (row["id"], row["status"], row["found_page"]) for row in expected
    ]


def test_audits_agree(sample):
    careless, faithful = (DATA / "markdown" / name / "harrow-creek.md" for name in ("careless", "faithful"))
    findings = as_json("audit", SURVEY, careless, code=1)["findings"]
    assert findings == records(pdfassay.audit_conversion(SURVEY, careless).findings)
    assert without(findings, "file") == without(published(sample, "audit_findings", "page > 0"), "file", "converter")
    assert "1,520" in command("audit", SURVEY, careless, code=1).stdout
    command("audit", SURVEY, faithful)


def test_what_cannot_be_trusted_never_exits_with_zero():
    assert "Quarantined, not to be trusted: page 1-2" in command("extract", SCAN, "--quality", "fast", code=1).stderr
    assert "Doubtful in places" in command("extract", DATA / "texts" / "typescript.txt", code=1).stderr
    assert "corrupt" in command("analyze", DATA / "pdfs" / "failed-download.pdf", code=1).stdout
    with pytest.raises(DocumentError, match="not a PDF") as raised:
        pdfassay.extract(DATA / "pdfs" / "failed-download.pdf")
    assert raised.value.status == "corrupt"


def test_bad_usage_is_explained(tmp_path):
    assert "There is no file" in command("extract", tmp_path / "none.pdf", code=2).stderr
    assert "Unknown setting 'time_out'" in command("extract", SURVEY, "--set", "time_out=1", code=2).stderr
    assert "There is no page 9" in command("show", SURVEY, "--page", 9, code=2).stderr
    assert "results folder" in command("diff", tmp_path, tmp_path, code=2).stderr
    assert "anchors first" in command("verify", SURVEY, DATA / "anchors" / "anchors.csv", code=2).stderr
    assert "is a file" in command("run", SURVEY, code=2).stderr
    assert "--cores" in command("run", DATA, "--cores", "many", code=2).stderr
    with lock_results(Results(tmp_path)):
        assert "Another run" in command("run", DATA, "--results", tmp_path, code=4).stderr
    with pytest.raises(InputError, match="no page 0"):
        pdfassay.show(SURVEY, 0)
    with pytest.raises(SettingsError, match="single files"):
        pdfassay.extract(SURVEY, results=tmp_path)


def test_a_missing_program_is_named_with_its_install_command():
    script = "import shutil; shutil.which = lambda *_, **__: None; from pdfassay.cli.main import main; main()"
    for arguments in (["extract", SURVEY], ["doctor"]):
        done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
        assert done.returncode == 3
        assert "apt-get install poppler-utils" in done.stdout + done.stderr


def test_the_doctor_leaves_no_id_for_telemetry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    subprocess.run([sys.executable, "-m", "pdfassay", "doctor"], env=environment | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))


def test_help_loads_no_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pdfassay", "--help"], capture_output=True, text=True
    )
    assert "Exit codes" in done.stdout
    assert not any(name in done.stderr for name in ("numpy", "pydantic", "snakemake", "pymupdf"))


def test_bench_sets_extractors_side_by_side():
    rows = pd.DataFrame(as_json("bench", SCAN)).set_index(["page", "extractor"])
    assert {"text layer", "pdftotext -layout", "pdftotext -raw", "tesseract"} <= set(rows.loc[2].index)
    assert (rows.quality[2, "pdftotext -raw"], rows.quality[2, "tesseract"]) == ("BAD", "GOOD")


def test_show_draws_a_page_or_a_quote(tmp_path):
    quote = as_json("show", SURVEY, "--quote", "The vein does not continue", "-o", tmp_path / "quote.png")
    page = as_json("show", SCAN, "--page", 2, "-o", tmp_path / "page.png")
    assert [(view["page"], view["status"]) for view in (quote, page)] == [(2, "verified"), (2, "GOOD")]
    with Image.open(quote["image"]) as strip, Image.open(page["image"]) as whole:
        assert (strip.width > strip.height, whole.width > whole.height) == (True, False)


def test_show_checks_a_page_against_its_print(tmp_path):
    write_scan(tmp_path / "scan.pdf", [PROSE[0]], [PROSE[0].replace("8,400", "8,4O0")])
    reasons = [pdfassay.show(tmp_path / "scan.pdf", 1, quality=quality).reason for quality in ("fast", "standard")]
    assert ["corrupted_numeral" in (reason or "") for reason in reasons] == [True, False]


def test_no_name_or_text_steers_the_terminal(tmp_path):
    code = "\x1b]0;title\x07\x9b2J"
    text, anchors, markdown = (tmp_path / f"a{code}.{suffix}" for suffix in ("txt", "json", "md"))
    text.write_text(f"The mill {code} treated 8,4O0 tons.", "utf-8")
    markdown.write_text(f"An invented {code} sentence.", "utf-8")
    quote = f"The mill {code} treated 9,000 tons."
    anchors.write_text(json.dumps([{"id": code, "document": name, "quote": quote} for name in (text.name, code)]))
    for arguments in (
        ["analyze", text],
        ["extract", text],
        ["extract", text, "--markdown"],
        ["extract", tmp_path / code],
        ["verify", anchors, text],
        ["audit", SURVEY, markdown],
    ):
        output = CliRunner().invoke(main, [*map(str, arguments), "--quality", "fast"], color=True).output
        assert output and not {"\x07", "\x9b"} & set(output) and "\x1b]" not in output, arguments


def test_diff_after_a_new_extraction(sample, tmp_path):
    assert command("diff", sample.results, sample.results).stdout == "No change.\n"
    shutil.copytree(DATA, tmp_path / "data")
    (tmp_path / "data" / "pdfs" / "failed-download.pdf").rename(tmp_path / "data" / "pdfs" / "new.pdf")
    summary = pdfassay.run(tmp_path / "data", tmp_path / "results", quality="fast", shards=1)
    assert "Anchors quarantined: on-a-scan" in summary.failures
    changes = [tuple(row.values()) for row in as_json("diff", sample.results, tmp_path / "results", code=1)]
    assert ("documents", "new", None, None, "added", None, "corrupt") in changes
    assert ("pages", "mill-record", 1, None, "quality", "GOOD", "EMPTY") in changes
    assert ("anchors", "mill-record", 1, "on-a-scan", "status", "verified", "quarantined") in changes
    assert not any(change[:2] == ("pages", "harrow-creek") for change in changes)


def test_init_makes_a_project_that_snakemake_runs(tmp_path):
    command("init", tmp_path)
    config = tmp_path / "config" / "config.yaml"
    config.write_text(
        config.read_text().replace('quality: "standard"', "quality: fast").replace("shards: 8", "shards: 1")
    )
    assert as_json("init", tmp_path)["written"] == []
    write_pdf(tmp_path / "data" / "pdfs" / "a.pdf")
    subprocess.run([sys.executable, "-m", "snakemake", "--cores", "2"], cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "results" / "run.json").read_text())["settings"]["quality"] == "fast"
    again = subprocess.run(
        [sys.executable, "-m", "pdfassay", "run", "data"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "Nothing to be done" in again.stderr
