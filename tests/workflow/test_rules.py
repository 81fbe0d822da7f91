"""The workflow behaves as a Snakemake user expects."""

import subprocess
import sys

from pdfs import write_pdf
from runs import ROOT

from pdfassay.workflow.stages import STAGES


def test_the_linter_finds_nothing():
    done = subprocess.run([sys.executable, "-m", "snakemake", "--lint"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_dry_run_changes_nothing(project):
    write_pdf(project.pdfs / "a.pdf")
    assert "render_report" in project.run("--dry-run").output
    assert not project.results.exists()
    project.run()
    before = project.snapshot()
    assert "score_noise" in project.run("--dry-run", min_words=3).output
    assert project.snapshot() == before
    assert "Nothing to be done" in project.run().output


def test_a_single_target_is_brought_up_to_date(project):
    write_pdf(project.pdfs / "a.pdf")
    target = str(project.results / "tables" / "documents.csv")
    assert "Documents:" not in project.run(target).output
    write_pdf(project.pdfs / "b.pdf")
    project.run(target)
    assert project.statuses() == {"a": "ok", "b": "ok"}


def test_snakemake_knows_how_every_file_was_made(sample, tmp_path):
    outcome = sample.run("--report", str(tmp_path / "report.html"), quality="standard", shards=8)
    assert "Missing metadata" not in outcome.output


def test_every_job_has_a_log(sample):
    for stage in STAGES.values():
        logs = list((sample.results / "logs" / stage.name).iterdir())
        assert len(logs) == (8 if stage.sharded else 1)
        assert all(f"Started {stage.name} on shard {log.stem}." in log.read_text() for log in logs)
