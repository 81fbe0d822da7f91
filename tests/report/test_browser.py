"""The report as a person meets it, opened from a file."""

import base64
import io
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pymupdf
import pytest
from PIL import Image
from report.made_corpus import MARKUP_NAME, MARKUP_TEXT, address, render

from pdfassay.inputs.reviews import read_reviews
from pdfassay.report.site import shell

NAMES = "td a[href*='view=report&']"
HELD_FILES = "Object.values(results).map((one) => [one.name, one.data_uri])"


def test_first_screen_says_what_to_use_and_what_to_look_at(browser, troubled):
    browser.open(address(troubled))
    assert browser.text("h1") == "1 of 5 reports can be used"
    assert browser.each(".tile b") == ["1", "0", "3", "1"]
    assert browser.each(NAMES)[0] == "sound"
    listed = browser.text(".look")
    for line in (
        "1 file could not be read",
        "1 page count not confirmed",
        "4 pages quarantined",
        "3 anchors failed",
        "2 converted pages failed the audit",
        "1 review lapsed",
        "page audits skipped",
    ):
        assert line in listed
    assert browser.each(".ranking a")[0] == "exact"
    assert browser.run("document.querySelector('tbody tr').getBoundingClientRect().bottom < innerHeight")


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("could not be read", "The file is a web page, not a PDF."),
        ("page count", "skip 1 of 3 pages"),
        ("quarantined", "Too many words are estimated to be wrong."),
        ("lapsed", "The text has changed since the review."),
        ("skipped", "The corpus has no report of this name."),
    ],
)
def test_each_thing_to_look_at_leads_to_its_cause(browser, troubled, item, expected):
    browser.open(address(troubled))
    browser.click(".look a", item)
    assert expected in browser.text(".browser")


def test_every_link_leads_somewhere_and_no_text_becomes_markup(browser, troubled):
    browser.emulate(width=380)
    browser.open(address(troubled))
    waiting, seen, files = {"#view=reports"}, set(), set()
    while waiting:
        seen.add(fragment := waiting.pop())
        browser.go(fragment)
        assert browser.text("h1") != "Not in this report", fragment
        assert not browser.each("#injected"), fragment
        assert not {"undefined", "null", "NaN", "false", "[object"} & set(browser.text().split()), fragment
        assert browser.run("document.documentElement.scrollWidth <= innerWidth"), fragment
        waiting |= set(browser.each("a[href^='#']", "e.getAttribute('href')")) - seen
        files |= set(browser.each("a:not([href^='#'])", "e.href"))
    assert len(seen) > 30
    assert files
    assert all(Path(unquote(urlsplit(file).path)).is_file() for file in files)
    assert browser.problems == []
    assert all(url.startswith(("file:", "data:")) for url in browser.requests)


def test_policy_stops_markup_even_if_it_got_in(browser, copied):
    index = copied.results / "report" / "index.html"
    index.write_bytes(index.read_bytes().replace(b"<main>", b"<script>window.ran = true</script><main>", 1))
    browser.open(address(copied))
    assert browser.run("window.ran") is None
    assert "Content Security Policy" in browser.problems[0]


def test_table_sorts_filters_and_is_found_as_it_was_left(browser, troubled):
    browser.open(address(troubled))
    browser.click("th button", "Confidence")
    assert browser.each(NAMES)[-1] == "broken"
    browser.click("th button", "Confidence")
    assert browser.each(NAMES)[-1] == "broken"
    browser.click("th button", "Pages")
    assert browser.each(NAMES)[0] == MARKUP_NAME
    browser.click(".chip", "Not usable")
    browser.press("/", "s", "c")
    assert browser.each(NAMES) == ["scan"]
    browser.click(NAMES)
    browser.go("")
    assert browser.each(NAMES) == ["scan"]


def test_shortlist_holds_the_rows_on_show(browser, troubled):
    browser.open(address(troubled, show="usable"))
    browser.run("URL.createObjectURL = (blob) => (window.saved = blob, '#')")
    browser.run("HTMLAnchorElement.prototype.click = () => {}")
    browser.click("button", "Save list")
    header, row = browser.run("saved.text()").splitlines()
    assert header.startswith("document,verdict,")
    assert row.startswith("sound,ready,")


def test_report_has_its_strip_charts_and_reasons(browser, troubled):
    browser.open(address(troubled, view="report", document="scan"))
    assert browser.each(".strip a", "[e.title, e.textContent]") == [
        ["Page 1: Damaged in places", "1•"],
        ["Page 2: Quarantined", "2✕"],
        ["Page 3: Quarantined", "3✕"],
    ]
    confidences = troubled.table("pages").query("document == 'scan'").confidence.dropna()
    assert browser.each(".pair section:first-child title", "e.textContent") == [
        f"Page {number}: {int(value)}" for number, value in enumerate(confidences, 1)
    ]
    peak = int(troubled.table("documents").set_index("document").line_peak["scan"])
    assert browser.each(".plot .accent", "e.textContent")[0].startswith(f"{peak}–")
    assert "The page is a picture with no text layer" in browser.text()


def test_keyboard_reaches_a_flagged_page_and_its_trouble(browser, troubled):
    browser.open(address(troubled, view="report", document="scan"))
    for _ in range(12):
        if not browser.each(".strip :focus"):
            browser.press("Tab")
    browser.press("End", "Enter")
    assert browser.text("h1:focus") == "Page 3 of 3"
    browser.press("p", "p")
    assert browser.text("h1") == "Page 1 of 3"
    for _ in range(12):
        if not browser.each(".places :focus"):
            browser.press("Tab")
    browser.press("Enter")
    assert browser.each("mark.chosen") == ["rnill"]
    assert len(browser.each("rect.chosen", "1")) == 1
    browser.press("p")
    assert browser.text(".crumbs") == "Reports / __proto__"


def test_box_stands_on_the_damaged_word(browser, troubled):
    browser.open(address(troubled, view="page", document="scan", page=1))
    page = pymupdf.open(troubled.pdfs / "scan.pdf")[0]
    (word,) = page.search_for("rnill")
    (image,) = browser.each(".picture img", "({...e.getBoundingClientRect().toJSON(), pixels: e.naturalHeight})")
    (box,) = browser.each(".picture rect", "e.getBoundingClientRect().toJSON()")
    scale = page.rect.width / image["width"]
    drawn = [
        (box[edge] - image[origin]) * scale
        for edge, origin in zip(("left", "top", "right", "bottom"), "xyxy", strict=True)
    ]
    assert drawn == pytest.approx(list(word), abs=5)
    assert image["pixels"] == pytest.approx(1400, abs=1)


def test_text_is_shown_as_it_is_and_its_review_line_reads_back(browser, troubled, tmp_path):
    browser.open(address(troubled, view="page", document=MARKUP_NAME, page=1))
    assert browser.each(".line", "e.textContent")[1] == MARKUP_TEXT
    assert browser.each("mark")[0] == "41.9l"
    accept, _, header = browser.each(".review .copyable code")
    (tmp_path / "reviews.csv").write_text(f"{header}\n{accept}\n", "utf-8")
    (review,) = read_reviews([tmp_path / "reviews.csv"])
    fingerprint = troubled.table("pages").set_index("document").fingerprint[MARKUP_NAME]
    assert (review.document, review.page, review.decision, review.fingerprint) == (
        MARKUP_NAME,
        1,
        "accept",
        fingerprint,
    )
    assert not accept.lstrip('"').startswith("=")


def test_failed_anchors_have_a_crop_and_a_fix(browser, troubled):
    browser.open(address(troubled, view="anchors"))
    assert browser.each(".card h2 bdi") == ["digit", "page", MARKUP_TEXT]
    assert browser.each(".card mark") == ["8,700", "8,400"]
    assert "Cite page 2." in browser.text()
    assert browser.each(".card img", "e.naturalWidth > 3 * e.naturalHeight") == [True, True]


@pytest.mark.parametrize("converter", ["loose", "paged"])
def test_finding_shows_page_and_markdown_side_by_side(browser, troubled, converter):
    browser.open(address(troubled, view="conversion", converter=converter, document="sound"))
    assert browser.text("h1") == f"Page 2 by {converter}"
    assert "A number differs from the page." in browser.text(".findings")
    assert browser.each(".lines mark")[0] == "8,900"
    left, right = browser.each(".pane", "e.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"]
    assert left["right"] < right["left"]
    assert browser.each(".picture rect", "1")


def test_dark_theme_is_dark(browser, troubled):
    browser.emulate(scheme="dark")
    browser.open(address(troubled))
    assert Image.open(io.BytesIO(browser.screenshot())).convert("L").resize((1, 1)).getpixel((0, 0)) < 60


@pytest.mark.parametrize(
    ("settings", "overview", "page"),
    [
        ({"quality": "fast"}, "No images are drawn", "No images are drawn with quality=fast."),
        ({"report_images": 1}, "1 drawn, 5 left out", "The image is beyond the budget (report_images=1)."),
        ({"report_pages": 1}, "6 of the 7 flagged and audited pages are left out", "(report_pages=1)"),
    ],
)
def test_what_the_budget_left_out_is_said(browser, copied, settings, overview, page):
    render(copied, **settings)
    browser.open(address(copied))
    assert overview in browser.text("footer")
    browser.go("#view=page&document=scan&page=1")
    assert page in browser.text()
    assert "accept" in browser.text(".review")


def test_parts_load_on_demand_and_a_lone_copy_says_what_it_lacks(browser, copied, monkeypatch):
    monkeypatch.setattr(shell, "MAX_INDEX_BYTES", 0)
    monkeypatch.setattr("pdfassay.report.parts.PART_PAGES", 7)
    render(copied)
    browser.open(address(copied))
    assert len(browser.requests) == 1
    for row in copied.table("pages").query("document in ('scan', 'sound')").itertuples():
        browser.go(f"#view=page&document={row.document}&page={row.page}")
        assert row.fingerprint in browser.text(".review")
    browser.go("#view=page&document=scan&page=2")
    assert browser.each("img", "e.naturalWidth > 0") == [True]
    assert browser.problems == []

    shutil.rmtree(copied.results / "report" / "data")
    browser.open(address(copied, view="report", document="scan"))
    assert len(browser.each(".strip a")) == 3
    assert "not in this copy" in browser.text(".notice")


def test_snakemake_report_holds_a_working_copy_and_the_tables(browser, copied):
    target = copied.folder / "report.html"
    outcome = copied.run("--report", str(target))
    assert "Missing metadata" not in outcome.output
    browser.load(target.as_uri())
    held = {name: base64.b64decode(uri.partition(",")[2]) for name, uri in browser.run(HELD_FILES)}
    assert held["documents.csv"] == (copied.results / "tables" / "documents.csv").read_bytes()
    (alone := copied.folder / "index.html").write_bytes(held["index.html"])
    browser.open(alone.as_uri())
    browser.click(".look a", "anchors failed")
    assert browser.each(".card img", "e.naturalWidth > 0") == [True, True]


def test_empty_corpus_says_what_to_do(browser, project):
    project.run()
    browser.open(address(project))
    assert browser.text("h1") == "The corpus is empty"
    browser.go("#view=report&document=gone")
    assert browser.text("h1") == "Not in this report"
