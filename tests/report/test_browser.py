"""The report as a person meets it, opened from a file."""

import base64
import io
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pymupdf
import pytest
from pdfs import PROSE, write_pdf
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
        "1 correction did not apply",
        "1 page audit skipped",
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
        ("lapsed", "changed since the review."),
        ("correction", "“zebra” is not on the page."),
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
        # A page is the same whichever list led to it.
        waiting |= {
            link.partition("&list=")[0] for link in browser.each("a[href^='#']", "e.getAttribute('href')")
        } - seen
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
    browser.reload()
    assert browser.each(NAMES) == ["scan"]
    assert browser.text("th[aria-sort]") == "Pages"
    browser.click(".tile", "Ready")
    assert browser.each(NAMES) == ["sound"]
    browser.run("new Promise((done) => (addEventListener('drawn', () => done()), history.back()))")
    assert browser.each(NAMES) == ["scan"]


@pytest.mark.parametrize(
    ("view", "query", "selector", "expected"),
    [
        ("reports", "no text layer", NAMES, ["scan"]),
        ("pages", "damaged words scan", "td a[href*='view=page&']", ["Page 2", "Page 1"]),
        ("anchors", "page", ".card h2 bdi", ["page", "digit"]),
        ("anchors", "right", ".card h2 bdi", ["right"]),
    ],
)
def test_search_sees_everything_and_puts_an_exact_name_first(browser, troubled, view, query, selector, expected):
    browser.open(address(troubled, view=view, q=query))
    assert browser.each(selector) == expected


def test_next_follows_the_list_that_led_to_the_page(browser, troubled):
    browser.open(address(troubled, view="pages", show="Q", q="scan", sort="-Page"))
    browser.click("td a", "Page 3")
    browser.press("n")
    assert browser.text("h1") == "Page 2 of 3"
    assert browser.each(".title a.button", "e.firstChild.data") == ["Previous"]


def test_narrow_window_keeps_every_column(browser, troubled):
    browser.emulate(width=880)
    browser.open(address(troubled))
    assert all(box["width"] for box in browser.boxes("th button"))


def test_zoom_turn_and_choice_are_kept_and_the_choice_stays_in_view(either_browser, troubled):
    browser = either_browser
    browser.open(address(troubled, view="page", document="scan", page=2))
    browser.press("k", "z", "z", "r")
    chosen = browser.text(".lines .chosen")
    for _ in ("as chosen", "reloaded"):
        (pane, _), (box, *_), (page,) = map(browser.boxes, (".pane-body", "rect.chosen", ".picture"))
        assert page["width"] > max(page["height"], 2.5 * pane["width"])
        assert pane["left"] < (box["left"] + box["right"]) / 2 < pane["right"]
        assert pane["top"] < box["top"] < pane["bottom"]
        browser.reload()
        assert browser.text(".lines .chosen") == chosen
    browser.press("b")
    assert set(browser.each(".picture rect", "getComputedStyle(e).visibility")) == {"hidden"}


def test_page_has_one_cause_and_what_mends_it(browser, troubled):
    browser.open(address(troubled, view="page", document="scan", page=2))
    assert browser.text(".lead").endswith(
        "Quarantined Too many words are estimated to be wrong. "
        "Correct what is marked and accept the page, or try quality=high."
    )


def test_anchors_are_counted_by_report_and_saved(browser, troubled):
    browser.open(address(troubled, view="anchors", counts="open"))
    assert browser.each("details tbody tr")[0].split() == ["sound", "3", "1", "2"]
    header, *rows = saved(browser, "main > .browser button")
    assert header.startswith("id,document,page,quote,status,")
    assert [row.split(",")[0] for row in rows[:2]] == ["digit", "page"]
    assert "\ufffd[2J" in rows[2]


def saved(browser, button):
    browser.run("URL.createObjectURL = (blob) => (window.saved = blob, '#')")
    browser.run("HTMLAnchorElement.prototype.click = () => {}")
    browser.click(button, "Save list")
    return browser.run("saved.text()").splitlines()


def test_shortlist_holds_the_rows_on_show(browser, troubled):
    browser.open(address(troubled, show="usable"))
    header, row = saved(browser, "button")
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
    (image,), (box,) = browser.boxes(".picture image"), browser.boxes(".picture rect")
    scale = page.rect.width / image["width"]
    drawn = [
        (box[edge] - image[origin]) * scale
        for edge, origin in zip(("left", "top", "right", "bottom"), "xyxy", strict=True)
    ]
    assert drawn == pytest.approx(list(word), abs=5)
    assert browser.each(".picture rect", "getComputedStyle(e).mixBlendMode") == ["multiply"]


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
    assert "\ufffd[2J\ufffd\ufffd1250" in browser.text()
    assert not {"\x9b", "\u202e"} & set((troubled.results / "report" / "index.html").read_text())
    assert [box["width"] > 3 * box["height"] for box in browser.boxes(".card .picture")] == [True, True]
    assert len(browser.boxes(".card rect:not(.passage)")) == 1


@pytest.mark.parametrize("converter", ["loose", "paged"])
def test_finding_shows_page_and_markdown_side_by_side(browser, troubled, converter):
    browser.open(address(troubled, view="conversion", converter=converter, document="sound"))
    assert browser.text("h1") == f"Page 2 by {converter}"
    assert "A number differs from the page." in browser.text(".findings")
    assert browser.each(".lines mark")[0] == "8,900"
    left, right = browser.boxes(".pane")
    assert left["top"] == right["top"]
    assert left["right"] < right["left"]
    assert browser.each(".picture rect", "1")


def test_converted_table_is_a_table_and_findings_that_share_a_line_each_have_their_cell(browser, project):
    rows = [
        ("Station", "1950", "1951"),
        ("Upper weir", "410", "385"),
        ("Mill race", "275", "290"),
        ("Outfall", "733", "698"),
    ]
    text = "\n".join(f"{name:16}{one:10}{two}" for name, one, two in rows)
    table = "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * 3, *rows[1:]])
    (project.data / "markdown" / "grid").mkdir(parents=True)
    write_pdf(project.pdfs / "flow.pdf", [f"{PROSE[0]}\n\n{text}"])
    changed = table.replace("275", "276").replace("290", "299")
    (project.data / "markdown" / "grid" / "flow.md").write_text(f"{PROSE[0]}\n\n{changed}")
    project.run_here()
    browser.open(address(project, view="conversion", converter="grid", document="flow"))
    assert [cell.strip() for cell in browser.each(".grid th")] == list(rows[0])
    cells = set()
    for place in range(len(browser.each(".findings button"))):
        browser.click(f".findings [data-place='{place}']")
        cells |= {cell.strip() for cell in browser.each(".grid td.chosen")}
    assert cells == {"276", "299"}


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
    assert "To see any page, run pdfassay serve" in browser.text()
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
    assert len(browser.boxes(".picture.loaded")) == 1
    assert browser.problems == []

    shutil.rmtree(copied.results / "report" / "data")
    browser.open(address(copied, view="report", document="scan"))
    assert len(browser.each(".strip a")) == 3
    assert "not in this copy" in browser.text(".notice")


def test_snakemake_report_holds_a_working_copy_and_the_tables(browser, troubled, tmp_path):
    target = tmp_path / "report.html"
    outcome = troubled.run("--report", str(target))
    assert f"Missing metadata for file {troubled.results / 'tables'}" not in outcome.output
    browser.load(target.as_uri())
    held = {name: base64.b64decode(uri.partition(",")[2]) for name, uri in browser.run(HELD_FILES)}
    assert held["documents.csv"] == (troubled.results / "tables" / "documents.csv").read_bytes()
    (alone := tmp_path / "index.html").write_bytes(held["index.html"])
    browser.open(alone.as_uri())
    browser.click(".look a", "anchors failed")
    assert len(browser.boxes(".card .picture.loaded")) == 2


def test_empty_corpus_says_what_to_do(browser, project):
    project.run_here()
    browser.open(address(project))
    assert browser.text("h1") == "The corpus is empty"
    browser.go("#view=report&document=gone")
    assert browser.text("h1") == "Not in this report"


def test_what_could_not_be_checked_is_said_of_a_report_and_of_its_pages(browser, troubled):
    for view in ({"view": "report"}, {"view": "page", "page": 1}):
        browser.open(address(troubled, document="__proto__", **view))
        assert "The text was supplied, so no word" in browser.text()
