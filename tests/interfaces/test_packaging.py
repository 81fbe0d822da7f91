"""pdfassay away from its checkout."""

import json
import os
import subprocess
import sys

import pytest
from pdfs import write_pdf
from runs import ROOT
from write_settings import generated

import pdfassay
from pdfassay.runtime.workers import usable_cores

MODULE_USER = """
import pdfassay


module assay:
    snakefile:
        pdfassay.snakefile()
    config:
        {"data": "reports", "results": "checked", "quality": "fast", "shards": 1}


use rule * from assay exclude render_report, all as assay_*


rule count:
    input:
        "checked/tables/pages.csv",
    output:
        "lines.txt",
    shell:
        "wc -l < {input} > {output}"
"""


def test_the_wheel_runs_on_a_plain_folder(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel], check=True)
    write_pdf(tmp_path / "reports" / "a.pdf")
    (tmp_path / "reports" / "b.pdf").touch()

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(arguments, cwd=tmp_path / "reports", env=environment, capture_output=True, text=True)

    assert run(sys.executable, "-c", "import pdfassay; print(pdfassay.snakefile())").stdout.startswith(str(tmp_path))
    options = ["--results", "../out: 1", "--strict", "--json", "--config", "shards=1"]
    done = run(tmp_path / "site" / "bin" / "pdfassay", "run", ".", *options)
    assert done.returncode == 1, done.stderr
    assert json.loads(done.stdout)["failures"] == ["b.pdf: corrupt. The file is empty."]
    assert pdfassay.read_table(tmp_path / "out: 1", "pages").quality.tolist() == ["GOOD"]
    assert (tmp_path / "out: 1" / "report" / "index.html").stat().st_size
    assert sorted(path.name for path in (tmp_path / "reports").iterdir()) == ["a.pdf", "b.pdf"]


def test_another_workflow_imports_ours(tmp_path):
    (tmp_path / "Snakefile").write_text(MODULE_USER)
    write_pdf(tmp_path / "reports" / "a.pdf", ["One.", "Two."])
    command = [sys.executable, "-m", "snakemake", "lines.txt", "--cores", "2", "--force-use-threads"]
    done = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert (tmp_path / "lines.txt").read_text().strip() == "3"
    # A job that uses every core claims them, so the host runs nothing beside it.
    job = done.stderr.partition("rule assay_extract:")[2].partition("\n\n")[0]
    assert ("threads: 2" in job) == (usable_cores() > 1)

    write_pdf(tmp_path / "reports" / "b.pdf", ["Three."])
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / "lines.txt").read_text().strip() == "4"


@pytest.mark.parametrize(("path", "content"), generated().items(), ids=[path.name for path in generated()])
def test_generated_files_follow_the_settings(path, content):
    assert path.read_text("utf-8") == content, "Run scripts/write_settings.py."
