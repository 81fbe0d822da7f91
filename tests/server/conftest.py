import json
import shutil

import pytest
from pdfs import PROSE, write_pdf, write_scan
from report.conftest import browser, chromium, either_browser, firefox  # noqa: F401
from report.made_corpus import garbled
from runs import Project
from server.live import live_report

QUOTE = "the mill treated 8,400 tons of ore"


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    """A scan with damaged numbers on its first two pages and an unusable third, a sound PDF, and anchors on them."""
    project = Project(tmp_path_factory.mktemp("scanned"))
    pages = [f"{PROSE[1]}\nIt held 41.91 per cent.", PROSE[0], PROSE[2]]
    layers = [pages[0].replace("41.91", "41.9l"), pages[1].replace("8,400", "8,4O0"), garbled(pages[2])]
    write_scan(project.pdfs / "scan.pdf", pages, layers)
    write_pdf(project.pdfs / "sound.pdf", [PROSE[0]])
    anchors = [{"id": "ore", "document": "scan", "page": 2, "quote": QUOTE}]
    (project.data / "anchors").mkdir()
    (project.data / "anchors" / "a.json").write_text(json.dumps(anchors))
    project.run_here()
    return project


@pytest.fixture
def live(scanned):
    """Served from the same folders every time, since a copy of a PDF would be read again."""
    kept = shutil.copytree(scanned.results, scanned.folder / "kept")
    with live_report(scanned) as report:
        yield report
    for path in scanned.data.glob("[rRcC]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.rmtree(scanned.results)
    kept.rename(scanned.results)
