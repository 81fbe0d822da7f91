"""One page or quote as an image."""

import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from pdfassay.anchors.records import AnchorCheck
from pdfassay.api.files import require_read
from pdfassay.api.frames import File
from pdfassay.api.scratch import document_links, existing, scratch_run
from pdfassay.arrays import Box
from pdfassay.engines.mupdf.pages import PASSWORDS
from pdfassay.errors import InputError
from pdfassay.page.served import ServedPage
from pdfassay.report.pictures import Mark, MarkKind, copy_page, draw_file
from pdfassay.runtime.job import Job

PAGE_DPI, CROP_DPI = 130, 200
# Points of the page that are shown above and below a quote.
CONTEXT = 60


@dataclass(frozen=True, slots=True)
class PageView:
    image: Image.Image
    page: int
    status: str  # the page's quality, or the quote's status as an anchor
    reason: str | None


def show(file: File, page: int | None = None, quote: str | None = None, **settings: object) -> PageView:
    """A page with its words and its damage boxed or, given a quote, that passage or the nearest to it."""
    path = existing(file)
    links = document_links([path])
    if not next(iter(links)).startswith("pdfs/"):
        raise InputError(f"{path} is text, and has no page to draw.")
    with tempfile.TemporaryDirectory() as folder:
        if quote is None:
            return _show_page(path, 1 if page is None else page, settings, Path(folder))
        anchors = Path(folder, "quote.json")
        anchors.write_text(json.dumps([{"id": "quote", "document": path.name, "page": page, "quote": quote}]))
        with scratch_run(links | {"anchors/quote.json": anchors}, settings, "verify_anchors") as job:
            require_read(job)
            return _show_quote(job, path, next(job.read("verify_anchors", "anchors", AnchorCheck)))


def _show_page(path: Path, number: int, settings: dict[str, object], folder: Path) -> PageView:
    with scratch_run(document_links([path]), settings | {"quality": "fast"}, "mark_pages") as job:
        served = _served(job, number)
        if settings.get("quality") == "fast":
            return _view(job, path, number, served)
        # Only this page is checked against its print, however long the scan.
        job.call(copy_page, path, number, folder / "page.pdf")
    # The copy has no password even if the file has one, and then nothing of it may be kept.
    keep = not os.environ.get(PASSWORDS)
    with scratch_run(document_links([folder / "page.pdf"]), settings, "mark_pages", keep) as job:
        return _view(job, path, number, _served(job, 1))


def _view(job: Job, path: Path, number: int, served: ServedPage) -> PageView:
    reading = served.reading
    marks = [Mark(box, "word") for box in map(tuple, reading.boxes.tolist())]
    marks += [Mark(box, "trouble") for span, _ in served.located_damage for box in reading.boxes_by_line(*span)]
    image = job.call(draw_file, path, number, marks, PAGE_DPI, None)
    status = "quarantined" if served.score.quarantined else served.score.quality
    reasons = dict.fromkeys([*served.score.reasons, *(found.kind for found in served.damage)])
    return PageView(image, number, status, "; ".join(reasons) or None)


def quoted_place(check: AnchorCheck) -> tuple[int, Box]:
    """The page and box of a quote, or of the passage nearest to it. Raises InputError if it has none."""
    left, top, right, bottom = check.box_left, check.box_top, check.box_right, check.box_bottom
    if check.box_page is None or left is None or top is None or right is None or bottom is None:
        raise InputError(f"The quote cannot be shown. {check.reason or 'Its text has no places on the page.'}")
    return check.box_page, (left, top, right, bottom)


def _show_quote(job: Job, path: Path, check: AnchorCheck) -> PageView:
    number, box = quoted_place(check)
    surface = _served(job, number).surface
    clip = (0, box[1] - CONTEXT, surface.width if surface else box[2], box[3] + CONTEXT)
    kind: MarkKind = "match" if check.status in ("verified", "wrong_page") else "trouble"
    image = job.call(draw_file, path, number, [Mark(box, kind)], CROP_DPI, clip)
    return PageView(image, number, check.status, check.reason)


def _served(job: Job, number: int) -> ServedPage:
    require_read(job)
    (document,) = job.documents().values()
    for page in job.read("mark_pages", "pages", ServedPage):
        if page.page == number:
            return page
    raise InputError(f"There is no page {number}. Those of the file count from 1 to {document.pages}.")
