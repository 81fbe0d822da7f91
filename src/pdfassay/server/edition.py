"""The results of one finished run, held still while later runs replace them."""

import os
import secrets
import shutil
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pdfassay.api.finished_run import FinishedRun
from pdfassay.errors import InputError
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.page.served import ServedPage
from pdfassay.report.budget import Case
from pdfassay.report.columns import encode_object
from pdfassay.report.contents import Contents
from pdfassay.report.site.shell import Site
from pdfassay.report.sources import served_pages
from pdfassay.runtime.documents import Document
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import Results

PageKey = tuple[str, int]

PAGES_IN_MEMORY = 1000


class Edition:
    """A run deletes its outputs before it writes them, so those that the report reads are linked into `folder`."""

    def __init__(self, results: Results, folder: Path) -> None:
        """Raises BusyError while a run is under way."""
        self.name = secrets.token_hex(4)
        self._held = Results(folder / self.name)
        with lock_results(results):
            run = FinishedRun.read(results.root)
            self.finished_at = results.run.stat().st_mtime_ns
            shards = (results.stage_table("mark_pages", "pages", shard) for shard in run.job.shards)
            for path in [*results.root.glob("tables/*.parquet"), *shards]:
                _link(path, self._held.root / results.name_of(path))
        self.settings, self.documents = run.job.settings, run.documents
        self.job = replace(run.job, settings=self.settings.model_copy(update={"results": self._held.root}))
        self.contents = Contents.read(self.job)
        self.files: dict[str, bytes] = {}
        site = Site(self.files.__setitem__)
        self.index = site.index(encode_object(**self.contents.add_to(site, {}), edition=self.name), live=True)
        self._pages: dict[PageKey, ServedPage] = {}

    @cached_property
    def names(self) -> DocumentNames:
        return DocumentNames(self.documents.values())

    @cached_property
    def lengths(self) -> dict[str, int]:
        """The number of served pages of each document."""
        standing = self.contents.standing
        return dict(zip(standing.documents["document"].to_pylist(), map(len, standing.strips()), strict=True))

    def document(self, name: str) -> Document:
        if name not in self.documents:
            raise InputError(f"No document is named “{name}”.")
        return self.documents[name]

    def discard(self) -> None:
        shutil.rmtree(self._held.root, ignore_errors=True)

    def page(self, name: str, number: int) -> ServedPage:
        if not 1 <= number <= self.lengths.get(name, 0):
            raise InputError(f"“{name}” has no page {number}.")
        if (name, number) not in self._pages:
            self.load([(name, number)])
        return self._pages[name, number]

    def load(self, keys: Collection[PageKey]) -> None:
        """Read pages that will be asked for. Many from one shard cost little more than one."""
        if len(self._pages) > PAGES_IN_MEMORY:
            self._pages.clear()
        cases = {Case(*key) for key in keys}
        self._pages |= {(page.document, page.page): page for page in served_pages(self.job, cases, cases)}


def _link(path: Path, link: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(path, link)
    except OSError:  # Not every file system has hard links.
        shutil.copyfile(path, link)
