"""Drawing pages, and what the report draws, keeps and draws again."""

import shutil

import numpy as np
import pymupdf
import pytest
from report.made_corpus import render

from pdfassay.engines.mupdf.pages import read_page
from pdfassay.layout.arrange import lay_out
from pdfassay.report.pictures import Mark, draw_page
from pdfassay.runtime.workers import Workers


@pytest.fixture
def drawn(monkeypatch):
    """The views handed to the workers."""
    views, submit = [], Workers.submit

    def spy(self, function, path, view, *arguments, **limits):
        views.append(view)
        return submit(self, function, path, view, *arguments, **limits)

    monkeypatch.setattr(Workers, "submit", spy)
    return views


def report_files(project):
    return {path.name: path.read_bytes() for path in project.results.glob("report/*/*")}


def images(project):
    return list(project.results.glob("report/images/*"))


def test_second_run_draws_nothing_and_gives_the_same_files(copied, drawn):
    before = report_files(copied)
    shutil.rmtree(copied.results / "report")
    render(copied)
    assert drawn == []
    assert report_files(copied) == before


def test_only_what_is_flagged_is_drawn_and_once(copied, drawn):
    render(copied, report_image_pixels=400)
    pages = sorted(view[:2] for view in drawn if not view.clip)
    assert pages == [("scan", 1), ("scan", 2), ("scan", 3), ("sound", 2)]
    assert len(drawn) == len(set(drawn)) == 6


def test_quarantined_pages_get_the_first_images(copied, drawn):
    render(copied, report_image_pixels=400, report_images=2)
    assert sorted(drawn) == [("scan", 2, None), ("scan", 3, None)]


def test_fast_draws_none_and_removes_those_of_an_earlier_run(copied, drawn):
    assert images(copied)
    render(copied, quality="fast", report_image_pixels=400)
    assert drawn == images(copied) == []


def test_image_that_times_out_is_named_and_not_tried_again_unasked(copied, drawn):
    settings = {"report_image_pixels": 3000, "report_images": 2, "report_image_timeout": 1e-6}
    render(copied, **settings)
    assert b"took more than" in b"".join(report_files(copied).values())
    render(copied, **settings)
    assert len(drawn) == 2
    render(copied, **settings | {"report_image_timeout": 60})
    assert len(images(copied)) == 2


def test_input_that_has_gone_costs_only_its_image_and_markdown(copied, tmp_path):
    render(copied, data=tmp_path / "gone", report_image_pixels=400)
    assert images(copied) == []
    assert b"8,900" in b"".join(report_files(copied).values())


def two_lines(rotation=0):
    pdf = pymupdf.Document()
    page = pdf.new_page(width=300, height=200)
    page.insert_text((40, 60), "alpha beta\ngamma delta", fontsize=12)
    page.set_rotation(rotation)
    return pdf, lay_out(read_page(pdf, 1).words, "text_layer")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("clipped", [False, True])
def test_marks_enclose_their_print(rotation, clipped):
    pdf, reading = two_lines(rotation)
    box = (*reading.boxes[:, :2].min(0).tolist(), *reading.boxes[:, 2:].max(0).tolist())
    clip = (box[0] - 90, box[1] - 20, box[2] + 20, box[3] + 90) if clipped else None
    red, _, blue = np.asarray(draw_page(pdf, 1, [Mark(box, "trouble")], 144, clip), int).transpose(2, 0, 1)
    outline, ink = np.argwhere(red - blue > 100), np.argwhere(red < 100)
    margins = [*(ink.min(0) - outline.min(0)), *(outline.max(0) - ink.max(0))]
    assert all(0 < margin < 20 for margin in margins)
