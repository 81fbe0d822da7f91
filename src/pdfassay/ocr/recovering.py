"""Taking each document of a shard through recovery. This only waits: every page is a task for a worker."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from pdfassay.engines.readiness import further_readers
from pdfassay.errors import DocumentError, InputError
from pdfassay.inputs.conversions.discovery import Conversion, find_conversions
from pdfassay.ocr.examining import examine, judge
from pdfassay.ocr.page_tasks import Task, note, perform
from pdfassay.ocr.plan import FEW_WORDS, Route, route
from pdfassay.ocr.progress import Progress
from pdfassay.ocr.records import Candidate, Examination, Recovery
from pdfassay.ocr.settings import CONVERSION
from pdfassay.page.model import Page
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import PageScore, Score
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.runtime.workers import Workers

# Of a document whose language is unknown, so many pages are read first, to tell the rest where to start.
LEAD_PAGES = 3

_progress: WeakKeyDictionary[Workers, Progress] = WeakKeyDictionary()


def recoveries(job: Job) -> Iterator[Recovery]:
    """In document and page order. Several documents are under way, so that short ones keep every worker busy."""
    routes = _routes(job)
    progress = _progress.setdefault(job.workers, Progress())
    progress.expect(job.shard, sum(map(len, routes.values())))
    if not routes:
        return
    documents = job.documents()
    conversions = find_conversions(job.stamp().files["markdown"], documents)
    threads, ahead = ThreadPoolExecutor(job.workers.size + 1), deque[Future[list[Recovery]]]()
    try:
        for name, pages in job.by_document("extract", "pages", Page):
            if name in routes:
                ahead.append(
                    threads.submit(
                        _Recovering(job, documents[name], pages, routes.pop(name), conversions, progress).run
                    )
                )
            if len(ahead) > 2 * job.workers.size:
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _is_unknown(score: Score) -> bool:
    """A stamp says nothing of the language under it."""
    return not score.language or score.words < FEW_WORDS


def _routes(job: Job) -> dict[str, dict[int, tuple[Route, Score]]]:
    routes: dict[str, dict[int, tuple[Route, Score]]] = {}
    pages, scores = job.read("extract", "pages", Page, words=False), job.read("score_noise", "scores", PageScore)
    for page, scored in zip(pages, scores, strict=True):
        if way := route(page, scored.score, job.settings):
            routes.setdefault(page.document, {})[page.page] = way, scored.score
    return routes


@dataclass
class _Recovering:
    job: Job
    document: Document
    pages: list[Page]
    routes: dict[int, tuple[Route, Score]]
    conversions: list[Conversion]
    progress: Progress

    def run(self) -> list[Recovery]:
        unknown = [number for number, (way, score) in self.routes.items() if way == "whole" and _is_unknown(score)]
        leads = unknown[len(unknown) // (2 * LEAD_PAGES) :: len(unknown) // LEAD_PAGES + 1]
        examined = self._examine(leads, None)
        votes = Counter(examination.languages for examination in examined if examination.languages)
        rest = [number for number in self.routes if number not in leads]
        examined += self._examine(rest, votes.most_common(1)[0][0] if votes else None)
        examinations = {one.page: one for one in examined if self._brought_news(one)}
        found = self._judge(examinations.values())
        for reader in further_readers(self.job.settings):
            hard = [examinations[number] for number in sorted(found) if self._is_hard(found[number])]
            examinations |= {one.page: one for one in self._escalate(reader, hard, found)}
            found = self._judge(examinations.values()) if hard else found
        return [found[number] for number in sorted(found)]

    def _is_hard(self, recovery: Recovery) -> bool:
        score = recovery.score
        return score.quarantined and not {Reason.PAGE_NOT_DRAWN, Reason.LAYER_CONFIRMED}.intersection(score.reasons)

    def _escalate(self, reader: str, hard: list[Examination], found: dict[int, Recovery]) -> list[Examination]:
        if not hard:
            return []
        from pdfassay.ocr.escalating import escalate
        from pdfassay.ocr.readers import time_limit

        texts = self._converted(reader, hard, found) if reader.startswith(CONVERSION) else None
        hard = [one for one in hard if texts is None or one.page in texts]
        self.progress.expect(self.job.shard, len(hard))

        def task(one: Examination) -> Task:
            arguments = (self.job, self.document, self.pages[one.page - 1], one, reader, texts and texts[one.page])
            return Task(reader, escalate, arguments, one, time_limit(reader, self.job.settings))

        return perform(self.job, self.document, map(task, hard), self.progress)

    def _converted(self, reader: str, hard: list[Examination], found: dict[int, Recovery]) -> dict[int, str]:
        """The text that a conversion has for each page. The best readings so far tell where its pages begin."""
        from pdfassay.ocr.escalating import read_conversion

        wanted = (reader.removeprefix(CONVERSION), self.document.document, "conversion")
        file = next((one.file for one in self.conversions if (one.converter, one.document, one.role) == wanted), None)
        if file is None:
            return {}
        readings = [(page.page in found and found[page.page].reading) or page.reading for page in self.pages]
        seconds, memory = self.job.settings.ocr_timeout, self.job.settings.max_memory_mb
        try:
            task = self.job.workers.submit(read_conversion, self.job, file, readings, timeout=seconds, memory_mb=memory)
            return task.result()
        except (InputError, DocumentError) as error:
            for examination in hard:
                note(examination, Reason.CONVERSION_UNREADABLE, f"{reader}: {error}")
            return {}

    def _examine(self, numbers: list[int], models: str | None) -> list[Examination]:
        def task(page: Page) -> Task:
            way, score = self.routes[page.page]
            # A sound digital layer needs no picture to be right. Any other is not known to be right without one.
            fallback = Examination(page.page, Candidate(page.reading, unchecked=way != "parts"))
            arguments = (self.job, self.document, page, score, way, models)
            return Task("tesseract", examine, arguments, fallback, self.job.settings.ocr_timeout)

        return perform(self.job, self.document, (task(self.pages[number - 1]) for number in numbers), self.progress)

    def _brought_news(self, examination: Examination) -> bool:
        news = examination.mended or examination.reasons or examination.layer.unchecked
        return self.routes[examination.page][0] != "parts" or bool(news)

    def _judge(self, examinations: Iterable[Examination]) -> dict[int, Recovery]:
        chosen = list(examinations)
        found = self.job.workers.submit(judge, self.job, self.pages, chosen).result() if chosen else []
        return {recovery.page: recovery for recovery in found}
