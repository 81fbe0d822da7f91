"""Taking each document of a shard through OCR. This only waits: every page is a task for a worker."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pdfassay.engines.readiness import further_readers, ocr_versions
from pdfassay.engines.vision import longest_call
from pdfassay.engines.vision_errors import BudgetError, UnansweredError, VisionError
from pdfassay.errors import DocumentError, InputError
from pdfassay.inputs.conversions.discovery import Conversion, find_conversions
from pdfassay.ocr.choose import choose_all
from pdfassay.ocr.further_readers import read_conversion, read_further
from pdfassay.ocr.page_task import read_planned
from pdfassay.ocr.plan import FEW_WORDS, Route, route
from pdfassay.ocr.progress import Progress, progress_of
from pdfassay.ocr.records import Candidate, Readings, Recovery
from pdfassay.ocr.settings import CONVERSION, RecoverySettings
from pdfassay.page.model import Page
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import PageScore, Score
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import FILE_CHANGED, Job

# Of a document whose language is unknown, so many pages are read first, to tell the rest where to start.
LEAD_PAGES = 3
FAILURES = {"timed_out": Reason.OCR_TIMED_OUT, "crashed": Reason.OCR_CRASHED, "too_large": Reason.OCR_TOO_LARGE}
# Damage that the user can do something about at once, and so is told of.
ANNOUNCED = (Reason.MISSING_OCR_LANGUAGE, Reason.VISION_FAILED, Reason.VISION_BUDGET_SPENT)
VISION_SETTINGS = {name for name in RecoverySettings.model_fields if name.startswith("vision_")}

# The readings that stand if a task fails, and its arguments after the job and the document.
Task = tuple[Readings, tuple[Any, ...]]


def recoveries(job: Job) -> Iterator[Recovery]:
    """In document and page order. Several documents are under way, so that short ones keep every worker busy."""
    routes = _routes(job)
    progress = progress_of(job.workers)
    progress.expect(job.shard, sum(map(len, routes.values())))
    if not routes:
        return
    documents = job.documents()
    conversions = find_conversions(job.stamp().files["markdown"], documents)
    threads = ThreadPoolExecutor(job.workers.size + 1)
    started = (
        threads.submit(_Recovery(job, documents[name], pages, routes[name], conversions, progress).run)
        for name, pages in job.by_document("extract", "pages", Page)
        if name in routes
    )
    try:
        for future in job.workers.ahead(started):
            yield from future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _routes(job: Job) -> dict[str, dict[int, tuple[Route, Score]]]:
    routes: dict[str, dict[int, tuple[Route, Score]]] = {}
    pages, scores = job.read("extract", "pages", Page, words=False), job.read("score_noise", "scores", PageScore)
    for page, scored in zip(pages, scores, strict=True):
        if way := route(page, scored.score, job.settings):
            routes.setdefault(page.document, {})[page.page] = way, scored.score
    return routes


@dataclass(frozen=True)
class _Recovery:
    """The work on one document."""

    job: Job
    document: Document
    pages: list[Page]
    routes: dict[int, tuple[Route, Score]]
    conversions: list[Conversion]
    progress: Progress

    def run(self) -> list[Recovery]:
        # A few words, such as a library's stamp, say nothing of the language of the scan under them.
        unknown = [
            number
            for number, (way, score) in self.routes.items()
            if way.name == "whole" and (not score.language or score.words < FEW_WORDS)
        ]
        leads = unknown[len(unknown) // (2 * LEAD_PAGES) :: max(len(unknown) // LEAD_PAGES, 1)][:LEAD_PAGES]
        read = self._read(leads, None)
        votes = Counter(one.languages for one in read.values() if one.languages).most_common(1)
        read |= self._read([number for number in self.routes if number not in leads], votes[0][0] if votes else None)
        read = {number: one for number, one in sorted(read.items()) if self._brings_news(one)}
        chosen = self._choose(read)
        for reader in further_readers(self.job.settings):
            if hard := [read[one.page] for one in chosen if _is_hard(one.score)]:
                read |= self._read_further(reader, hard, chosen)
                chosen = self._choose(read)
        return chosen

    def _read(self, numbers: list[int], models: str | None) -> dict[int, Readings]:
        def task(page: Page) -> Task:
            way, score = self.routes[page.page]
            # A sound digital layer needs no picture to be right. Any other is not known to be right without one.
            return Readings(page.page, Candidate(page.reading, unchecked=way.name != "parts")), (page, score, models)

        # The largest pictures go first, so that no worker is left alone with one at the end.
        pages = sorted((self.pages[number - 1] for number in numbers), key=_picture_share, reverse=True)
        return self._perform("ocr", read_planned, list(map(task, pages)))

    def _read_further(self, reader: str, hard: list[Readings], chosen: list[Recovery]) -> dict[int, Readings]:
        try:
            texts = self._converted(reader, chosen) if reader.startswith(CONVERSION) else None
        except (InputError, DocumentError) as error:
            return {one.page: one.with_damage(Reason.CONVERSION_UNREADABLE, f"{reader}: {error}") for one in hard}
        tasks = [(one, (one, reader, texts and texts[one.page])) for one in hard if texts is None or one.page in texts]
        self.progress.expect(self.job.shard, len(tasks))
        return self._perform(reader, read_further, tasks)

    def _converted(self, reader: str, chosen: list[Recovery]) -> dict[int, str]:
        """The text that a conversion has for each page. The best readings so far tell where its pages begin."""
        wanted = (reader.removeprefix(CONVERSION), self.document.document, "conversion")
        file = next((one.file for one in self.conversions if (one.converter, one.document, one.role) == wanted), None)
        if file is None:
            return {}
        best = {one.page: one.reading for one in chosen}
        readings = [best.get(page.page) or page.reading for page in self.pages]
        seconds, memory = self.job.settings.ocr_timeout, self.job.settings.max_memory_mb
        return self.job.workers.submit(
            read_conversion, self.job, file, readings, timeout=seconds, memory_mb=memory
        ).result()

    def _perform(self, reader: str, function: Callable[..., Readings], tasks: Sequence[Task]) -> dict[int, Readings]:
        """Run a reader on pages. A failure costs its page, and a page that hangs its reader does so only once."""
        job, settings, sha256 = self.job, self.job.settings, self.document.sha256 or ""
        timeout = settings.ocr_timeout + (2 * longest_call(settings) if reader == "vision" else 0)
        own = settings.model_dump(include=VISION_SETTINGS) if reader == "vision" else settings.ocr_language
        # A failure is forgotten when any of these changes.
        versions = ocr_versions(settings), code_hash(function.__module__)
        circumstances = key_of(reader, timeout, settings.max_memory_mb, own, versions)
        entries = {fallback.page: f"failed-{fallback.page}-{circumstances}" for fallback, _ in tasks}
        for entry in entries.values() if settings.retry else ():
            job.cache.discard(sha256, entry)
        failed = {number: job.cache.get(sha256, entry) for number, entry in entries.items()}
        calls = ((job, self.document, *arguments) for fallback, arguments in tasks if not failed[fallback.page])
        futures, done = job.workers.map(function, calls, timeout=timeout, memory_mb=settings.max_memory_mb), {}
        for fallback, _ in tasks:
            if remembered := failed[fallback.page]:
                code, text = json.loads(remembered)
                readings = fallback.with_damage(Reason(code), text)
            else:
                try:
                    readings = next(futures).result()
                except (DocumentError, VisionError) as error:
                    failure = _reason_of(error), f"{reader}: {error}"
                    readings = fallback.with_damage(*failure)
                    if not isinstance(error, UnansweredError | BudgetError) and str(error) != FILE_CHANGED:
                        job.cache.put(sha256, entries[fallback.page], json.dumps(failure).encode())
            self.progress.say_once(damage.text for damage in readings.damage if damage.kind in ANNOUNCED)
            self.progress.advance(readings.worked)
            done[fallback.page] = readings
        return done

    def _brings_news(self, readings: Readings) -> bool:
        news = readings.mended or readings.reasons or readings.layer.unchecked
        return self.routes[readings.page][0].name != "parts" or bool(news)

    def _choose(self, read: dict[int, Readings]) -> list[Recovery]:
        return self.job.workers.submit(choose_all, self.job, self.pages, list(read.values())).result() if read else []


def _picture_share(page: Page) -> float:
    return round(page.surface.image_ratio, 1) if page.surface else 0.0


def _is_hard(score: Score) -> bool:
    return score.quarantined and not {Reason.PAGE_NOT_DRAWN, Reason.LAYER_CONFIRMED}.intersection(score.reasons)


def _reason_of(error: DocumentError | VisionError) -> Reason:
    return error.reason if isinstance(error, VisionError) else FAILURES.get(error.status, Reason.PAGE_NOT_DRAWN)
