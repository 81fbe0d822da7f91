import json
import shutil

import pytest
from pdfs import PROSE, write_pdf, write_scan
from report import chromium as chromium_driver
from report import firefox as firefox_driver
from report.made_corpus import MARKUP_NAME, MARKUP_TEXT, garbled, render
from runs import Project


@pytest.fixture(scope="session")
def troubled(tmp_path_factory):
    """A corpus with every kind of trouble, scored without OCR, and its report with images. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("troubled"))
    first, second, third = PROSE[1], PROSE[0], PROSE[2]
    write_pdf(project.pdfs / "sound.pdf", [first, second, third])
    write_scan(project.pdfs / "scan.pdf", PROSE, [PROSE[0].replace("mill", "rnill", 1), garbled(PROSE[1])])
    (project.pdfs / "broken.pdf").write_text("<html>Not found</html>")
    changed = second.replace("8,400", "8,900")
    files = {
        f"texts/{MARKUP_NAME}.txt": f"😀 It held 41.9l per cent.\n{MARKUP_TEXT}\n{garbled(PROSE[1])}",
        "texts/__proto__.txt": f"=== page 1 ===\n{PROSE[0]}\n=== page 3 ===\n{PROSE[2]}",
        "reviews.csv": "document,page,decision,fingerprint\nscan,2,accept,bbbbbbbbbbbb\n",
        "corrections.csv": "document,page,old,new\nsound,1,zebra,horse\n",
        "anchors/a.json": json.dumps(
            [
                {"id": "right", "document": "sound", "page": 2, "quote": "the mill treated 8,400 tons of ore"},
                {"id": "page", "document": "sound", "page": 1, "quote": "the mill treated 8,400 tons of ore"},
                {"id": "digit", "document": "sound", "page": 2, "quote": "first year the mill treated 8,700 tons"},
                {"id": MARKUP_TEXT, "document": MARKUP_TEXT, "page": 1, "quote": f"{MARKUP_TEXT}\x1b[2J\x9b\u202e1250"},
            ]
        ),
        "markdown/exact/sound.md": "\f".join([first, second, third]),
        "markdown/exact/orphan.md": PROSE[0],
        "markdown/loose/sound.md": "\f".join([first, f"{changed}\n\n`{MARKUP_TEXT}`", third]),
        "markdown/paged/sound.json": json.dumps(
            {"pages": [{"index": i, "markdown": text} for i, text in enumerate([first, changed, third])]}
        ),
    }
    for name, content in files.items():
        (project.data / name).parent.mkdir(parents=True, exist_ok=True)
        (project.data / name).write_text(content, "utf-8")
    project.run()
    render(project)
    return project


@pytest.fixture
def copied(troubled, tmp_path):
    """The same results, to be changed."""
    project = Project(tmp_path)
    project.data = troubled.data
    shutil.copytree(troubled.results, project.results)
    return project


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with chromium_driver.launch(program, tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not on the PATH")
    with firefox_driver.launch(program, tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def either_browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def browser(chromium):
    chromium.emulate()
    return chromium
