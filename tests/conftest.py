import shutil

import pytest
from runs import ROOT, Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample corpus after a default run. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("sample"))
    shutil.copytree(ROOT / "data", project.data, dirs_exist_ok=True)
    project.outcome = project.run(quality="standard", cores=8, shards=8)
    return project
