"""Reading what a finished run left in its results folder, without writing to it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pdfassay.errors import InputError
from pdfassay.export.reviews import apply_reviews
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.inputs.reviews import read_reviews, table_files
from pdfassay.page.served import ServedPage
from pdfassay.runtime.cache import Cache
from pdfassay.runtime.codec import schema_of
from pdfassay.runtime.decisions import Review
from pdfassay.runtime.documents import Document
from pdfassay.runtime.inventory import read_inventory
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.workers import usable_cores
from pdfassay.settings import Settings, load_settings

Times = dict[Path, int]


class _ReadOnlyCache(Cache):
    def put(self, sha256: str, name: str, content: bytes) -> None:
        """Keeps nothing."""


class _ReadOnlyJob(Job):
    @property
    def cache(self) -> Cache:
        return _ReadOnlyCache(self.results.cache)


@dataclass(frozen=True, slots=True)
class FinishedRun:
    job: Job  # with the run's own settings
    documents: dict[str, Document]
    times: Times  # of the files whose change outdates what was read

    @classmethod
    def read(cls, folder: Path) -> "FinishedRun":
        """Raises InputError if no run has finished in the folder, or if another version's has."""
        results = Results(folder)
        if not results.run.is_file():
            raise InputError(f"{folder} holds no finished run. Run the workflow first.")
        try:
            recorded, data = json.loads(results.run.read_bytes())["settings"], read_inventory(results).data
            known = {name: value for name, value in recorded.items() if name in Settings.model_fields}
            job = _ReadOnlyJob(
                "open_results",
                WHOLE_CORPUS,
                load_settings(known | {"data": data or folder, "results": folder}),
                usable_cores(),
            )
            stored = pq.read_schema(results.stage_table("mark_pages", "pages", job.shards[0]))
            if not stored.equals(schema_of(ServedPage)):
                raise InputError(f"{folder} was written by another version of pdfassay. Run the workflow again.")
            return cls(job, job.documents(), _times(job))
        except (OSError, ValueError, KeyError, pa.ArrowException) as error:
            raise _damaged(folder, error) from None

    def is_outdated(self) -> bool:
        """Whether a later run has published its tables, or the reviews have changed."""
        return self.job.results.run.exists() and _times(self.job) != self.times

    def served(self) -> Iterator[list[ServedPage]]:
        """The pages of each document. Reviews that were saved after the run are applied too."""
        try:
            reviews = self._later_reviews()
            for name, pages in self.job.by_document("mark_pages", "pages", ServedPage):
                if name in self.documents:
                    apply_reviews(reviews.get(name, []), self.documents[name], pages, self.job.results, {})
                    yield pages
        except (OSError, pa.ArrowException) as error:
            raise _damaged(self.job.results.root, error) from None

    def _later_reviews(self) -> dict[str, list[Review]]:
        run, names = self.job.results.run, DocumentNames(self.documents.values())
        by_document: dict[str, list[Review]] = {}
        for review in read_reviews(path for path, time in self.times.items() if path != run and time > self.times[run]):
            if name := names.resolve(review.document)[0]:
                by_document.setdefault(name, []).append(replace(review, document=name))
        return by_document


def _times(job: Job) -> Times:
    return {path: path.stat().st_mtime_ns for path in [job.results.run, *table_files(job.settings.data, "reviews")]}


def _damaged(folder: Path, error: Exception) -> InputError:
    return InputError(f"{folder} cannot be read ({' '.join(str(error).split())}). Run the workflow again.")
