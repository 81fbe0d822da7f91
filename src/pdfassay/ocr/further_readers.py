"""The readers of quality=high: a vision endpoint, and the user's conversions. They give text without boxes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
from PIL import Image

from pdfassay.engines.vision import PROMPT, transcribe
from pdfassay.engines.vision_errors import BudgetError, UnansweredError
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.paging import markdown_by_page
from pdfassay.inputs.sheets import read_text
from pdfassay.ocr.model_output import check_model_output
from pdfassay.ocr.page_image import PageImage
from pdfassay.ocr.records import Readings
from pdfassay.ocr.survey import measure_ink
from pdfassay.page.model import Reading
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.corpus import InputFile, storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

# Providers shrink a larger picture to about this anyway.
VISION_SIDE = 2048
MEGABYTE = 1 << 20


def read_further(job: Job, document: Document, readings: Readings, reader: str, converted: str | None) -> Readings:
    """The readings with a model's, if OCR does not contradict it. `converted` is a conversion's text for the page."""
    image = PageImage(job, document, readings.page)
    if converted is None:
        reply, worked = _vision_reply(image)
        reader, text = f"vision:{job.settings.vision_model}", _plain(reply)
    else:
        text, worked = converted, False
    # One model does not vouch for another, as both guess alike.
    witnesses = [one.reading for one in (readings.layer, *readings.others) if len(one.reading.spans)]
    reading = from_plain_text(text, "ocr", reader=reader)
    if (candidate := check_model_output(reading, witnesses, job.settings.min_model_support)) is None:
        return replace(readings, reasons=(*readings.reasons, Reason.MODEL_REJECTED), worked=worked)
    candidate = replace(candidate, ink=measure_ink(image.survey(), reading))
    return replace(readings, others=(*readings.others, candidate), worked=worked)


def read_conversion(job: Job, file: InputFile, readings: list[Reading]) -> dict[int, str]:
    """A conversion's text for each page. Raises InputError, which names the file."""
    settings = job.settings
    try:
        if file.size > settings.max_markdown_mb * MEGABYTE:
            raise InputError(f"the file is larger than {settings.max_markdown_mb:g} MB (max_markdown_mb)")
        return markdown_by_page(read_text(settings.data / file.path), Path(file.path).suffix, readings, settings)
    except InputError as error:
        raise InputError(f"{storable(file.path)}: {error}") from error


def _vision_reply(image: PageImage) -> tuple[str, bool]:
    """The reply, and whether it had to be asked for."""
    job, sha256, settings = image.job, image.document.sha256 or "", image.job.settings
    # A reply is paid for, so its key leaves out how the picture is made, and must never change.
    entry = (
        f"vision-{image.number}-{key_of(None, None, None, (settings.vision_endpoint, settings.vision_model, PROMPT))}"
    )
    if (stored := job.cache.get_table(sha256, entry)) is not None:
        return stored["text"][0].as_py(), False
    scan = image.earlier_scan()
    picture = image.look[0].levelled(scan.angle if scan else 0)
    factor = min(VISION_SIDE / max(picture.pixels.shape), 1)
    with _one_of(job.results.private / "vision_pages", settings.vision_pages):
        reply = transcribe(Image.fromarray(picture.scaled(factor, factor).pixels), settings)
    job.path(image.document)  # Raises if the file changed meanwhile.
    job.cache.put_table(sha256, entry, pa.table({"text": [reply]}))
    return reply, True


def _plain(markdown: str) -> str:
    try:
        return markdown_by_page(markdown, ".md", [Reading("", "ocr")]).get(1, "")
    except InputError:
        return ""


@contextmanager
def _one_of(folder: Path, budget: int) -> Iterator[None]:
    """Spend one of a budget that all processes and machines share: a file that only one of them can create."""
    folder.mkdir(parents=True, exist_ok=True)
    spent = {entry.name for entry in folder.iterdir()}
    for token in (folder / str(number) for number in range(budget) if str(number) not in spent):
        with suppress(FileExistsError):
            os.close(os.open(token, os.O_CREAT | os.O_EXCL))
            break
    else:
        raise BudgetError(f"All {budget} pages of vision_pages have been sent.")
    try:
        yield
    except UnansweredError:
        token.unlink()
        raise
