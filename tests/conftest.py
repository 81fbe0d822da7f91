import os
import shutil

import pytest
from runs import ROOT, Project

# The folders whose tests run the pipeline or a browser.
SLOW = ("cluster", "workflow", "interfaces", "server", "report", "evaluation", "ocr", "anchors")
# Fixtures that each process would build anew, with the group that builds them.
COSTLY = {"sample": "sample", "troubled": "report", "scanned": "report", "chromium": "report"}


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since these tests spend part of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one process. Slow files come first, and quick ones fill the end."""
    for item in items:
        group = next((group for name, group in COSTLY.items() if name in item.fixturenames), item.path.stem)
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: item.path.parent.name not in SLOW)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call():
    """The API starts new workers when the environment changes, as this variable would with every test."""
    os.environ["PYTEST_CURRENT_TEST"] = "call"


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
