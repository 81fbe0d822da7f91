"""Running one reader on pages of a document, where a failure costs its page and is remembered."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from pdfassay.engines.readiness import tesseract_versions
from pdfassay.engines.vision_errors import VisionError
from pdfassay.errors import DocumentError
from pdfassay.ocr.progress import Progress
from pdfassay.ocr.records import Examination
from pdfassay.ocr.settings import RecoverySettings
from pdfassay.page.model import Damage
from pdfassay.page.reasons import Reason
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import FILE_CHANGED, Job

REASONS = {"timed_out": Reason.OCR_TIMED_OUT, "crashed": Reason.OCR_CRASHED, "too_large": Reason.OCR_TOO_LARGE}
# Damage that the user can do something about at once, and so is told of.
ANNOUNCED = (Reason.MISSING_OCR_LANGUAGE, Reason.VISION_FAILED, Reason.VISION_BUDGET_SPENT)
VISION_SETTINGS = {name for name in RecoverySettings.model_fields if name.startswith("vision_")}


@dataclass(frozen=True, slots=True)
class Task:
    """A function for a worker, and the examination that stands if it fails."""

    reader: str
    function: Callable[..., Examination]
    arguments: tuple[Any, ...]
    fallback: Examination
    timeout: float


def perform(job: Job, document: Document, tasks: Iterable[Task], progress: Progress) -> list[Examination]:
    """In order. Only a few are queued ahead, so that other documents get their turn."""
    sha256, done, ahead = document.sha256 or "", [], deque[tuple[Task, str, Future[Examination] | None]]()
    circumstances = None

    def finish(task: Task, entry: str, future: Future[Examination] | None) -> None:
        examination = task.fallback
        try:
            examination = future.result() if future else examination
        except (DocumentError, VisionError) as error:
            reason = (
                error.reason if isinstance(error, VisionError) else REASONS.get(error.status, Reason.PAGE_NOT_DRAWN)
            )
            failure = reason, f"{task.reader}: {error}"
            note(examination, *failure)
            if str(error) != FILE_CHANGED:
                job.cache.put(sha256, entry, json.dumps(failure).encode())
        for damage in examination.damage:
            if damage.kind in ANNOUNCED:
                progress.say_once(damage.text)
        progress.advance(examination.worked, job.settings.shards)
        done.append(examination)

    for task in tasks:
        circumstances = circumstances or _circumstances(job, task)
        entry = f"failed-{task.fallback.page}-{circumstances}"
        ahead.append((task, entry, _start(job, sha256, entry, task)))
        if len(ahead) > 4 * job.workers.size:
            finish(*ahead.popleft())
    for started in ahead:
        finish(*started)
    return done


def note(examination: Examination, reason: Reason, text: str) -> None:
    examination.reasons.append(reason)
    examination.damage.append(Damage(reason, text))


def _start(job: Job, sha256: str, entry: str, task: Task) -> Future[Examination] | None:
    """None for a task that has failed before: a page that hangs its reader must not cost the limit in every run."""
    if job.settings.retry:
        job.cache.discard(sha256, entry)
    elif failure := job.cache.get(sha256, entry):
        reason, text = json.loads(failure)
        note(task.fallback, Reason(reason), text)
        return None
    limit = job.settings.max_memory_mb
    return job.workers.submit(task.function, *task.arguments, timeout=task.timeout, memory_mb=limit)


def _circumstances(job: Job, task: Task) -> str:
    """A failure is forgotten when any of these changes."""
    settings = job.settings
    own = settings.model_dump(include=VISION_SETTINGS) if task.reader == "vision" else settings.ocr_language
    return key_of(task.reader, task.timeout, settings.max_memory_mb, own, tesseract_versions(settings))
