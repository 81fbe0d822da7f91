"""A corpus that is taken through the first three stages in this process, and pictures to read."""

import io
from dataclasses import dataclass
from pathlib import Path

import pymupdf
import pytest
from PIL import Image

from pdfassay.engines import readiness
from pdfassay.engines.programs import program_version
from pdfassay.engines.tesseract_install import find_tesseract
from pdfassay.ocr.records import Recovery
from pdfassay.runtime.job import Job
from pdfassay.runtime.shards import shard_names
from pdfassay.runtime.workers import close_shared_workers
from pdfassay.settings import Settings
from pdfassay.workflow import jobs as plan
from pdfassay.workflow import prepare

LINES = [
    "The main vein strikes north and dips steeply to the west.",
    "It has been followed for 1,250 feet on the surface, and its",
    "width ranges from a few inches to nine feet. The walls are",
    "firm, and little timber is needed to hold them in place.",
]
SIZE = (360, 200)


@dataclass
class Corpus:
    folder: Path
    lines = LINES

    @staticmethod
    def typeset(pdf, lines, top=50, **style):
        page = pdf.new_page(width=SIZE[0], height=SIZE[1])
        page.insert_text((36, top), list(lines), **{"fontname": "tiro", "fontsize": 11, "lineheight": 1.4, **style})
        return page

    @classmethod
    def picture(cls, lines=LINES, html=None, **style):
        with pymupdf.Document() as pdf:
            page = cls.typeset(pdf, [] if html else lines, **style)
            if html:
                page.insert_htmlbox(page.rect + (30, 30, -30, -20), html)  # noqa: RUF005
            pixels = page.get_pixmap(dpi=250, colorspace=pymupdf.csGRAY)
        return Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)

    @staticmethod
    def paste(page, image, box=None):
        stream = io.BytesIO()
        image.save(stream, "PNG", compress_level=1)
        page.insert_image(box or page.rect, stream=stream.getvalue())

    def add_scans(self, name, *images, layer=(), scale=72 / 250):
        pdf = pymupdf.Document()
        for image in images:
            page = pdf.new_page(width=image.width * scale, height=image.height * scale)
            self.paste(page, image)
            page.insert_text((36, 50), list(layer), fontname="tiro", fontsize=11, lineheight=1.4, render_mode=3)
        self.add(name, pdf)

    def add(self, name, pdf):
        (self.folder / "data/pdfs").mkdir(parents=True, exist_ok=True)
        pdf.save(self.folder / f"data/pdfs/{name}.pdf")

    def job(self, **config):
        settings = Settings(data=self.folder / "data", results=self.folder / "results", shards=1, **config)
        return Job("recover", shard_names(1)[0], settings)

    def recover(self, **config):
        """The recoveries by document and page."""
        job = self.job(**config)
        job.results.scratch.mkdir(parents=True, exist_ok=True)
        prepare.update_stamps(job.settings, prepare.survey(job.settings))
        for stage in ("extract", "score_noise", "recover"):
            plan.run_job(stage, job.shard, job.settings, 1)
        return {(row.document, row.page): row for row in job.read("recover", "recoveries", Recovery)}

    def cached(self, kind):
        return {path: path.stat().st_mtime_ns for path in self.folder.glob(f"results/.pdfassay/cache/*/{kind}-*")}


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path)


@pytest.fixture
def environment(monkeypatch):
    """Sets variables for this process and for new workers, and forgets what was known about Tesseract."""

    def forget():
        close_shared_workers()
        for remembered in (find_tesseract, program_version, readiness._tesseract_versions):
            remembered.cache_clear()

    def change(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        forget()

    yield change
    forget()


@pytest.fixture(scope="package", autouse=True)
def _no_worker_is_left():
    yield
    close_shared_workers()


@pytest.fixture
def needs_models():
    def check(*models):
        if missing := set(models) - find_tesseract().languages:
            pytest.skip(f"needs Tesseract's {sorted(missing)}")

    return check
