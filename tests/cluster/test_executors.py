"""Jobs that run elsewhere give the tables of a local run."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from pdfassay.workflow.stages import STAGES

SLURM_PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "unshare", "ip")
HAS_SLURM = all(map(shutil.which, SLURM_PROGRAMS)) and find_spec("snakemake_executor_plugin_slurm")


def test_cluster_generic(project, sample):
    submit = project.folder / "submit"
    submit.write_text(f'#!/bin/sh\necho job >>"{project.folder}/submitted"\nsh "$1" >/dev/null 2>&1 &\necho $!\n')
    submit.chmod(0o755)
    options = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", str(submit), "--jobs", "4"]
    project.run(*options, "--seconds-between-status-checks", "1", data=sample.data, quality="standard", shards=1)
    assert project.published() == sample.published()
    assert (project.folder / "submitted").read_text().count("job") == len(STAGES)


@pytest.mark.skipif(not HAS_SLURM or os.geteuid(), reason="needs root, Slurm's daemons and the slurm extra")
def test_slurm(project, sample):
    project.wrapper = ["bash", Path(__file__).with_name("loopback_slurm.sh"), project.folder / "slurm"]
    options = ["--profile", "profiles/slurm", "--slurm-status-command", "squeue", "--slurm-no-account"]
    outcome = project.run(*options, cores=16, data=sample.data, quality="standard", shards=2)
    assert project.published() == sample.published()
    assert outcome.output.count("slurm job: COMPLETED") == sum(2 if stage.sharded else 1 for stage in STAGES.values())
