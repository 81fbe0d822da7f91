"""Taking each document of a shard through recovery. This only waits: every page is a task for a worker."""

import json
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from pdfassay.engines.workers import Workers
from pdfassay.errors import DocumentError
from pdfassay.pipeline.job import FILE_CHANGED, Job
from pdfassay.records.documents import Document
from pdfassay.records.pages import Damage, Page
from pdfassay.records.recovery import Candidate, Examination, Recovery
from pdfassay.records.scores import PageScore, Score
from pdfassay.recovery.routing import Route, route
from pdfassay.stages.examining import examine, judge
from pdfassay.stages.progress import Progress
from pdfassay.tables.cache import key_of

# Of a document whose language is unknown, so many pages are read first, to tell the rest where to start.
LEAD_PAGES = 3
FAILURES = {"timed_out": "ocr_timed_out", "crashed": "ocr_crashed", "too_large": "ocr_too_large"}
# Damage that the user can do something about at once, and so is told of.
ANNOUNCED = ("missing_ocr_language", "vision_failed")

_progress: WeakKeyDictionary[Workers, Progress] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Task:
    """A function for a worker, and the examination that stands if it fails."""

    reader: str
    function: Callable[..., Examination]
    arguments: tuple[Any, ...]
    fallback: Examination
    timeout: float


def recoveries(job: Job) -> Iterator[Recovery]:
    """In document and page order. Several documents are under way, so that short ones keep every worker busy."""
    routes = _routes(job)
    progress = _progress.setdefault(job.workers, Progress())
    progress.expect(job.shard, sum(map(len, routes.values())))
    if not routes:
        return
    documents = job.documents()
    threads, ahead = ThreadPoolExecutor(job.workers.size + 1), deque[Future[list[Recovery]]]()
    try:
        for name, pages in job.by_document("extract", "pages", Page):
            if name in routes:
                ahead.append(threads.submit(_Recovering(job, documents[name], pages, routes.pop(name), progress).run))
            if len(ahead) > 2 * job.workers.size:
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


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
    progress: Progress

    def run(self) -> list[Recovery]:
        unknown = [number for number, (way, score) in self.routes.items() if way == "whole" and not score.language]
        leads = unknown[len(unknown) // (2 * LEAD_PAGES) :: len(unknown) // LEAD_PAGES + 1]
        examined = self._examine(leads, None)
        votes = Counter(examination.languages for examination in examined if examination.languages)
        rest = [number for number in self.routes if number not in leads]
        examined += self._examine(rest, votes.most_common(1)[0][0] if votes else None)
        examinations = {one.page: one for one in examined if self._brought_news(one)}
        found = self._judge(examinations.values())
        return [found[number] for number in sorted(found)]

    def _examine(self, numbers: list[int], models: str | None) -> list[Examination]:
        def task(page: Page) -> Task:
            way, score = self.routes[page.page]
            # A sound digital layer needs no picture to be right. Any other is not known to be right without one.
            fallback = Examination(page.page, Candidate(page.reading, unchecked=way != "parts"))
            arguments = (self.job, self.document, page, score, way, models)
            return Task("tesseract", examine, arguments, fallback, self.job.settings.ocr_timeout)

        return self._perform(task(self.pages[number - 1]) for number in numbers)

    def _brought_news(self, examination: Examination) -> bool:
        return self.routes[examination.page][0] != "parts" or bool(examination.mended or examination.reasons)

    def _judge(self, examinations: Iterable[Examination]) -> dict[int, Recovery]:
        chosen = list(examinations)
        found = self.job.workers.submit(judge, self.job, self.pages, chosen).result() if chosen else []
        return {recovery.page: recovery for recovery in found}

    def _perform(self, tasks: Iterable[Task]) -> list[Examination]:
        """Only a few are queued ahead, so that other documents get their turn."""
        done, ahead = [], deque[tuple[Task, Future[Examination]]]()
        for task in tasks:
            ahead.append((task, self._start(task)))
            if len(ahead) > 4 * self.job.workers.size:
                done.append(self._finish(*ahead.popleft()))
        return done + [self._finish(*started) for started in ahead]

    def _start(self, task: Task) -> Future[Examination]:
        cache, sha256, entry = self.job.cache, self.document.sha256 or "", self._failure_entry(task)
        if self.job.settings.retry:
            cache.discard(sha256, entry)
        elif failure := cache.get(sha256, entry):
            failed = Future[Examination]()
            failed.set_exception(DocumentError(*json.loads(failure)))
            return failed
        limit = self.job.settings.max_memory_mb
        return self.job.workers.submit(task.function, *task.arguments, timeout=task.timeout, memory_mb=limit)

    def _finish(self, task: Task, future: Future[Examination]) -> Examination:
        try:
            examination = future.result()
        except DocumentError as error:
            examination, reason = task.fallback, FAILURES.get(error.status, "page_not_drawn")
            examination.reasons.append(reason)
            examination.damage.append(Damage(reason, f"{task.reader}: {error.reason}"))
            if error.reason != FILE_CHANGED:
                failure = json.dumps(error.args).encode()
                self.job.cache.put(self.document.sha256 or "", self._failure_entry(task), failure)
        for damage in examination.damage:
            if damage.kind in ANNOUNCED:
                self.progress.say_once(damage.text)
        self.progress.advance(examination.worked, self.job.settings.shards)
        return examination

    def _failure_entry(self, task: Task) -> str:
        """So that a page which hangs its reader does not cost the time limit in every run."""
        settings = self.job.settings
        key = key_of(task.reader, task.timeout, settings.max_memory_mb, settings.ocr_language, self._readers)
        return f"failed-{task.fallback.page}-{key}"

    @cached_property
    def _readers(self) -> object:
        return self.job.stamp().tools["readers"]
