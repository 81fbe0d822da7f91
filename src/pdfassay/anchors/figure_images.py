"""Reading each figure of an anchor afresh from the rendered page, since a font can lie."""

from collections import defaultdict
from collections.abc import Iterable

from pdfassay.anchors.figures import Figure
from pdfassay.anchors.images import compare_readings
from pdfassay.anchors.outcomes import ImageResult
from pdfassay.anchors.verdicts import Verdict
from pdfassay.errors import DocumentError, MissingToolError
from pdfassay.ocr.rereading import read_crop
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job

_ATTEMPTS = 3
# A task opens its PDF once. Small tasks share out one long document, and lose little to a crash.
_FIGURES_PER_TASK = 50


def read_figure_images(
    job: Job, verdicts: Iterable[Verdict], documents: dict[str, Document]
) -> dict[Figure, ImageResult]:
    if job.settings.quality == "fast":
        return {}
    results: dict[Figure, ImageResult] = {}
    pending: dict[tuple[str, str | None], dict[Figure, None]] = defaultdict(dict)
    for verdict in verdicts:
        for figure in verdict.figures:
            if documents[figure.document].kind != "pdf":
                results[figure] = ImageResult("no_image")
            elif figure.box is None:
                results[figure] = ImageResult("failed", error="its place on the page is not known.")
            elif verdict.check.status != "quarantined":
                pending[figure.document, verdict.language][figure] = None
    tasks = [
        (job, documents[name], language, ordered[start : start + _FIGURES_PER_TASK])
        for (name, language), figures in pending.items()
        for ordered in [sorted(figures, key=lambda figure: figure.place)]
        for start in range(0, len(ordered), _FIGURES_PER_TASK)
    ]
    done = job.workers.map(_read_figures, tasks, timeout=job.settings.timeout, memory_mb=job.settings.max_memory_mb)
    for (*_, figures_read), task in zip(tasks, done, strict=True):
        try:
            results.update(zip(figures_read, task.result(), strict=True))
        except (DocumentError, MissingToolError) as error:
            results.update(dict.fromkeys(figures_read, ImageResult("failed", error=str(error))))
    return results


def _read_figures(job: Job, document: Document, language: str | None, figures: list[Figure]) -> list[ImageResult]:
    results = []
    for figure in figures:
        assert figure.box is not None
        crops = (read_crop(job, document, figure.place.page, figure.box, language, n) for n in range(_ATTEMPTS))
        readings = ((crop.text, crop.confidence) for crop in crops)
        results.append(
            ImageResult(*compare_readings(figure.text, figure.word, readings, job.settings.figure_confidence))
        )
    return results
