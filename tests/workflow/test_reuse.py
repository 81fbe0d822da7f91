"""A shard that is done again keeps the rows of its unchanged documents, and nothing stale."""

import pytest
from pdfs import PROSE, write_pdf
from runs import Project

from pdfassay.runtime.results import Results
from pdfassay.settings import load_settings
from pdfassay.workflow.jobs import run_job
from pdfassay.workflow.prepare import survey, update_stamps

STAGES = ("score_noise", "mark_pages", "write_markdown", "line_lengths", "count_traps")


@pytest.fixture
def done(project):
    for name, text in zip("ace", PROSE, strict=True):
        write_pdf(project.pdfs / f"{name}.pdf", [text, PROSE[0]])
    (project.pdfs / "broken.pdf").write_text("no PDF")
    (project.data / "reviews.csv").write_text("document,page,decision\ne,2,quarantine\na,9,quarantine\n")
    project.run_here()
    return project


def everything(project):
    return project.published() | {path.name: path.read_bytes() for path in project.results.glob("markdown/*")}


def afresh(project, **settings):
    fresh = Project(project.folder / "fresh")
    fresh.data = project.data
    fresh.run_here(**settings)
    return everything(fresh)


def test_only_new_and_changed_documents_are_done_again(project):
    for name, text in zip("ace", PROSE, strict=True):
        write_pdf(project.pdfs / f"{name}.pdf", [text])
    project.run(shards=1)
    write_pdf(project.pdfs / "b.pdf", PROSE)
    write_pdf(project.pdfs / "c.pdf", PROSE[:2])
    project.run(shards=1)
    logs = {stage: (project.results / "logs" / stage / "1-of-1.log").read_text() for stage in STAGES}
    assert all("Keeping the rows of 2 unchanged documents" in log for log in logs.values())
    assert logs["mark_pages"].count("  page ") == 7
    assert everything(project) == afresh(project)


def test_documents_leave_and_reviews_stay(done):
    (done.pdfs / "c.pdf").unlink()
    done.run_here()
    write_pdf(done.pdfs / "b.pdf", PROSE)
    done.run_here()
    assert done.table("reviews").status.tolist() == ["unknown_page", "applied"]
    assert everything(done) == afresh(done)


def test_a_setting_of_an_earlier_stage_reaches_every_document(done):
    write_pdf(done.pdfs / "b.pdf", PROSE)
    done.run_here(text_mode="raw")
    assert set(done.table("pages")["mode"]) == {"raw"}
    assert everything(done) == afresh(done, text_mode="raw")


def test_text_edited_during_a_run_is_written_again(done):
    write_pdf(done.pdfs / "b.pdf", PROSE)
    settings = load_settings({"data": done.data, "results": done.results, "quality": "fast", "shards": 1})
    update_stamps(settings, survey(settings, [Results(done.results).summary]))
    text = done.results / "text" / "a.txt"
    served = text.read_text()
    text.write_text("An edit")
    for stage in ("extract", "score_noise", "recover", "mark_pages"):
        run_job(stage, "1-of-1", settings, 1)
    assert text.read_text() == served
