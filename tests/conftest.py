import shutil

import pytest
from runs import ROOT, Project


@pytest.fixture(scope="session", autouse=True)
def _no_user_cache():
    """No test reads or fills the cache of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PDFASSAY_CACHE", "off")
        yield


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
