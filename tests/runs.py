"""Real runs of Snakemake on a corpus of a test's own."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from pdfassay.export.tables import PUBLISHED
from pdfassay.runtime.results import Results
from pdfassay.runtime.summary import read_summary
from pdfassay.settings import load_settings
from pdfassay.workflow.jobs import run_job
from pdfassay.workflow.prepare import survey, update_stamps

ROOT = Path(__file__).parent.parent
# What the rules declare, and a later run would otherwise take for the user's own files.
FIXED_OUTPUTS = {
    "publish": [
        "summary.json",
        "run.json",
        *(f"tables/{name}.{kind}" for name in PUBLISHED for kind in ("parquet", "csv")),
    ],
    "write_chunks": ["chunks.jsonl"],
    "write_index": ["text/INDEX.md"],
    "render_report": ["report/index.html"],
}


@dataclass
class Outcome:
    code: int
    output: str
    stages: set  # those that wrote a table
    jobs: set  # as (stage, shard)
    opened: list  # the PDFs that extraction opened


@dataclass
class Project:
    folder: Path
    environment: dict = field(default_factory=dict)
    wrapper: list = field(default_factory=list)  # a command that Snakemake runs under
    python_path: list = field(default_factory=list)

    def __post_init__(self):
        self.data, self.results = self.folder / "data", self.folder / "results"
        self.pdfs, self.log = self.data / "pdfs", self.folder / "opened"
        self.pdfs.mkdir(parents=True, exist_ok=True)

    def start(self, *options, cores=1, **settings):
        config = self._config(settings)
        command = [*self.wrapper, sys.executable, "-m", "snakemake", "--cores", str(cores), *options, "--config"]
        paths = [*self.python_path, ROOT / "tests" / "faults", os.environ.get("PYTHONPATH", "")]
        environment = {"FAULTS_LOG": str(self.log), "PYTHONPATH": os.pathsep.join(filter(None, map(str, paths)))}
        self.log.write_bytes(b"")
        return subprocess.Popen(
            [*command, *(f"{name}={value}" for name, value in config.items())],
            cwd=ROOT,
            env=os.environ | environment | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def run(self, *options, code=0, **settings):
        before = self._stage_files()
        process = self.start(*options, **settings)
        try:
            output, _ = process.communicate(timeout=900)
        finally:
            process.kill()
        assert process.returncode == code, output
        jobs = {(path.parts[-3], path.stem) for path, _ in self._stage_files() - before}
        return Outcome(process.returncode, output, {stage for stage, _ in jobs}, jobs, self.opened())

    def run_here(self, **settings):
        """Every job in this process, which is far quicker where Snakemake's own part is not under test."""
        chosen = load_settings(self._config({"shards": 1} | settings))
        plan = survey(chosen, [self.results / "summary.json"])
        Results(self.results).scratch.mkdir(parents=True, exist_ok=True)
        update_stamps(chosen, plan)
        for stage, shard in plan.stamps:
            run_job(stage, shard, chosen, 1, [self.results / name for name in FIXED_OUTPUTS.get(stage, [])])
        Results(self.results).finished.touch()
        return read_summary(Results(self.results))

    def snapshot(self):
        return {path: path.stat().st_mtime_ns for path in self.results.rglob("*")}

    def opened(self):
        return sorted(map(os.fsdecode, self.log.read_bytes().split(b"\0")[:-1]))

    def table(self, name):
        return pd.read_parquet(self.results / "tables" / f"{name}.parquet")

    def statuses(self):
        return dict(self.table("documents")[["document", "status"]].to_numpy())

    def published(self):
        """Every table and text, to compare one run with another."""
        paths = [*self.results.glob("tables/*.csv"), *self.results.glob("text/**/*.txt")]
        return {str(path.relative_to(self.results)): path.read_bytes() for path in paths if path.is_file()}

    def _config(self, settings):
        return {"data": self.data, "results": self.results, "quality": "fast", "shards": 2} | settings

    def _stage_files(self):
        return {(path, path.stat().st_mtime_ns) for path in self.results.glob("stages/*/*/*.parquet")}
