"""The audit in a real run, and which file belongs to which document."""

import json

import pymupdf
import pytest
from audit_pages import changed
from pdfs import PROSE, write_pdf, write_scan
from runs import Project

from pdfassay.inputs.conversions.discovery import conversions_by_shard, find_conversions
from pdfassay.runtime.corpus import InputFile, Source

FAITHFUL = "\n\n".join(PROSE[:2])
FAULTY = f"{PROSE[0]}\n\n{changed(PROSE[1], ' the ', ' not the ')}"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def outcomes(project, converter, document):
    pages = project.table("audit_pages").fillna({"reason": ""})
    return [
        tuple(row)
        for row in pages[(pages.converter == converter) & (pages.document == document)][["status", "reason"]].to_numpy()
    ]


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("audit"))
    write_pdf(project.pdfs / "2021" / "mill.pdf", PROSE[:2])
    write_scan(project.pdfs / "scan.pdf")
    write_scan(project.pdfs / "ada.pdf")
    (project.pdfs / "broken.pdf").write_text("<html>")
    files = {
        "good/2021/mill.md": "\ufeff" + FAITHFUL.replace("\n", "\r\n"),
        "good/2021/mill.json": "[]",
        "good/scan.md": PROSE[0],
        "good/ada_split.json": json.dumps([{"page_id": 1, "md_text": PROSE[0]}]),
        "good/broken.md": PROSE[0],
        "good/stray.md": PROSE[0],
        "poor/mill/mill.md": FAULTY,
        "poor/mill/mill_meta.json": "{}",
        "poor/ada.md": "é".encode("latin-1"),
        "large/2021/mill.md": FAITHFUL * 30,
        "ocr/prep_ada/google_ocr.json": json.dumps([{"page_id": 1, "full_text": PROSE[0]}]),
    }
    write(project.data / "markdown", files)
    project.run_here(max_markdown_mb=0.02, shards=2)
    return project


@pytest.mark.parametrize(
    ("converter", "document", "expected"),
    [
        ("good", "2021/mill", [("Pass", ""), ("Pass", ""), ("Skipped", "another_file_audited")]),
        ("good", "scan", [("Skipped", "no_reference")]),
        ("good", "ada", [("Pass", "")]),
        ("good", "broken", [("Skipped", "unreadable_pdf")]),
        ("good", "stray", [("Skipped", "no_pdf")]),
        ("poor", "2021/mill", [("Pass", ""), ("Fail", "negation")]),
        ("poor", "scan", [("Skipped", "no_conversion")]),
        ("poor", "ada", [("Fail", "unreadable_conversion")]),
        ("large", "2021/mill", [("Fail", "unreadable_conversion")] * 2),
    ],
)
def test_every_file_and_pdf_has_its_rows(audited, converter, document, expected):
    assert outcomes(audited, converter, document) == expected


def test_findings_point_at_file_line_and_box(audited):
    (finding,) = audited.table("audit_findings").itertuples()
    assert (finding.page, finding.markdown_text, finding.file) == (2, "not", "markdown/poor/mill/mill.md")
    assert "not the" in FAULTY.split("\n")[finding.markdown_line - 1]
    assert 0 < finding.left < finding.right
    assert 0 < finding.top < finding.bottom


def test_totals_and_ranking(audited):
    converters = audited.table("converters")
    assert converters[["converter", "rank", "pass_rate"]].to_numpy().tolist() == [
        ["good", 1, 1],
        ["poor", 2, 1 / 3],
        ["large", 3, 0],
    ]
    report = audited.table("audit_documents").set_index(["converter", "document"]).loc["poor", "2021/mill"]
    assert (report.status, report.passed, report.failed, report.changed_words) == ("Fail", 1, 1, 1)


def test_report_for_ada_users(audited):
    pages = json.loads((audited.results / "audit/poor/2021/mill_final_report.json").read_text())
    assert [(page["page_id"], page["status"], page["details"]["hallucinations"]) for page in pages] == [
        (1, "Pass", []),
        (2, "Fail", ["not"]),
    ]


def test_a_running_head_that_the_pdf_hides_is_no_invention(project):
    pdf = pymupdf.open(write_pdf(project.data / "plain.pdf", PROSE[:2]))
    clipped, covered = pdf
    for page in pdf:
        page.insert_text((72, 30), "Annual Review 1987")
    stream = clipped.get_contents()[-1]
    pdf.update_stream(stream, b"q 0 0 1 1 re W n " + pdf.xref_stream(stream) + b" Q")
    covered.draw_rect((60, 15, 300, 40), color=None, fill=(1, 1, 1))
    project.pdfs.mkdir(exist_ok=True)
    pdf.save(project.pdfs / "mill.pdf")
    heads = {"copied": "Annual Review 1987", "invented": "Closed Since 1991"}
    files = {f"{name}/mill.md": "\f".join(f"{head}\n\n{text}" for text in PROSE[:2]) for name, head in heads.items()}
    write(project.data / "markdown", files)
    project.run_here()
    assert outcomes(project, "copied", "mill") == [("Pass", "hidden_text")] * 2
    assert outcomes(project, "invented", "mill") == [("Fail", "invented_text")] * 2


def test_ocr_as_the_reference(project):
    write_scan(project.pdfs / "scan.pdf")
    write_pdf(project.pdfs / "digital.pdf")
    negated = changed(PROSE[0], " the ", " not the ")
    write(
        project.data / "markdown",
        {"a/scan.md": PROSE[0], "a/digital.md": PROSE[0], "b/scan.md": negated, "b/digital.md": negated},
    )
    project.run_here(quality="standard", audit_force_ocr=True)
    pages = project.table("audit_pages")
    assert pages.status.tolist() == ["Pass", "Pass", "Fail", "Fail"]
    assert set(pages.reference) == {"ocr"}
    project.run_here(quality="fast", audit_force_ocr=True)
    pages = project.table("audit_pages")
    assert (set(pages.status), set(pages.reason)) == ({"Skipped"}, {"ocr_is_off"})
    assert pages.error.str.contains("quality=fast").all()


DOCUMENTS = ["a/report", "b/report", "a/Café", "notes_split"]


@pytest.mark.parametrize(
    ("path", "document"),
    [
        ("x/a/report.MD", "a/report"),
        ("x/a/report.pdf.md", "a/report"),
        ("x/a/report/auto/report_content_list.json", "a/report"),
        ("x/a/report/full.md", "a/report"),
        ("x/cafe\u0301.md", "a/Café"),
        ("x/notes_split.json", "notes_split"),
        ("notes_split.md", "notes_split"),
        ("x/report.md", None),
        ("x/c/Café.md", None),
    ],
)
def test_names(path, document):
    file = InputFile(f"markdown/{path}", 1, 0, 0)
    shards = conversions_by_shard([file], [Source(name, "pdf", file) for name in DOCUMENTS], 3)
    # A shard that knows fewer documents must come to the same answer.
    (conversion,) = find_conversions([one for files in shards.values() for one in files], [document or "a/report"])
    assert (None if conversion.orphan else conversion.document) == document
